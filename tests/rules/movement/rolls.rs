use crate::rules::shorthand::*;

fn rolled(layout: Layout, dice: &[u8]) -> ScriptedGame {
    let mut game = layout.start();
    game.play(Red, Choice::Roll, dice.iter().copied());
    game
}

fn alone(at: u8) -> Layout {
    Layout::runners(Class::Archer).put(RED_A, at)
}

#[test]
fn every_roll_from_every_space_goes_that_far_or_home() {
    for (seat, start) in [(Red, 0), (Green, 13), (Yellow, 26), (Blue, 39)] {
        let others = seat.clockwise().map(|seat| (seat, Class::Archer)).collect::<Vec<_>>();
        let piece = seat.piece(A);
        for (progress, face) in (0..=50).flat_map(|at| (1..=6).map(move |face| (at, face))) {
            let from = (start + progress) % 52;
            let mut game = Layout::new(&others).put(piece, from).turned(piece).start();
            game.dice_mut().script([face]);
            let mut events = game.apply(seat, Choice::Roll).unwrap();
            if !events.contains(&Event::ForcedMove { seat }) {
                events = game.apply(seat, Choice::Move(A)).unwrap();
            }
            let to = match progress + face {
                ..=50 => Place::Pathway(space((from + face) % 52)),
                _ => Place::Home,
            };
            let from = Place::Pathway(space(from));
            let moved = events.iter().find(|event| matches!(event, Event::Moved { .. }));
            assert_eq!(moved, Some(&Event::Moved { piece, from, to, how: Travel::Walked }));
            assert_eq!(game[piece].facing, Direction::Forward);
        }
    }
}

#[test]
fn a_6_may_bring_a_piece_from_the_yard_and_earns_another_roll() {
    assert_eq!(rolled(alone(12), &[5]).choices(), [Choice::Move(A), Choice::Move(D)]);
    let mut game = rolled(alone(12), &[6]);
    game.play(Red, Choice::Move(B), [2]);
    assert_eq!(game.at(RED_B), Some(0));
    game.play(Red, Choice::Move(B), []);
    assert_eq!((game.at(RED_B), game.asked().0), (Some(2), Yellow));
}

#[test]
fn any_roll_brings_a_piece_out_if_none_on_the_pathway_can_move() {
    assert_eq!(rolled(Layout::duel(Class::Archer, Class::Archer), &[2]).at(RED_A), Some(0));
    assert_eq!(
        rolled(Layout::runners(Class::Archer).creature(ZOMBIE, 41), &[2]).at(RED_A),
        Some(0)
    );
}

#[test]
fn with_no_legal_move_the_turn_passes() {
    let layout = Layout::duel(Class::Archer, Class::Archer).put(RED_A, 0);
    let game = rolled(layout.with_condition(RED_A, Condition::Restrained, 2), &[3]);
    assert_eq!((game.at(RED_A), game.at(RED_B), game.asked().0), (Some(0), None, Yellow));
}

#[test]
fn a_piece_passes_anything_but_lands_on_no_friend_creature_or_airborne_piece() {
    let crowd = || {
        let layout = alone(12).put(RED_B, 13).creature(ZOMBIE, 14).put(YELLOW_A, 15);
        layout.with_condition(YELLOW_A, Condition::Airborne, 2)
    };
    let legal = [1, 2, 3, 4].map(|face| {
        let game = rolled(crowd().put(RED_C, 44), &[face]);
        game.offers(Choice::Move(A))
    });
    assert_eq!(legal, [false, false, false, true]);
}

#[test]
fn from_the_third_6_in_a_row_a_speed_save_against_4_keeps_the_roll() {
    let mut game = rolled(alone(0).score(Red, Score::Speed, 1), &[6]);
    game.play(Red, Choice::Move(A), [6]);
    let mut lost = game.clone();
    lost.play(Red, Choice::Move(A), [6, 2]);
    assert_eq!((lost.at(RED_A), lost.asked().0), (Some(12), Yellow));

    game.play(Red, Choice::Move(A), [6, 3]);
    let events = game.play(Red, Choice::Move(A), [6, 1]);
    assert_eq!(saves(&events), [Save { face: 1, modifier: 1, goal: 4 }]);
    assert_eq!((game.at(RED_A), game.asked().0), (Some(18), Yellow));
}

#[test]
fn a_free_kick_is_luck_against_11_or_13_in_a_strong_wind_for_another_roll() {
    let (light, strong) = (Wind::Light(Compass::East), Wind::Strong(Compass::East));
    for (wind, face, goal) in
        [(light, 9, false), (light, 10, true), (strong, 11, false), (strong, 12, true)]
    {
        let mut game = alone(50).score(Red, Score::Luck, 1).with(|p| p.wind = wind).start();
        game.go(A, [1, face].into_iter().chain(goal.then_some(3)));
        assert_eq!(game.at(Red.piece(D)), Some(if goal { 42 } else { 39 }));
    }
}

#[test]
fn athletic_retakes_one_missed_kick_for_a_reaction() {
    let layout = || alone(50).asking(Red, Order::Athletic);
    let mut game = layout().start();
    game.go(A, [1, 5]);
    assert_eq!(game.asked(), (Yellow, Prompt::Turn));

    let mut game = layout().perk(Red, Perk::Athletic).start();
    game.play(Red, Choice::Stance(Stance::Ready), []);
    game.go(A, [1, 5]);
    game.play(Red, Choice::Accept, [5]);
    assert_eq!((game[Red].reactions, game.asked()), (1, (Yellow, Prompt::Turn)));
}
