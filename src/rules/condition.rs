//! Conditions, and how they run out.

use enum_map::{Enum, EnumMap};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// A state that a piece, party, creature or structure is in for a while.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Enum, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Condition {
    /// A piece that does nothing. When its turns run out it wakes or is eliminated.
    Unconscious,
    /// A piece or creature that is easy to hit up close, and whose next move is halved.
    Prone,
    /// A piece that a trap restrains.
    Restrained,
    /// A piece or creature that a grapple restrains, whichever end of it it is on.
    Grappled,
    /// A piece or creature that takes 1 a turn.
    OnFire,
    /// A piece that cannot burn, and moves 1 less.
    Wet,
    /// A piece above ambushes, tackles, traps, summoned obstacles and melee.
    Airborne,
    /// A piece that cannot act, and that its party's next free roll pushes back.
    Hypnotized,
    /// A piece that is a frog.
    Morphed,
    /// A party with no action or reaction, or a structure that gives no ammunition.
    Stunned,
    /// A party that casts nothing, and whose action can only attack the taunter.
    Taunted,
    /// A party or structure that takes 1 a turn. A party's curses are in [`Party::curses`](super::Party::curses).
    Cursed,
    /// A party that heals 1 a turn.
    Blessed,
    /// A party that rolls worse in contests. Its level is [`Party::exhaustion`](super::Party::exhaustion).
    Exhausted,
    /// A structure that an opponent has just used.
    Hacked,
    /// A party with more Defence until its next turn.
    Dodging,
    /// A party that took a second reaction until its next turn.
    Ready,
    /// A party whose pieces pass unnoticed until its next turn.
    Sneaking,
}

impl Condition {
    fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// The conditions on one thing, each with the turns that it has left.
#[derive(Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Entry>", into = "Vec<Entry>")]
pub struct Conditions {
    /// A bit for each condition that is in force.
    held: u32,
    /// Those of them that count down.
    timed: u32,
    /// Those that began in this turn, and so neither take effect nor count down in it.
    fresh: u32,
    turns: EnumMap<Condition, u8>,
}

impl Conditions {
    /// Whether `condition` is in force.
    pub fn has(&self, condition: Condition) -> bool {
        self.held & condition.bit() != 0
    }

    /// Whether none is.
    pub fn is_empty(&self) -> bool {
        self.held == 0
    }

    /// The turns that `condition` has left, if it is in force and timed.
    pub fn turns(&self, condition: Condition) -> Option<u8> {
        (self.timed & condition.bit() != 0).then(|| self.turns[condition])
    }

    /// Those in force.
    pub fn iter(&self) -> impl Iterator<Item = Condition> + use<> {
        members(self.held)
    }

    /// Adds a condition for so many turns, or until something ends it. One that is already in
    /// force keeps the longer duration.
    pub fn add(&mut self, condition: Condition, turns: Option<u8>) {
        let lasting = |turns: Option<u8>| turns.map_or(u16::MAX, u16::from);
        if self.has(condition) && lasting(self.turns(condition)) >= lasting(turns) {
            return;
        }
        self.remove(condition);
        self.held |= condition.bit();
        if let Some(turns) = turns {
            self.timed |= condition.bit();
            self.fresh |= condition.bit();
            self.turns[condition] = turns;
        }
    }

    /// Ends a condition, and says whether it was in force.
    pub(crate) fn remove(&mut self, condition: Condition) -> bool {
        let had = self.has(condition);
        for set in [&mut self.held, &mut self.timed, &mut self.fresh] {
            *set &= !condition.bit();
        }
        self.turns[condition] = 0;
        had
    }

    /// Whether a timed condition takes effect in this turn.
    pub(super) fn is_due(&self, condition: Condition) -> bool {
        self.timed & !self.fresh & condition.bit() != 0
    }

    pub(super) fn count_down(&mut self) {
        for condition in members(self.timed & !self.fresh) {
            self.turns[condition] = self.turns[condition].saturating_sub(1);
        }
    }

    /// Those that have counted down to 0.
    pub(super) fn spent(self) -> impl Iterator<Item = Condition> {
        members(self.timed).filter(move |condition| self.turns[*condition] == 0)
    }

    /// Notes that the turn in which the newest began is over.
    pub(super) fn age(&mut self) {
        self.fresh = 0;
    }
}

fn members(mut set: u32) -> impl Iterator<Item = Condition> {
    std::iter::from_fn(move || {
        let condition = Condition::VARIANTS.get(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(*condition)
    })
}

#[derive(Debug, Serialize, Deserialize)]
struct Entry {
    condition: Condition,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    turns: Option<u8>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    fresh: bool,
}

impl From<Conditions> for Vec<Entry> {
    fn from(conditions: Conditions) -> Self {
        let entry = |condition| Entry {
            condition,
            turns: conditions.turns(condition),
            fresh: conditions.fresh & condition.bit() != 0,
        };
        conditions.iter().map(entry).collect()
    }
}

impl From<Vec<Entry>> for Conditions {
    fn from(entries: Vec<Entry>) -> Self {
        let mut conditions = Self::default();
        for entry in entries {
            conditions.add(entry.condition, entry.turns);
            if !entry.fresh {
                conditions.fresh &= !entry.condition.bit();
            }
        }
        conditions
    }
}

impl std::fmt::Debug for Conditions {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        Vec::from(*self).fmt(f)
    }
}
