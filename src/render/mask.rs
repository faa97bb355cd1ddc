//! Rasterizes shapes into run-length encoded coverage masks, and caches them.
//!
//! Anti-aliasing is the slow part of painting. It is done once for each outline and size, and the
//! mask is then reused wherever that shape appears, in any colour.

use std::hash::{DefaultHasher, Hasher};
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use lru::LruCache;
use parking_lot::Mutex;
use tiny_skia::{FillRule, LineCap, LineJoin, Mask, Stroke, Transform};

use super::drawing::Shape;
use super::geometry::{Point, xy};
use super::outline::pack_bits;

/// The cache's capacity: about 6 MB.
const MAX_RUNS: usize = 1_000_000;

static MASK_CACHE: LazyLock<Mutex<MaskCache>> =
    LazyLock::new(|| Mutex::new(MaskCache { masks: LruCache::unbounded(), runs: 0 }));

/// An LRU cache that is bounded by the masks' total size.
struct MaskCache {
    masks: LruCache<u64, Arc<CoverageMask>>,
    runs: usize,
}

impl MaskCache {
    fn insert(&mut self, key: u64, mask: Arc<CoverageMask>) {
        self.runs += mask.weight();
        if let Some(replaced) = self.masks.put(key, mask) {
            self.runs -= replaced.weight();
        }
        while self.runs > MAX_RUNS
            && let Some((_, oldest)) = self.masks.pop_lru()
        {
            self.runs -= oldest.weight();
        }
    }
}

/// Neighbouring pixels of one row with the same coverage, where 255 is fully covered.
#[derive(Clone, Copy)]
struct Run {
    from: u16,
    to: u16,
    coverage: u8,
}

/// How much of each pixel a shape covers.
struct CoverageMask {
    /// The offset of its top left pixel from the shape's origin.
    corner: [i32; 2],
    runs: Box<[Run]>,
    /// The index of each row's first run, and then the number of runs.
    rows: Box<[u32]>,
}

/// The part of an image that is being painted, in that image's pixels.
pub(super) struct Viewport {
    pub xs: Range<u32>,
    pub ys: Range<u32>,
    /// The image is `1 / downscale` of its drawing's size.
    pub downscale: u32,
}

/// Calls `paint` with each run of pixels that `shape` covers in `viewport`, and its coverage. The
/// ranges index the viewport's pixels in row-major order.
pub(super) fn for_each_run(
    shape: &Shape,
    viewport: &Viewport,
    paint: impl FnMut(Range<usize>, u8),
) {
    let zoom = 1. / viewport.downscale as f32;
    let origin = shape.origin * zoom;
    let pixel = xy(origin.x.floor(), origin.y.floor());
    let mask = CoverageMask::cached(shape, zoom, origin - pixel);
    let left = pixel.x as i32 + mask.corner[0] - viewport.xs.start as i32;
    let top = pixel.y as i32 + mask.corner[1] - viewport.ys.start as i32;
    mask.for_each_run([left, top], [viewport.xs.len() as i32, viewport.ys.len() as i32], paint);
}

impl CoverageMask {
    /// `subpixel` is the fractional part of the shape's origin.
    fn cached(shape: &Shape, zoom: f32, subpixel: Point) -> Arc<Self> {
        let mut hasher = DefaultHasher::new();
        hasher.write_u64(shape.mask_hash);
        hasher.write_u64(pack_bits(subpixel.x, subpixel.y));
        hasher.write_u32(zoom.to_bits());
        let key = hasher.finish();
        if let Some(mask) = MASK_CACHE.lock().masks.get(&key) {
            return Arc::clone(mask);
        }
        let empty = || Self { corner: [0, 0], runs: Box::default(), rows: Box::new([0]) };
        let mask = Arc::new(Self::rasterize(shape, zoom, subpixel).unwrap_or_else(empty));
        MASK_CACHE.lock().insert(key, Arc::clone(&mask));
        mask
    }

    /// Returns `None` for a shape that covers nothing.
    fn rasterize(shape: &Shape, zoom: f32, subpixel: Point) -> Option<Self> {
        let scale = shape.scale * zoom;
        let transform = Transform::from_scale(scale, scale).post_translate(subpixel.x, subpixel.y);
        let mut path = (*shape.path).clone().transform(transform)?;
        if shape.stroke > 0. {
            let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
            let stroke =
                Stroke { width: shape.stroke * zoom, line_cap, line_join, ..Stroke::default() };
            path = path.stroke(&stroke, 1.)?;
        }
        let bounds = path.bounds().round_out()?;
        let mut mask = Mask::new(bounds.width(), bounds.height())?;
        let to_mask = Transform::from_translate(-bounds.x() as f32, -bounds.y() as f32);
        mask.fill_path(&path, FillRule::Winding, true, to_mask);

        let (mut runs, mut rows) = (Vec::new(), vec![0]);
        // With one level of partial coverage, edges look as smooth at the size that Discord shows
        // a picture, and its file is much smaller.
        for coverage in mask.data_mut() {
            *coverage = match *coverage {
                0..=76 => 0,
                77..=178 => 128,
                179.. => u8::MAX,
            };
        }
        for row in mask.data().chunks_exact(bounds.width() as usize) {
            let (mut from, width) = (0, row.len());
            while from < width {
                let (coverage, mut to) = (row[from], from + 1);
                while to < width && row[to] == coverage {
                    to += 1;
                }
                if coverage > 0 {
                    runs.push(Run { from: from as u16, to: to as u16, coverage });
                }
                from = to;
            }
            rows.push(runs.len() as u32);
        }
        Some(Self {
            corner: [bounds.x(), bounds.y()],
            runs: runs[..].into(),
            rows: rows[..].into(),
        })
    }

    /// Its memory in units of one run, with an allowance for the cache entry itself.
    fn weight(&self) -> usize {
        self.runs.len() + self.rows.len() + 32
    }

    /// Clips the mask, placed at `left` and `top`, to an image of `width` and `height`.
    ///
    /// Tests draw thousands of boards in debug builds, so the inner loop avoids iterators and calls
    /// no function but `paint`.
    fn for_each_run(
        &self,
        [left, top]: [i32; 2],
        [width, height]: [i32; 2],
        mut paint: impl FnMut(Range<usize>, u8),
    ) {
        let (runs, rows) = (&*self.runs, &*self.rows);
        for y in top.max(0)..height.min(top + rows.len() as i32 - 1) {
            let row = (y - top) as usize;
            let (mut next, end) = (rows[row] as usize, rows[row + 1] as usize);
            while next < end {
                let Run { from, to, coverage } = runs[next];
                next += 1;
                let (from, to) = (left + from as i32, left + to as i32);
                if from >= width {
                    break;
                } else if to > 0 {
                    let from = y * width + if from < 0 { 0 } else { from };
                    let to = y * width + if to > width { width } else { to };
                    paint(from as usize..to as usize, coverage);
                }
            }
        }
    }
}
