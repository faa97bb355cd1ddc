//! Pieces and creatures.

use super::emblem;
use super::grid::NUMBER_SIZE;
use crate::render::drawing::{Drawing, TextStyle};
use crate::render::geometry::Point;
use crate::render::icons;
use crate::render::outline::Outline;
use crate::render::palette::{self, NAVY, SAND, STEEL, VIOLET, WHITE};
use crate::rules::{CreatureId, CreatureKind, Letter, PieceId};

/// The radius of a piece on the pathway, which with its border fills the square.
pub(super) const RADIUS: f32 = 26.;

pub(super) fn letter(letter: Letter) -> &'static str {
    match letter {
        Letter::A => "A",
        Letter::B => "B",
        Letter::C => "C",
        Letter::D => "D",
        Letter::S => "S",
    }
}

fn letter_size(radius: f32) -> f32 {
    (radius * 1.46).round()
}

pub(super) fn draw(drawing: &mut Drawing, id: PieceId, centre: Point, radius: f32) {
    let style = TextStyle::centred(letter_size(radius), palette::seat_colours(id.seat).letter);
    emblem::draw(drawing, id.seat, centre, radius);
    drawing.text(letter(id.letter), centre, style);
}

/// An unconscious piece, which is grey.
pub(super) fn draw_unconscious(drawing: &mut Drawing, id: PieceId, centre: Point) {
    let border = palette::seat_colours(id.seat).shade;
    drawing.fill_with_border(&emblem::outline(id.seat, centre, RADIUS), SAND, 3., border);
    drawing.text(letter(id.letter), centre, TextStyle::centred(letter_size(RADIUS), STEEL));
}

/// The hollow outline of a piece, where it could land.
pub(super) fn draw_hollow(drawing: &mut Drawing, id: PieceId, centre: Point) {
    let colour = palette::seat_colours(id.seat).shade;
    drawing.fill_with_border(&emblem::outline(id.seat, centre, 20.), WHITE, 3., colour);
    drawing.text(letter(id.letter), centre, TextStyle::centred(32., colour));
}

/// Whether messages call this creature by a number, as in "Zombie 2".
pub(super) fn is_numbered(id: CreatureId) -> bool {
    id.owner.is_none() && (id.kind == CreatureKind::Zombie || id.number > 1)
}

/// A spiked disc in its summoner's colour, with its number or else its icon.
pub(super) fn draw_creature(drawing: &mut Drawing, id: CreatureId, centre: Point) {
    let corner = |index: u8| {
        let radius = if index.is_multiple_of(2) { 29. } else { 23. };
        centre + Point::bearing(f32::from(index) / 20.) * radius
    };
    let outline = Outline::polygon(&(0..20).map(corner).collect::<Vec<_>>(), 1.);
    let colour = id.owner.map_or(VIOLET, |seat| palette::seat_colours(seat).shade);
    drawing.fill_with_border(&outline, colour, 2., NAVY);
    if is_numbered(id) {
        drawing.text(&id.number.to_string(), centre, TextStyle::centred(NUMBER_SIZE, WHITE));
    } else {
        drawing.icon(icons::creature(id.kind), centre, 36., WHITE);
    }
}
