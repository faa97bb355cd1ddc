//! A game as an animated GIF, in which each frame holds only the tiles that changed.

use std::borrow::Cow;
use std::ops::Range;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use image::GenericImage;

use super::board::{self, Spotlight};
use super::inks::{self, Print};
use super::tiles::{self, Tile};
use super::{Error, Names};
use crate::rules::{Event, Place, Position, Seat, Travel};

/// Discord takes 10 MiB a file.
pub(super) const MOST_BYTES: usize = 8 << 20;
/// About a minute.
const MOST_FRAMES: usize = 200;
const SHRINK: u32 = 2;
const SIDE: u16 = (board::SIDE / SHRINK) as u16;

/// Encodes as many of the positions, evenly spaced, as fit in `most_bytes`, and at least two.
pub(super) fn gif(all: &[Position], names: &Names, most_bytes: usize) -> Result<Vec<u8>, Error> {
    let mut count = all.len().min(MOST_FRAMES);
    loop {
        let index = |frame: usize| frame * (all.len() - 1) / (count - 1).max(1);
        let chosen: Vec<_> = (0..count).map(|frame| &all[index(frame)]).collect();
        let file = encode(&chosen, names)?;
        if file.len() <= most_bytes || count <= 2 {
            return Ok(file);
        }
        count = (count * most_bytes / file.len() * 9 / 10).max(2);
    }
}

fn encode(positions: &[&Position], names: &Names) -> Result<Vec<u8>, Error> {
    let last = positions.len().checked_sub(1).ok_or(Error::NoFrames)?;
    let mut table = inks::table().to_vec();
    table.resize(usize::from(inks::NONE) + 1, [0; 3]);
    let mut encoder = Encoder::new(Vec::new(), SIDE, SIDE, table.as_flattened())?;
    encoder.set_repeat(Repeat::Infinite)?;

    let mut shown = Vec::new();
    for index in 0..=last {
        let moves = moves(positions[index.saturating_sub(1)], positions[index]);
        let scene = board::scene(positions[index], names, &moves, Spotlight::Off);
        let tiles = tiles::cut(&scene);
        let changed: Vec<_> = (tiles.iter().enumerate())
            .filter(|(at, tile)| shown.get(*at) != Some(&tile.fingerprint))
            .map(|(_, tile)| tile)
            .collect();
        // In hundredths of a second.
        let delay = match index {
            _ if index == last => 400,
            0 => 100,
            _ => (3000 / positions.len()).clamp(30, 60) as u16,
        };
        encoder.write_frame(&Frame { delay, ..frame(&changed)? })?;
        shown = tiles.iter().map(|tile| tile.fingerprint).collect();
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

/// The least box that holds these tiles, and is transparent between them. It cannot be empty.
fn frame(tiles: &[&Tile<'_>]) -> Result<Frame<'static>, Error> {
    let span = |edges: fn(&Tile<'_>) -> Range<u32>| {
        let all = tiles.iter().map(|tile| edges(tile));
        let all = all.reduce(|all, one| all.start.min(one.start)..all.end.max(one.end));
        all.map_or((0, 1), |all| (all.start / SHRINK, (all.end - all.start) / SHRINK))
    };
    let (left, width) = span(|tile| tile.across.clone());
    let (top, height) = span(|tile| tile.down.clone());
    let blank = vec![inks::NONE; (width * height) as usize];
    let mut print = Print::from_raw(width, height, blank).unwrap_or_default();
    for tile in tiles {
        let (x, y) = (tile.across.start / SHRINK - left, tile.down.start / SHRINK - top);
        print.copy_from(&tile.print(SHRINK), x, y)?;
    }
    Ok(Frame {
        left: left as u16,
        top: top as u16,
        width: width as u16,
        height: height as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(inks::NONE),
        buffer: Cow::Owned(print.into_raw()),
        ..Frame::default()
    })
}
