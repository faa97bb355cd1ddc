//! Line of sight: what is on a straight, at what distance, and whether it is blocked.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use crate::rules::{Direction, Entity, Phase, PieceId, Position, Seat, Space, Weather};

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

    /// The pieces that can act for `seat` on its turn, each with what it can see.
    pub(in crate::rules) fn actors(&self, seat: Seat) -> ArrayVec<Actor, 5> {
        let (may_turn, taken) = (self.turn.phase == Phase::Turning, self.taken_spaces());
        let mut actors = ArrayVec::new();
        for (letter, state) in self[seat].pieces.iter().filter(|(_, state)| state.can_act()) {
            if let Some(space) = state.space() {
                let (piece, facing) = (seat.piece(letter), (!may_turn).then_some(state.facing));
                let sights = self.sights_among(taken, piece.into(), space);
                actors.push(Actor { piece, space, facing, sights });
            }
        }
        actors
    }

    /// How `piece` sees `target`, whichever way it faces.
    pub(in crate::rules) fn sight(&self, piece: PieceId, target: Entity) -> Option<Sight> {
        let sights = self.sights(piece.into(), self[piece].space()?);
        sights.into_iter().find(|sight| sight.target == target)
    }

    fn taken_spaces(&self) -> TakenSpaces {
        let mut taken = TakenSpaces { occupied: 0, built: 0 };
        for party in self.parties.values() {
            for piece in party.pieces.values() {
                taken.occupied |= piece.space().map_or(0, bit);
            }
            for plot in party.structures.iter().flat_map(|structure| structure.site.plots()) {
                taken.built |= bit(plot.beside());
            }
        }
        self.creatures.iter().for_each(|creature| taken.occupied |= bit(creature.space));
        taken
    }

    /// Everything that `viewer` would see from `from`, both ways.
    pub(in crate::rules) fn sights(&self, viewer: Entity, from: Space) -> Sights {
        self.sights_among(self.taken_spaces(), viewer, from)
    }

    fn sights_among(&self, taken: TakenSpaces, viewer: Entity, from: Space) -> Sights {
        let structure = |space| {
            if taken.built & bit(space) == 0 { None } else { self.structure_beside(space) }
        };
        let mut sights = Sights::new();
        if let Some(target) = structure(from) {
            let (direction, blocked, across) = (None, false, false);
            sights.push(Sight { target, distance: 1, direction, blocked, across });
        }
        let at_home = viewer.piece().is_some_and(|piece| piece.seat.homefield(from));
        for way in Direction::BOTH {
            let line = &LINES[usize::from(from.number())][way as usize];
            let mask = line.near_mask | if at_home { line.far_mask } else { 0 };
            if taken.occupied & mask == 0 && taken.built & line.near_mask == 0 {
                continue;
            }
            let (direction, mut blocked) = (Some(way), false);
            for (&space, distance) in line.spaces[..mask.count_ones() as usize].iter().zip(1..) {
                let across = line.far_mask & bit(space) != 0;
                if taken.occupied & bit(space) != 0
                    && let Some(target) = self.occupant(space).filter(|other| *other != viewer)
                {
                    sights.push(Sight { target, distance, direction, blocked, across });
                    blocked = true;
                }
                // Beyond its own divide, a piece would see only its own structures.
                if !across && let Some(target) = structure(space) {
                    let distance = distance + 1;
                    sights.push(Sight { target, distance, direction, blocked, across });
                }
            }
        }
        sights
    }
}

/// Bit masks of the spaces that hold something, so that a search can skip the others.
#[derive(Clone, Copy)]
struct TakenSpaces {
    /// By a piece or a creature.
    occupied: u64,
    /// With a structure beside them.
    built: u64,
}

fn bit(space: Space) -> u64 {
    1 << space.number()
}

/// The spaces that can be seen one way from one space.
struct LineOfSight {
    /// Nearest first: the rest of the straight, then any beyond a great divide.
    spaces: Vec<Space>,
    near_mask: u64,
    /// Those beyond the divide, which only a piece in its homefield sees.
    far_mask: u64,
}

/// For each space and direction. Listing a turn's choices spends much of its time on these.
static LINES: LazyLock<Vec<[LineOfSight; 2]>> = LazyLock::new(|| {
    Space::all().map(|from| Direction::BOTH.map(|way| LineOfSight::new(from, way))).collect()
});

impl LineOfSight {
    fn new(from: Space, way: Direction) -> Self {
        let near: Vec<_> = from.straight(way).collect();
        let end = near.last().copied().unwrap_or(from);
        let mut far = Vec::new();
        if end.faces_divide(way) {
            far.push(end.step(way));
            far.extend(end.step(way).straight(way));
        }
        let mask = |spaces: &[Space]| spaces.iter().copied().map(bit).sum();
        Self { near_mask: mask(&near), far_mask: mask(&far), spaces: [near, far].concat() }
    }
}
