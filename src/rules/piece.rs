//! Pieces, and the ids of everything that can be hit.

use enum_map::Enum;
use serde::{Deserialize, Serialize};

use super::{Condition, Conditions, CreatureId, Direction, Seat, Space, StructureId};

/// The letter on a piece, which tells it from the others of its party.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Enum, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Letter {
    A,
    B,
    C,
    D,
    /// The Simulacrum, which is [`Place::Absent`] unless it has been summoned.
    S,
}

impl Letter {
    /// Every letter, the Simulacrum's last.
    pub(crate) const ALL: [Self; 5] = [Self::A, Self::B, Self::C, Self::D, Self::S];
}

/// Identifies one piece.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "(Seat, Letter)", into = "(Seat, Letter)")]
pub struct PieceId {
    /// Its owner.
    pub seat: Seat,
    /// Which of that party's it is.
    pub letter: Letter,
}

impl From<(Seat, Letter)> for PieceId {
    fn from((seat, letter): (Seat, Letter)) -> Self {
        Self { seat, letter }
    }
}

impl From<PieceId> for (Seat, Letter) {
    fn from(piece: PieceId) -> Self {
        (piece.seat, piece.letter)
    }
}

impl Seat {
    /// This seat's piece with that letter.
    pub const fn piece(self, letter: Letter) -> PieceId {
        PieceId { seat: self, letter }
    }

    /// The ids of all five of this seat's pieces, in play or not.
    pub fn pieces(self) -> impl Iterator<Item = PieceId> + Clone {
        Letter::ALL.into_iter().map(move |letter| self.piece(letter))
    }
}

/// Where a piece is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Place {
    /// Not in the game.
    #[default]
    Absent,
    /// In its own yard.
    Yard,
    /// On the pathway.
    Pathway(Space),
    /// In that seat's prison.
    Prison(Seat),
    /// In its home area.
    Home,
}

impl Place {
    /// The space, if it is on the pathway.
    pub fn space(self) -> Option<Space> {
        match self {
            Self::Pathway(space) => Some(space),
            _ => None,
        }
    }
}

/// One piece's state.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Piece {
    /// Where it is.
    pub place: Place,
    /// The way that it faces.
    pub facing: Direction,
    /// Its own conditions. Those of its party are on the party.
    #[serde(skip_serializing_if = "Conditions::is_empty")]
    pub conditions: Conditions,
    /// The damage below 0 that felled it, which makes it harder to revive.
    pub overkill: u8,
    /// Who felled it, until its teammates have saved against fright.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub felled_by: Option<Seat>,
}

impl Piece {
    /// A piece with no conditions that faces forward.
    pub fn at(place: Place) -> Self {
        Self { place, ..Self::default() }
    }

    /// Its space, if it is on the pathway.
    pub fn space(&self) -> Option<Space> {
        self.place.space()
    }

    /// Whether it has this condition.
    pub fn has(&self, condition: Condition) -> bool {
        self.conditions.has(condition)
    }

    /// Whether it is on the pathway and awake, and so can be attacked.
    pub fn is_up(&self) -> bool {
        self.space().is_some() && !self.has(Condition::Unconscious)
    }

    /// Whether a trap or a grapple holds it.
    pub fn is_restrained(&self) -> bool {
        self.has(Condition::Restrained) || self.has(Condition::Grappled)
    }

    /// Whether it can make an action or a reaction from the pathway.
    pub(crate) fn can_act(&self) -> bool {
        self.is_up() && !self.has(Condition::Hypnotized) && !self.has(Condition::Morphed)
    }

    /// Whether its owner can move it along the pathway.
    pub(crate) fn can_move(&self) -> bool {
        self.is_up() && !self.has(Condition::Hypnotized) && !self.is_restrained()
    }
}

/// Anything on the board that can be targeted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Entity {
    /// A piece.
    Piece(PieceId),
    /// A creature.
    Creature(CreatureId),
    /// A structure, finished or not.
    Structure(StructureId),
}

impl Entity {
    /// Whose it is. A wild creature is nobody's.
    pub(crate) fn owner(self) -> Option<Seat> {
        match self {
            Self::Piece(piece) => Some(piece.seat),
            Self::Creature(creature) => creature.owner,
            Self::Structure(structure) => Some(structure.plot.owner()),
        }
    }

    /// The piece, if it is one.
    pub(crate) fn piece(self) -> Option<PieceId> {
        match self {
            Self::Piece(piece) => Some(piece),
            _ => None,
        }
    }
}

impl From<PieceId> for Entity {
    fn from(piece: PieceId) -> Self {
        Self::Piece(piece)
    }
}

impl From<CreatureId> for Entity {
    fn from(creature: CreatureId) -> Self {
        Self::Creature(creature)
    }
}

impl From<StructureId> for Entity {
    fn from(structure: StructureId) -> Self {
        Self::Structure(structure)
    }
}

/// Whatever has a condition: a whole party, or one piece, creature or structure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Bearer {
    /// A whole party.
    Party(Seat),
    /// One piece, creature or structure.
    Entity(Entity),
}

impl From<Seat> for Bearer {
    fn from(seat: Seat) -> Self {
        Self::Party(seat)
    }
}

impl<T: Into<Entity>> From<T> for Bearer {
    fn from(entity: T) -> Self {
        Self::Entity(entity.into())
    }
}
