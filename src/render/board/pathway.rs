//! The 52 spaces, and what stands on them. The print is kept quiet, so that the pieces stand out.

use super::badge::{self, Badge};
use super::{grid, token};
use crate::render::geometry::{Area, Point, xy};
use crate::render::icons::{self, Icon};
use crate::render::outline::Outline;
use crate::render::palette::{
    self, AMBER, BLOOD, Colour, FLAME, GOLD, INK, LEAF, PAPER, SAND, SEPIA, STEEL,
};
use crate::render::scene::{Scene, Type};
use crate::rules::{Creature, Direction, Feature, Piece, Position, Seat, Space, Summoned};

/// How a space is printed.
pub(super) struct Face {
    pub ground: Colour,
    number: Colour,
    pub sign: Option<(Icon, Colour)>,
}

impl Face {
    /// A space in `seat`'s quarter.
    pub fn new(feature: Option<Feature>, seat: Seat) -> Self {
        let livery = palette::livery(seat);
        let (ground, number, tint) = match feature {
            None => (PAPER, SEPIA, SEPIA),
            Some(Feature::Start) => (livery.main.mix(livery.pale, 0.45), livery.deep, livery.deep),
            Some(Feature::Trap | Feature::Artillery) => (
                livery.pale,
                livery.shade.mix(livery.deep, 0.3),
                livery.shade.mix(livery.pale, 0.3),
            ),
            Some(Feature::Star) => (PAPER, SEPIA, AMBER.mix(GOLD, 0.45)),
            Some(Feature::Hoop) => (PAPER, SEPIA, FLAME.mix(PAPER, 0.35)),
        };
        Self { ground, number, sign: feature.and_then(icons::feature).map(|icon| (icon, tint)) }
    }

    fn of(position: &Position, space: Space) -> Self {
        Self::new(position.feature(space), space.quarter())
    }
}

/// The bare spaces, and a bridge over each great divide.
pub(super) fn ground(scene: &mut Scene, position: &Position) {
    for space in Space::all().filter(|space| space.faces_divide(Direction::Forward)) {
        bridge(scene, grid::space(space), grid::space(space.step(Direction::Forward)));
    }
    for seat in Seat::ALL {
        for (from, to) in [((0, 6), (5, 6)), ((0, 6), (0, 8)), ((0, 8), (5, 8))] {
            let ends = [from, to].map(|(column, row)| grid::of(seat, column, row));
            scene.plate(Area::between(ends[0], ends[1]).grown(grid::CELL / 2.), 8., SAND);
        }
    }
    for space in Space::all() {
        let square = Area::around(grid::space(space), grid::CELL, grid::CELL).grown(-1.);
        scene.plate(square, 7., Face::of(position, space).ground);
    }
}

pub(super) fn bridge(scene: &mut Scene, from: Point, to: Point) {
    let (middle, along) = (from.lerp(to, 0.5), (to - from).unit());
    let deck = |reach: f32, half: f32| {
        let (reach, half) = (along * reach, along.right() * half);
        let corners = [reach + half, half - reach, xy(0., 0.) - reach - half, reach - half];
        Outline::polygon(&corners.map(|corner| middle + corner), 2.)
    };
    let reach = (to - from).length() / 2.;
    scene.rimmed(&deck(reach, 22.), SAND, 4., INK);
    for plank in [-12., 0., 12.] {
        let (at, half) = (middle + along * plank, along.right() * 21.);
        scene.stroke(&Outline::line(&[at + half, at - half]), 2.5, SEPIA);
    }
}

