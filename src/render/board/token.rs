//! Pieces and creatures. Each seat has a shape as well as a colour.

use crate::render::geometry::{Area, Point, xy};
use crate::render::icons;
use crate::render::outline::Outline;
use crate::render::palette::{self, Colour, INK, LILAC, SAND, STEEL, VIOLET, WHITE};
use crate::render::scene::{Scene, Type};
use crate::rules::{Condition, Creature, Letter, Piece, PieceId, Seat, Space};

/// Red's circle, green's square, yellow's diamond or blue's cross, all of about the same weight.
pub(super) fn shape(seat: Seat, centre: Point, radius: f32) -> Outline {
    let quarters = |corners: &[Point]| -> Vec<Point> {
        let turned = |turns| corners.iter().map(move |&c| (0..turns).fold(c, |c, _| c.right()));
        (0..4).flat_map(turned).map(|corner| centre + corner * radius).collect()
    };
    match seat {
        Seat::Red => Outline::disc(centre, radius),
        Seat::Green => {
            Outline::rounded(Area::around(centre, radius * 1.76, radius * 1.76), radius * 0.18)
        }
        Seat::Yellow => Outline::polygon(&quarters(&[xy(0., -1.24)]), radius * 0.2),
        Seat::Blue => {
            let arm = [xy(-0.56, -1.04), xy(0.56, -1.04), xy(0.56, -0.56)];
            Outline::polygon(&quarters(&arm), radius * 0.17)
        }
    }
}

/// A seat's shape in its colour, to say whose something is.
pub(super) fn emblem(scene: &mut Scene, seat: Seat, centre: Point, radius: f32) {
    blank(scene, &shape(seat, centre, radius), radius, palette::livery(seat).main);
}

/// A white rim within a dark one shows on any ground.
fn blank(scene: &mut Scene, outline: &Outline, radius: f32, colour: Colour) {
    let rim = (radius * 0.09).max(1.2);
    scene.stroke(outline, rim * 4., INK);
    scene.rimmed(outline, colour, rim, WHITE);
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

/// A piece on the pathway, with a pointer on the side that it faces. An unconscious one is grey.
pub(super) fn standing(scene: &mut Scene, id: PieceId, piece: &Piece, space: Space) {
    const RADIUS: f32 = 24.;
    let heading = Point::toward(space.heading(piece.facing));
    let centre = super::grid::space(space) - heading * 2.;
    let livery = palette::livery(id.seat);
    let (colour, ink) = if piece.has(Condition::Unconscious) {
        (livery.main.mix(SAND, 0.7), STEEL)
    } else {
        (livery.main, livery.letter)
    };
    blank(scene, &shape(id.seat, centre, RADIUS), RADIUS, colour);
    let pointer = Outline::arrowhead(centre + heading * 43., heading, 22., 32.);
    scene.rimmed(&pointer, INK, 2.5, WHITE);
    scene.text(letter(id.letter), centre, Type::centred(36., ink));
}

/// A spiked disc, in its summoner's colour if it has one.
pub(super) fn creature(scene: &mut Scene, creature: &Creature) {
    let centre = super::grid::space(creature.space);
    let spike =
        |n: u8| centre + Point::bearing(f32::from(n) / 24.) * [32., 26.][usize::from(n % 2)];
    let outline = Outline::polygon(&(0..24).map(spike).collect::<Vec<_>>(), 1.);
    let (colour, tint) = match creature.id.owner.map(palette::livery) {
        Some(livery) => (livery.shade, livery.pale),
        None => (VIOLET, LILAC),
    };
    scene.rimmed(&outline, colour, 2.5, INK);
    scene.icon(icons::creature(creature.id.kind), centre, 40., tint.mix(WHITE, 0.6));
}
