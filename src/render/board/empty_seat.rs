//! What is drawn in a yard that nobody has: the game's name, or a key to the pathway.

use super::pathway::SpaceStyle;
use super::{emblem, grid};
use crate::render::drawing::{Drawing, TextStyle};
use crate::render::geometry::{Rect, spread, xy};
use crate::render::palette::{CREAM, EMPTY_SEAT, GOLD, LIGHT_GREY};
use crate::rules::{Feature, Position, Seat, Space};

/// Blue's is the first seat to stay empty, so it has the key.
pub(super) fn draw(drawing: &mut Drawing, position: &Position, seat: Seat) {
    let yard = grid::yard(seat).grown(-3.);
    drawing.rounded_rect(yard, 16., EMPTY_SEAT.deep);
    if seat == Seat::Blue { key(drawing, position, yard) } else { title(drawing, yard) }
}

fn title(drawing: &mut Drawing, yard: Rect) {
    let row = |y: f32| yard.centre() + xy(0., y);
    drawing.text("LUDICROUS", row(-66.), TextStyle::centred(40., LIGHT_GREY));
    drawing.text("LUDO", row(-4.), TextStyle::centred(86., GOLD));
    for (seat, x) in Seat::ALL.into_iter().zip(spread(4, 60., 180.)) {
        emblem::draw(drawing, seat, row(68.) + xy(x - 90., 0.), 17.);
    }
}

/// Lists the special spaces that this game has.
fn key(drawing: &mut Drawing, position: &Position, yard: Rect) {
    let features = [
        (Feature::Star, "Star", "May stop an ambush"),
        (Feature::Trap, "Trap", "Hurts opponents"),
        (Feature::Artillery, "Artillery", "In a tank's range"),
        (Feature::Hoop, "Hoop", "Beware at night"),
    ];
    let mut centre = yard.corner + xy(46., 57.);
    for (feature, name, meaning) in features {
        if !Space::all().any(|space| position.feature(space) == Some(feature)) {
            continue;
        }
        let style = SpaceStyle::new(Some(feature), Seat::Red);
        drawing.rounded_rect(Rect::around(centre, 60., 60.), 6., style.background);
        if let Some((icon, colour)) = style.icon {
            drawing.icon(icon, centre, 40., colour);
        }
        drawing.text(name, centre + xy(44., -16.), TextStyle::left(30., CREAM));
        drawing.text(meaning, centre + xy(44., 16.), TextStyle::left(26., LIGHT_GREY).within(266.));
        centre.y += 84.;
    }
}
