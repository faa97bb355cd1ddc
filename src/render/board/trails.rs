//! The latest moves and attacks, as lines along the pathway. They are drawn beneath the pieces, and
//! never cross a number.

use super::badge::Badge;
use super::landings::Landings;
use super::{emblem, grid};
use crate::render::drawing::Drawing;
use crate::render::geometry::Point;
use crate::render::icons;
use crate::render::outline::Outline;
use crate::render::palette::{self, CRIMSON, VIOLET};
use crate::rules::{
    Direction, Entity, Event, Means, PieceId, Place, Position, Seat, Space, Travel,
};

/// More moves than this, or more attacks, would be hard to tell apart.
const MAX_LINES: usize = 4;

/// A move, as the spaces that it passed. A jump has only the space that it left.
struct Move {
    owner: Option<Seat>,
    route: Vec<Space>,
}

/// An attack or a spell on one target.
struct Attack {
    target: Entity,
    badge: Badge,
    /// From where the attacker then stood to where the target did. Empty for a tank's shell.
    route: Vec<Space>,
}

/// Both lists begin with the latest.
#[derive(Default)]
pub(super) struct Trails {
    moves: Vec<Move>,
    attacks: Vec<Attack>,
}

/// Where things stood at some earlier event.
struct PastPositions<'a> {
    position: &'a Position,
    /// The moves undone so far, each as the space that it left. Later entries are further back.
    undone: Vec<(Entity, Option<Space>)>,
}

impl PastPositions<'_> {
    fn space_of(&self, entity: Entity) -> Option<Space> {
        match self.undone.iter().rfind(|(moved, _)| *moved == entity) {
            Some((_, space)) => *space,
            None => self.position.locate(entity),
        }
    }
}

impl Trails {
    /// Reads `recent` backward from `position`, so that each line joins things where they stood.
    pub fn of_events(position: &Position, recent: &[Event]) -> Self {
        let mut past = PastPositions { position, undone: Vec::new() };
        let mut trails = Self::default();
        for &event in recent.iter().rev() {
            trails.add_event(event, &mut past);
        }
        trails.moves.truncate(MAX_LINES);
        trails.attacks.truncate(MAX_LINES);
        trails
    }

    /// A line from each piece to where it could land.
    pub fn of_landings(position: &Position, landings: &Landings) -> Self {
        let mut trails = Self::default();
        for (piece, to) in landings.iter() {
            trails.add_move(piece, position[piece].place, to, Travel::Walked);
        }
        trails
    }

    /// The badge of the latest weapon or spell that was aimed at `target`.
    pub fn attack_on(&self, target: Entity) -> Option<Badge> {
        let attack = self.attacks.iter().find(|attack| attack.target == target)?;
        Some(attack.badge.clone())
    }

    fn add_event(&mut self, event: Event, past: &mut PastPositions<'_>) {
        match event {
            Event::Moved { piece, from, to, how } => {
                self.add_move(piece, from, to, how);
                past.undone.push((piece.into(), from.space()));
            }
            Event::CreatureMoved { creature, from, to } => {
                self.moves.push(Move { owner: creature.owner, route: shortest_route(from, to) });
                past.undone.push((creature.into(), Some(from)));
            }
            Event::Attacked { by, with, target } => {
                let icon = match with {
                    Means::Weapon(weapon) | Means::DoubleShot(weapon) => icons::weapon(weapon),
                    _ => icons::ATTACK,
                };
                self.add_attack(past.space_of(by), target, Badge::new(icon, CRIMSON), past);
            }
            Event::TankFired { target, .. } => {
                self.add_attack(None, target.into(), Badge::new(icons::TANK, CRIMSON), past);
            }
            Event::Cast { seat, cast, .. } => {
                let from = past.space_of(seat.piece(cast.by).into());
                let mut targets: Vec<_> = cast.aim.targets().iter().collect();
                targets.dedup();
                for target in targets {
                    self.add_attack(from, target, Badge::card(cast.spell), past);
                }
            }
            _ => {}
        }
    }

    fn add_move(&mut self, piece: PieceId, from: Place, to: Place, how: Travel) {
        let seat = piece.seat;
        let Some(from) = from.space() else { return };
        let route = match to {
            Place::Pathway(to) if how != Travel::Warped => {
                let is_forward = seat.progress(from) < seat.progress(to);
                route(from, to, if is_forward { Direction::Forward } else { Direction::Backward })
            }
            Place::Home => route(from, seat.space(Seat::DOOR), Direction::Forward),
            _ => vec![from],
        };
        self.moves.push(Move { owner: Some(seat), route });
    }

    fn add_attack(
        &mut self,
        from: Option<Space>,
        target: Entity,
        badge: Badge,
        past: &PastPositions<'_>,
    ) {
        let route = match (from, past.space_of(target)) {
            (Some(from), Some(to)) => shortest_route(from, to),
            _ => Vec::new(),
        };
        self.attacks.push(Attack { target, badge, route });
    }

    /// A move is a solid line from a small copy of its seat's shape. An attack is a dotted arrow.
    pub fn draw(&self, drawing: &mut Drawing, position: &Position) {
        for Move { owner, route } in self.moves.iter().rev() {
            let colour = owner.map_or(VIOLET, |seat| palette::seat_colours(seat).shade);
            let points = centres(route);
            // One shape for each step, so that a few cached masks serve every trail.
            for step in points.windows(2) {
                drawing.stroke(&Outline::line(step), 8., colour);
            }
            if let Some(seat) = *owner
                && position.occupant(route[0]).is_none()
            {
                emblem::draw(drawing, seat, points[0], 11.);
            }
        }
        for attack in &self.attacks {
            let points = centres(&attack.route);
            let [.., before, end] = points[..] else { continue };
            for step in points.windows(2) {
                let dots = ((step[1] - step[0]).length() / 15.).round() as u8;
                for dot in 0..dots {
                    let centre = step[0].lerp(step[1], f32::from(dot) / f32::from(dots));
                    if (end - centre).length() > 45. {
                        drawing.disc(centre.to_nearest(1.), 5., CRIMSON);
                    }
                }
            }
            let heading = (end - before).unit();
            drawing.fill(&Outline::arrowhead(end - heading * 27., heading, 22., 30.), CRIMSON);
        }
    }
}

/// The spaces from one to another, both included.
fn route(from: Space, to: Space, direction: Direction) -> Vec<Space> {
    let steps = match direction {
        Direction::Forward => from.steps_to(to),
        Direction::Backward => to.steps_to(from),
    };
    (0..=steps).map(|count| from.steps(direction, count)).collect()
}

fn shortest_route(from: Space, to: Space) -> Vec<Space> {
    let is_forward = from.steps_to(to) <= to.steps_to(from);
    route(from, to, if is_forward { Direction::Forward } else { Direction::Backward })
}

fn centres(route: &[Space]) -> Vec<Point> {
    route.iter().copied().map(grid::piece_centre).collect()
}
