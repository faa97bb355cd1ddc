//! The one table of colours that boards and replays are printed in.
//!
//! At a byte a pixel, a board has half the size that it has in full colour, and compresses in half
//! the time. The table holds the board's flat colours, and blends for the smooth edges between them.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU8, Ordering};

use image::GrayImage;

use super::palette::*;
use crate::rules::{Card, Seat};

/// No ink has this number, so a replay uses it for what has not changed.
pub(super) const NONE: u8 = u8::MAX;

/// A picture as the number of each pixel's ink.
pub(super) type Print = GrayImage;

static TABLE: LazyLock<Vec<[u8; 3]>> = LazyLock::new(mix);

/// The nearest ink to each colour met so far, by the top six bits of its channels.
static NEAREST: [AtomicU8; 1 << 18] = [const { AtomicU8::new(NONE) }; 1 << 18];

/// Each ink's red, green and blue.
pub(super) fn table() -> &'static [[u8; 3]] {
    &TABLE
}

/// The number of the ink that is most like a colour.
#[inline]
pub(super) fn nearest([red, green, blue]: [u8; 3]) -> u8 {
    let key = (red as usize >> 2) << 12 | (green as usize >> 2) << 6 | blue as usize >> 2;
    match NEAREST[key].load(Ordering::Relaxed) {
        NONE => search(key),
        known => known,
    }
}

#[cold]
fn search(key: usize) -> u8 {
    // From the key and not the pixel, so that it does not matter which picture came first.
    let colour = [key >> 12, key >> 6, key].map(|channel| (channel as i32 & 63) * 4 + 2);
    let distance = |ink: &[u8; 3]| {
        let off = |channel: usize| ink[channel] as i32 - colour[channel];
        3 * off(0) * off(0) + 4 * off(1) * off(1) + 2 * off(2) * off(2)
    };
    let closest = (0..NONE).zip(table()).min_by_key(|(_, ink)| distance(ink));
    let ink = closest.map_or(0, |(ink, _)| ink);
    NEAREST[key].store(ink, Ordering::Relaxed);
    ink
}

fn mix() -> Vec<[u8; 3]> {
    let signs = [AMBER.mix(GOLD, 0.45), FLAME.mix(PAPER, 0.35)];
    let mut singles =
        vec![STEEL, VACANT.shade, VACANT.deep, FLAME.mix(GOLD, 0.3), VIOLET.mix(INK, 0.45)];
    singles.extend(signs.into_iter().flat_map(|sign| [sign, sign.mix(SEPIA, 0.3)]));
    singles.extend(Card::all().map(school));
    // Each is two colours, and the number of even steps from one to the other.
    let mut ramps = vec![
        (INK, WHITE, 8),
        (INK, SAND, 5),
        (SLATE, MIST, 6),
        (SEPIA, PAPER, 7),
        (AMBER, PAPER, 4),
    ];
    for Livery { pale, main, shade, deep, .. } in Seat::ALL.map(livery) {
        singles.push(main.mix(SAND, 0.6));
        ramps.extend([(deep, shade, 5), (shade, main, 3), (main, pale, 4)]);
        ramps.extend([(deep.mix(shade, 0.4), pale, 7), (shade, pale, 7), (deep, WHITE, 5)]);
        ramps.extend([(main, INK, 3), (main, WHITE, 3)]);
    }
    for accent in [GOLD, AMBER, FLAME, BLOOD, LEAF, WATER, SKY, VIOLET, LILAC, ROSE] {
        ramps.extend([(accent, INK, 3), (accent, WHITE, 3)]);
    }
    let blends = ramps.into_iter().flat_map(|(from, to, steps): (_, _, u8)| {
        (0..=steps).map(move |step| from.mix(to, f32::from(step) / f32::from(steps)))
    });
    let mut table: Vec<_> = blends.chain(singles).map(|colour| colour.0).collect();
    table.sort_unstable();
    table.dedup();
    table
}
