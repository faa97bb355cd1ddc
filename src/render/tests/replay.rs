//! A replay plays back to the last position, and fits an upload.

use super::sample;
use crate::render::replay::{MAX_BYTES, gif};
use crate::render::{Error, replay};
use crate::rules::{Format, Position, Rules};

/// The number of frames, and the colours on the screen after the last.
fn play(file: &[u8]) -> (usize, Vec<[u8; 3]>) {
    let mut decoder = gif::DecodeOptions::new().read_info(file).unwrap();
    let (width, height) = (usize::from(decoder.width()), usize::from(decoder.height()));
    let table = decoder.global_palette().unwrap().as_chunks().0.to_vec();
    let (mut count, mut screen) = (0, vec![[0; 3]; width * height]);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let rows = screen.chunks_mut(width).skip(frame.top.into());
        for (row, indexes) in rows.zip(frame.buffer.chunks(frame.width.into())) {
            for (pixel, &index) in row[frame.left.into()..].iter_mut().zip(indexes) {
                if Some(index) != frame.transparent {
                    *pixel = table[usize::from(index)];
                }
            }
        }
        count += 1;
    }
    (count, screen)
}

fn assert_ends_on(file: &[u8], last: &Position) {
    let (_, still) = play(&replay(std::slice::from_ref(last), &sample::names()).unwrap());
    let (_, screen) = play(file);
    assert!(screen == still, "something of an earlier frame is left");
}

#[test]
fn each_position_is_a_frame_and_nothing_of_the_earlier_ones_is_left() {
    let mut frames: Vec<_> = sample::played(Rules::first(), Format::Quick, 2)
        .take(8)
        .map(|(game, _)| game.position().clone())
        .collect();
    // Twice, so that the last frame has no trails.
    frames.extend([sample::crowded().0, sample::crowded().0]);
    let file = replay(&frames, &sample::names()).unwrap();
    assert_eq!(play(&file).0, 10);
    assert_ends_on(&file, &frames[9]);
}

#[test]
fn a_very_long_game_fits_an_upload() {
    let (crowded, _) = sample::crowded();
    let frames: Vec<_> = (1..=20_000).map(|round| Position { round, ..crowded.clone() }).collect();
    let file = replay(&frames, &sample::names()).unwrap();
    assert!(file.len() <= MAX_BYTES && MAX_BYTES < 10 << 20);
    assert_ends_on(&file, &frames[19_999]);
}

#[test]
fn frames_are_dropped_until_the_file_fits() {
    let frames: Vec<_> =
        (0..12).map(|n| [sample::opening(), sample::crowded().0][n % 2].clone()).collect();
    let whole = replay(&frames, &sample::names()).unwrap().len();
    let file = gif(&frames, &sample::names(), whole / 2).unwrap();
    assert!(file.len() <= whole / 2);
    assert!((2..12).contains(&play(&file).0));
}

#[test]
fn no_positions_is_an_error() {
    assert!(matches!(replay(&[], &sample::names()), Err(Error::NoFrames)));
}
