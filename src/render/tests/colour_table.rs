//! The colour table has a close match for every colour on a board.

use super::BOARDS;
use crate::render::colour_table;

/// The most by which a channel of a flat colour may be off. Side by side, this is just visible.
const TOLERANCE: u8 = 20;

#[test]
fn every_colour_of_the_table_has_an_index() {
    assert!(
        colour_table::table().len() <= usize::from(colour_table::TRANSPARENT),
        "{} colours",
        colour_table::table().len()
    );
}

#[test]
fn every_flat_colour_has_a_close_match_in_the_table() {
    for board in BOARDS.iter() {
        let drawing = board.drawing();
        for colour in drawing.shapes.iter().map(|shape| shape.colour.0) {
            let painted = colour_table::table()[usize::from(colour_table::nearest(colour))];
            let near = (0..3).all(|at| colour[at].abs_diff(painted[at]) <= TOLERANCE);
            assert!(near, "{colour:?} is painted as {painted:?}: add it in `colour_table::build`");
        }
    }
}
