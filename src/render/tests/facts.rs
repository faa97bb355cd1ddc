//! Every fact that the board is meant to show changes it, and no secret does.

use std::collections::HashMap;

use strum::VariantArray;

use super::sample;
use crate::render::{board, hand};
use crate::rules::Letter::{A, B, C, D};
use crate::rules::Seat::{Blue, Green, Red, Yellow};
use crate::rules::*;

/// Draws changes to the crowded position, and fails if any two look the same.
struct DistinctBoards(HashMap<Vec<u8>, String>);

impl DistinctBoards {
    fn new() -> Self {
        let mut boards = Self(HashMap::new());
        boards.add("no change", |_| {});
        boards
    }

    fn add(&mut self, fact: impl std::fmt::Debug, change: impl FnOnce(&mut Position)) {
        let (mut position, _) = sample::crowded();
        change(&mut position);
        let picture = board(&position, &sample::names(), &[]).unwrap();
        if let Some(twin) = self.0.insert(picture, format!("{fact:?}")) {
            panic!("{fact:?} looks the same as {twin}");
        }
    }
}

#[test]
fn the_round_turn_weather_and_annustar_show() {
    let mut boards = DistinctBoards::new();
    boards.add("format", |p| p.format = Format::Full);
    boards.add("round", |p| p.round += 1);
    boards.add("turn", |p| p.turn.seat = Blue);
    boards.add("night", |p| p.night = true);
    boards.add("god", |p| p.god = Red);
    boards.add("annustar", |p| p.annustar += 1);
    boards.add("ending", |p| p.ending = Some(Ending::Called));
    for rounds in 1..=2 {
        boards.add(("interruption", rounds), |p| p.interruption = rounds);
    }
    for weather in [Weather::Clear, Weather::Rain, Weather::Storm] {
        boards.add(weather, |p| p.weather = weather);
    }
    for wind in [1, 5, 7, 9, 11, 13, 15, 19].map(Wind::rolled) {
        boards.add(wind, |p| p.wind = wind);
    }
}

#[test]
fn everything_unusual_about_a_party_shows() {
    let mut boards = DistinctBoards::new();
    boards.add("class", |p| p[Red].sheet.class = Class::Thief);
    boards.add("most HP", |p| p[Red].sheet.scores[Score::Constitution] = 1);
    boards.add("resigned", |p| p[Red].presence = Presence::Resigned(0));
    boards.add("HP", |p| p[Red].hp -= 1);
    boards.add("ammunition", |p| p[Red].ammunition = 1);
    boards.add("momentum", |p| p[Red].momentum = 3);
    boards.add("more momentum", |p| p[Red].momentum = 4);
    boards.add("no cards", |p| p[Red].cards = 0);
    boards.add("pivotal moment", |p| p[Red].pivotal_in = 1);
    boards.add("exhaustion", |p| p[Red].exhaustion += 1);
    boards.add("taunter", |p| p[Blue].taunted_by = Some(Red));
    boards.add("mind-break", |p| p[Red].mind_breaks.push(4));
    boards.add("kept spell", |p| p[Red].saved.spell = Some(Spell::Splash));
    boards.add("kept meta-magic", |p| p[Red].saved.meta = Some(Meta::QuickenedSpell));
    boards.add("curse", |p| p[Yellow].curses[0].spell = Spell::MassHex);
    boards.add("cursed piece", |p| p[Yellow].curses[0].piece = B);
    boards.add("curse's turns", |p| p[Yellow].curses[0].turns = Some(2));
    boards.add("no companion", |p| p[Red].companion = None);
    boards.add("relationship", |p| p[Red].companion.as_mut().unwrap().relationship += 1);
    boards.add("tank's space", |p| p[Red].tank.post = Post::AntiTank);
    boards.add("tank's HP", |p| p[Red].tank.hp -= 1);
    boards.add("tank wrecked", |p| p[Red].tank.hp = 0);
    boards.add("tank shut down", |p| p[Red].tank.shut_down = true);
    for seat in Seat::ALL {
        boards.add(("summon's turns", seat), |p| p[seat].summon.as_mut().unwrap().turns += 1);
    }
    for number in [7, 12] {
        let what = Summoned::Bonfire(Red.space(number));
        boards.add(what, |p| p[Blue].summon = Some(Summon { what, turns: 2 }));
    }
}

