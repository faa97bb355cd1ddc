//! Range, size and modifiers are as for a shove, and are tested with it.

use crate::rules::shorthand::*;

fn grappled(dice: &[u8]) -> ScriptedGame {
    let layout = Layout::face_off(Class::Archer, 1).asking(Yellow, Order::Recover);
    let mut game = layout.asking(Yellow, Order::FollowUp).start();
    game.play(Red, attack(A, Attack::Grapple, YELLOW_A), dice.iter().copied());
    game
}

/// Whether the offender and the defender are restrained.
fn held(game: &ScriptedGame) -> (bool, bool) {
    (game[RED_A].is_restrained(), game[YELLOW_A].is_restrained())
}

fn struggled(face: u8) -> ScriptedGame {
    let mut game = grappled(&[11, 10]);
    game.pass(1);
    game.play(Yellow, Choice::Struggle(A), [face]);
    game
}

#[test]
fn s20_4_a_win_restrains_both_and_a_loss_nobody() {
    assert_eq!(held(&grappled(&[11, 10])), (true, true));
    assert_eq!(held(&grappled(&[10, 11])), (false, false));
}

#[test]
fn s20_4_a_grapple_lasts_until_the_offenders_next_first_special_rules() {
    let mut game = grappled(&[11, 10]);
    let events = game.go(D, [2]);
    assert!(events.contains(&Event::ForcedMove { seat: Red }), "the offender cannot move");
    game.pass(1);
    assert_eq!((game.asked().0, held(&game)), (Red, (true, true)));
    game.play(Red, Choice::Stance(Stance::Dodge), []);
    assert_eq!(held(&game), (false, false));
}

#[test]
fn s20_4_the_offenders_20_or_the_defenders_1_adds_one_d4() {
    for [offence, defence] in [[20, 10], [10, 1], [20, 1]] {
        let game = grappled(&[offence, defence, 4, NO_STUN]);
        assert_eq!((held(&game), game[Yellow].hp), ((true, true), 8));
    }
}

#[test]
fn s20_4_the_defenders_20_restrains_the_offender_instead() {
    let mut game = grappled(&[10, 20]);
    assert_eq!(held(&game), (true, false));
    game.pass(2);
    assert_eq!(held(&game), (true, false));
    game.play(Red, Choice::Stance(Stance::Dodge), []);
    assert_eq!(held(&game), (false, false));
}

#[test]
fn s20_4_the_offenders_1_gives_a_free_punch_or_grapple() {
    let mut game = grappled(&[1, 10]);
    let [punch, grapple] = [Attack::Punch, Attack::Grapple].map(|with| attack(A, with, RED_A));
    assert_eq!(game.choices(), [punch, grapple, Choice::Decline]);

    let mut other = game.clone();
    other.play(Yellow, grapple, [11, 10]);
    assert_eq!(held(&other), (true, true));
    game.play(Yellow, punch, [2]);
    assert_eq!((game[Red].hp, game[Yellow].reactions), (11, 1));
}

#[test]
fn s20_4_after_a_graze_the_defender_may_spend_a_reaction_to_get_out() {
    for (choice, holds, reactions) in [(Choice::Accept, false, 0), (Choice::Decline, true, 1)] {
        let mut game = grappled(&[10, 10]);
        game.play(Yellow, choice, []);
        assert_eq!((held(&game), game[Yellow].reactions), ((holds, holds), reactions));
    }
}

#[test]
fn s20_4_a_struggle_is_an_action_that_always_frees() {
    for face in 1..=5 {
        let game = struggled(face);
        assert_eq!((held(&game), game.asked()), ((false, false), (Yellow, Prompt::Turn)));
        assert!(game.choices().iter().all(|choice| choice.cost() != Cost::Action));
    }
}

#[test]
fn s20_4_a_struggles_6_gives_a_free_punch_shove_or_grapple() {
    let mut game = struggled(6);
    let [punch, shove, grapple] =
        [Attack::Punch, Attack::Shove, Attack::Grapple].map(|with| attack(A, with, RED_A));
    assert_eq!(game.choices(), [punch, shove, grapple, Choice::Decline]);
    game.play(Yellow, shove, [11, 10]);
    assert!(game[RED_A].has(Condition::Prone));
    assert_eq!((game[Yellow].reactions, game.position().turn.bonus_spent), (1, false));
}

#[test]
fn s20_4_a_grapple_ends_when_either_piece_falls() {
    let mut game = Layout::face_off(Class::Archer, 1).hp(Red, 1).start();
    game.play(Red, attack(A, Attack::Grapple, YELLOW_A), [11, 10]);
    game.pass(1);
    game.play(Yellow, attack(A, Attack::Punch, RED_A), [6]);
    assert!(!game[RED_A].is_up());
    assert_eq!(held(&game), (false, false));
}
