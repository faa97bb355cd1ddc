//! What players are called in a picture.

use enum_map::EnumMap;

use super::lettering::Line;
use crate::rules::Seat;

/// Discord's longest name has 32 characters. This leaves room for accents.
const MOST_CHARACTERS: usize = 48;

/// The name of whoever has each seat.
pub type Names = EnumMap<Seat, Name>;

/// One player's names. Any text is safe in either.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Name {
    /// Shown if the typeface can draw it.
    pub display: String,
    /// Shown otherwise. Failing that too, the seat's colour is.
    pub username: String,
}

impl Name {
    /// A display name and the username to fall back on.
    pub fn new(display: impl Into<String>, username: impl Into<String>) -> Self {
        Self { display: display.into(), username: username.into() }
    }

    /// The first name that can be drawn, cut short if it is wider than `room` at a size of 1.
    pub(super) fn fitted(&self, room: f32) -> Option<String> {
        [&self.display, &self.username].into_iter().find_map(|name| {
            let name = one_line(name);
            let line = Line::of(&name);
            (line.complete && line.is_tidy()).then(|| shortened(name, room))
        })
    }
}

/// Drops what would break the line or override its direction.
fn one_line(name: &str) -> String {
    let steers = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let kept: String = name.chars().filter(|c| !steers(*c)).take(MOST_CHARACTERS).collect();
    let words = kept.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn shortened(name: String, room: f32) -> String {
    if Line::of(&name).width <= room {
        return name;
    }
    let cut = |end: usize| format!("{}…", name[..end].trim_end());
    let ends: Vec<_> = name.char_indices().map(|(end, _)| end).collect();
    let fitting = ends.partition_point(|&end| Line::of(&cut(end)).width <= room);
    cut(ends[..fitting].last().copied().unwrap_or(0))
}
