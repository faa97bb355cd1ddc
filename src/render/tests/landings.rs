//! After a roll, the board marks where each move would land.

use super::{BoardInput, sample, texts_in};
use crate::render::Landings;
use crate::render::board::grid;
use crate::rules::Letter::{A, B, C};
use crate::rules::Seat::{Green, Red};
use crate::rules::*;

/// Red has A on 3, B on 47, and C and D in the yard, and Green's A is on 9.
fn game() -> Game {
    let mut scenario = Scenario::new(sample::opening());
    let position = &mut scenario.position;
    position.turn.seat = Red;
    position[Red.piece(A)].place = Place::Pathway(Red.space(3));
    position[Red.piece(B)].place = Place::Pathway(Red.space(47));
    position[Green.piece(A)].place = Place::Pathway(Red.space(9));
    scenario.dice.script([6]);
    scenario.start().unwrap().0
}

#[test]
fn there_are_none_before_the_roll_or_for_another_seat() {
    let mut game = game();
    assert_eq!(Landings::of(game.view(Red)).iter().count(), 0);
    game.apply(Red, Choice::Roll).unwrap();
    assert_eq!(Landings::of(game.view(Green)).iter().count(), 0);
}

#[test]
fn a_six_marks_an_ambush_home_and_the_start() {
    let mut game = game();
    game.apply(Red, Choice::Roll).unwrap();
    let landings = Landings::of(game.view(Red));
    let [start, ambush] = [0, 9].map(|number| Red.space(number));
    let expected = [
        (Red.piece(A), Place::Pathway(ambush)),
        (Red.piece(B), Place::Home),
        (Red.piece(C), Place::Pathway(start)),
    ];
    assert_eq!(landings.iter().collect::<Vec<_>>(), expected);

    let position = game.position().clone();
    let drawing = BoardInput { position, recent: Vec::new(), landings }.drawing();
    assert_eq!(texts_in(&drawing, grid::space(start).piece), ["C"]);
    assert_eq!(texts_in(&drawing, grid::space(ambush).label), ["A", "9"]);
    let home_lane = grid::cell(Cell::of(Red, 2, 7)).union(grid::cell(Cell::of(Red, 5, 7)));
    assert_eq!(texts_in(&drawing, home_lane), ["B"]);
}
