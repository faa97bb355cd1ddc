//! The latest moves, as trails along the pathway, and the latest attacks, as arcs above it.

use super::badge::Badge;
use super::{emblem, grid, panel, yard};
use crate::render::drawing::Drawing;
use crate::render::geometry::Point;
use crate::render::icons;
use crate::render::outline::Outline;
use crate::render::palette::{self, CRIMSON, Colour, LILAC, NAVY, WHITE};
use crate::rules::{
    Aim, Cast, Direction, Entity, Event, Means, PieceId, Place, Position, Seat, Space, Travel,
};

/// More than this would hide the board.
const MAX_ARROWS: usize = 8;

/// A move from space to space.
struct Trail {
    owner: Option<Seat>,
    points: Vec<Point>,
}

/// Something that went through the air: an attack or spell with its badge, or else a piece.
struct Arc {
    from: Point,
    to: Point,
    colour: Colour,
    badge: Option<Badge>,
}

/// Both lists begin with the latest.
#[derive(Default)]
pub(super) struct Arrows {
    trails: Vec<Trail>,
    flights: Vec<Arc>,
}

/// Reads `recent` backward from `position`, so that each arrow joins things where they then stood.
pub(super) fn trace(position: &Position, recent: &[Event]) -> Arrows {
    let mut past = PastPositions { position, moved: Vec::new() };
    let mut arrows = Arrows::default();
    for &event in recent.iter().rev() {
        if arrows.trails.len() + arrows.flights.len() >= MAX_ARROWS {
            break;
        }
        arrows.add(event, &mut past);
    }
    arrows
}

/// Where things were, at some point among the recent events.
struct PastPositions<'a> {
    position: &'a Position,
    /// Later entries are further back in time.
    moved: Vec<(Entity, Point)>,
}

impl PastPositions<'_> {
    fn find(&self, entity: impl Into<Entity>) -> Option<Point> {
        let entity = entity.into();
        let earlier = self.moved.iter().rfind(|(who, _)| *who == entity);
        earlier.map(|(_, point)| *point).or_else(|| match entity {
            Entity::Piece(piece) => self.point_of(piece, self.position[piece].place),
            Entity::Creature(id) => Some(grid::space(self.position.creature(id)?.space)),
            Entity::Structure(id) => Some(grid::centre(id.plot.cell())),
        })
    }

    fn point_of(&self, piece: PieceId, place: Place) -> Option<Point> {
        Some(match place {
            Place::Absent => return None,
            Place::Yard => panel::yard_slot(piece),
            Place::Pathway(space) => grid::space(space),
            Place::Prison(jailer) => panel::prison(jailer).centre(),
            Place::Home => yard::home_place(self.position, piece),
        })
    }

    fn tank(&self, seat: Seat) -> Option<Point> {
        Some(panel::tank(seat, self.position[seat].tank.post))
    }
}

fn colour(owner: Option<Seat>) -> Colour {
    owner.map_or(LILAC, |seat| palette::seat_colours(seat).main)
}

/// The centres of the spaces from one to another, both included.
fn route(from: Space, to: Space, direction: Direction) -> Vec<Point> {
    let steps = match direction {
        Direction::Forward => from.steps_to(to),
        Direction::Backward => to.steps_to(from),
    };
    (0..=steps).map(|count| grid::space(from.steps(direction, count))).collect()
}

/// Where an arc bends: over a home lane if one is beside it, as that hides least.
fn bend(from: Point, to: Point) -> Point {
    let (middle, aside) = (from.lerp(to, 0.5), (to - from).unit().right());
    let from_lanes = |side: f32| {
        let off = middle + aside * (side * grid::CELL) - grid::MIDDLE;
        off.x.abs().min(off.y.abs())
    };
    let side = if from_lanes(1.) <= from_lanes(-1.) { 1. } else { -1. };
    middle + aside * (side * (110. + (to - from).length() * 0.05))
}

fn way(forward: bool) -> Direction {
    if forward { Direction::Forward } else { Direction::Backward }
}

impl Arrows {
    fn add(&mut self, event: Event, past: &mut PastPositions<'_>) {
        let shell = || Badge::new(icons::TANK, CRIMSON);
        match event {
            Event::Moved { piece, from, to, how } => {
                self.travel(piece, [from, to], how, past);
                let stood = past.point_of(piece, from);
                past.moved.extend(stood.map(|point| (piece.into(), point)));
            }
            Event::CreatureMoved { creature, from, to } => {
                let direction = way(from.steps_to(to) <= Space::COUNT / 2);
                self.trail(creature.owner, route(from, to, direction));
                past.moved.push((creature.into(), grid::space(from)));
            }
            Event::Attacked { by, with, target } => {
                let icon = match with {
                    Means::Weapon(weapon) | Means::DoubleShot(weapon) => icons::weapon(weapon),
                    _ => icons::ATTACK,
                };
                self.strike(past.find(by), past.find(target), Badge::new(icon, CRIMSON));
            }
            Event::TankFired { seat, target } => {
                self.strike(past.tank(seat), past.find(target), shell());
            }
            Event::TankDuelled { seat, target } => {
                self.strike(past.tank(seat), past.tank(target), shell());
            }
            Event::Cast { seat, cast, .. } => self.spell(seat, cast, past),
            _ => {}
        }
    }

