//! Pictures of a game: the board, a hand of cards, a replay, and the graph of its review.
//!
//! A picture is first laid out as a display list of vector shapes (`drawing`). Each shape is
//! rasterized once into a cached coverage mask (`mask`). A picture is then painted in `tiles`, which
//! are cached by a hash of their shapes, and encoded with one fixed `colour_table`.
//!
//! Each function keeps a core busy for milliseconds or more: call them off the async threads.

mod board;
mod colour_table;
mod drawing;
mod encode;
mod font;
mod geometry;
mod graph;
mod hand;
mod icons;
mod mask;
mod names;
mod outline;
mod paint;
mod palette;
mod replay;
#[cfg(test)]
mod tests;
mod tiles;

use std::hash::{Hash, Hasher};

pub(crate) use board::Landings;
pub use names::{Name, Names};

use crate::rules::{Event, Position, View};
use drawing::Drawing;

/// Why a picture could not be made.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A picture could not be put together from its tiles.
    #[error("cannot make the picture: {0}")]
    Image(#[from] image::ImageError),
    /// A PNG could not be encoded.
    #[error("cannot make the picture: {0}")]
    Png(#[from] png::EncodingError),
    /// The GIF could not be encoded.
    #[error("cannot make the replay: {0}")]
    Gif(#[from] gif::EncodingError),
    /// A replay needs at least one position.
    #[error("there is nothing to replay yet")]
    NoFrames,
}

/// The board as a square PNG, with the last moves and attacks among `recent` as trails.
///
/// `recent` must end at `position`. Private events among it are ignored.
pub fn board(position: &Position, names: &Names, recent: &[Event]) -> Result<Vec<u8>, Error> {
    PictureLayout::board(position, names, recent, &Landings::default()).png()
}

/// A seat's cards as a PNG, with those that it cannot play now dimmed. This is secret.
pub fn hand(view: View<'_>) -> Result<Vec<u8>, Error> {
    PictureLayout::hand(view).png()
}

/// A PNG of each seat's chance of winning through a game, with the turns in `swings` numbered.
pub(crate) fn chance_graph(
    points: &[graph::GraphPoint],
    swings: &[usize],
    names: &Names,
) -> Result<Vec<u8>, Error> {
    encode::png(&graph::drawing(points, swings, names))
}

/// A picture that is laid out but not painted. Pictures that look the same hash the same.
pub(crate) struct PictureLayout(Drawing);

impl PictureLayout {
    /// The board. If there are `landings`, it marks them in place of the `recent` moves.
    pub fn board(
        position: &Position,
        names: &Names,
        recent: &[Event],
        landings: &Landings,
    ) -> Self {
        Self(board::drawing(position, names, recent, landings, board::Highlight::On))
    }

    pub fn hand(view: View<'_>) -> Self {
        let cards: Vec<_> = view.hand().iter().map(|&card| (card, view.hindrance(card))).collect();
        Self(hand::drawing(view.position(), view.seat(), &cards))
    }

    pub fn png(&self) -> Result<Vec<u8>, Error> {
        encode::png(&self.0)
    }
}

impl Hash for PictureLayout {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Drawing { width, height, background, shapes } = &self.0;
        (width, height, background).hash(hasher);
        for shape in shapes {
            hasher.write_u64(shape.hash);
        }
    }
}

/// An animated GIF of `frames`, of at most 8 MiB. A long game skips some, but never its first or last.
pub fn replay(frames: &[Position], names: &Names) -> Result<Vec<u8>, Error> {
    replay::gif(frames, names, replay::MAX_BYTES)
}
