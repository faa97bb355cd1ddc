//! Pictures of a game: the board, a hand of cards, and a replay.
//!
//! A picture is first described as a list of vector marks (`scene`), and then painted tile by tile
//! (`raster`). A tile is known by the marks that touch it, so whatever has not changed since an
//! earlier picture is copied. The rest is inked through stencils (`stencil`), which are cached too.
//!
//! All three functions keep a core busy for milliseconds or more: call them off the async threads.

mod board;
mod geometry;
mod hand;
mod icons;
mod lettering;
mod names;
mod outline;
mod palette;
mod raster;
mod replay;

mod scene;
mod stencil;
#[cfg(test)]
mod tests;

use std::hash::{Hash, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use names::{Name, Names};

use crate::rules::{Event, Position, View};

/// Why a picture could not be made.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The PNG could not be put together or encoded.
    #[error("cannot make the picture: {0}")]
    Image(#[from] image::ImageError),
    /// The GIF could not be encoded.
    #[error("cannot make the replay: {0}")]
    Gif(#[from] gif::EncodingError),
    /// A replay was asked of no positions.
    #[error("there is nothing to replay yet")]
    NoFrames,
}

/// The board as a square PNG, with the last moves and attacks among `recent` as arrows.
///
/// `recent` must end at `position`. Private events among it are ignored.
pub fn board(position: &Position, names: &Names, recent: &[Event]) -> Result<Vec<u8>, Error> {
    Sketch::board(position, names, recent).png()
}

/// A seat's cards as a PNG, with those that it cannot play now dimmed. This is secret.
pub fn hand(view: View<'_>) -> Result<Vec<u8>, Error> {
    Sketch::hand(view).png()
}

/// A picture that is laid out but not painted. Pictures that look the same hash the same.
pub(crate) struct Sketch(scene::Scene);

impl Sketch {
    pub fn board(position: &Position, names: &Names, recent: &[Event]) -> Self {
        Self(board::scene(position, names, recent, board::Spotlight::On))
    }

    pub fn hand(view: View<'_>) -> Self {
        let cards: Vec<_> = view.hand().iter().map(|&card| (card, view.hindrance(card))).collect();
        Self(hand::scene(&cards))
    }

    pub fn png(&self) -> Result<Vec<u8>, Error> {
        raster::png(&self.0)
    }
}

impl Hash for Sketch {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.0.width, self.0.height, self.0.ground).hash(hasher);
        self.0.marks.iter().for_each(|mark| hasher.write_u64(mark.fingerprint));
    }
}

/// An animated GIF of `frames`, of at most 8 MiB. A long game skips some, but never its first or last.
pub fn replay(frames: &[Position], names: &Names) -> Result<Vec<u8>, Error> {
    replay::gif(frames, names, replay::MOST_BYTES)
}

/// A cache holds only finished entries, so it is sound even after a panic elsewhere.
fn lock<T>(cache: &Mutex<T>) -> MutexGuard<'_, T> {
    cache.lock().unwrap_or_else(PoisonError::into_inner)
}
