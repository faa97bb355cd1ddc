//! A board can be read on a phone, where it is 380 pixels wide.

use strum::VariantArray;

use super::{BOARDS, assert_numbers_are_legible, contains, layout, overlap, sample, texts_in};
use crate::render::board::grid;
use crate::render::drawing::Drawing;
use crate::render::encode;
use crate::render::geometry::Rect;
use crate::rules::*;

/// The index of the first shape inside `area` that says `text`.
fn find_text(drawing: &Drawing, area: Rect, text: &str) -> usize {
    let found = drawing.shapes.iter().position(|shape| {
        shape.text.as_deref() == Some(text) && contains(area.grown(1.), shape.bounds())
    });
    found.unwrap_or_else(|| panic!("{text:?} is not drawn in {area:?}"))
}

#[test]
fn every_number_is_at_least_9_pixels_high() {
    for board in BOARDS.iter() {
        assert_numbers_are_legible(&board.drawing());
    }
}

#[test]
fn numbers_stay_that_high_late_in_a_long_game() {
    let (mut position, _) = sample::crowded();
    position.round = position.format.info(position.rules()).round_cap;
    assert_numbers_are_legible(&layout(&position, &sample::names(), &[]));
}

#[test]
fn every_space_shows_its_number_and_nothing_is_drawn_over_it() {
    for (index, board) in BOARDS.iter().enumerate() {
        let drawing = board.drawing();
        for space in Space::all() {
            let label = grid::space(space).label;
            // A creature's HP may be the same number, and is drawn before it.
            let at = drawing.shapes.iter().rposition(|shape| {
                shape.text == Some(space.to_string()) && contains(label.grown(1.), shape.bounds())
            });
            let at = at.unwrap_or_else(|| panic!("board {index} lacks the number {space}"));
            let number = drawing.shapes[at].bounds().grown(-1.);
            let is_covered = drawing.shapes[at + 1..].iter().any(|s| overlap(s.bounds(), number));
            assert!(!is_covered, "on board {index}, something covers the number {space}");
        }
    }
}

#[test]
fn nothing_is_drawn_over_a_piece() {
    for (index, board) in BOARDS.iter().enumerate() {
        let drawing = board.drawing();
        for (piece, space) in board.position.on_pathway() {
            let square = grid::space(space).piece;
            // The letter is the last part of a piece to be drawn.
            let letter = find_text(&drawing, square, &format!("{:?}", piece.letter));
            let inside = square.grown(-3.);
            let is_covered =
                drawing.shapes[letter + 1..].iter().any(|s| overlap(s.bounds(), inside));
            assert!(!is_covered, "on board {index}, something covers the piece on {space}");
        }
    }
}

#[test]
fn a_panel_stays_in_its_yard_with_every_prisoner_and_condition() {
    let (mut position, _) = sample::crowded();
    for piece in [Seat::Red, Seat::Green, Seat::Yellow].into_iter().flat_map(Seat::pieces) {
        position[piece].place = Place::Prison(Seat::Blue);
    }
    position[Seat::Blue.piece(Letter::C)].place = Place::Yard;
    let before = layout(&position, &sample::names(), &[]);
    for &condition in Condition::VARIANTS {
        position[Seat::Blue].conditions.add(condition, Some(2));
    }
    for shape in layout(&position, &sample::names(), &[]).shapes {
        let is_new = before.shapes.iter().all(|old| old.hash != shape.hash);
        assert!(!is_new || contains(grid::yard(Seat::Blue), shape.bounds()));
    }
}

#[test]
fn an_opening_shows_nothing_but_names_hp_the_goal_and_the_pieces() {
    let drawing = layout(&sample::opening(), &sample::names(), &[]);
    // Two pieces begin on the pathway, and two home win.
    let panel = texts_in(&drawing, grid::yard(Seat::Green));
    assert_eq!(panel[..4], ["Bob", "Green Engineer", "12", "0/2"]);
    assert!(panel[5].ends_with(" to go"));
    assert_eq!(panel[6..], ["Yard", "C", "D"]);
    let middle = grid::cell(Cell { column: 7, row: 7 }).grown(100.);
    assert_eq!(texts_in(&drawing, middle), ["Round 1"]);
}

#[test]
fn a_leader_on_its_door_has_one_step_to_go_and_on_its_start_51() {
    for seat in Seat::ALL {
        for (progress, expected) in [(0, "51 to go"), (44, "7 to go"), (50, "1 to go")] {
            let mut position = sample::opening();
            position[seat].pieces = Default::default();
            position[seat.piece(Letter::C)].place = Place::Pathway(seat.space(progress));
            let drawing = layout(&position, &sample::names(), &[]);
            assert_eq!(texts_in(&drawing, grid::yard(seat))[4..], ["C", expected]);
        }
    }
}

#[test]
fn the_boards_of_real_games_average_at_most_70_kb() {
    let boards = BOARDS[1..].iter().step_by(7);
    let sizes: Vec<_> = boards.map(|board| encode::png(&board.drawing()).unwrap().len()).collect();
    let mean = sizes.iter().sum::<usize>() / sizes.len();
    assert!(mean <= 70_000, "{mean} bytes");
}