/// The number and the sign of every space, over any trail that crosses it.
pub(super) fn faces(scene: &mut Scene, position: &Position, taken: &[Space]) {
    for space in Space::all().filter(|space| !taken.contains(space)) {
        let (centre, face) = (grid::space(space), Face::of(position, space));
        let number = space.to_string();
        let summoned = position.obstacle(space).map(|(_, what)| obstacle(what));
        if let Some((icon, tint)) = summoned.or(face.sign) {
            scene.icon(icon, centre + xy(8., 9.), if summoned.is_some() { 52. } else { 42. }, tint);
            scene.text(&number, centre + xy(-31., -21.), Type::left(23., face.number));
        } else {
            scene.text(&number, centre, Type::centred(28., face.number));
        }
        if position.feature(space) == Some(Feature::Start) {
            let heading = Point::toward(space.heading(Direction::Forward));
            scene.fill(&Outline::arrowhead(centre + heading * 33., heading, 11., 22.), face.number);
        }
    }
}

fn obstacle(what: Summoned) -> (Icon, Colour) {
    (icons::card(what.spell()), if matches!(what, Summoned::Bonfire(_)) { FLAME } else { LEAF })
}

/// Pieces and creatures, in layers, so that no number or badge is hidden by a neighbour.
pub(super) fn occupants(scene: &mut Scene, position: &Position, taken: &[Space]) {
    for creature in &position.creatures {
        token::creature(scene, creature.id, grid::space(creature.space));
    }
    for (id, space) in position.on_pathway() {
        token::standing(scene, id, &position[id], space);
    }
    for &space in taken {
        let (centre, face) = (grid::space(space), Face::of(position, space));
        let at = centre + xy(-26., -28.);
        badge::tag(scene, &space.to_string(), at, 14., face.ground, face.number);
    }

    for space in Space::all() {
        signs(scene, position, space, taken.contains(&space));
    }
}

/// The badges of whatever is on a space, and in small the sign that it covers.
fn signs(scene: &mut Scene, position: &Position, space: Space, is_taken: bool) {
    let summoned = position.obstacle(space);
    if !is_taken && summoned.is_none() {
        return;
    }
    let (centre, face) = (grid::space(space), Face::of(position, space));
    if let Some((icon, tint)) = face.sign {
        scene.disc(centre + xy(26., -26.), 9., face.ground);
        scene.icon(icon, centre + xy(26., -26.), 18., tint.mix(face.number, 0.3));
    }

    let mut badges = Vec::new();
    if let Some(id) = position.occupant(space).and_then(|occupant| occupant.piece()) {
        badges = ailments(&position[id]);
    } else if let Some(creature) = position.creatures.iter().find(|c| c.space == space) {
        badges = vitals(creature);
    }
    if let Some((seat, what)) = summoned {
        let (icon, colour) = obstacle(what);
        let turns = position[seat].summon.map_or(0, |summon| summon.turns);
        if is_taken {
            badges.push(Badge { seat: Some(seat), ..Badge::new(icon, colour).noting(turns) });
        } else {
            let (at, ink) = (centre + xy(-21., 20.), palette::livery(seat).letter);
            token::emblem(scene, seat, at, 11.);
            scene.text(&turns.to_string(), at, Type::centred(15., ink));
        }
    }
    // The first two take the lower corners, and so leave the piece and its pointer clear.
    const ROOM: f32 = 48.;
    let step = ROOM / badges.len().saturating_sub(1).max(1) as f32;
    for (index, badge) in badges.iter().enumerate().rev() {
        let x = step * index as f32 - 26.;
        badge.draw(scene, centre + xy(x, if x.abs() < 20. { 29. } else { 24. }), 11.);
    }
}

fn ailments(piece: &Piece) -> Vec<Badge> {
    let mut badges = Badge::conditions(&piece.conditions);
    if piece.overkill > 0 {
        badges.push(Badge::new(icons::OVERKILL, BLOOD).noting(piece.overkill));
    }
    badges
}

fn vitals(creature: &Creature) -> Vec<Badge> {
    let mut badges = vec![Badge::new(icons::HEART, BLOOD).noting(creature.hp)];
    badges.extend(Badge::conditions(&creature.conditions));
    if creature.id.owner.is_none() {
        badges.push(Badge::new(icons::NIGHT, STEEL).noting(creature.nights));
    }
    badges
}
