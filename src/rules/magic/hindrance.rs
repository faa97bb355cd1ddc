//! Why a card cannot be played.

use crate::rules::{Condition, School, Spell, Targets};

/// The first reason that stands between a card and its casting.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hindrance {
    /// The party does not know this school, and holds no Spark of Intelligence.
    UnknownSchool(School),
    /// A reaction spell waits for its moment.
    Reaction,
    /// It is someone else's turn.
    NotYourTurn,
    /// A spell was already cast in this turn.
    AlreadyCast,
    /// The phase in which it could be cast is past.
    TooLate,
    /// The party is stunned or taunted.
    Party(Condition),
    /// No piece on the pathway can act.
    NoCaster,
    /// A spell kept at the deck reset comes first.
    MustCast(Spell),
    /// No Bonfire starts in the rain.
    Rain,
    /// The casters cannot move, or have nowhere to go.
    NoMove,
    /// Nothing that it can be aimed at is in sight within that range.
    NoTarget(Targets, u8),
    /// A meta-magic card has no spell to go with.
    NoSpell,
}
