//! Where the rules' 15×15 cells lie in the picture.
//!
//! The two rows and two columns that the pathway runs along are more than twice as wide as the
//! rest. Each space therefore has one square for a piece and another for its number and badges.

use crate::render::geometry::{Point, Rect, xy};
use crate::rules::{Cell, Seat, Space};

/// The side of an ordinary cell, and of the square that a piece stands in.
pub(super) const CELL: f32 = 62.;
/// The width of a row or column of the pathway.
pub(super) const LANE: f32 = 134.;
/// The indexes of those rows and columns.
const LANES: [u8; 2] = [6, 8];
const MARGIN: f32 = 3.;

/// The side of the picture.
pub(in crate::render) const SIDE: u32 = (13. * CELL + 2. * LANE + 2. * MARGIN) as u32;
pub(super) const MIDDLE: Point = xy(SIDE as f32 / 2., SIDE as f32 / 2.);

/// The smallest font size for a number. Its digits are 9 pixels high when the picture is 380 wide.
pub(super) const NUMBER_SIZE: f32 = 36.;

/// The parts of one space of the pathway.
#[derive(Debug, Clone, Copy)]
pub(in crate::render) struct SpaceLayout {
    pub whole: Rect,
    /// Holds a piece, or else the space's icon. Trails run through these squares alone.
    pub piece: Rect,
    /// Holds the space's number and badges.
    pub label: Rect,
}

pub(in crate::render) fn cell(cell: Cell) -> Rect {
    let edge = |index: u8| {
        let lanes_before = LANES.iter().filter(|lane| **lane < index).count();
        MARGIN + f32::from(index) * CELL + lanes_before as f32 * (LANE - CELL)
    };
    let (column, row) = (cell.column, cell.row);
    Rect::between(xy(edge(column), edge(row)), xy(edge(column + 1), edge(row + 1)))
}

pub(in crate::render) fn space(space: Space) -> SpaceLayout {
    let cell = cell(space.cell());
    let outward = cell.centre() - MIDDLE;
    let (piece_centre, toward_label) = if cell.size.x == cell.size.y {
        // A door's cell is an ordinary one, so its label takes the first cell of the home lane.
        (cell.centre(), outward.unit().to_nearest(1.) * -1.)
    } else {
        let is_wide = cell.size.x > cell.size.y;
        let toward_yard =
            if is_wide { xy(outward.x.signum(), 0.) } else { xy(0., outward.y.signum()) };
        (cell.centre() - toward_yard * ((LANE - CELL) / 2.), toward_yard)
    };
    let piece = Rect::around(piece_centre, CELL, CELL);
    let label = piece.next_to(toward_label, LANE - CELL);
    SpaceLayout { whole: piece.union(label), piece, label }
}

/// Where a piece on `space` is centred.
pub(super) fn piece_centre(space: Space) -> Point {
    self::space(space).piece.centre()
}

/// The six by six cells in `seat`'s corner.
pub(in crate::render) fn yard(seat: Seat) -> Rect {
    cell(Cell::of(seat, 0, 0)).union(cell(Cell::of(seat, 5, 5)))
}
