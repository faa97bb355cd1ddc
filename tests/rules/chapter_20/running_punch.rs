use crate::rules::shorthand::*;

const RUN: Choice = Choice::RunInto { by: A, target: Entity::Piece(YELLOW_A) };

/// Red's A needs a 3 to stand before yellow's.
fn three_short() -> Layout {
    Layout::face_off(Class::Archer, 4)
}

fn rolled(layout: Layout, face: u8) -> ScriptedGame {
    let mut game = layout.start();
    game.play(Red, Choice::RunningPunch, []);
    game.play(Red, Choice::Roll, [face]);
    game
}

/// Red's A runs at yellow's, past a tackler on 14.
fn tackled(dice: [u8; 2]) -> ScriptedGame {
    let layout = three_short().put(YELLOW_B, 14).turned(YELLOW_B);
    let layout = layout.order(Yellow, Order::Tackle, Policy::Always);
    let mut game = rolled(layout.asking(Red, Order::CounterPunch), 3);
    game.play(Red, RUN, dice);
    game
}

/// Red has only its A to move, and a zombie stands where a 5 would put it.
fn blocked() -> Layout {
    let layout = Layout::face_off(Class::Archer, 3).creature(ZOMBIE, 17);
    [B, C, D].into_iter().fold(layout, |layout, letter| layout.send(Red.piece(letter), Place::Home))
}

#[test]
fn s20_2_a_running_punch_takes_the_action() {
    let mut game = three_short().start();
    game.play(Red, Choice::RunningPunch, []);
    assert!(game.choices().iter().all(|choice| choice.cost() != Cost::Action));

    let mut game = three_short().start();
    game.play(Red, Choice::Roll, [3]);
    assert!(!game.offers(RUN));
}

#[test]
fn s20_2_a_running_punch_deals_the_spaces_moved_plus_attack() {
    let mut game = rolled(three_short().score(Red, Score::Attack, 2), 3);
    assert_eq!(game.choices(), [RUN, Choice::Move(D)]);
    game.play(Red, RUN, [NO_STUN]);
    assert_eq!((game.at(RED_A), game[Yellow].hp), (Some(15), 7));
}

#[test]
fn s20_2_a_running_punch_deals_at_least_1() {
    let mut game = rolled(Layout::face_off(Class::Archer, 2).score(Red, Score::Attack, -2), 1);
    game.play(Red, RUN, []);
    assert_eq!(game[Yellow].hp, 11);
}

#[test]
fn s20_2_a_running_punch_hits_a_creature_too() {
    let mut game = rolled(Layout::runners(Class::Archer).put(RED_A, 12).creature(ZOMBIE, 16), 3);
    let events = game.play(Red, Choice::RunInto { by: A, target: ZOMBIE.into() }, []);
    assert_eq!(damage(&events), [(3, 1)]);
}

#[test]
fn s20_2_falling_short_is_a_plain_move() {
    let mut game = rolled(three_short(), 2);
    assert!(!game.offers(RUN));
    game.play(Red, Choice::Move(A), []);
    assert_eq!((game.at(RED_A), game[Yellow].hp), (Some(14), 12));
}

#[test]
fn s20_2_a_higher_roll_may_stop_short_and_punch() {
    let mut game = rolled(three_short(), 5);
    game.play(Red, RUN, [NO_STUN]);
    assert_eq!((game.at(RED_A), game[Yellow].hp), (Some(15), 9));
    assert_eq!(game.asked(), (Yellow, Prompt::Turn), "the other two spaces are lost");
}

#[test]
fn s20_2_a_higher_roll_may_cancel_the_punch_and_move_in_full() {
    let mut game = rolled(three_short(), 5);
    game.play(Red, Choice::Move(A), []);
    assert_eq!((game.at(RED_A), game[Yellow].hp), (Some(17), 12));
}

#[test]
fn s20_2_a_blocked_piece_may_cancel_the_punch_and_stay() {
    let mut game = rolled(blocked(), 5);
    assert!(game.offers(RUN) && !game.offers(Choice::Move(A)));
    game.play(Red, Choice::Decline, []);
    assert_eq!((game.at(RED_A), game[Yellow].hp), (Some(12), 12));
    assert_eq!(game.asked(), (Yellow, Prompt::Turn));

    let game = rolled(blocked().send(RED_B, Place::Yard), 5);
    assert!(!game.offers(Choice::Decline), "a move that is legal is compulsory");
}

#[test]
fn s20_2_the_turn_ends_if_the_only_target_resigns() {
    // The piece on 17 blocks the full move, and cannot move itself.
    let layout = blocked().join(Green).with(|position| position.creatures.clear());
    let mut game = rolled(layout.put(RED_B, 17).with_condition(RED_B, Condition::Restrained, 2), 5);
    assert_eq!(game.choices(), [RUN, Choice::Decline]);
    game.resign(Yellow).unwrap();
    assert_eq!(game.asked(), (Green, Prompt::Turn));
}

#[test]
fn s20_2_an_extra_roll_never_punches() {
    let mut game = rolled(three_short(), 6);
    game.play(Red, Choice::Move(D), [3]);
    assert_eq!(game.choices(), [Choice::Move(A), Choice::Move(D)]);
    game.play(Red, Choice::Move(A), []);
    assert_eq!((game.at(RED_A), game[Yellow].hp), (Some(15), 12));
}