    fn travel(
        &mut self,
        piece: PieceId,
        [from, to]: [Place; 2],
        how: Travel,
        past: &PastPositions<'_>,
    ) {
        let seat = piece.seat;
        match (from, to) {
            (Place::Pathway(from), Place::Pathway(to)) if how != Travel::Warped => {
                let direction = way(seat.progress(from) < seat.progress(to));
                self.trail(Some(seat), route(from, to, direction));
            }
            (Place::Pathway(from), Place::Home) => {
                let mut points = route(from, seat.space(Seat::DOOR), Direction::Forward);
                points.extend(past.point_of(piece, to));
                self.trail(Some(seat), points);
            }
            _ => {
                self.flight(
                    past.point_of(piece, from),
                    past.point_of(piece, to),
                    colour(Some(seat)),
                    None,
                );
            }
        }
    }

    fn spell(&mut self, seat: Seat, cast: Cast, past: &PastPositions<'_>) {
        let caster = past.find(seat.piece(cast.by));
        let mut targets: Vec<_> = cast.aim.targets().iter().map(|at| past.find(at)).collect();
        match cast.aim {
            Aim::Space(space) => targets.push(Some(grid::space(space))),
            Aim::Toward(direction) => {
                let from = Space::all().find(|space| Some(grid::space(*space)) == caster);
                targets
                    .push(from.and_then(|from| from.straight(direction).last()).map(grid::space));
            }
            _ => targets.dedup(),
        }
        for target in targets {
            self.strike(caster, target, Badge::card(cast.spell));
        }
    }

    fn trail(&mut self, owner: Option<Seat>, points: Vec<Point>) {
        if points.len() > 1 {
            self.trails.push(Trail { owner, points });
        }
    }

    fn strike(&mut self, from: Option<Point>, to: Option<Point>, badge: Badge) {
        self.flight(from, to, WHITE, Some(badge));
    }

    fn flight(
        &mut self,
        from: Option<Point>,
        to: Option<Point>,
        colour: Colour,
        badge: Option<Badge>,
    ) {
        if let Some((from, to)) = from.zip(to).filter(|(from, to)| from != to) {
            self.flights.push(Arc { from, to, colour, badge });
        }
    }

    /// The trails, which go under the pieces. What stands on `taken` would only half hide a start.
    pub fn moves(&self, drawing: &mut Drawing, taken: &[Space]) {
        for Trail { owner, points } in self.trails.iter().rev() {
            let [.., before, end] = points[..] else { continue };
            let (rim, heading) = (colour(*owner).mix(NAVY, 0.3), (end - before).unit());
            let wash = colour(*owner).mix(WHITE, 0.62);
            let tip = end - heading * 22.;
            let mut shaft = points.clone();
            shaft.pop();
            shaft.push(tip - heading * 34.);
            let (shaft, head) = (Outline::line(&shaft), Outline::arrowhead(tip, heading, 32., 66.));
            let origin = match owner {
                _ if taken.iter().any(|space| grid::space(*space) == points[0]) => {
                    Outline::disc(points[0], 14.)
                }
                Some(seat) => emblem::outline(*seat, points[0], 26.),
                None => Outline::disc(points[0], 26.),
            };
            drawing.stroke(&shaft, 36., rim);
            drawing.stroke(&head, 8., rim);
            drawing.stroke(&origin, 8., rim);
            drawing.stroke(&shaft, 28., wash);
            drawing.fill(&head, wash);
            drawing.fill(&origin, wash);
        }
    }

    /// The arcs, which go over them.
    pub fn flights(&self, drawing: &mut Drawing) {
        for Arc { from, to, colour, badge } in self.flights.iter().rev() {
            let bend = bend(*from, *to);
            let heading = (*to - bend).unit();
            let (start, tip) = (*from + (bend - *from).unit() * 28., *to - heading * 26.);
            let end = tip - heading * 16.;
            let (shaft, head) =
                (Outline::curve(start, bend, end), Outline::arrowhead(tip, heading, 22., 24.));
            drawing.stroke(&shaft, 11., NAVY);
            drawing.fill_with_border(&head, *colour, 2.5, NAVY);
            drawing.stroke(&shaft, 6., *colour);
            if let Some(badge) = badge {
                let top = start.lerp(end, 0.5).lerp(bend, 0.5);
                drawing.disc(top, 19., NAVY);
                badge.draw(drawing, top, 15.);
            }
        }
    }
}
