//! A game as an animated GIF, in which each frame holds only the tiles that changed.

use std::borrow::Cow;

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::board::{self, Spotlight};
use super::palette::{self, Colour, INK, PAPER};
use super::raster::{self, Tile};
use super::scene::Scene;
use super::{Error, Names};
use crate::rules::{Event, Place, Position, Seat, Travel};

/// Discord takes 10 MiB a file.
pub(super) const MOST_BYTES: usize = 8 << 20;
/// About a minute.
const MOST_FRAMES: usize = 200;
const SHRINK: u32 = 2;
const SIDE: usize = (board::SIDE / SHRINK) as usize;
const TRANSPARENT: u8 = u8::MAX;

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
    let scene = |index: usize| {
        let moves = moves(positions[index.saturating_sub(1)], positions[index]);
        board::scene(positions[index], names, &moves, Spotlight::Off)
    };
    let last = positions.len().checked_sub(1).ok_or(Error::NoFrames)?;
    let mut inks = Inks::for_scenes([0, last / 2, last].map(scene));
    let mut encoder =
        Encoder::new(Vec::new(), SIDE as u16, SIDE as u16, inks.table.as_flattened())?;
    encoder.set_repeat(Repeat::Infinite)?;

    let mut shown = Vec::new();
    for index in 0..=last {
        let scene = scene(index);
        let tiles = raster::tiles(&scene);
        // A frame cannot be empty, so the first tile always counts as changed.
        let changed: Vec<_> = (tiles.iter().enumerate())
            .filter(|(at, tile)| *at == 0 || shown.get(*at) != Some(&tile.fingerprint))
            .map(|(_, tile)| tile)
            .collect();
        // In hundredths of a second.
        let delay = match index {
            _ if index == last => 400,
            0 => 100,
            _ => (3000 / positions.len()).clamp(30, 60) as u16,
        };
        encoder.write_frame(&Frame { delay, ..frame(&changed, &mut inks) })?;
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

fn frame(tiles: &[&Tile<'_>], inks: &mut Inks) -> Frame<'static> {
    let height = tiles.last().map_or(0, |tile| tile.down.end / SHRINK) as usize;
    let mut pixels = vec![TRANSPARENT; SIDE * height];
    for tile in tiles {
        let painted = tile.paint(SHRINK);
        let (left, top) =
            ((tile.across.start / SHRINK) as usize, (tile.down.start / SHRINK) as usize);
        let (colours, _) = painted.as_raw().as_chunks();
        let rows = pixels.chunks_exact_mut(SIDE).skip(top);
        for (row, colours) in rows.zip(colours.chunks_exact(painted.width() as usize)) {
            inks.translate(colours, &mut row[left..]);
        }
    }
    Frame {
        width: SIDE as u16,
        height: height as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(TRANSPARENT),
        buffer: Cow::Owned(pixels),
        ..Frame::default()
    }
}

/// The one colour table of a replay.
struct Inks {
    table: [[u8; 3]; 256],
    /// The nearest ink to each colour met so far, by the top six bits of its channels.
    nearest: Vec<u8>,
}

impl Inks {
    /// The scenes' own colours exactly, and then the blends that their smooth edges need.
    fn for_scenes(scenes: [Scene; 3]) -> Self {
        let marks = scenes.iter().flat_map(|scene| &scene.marks).map(|mark| mark.colour);
        let mut flat = vec![INK];
        for colour in palette::ACCENTS.into_iter().chain(marks) {
            if !flat.contains(&colour) {
                flat.push(colour);
            }
        }
        let blends = [(INK, 0.5), (PAPER, 0.5), (INK, 0.25), (PAPER, 0.25), (INK, 0.75)]
            .into_iter()
            .flat_map(|(ground, share)| flat.iter().map(move |colour| colour.mix(ground, share)));
        let mut table = [INK.0; 256];
        for (ink, Colour(colour)) in table.iter_mut().zip(flat.iter().copied().chain(blends)) {
            *ink = colour;
        }
        Self { table, nearest: vec![TRANSPARENT; 1 << 18] }
    }

    /// This runs for every pixel, so it is written to be quick without optimisation too.
    fn translate(&mut self, colours: &[[u8; 3]], inks: &mut [u8]) {
        let nearest = self.nearest.as_mut_slice();
        let mut at = 0;
        while at < colours.len() {
            let [red, green, blue] = colours[at];
            let key = (red as usize >> 2) << 12 | (green as usize >> 2) << 6 | blue as usize >> 2;
            if nearest[key] == TRANSPARENT {
                nearest[key] = closest(&self.table, [red, green, blue]);
            }
            inks[at] = nearest[key];
            at += 1;
        }
    }
}

fn closest(table: &[[u8; 3]; 256], colour: [u8; 3]) -> u8 {
    let distance = |ink: &u8| {
        let ink = table[*ink as usize];
        let off = |channel: usize| ink[channel] as i32 - colour[channel] as i32;
        3 * off(0) * off(0) + 4 * off(1) * off(1) + 2 * off(2) * off(2)
    };
    (0..TRANSPARENT).min_by_key(distance).unwrap_or(0)
}
