//! Paints a drawing tile by tile, and caches the tiles, so that only what has changed is painted.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use image::GenericImage;
use lru::LruCache;
use parking_lot::Mutex;

use super::colour_table::IndexedImage;
use super::drawing::{Drawing, Shape};
use super::mask::Viewport;
use super::{Error, paint};

/// The side of a tile. It is even, so that a replay can halve it.
const TILE: u32 = 72;

/// About 5 MB, or four boards with nothing in common.
const CACHE_CAPACITY: NonZeroUsize = NonZeroUsize::new(1024).unwrap();

/// Keyed by [`Tile::hash`] alone, so games under different rules can share it.
static TILE_CACHE: LazyLock<Mutex<LruCache<u64, Arc<IndexedImage>>>> =
    LazyLock::new(|| Mutex::new(LruCache::new(CACHE_CAPACITY)));

/// A rectangle of a drawing, with the shapes that touch it.
pub(super) struct Tile<'a> {
    drawing: &'a Drawing,
    pub xs: Range<u32>,
    pub ys: Range<u32>,
    shapes: Vec<&'a Shape>,
    /// A hash of its place and its shapes. Tiles with the same hash have the same pixels.
    pub hash: u64,
}

impl Tile<'_> {
    /// Paints it at `1 / downscale` of its size, without the cache.
    pub fn paint(&self, downscale: u32) -> IndexedImage {
        let scaled = |range: &Range<u32>| range.start / downscale..range.end / downscale;
        let viewport = Viewport { xs: scaled(&self.xs), ys: scaled(&self.ys), downscale };
        paint::indexed(self.drawing.background, &self.shapes, &viewport)
    }

    fn cached(&self) -> Arc<IndexedImage> {
        if let Some(image) = TILE_CACHE.lock().get(&self.hash) {
            return Arc::clone(image);
        }
        let image = Arc::new(self.paint(1));
        TILE_CACHE.lock().put(self.hash, Arc::clone(&image));
        image
    }
}

/// Splits a drawing into tiles, in row-major order.
pub(super) fn split(drawing: &Drawing) -> Vec<Tile<'_>> {
    let index = |pixel: f32| pixel as u32 / TILE;
    let count = |side: u32| index(side as f32 - 1.) + 1;
    let (columns, rows) = (count(drawing.width), count(drawing.height));

    let mut touching = Vec::from_iter((0..columns * rows).map(|_| Vec::with_capacity(16)));
    for shape in &drawing.shapes {
        let bounds = shape.bounds();
        let (first, last) = (bounds.corner, bounds.corner + bounds.size);
        for row in index(first.y)..rows.min(index(last.y) + 1) {
            for column in index(first.x)..columns.min(index(last.x) + 1) {
                touching[(row * columns + column) as usize].push(shape);
            }
        }
    }

    let span = |index: u32, side: u32| index * TILE..side.min((index + 1) * TILE);
    let mut tiles = Vec::with_capacity(touching.len());
    for (index, shapes) in (0..).zip(touching) {
        let xs = span(index % columns, drawing.width);
        let ys = span(index / columns, drawing.height);
        let mut hasher = DefaultHasher::new();
        (&xs, &ys, drawing.background).hash(&mut hasher);
        for shape in &shapes {
            hasher.write_u64(shape.hash);
        }
        tiles.push(Tile { drawing, xs, ys, shapes, hash: hasher.finish() });
    }
    tiles
}

/// Paints a whole drawing, copying the tiles that are cached.
pub(super) fn paint(drawing: &Drawing) -> Result<IndexedImage, Error> {
    let mut image = IndexedImage::new(drawing.width, drawing.height);
    for tile in split(drawing) {
        image.copy_from(&*tile.cached(), tile.xs.start, tile.ys.start)?;
    }
    Ok(image)
}
