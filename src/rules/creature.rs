//! The Phantom King, and what the Annustar lets in.

use enum_map::Enum;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::content::CREATURES;
use super::{Conditions, Gun, Seat, Space};

/// A kind of creature.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Enum, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum CreatureKind {
    PhantomKing,
    Zombie,
    Ophanim,
}

impl CreatureKind {
    /// Its attributes.
    pub(crate) fn info(self) -> &'static CreatureInfo {
        &CREATURES[self]
    }
}

/// How big a creature is. Pieces are Medium.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Size {
    Medium,
    Large,
    Huge,
}

/// A creature's attributes.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CreatureInfo {
    /// Its name.
    pub name: String,
    /// Its HP when it comes.
    pub hp: u8,
    /// The number that a contest against it must meet.
    pub armour_class: i8,
    /// How it attacks.
    pub gun: Gun,
    /// The most spaces that it moves, either way.
    pub moves: u8,
    /// Its size.
    pub size: Size,
    /// How many times it acts before it leaves.
    pub lasts: u8,
}

/// Names one creature.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CreatureId {
    /// Its kind.
    pub kind: CreatureKind,
    /// Who summoned it, unless it is wild.
    pub owner: Option<Seat>,
    /// Tells it from the others of its kind now on the board, from 1 up.
    pub number: u8,
}

/// One creature's state.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Creature {
    /// Its name.
    pub id: CreatureId,
    /// Where it stands.
    pub space: Space,
    /// What it has left.
    pub hp: u8,
    /// The nights that a wild one has left. The Phantom King's turns are on his [`Summon`](super::Summon).
    pub nights: u8,
    /// Its conditions.
    pub conditions: Conditions,
}

impl Creature {
    /// A creature as it arrives.
    pub fn new(id: CreatureId, space: Space) -> Self {
        let info = id.kind.info();
        Self {
            id,
            space,
            hp: info.hp,
            nights: if id.owner.is_none() { info.lasts } else { 0 },
            conditions: Conditions::default(),
        }
    }
}
