//! What is drawn in a yard that nobody has: the game's name, or a key to the pathway.

use super::pathway::{self, SpaceStyle};
use super::{emblem, grid};
use crate::render::drawing::{Drawing, TextStyle};
use crate::render::geometry::{Rect, spread, xy};
use crate::render::palette::{CREAM, GOLD, LIGHT_GREY};
use crate::rules::{Feature, Seat};

/// Blue's is the first seat to stay empty, so it has the key.
pub(super) fn draw(drawing: &mut Drawing, seat: Seat) {
    let yard = grid::corner(seat, 6);
    if seat == Seat::Blue { key(drawing, yard) } else { title(drawing, yard) }
}

fn title(drawing: &mut Drawing, yard: Rect) {
    let row = |down: f32| yard.centre() + xy(0., down);
    drawing.text("LUDICROUS", row(-84.), TextStyle::centred(52., CREAM).within(300.));
    drawing.text("LUDO", row(-4.), TextStyle::centred(116., GOLD).within(306.));
    for (seat, x) in Seat::ALL.into_iter().zip(spread(4, 80., 240.)) {
        emblem::draw(drawing, seat, row(96.) + xy(x - 120., 0.), 22.);
    }
}

fn key(drawing: &mut Drawing, yard: Rect) {
    let features = [
        (Feature::Star, "Star", "A save against an ambush"),
        (Feature::Trap, "Trap", "Hurts and holds opponents"),
        (Feature::Artillery, "Artillery", "That yard's tank can fire here"),
        (Feature::Hoop, "Hoop", "A basketball may fall at night"),
    ];
    let mut rows = spread(5, 76., 304.).map(|y| yard.corner + xy(66., 64. + y));
    let label = |drawing: &mut Drawing, at, name, meaning| {
        drawing.text(name, at + xy(46., -13.), TextStyle::left(25., CREAM));
        drawing.text(meaning, at + xy(46., 15.), TextStyle::left(19., LIGHT_GREY).within(296.));
    };
    for ((feature, name, meaning), at) in features.into_iter().zip(&mut rows) {
        let style = SpaceStyle::new(Some(feature), Seat::Red);
        drawing.rounded_rect(Rect::around(at, 56., 56.), 7., style.background);
        if let Some((icon, tint)) = style.sign {
            drawing.icon(icon, at, 42., tint);
        }
        label(drawing, at, name, meaning);
    }
    if let Some(at) = rows.next() {
        pathway::bridge(drawing, at - xy(24., 0.), at + xy(24., 0.));
        label(drawing, at, "Great divide", "Most ranges end here");
    }
}
