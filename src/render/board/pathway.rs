//! The 52 spaces, and what stands on them.

use super::badge::{self, Badge};
use super::{grid, token};
use crate::render::geometry::{Area, Point, xy};
use crate::render::icons::{self, Icon};
use crate::render::outline::Outline;
use crate::render::palette::{
    self, AMBER, BLOOD, Colour, FLAME, GOLD, INK, LEAF, PAPER, SAND, SEPIA, STEEL, VIOLET, WHITE,
};
use crate::render::scene::{Scene, Type};
use crate::rules::{Creature, CreatureKind, Direction, Entity, Feature, Position, Space, Summoned};

/// How a space is printed.
struct Face {
    ground: Colour,
    number: Colour,
    sign: Option<(Icon, Colour)>,
}

fn face(position: &Position, space: Space) -> Face {
    let livery = palette::livery(space.quarter());
    let feature = position.feature(space);
    let (ground, number, tint) = match feature {
        None => (PAPER, SEPIA, SEPIA),
        Some(Feature::Start) => (livery.main, livery.letter, livery.letter),
        Some(Feature::Trap | Feature::Artillery) => (livery.pale, livery.deep, livery.shade),
        Some(Feature::Star) => (PAPER, SEPIA, AMBER.mix(GOLD, 0.3)),
        Some(Feature::Hoop) => (PAPER, SEPIA, FLAME),
    };
    Face { ground, number, sign: feature.and_then(icons::feature).map(|icon| (icon, tint)) }
}

/// The bare spaces, and a bridge over each great divide.
pub(super) fn ground(scene: &mut Scene, position: &Position) {
    for space in Space::all().filter(|space| space.faces_divide(Direction::Forward)) {
        divide(scene, grid::space(space), grid::space(space.step(Direction::Forward)));
    }
    for space in Space::all() {
        let Area { corner, size } = grid::square(grid::space(space));
        let ground = face(position, space).ground;
        scene.plate(Area::new(corner, size.x, size.y), 9., ground.mix(SEPIA, 0.35));
        scene.plate(Area::new(corner, size.x, size.y - 4.), 9., ground);
    }
}

fn divide(scene: &mut Scene, from: Point, to: Point) {
    let (middle, along) = (from.lerp(to, 0.5), (to - from).unit());
    let deck = Outline::line(&[from, to]);
    scene.stroke(&deck, 48., INK);
    scene.stroke(&deck, 40., SAND);
    for plank in [-10., 0., 10.] {
        let at = middle + along * plank;
        scene.stroke(
            &Outline::line(&[at + along.right() * 19., at - along.right() * 19.]),
            2.5,
            SEPIA,
        );
    }
}

/// The number and the sign of every free space, over any trail that crosses it.
pub(super) fn faces(scene: &mut Scene, position: &Position, occupied: &[Space]) {
    for space in Space::all().filter(|space| !occupied.contains(space)) {
        let (centre, face) = (grid::space(space), face(position, space));
        let number = space.to_string();
        let summoned = position.obstacle(space).map(|(_, what)| obstacle(what));
        if let Some((icon, tint)) = summoned.or(face.sign) {
            let at = centre + xy(7., 6.);
            scene.disc(at, 21., face.ground);
            scene.icon(icon, at, if summoned.is_some() { 52. } else { 44. }, tint);
            badge::tag(scene, &number, centre + xy(-17., -21.), 21., face.ground, face.number);
        } else {
            scene.disc(centre, 21., face.ground);
            scene.text(&number, centre - xy(0., 1.), Type::centred(30., face.number));
        }
        if position.feature(space) == Some(Feature::Start) {
            let heading = Point::toward(space.heading(Direction::Forward));
            scene.fill(&Outline::arrowhead(centre + heading * 32., heading, 10., 20.), face.number);
        }
    }
}

fn obstacle(what: Summoned) -> (Icon, Colour) {
    (icons::card(what.spell()), if matches!(what, Summoned::Bonfire(_)) { FLAME } else { LEAF })
}

pub(super) fn occupants(scene: &mut Scene, position: &Position) {
    for creature in &position.creatures {
        token::creature(scene, creature);
    }
    for (id, space) in position.on_pathway() {
        token::standing(scene, id, &position[id], space);
    }
}

/// What must stay readable over the pieces: the number of each taken space, and every badge.
pub(super) fn labels(scene: &mut Scene, position: &Position, occupied: &[Space]) {
    for space in Space::all() {
        let centre = grid::space(space);
        let occupant = occupied.contains(&space).then(|| position.occupant(space)).flatten();
        let mut badges = match occupant {
            Some(Entity::Piece(id)) => {
                let piece = &position[id];
                let mut badges = Badge::conditions(&piece.conditions);
                if piece.overkill > 0 {
                    badges.push(Badge::new(icons::OVERKILL, BLOOD).noting(piece.overkill));
                }
                badges
            }
            Some(Entity::Creature(id)) => position.creature(id).map(vitals).unwrap_or_default(),
            _ => Vec::new(),
        };
        let summoned = position.obstacle(space);
        if let Some((seat, what)) = summoned {
            let (icon, colour) = obstacle(what);
            let turns = position[seat].summon.map_or(0, |summon| summon.turns);
            if occupant.is_some() {
                badges.push(Badge { seat: Some(seat), ..Badge::new(icon, colour).noting(turns) });
            } else {
                let (at, ink) = (centre + xy(-21., 20.), palette::livery(seat).letter);
                token::emblem(scene, seat, at, 10.);
                scene.text(&turns.to_string(), at, Type::centred(15., ink));
            }
        }

        let corner = centre + xy(24., -24.);
        if let Some(Entity::Creature(id)) = occupant.filter(|entity| is_marked(*entity)) {
            match id.owner {
                Some(seat) => token::emblem(scene, seat, corner, 8.),
                None => badge::tag(scene, &format!("#{}", id.number), corner, 14., INK, WHITE),
            }
        } else if let Some((icon, tint)) = face(position, space).sign
            && (occupant.is_some() || summoned.is_some())
        {
            scene.disc(corner, 10., face(position, space).ground);
            scene.icon(icon, corner, 19., tint);
        }
        if occupant.is_some() {
            let face = face(position, space);
            badge::tag(
                scene,
                &space.to_string(),
                centre + xy(-23., -25.),
                15.,
                face.ground,
                face.number,
            );
        }
        badge::row(scene, &badges, (centre + xy(-22., 22.), xy(1., 0.)), 11., 42.);
    }
}

/// Whether it is a creature that needs telling from others of its kind.
fn is_marked(entity: Entity) -> bool {
    matches!(entity, Entity::Creature(id) if id.kind != CreatureKind::Ophanim)
}

fn vitals(creature: &Creature) -> Vec<Badge> {
    let mut badges = vec![Badge::new(icons::HEART, BLOOD).noting(creature.hp)];
    badges.extend(Badge::conditions(&creature.conditions));
    if creature.id.owner.is_none() {
        badges.push(Badge::new(icons::NIGHT, STEEL.mix(VIOLET, 0.5)).noting(creature.nights));
    }
    badges
}
