use crate::rules::shorthand::*;

const SIMPLE: Choice = Choice::Ambush(Ambush::Simple);
const COMPLEX: Choice = Choice::Ambush(Ambush::Complex);

/// Red's A has rolled a 4 from 12, onto yellow's.
fn landed(change: impl FnOnce(Layout) -> Layout) -> ScriptedGame {
    let mut game = change(Layout::face_off(Class::Archer, 4)).start();
    game.go(A, [4]);
    game
}

#[test]
fn a_simple_ambush_fells_refills_and_pushes_back() {
    let mut game = landed(|layout| layout.hp(Yellow, 5));
    game.play(Red, SIMPLE, []);
    assert_eq!((game.at(RED_A), game.at(YELLOW_A), game[Yellow].hp), (Some(16), Some(15), 12));
    assert!(game[YELLOW_A].has(Condition::Unconscious));
    assert_eq!(game[YELLOW_A].facing, Direction::Backward, "a push keeps facing");
}

#[test]
fn the_push_goes_on_to_the_nearest_free_space() {
    let mut game = landed(|layout| layout.put(RED_B, 15).creature(ZOMBIE, 14).put(RED_C, 13));
    game.play(Red, SIMPLE, []);
    assert_eq!(game.at(YELLOW_A), Some(12));
}

#[test]
fn with_no_room_before_its_start_the_piece_is_eliminated() {
    let layout = Layout::runners(Class::Archer).put(RED_A, 24).put(YELLOW_A, 27).put(RED_B, 26);
    let mut game = layout.start();
    game.go(A, [3]);
    game.play(Red, SIMPLE, []);
    assert_eq!(game[YELLOW_A], Piece::at(Place::Yard));
}

#[test]
fn a_complex_ambush_is_intelligence_against_adaptability_and_wins_a_tie() {
    let mut game = landed(|layout| {
        layout.score(Red, Score::Intelligence, 2).score(Yellow, Score::Adaptability, -1)
    });
    assert_eq!(totals(&game.play(Red, COMPLEX, [8, 11])), [(10, 10)]);
    assert_eq!((game.at(RED_A), game[YELLOW_A].place), (Some(16), Place::Prison(Red)));
}

#[test]
fn a_lost_complex_ambush_stops_on_the_nearest_free_space_before() {
    let mut game = landed(|layout| layout.put(RED_B, 15));
    game.play(Red, COMPLEX, [8, 11]);
    assert_eq!((game.at(RED_A), game.at(YELLOW_A)), (Some(14), Some(16)));
    assert!(game[YELLOW_A].is_up());
}

#[test]
fn a_piece_that_fails_to_take_its_own_start_stays_in_the_yard() {
    let mut game = Layout::duel(Class::Archer, Class::Archer).put(YELLOW_A, 0).start();
    game.go(A, [3]);
    game.play(Red, COMPLEX, [8, 11]);
    assert_eq!((game[RED_A].place, game.at(YELLOW_A)), (Place::Yard, Some(0)));
}

#[test]
fn on_a_star_the_target_first_saves_with_dexterity_against_4_plus_speed() {
    let layout = Layout::runners(Class::Archer).put(RED_A, 18).put(YELLOW_A, 21);
    let game = layout.score(Red, Score::Speed, 1).score(Yellow, Score::Dexterity, 2).start();
    let (mut saved, mut caught) = (game.clone(), game);
    assert_eq!(saves(&saved.go(A, [3, 3])), [Save { face: 3, modifier: 2, goal: 5 }]);
    assert_eq!((saved.at(RED_A), saved.asked().0), (Some(20), Yellow));
    caught.go(A, [3, 2]);
    assert_eq!(caught.choices(), [SIMPLE, COMPLEX]);
}

#[test]
fn an_unconscious_piece_is_simply_eliminated() {
    let game = landed(|layout| layout.with_condition(YELLOW_A, Condition::Unconscious, 2));
    assert_eq!((game.at(RED_A), game[YELLOW_A]), (Some(16), Piece::at(Place::Yard)));
}

#[test]
fn a_prisoner_adds_5_less_the_jailers_pieces_in_the_yard() {
    // Yellow has three pieces in its yard, and a companion.
    for (face, place) in [(9, Place::Yard), (8, Place::Prison(Yellow))] {
        let layout = Layout::runners(Class::Archer).companion(Yellow, 8);
        let mut game = layout.send(RED_A, Place::Prison(Yellow)).start();
        game.go(D, [face, 10, 1]);
        assert_eq!(game[RED_A].place, place);
    }
}
