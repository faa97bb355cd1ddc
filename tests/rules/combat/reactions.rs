use super::*;

fn strike_back() -> Choice {
    attack(A, Attack::Weapon, RED_A)
}

fn yellow_asked(order: Order, distance: u8) -> Layout {
    Layout::face_off(Class::Archer, distance).asking(Yellow, order)
}

fn looks_away(position: &mut Position) {
    position[YELLOW_A].facing = Direction::Forward;
}

fn spent(position: &mut Position) {
    position[Yellow].reactions = 0;
}

/// Whether yellow is asked to react when red's A rolls `face`.
fn reacts_to_move(layout: Layout, face: u8) -> bool {
    let mut game = layout.start();
    game.go(A, [face]);
    matches!(game.asked(), (Yellow, prompt) if prompt != Prompt::Turn)
}

#[test]
fn a_tackle_is_attack_against_speed_and_stops_the_piece_before_the_tackler() {
    for (face, end) in [(9, 14), (8, 17)] {
        let layout = yellow_asked(Order::Tackle, 3).score(Yellow, Score::Attack, 2);
        let mut game = layout.score(Red, Score::Speed, 1).start();
        game.go(A, [5]);
        game.play(Yellow, Choice::Accept, [face, 10]);
        assert_eq!(game.at(RED_A), Some(end));
    }
}

#[test]
fn a_tackler_must_be_passed_face_the_piece_stand_and_have_a_reaction() {
    let layout = || yellow_asked(Order::Tackle, 3);
    assert!(reacts_to_move(layout(), 4));
    assert!(!reacts_to_move(layout(), 3) && !reacts_to_move(layout(), 2));
    assert!(!reacts_to_move(layout().with(looks_away), 4));
    assert!(!reacts_to_move(layout().with_condition(YELLOW_A, Condition::Prone, None), 4));
    assert!(!reacts_to_move(layout().with(spent), 4));
}

#[test]
fn tacklers_are_asked_in_the_order_met_and_other_parties_clockwise() {
    let mut layout = Layout::runners(Class::Archer).join(Green).put(RED_A, 20);
    layout = layout.put(YELLOW_A, 21).turned(YELLOW_A).put(GREEN_A, 19);
    layout = layout.put(Green.piece(B), 22).turned(Green.piece(B));
    for seat in [Green, Yellow] {
        layout = layout.asking(seat, Order::Tackle).asking(seat, Order::OpportunityAttack);
    }
    let mut game = layout.start();
    game.go(A, [3]);
    let (opportunity, tackle) = (Some(Order::OpportunityAttack), Some(Order::Tackle));
    for expected in [(Green, opportunity), (Yellow, opportunity), (Yellow, tackle), (Green, tackle)]
    {
        let (seat, prompt) = game.asked();
        assert_eq!((seat, prompt.order()), expected);
        game.play(seat, Choice::Decline, []);
    }
    assert_eq!(game.at(RED_A), Some(23));
}

#[test]
fn an_opportunity_attack_needs_the_piece_to_start_right_in_front() {
    let layout = |distance| yellow_asked(Order::OpportunityAttack, distance);
    assert!(reacts_to_move(layout(1), 3));
    assert!(!reacts_to_move(layout(2), 3));
    assert!(!reacts_to_move(layout(1).with(looks_away), 3));
    assert!(!reacts_to_move(layout(1).with(spent), 3));
}

#[test]
fn a_piece_felled_as_it_sets_off_stays_and_a_stunned_one_goes_on() {
    let struck = |hp, dice: &[u8]| {
        let mut game = yellow_asked(Order::OpportunityAttack, 1).hp(Red, hp).start();
        game.go(A, [3]);
        game.play(Yellow, strike_back(), dice.iter().copied());
        (game.at(RED_A), game[Red].has(Condition::Stunned), game.asked())
    };
    assert_eq!(struck(2, &[19, 2, 6]), (Some(12), false, (Yellow, Prompt::Turn)));
    assert_eq!(struck(12, &[19, 2, 6, 2]), (Some(15), true, (Yellow, Prompt::Turn)));
}

#[test]
fn a_sneaking_party_draws_no_tackle_or_opportunity_attack() {
    let mut game = yellow_asked(Order::Tackle, 1).asking(Yellow, Order::OpportunityAttack).start();
    game.play(Red, Choice::Stance(Stance::Sneak), []);
    game.go(A, [3]);
    assert_eq!(game.at(RED_A), Some(15));
}

#[test]
fn retaliation_follows_a_miss_on_a_piece_that_faces_and_reaches_the_attacker() {
    let answers = |layout: Layout, dice: &[u8]| {
        let mut game = layout.start();
        game.play(Red, STRIKE, dice.iter().copied());
        game.asked().0 == Yellow
    };
    let layout = || yellow_asked(Order::Retaliation, 4);
    assert!(answers(layout(), &MISS));
    assert!(!answers(layout(), &[9, 10, 1]), "a graze is a hit");
    assert!(!answers(layout().with(looks_away), &MISS));
    assert!(!answers(layout().with(|position| position[Yellow].ammunition = 0), &MISS));
}

#[test]
fn retaliations_to_retaliations_end_with_the_reactions() {
    let layout = Layout::face_off(Class::Archer, 2).with(|p| p[Yellow].reactions = 2);
    let layout = layout.order(Red, Order::Retaliation, Policy::Always);
    let mut game = layout.order(Yellow, Order::Retaliation, Policy::Always).start();
    game.play(Red, STRIKE, MISS.repeat(4));
    assert_eq!((game[Red].reactions, game[Yellow].reactions), (0, 0));
    assert_eq!((game[Red].ammunition, game[Yellow].ammunition), (3, 3));
    assert_eq!(game.asked(), (Red, Prompt::Turn));
}
