//! The fixed table of up to 255 colours that indexed images use.
//!
//! At one byte a pixel, a board's file is half the size that it is in RGB, and compresses in half
//! the time. The table holds the flat colours, and blends between them for anti-aliased edges.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU8, Ordering};

use image::GrayImage;

use super::palette::*;
use crate::rules::{Card, Seat};

/// The one index that no colour has. A replay's frame uses it for pixels that have not changed.
pub(super) const TRANSPARENT: u8 = u8::MAX;

/// An image whose pixels are indexes into the table.
pub(super) type IndexedImage = GrayImage;

static TABLE: LazyLock<Vec<[u8; 3]>> = LazyLock::new(build);

/// A cache for [`nearest`], keyed by the top six bits of each channel.
static NEAREST: [AtomicU8; 1 << 18] = [const { AtomicU8::new(NOT_CACHED) }; 1 << 18];
const NOT_CACHED: u8 = TRANSPARENT;

/// The red, green and blue of each index.
pub(super) fn table() -> &'static [[u8; 3]] {
    &TABLE
}

/// The index of the table's closest colour.
#[inline]
pub(super) fn nearest([red, green, blue]: [u8; 3]) -> u8 {
    let key = (red as usize >> 2) << 12 | (green as usize >> 2) << 6 | blue as usize >> 2;
    match NEAREST[key].load(Ordering::Relaxed) {
        NOT_CACHED => search(key),
        index => index,
    }
}

#[cold]
fn search(key: usize) -> u8 {
    // Search for the key's own colour, not the pixel's, so that the result does not depend on
    // which picture was drawn first.
    let colour = [key >> 12, key >> 6, key].map(|channel| (channel as i32 & 63) * 4 + 2);
    let distance = |entry: &[u8; 3]| {
        let [red, green, blue] = [0, 1, 2].map(|channel| entry[channel] as i32 - colour[channel]);
        3 * red * red + 4 * green * green + 2 * blue * blue
    };
    let closest = (0..TRANSPARENT).zip(table()).min_by_key(|(_, entry)| distance(entry));
    let index = closest.map_or(0, |(index, _)| index);
    NEAREST[key].store(index, Ordering::Relaxed);
    index
}

fn build() -> Vec<[u8; 3]> {
    // An edge has one level of partial coverage, so each pair adds the blend halfway between.
    let mut pairs = vec![
        (NAVY, CREAM),
        (NAVY, SAND),
        (SLATE, WHITE),
        (SLATE, LIGHT_GREY),
        (SLATE, EMPTY_SEAT.deep),
        (BROWN, CREAM),
        (ORANGE, CREAM),
    ];
    for SeatColours { pale, main, shade, deep, .. } in Seat::ALL.map(seat_colours) {
        pairs.extend([(main, NAVY), (main, WHITE), (deep, WHITE), (deep, pale), (shade, pale)]);
        pairs.extend([(shade, NAVY), (shade, WHITE), (deep, shade), (main, pale)]);
    }
    let accents = [GOLD, AMBER, ORANGE, CRIMSON, LIGHT_BLUE, LILAC, MAGENTA, STEEL];
    for accent in accents.into_iter().chain(Card::all().map(school)) {
        pairs.extend([(accent, NAVY), (accent, WHITE)]);
    }

    let mut table = Vec::new();
    for (from, to) in pairs {
        table.extend([0., 0.5, 1.].map(|share| from.mix(to, share).0));
    }
    table.sort_unstable();
    table.dedup();
    table
}
