//! What is remembered for the length of one turn.

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use crate::rules::{Letter, Seat};

/// The seven phases of a turn, in order. A player is asked only in `Turning`, `BonusAction`,
/// `Tank` and `Movement`: choosing an action is what ends the turning phase.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Phase {
    Turning,
    Action,
    FirstSpecialRules,
    BonusAction,
    SecondSpecialRules,
    Tank,
    Movement,
}

/// The turn being played.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    /// Whose it is.
    pub seat: Seat,
    /// How far it has got.
    pub phase: Phase,
    /// The pieces turned round by choice. Each can be turned once, so that every turn ends.
    pub(crate) turned: EnumMap<Letter, bool>,
    /// Whether an action was taken.
    pub(crate) acted: bool,
    /// Whether the bonus action was spent.
    pub bonus_spent: bool,
    /// Whether the turn's one spell was cast.
    pub cast: bool,
    /// Whether the cards kept at a deck reset fall due in this turn.
    pub(crate) saved_due: bool,
    /// Whether the party's summon came in this turn, and so does not count down in it.
    pub(crate) summoned: bool,
    /// The piece whose shot allows a double shot.
    pub(crate) shooter: Option<Letter>,
    /// Whether the free roll may end in a running punch.
    pub(crate) running_punch: bool,
    /// Whether the Archer's pivotal moment is in force.
    pub(crate) true_aim: bool,
    /// Whether the Witch's pivotal moment is in force.
    pub(crate) ill_omen: bool,
    /// Whether the free movement roll is still to come.
    pub(crate) free_roll: bool,
    /// What Spell of Speed adds to it.
    pub(crate) speed: u8,
    /// The move that Precise Movement named.
    pub(crate) precise: Option<(Letter, u8)>,
    /// Movement rolls earned and not yet made.
    pub(crate) extra_rolls: u8,
    /// The 6s just rolled in a row.
    pub(crate) sixes: u8,
}

impl Turn {
    /// The start of that seat's turn.
    pub fn new(seat: Seat) -> Self {
        Self {
            seat,
            phase: Phase::Turning,
            turned: EnumMap::default(),
            acted: false,
            bonus_spent: false,
            cast: false,
            saved_due: false,
            summoned: false,
            shooter: None,
            running_punch: false,
            true_aim: false,
            ill_omen: false,
            free_roll: true,
            speed: 0,
            precise: None,
            extra_rolls: 0,
            sixes: 0,
        }
    }
}
