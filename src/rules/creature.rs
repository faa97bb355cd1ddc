//! The Phantom King, and what the Annustar lets in.

use enum_map::Enum;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::edition::CreatureInfo;
use super::{Conditions, Rules, Seat, Space};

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
    pub(crate) fn info(self, rules: Rules) -> &'static CreatureInfo {
        &rules.content().creatures[self]
    }

    /// Its name, which is the same in every edition.
    pub(crate) fn name(self) -> &'static str {
        &self.info(Rules::first()).name
    }
}

/// Identifies one creature.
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
    /// Its id.
    pub id: CreatureId,
    /// Where it stands.
    pub space: Space,
    /// The HP that it has left.
    pub hp: u8,
    /// The nights that a wild one has left. The Phantom King's turns are on his [`Summon`](super::Summon).
    pub nights: u8,
    /// Its conditions.
    pub conditions: Conditions,
}

impl Creature {
    /// A creature as it arrives in the first edition.
    pub fn new(id: CreatureId, space: Space) -> Self {
        Self::with_rules(Rules::first(), id, space)
    }

    /// A creature as it arrives under `rules`.
    pub fn with_rules(rules: Rules, id: CreatureId, space: Space) -> Self {
        let info = id.kind.info(rules);
        Self {
            id,
            space,
            hp: info.hp,
            nights: if id.owner.is_none() { info.lasts } else { 0 },
            conditions: Conditions::default(),
        }
    }
}
