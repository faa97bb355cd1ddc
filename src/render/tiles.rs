//! Prints boards tile by tile, and remembers the tiles.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use image::GenericImage;
use lru::LruCache;
use parking_lot::Mutex;

use super::inks::Print;
use super::scene::{Mark, Scene};
use super::stencil::Window;
use super::{Error, paint};

/// The side of a tile: one cell of the board. The first row and column are half as wide, like the
/// board's frame, so that a change within a cell touches one tile.
const TILE: u32 = 72;

/// About 5 MB, or three boards with nothing in common.
const REMEMBERED: NonZeroUsize = NonZeroUsize::new(1024).unwrap();

static PRINTED: LazyLock<Mutex<LruCache<u64, Arc<Print>>>> =
    LazyLock::new(|| Mutex::new(LruCache::new(REMEMBERED)));

/// A part of a scene, with the marks that touch it.
pub(super) struct Tile<'a> {
    scene: &'a Scene,
    pub across: Range<u32>,
    pub down: Range<u32>,
    marks: Vec<&'a Mark>,
    /// Tiles that share this look the same.
    pub fingerprint: u64,
}

impl Tile<'_> {
    /// Prints it at `1 / shrink` of its size.
    pub fn print(&self, shrink: u32) -> Print {
        let [across, down] =
            [&self.across, &self.down].map(|at| at.start / shrink..at.end / shrink);
        paint::in_inks(self.scene.ground, &self.marks, &Window { across, down, shrink })
    }

    fn recall(&self) -> Arc<Print> {
        if let Some(print) = PRINTED.lock().get(&self.fingerprint) {
            return Arc::clone(print);
        }
        let print = Arc::new(self.print(1));
        PRINTED.lock().put(self.fingerprint, Arc::clone(&print));
        print
    }
}

/// Cuts a scene into tiles, row by row.
pub(super) fn cut(scene: &Scene) -> Vec<Tile<'_>> {
    let index = |pixel: f32| (pixel as u32).saturating_add(TILE / 2) / TILE;
    let count = |side: u32| index(side as f32 - 1.) + 1;
    let (columns, rows) = (count(scene.width), count(scene.height));

    let mut touching = Vec::from_iter((0..columns * rows).map(|_| Vec::with_capacity(16)));
    for mark in &scene.marks {
        let extent = mark.extent();
        let (first, last) = (extent.corner, extent.corner + extent.size);
        for row in index(first.y)..rows.min(index(last.y) + 1) {
            for column in index(first.x)..columns.min(index(last.x) + 1) {
                touching[(row * columns + column) as usize].push(mark);
            }
        }
    }

    let span = |index: u32, side: u32| {
        (index * TILE).saturating_sub(TILE / 2)..side.min(index * TILE + TILE / 2)
    };
    let mut tiles = Vec::with_capacity(touching.len());
    for (index, marks) in (0..).zip(touching) {
        let across = span(index % columns, scene.width);
        let down = span(index / columns, scene.height);
        let mut hasher = DefaultHasher::new();
        (&across, &down, scene.ground).hash(&mut hasher);
        for mark in &marks {
            hasher.write_u64(mark.fingerprint);
        }
        tiles.push(Tile { scene, across, down, marks, fingerprint: hasher.finish() });
    }
    tiles
}

/// Puts a scene's tiles together.
pub(super) fn print(scene: &Scene) -> Result<Print, Error> {
    let mut whole = Print::new(scene.width, scene.height);
    for tile in cut(scene) {
        whole.copy_from(&*tile.recall(), tile.across.start, tile.down.start)?;
    }
    Ok(whole)
}