#[test]
fn s20_2_even_a_failed_tackle_spoils_a_running_punch() {
    let game = tackled([5, 10]);
    assert_eq!((game.at(RED_A), game[Yellow].hp), (Some(15), 12));
    assert_eq!(game.asked(), (Yellow, Prompt::Turn));
}

#[test]
fn s20_2_a_tackled_piece_may_punch_as_a_reaction() {
    let mut game = tackled([10, 5]);
    assert_eq!(game.at(RED_A), Some(13));
    let punch = attack(A, Attack::Punch, YELLOW_B);
    assert_eq!(game.choices(), [punch, Choice::Decline]);
    game.play(Red, punch, [3]);
    assert_eq!((game[Yellow].hp, game[Red].reactions), (11, 0));
}

#[test]
fn s20_2_a_critical_tackle_allows_no_punch() {
    for dice in [[20, 5], [10, 1]] {
        let game = tackled(dice);
        assert_eq!((game.at(RED_A), game.asked()), (Some(13), (Yellow, Prompt::Turn)));
    }
}

/// Red's A is on 12, yellow's B on 15 and yellow's A just beyond it.
fn two_in_a_row() -> Layout {
    three_short().put(YELLOW_B, 15)
}

#[test]
fn s20_2_a_roll_that_ambushes_also_punches_the_next_piece() {
    let layout =
        || Layout::runners(Class::Archer).put(RED_A, 38).put(YELLOW_B, 41).put(YELLOW_A, 42);
    // Blue's seat is empty, so 41 is no trap. The complex ambush is won, 15 against 5.
    for (kind, dice) in [(Ambush::Simple, &[NO_STUN][..]), (Ambush::Complex, &[15, 5, NO_STUN])] {
        let mut game = rolled(layout(), 3);
        game.play(Red, Choice::Move(A), []);
        game.play(Red, Choice::Ambush(kind), dice.iter().copied());
        assert_eq!((game.at(RED_A), game[Yellow].hp), (Some(41), 9), "{kind:?}");
    }
}

#[test]
fn s20_2_a_roll_that_eliminates_an_unconscious_piece_also_punches_the_next() {
    let mut game = rolled(two_in_a_row().with_condition(YELLOW_B, Condition::Unconscious, 2), 3);
    game.play(Red, Choice::Move(A), [NO_STUN]);
    assert_eq!((game[YELLOW_B].place, game[Yellow].hp), (Place::Yard, 9));
}

#[test]
fn s20_2_a_roll_whose_ambush_is_avoided_still_punches_the_next_piece() {
    let layout = two_in_a_row().hand(Yellow, [Spell::AvoidAmbush]);
    let mut game = rolled(layout.order(Yellow, Order::AvoidAmbush, Policy::Always), 3);
    game.play(Red, Choice::Move(A), [2, NO_STUN]);
    assert_eq!((game.at(RED_A), game.at(YELLOW_B), game[Yellow].hp), (Some(15), Some(17), 9));
}

#[test]
fn s20_2_a_lost_ambush_punches_nobody() {
    let mut game = rolled(two_in_a_row(), 3);
    game.play(Red, Choice::Move(A), []);
    game.play(Red, Choice::Ambush(Ambush::Complex), [5, 15]);
    assert_eq!((game.at(RED_A), game[Yellow].hp), (Some(14), 12));
}

#[test]
fn s20_2_a_higher_roll_may_stop_short_in_an_ambush_and_punch() {
    let mut game = rolled(two_in_a_row(), 5);
    game.play(Red, RUN, []);
    game.play(Red, Choice::Ambush(Ambush::Simple), [NO_STUN]);
    assert_eq!((game.at(RED_A), game[Yellow].hp), (Some(15), 9));
}

/// Red's A rolls a 4 from `from`, and yellow's B on `tackler` stops it.
fn stopped_by_tackle(layout: Layout, from: u8, tackler: u8) -> ScriptedGame {
    let layout = layout.put(RED_A, from).put(YELLOW_B, tackler).turned(YELLOW_B);
    let layout = layout.order(Yellow, Order::Tackle, Policy::Always);
    let mut game = rolled(layout.asking(Red, Order::CounterPunch), 4);
    game.play(Red, Choice::Move(A), [10, 5]);
    game
}

#[test]
fn s20_2_a_piece_tackled_across_a_great_divide_may_punch_back() {
    let mut game = stopped_by_tackle(Layout::runners(Class::Archer), 15, 18);
    assert_eq!(game.at(RED_A), Some(17));
    game.play(Red, attack(A, Attack::Punch, YELLOW_B), [3]);
    assert_eq!((game[Yellow].hp, game[Red].reactions), (11, 0));
}

#[test]
fn s20_2_a_tackled_piece_may_punch_back_when_the_space_before_the_tackler_is_taken() {
    let game = stopped_by_tackle(Layout::runners(Class::Archer).put(RED_B, 14), 12, 15);
    assert_eq!(game.at(RED_A), Some(13));
    assert!(game.offers(attack(A, Attack::Punch, YELLOW_B)));
}
