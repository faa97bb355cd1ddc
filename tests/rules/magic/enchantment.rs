//! Section 13.10.

use super::fixtures::*;

#[test]
fn s13_10_double_step_gives_one_more_roll_this_turn() {
    let mut game = after(caster_with(Archer, DoubleStep), on_self(DoubleStep), []);
    walk(&mut game, A, 2, [3]);
    game.play(Red, Choice::Move(A), []);
    assert_eq!((game.at(CASTER), game.position().turn.seat), (Some(17), Yellow));
    idle(&mut game, 2);
    assert_eq!(game.position().turn.seat, Yellow);
}

#[test]
fn s13_10_precise_movement_offers_the_legal_moves_from_1_to_6() {
    let game = caster_with(Archer, PreciseMovement).put(FRIEND, 15).start();
    assert_eq!(aims(&game, PreciseMovement), [1, 2, 4, 5, 6].map(Aim::Steps));
}

#[test]
fn s13_10_precise_movement_replaces_the_free_roll_and_its_6_earns_nothing() {
    let mut game =
        after(caster_with(Archer, PreciseMovement), aimed(PreciseMovement, Aim::Steps(6)), []);
    assert_eq!(game.at(CASTER), Some(12), "it waits for the movement phase");
    game.play(Red, Choice::Roll, []);
    assert_eq!((game.at(CASTER), game.position().turn.seat), (Some(18), Yellow));
}

#[test]
fn s13_10_precise_movement_can_ambush() {
    let step = aimed(PreciseMovement, Aim::Steps(4));
    let mut game = after(face_off(Archer, PreciseMovement, 4), step, []);
    game.play(Red, Choice::Roll, []);
    game.play(Red, Choice::Ambush(Ambush::Simple), []);
    assert_eq!((game.at(CASTER), game[FOE].has(Unconscious)), (Some(16), true));
}

#[test]
fn s13_5_a_spell_that_costs_the_free_roll_leaves_an_earned_one() {
    let layout = caster_with(Archer, PreciseMovement).put(CASTER, 50);
    let mut game = after(layout, aimed(PreciseMovement, Aim::Steps(1)), []);
    game.play(Red, Choice::Roll, [HIGH, 3]);
    assert_eq!((game[CASTER].place, game.at(Red.piece(D))), (Place::Home, Some(36)));
}

#[test]
fn s13_10_spell_of_speed_adds_4_and_magic() {
    for (magic, end) in [(-2, 15), (0, 17), (2, 19)] {
        let layout = caster_with(Archer, SpellOfSpeed).score(Red, Score::Magic, magic);
        let mut game = after(layout, on_self(SpellOfSpeed), []);
        walk(&mut game, A, 1, []);
        assert_eq!(game.at(CASTER), Some(end));
    }
}

#[test]
fn s13_10_spell_of_speed_adds_to_the_free_roll_only() {
    let mut game = after(caster_with(Archer, SpellOfSpeed), on_self(SpellOfSpeed), []);
    walk(&mut game, A, 6, [1]);
    game.play(Red, Choice::Move(A), []);
    assert_eq!(game.at(CASTER), Some(12 + 10 + 1));
}

#[test]
fn s13_10_spell_of_speed_is_added_before_prone_halves_and_wet_slows() {
    let layout = caster_with(Archer, SpellOfSpeed).with(piece_has(CASTER, Prone));
    let mut game = after(layout.with(piece_has(CASTER, Wet)), on_self(SpellOfSpeed), []);
    walk(&mut game, A, 3, []);
    assert_eq!(game.at(CASTER), Some(12 + 3));
}

#[test]
fn s13_10_wings_of_icarus_last_through_the_next_two_turns() {
    let mut game = after(caster_with(Archer, WingsOfIcarus), on_self(WingsOfIcarus), []);
    assert!(game[CASTER].has(Airborne) && !game[Red.piece(D)].has(Airborne));
    idle(&mut game, 4);
    assert!(game[CASTER].has(Airborne));
    idle(&mut game, 1);
    assert!(!game[CASTER].has(Airborne));
}

#[test]
fn s13_10_wings_of_icarus_rule_out_an_ambush() {
    let mut game =
        after(caster_with(Archer, WingsOfIcarus).put(FOE, 11), on_self(WingsOfIcarus), []);
    idle(&mut game, 1);
    let events = game.play(Yellow, Choice::Roll, [1; 5]);
    assert!(events.contains(&Event::ForcedMove { seat: Yellow }));
    assert_eq!((game.at(FOE), game.at(Yellow.piece(D))), (Some(11), Some(43)));
}
