//! Pieces and creatures. Each seat has a shape as well as a colour.

use super::{badge, grid};
use crate::render::geometry::{Area, Point, xy};
use crate::render::icons;
use crate::render::outline::Outline;
use crate::render::palette::{self, Colour, INK, SAND, STEEL, VIOLET, WHITE};
use crate::render::scene::{Scene, Type};
use crate::rules::{
    Condition, CreatureId, CreatureKind, Entity, Letter, Piece, PieceId, Position, Seat, Space,
};

/// Red's circle, green's square, yellow's diamond or blue's cross, all of about the same weight.
pub(super) fn shape(seat: Seat, centre: Point, radius: f32) -> Outline {
    let quarters = |corners: &[Point]| -> Vec<Point> {
        let turned = |turns| corners.iter().map(move |&c| (0..turns).fold(c, |c, _| c.right()));
        (0..4).flat_map(turned).map(|corner| centre + corner * radius).collect()
    };
    match seat {
        Seat::Red => Outline::disc(centre, radius),
        Seat::Green => {
            Outline::rounded(Area::around(centre, radius * 1.76, radius * 1.76), radius * 0.12)
        }
        Seat::Yellow => Outline::polygon(&quarters(&[xy(0., -1.24)]), radius * 0.2),
        Seat::Blue => {
            let arm = [xy(-0.5, -1.06), xy(0.5, -1.06), xy(0.5, -0.5)];
            Outline::polygon(&quarters(&arm), radius * 0.13)
        }
    }
}

/// A seat's shape in its colour, to say whose something is.
pub(super) fn emblem(scene: &mut Scene, seat: Seat, centre: Point, radius: f32) {
    blank(scene, &shape(seat, centre, radius), radius, palette::livery(seat).main);
}

/// A dark rim within a white one shows on any ground.
fn blank(scene: &mut Scene, outline: &Outline, radius: f32, colour: Colour) {
    let rim = (radius * 0.11).max(1.2);
    scene.stroke(outline, rim * 3.2, WHITE);
    scene.rimmed(outline, colour, rim, INK);
}

pub(super) fn letter(letter: Letter) -> &'static str {
    ["A", "B", "C", "D", "S"][letter as usize]
}

/// A piece off the pathway, where it faces nowhere.
pub(super) fn resting(scene: &mut Scene, id: PieceId, centre: Point, radius: f32) {
    let livery = palette::livery(id.seat);
    emblem(scene, id.seat, centre, radius);
    scene.text(letter(id.letter), centre, Type::centred(radius * 1.4, livery.letter));
}

/// Where a piece on the pathway stands, a little back to make room for its pointer, and the way
/// that it faces.
fn stance(piece: &Piece, space: Space) -> (Point, Point) {
    let heading = Point::toward(space.heading(piece.facing));
    (grid::space(space) - heading * 3., heading)
}

/// A piece on the pathway. An unconscious one is faded.
pub(super) fn standing(scene: &mut Scene, id: PieceId, piece: &Piece, space: Space) {
    const RADIUS: f32 = 27.;
    let (centre, heading) = stance(piece, space);
    let livery = palette::livery(id.seat);
    let (colour, ink) = if piece.has(Condition::Unconscious) {
        (livery.main.mix(SAND, 0.6), STEEL.mix(INK, 0.4))
    } else {
        (livery.main, livery.letter)
    };
    blank(scene, &shape(id.seat, centre, RADIUS), RADIUS, colour);
    scene.text(letter(id.letter), centre - heading, Type::centred(40., ink));
}

/// The arrowhead on the side that each piece faces. Two that meet are drawn in, so that both show.
pub(super) fn pointers(scene: &mut Scene, position: &Position) {
    for (id, space) in position.on_pathway() {
        let piece = &position[id];
        let ahead = position.occupant(space.step(piece.facing)).and_then(Entity::piece);
        let meets = ahead.is_some_and(|other| position[other].facing != piece.facing);
        let (reach, length) = if meets { (37., 16.) } else { (45., 21.) };
        let (centre, heading) = stance(piece, space);
        let pointer = Outline::arrowhead(centre + heading * reach, heading, length, 32.);
        scene.rimmed(&pointer, INK, 2.5, WHITE);
    }
}

/// A spiked disc, in its summoner's colour and with that seat's shape if it has one.
pub(super) fn creature(scene: &mut Scene, id: CreatureId, centre: Point) {
    let spike =
        |n: u8| centre + Point::bearing(f32::from(n) / 24.) * [32., 25.][usize::from(n % 2)];
    let outline = Outline::polygon(&(0..24).map(spike).collect::<Vec<_>>(), 1.);
    let colour = id.owner.map_or(VIOLET, |seat| palette::livery(seat).shade);
    scene.rimmed(&outline, colour, 2.5, INK);
    scene.icon(icons::creature(id.kind), centre, 38., WHITE);
    let top = centre - xy(0., 27.);
    if let Some(seat) = id.owner {
        emblem(scene, seat, top, 7.);
    } else if id.kind == CreatureKind::Zombie || id.number > 1 {
        badge::tag(scene, &format!("#{}", id.number), top, 13., INK, WHITE);
    }
}
