//! Positions with some of everything, for the tests and the benchmark.

use strum::VariantArray;

use super::game::CLASSES;
pub use super::game::{names, played};
use crate::rules::*;

/// The opening of a standard game of four. Its numbers do not depend on how classes are tuned.
pub fn opening() -> Position {
    let sheet = |class: Class| {
        let mut sheet = class.ready_made();
        Score::VARIANTS.iter().for_each(|score| sheet[*score] = 0);
        sheet[Score::Dexterity] = 3 - sheet.defence();
        sheet
    };
    let parties: Vec<_> = Seat::ALL.into_iter().zip(CLASSES.map(sheet)).collect();
    let mut position = Position::opening(Format::Standard, &parties);
    for seat in Seat::ALL {
        position[seat].cards = 3;
    }
    position
}

/// The middle of that game, and the events that led to it.
pub fn crowded() -> (Position, Vec<Event>) {
    use Letter::{A, B, C, S};
    use Seat::{Blue, Green, Red, Yellow};
    let space = |number| Red.space(number);
    let on = |number| Place::Pathway(space(number));
    let plot = |seat: Seat, index| seat.plots().nth(index).expect("a yard has eight plots");

    let mut position = opening();
    (position.round, position.turn, position.god) = (23, Turn::new(Green), Yellow);
    (position.day, position.weather) = (10, Weather::Fog);
    (position.wind, position.annustar) = (Wind::Strong(Compass::West), 13);
    let places = [
        (Red, [on(7), on(29), Place::Home, Place::Prison(Blue), Place::Absent]),
        (Green, [on(26), on(15), on(44), Place::Yard, Place::Absent]),
        (Yellow, [on(34), on(3), Place::Yard, Place::Prison(Red), on(37)]),
        (Blue, [on(20), on(47), on(48), Place::Home, Place::Absent]),
    ];
    for ((seat, places), (hp, cards)) in places.into_iter().zip([(9, 4), (12, 2), (4, 5), (7, 3)]) {
        seat.pieces().zip(places).for_each(|(piece, place)| position[piece].place = place);
        (position[seat].hp, position[seat].cards) = (hp, cards);
    }
    for piece in [Red.piece(B), Blue.piece(C), Green.piece(B)] {
        position[piece].facing = Direction::Backward;
    }
    for (piece, condition, turns) in [
        (Green.piece(A), Condition::OnFire, Some(2)),
        (Green.piece(B), Condition::Restrained, Some(1)),
        (Blue.piece(B), Condition::Unconscious, Some(2)),
        (Blue.piece(A), Condition::Morphed, Some(3)),
        (Blue.piece(A), Condition::Wet, Some(1)),
        (Yellow.piece(B), Condition::Prone, None),
    ] {
        position[piece].conditions.add(condition, turns);
    }

    for (seat, what, turns) in [
        (Red, Summoned::Fauna(space(11)), 4),
        (Green, Summoned::PhantomKing, 2),
        (Yellow, Summoned::Simulacrum, 5),
        (Blue, Summoned::Bonfire(space(42)), 2),
    ] {
        position[seat].summon = Some(Summon { what, turns });
    }
    for (kind, owner, at) in [
        (CreatureKind::PhantomKing, Some(Green), 22),
        (CreatureKind::Zombie, None, 9),
        (CreatureKind::Ophanim, None, 50),
    ] {
        let mut creature = Creature::new(CreatureId { kind, owner, number: 1 }, space(at));
        (creature.hp, creature.nights) = (4, 3);
        position.creatures.push(creature);
    }
    for (kind, plot, exit, built, points) in [
        (StructureKind::Cannon, plot(Red, 2), None, true, 11),
        (StructureKind::Rails, plot(Green, 4), None, true, 10),
        (StructureKind::Rails, plot(Green, 5), None, true, 10),
        (StructureKind::Rails, plot(Green, 6), None, false, 3),
        (StructureKind::Turret, plot(Green, 5), None, true, 15),
        (StructureKind::HolyIdol, plot(Yellow, 1), None, false, 6),
        (StructureKind::Teleporter, plot(Blue, 0), Some(plot(Blue, 7)), true, 20),
    ] {
        let (site, conditions) = (Site { kind, plot, exit }, Conditions::default());
        position[plot.owner()].structures.push(Structure { site, built, points, conditions });
    }

    position[Red].companion = Some(Companion { kind: CompanionKind::Catgirl, relationship: 6 });
    (position[Red].exhaustion, position[Red].ammunition) = (1, 2);
    position[Red].tank.post = Post::Attack;
    position[Green].conditions.add(Condition::Blessed, Some(3));
    position[Yellow].curses.push(Curse { spell: Spell::CurseOfTheStable, piece: A, turns: None });
    position[Yellow].tank = Tank { post: Post::AntiTank, hp: 7, shut_down: true };
    position[Blue].conditions.add(Condition::Taunted, Some(1));
    position[Blue].taunted_by = Some(Yellow);
    position[Blue].pivotal_in = 3;

    let aim = Aim::At(Blue.piece(B).into());
    let cast = Cast { spell: Spell::Fireball, by: C, aim, meta: None, bonus: false };
    let with = Means::Weapon(Weapon::Longbow);
    let events = vec![
        Event::Cast { seat: Green, cast, magic: 0 },
        Event::Moved { piece: Yellow.piece(S), from: on(35), to: on(37), how: Travel::Walked },
        Event::Attacked { by: Red.piece(B).into(), with, target: Green.piece(A).into() },
        Event::Moved { piece: Red.piece(A), from: on(1), to: on(7), how: Travel::Walked },
    ];
    (position, events)
}
