//! The causes and kinds that events carry.

use serde::{Deserialize, Serialize};

use crate::rules::{Spell, Weapon};

/// Why a card was discarded without being cast.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Discard {
    /// The player chose to.
    Chosen,
    /// A full hand made room by dropping a spell that it cannot cast.
    MadeRoom,
    /// A miscast took it.
    Miscast,
    /// It was kept at a deck reset, and not cast in time.
    Uncast,
}

/// The purpose of a contest roll.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Test {
    /// The attack or tank shot that was just declared.
    Attack,
    /// An elemental spell, against one of those that it covers.
    Spell(Spell),
    /// A complex ambush.
    Ambush,
    /// The attempt that was just `Tried`.
    Attempt(Attempt),
    /// Whether the target, which rolls the offence, shrugs off a stun.
    Stun,
    /// Whether the target, which rolls the offence, escapes from prison.
    Prison,
    /// A free kick.
    FreeKick,
    /// Rizzing Through the Night.
    Rizz,
}

/// Something that a piece tries.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Attempt {
    Tackle,
    Taunt,
    Revive,
    Struggle,
    Hack,
}

/// The danger that a saving throw is rolled against.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Peril {
    /// Losing a third 6 in a row.
    Sixes,
    /// An ambush on a star.
    Star,
    /// A trap's hold.
    Trap,
    /// Fright at a fallen teammate.
    Fright,
    /// Elimination, for a piece that has lain too long.
    Wake,
    /// That spell.
    Spell(Spell),
    /// Falling unconscious in a Teleporter.
    Teleporter,
    /// A Breaker's shockwave.
    Shockwave,
}

/// What a single die was rolled for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Die {
    /// A punch: 1 misses, and 6 doubles.
    Punch,
    /// A struggle: 6 earns a free attack.
    Struggle,
    /// How far a piece or creature is pushed.
    Push,
    /// A psychic spell: 1 is a nosebleed, which does nothing.
    Nosebleed,
    /// Vine Whip's range, before Magic and the wind.
    VineWhip,
    /// Avoid Ambush's distance, before Magic.
    Escape,
    /// The night's ambush.
    NightAmbush,
}

/// How a piece came to another place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Travel {
    /// Its own move, or the part of it up to a Bonfire.
    Walked,
    /// Its own move, cut short by a tackle or a failed ambush.
    Stopped,
    /// Its own move, cut short by Fauna.
    Entangled,
    /// By an ambush, fright, a spell or a Breaker.
    Pushed,
    /// By Explosive Warp or a Teleporter.
    Warped,
    /// By a complex ambush.
    Imprisoned,
    /// Out of prison.
    Freed,
    /// Back to its yard.
    Eliminated,
    /// Back along the pathway, for failing to wake.
    CarriedBack,
}

/// The weapon or kind of attack in an [`Event::Attacked`](super::Event::Attacked).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Means {
    /// A class's weapon, or a stone.
    Weapon(Weapon),
    DoubleShot(Weapon),
    Punch,
    RunningPunch,
    Shove,
    Grapple,
    /// A structure's or a creature's own attack.
    Gun,
}

/// What dealt damage.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Cause {
    /// The attack or tank shot that was just declared.
    Attack,
    /// A spell, Bonfire among them.
    Spell(Spell),
    Trap,
    Fire,
    Curse,
    Miscast,
}

/// The source of some healing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Cure {
    /// One of its pieces fell, which refills its HP.
    Refill,
    /// It was at or below half.
    Wounded,
    /// It is blessed.
    Blessed,
    /// The Soldier's pivotal moment.
    SecondWind,
    /// That spell.
    Spell(Spell),
}

/// A row of the miscast table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Miscast {
    /// The caster is a frog for a while.
    Frog,
    /// The caster takes damage.
    Backlash,
    /// The caster falls prone.
    Stumble,
    /// The party discards a random card.
    Fumble,
    /// The Annustar takes damage.
    Rift,
    /// Nothing.
    Harmless,
}

/// What a broken Annustar does, in the order of the d6.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Breaker {
    /// A zombie rises at each star.
    Zombies,
    /// The Ophanim descends ahead of the leading piece.
    Ophanim,
    /// An electronic interruption.
    Interruption,
    /// Every hand passes to the next seat.
    HandsPass,
    /// Every piece on the pathway saves or is pushed back.
    Shockwave,
    /// Every structure is cursed.
    CursedStructures,
}
