//! Paints scenes tile by tile, and remembers the tiles.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, ExtendedColorType, GenericImage, ImageEncoder, RgbImage, RgbaImage};
use lru::LruCache;
use tiny_skia::{Color, Pixmap, Transform};

use super::Error;
use super::scene::{Mark, Scene};

/// The side of a tile: one cell of the board. The first row and column are half as wide, like the
/// board's frame, so that a change within a cell touches one tile.
const TILE: u32 = 72;

/// About 12 MB, or three boards with nothing in common.
const REMEMBERED: NonZeroUsize = NonZeroUsize::new(768).unwrap();

static PAINTED: LazyLock<Mutex<LruCache<u64, Arc<RgbImage>>>> =
    LazyLock::new(|| Mutex::new(LruCache::new(REMEMBERED)));

/// A cache holds only finished entries, so it is sound even after a panic elsewhere.
pub(super) fn lock<T>(cache: &Mutex<T>) -> MutexGuard<'_, T> {
    cache.lock().unwrap_or_else(PoisonError::into_inner)
}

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
    /// Paints it at `1 / shrink` of its size. No pixel is transparent.
    pub fn paint(&self, shrink: u32) -> RgbaImage {
        let side = |span: &Range<u32>| (span.end - span.start) / shrink;
        let (width, height) = (side(&self.across), side(&self.down));
        let Some(mut pixmap) = Pixmap::new(width, height) else { return RgbaImage::default() };
        let [red, green, blue] = self.scene.ground.0;
        pixmap.fill(Color::from_rgba8(red, green, blue, u8::MAX));
        let scale = 1. / shrink as f32;
        let view = Transform::from_scale(scale, scale)
            .pre_translate(-(self.across.start as f32), -(self.down.start as f32));
        for mark in &self.marks {
            mark.paint(&mut pixmap, view);
        }
        RgbaImage::from_raw(width, height, pixmap.take()).unwrap_or_default()
    }

    fn recall(&self) -> Arc<RgbImage> {
        if let Some(pixels) = lock(&PAINTED).get(&self.fingerprint) {
            return Arc::clone(pixels);
        }
        let pixels = Arc::new(DynamicImage::from(self.paint(1)).into_rgb8());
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

pub(super) fn pixels(scene: &Scene) -> Result<RgbImage, Error> {
    let mut picture = RgbImage::new(scene.width, scene.height);
    for tile in tiles(scene) {
        picture.copy_from(&*tile.recall(), tile.across.start, tile.down.start)?;
    }
    Ok(picture)
}

pub(super) fn png(scene: &Scene) -> Result<Vec<u8>, Error> {
    let mut file = Vec::new();
    // Flat colours compress best unfiltered, and higher levels cost far more than they save.
    PngEncoder::new_with_quality(&mut file, CompressionType::Level(3), FilterType::NoFilter)
        .write_image(&pixels(scene)?, scene.width, scene.height, ExtendedColorType::Rgb8)?;
    Ok(file)
}
