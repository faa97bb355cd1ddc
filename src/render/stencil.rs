//! Outlines as runs of pixels. Working out a smooth edge is the slow part of painting, so it is
//! done once for each shape and size, and then traced wherever the shape is wanted.

use std::hash::{DefaultHasher, Hasher};
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use lru::LruCache;
use parking_lot::Mutex;
use tiny_skia::{FillRule, LineCap, LineJoin, Mask, Stroke, Transform};

use super::geometry::{Point, xy};
use super::outline::pack;
use super::scene::Mark;

/// About 6 MB.
const MOST_RUNS: usize = 1_000_000;

static CUT: LazyLock<Mutex<Drawer>> =
    LazyLock::new(|| Mutex::new(Drawer { stencils: LruCache::unbounded(), runs: 0 }));

struct Drawer {
    stencils: LruCache<u64, Arc<Stencil>>,
    runs: usize,
}

impl Drawer {
    fn keep(&mut self, key: u64, stencil: Arc<Stencil>) {
        self.runs += stencil.weight();
        self.runs -= self.stencils.put(key, stencil).map_or(0, |twin| twin.weight());
        while self.runs > MOST_RUNS
            && let Some((_, oldest)) = self.stencils.pop_lru()
        {
            self.runs -= oldest.weight();
        }
    }
}

/// Neighbouring pixels of a row that are equally covered.
#[derive(Clone, Copy)]
struct Run {
    from: u16,
    to: u16,
    cover: u8,
}

struct Stencil {
    /// Where its first pixel lies from the mark's origin.
    corner: [i32; 2],
    runs: Box<[Run]>,
    /// Where each row's runs begin, and where the last row's end.
    rows: Box<[u32]>,
}

/// The part of a picture that is being painted, in pixels of that picture.
pub(super) struct Window {
    pub across: Range<u32>,
    pub down: Range<u32>,
    /// The picture is at `1 / shrink` of its scene's size.
    pub shrink: u32,
}

/// Gives `ink` each run of the window's pixels that `mark` covers, and how well. The pixels are
/// counted row by row.
pub(super) fn trace(mark: &Mark, window: &Window, ink: impl FnMut(Range<usize>, u8)) {
    let zoom = 1. / window.shrink as f32;
    let origin = mark.origin * zoom;
    let whole = xy(origin.x.floor(), origin.y.floor());
    let stencil = Stencil::recall(mark, zoom, origin - whole);
    let left = whole.x as i32 + stencil.corner[0] - window.across.start as i32;
    let top = whole.y as i32 + stencil.corner[1] - window.down.start as i32;
    stencil.trace([left, top], [window.across.len() as i32, window.down.len() as i32], ink);
}

impl Stencil {
    /// `nudge` is the origin's place within its pixel.
    fn recall(mark: &Mark, zoom: f32, nudge: Point) -> Arc<Self> {
        let mut hasher = DefaultHasher::new();
        hasher.write_u64(mark.shape);
        hasher.write_u64(pack(nudge.x, nudge.y));
        hasher.write_u32(zoom.to_bits());
        let key = hasher.finish();
        if let Some(stencil) = CUT.lock().stencils.get(&key) {
            return Arc::clone(stencil);
        }
        let blank = || Self { corner: [0, 0], runs: Box::default(), rows: Box::new([0]) };
        let stencil = Arc::new(Self::cut(mark, zoom, nudge).unwrap_or_else(blank));
        CUT.lock().keep(key, Arc::clone(&stencil));
        stencil
    }

    fn cut(mark: &Mark, zoom: f32, nudge: Point) -> Option<Self> {
        let scale = mark.scale * zoom;
        let placed = Transform::from_scale(scale, scale).post_translate(nudge.x, nudge.y);
        let mut path = (*mark.path).clone().transform(placed)?;
        if mark.stroke > 0. {
            let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
            let pen =
                Stroke { width: mark.stroke * zoom, line_cap, line_join, ..Stroke::default() };
            path = path.stroke(&pen, 1.)?;
        }
        let bounds = path.bounds().round_out()?;
        let mut mask = Mask::new(bounds.width(), bounds.height())?;
        let inside = Transform::from_translate(-bounds.x() as f32, -bounds.y() as f32);
        mask.fill_path(&path, FillRule::Winding, true, inside);

        let (mut runs, mut rows) = (Vec::new(), vec![0]);
        for row in mask.data().chunks_exact(bounds.width() as usize) {
            let (mut from, width) = (0, row.len());
            while from < width {
                let (cover, mut to) = (row[from], from + 1);
                while to < width && row[to] == cover {
                    to += 1;
                }
                if cover > 0 {
                    runs.push(Run { from: from as u16, to: to as u16, cover });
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

    /// Its size in runs, counting what it takes to keep one at all.
    fn weight(&self) -> usize {
        self.runs.len() + self.rows.len() + 32
    }

    /// Tests draw thousands of boards without optimisation, so the inner loop calls only `ink`.
    fn trace(
        &self,
        [left, top]: [i32; 2],
        [width, height]: [i32; 2],
        mut ink: impl FnMut(Range<usize>, u8),
    ) {
        let (runs, rows) = (&*self.runs, &*self.rows);
        for y in top.max(0)..height.min(top + rows.len() as i32 - 1) {
            let row = (y - top) as usize;
            let (mut next, end) = (rows[row] as usize, rows[row + 1] as usize);
            while next < end {
                let Run { from, to, cover } = runs[next];
                next += 1;
                let (from, to) = (left + from as i32, left + to as i32);
                if from >= width {
                    break;
                } else if to > 0 {
                    let from = y * width + if from < 0 { 0 } else { from };
                    let to = y * width + if to > width { width } else { to };
                    ink(from as usize..to as usize, cover);
                }
            }
        }
    }
}