#[test]
fn every_place_and_condition_of_a_piece_shows() {
    let mut boards = DistinctBoards::new();
    let piece = Red.piece(A);
    let ahead = Place::Pathway(Red.space(8));
    for place in [ahead, Place::Yard, Place::Home, Place::Prison(Blue), Place::Prison(Green)] {
        boards.add(place, |p| p[piece].place = place);
    }
    boards.add("letter", |p| p[Red].pieces.swap(A, B));
    boards.add("which is home", |p| p[Red].pieces.swap(C, D));
    boards.add("facing", |p| p[piece].facing = Direction::Backward);
    boards.add("turns left", |p| p[piece].conditions.add(Condition::Wet, Some(2)));
    for &condition in Condition::VARIANTS {
        boards.add(("piece", condition), |p| p[piece].conditions.add(condition, Some(1)));
        boards.add(("party", condition), |p| p[Red].conditions.add(condition, Some(1)));
    }
}

#[test]
fn every_state_of_a_creature_or_structure_shows() {
    let mut boards = DistinctBoards::new();
    boards.add("summoner", |p| p.creatures[0].id.owner = Some(Red));
    boards.add("kind", |p| p.creatures[1].id.kind = CreatureKind::Ophanim);
    boards.add("number", |p| p.creatures[1].id.number = 2);
    boards.add("space", |p| p.creatures[1].space = Red.space(10));
    boards.add("HP", |p| p.creatures[1].hp -= 1);
    boards.add("prone", |p| p.creatures[1].conditions.add(Condition::Prone, None));
    for &kind in StructureKind::VARIANTS.iter().filter(|kind| **kind != StructureKind::Cannon) {
        boards.add(kind, |p| p[Red].structures[0].site.kind = kind);
    }
    boards.add("plot", |p| p[Red].structures[0].site.plot = Red.plots().next().unwrap());
    boards.add("exit", |p| p[Blue].structures[0].site.exit = Blue.plots().nth(6));
    // Bare rails, rails under a turret, a site of rails, and the turret.
    for index in 0..4 {
        boards.add(("points", index), |p| p[Green].structures[index].points -= 1);
        boards.add(("built", index), |p| p[Green].structures[index].built ^= true);
        boards.add(("cursed", index), |p| {
            p[Green].structures[index].conditions.add(Condition::Cursed, Some(3));
        });
    }
}

fn dealt(red: [Spell; 2], green: [Spell; 2], draw: Spell, seed: u64) -> (Game, Vec<Event>) {
    let mut scenario = Scenario::new(sample::opening());
    scenario.position.turn.seat = Green;
    scenario.hands[Red] = red.map(Card::from).into();
    scenario.hands[Green] = green.map(Card::from).into();
    scenario.draws = vec![draw.into()];
    scenario.dice = Dice::seeded(seed);
    scenario.start().unwrap()
}

#[test]
fn no_secret_shows() {
    use Spell::*;
    let games = [
        dealt([Fireball, Shield], [Splash, Bonfire], Fauna, 1),
        dealt([Fireball, Shield], [Counterspell, Terrify], DoubleStep, 2),
        dealt([Revenge, Parasite], [Splash, Bonfire], Fauna, 1),
    ];
    let boards = (games.each_ref())
        .map(|(game, events)| board(game.position(), &sample::names(), events).unwrap());
    assert!(boards[0] == boards[1] && boards[0] == boards[2]);

    let reds = games.each_ref().map(|(game, _)| hand(game.view(Red)).unwrap());
    assert!(reds[0] == reds[1], "another hand, the deck or the dice show in red's hand");
    assert!(reds[0] != reds[2], "red's own cards do not show");
}
