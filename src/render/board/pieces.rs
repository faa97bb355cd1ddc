//! Pieces and creatures. Each seat has a shape as well as a colour.

use super::{emblem, grid};
use crate::render::drawing::{Drawing, TextStyle};
use crate::render::geometry::{Point, xy};
use crate::render::icons;
use crate::render::outline::Outline;
use crate::render::palette::{self, NAVY, SAND, STEEL, VIOLET, WHITE};
use crate::rules::{
    Condition, CreatureId, CreatureKind, Entity, Letter, Piece, PieceId, Position, Space,
};

pub(super) fn letter(letter: Letter) -> &'static str {
    ["A", "B", "C", "D", "S"][letter as usize]
}

/// A piece off the pathway, where it faces nowhere.
pub(super) fn off_pathway(drawing: &mut Drawing, id: PieceId, centre: Point, radius: f32) {
    let colours = palette::seat_colours(id.seat);
    emblem::draw(drawing, id.seat, centre, radius);
    drawing.text(letter(id.letter), centre, TextStyle::centred(radius * 1.4, colours.letter));
}

/// Where a piece on the pathway stands, a little back to make room for its pointer, and the way
/// that it faces.
fn centre_and_heading(piece: &Piece, space: Space) -> (Point, Point) {
    let heading = Point::toward(space.heading(piece.facing));
    (grid::space(space) - heading * 3., heading)
}

/// A piece on the pathway. An unconscious one is faded.
pub(super) fn on_pathway(drawing: &mut Drawing, id: PieceId, piece: &Piece, space: Space) {
    const RADIUS: f32 = 27.;
    let (centre, heading) = centre_and_heading(piece, space);
    let colours = palette::seat_colours(id.seat);
    let (colour, text_colour) = if piece.has(Condition::Unconscious) {
        (colours.main.mix(SAND, 0.6), STEEL.mix(NAVY, 0.4))
    } else {
        (colours.main, colours.letter)
    };
    emblem::bordered_shape(drawing, &emblem::outline(id.seat, centre, RADIUS), RADIUS, colour);
    drawing.text(letter(id.letter), centre - heading, TextStyle::centred(40., text_colour));
}

/// The arrowhead on the side that each piece faces. Two that meet are drawn in, so that both show.
pub(super) fn pointers(drawing: &mut Drawing, position: &Position) {
    for (id, space) in position.on_pathway() {
        let piece = &position[id];
        let ahead = position.occupant(space.step(piece.facing)).and_then(Entity::piece);
        let meets = ahead.is_some_and(|other| position[other].facing != piece.facing);
        let (reach, length) = if meets { (37., 16.) } else { (45., 21.) };
        let (centre, heading) = centre_and_heading(piece, space);
        let pointer = Outline::arrowhead(centre + heading * reach, heading, length, 32.);
        drawing.fill_with_border(&pointer, NAVY, 2.5, WHITE);
    }
}

/// A spiked disc, in its summoner's colour and with that seat's shape if it has one.
pub(super) fn creature(drawing: &mut Drawing, id: CreatureId, centre: Point) {
    let spike =
        |n: u8| centre + Point::bearing(f32::from(n) / 24.) * [32., 25.][usize::from(n % 2)];
    let outline = Outline::polygon(&(0..24).map(spike).collect::<Vec<_>>(), 1.);
    let colour = id.owner.map_or(VIOLET, |seat| palette::seat_colours(seat).shade);
    drawing.fill_with_border(&outline, colour, 2.5, NAVY);
    drawing.icon(icons::creature(id.kind), centre, 38., WHITE);
    let top = centre - xy(0., 27.);
    if let Some(seat) = id.owner {
        emblem::draw(drawing, seat, top, 7.);
    } else if id.kind == CreatureKind::Zombie || id.number > 1 {
        drawing.label(&format!("#{}", id.number), top, 13., NAVY, WHITE);
    }
}
