//! The pathway's background: the 52 spaces, and the bridges over the great divides.

use super::grid;
use super::landings::Landings;
use crate::render::drawing::Drawing;
use crate::render::geometry::Point;
use crate::render::icons::{self, Icon};
use crate::render::outline::Outline;
use crate::render::palette::{
    self, AMBER, BROWN, CREAM, Colour, MAGENTA, NAVY, ORANGE, SAND, WHITE,
};
use crate::rules::{Direction, Feature, Place, Position, Seat, Space};

/// The colours and the icon of a space.
pub(super) struct SpaceStyle {
    pub background: Colour,
    pub number: Colour,
    pub icon: Option<(Icon, Colour)>,
}

impl SpaceStyle {
    /// A space with `feature` in `seat`'s quarter of the board.
    pub fn new(feature: Option<Feature>, seat: Seat) -> Self {
        let colours = palette::seat_colours(seat);
        let (background, number, tint) = match feature {
            None => (CREAM, BROWN, BROWN),
            Some(Feature::Start) => (colours.pale, colours.letter, colours.shade),
            Some(Feature::Trap | Feature::Artillery) => {
                (colours.pale, colours.deep, colours.shade.mix(colours.pale, 0.5))
            }
            Some(Feature::Star) => (CREAM, BROWN, AMBER),
            Some(Feature::Hoop) => (CREAM, BROWN, ORANGE.mix(CREAM, 0.5)),
        };
        Self { background, number, icon: feature.and_then(icons::feature).map(|icon| (icon, tint)) }
    }

    pub fn of(position: &Position, space: Space) -> Self {
        Self::new(position.feature(space), space.quarter())
    }
}

/// A space that a move could land on is white, in a magenta frame.
pub(super) fn draw(drawing: &mut Drawing, position: &Position, landings: &Landings) {
    for space in Space::all().filter(|space| space.faces_divide(Direction::Forward)) {
        let next = space.step(Direction::Forward);
        bridge(drawing, grid::piece_centre(space), grid::piece_centre(next));
    }
    for space in Space::all() {
        let layout = grid::space(space);
        let (whole, square) = (layout.whole.grown(-1.), layout.piece.grown(-5.));
        if landings.on(Place::Pathway(space)).next().is_some() {
            drawing.rounded_rect(layout.whole, 0., MAGENTA);
            drawing.rounded_rect(square, 0., WHITE);
        } else if position.feature(space) == Some(Feature::Start) {
            // Only the label has the seat's full colour, or its own piece would not stand out.
            drawing.rounded_rect(whole, 0., palette::seat_colours(space.quarter()).main);
            drawing.rounded_rect(square.grown(1.), 0., SpaceStyle::of(position, space).background);
        } else {
            drawing.rounded_rect(whole, 0., SpaceStyle::of(position, space).background);
        }
    }
}

/// A deck of planks between two points. The spaces hide its ends.
fn bridge(drawing: &mut Drawing, from: Point, to: Point) {
    let (middle, along) = (from.lerp(to, 0.5), (to - from).unit());
    drawing.stroke(&Outline::line(&[from, to]), 42., SAND);
    for offset in [-22., 0., 22.] {
        let centre = (middle + along * offset).to_nearest(1.);
        let half = along.right() * 22.;
        drawing.stroke(&Outline::line(&[centre + half, centre - half]), 4., NAVY);
    }
}
