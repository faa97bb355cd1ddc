//! Winning, ranking and resigning.

use super::shorthand::*;

fn three_parties() -> Layout {
    Layout::runners(Class::Archer).join(Green)
}

#[test]
fn the_first_to_bring_the_formats_number_home_wins_at_once() {
    for (format, goal) in [(Format::Quick, 1), (Format::Standard, 2), (Format::Full, 4)] {
        for home in 0..goal {
            let layout = three_parties().put(RED_A, 50).with(|position| position.format = format);
            let others = Red.pieces().skip(1).take(home);
            let mut game = others.fold(layout, |l, piece| l.send(piece, Place::Home)).start();
            let wins = home + 1 == goal;
            // A piece that does not end the game takes a free kick.
            game.go(A, if wins { vec![1] } else { vec![1, 1] });
            assert_eq!(game.position().winner(), wins.then_some(Red));
        }
    }
}

#[test]
fn parties_rank_by_pieces_home_and_then_by_progress() {
    let layout = three_parties().send(GREEN_A, Place::Home).put(YELLOW_A, 24).put(RED_A, 16);
    let mut game = layout.start();
    game.call().unwrap();
    // Yellow has gone 7 + 50 and red 39 + 16, both further than green.
    assert_eq!(game.position().ranking(), [Green, Yellow, Red]);
    assert_eq!(game.apply(Red, Choice::Roll), Err(Refusal::GameOver));
    assert_eq!(game.resign(Red), Err(Refusal::GameOver));
}

#[test]
fn a_party_that_resigns_leaves_the_board_and_its_prisoners_go_free() {
    let layout =
        three_parties().send(RED_A, Place::Prison(Yellow)).built(site(StructureKind::Turret, 26));
    let mut game = layout.start();
    game.resign(Yellow).unwrap();
    assert!(Yellow.pieces().all(|piece| game[piece].place == Place::Absent));
    assert_eq!((game[RED_A].place, game[Yellow].structure()), (Place::Yard, None));
    assert_eq!(game.asked(), (Red, Prompt::Turn));
    assert_eq!(game.resign(Yellow), Err(Refusal::NotPlaying));
    assert_eq!(game.resign(Blue), Err(Refusal::NotPlaying));
}

#[test]
fn the_last_party_left_wins_and_the_first_to_go_ranks_last() {
    let mut game = three_parties().start();
    game.resign(Red).unwrap();
    assert_eq!(game.asked(), (Green, Prompt::Turn));
    game.resign(Yellow).unwrap();
    assert_eq!(game.position().ending, Some(Ending::LastParty));
    assert_eq!(game.position().ranking(), [Green, Yellow, Red]);
}

#[test]
fn a_move_goes_on_when_its_tackler_resigns_and_ends_when_its_mover_does() {
    let layout = Layout::face_off(Class::Archer, 2).join(Green);
    let mut game = layout.asking(Yellow, Order::Tackle).start();
    game.go(A, [4]);
    let mut other = game.clone();
    game.resign(Yellow).unwrap();
    assert_eq!((game.at(RED_A), game.asked()), (Some(16), (Green, Prompt::Turn)));
    other.resign(Red).unwrap();
    assert_eq!((other[Yellow].reactions, other.asked()), (1, (Green, Prompt::Turn)));
}

#[test]
fn an_ambusher_takes_the_space_of_a_target_that_resigns() {
    let mut game = Layout::face_off(Class::Archer, 2).join(Green).start();
    game.go(A, [2]);
    game.resign(Yellow).unwrap();
    assert_eq!((game.at(RED_A), game.asked()), (Some(14), (Green, Prompt::Turn)));
}

#[test]
fn the_night_waits_only_for_those_who_are_left() {
    let layout =
        three_parties().turn_of(Yellow).asking(Red, Order::Night).asking(Green, Order::Night);
    let mut game = layout.start();
    game.pass(1);
    game.resign(Red).unwrap();
    assert_eq!(game.asked(), (Green, Prompt::Night));
    game.play(Green, Choice::Night(NightAction::Sleep), []);
    assert_eq!((game.position().round, game.asked()), (2, (Green, Prompt::Turn)));
}
