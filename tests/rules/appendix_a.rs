//! Appendix A's example round, with the book's dice and every number that it states.
//!
//! Alice is red, Bob green, Casie yellow and Daniel blue. The book gives no position, so this one
//! is ours, as are the free kicks' d20s and the scores and draws that it leaves open.

use super::shorthand::*;

const ALICE: Seat = Red;
const BOB: Seat = Green;
const CASIE: Seat = Yellow;
const DANIEL: Seat = Blue;

#[test]
fn the_example_round_replays_in_every_edition() {
    for rules in editions() {
        println!("edition {}", rules.edition());
        let mut game = starting_position(rules);
        alices_turn(&mut game);
        bobs_turn(&mut game);
        casies_turn(&mut game);
        daniels_turn(&mut game);
        the_night(&mut game);
    }
}

fn starting_position(rules: Rules) -> ScriptedGame {
    use Score::*;
    let classes = [
        (ALICE, Class::Archer),
        (BOB, Class::Thief),
        (CASIE, Class::Soldier),
        (DANIEL, Class::Druid),
    ];
    let mut layout = Layout::with_rules(rules, &classes)
        .score(ALICE, Attack, 1)
        .score(ALICE, Intelligence, -2)
        .score(ALICE, Engineering, 1)
        .score(CASIE, Dexterity, 2)
        .score(CASIE, Constitution, 2)
        .score(CASIE, Adaptability, 1)
        .score(CASIE, Engineering, -1)
        .score(CASIE, Magic, -1)
        .score(DANIEL, Dexterity, 2)
        .score(DANIEL, Neuroticism, -1)
        .hand(CASIE, [Spell::PreciseMovement])
        .hand(DANIEL, [Spell::Bonfire])
        .order(CASIE, Order::Athletic, Policy::Sensible)
        .with(|position| {
            (position.format, position.annustar, position.day) = (Format::Standard, 10, 19);
            for seat in [ALICE, BOB] {
                position[seat].tank.post = Post::Shield;
            }
            let companion = |kind, relationship| Some(Companion { kind, relationship });

            let alice = &mut position[ALICE];
            alice.companion = companion(CompanionKind::Catboy, 8);
            alice.sheet.focuses = [Focus::IncreasedEffectiveness].into_iter().collect();
            let site = Site { kind: StructureKind::WorkBench, plot: plot(0), exit: None };
            let conditions = Conditions::default();
            alice.structures.push(Structure { site, built: true, points: 12, conditions });

            let bob = &mut position[BOB];
            (bob.hp, bob.tank.hp, bob.sheet.perk) = (8, 8, Perk::Overtime);
            bob.companion = companion(CompanionKind::Catgirl, 12);
            bob.curses.push(Curse { spell: Spell::CurseOfTheInitiate, piece: A, turns: Some(2) });

            let casie = &mut position[CASIE];
            (casie.hp, casie.tank.shut_down, casie.sheet.perk) = (12, true, Perk::Athletic);

            position[DANIEL].hp = 3;
            position[DANIEL].companion = companion(CompanionKind::Catgirl, 5);
        });
    let spaces: [&[u8]; 4] = [&[26, 46], &[33, 42], &[3, 19, 30], &[23, 25, 27]];
    for (seat, spaces) in Seat::ALL.into_iter().zip(spaces) {
        for (piece, number) in seat.pieces().zip(spaces) {
            layout = layout.put(piece, *number);
        }
        layout = layout.order(seat, Order::Night, Policy::Ask);
    }
    layout.start()
}

fn relationship(game: &ScriptedGame, seat: Seat) -> Option<u8> {
    game[seat].companion.map(|companion| companion.relationship)
}

