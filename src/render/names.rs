//! What players are called in a picture.

use enum_map::EnumMap;

use super::font::ShapedText;
use crate::rules::Seat;

/// Discord's longest name has 32 characters. This leaves room for accents.
const MAX_CHARACTERS: usize = 48;

/// The name of whoever has each seat.
pub type Names = EnumMap<Seat, Name>;

/// One player's names. Any text is safe in either.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Name {
    /// Shown if the font can draw it.
    pub display: String,
    /// Shown otherwise. Failing that too, the seat's colour is.
    pub username: String,
}

impl Name {
    /// A display name and the username to fall back on.
    pub fn new(display: impl Into<String>, username: impl Into<String>) -> Self {
        Self { display: display.into(), username: username.into() }
    }

    /// The first name that can be drawn, cut short if it is wider than `max_width` at a size of 1.
    pub(super) fn fitted(&self, max_width: f32) -> Option<String> {
        for name in [&self.display, &self.username] {
            let name = one_line(name);
            let shaped = ShapedText::of(&name);
            if shaped.complete && shaped.stays_near_baseline() {
                return Some(shortened(name, max_width));
            }
        }
        None
    }
}

/// Drops what would break the line or override its direction.
fn one_line(name: &str) -> String {
    let is_bidi_control = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let kept: String = name.chars().filter(|c| !is_bidi_control(*c)).take(MAX_CHARACTERS).collect();
    let words = kept.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn shortened(name: String, max_width: f32) -> String {
    if ShapedText::of(&name).width <= max_width {
        return name;
    }
    let cut = |end: usize| format!("{}…", name[..end].trim_end());
    let ends: Vec<_> = name.char_indices().map(|(end, _)| end).collect();
    let fitting = ends.partition_point(|&end| ShapedText::of(&cut(end)).width <= max_width);
    cut(ends[..fitting].last().copied().unwrap_or(0))
}
