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
    let signs = [AMBER.mix(GOLD, 0.45), ORANGE.mix(CREAM, 0.35)];
    let mut flat = vec![
        STEEL,
        EMPTY_SEAT.shade,
        EMPTY_SEAT.deep,
        ORANGE.mix(GOLD, 0.3),
        VIOLET.mix(NAVY, 0.45),
    ];
    flat.extend(signs.into_iter().flat_map(|sign| [sign, sign.mix(BROWN, 0.3)]));
    flat.extend(Card::all().map(school));
    // Each gradient is two colours, and the number of even steps from one to the other.
    let mut gradients = vec![
        (NAVY, WHITE, 8),
        (NAVY, SAND, 5),
        (SLATE, LIGHT_GREY, 6),
        (BROWN, CREAM, 7),
        (AMBER, CREAM, 4),
    ];
    for SeatColours { pale, main, shade, deep, .. } in Seat::ALL.map(seat_colours) {
        flat.push(main.mix(SAND, 0.6));
        gradients.extend([(deep, shade, 5), (shade, main, 3), (main, pale, 4)]);
        gradients.extend([(deep.mix(shade, 0.4), pale, 7), (shade, pale, 7), (deep, WHITE, 5)]);
        gradients.extend([(main, NAVY, 3), (main, WHITE, 3)]);
    }
    for accent in [GOLD, AMBER, ORANGE, CRIMSON, GREEN, AZURE, LIGHT_BLUE, VIOLET, LILAC, ROSE] {
        gradients.extend([(accent, NAVY, 3), (accent, WHITE, 3)]);
    }
    let blends = gradients.into_iter().flat_map(|(from, to, steps): (_, _, u8)| {
        (0..=steps).map(move |step| from.mix(to, f32::from(step) / f32::from(steps)))
    });
    let mut table: Vec<_> = blends.chain(flat).map(|colour| colour.0).collect();
    table.sort_unstable();
    table.dedup();
    table
}
