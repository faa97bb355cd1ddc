//! The night actions, exhaustion and companions.

use super::*;

const RIZZ: Choice = Choice::Night(NightAction::Rizz(CompanionKind::Catgirl));
const NIGHT_AMBUSH: Choice = Choice::Night(NightAction::Ambush);

fn choosing_night_action(layout: Layout, exhaustion: u8) -> ScriptedGame {
    let layout = layout.with(|position| position[Red].exhaustion = exhaustion);
    night(layout.asking(Red, Order::Night), &QUIET_NIGHT).0
}

fn relationship(game: &ScriptedGame) -> Option<u8> {
    game[Red].companion.map(|companion| companion.relationship)
}

#[test]
fn sleep_takes_1_exhaustion_off_and_is_forced_at_3() {
    for (before, after) in [(0, 0), (2, 1)] {
        let mut game = choosing_night_action(last_turn(), before);
        game.play(Red, Choice::Night(NightAction::Sleep), []);
        assert_eq!(game[Red].exhaustion, after);
    }
    let game = choosing_night_action(last_turn(), 3);
    assert_eq!((game[Red].exhaustion, game.asked()), (2, (Red, Prompt::Turn)));
}

#[test]
fn rizzing_is_intelligence_against_12_plus_2_a_level_and_tires() {
    for (exhaustion, face, wins) in [(0, 10, false), (0, 11, true), (2, 14, false), (2, 15, true)] {
        let mut game =
            choosing_night_action(last_turn().score(Red, Score::Intelligence, 1), exhaustion);
        game.play(Red, RIZZ, [face]);
        assert_eq!(
            (relationship(&game), game[Red].exhaustion),
            (wins.then_some(8), exhaustion + 1)
        );
    }
    assert!(!choosing_night_action(last_turn().companion(Red, 8), 0).offers(RIZZ));
}

#[test]
fn a_relationship_gains_3_up_to_20_drops_1_a_night_and_ends_at_0() {
    for (before, after) in [(8, 11), (19, 20)] {
        let mut game = Layout::runners(Class::Archer).companion(Red, before).start();
        game.play(Red, Choice::Rizz, []);
        assert_eq!(relationship(&game), Some(after));
    }
    assert_eq!(relationship(&choosing_night_action(last_turn().companion(Red, 2), 0)), Some(1));
    assert_eq!(relationship(&choosing_night_action(last_turn().companion(Red, 1), 0)), None);
}

#[test]
fn a_night_ambush_moves_only_a_piece_that_lands_on_an_opponent_and_tires() {
    let game = choosing_night_action(last_turn().put(RED_A, 12).put(YELLOW_A, 15), 0);
    let mut missed = game.clone();
    missed.play(Red, NIGHT_AMBUSH, [2]);
    assert_eq!((missed.at(RED_A), missed[Red].exhaustion), (Some(12), 1));

    let mut game = game;
    game.play(Red, NIGHT_AMBUSH, [3]);
    assert_eq!(game.choices(), [Choice::Move(A), Choice::Decline]);
    game.play(Red, Choice::Move(A), []);
    game.play(Red, Choice::Ambush(Ambush::Complex), [15, 5]);
    assert_eq!((game[YELLOW_A].place, game[Red].exhaustion), (Place::Prison(Red), 1));
}

#[test]
fn a_piece_felled_at_night_frightens_nobody() {
    let mut game =
        choosing_night_action(last_turn().put(RED_A, 12).put(YELLOW_A, 16).put(YELLOW_B, 14), 0);
    game.play(Red, NIGHT_AMBUSH, [4]);
    game.play(Red, Choice::Move(A), []);
    game.play(Red, Choice::Ambush(Ambush::Simple), []);
    assert_eq!(saves(&game.go(D, [1])), []);
}

#[test]
fn everyone_is_asked_at_once_and_acts_in_turn_order() {
    let mut game = choosing_night_action(last_turn().asking(Yellow, Order::Night), 0);
    assert_eq!(game.waiting().collect::<Vec<_>>(), [(Red, Prompt::Night), (Yellow, Prompt::Night)]);
    assert_eq!(game.play(Yellow, RIZZ, []), []);
    game.play(Red, RIZZ, [19, 2]);
    assert_eq!((game[Red].companion.is_some(), game[Yellow].companion), (true, None));
}
