//! Whole pictures, against those in `snapshots/`. `UPDATE_SNAPSHOTS=1` rewrites them.

use std::path::Path;

use super::{BoardInput, sample};
use crate::render::{board, encode, hand};
use crate::rules::*;

/// Processors round differently, so a smooth edge may be off by one step of the colour table.
const TOLERANCE: u8 = 64;
/// The share of a picture that may be off at all, in thousandths.
const MAX_DIFFERENT: usize = 1;

fn check(name: &str, png: &[u8]) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("src/render/tests/snapshots")
        .join(format!("{name}.png"));
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        std::fs::write(&path, png).unwrap();
    }
    let [drawn, kept] = [png, &std::fs::read(&path).unwrap()]
        .map(|file| image::load_from_memory(file).unwrap().into_rgb8());
    assert_eq!(drawn.dimensions(), kept.dimensions());
    let rows = drawn.chunks(4096).zip(kept.chunks(4096)).filter(|(a, b)| a != b);
    let pairs = rows.flat_map(|(a, b)| a.iter().zip(b));
    let off: Vec<_> = pairs.map(|(a, b)| a.abs_diff(*b)).filter(|off| *off > 0).collect();
    assert!(
        off.len() <= drawn.len() * MAX_DIFFERENT / 1000 && off.iter().all(|off| *off <= TOLERANCE),
        "{name} changed: run with UPDATE_SNAPSHOTS=1, and look at {path:?}"
    );
}

#[test]
fn an_opening_of_two() {
    let mut position = sample::opening();
    for seat in [Seat::Green, Seat::Blue] {
        (position[seat].presence, position[seat].pieces) = (Presence::Empty, Default::default());
    }
    check("opening", &board(&position, &sample::names(), &[]).unwrap());
}

#[test]
fn a_crowded_board_is_square_and_large() {
    let (position, recent) = sample::crowded();
    let png = board(&position, &sample::names(), &recent).unwrap();
    check("crowded", &png);
    let picture = image::load_from_memory(&png).unwrap();
    assert!(picture.width() == picture.height() && picture.width() >= 1080);
}

#[test]
fn a_final_board() {
    let (mut position, _) = sample::crowded();
    let piece = Seat::Blue.piece(Letter::A);
    position[piece] = Piece::at(Place::Home);
    position.ending = Some(Ending::Home);
    position.creatures.retain(|creature| creature.id.owner.is_none());
    let green = &mut position[Seat::Green];
    *green = Party { presence: Presence::Resigned(0), ..Party::new(green.sheet) };
    green.pieces = Default::default();
    let from = Place::Pathway(Seat::Blue.space(48));
    let last = Event::Moved { piece, from, to: Place::Home, how: Travel::Walked };
    check("final", &board(&position, &sample::names(), &[last]).unwrap());
}

#[test]
fn a_hand_of_every_kind_of_card() {
    let cards = [
        (Spell::Fireball.into(), None),
        (Spell::MagicMissile.into(), Some(Hindrance::NoTarget(Targets::Entity, 3))),
        (Spell::Counterspell.into(), Some(Hindrance::Reaction)),
        (Spell::ForcedPolymorph.into(), Some(Hindrance::UnknownSchool(School::Hex))),
        (Meta::QuickenedSpell.into(), None),
    ];
    check("hand", &encode::png(&hand::drawing(&sample::opening(), Seat::Red, &cards)).unwrap());
}

#[test]
fn a_board_of_three_after_a_roll_of_six() {
    let (mut position, _) = sample::crowded();
    position.turn.seat = Seat::Red;
    let blue = &mut position[Seat::Blue];
    *blue = Party { presence: Presence::Empty, ..Party::new(blue.sheet) };
    blue.pieces = Default::default();
    let [a, b, d] = [Letter::A, Letter::B, Letter::D].map(|letter| Seat::Red.piece(letter));
    let on = |number| Place::Pathway(Seat::Red.space(number));
    (position[a], position[b], position[d]) =
        (Piece::at(on(28)), Piece::at(on(46)), Piece::at(Place::Yard));
    let landings = [(a, on(34)), (b, Place::Home), (d, on(0))].into_iter().collect();
    let drawing = BoardInput { position, recent: Vec::new(), landings }.drawing();
    check("landings", &encode::png(&drawing).unwrap());
}
