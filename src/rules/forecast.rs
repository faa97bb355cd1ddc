//! What a choice is likely to lead to, from the same numbers that would resolve it.

use super::{DiceSpec, Odds, PieceId, Place};

/// The chances and the damage of a choice, if nobody reacts.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Forecast {
    /// That the attack hits, the contest is won, or the target fails its save. For an area spell,
    /// against its target or the nearest enemy. For a Teleporter, that the piece stays awake.
    pub odds: Odds,
    /// What a plain hit deals, all darts together, or what a healing spell heals. Never below 1.
    pub damage: Option<DiceSpec>,
}

/// Where a move leads, if nobody reacts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Landing {
    /// Where the piece ends.
    pub to: Place,
    /// The piece that it ambushes there.
    pub ambush: Option<PieceId>,
    /// Whether it springs an opponent's trap.
    pub trap: bool,
    /// Whether a Bonfire burns it on the way.
    pub bonfire: bool,
    /// Whether Fauna cuts the move short.
    pub entangled: bool,
}
