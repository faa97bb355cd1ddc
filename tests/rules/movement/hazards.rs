//! Traps, and being pushed.

use crate::rules::shorthand::*;

/// Two short of yellow's trap.
fn near_trap() -> Layout {
    Layout::runners(Class::Archer).put(RED_A, 26)
}

/// Where yellow's B ends when it is frightened `steps` back from `at`.
fn frightened(layout: Layout, at: u8, steps: u8) -> ScriptedGame {
    let layout = layout.put(YELLOW_B, at).put(YELLOW_A, at + 1).put(RED_A, at + 2);
    let mut game = layout.hp(Yellow, 1).start();
    game.play(Red, attack(A, Attack::Punch, YELLOW_A), [2, 1, steps]);
    game
}

#[test]
fn a_trap_deals_1_and_asks_dexterity_against_4_plus_its_owners_engineering() {
    for (face, held) in [(4, true), (5, false)] {
        let layout = near_trap().score(Red, Score::Dexterity, 1);
        let mut game = layout.score(Yellow, Score::Engineering, 2).start();
        game.go(A, [2, face]);
        assert_eq!((game[Red].hp, game[RED_A].is_restrained()), (11, held));
    }
}

#[test]
fn a_trap_holds_for_two_turns_or_until_a_struggle() {
    let mut game = near_trap().start();
    game.go(A, [2, 1]);
    game.pass(1);
    let mut struggling = game.clone();
    struggling.play(Red, Choice::Struggle(A), []);
    assert!(!struggling[RED_A].is_restrained());
    for _ in 0..2 {
        assert!(game.go(A, [1]).contains(&Event::ForcedMove { seat: Red }));
        game.pass(1);
    }
    assert_eq!((game.at(RED_A), game[RED_A].is_restrained()), (Some(28), false));
}

#[test]
fn a_trap_spares_its_owner_a_passer_by_and_an_airborne_piece_and_an_empty_seat_has_none() {
    let airborne = near_trap().with_condition(RED_A, Condition::Airborne, 2);
    let from = |at| near_trap().put(RED_A, at);
    for layout in [from(0), from(27), airborne, from(13)] {
        assert_eq!(damage(&layout.start().go(A, [2])), []);
    }
}

#[test]
fn a_push_goes_past_a_taken_space_and_triggers_nothing() {
    let layout = || Layout::runners(Class::Archer).put(RED_B, 3);
    let game = frightened(layout(), 7, 4);
    assert_eq!((game.at(YELLOW_B), game[Yellow].hp), (Some(2), 12), "on red's trap");
    assert!(game[RED_B].is_up());
}

#[test]
fn a_push_is_not_slowed_and_moves_a_restrained_piece() {
    for condition in [Condition::Prone, Condition::Wet, Condition::Restrained] {
        let layout = Layout::runners(Class::Archer).with_condition(YELLOW_B, condition, 2);
        assert_eq!(frightened(layout, 14, 5).at(YELLOW_B), Some(9));
    }
}

#[test]
fn a_push_stops_at_the_start_or_the_nearest_free_space_short_of_it() {
    let layout = || Layout::runners(Class::Archer);
    assert_eq!(frightened(layout(), 28, 6).at(YELLOW_B), Some(26));
    assert_eq!(frightened(layout().put(RED_B, 26), 28, 6).at(YELLOW_B), Some(27));
    assert_eq!(frightened(layout().put(RED_B, 26), 27, 6).at(YELLOW_B), Some(27));
}
