//! A game as an animated GIF, in which each frame holds only the tiles that changed.

use std::borrow::Cow;
use std::ops::Range;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use image::GenericImage;

use super::board::{self, Highlight, Landings};
use super::colour_table::{self, IndexedImage};
use super::tiles::{self, Tile};
use super::{Error, Names};
use crate::rules::{Event, Place, Position, Seat, Travel};

/// Discord takes 10 MiB a file.
pub(super) const MAX_BYTES: usize = 8 << 20;
/// About a minute.
const MAX_FRAMES: usize = 200;
const DOWNSCALE: u32 = 2;
const SIDE: u16 = (board::SIDE / DOWNSCALE) as u16;

/// Encodes as many of the positions, evenly spaced, as fit in `max_bytes`, and at least two.
pub(super) fn gif(all: &[Position], names: &Names, max_bytes: usize) -> Result<Vec<u8>, Error> {
    let mut count = all.len().min(MAX_FRAMES);
    loop {
        let index = |frame: usize| frame * (all.len() - 1) / (count - 1).max(1);
        let chosen: Vec<_> = (0..count).map(|frame| &all[index(frame)]).collect();
        let file = encode(&chosen, names)?;
        if file.len() <= max_bytes || count <= 2 {
            return Ok(file);
        }
        count = (count * max_bytes / file.len() * 9 / 10).max(2);
    }
}

fn encode(positions: &[&Position], names: &Names) -> Result<Vec<u8>, Error> {
    let last = positions.len().checked_sub(1).ok_or(Error::NoFrames)?;
    let mut table = colour_table::table().to_vec();
    table.resize(usize::from(colour_table::TRANSPARENT) + 1, [0; 3]);
    let mut encoder = Encoder::new(Vec::new(), SIDE, SIDE, table.as_flattened())?;
    encoder.set_repeat(Repeat::Infinite)?;

    let mut shown = Vec::new();
    for index in 0..=last {
        let moves = moves(positions[index.saturating_sub(1)], positions[index]);
        let drawing =
            board::drawing(positions[index], names, &moves, &Landings::default(), Highlight::Off);
        let tiles = tiles::split(&drawing);
        let changed: Vec<_> = (tiles.iter().enumerate())
            .filter(|(at, tile)| shown.get(*at) != Some(&tile.hash))
            .map(|(_, tile)| tile)
            .collect();
        // In hundredths of a second.
        let delay = match index {
            _ if index == last => 400,
            0 => 100,
            _ => (3000 / positions.len()).clamp(30, 60) as u16,
        };
        encoder.write_frame(&Frame { delay, ..frame(&changed)? })?;
        shown = tiles.iter().map(|tile| tile.hash).collect();
    }
    Ok(encoder.into_inner()?)
}

/// The moves that lead from one position to the other, as far as they can be told from the two.
fn moves(before: &Position, after: &Position) -> Vec<Event> {
    (Seat::ALL.into_iter().flat_map(Seat::pieces))
        .map(|piece| (piece, before[piece].place, after[piece].place))
        .filter(|(_, from, to)| from != to && *to != Place::Absent)
        .map(|(piece, from, to)| Event::Moved { piece, from, to, how: Travel::Walked })
        .collect()
}

/// A frame that covers the bounding box of these tiles, and is transparent between them. With no
/// tiles it is one transparent pixel, as a GIF frame cannot be empty.
fn frame(tiles: &[&Tile<'_>]) -> Result<Frame<'static>, Error> {
    let span = |edges: fn(&Tile<'_>) -> Range<u32>| {
        let start = tiles.iter().map(|tile| edges(tile).start).min().unwrap_or(0);
        let end = tiles.iter().map(|tile| edges(tile).end).max().unwrap_or(DOWNSCALE);
        (start / DOWNSCALE, (end - start) / DOWNSCALE)
    };
    let (left, width) = span(|tile| tile.xs.clone());
    let (top, height) = span(|tile| tile.ys.clone());
    let bordered_shape = vec![colour_table::TRANSPARENT; (width * height) as usize];
    let mut image = IndexedImage::from_raw(width, height, bordered_shape).unwrap_or_default();
    for tile in tiles {
        let (x, y) = (tile.xs.start / DOWNSCALE - left, tile.ys.start / DOWNSCALE - top);
        image.copy_from(&tile.paint(DOWNSCALE), x, y)?;
    }
    Ok(Frame {
        left: left as u16,
        top: top as u16,
        width: width as u16,
        height: height as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(colour_table::TRANSPARENT),
        buffer: Cow::Owned(image.into_raw()),
        ..Frame::default()
    })
}
