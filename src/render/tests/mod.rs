mod colour_table;
mod editions;
mod facts;
mod game;
mod geometry;
mod hand;
mod names;
mod replay;
mod sample;
mod snapshots;

use super::board::{self, Highlight};
use super::colour_table::IndexedImage;
use super::{Names, tiles};
use crate::rules::{Event, Position};

fn pixels(position: &Position, names: &Names, recent: &[Event]) -> IndexedImage {
    tiles::paint(&board::drawing(position, names, recent, Highlight::On)).unwrap()
}

/// The left, top, right and bottom of all that differs between two pictures of one size.
fn difference(a: &IndexedImage, b: &IndexedImage) -> Option<[u32; 4]> {
    assert_eq!(a.dimensions(), b.dimensions());
    let stride = a.width() as usize;
    let rows = (0..).zip(a.chunks(stride).zip(b.chunks(stride))).filter(|(_, (a, b))| a != b);
    rows.map(|(y, (a, b))| {
        let differs = |at: &usize| a[*at] != b[*at];
        let ends = [(0..stride).find(differs), (0..stride).rfind(differs)];
        let [left, right] = ends.map(|at| at.unwrap() as u32);
        [left, y, right, y]
    })
    .reduce(|all, row| [all[0].min(row[0]), all[1], all[2].max(row[2]), row[3]])
}
