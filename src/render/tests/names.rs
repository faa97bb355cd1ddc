//! Any name is drawn whole, cut short or replaced, and stays in its place.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{difference, pixels, sample};
use crate::render::board::grid;
use crate::render::font::ShapedText;
use crate::render::{Name, Names};
use crate::rules::Seat;

const ROOM: f32 = 10.;

fn shown(display: &str) -> String {
    Name::new(display, "username").fitted(ROOM).unwrap()
}

#[test]
fn names_that_the_typeface_has_are_kept() {
    for name in ["Zoë", "Дмитрий", "Νίκος", "Nguyễn", "שרה כהן", "محمد علي", "**@here** <b>"]
    {
        assert_eq!(shown(name), name);
    }
}

#[test]
fn names_that_cannot_be_drawn_give_way_to_the_username() {
    let pile = format!("a{}", "\u{20d0}\u{0489}\u{1dc0}".repeat(20));
    for name in
        ["田中太郎", "김민준", "राहुल", "🦀🎲", "Al 🧙", "", " \n", "\u{200b}\u{200d}", &pile]
    {
        assert_eq!(shown(name), "username", "{name:?}");
    }
}

#[test]
fn with_no_name_that_can_be_drawn_the_colour_stands_in() {
    let draw = |name: Name| pixels(&sample::opening(), &Names::from_fn(|_| name.clone()), &[]);
    let colours = Names::from_fn(|seat| Name::new(format!("{seat:?}"), ""));
    assert!(draw(Name::new("田中", "🦀")) == pixels(&sample::opening(), &colours, &[]));
}

#[test]
fn line_breaks_and_overrides_are_dropped() {
    assert_eq!(shown("two\nlines\u{2029}\0three"), "two lines three");
    assert_eq!(shown("\u{202e}Alice"), "Alice");
}

#[test]
fn a_long_name_is_cut_short() {
    for long in ["W".repeat(32), "ش".repeat(32), "é".repeat(100_000)] {
        let name = shown(&long);
        assert!(long.starts_with(name.strip_suffix('…').unwrap()));
        assert!((ROOM - 1.5..=ROOM).contains(&ShapedText::of(&name).width), "{name}");
    }
}

#[test]
fn hebrew_runs_from_right_to_left() {
    let backward = ShapedText::of("\u{202d}בא").outline.hash;
    assert_eq!(ShapedText::of("אב").outline.hash, backward);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_name_leaves_its_line(
        name in "(?s).{0,40}|[W@ǄѠ]{9,40}|[a-z\u{300}-\u{36f}]{1,40}|[ a1(א-תا-ي\u{200f}]{1,40}"
    ) {
        let mut names = sample::names();
        let before = pixels(&sample::opening(), &names, &[]);
        names[Seat::Red] = Name::new(&name, "username");
        let [left, top, right, bottom] =
            difference(&before, &pixels(&sample::opening(), &names, &[])).unwrap();
        // Between the emblem, the yard's edges and the line below.
        let yard = grid::yard(Seat::Red);
        prop_assert!(left >= 78 && (right as f32) < yard.size.x - 3. && top >= 6 && bottom <= 76);
    }
}
