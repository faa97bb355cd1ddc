//! Shapes text into outlines, in the one embedded font.

use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock};

use cosmic_text::{
    Attrs, Buffer, CacheKeyFlags, Command, Family, FontSystem, LayoutGlyph, Metrics, Shaping,
    Stretch, SwashCache, Weight, Wrap, fontdb,
};
use lru::LruCache;
use parking_lot::Mutex;
use tiny_skia::PathBuilder;

use super::outline::Outline;

/// Enough for every fixed word and number, and a few hundred names.
const CACHE_CAPACITY: NonZeroUsize = NonZeroUsize::new(1024).unwrap();

static SHAPER: LazyLock<Mutex<Shaper>> = LazyLock::new(|| Mutex::new(Shaper::new()));

/// One shaped line of text. The origin is the left end of its baseline.
#[derive(Debug, Clone)]
pub(super) struct ShapedText {
    /// At a size of [`ShapedText::EM`].
    pub outline: Outline,
    /// At a size of 1.
    pub width: f32,
    /// Whether the font has every glyph.
    pub complete: bool,
}

impl ShapedText {
    /// The size at which outlines are kept.
    pub const EM: f32 = 256.;
    /// The height of a capital at a size of 1.
    pub const CAP_HEIGHT: f32 = 0.73;

    pub fn of(text: &str) -> Self {
        let mut shaper = SHAPER.lock();
        if let Some(line) = shaper.lines.get(text) {
            return line.clone();
        }
        let line = shaper.shape(text);
        shaper.lines.put(text.to_owned(), line.clone());
        line
    }

    /// Whether it is visible and stays near its baseline, which stacked accents do not.
    pub fn stays_near_baseline(&self) -> bool {
        let Some(bounds) = self.outline.bounds() else { return false };
        let top_left = bounds.corner * (1. / Self::EM);
        let bottom_right = (bounds.corner + bounds.size) * (1. / Self::EM);
        top_left.y > -1.15
            && top_left.x > -0.3
            && bottom_right.y < 0.5
            && bottom_right.x < self.width + 0.3
    }
}

struct Shaper {
    fonts: FontSystem,
    glyphs: SwashCache,
    lines: LruCache<String, ShapedText>,
}

impl Shaper {
    /// The machine's own fonts are left out, so that pictures are the same everywhere.
    fn new() -> Self {
        let mut faces = fontdb::Database::new();
        faces.load_font_source(fontdb::Source::Binary(Arc::new(dejavu::sans_condensed::bold())));
        faces.set_sans_serif_family("DejaVu Sans");
        Self {
            fonts: FontSystem::new_with_locale_and_db("en".to_owned(), faces),
            glyphs: SwashCache::new(),
            lines: LruCache::new(CACHE_CAPACITY),
        }
    }

    fn shape(&mut self, text: &str) -> ShapedText {
        let attributes = Attrs::new()
            .family(Family::SansSerif)
            .weight(Weight::BOLD)
            .stretch(Stretch::SemiCondensed)
            .cache_key_flags(CacheKeyFlags::DISABLE_HINTING);
        let mut buffer = Buffer::new_empty(Metrics::new(ShapedText::EM, ShapedText::EM));
        buffer.set_wrap(Wrap::None);
        buffer.set_text(text, &attributes, Shaping::Advanced, None);
        buffer.shape_until_scroll(&mut self.fonts, false);

        let glyphs = buffer.layout_runs().next().map_or(&[][..], |run| run.glyphs);
        let left = glyphs.iter().map(|glyph| glyph.x).reduce(f32::min).unwrap_or(0.);
        let right = glyphs.iter().map(|glyph| glyph.x + glyph.w).fold(left, f32::max);
        let mut path = PathBuilder::new();
        for glyph in glyphs {
            self.add_glyph(glyph, left, &mut path);
        }
        ShapedText {
            outline: Outline::new(path),
            width: (right - left) / ShapedText::EM,
            complete: glyphs.iter().all(|glyph| glyph.glyph_id != 0),
        }
    }

    fn add_glyph(&mut self, glyph: &LayoutGlyph, left: f32, path: &mut PathBuilder) {
        let placed = glyph.physical((-left, 0.), 1.);
        let (x, y) = (placed.x as f32, placed.y as f32);
        let commands = self.glyphs.get_outline_commands_uncached(&mut self.fonts, placed.cache_key);
        // A font's y runs upward.
        for command in commands.unwrap_or_default() {
            match command {
                Command::MoveTo(to) => path.move_to(x + to.x, y - to.y),
                Command::LineTo(to) => path.line_to(x + to.x, y - to.y),
                Command::QuadTo(a, to) => path.quad_to(x + a.x, y - a.y, x + to.x, y - to.y),
                Command::CurveTo(a, b, to) => {
                    path.cubic_to(x + a.x, y - a.y, x + b.x, y - b.y, x + to.x, y - to.y);
                }
                Command::Close => path.close(),
            }
        }
    }
}
