//! Line of sight: what is on a straight, at what distance, and whether it is blocked.

use arrayvec::ArrayVec;

use crate::rules::{Direction, Entity, Piece, PieceId, Position, Space, Weather};

/// Something that can be seen from a space.
#[derive(Debug, Clone, Copy)]
pub(in crate::rules) struct Sight {
    pub target: Entity,
    pub distance: u8,
    /// `None` for the structure beside the space, which is reached whichever way one faces.
    pub direction: Option<Direction>,
    /// Whether a piece or creature stands in between.
    pub blocked: bool,
    /// Whether it is across the great divide, where only a shot from the homefield goes.
    pub across: bool,
}

impl Sight {
    /// Whether a piece that faces this way can target it.
    pub fn is_in_direction(self, facing: Direction) -> bool {
        self.direction.is_none_or(|direction| direction == facing)
    }

    pub fn is_clear(self) -> bool {
        !self.blocked && !self.across
    }

    pub fn is_adjacent(self) -> bool {
        self.distance == 1 && !self.across
    }
}

/// Nearest first within each direction. The most is seen from either end of a homefield: its
/// other 11 spaces, the 2 round the corner, and 4 structures.
pub(in crate::rules) type Sights = ArrayVec<Sight, 17>;

/// A piece that can act, with what it sees.
#[derive(Debug)]
pub(in crate::rules) struct Actor {
    pub piece: PieceId,
    pub space: Space,
    /// The way that it faces, unless it may still turn.
    facing: Option<Direction>,
    sights: Sights,
}

impl Actor {
    /// The ways that it can face.
    pub fn directions(&self) -> impl Iterator<Item = Direction> {
        Direction::BOTH.into_iter().filter(|way| self.facing.is_none_or(|facing| facing == *way))
    }

    /// What it sees in the directions that it can face.
    pub fn faced(&self) -> impl Iterator<Item = Sight> {
        self.sights
            .iter()
            .copied()
            .filter(|sight| self.facing.is_none_or(|way| sight.is_in_direction(way)))
    }
}

impl Position {
    /// What is left of `range` in this weather.
    pub(in crate::rules) fn visible(&self, range: u8) -> u8 {
        match self.weather {
            Weather::Fog => range.min(self.rules().house().fog_range),
            _ => range,
        }
    }

    pub(in crate::rules) fn actor(&self, piece: PieceId, may_turn: bool) -> Option<Actor> {
        let space = self[piece].space().filter(|_| self[piece].can_act())?;
        let facing = (!may_turn).then_some(self[piece].facing);
        Some(Actor { piece, space, facing, sights: self.sights(piece.into(), space) })
    }

    /// How `piece` sees `target`, whichever way it faces.
    pub(in crate::rules) fn sight(&self, piece: PieceId, target: Entity) -> Option<Sight> {
        let sights = self.sights(piece.into(), self[piece].space()?);
        sights.into_iter().find(|sight| sight.target == target)
    }

    /// A bit mask of the occupied spaces, so that `sights` can skip the empty ones quickly.
    fn taken_spaces(&self) -> u64 {
        let pieces = self.parties.values().flat_map(|party| party.pieces.values());
        let creatures = self.creatures.iter().map(|creature| creature.space);
        let spaces = pieces.filter_map(Piece::space).chain(creatures);
        spaces.fold(0, |taken, space| taken | 1 << space.number())
    }

    /// Everything that `viewer` would see from `from`, both ways.
    pub(in crate::rules) fn sights(&self, viewer: Entity, from: Space) -> Sights {
        let mut sights = Sights::new();
        if let Some(target) = self.structure_beside(from) {
            sights.push(Sight {
                target,
                distance: 1,
                direction: None,
                blocked: false,
                across: false,
            });
        }
        let at_home = viewer.piece().is_some_and(|piece| piece.seat.homefield(from));
        let taken = self.taken_spaces();
        for way in Direction::BOTH {
            let near = from.straight(way).count() as u8;
            let end = from.steps(way, near);
            let crosses = at_home && end.faces_divide(way);
            let far = if crosses { end.step(way).straight(way).count() as u8 + 1 } else { 0 };
            let mut blocked = false;
            for distance in 1..=near + far {
                let (space, across) = (from.steps(way, distance), distance > near);
                let direction = Some(way);
                if taken >> space.number() & 1 == 1
                    && let Some(target) = self.occupant(space).filter(|other| *other != viewer)
                {
                    sights.push(Sight { target, distance, direction, blocked, across });
                    blocked = true;
                }
                // Beyond its own divide, a piece would see only its own structures.
                if !across && let Some(target) = self.structure_beside(space) {
                    sights.push(Sight {
                        target,
                        distance: distance + 1,
                        direction,
                        blocked,
                        across,
                    });
                }
            }
        }
        sights
    }
}
