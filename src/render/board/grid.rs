//! Where the rules' cells lie in the picture.

use crate::render::geometry::{Point, Rect, xy};
use crate::rules::{Cell, Seat, Space};

/// The side of a cell.
pub(super) const CELL: f32 = 72.;
/// The width of the frame, which holds the calendar.
pub(super) const FRAME: f32 = CELL / 2.;
/// The side of the picture.
pub(in crate::render) const SIDE: u32 = (Cell::SIDE as u32 + 1) * CELL as u32;
pub(super) const MIDDLE: Point = xy(SIDE as f32 / 2., SIDE as f32 / 2.);

pub(super) fn centre(cell: Cell) -> Point {
    xy(f32::from(cell.column) + 0.5, f32::from(cell.row) + 0.5) * CELL + xy(FRAME, FRAME)
}

pub(super) fn space(space: Space) -> Point {
    centre(space.cell())
}

/// The centre of `seat`'s cell that matches this one of red's.
pub(super) fn of(seat: Seat, column: u8, row: u8) -> Point {
    centre(Cell::of(seat, column, row))
}

/// The square of so many cells a side in `seat`'s corner of the board.
pub(super) fn corner(seat: Seat, cells: u8) -> Rect {
    Rect::between(of(seat, 0, 0), of(seat, cells - 1, cells - 1)).grown(CELL / 2.)
}

/// The five cells that lead from `seat`'s door to the middle.
pub(super) fn home(seat: Seat) -> Rect {
    Rect::between(of(seat, 1, 7), of(seat, 5, 7)).grown(CELL / 2.)
}
