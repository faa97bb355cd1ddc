//! Falling unconscious, and what follows: fright, reviving and waking.

use super::*;

/// Red's A on 17 can fell yellow's on 16.
fn one_hit_from_falling() -> Layout {
    Layout::runners(Class::Archer).put(RED_A, 17).put(YELLOW_A, 16).hp(Yellow, 2)
}

fn fallen(distance: u8) -> Layout {
    let layout = Layout::runners(Class::Archer).put(RED_A, 12).put(RED_B, 12 + distance);
    layout
        .with_condition(RED_B, Condition::Unconscious, 2)
        .with(|position| position[RED_B].overkill = 3)
}

#[test]
fn at_0_hp_the_piece_falls_the_excess_is_remembered_and_hp_is_refilled() {
    for (face, overkill) in [(2, 0), (6, 4)] {
        let mut game = one_hit_from_falling().start();
        game.play(Red, STRIKE, [19, 2, face]);
        assert!(game[YELLOW_A].has(Condition::Unconscious));
        assert_eq!((game[YELLOW_A].overkill, game[Yellow].hp), (overkill, 12));
    }
}

#[test]
fn teammates_up_to_3_behind_save_against_4_less_the_distance_or_flee_a_d6() {
    let layout =
        one_hit_from_falling().put(YELLOW_B, 15).put(YELLOW_C, 13).put(Yellow.piece(D), 12);
    let mut game = layout.score(Yellow, Score::Neuroticism, -1).start();
    let events = game.play(Red, STRIKE, [19, 2, 2, 3, 5, 2]);
    let save = |face, goal| Save { face, modifier: -1, goal };
    assert_eq!(saves(&events), [save(3, 3), save(2, 1)]);
    assert_eq!((game.at(YELLOW_B), game.at(YELLOW_C)), (Some(10), Some(13)));
}

#[test]
fn a_teammate_that_looks_away_or_is_unconscious_is_not_frightened() {
    let layout = one_hit_from_falling().put(YELLOW_B, 15).turned(YELLOW_B).put(YELLOW_C, 14);
    let mut game = layout.with_condition(YELLOW_C, Condition::Unconscious, 2).start();
    assert_eq!(saves(&game.play(Red, STRIKE, [19, 2, 2])), []);
}

#[test]
fn fright_at_a_piece_felled_later_in_the_turn_comes_as_it_ends() {
    let mut game = one_hit_from_falling().put(YELLOW_B, 15).start();
    game.play(Red, STRIKE, MISS);
    game.play(Red, attack(A, Attack::DoubleShot, YELLOW_A), [19, 19, 2, 2]);
    game.go(D, [1, 1, 2]);
    assert_eq!(game.at(YELLOW_B), Some(13));
}

#[test]
fn reviving_is_neuroticism_against_5_plus_the_excess_at_range_3_and_wakes_prone() {
    let revive = Choice::Revive { by: A, target: B };
    assert!(!fallen(4).start().offers(revive));
    for (face, wakes) in [(6, false), (7, true)] {
        let mut game = fallen(3).score(Red, Score::Neuroticism, 1).start();
        game.play(Red, revive, [face]);
        assert_eq!((game[RED_B].is_up(), game[RED_B].has(Condition::Prone)), (wakes, wakes));
    }
}

#[test]
fn at_the_end_of_its_owners_second_turn_a_luck_save_wakes_or_eliminates_it() {
    let mut game = one_hit_from_falling().score(Yellow, Score::Luck, 1).start();
    game.play(Red, STRIKE, [19, 2, 2]);
    game.pass(3);
    let mut unlucky = game.clone();
    game.go(D, [1, 3].into_iter().chain(QUIET_NIGHT));
    assert!(game[YELLOW_A].is_up() && game[YELLOW_A].has(Condition::Prone));
    unlucky.go(D, [1, 2].into_iter().chain(QUIET_NIGHT));
    assert_eq!(unlucky[YELLOW_A], Piece::at(Place::Yard));
}
