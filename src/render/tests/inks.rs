//! The inks do justice to every colour on a board.

use super::sample;
use crate::render::board::{self, Spotlight};
use crate::render::inks;
use crate::rules::Format;

/// The most by which a channel of a flat colour may be off. Side by side, this is just visible.
const TOLERANCE: u8 = 20;

#[test]
fn every_ink_has_a_number() {
    assert!(inks::table().len() <= usize::from(inks::NONE), "{} inks", inks::table().len());
}

#[test]
fn every_flat_colour_has_an_ink_near_it() {
    let played =
        sample::played(Format::Quick, 1).map(|(game, recent)| (game.position().clone(), recent));
    for (position, recent) in played.chain([sample::crowded()]) {
        let scene = board::scene(&position, &sample::names(), &recent, Spotlight::On);
        for colour in scene.marks.iter().map(|mark| mark.colour.0) {
            let ink = inks::table()[usize::from(inks::nearest(colour))];
            let near = (0..3).all(|at| colour[at].abs_diff(ink[at]) <= TOLERANCE);
            assert!(near, "{colour:?} is printed as {ink:?}: give it an ink in `inks::mix`");
        }
    }
}
