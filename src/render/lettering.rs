//! Turns text into outlines, in the one embedded typeface.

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
const REMEMBERED: NonZeroUsize = NonZeroUsize::new(1024).unwrap();

static TYPESETTER: LazyLock<Mutex<Typesetter>> = LazyLock::new(|| Mutex::new(Typesetter::new()));

/// One shaped line, which begins at the origin and stands on it.
#[derive(Debug, Clone)]
pub(super) struct Line {
    /// At a size of [`Line::EM`].
    pub outline: Outline,
    /// At a size of 1.
    pub width: f32,
    /// Whether the typeface has every glyph.
    pub complete: bool,
}

impl Line {
    /// The size at which outlines are kept.
    pub const EM: f32 = 256.;
    /// The height of a capital at a size of 1.
    pub const CAPITALS: f32 = 0.73;

    pub fn of(text: &str) -> Self {
        let mut typesetter = TYPESETTER.lock();
        if let Some(line) = typesetter.lines.get(text) {
            return line.clone();
        }
        let line = typesetter.shape(text);
        typesetter.lines.put(text.to_owned(), line.clone());
        line
    }

    /// Whether it has ink, and all of it lies near the line. A pile of accents does not.
    pub fn is_tidy(&self) -> bool {
        self.outline.extent().is_some_and(|ink| {
            let [first, last] = [ink.corner, ink.corner + ink.size].map(|at| at * (1. / Self::EM));
            first.y > -1.15 && last.y < 0.5 && first.x > -0.3 && last.x < self.width + 0.3
        })
    }
}

struct Typesetter {
    fonts: FontSystem,
    glyphs: SwashCache,
    lines: LruCache<String, Line>,
}

impl Typesetter {
    /// The machine's own fonts are left out, so that pictures are the same everywhere.
    fn new() -> Self {
        let mut faces = fontdb::Database::new();
        faces.load_font_source(fontdb::Source::Binary(Arc::new(dejavu::sans_condensed::bold())));
        faces.set_sans_serif_family("DejaVu Sans");
        Self {
            fonts: FontSystem::new_with_locale_and_db("en".to_owned(), faces),
            glyphs: SwashCache::new(),
            lines: LruCache::new(REMEMBERED),
        }
    }

    fn shape(&mut self, text: &str) -> Line {
        let face = Attrs::new()
            .family(Family::SansSerif)
            .weight(Weight::BOLD)
            .stretch(Stretch::SemiCondensed)
            .cache_key_flags(CacheKeyFlags::DISABLE_HINTING);
        let mut buffer = Buffer::new_empty(Metrics::new(Line::EM, Line::EM));
        buffer.set_wrap(Wrap::None);
        buffer.set_text(text, &face, Shaping::Advanced, None);
        buffer.shape_until_scroll(&mut self.fonts, false);

        let glyphs = buffer.layout_runs().next().map_or(&[][..], |run| run.glyphs);
        let left = glyphs.iter().map(|glyph| glyph.x).reduce(f32::min).unwrap_or(0.);
        let right = glyphs.iter().map(|glyph| glyph.x + glyph.w).fold(left, f32::max);
        let mut path = PathBuilder::new();
        for glyph in glyphs {
            self.trace(glyph, left, &mut path);
        }
        Line {
            outline: Outline::new(path),
            width: (right - left) / Line::EM,
            complete: glyphs.iter().all(|glyph| glyph.glyph_id != 0),
        }
    }

    fn trace(&mut self, glyph: &LayoutGlyph, left: f32, path: &mut PathBuilder) {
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