fn alices_turn(game: &mut ScriptedGame) {
    game.play(ALICE, Choice::Turn(A), []);
    assert_eq!(game[ALICE.piece(A)].facing, Direction::Backward);
    assert_eq!(
        (game[ALICE].ammunition, game.position().rules().offence(&game[ALICE].sheet)),
        (5, 3)
    );
    assert_eq!(game.position().defence(DANIEL), 5);

    let events = game.play(ALICE, attack(A, Attack::Weapon, DANIEL.piece(B)), [12, 8, 4, 2, 1]);
    assert_eq!(game[ALICE].ammunition, 4);
    assert_eq!(totals(&events), [(15, 13)]);
    assert_eq!(damage(&events), [(5, 0)]);
    assert!(game[DANIEL.piece(B)].has(Condition::Unconscious));
    assert_eq!(game[DANIEL].hp, 12);
    assert_eq!(saves(&events), [Save { face: 2, modifier: -1, goal: 2 }]);
    assert_eq!(game.at(DANIEL.piece(A)), Some(22));

    game.play(ALICE, Choice::Rizz, []);
    assert_eq!(relationship(game, ALICE), Some(11));
    game.play(ALICE, Choice::Tank(TankMove::Shield), []);

    game.play(ALICE, Choice::Roll, [5]);
    game.play(ALICE, Choice::Move(B), [15, 4]);
    // From the second edition on, her hit earned momentum, which she keeps for later.
    if game.view(ALICE).choices().contains(&Choice::Dash(A)) {
        game.play(ALICE, Choice::Move(A), []);
    }
    assert_eq!(game[ALICE.piece(B)].place, Place::Home);
    let events = game.play(ALICE, Choice::Ambush(Ambush::Complex), [2, 1]);
    assert_eq!(totals(&events), [(0, 2)], "the lower total wins, against a natural 1");
    assert_eq!(game[CASIE.piece(C)].place, Place::Prison(ALICE));
    assert_eq!(game.at(ALICE.piece(A)), Some(30));
}

fn bobs_turn(game: &mut ScriptedGame) {
    game.play(BOB, Choice::DropProne(B), []);
    assert!(game[BOB.piece(B)].has(Condition::Prone));

    let site = Site { kind: StructureKind::Turret, plot: plot(13), exit: None };
    assert_eq!(game.position().work_rate(site), 3);
    let events = game.play(BOB, Choice::Fortify { site, overtime: true }, []);
    let turret = game[BOB].structure().expect("a site");
    assert_eq!((turret.points, turret.built), (4, false));
    assert_eq!(damage(&events), [(1, 7)]);
    assert_eq!(game[BOB].curses[0].turns, Some(1));
    assert_eq!(game.position().turn.phase, Phase::Tank, "the bonus action phase is skipped");

    assert_eq!(game.position().defence(CASIE), 6);
    let shot = TankMove::Attack(Some(CASIE.piece(B)));
    let events = game.play(BOB, Choice::Tank(shot), [14, 8, 4, 3, 9]);
    assert_eq!(totals(&events), [(14, 14), (11, 3)]);
    assert!(events.iter().any(|e| matches!(e, Event::Damaged { throw, .. } if throw.total() == 7)));
    assert_eq!(damage(&events), [(3, 9)]);
    assert!(!game[CASIE].has(Condition::Stunned));

    game.play(BOB, Choice::Pivotal(Pivotal::CunningStance(Stance::Dodge)), []);
    assert!(game[BOB].has(Condition::Dodging));

    game.play(BOB, Choice::Roll, [3]);
    game.play(BOB, Choice::Move(A), []);
    assert_eq!(game.at(BOB.piece(A)), Some(36));
    assert_eq!(game.position().feature(space(36)), Some(Feature::Hoop));
}

fn casies_turn(game: &mut ScriptedGame) {
    let precise = cast(Spell::PreciseMovement, B, Aim::Steps(6));
    assert_eq!(game[ALICE].hands_in_yard(), 3);
    let events = game.play(CASIE, Choice::Cast(precise), [17, 13]);
    assert_eq!(totals(&events), [(19, 13)]);
    assert_eq!(game[CASIE.piece(C)].place, Place::Yard);
    let bonus = |choice: &Choice| choice.cost() == Cost::Bonus;
    assert!(!game.view(CASIE).choices().iter().any(bonus));

    // No free roll: the dice are the missed kick, the retaken one, and the roll that it earns.
    let events = game.play(CASIE, Choice::Roll, [5, 15, 4]);
    assert!(events.contains(&Event::TankIdle { seat: CASIE }));
    assert!(events.contains(&Event::Reacted { seat: CASIE, order: Order::Athletic }));
    assert_eq!(game[CASIE.piece(B)].place, Place::Home);
    assert_eq!(game.at(CASIE.piece(A)), Some(7));
}

