//! Pictures of a game: the board, a hand of cards, and a replay.
//!
//! A picture is first described as a list of vector marks (`scene`), which are then painted through
//! cached stencils (`stencil`). A board is cut into `tiles`, each known by the marks that touch it,
//! so whatever has not changed since an earlier board is copied. Tiles are kept in 255 `inks`.
//!
//! All three functions keep a core busy for milliseconds or more: call them off the async threads.

mod board;
mod file;
mod geometry;
mod hand;
mod icons;
mod inks;
mod lettering;
mod names;
mod outline;
mod paint;
mod palette;
mod replay;
mod scene;
mod stencil;
#[cfg(test)]
mod tests;
mod tiles;

use std::hash::{Hash, Hasher};

pub use names::{Name, Names};

use crate::rules::{Event, Position, View};
use scene::Scene;

/// Why a picture could not be made.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A picture could not be put together, or a hand encoded.
    #[error("cannot make the picture: {0}")]
    Image(#[from] image::ImageError),
    /// A board could not be encoded.
    #[error("cannot make the picture: {0}")]
    Png(#[from] png::EncodingError),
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
pub(crate) struct Sketch {
    scene: Scene,
    encode: fn(&Scene) -> Result<Vec<u8>, Error>,
}

impl Sketch {
    pub fn board(position: &Position, names: &Names, recent: &[Event]) -> Self {
        let scene = board::scene(position, names, recent, board::Spotlight::On);
        Self { scene, encode: file::in_inks }
    }

    pub fn hand(view: View<'_>) -> Self {
        let cards: Vec<_> = view.hand().iter().map(|&card| (card, view.hindrance(card))).collect();
        Self { scene: hand::scene(view.rules(), &cards), encode: file::in_full_colour }
    }

    pub fn png(&self) -> Result<Vec<u8>, Error> {
        (self.encode)(&self.scene)
    }
}

impl Hash for Sketch {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Scene { width, height, ground, marks } = &self.scene;
        (width, height, ground).hash(hasher);
        marks.iter().for_each(|mark| hasher.write_u64(mark.fingerprint));
    }
}

/// An animated GIF of `frames`, of at most 8 MiB. A long game skips some, but never its first or last.
pub fn replay(frames: &[Position], names: &Names) -> Result<Vec<u8>, Error> {
    replay::gif(frames, names, replay::MOST_BYTES)
}
