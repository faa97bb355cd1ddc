//! Paints scenes tile by tile, and remembers the tiles.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex};

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, GenericImage, ImageEncoder, RgbImage};
use lru::LruCache;

use super::scene::{Mark, Scene};
use super::{Error, lock, stencil};

/// The side of a tile: one cell of the board. The first row and column are half as wide, like the
/// board's frame, so that a change within a cell touches one tile.
const TILE: u32 = 72;

/// About 8 MB, or two boards with nothing in common.
const REMEMBERED: NonZeroUsize = NonZeroUsize::new(512).unwrap();

static PAINTED: LazyLock<Mutex<LruCache<u64, Arc<RgbImage>>>> =
    LazyLock::new(|| Mutex::new(LruCache::new(REMEMBERED)));

/// The memory of earlier pictures. Freeing 4 MB each time, among the caches' small and lasting
/// allocations, would leave the heap full of holes.
static SPARE: Mutex<Vec<Vec<u8>>> = Mutex::new(Vec::new());
const MOST_SPARE: usize = 2;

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
    /// Paints it at `1 / shrink` of its size.
    pub fn paint(&self, shrink: u32) -> RgbImage {
        let [left, top] = [self.across.start, self.down.start].map(|edge| edge / shrink);
        let (width, height) = (self.across.end / shrink - left, self.down.end / shrink - top);
        let ground = self.scene.ground.0.repeat((width * height) as usize);
        let mut pixels = RgbImage::from_raw(width, height, ground).unwrap_or_default();
        for mark in &self.marks {
            stencil::ink(mark, shrink, &mut pixels, [left, top]);
        }
        pixels
    }

    fn recall(&self) -> Arc<RgbImage> {
        if let Some(pixels) = lock(&PAINTED).get(&self.fingerprint) {
            return Arc::clone(pixels);
        }
        let pixels = Arc::new(self.paint(1));
        lock(&PAINTED).put(self.fingerprint, Arc::clone(&pixels));
        pixels
    }
}

/// Cuts a scene into tiles, row by row.
pub(super) fn tiles(scene: &Scene) -> Vec<Tile<'_>> {
    let index = |pixel: f32| (pixel as u32).saturating_add(TILE / 2) / TILE;
    let count = |side: u32| index(side as f32 - 1.) + 1;
    let (columns, rows) = (count(scene.width), count(scene.height));

    let mut touching = vec![Vec::new(); (columns * rows) as usize];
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

/// The bytes of a scene's pixels.
fn length(scene: &Scene) -> usize {
    (scene.width * scene.height * 3) as usize
}

/// Puts the scene's tiles together, at the start of `buffer` if that is long enough.
pub(super) fn pixels(scene: &Scene, mut buffer: Vec<u8>) -> Result<RgbImage, Error> {
    if buffer.len() < length(scene) {
        buffer = vec![0; length(scene)];
    }
    let mut picture = RgbImage::from_raw(scene.width, scene.height, buffer).unwrap_or_default();
    for tile in tiles(scene) {
        picture.copy_from(&*tile.recall(), tile.across.start, tile.down.start)?;
    }
    Ok(picture)
}

pub(super) fn png(scene: &Scene) -> Result<Vec<u8>, Error> {
    let spare = lock(&SPARE).pop();
    let picture = pixels(scene, spare.unwrap_or_default())?;
    let mut file = Vec::new();
    // Flat colours compress best unfiltered, and higher levels cost far more than they save.
    PngEncoder::new_with_quality(&mut file, CompressionType::Level(2), FilterType::NoFilter)
        .write_image(
            &picture.as_raw()[..length(scene)],
            scene.width,
            scene.height,
            ExtendedColorType::Rgb8,
        )?;
    let mut spare = lock(&SPARE);
    if spare.len() < MOST_SPARE {
        spare.push(picture.into_raw());
    }
    Ok(file)
}