fn daniels_turn(game: &mut ScriptedGame) {
    game.play(DANIEL, Choice::Turn(C), []);
    assert_eq!(game[DANIEL.piece(B)].overkill, 2);
    let events = game.play(DANIEL, Choice::Revive { by: C, target: B }, [17]);
    assert_eq!(totals(&events), [(16, 7)]);
    assert!(game[DANIEL.piece(B)].is_up());

    let bonfire = Cast { bonus: true, ..cast(Spell::Bonfire, C, Aim::Space(space(26))) };
    assert_eq!(bonfire_reach_with_magic_0(), 3);
    game.play(DANIEL, Choice::Cast(bonfire), []);
    assert_eq!(game.position().obstacle(space(26)), Some((DANIEL, Summoned::Bonfire(space(26)))));

    let events = game.play(DANIEL, Choice::Tank(TankMove::AntiTank(Some(BOB))), [20, 4]);
    assert_eq!(damage(&events), [(2, 6)]);
    assert!(game[BOB].tank.shut_down);

    game.play(DANIEL, Choice::Roll, [1]);
}

/// Measured on a straight of its own, as a corner cuts Daniel's short.
fn bonfire_reach_with_magic_0() -> usize {
    let layout = Layout::duel(Class::Druid, Class::Archer).put(Red.piece(A), 5);
    let game = layout.hand(Red, [Spell::Bonfire]).start();
    let at = |number| Choice::Cast(cast(Spell::Bonfire, A, Aim::Space(space(number))));
    (6..=10).filter(|number| game.view(Red).choices().contains(&at(*number))).count()
}

fn the_night(game: &mut ScriptedGame) {
    assert_eq!((game.position().god, game.position().annustar), (ALICE, 13));
    // Daniel's move onto the trap ends the round, so the night's dice follow its save.
    let events = game.play(DANIEL, Choice::Move(C), [1, 20, 20, 2, 4, 10]);
    // The book has 8 to 7 here, forgetting that his HP was refilled.
    assert_eq!(damage(&events), [(1, 11)]);
    assert_eq!(saves(&events), [Save { face: 1, modifier: 2, goal: 3 }]);
    assert!(!game[DANIEL.piece(C)].is_restrained());

    let position = game.position();
    assert_eq!(position.god, BOB);
    assert_eq!(Seat::ALL.map(|seat| relationship(game, seat)), [Some(10), Some(11), None, Some(4)]);
    assert_eq!(game[BOB.piece(A)].place, Place::Yard, "the basketball hit yellow's hoop");
    assert_eq!((position.day, position.weather), (23, Weather::Fog));
    assert!(events.contains(&Event::Supplied { seat: ALICE, gained: 5, total: 9 }));
    assert_eq!(position.wind, Wind::Light(Compass::West));
    assert_eq!(position.annustar, 12);

    game.play(ALICE, Choice::Night(NightAction::Sleep), []);
    game.play(BOB, Choice::Night(NightAction::Sleep), []);
    game.play(CASIE, Choice::Night(NightAction::Rizz(CompanionKind::Catgirl)), []);
    let events = game.play(DANIEL, Choice::Night(NightAction::Ambush), [14, 2]);
    assert_eq!(totals(&events), [(14, 12)]);
    assert_eq!(game[CASIE].companion.map(|companion| companion.kind), Some(CompanionKind::Catgirl));

    game.play(DANIEL, Choice::Move(C), []);
    game.play(DANIEL, Choice::Ambush(Ambush::Simple), []);
    assert_eq!(game.at(DANIEL.piece(C)), Some(30));
    assert!(game[ALICE.piece(A)].has(Condition::Unconscious));
    assert_eq!(game[ALICE].hp, game.position().rules().max_hp(&game[ALICE].sheet));
    assert_eq!(Seat::ALL.map(|seat| game[seat].exhaustion), [0, 0, 1, 1]);
    assert_eq!(game.waiting().collect::<Vec<_>>(), [(ALICE, Prompt::Turn)]);
}
