//! A seat's home: one place, directly behind its door, as one step from the door is home.

use super::grid::{self, MIDDLE};
use super::landings::Landings;
use super::pathway::SpaceStyle;
use super::{emblem, pieces};
use crate::render::drawing::Drawing;
use crate::render::icons;
use crate::render::outline::Outline;
use crate::render::palette::{self, MAGENTA, WHITE};
use crate::rules::{Place, Position, Seat};

/// The length that the arrow from the door and the house take.
const HOUSE: f32 = 80.;
/// The length that each piece adds.
const PITCH: f32 = 48.;

/// It grows to hold the pieces that are home, and those that could get there with this roll.
pub(super) fn draw(drawing: &mut Drawing, position: &Position, seat: Seat, landings: &Landings) {
    let colours = palette::seat_colours(seat);
    let door = seat.space(Seat::DOOR);
    let label = grid::space(door).label;
    let inward = (MIDDLE - label.centre()).unit().to_nearest(1.);
    let threshold = label.next_to(inward, 0.).centre();

    let arrived: Vec<_> = seat.pieces().filter(|id| position[*id].place == Place::Home).collect();
    // A Simulacrum can make a fifth, which there is no room for.
    let arriving = landings.on(Place::Home).filter(|piece| piece.seat == seat);
    let arriving: Vec<_> = arriving.take(4_usize.saturating_sub(arrived.len())).collect();
    let length = HOUSE + PITCH * (arrived.len() + arriving.len()) as f32 + 6.;
    let rect = label.next_to(inward, length).grown(-3.);
    let house_colour = if arriving.is_empty() {
        drawing.rounded_rect(rect, 14., colours.main);
        colours.letter
    } else {
        drawing.rounded_rect(rect, 14., MAGENTA);
        WHITE
    };

    let arrow = Outline::arrowhead(threshold + inward * 22., inward, 26., 40.);
    drawing.fill(&arrow, SpaceStyle::of(position, door).background);
    drawing.icon(icons::HOME, threshold + inward * 51., 52., house_colour);

    let slot = |index: usize| threshold + inward * (HOUSE + PITCH * (index as f32 + 0.5));
    for (index, &piece) in arrived.iter().enumerate() {
        // The white border sets it off from its own colour.
        drawing.stroke(&emblem::outline(seat, slot(index), 19.), 11., WHITE);
        pieces::draw(drawing, piece, slot(index), 19.);
    }
    for (index, &piece) in arriving.iter().enumerate() {
        pieces::draw_hollow(drawing, piece, slot(arrived.len() + index));
    }
}
