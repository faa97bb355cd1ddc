//! The stored plan of a game's turn message.

use serde::{Deserialize, Serialize};

use super::player::TurnId;
use crate::rules::Seat;
use crate::store::UserId;

/// What the turn message should be. Delivery compares it with what was last posted.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct TurnMessageState {
    /// Goes up whenever people must be told to act, which takes a new message with a ping.
    #[serde(rename = "calls")]
    pub pings: u32,
    /// Goes up whenever someone asks for the message again, which takes a new one without a ping.
    pub reposts: u32,
    /// Whether to ping the next person awaited even if they were also the last.
    #[serde(rename = "call_anyway")]
    pub force_ping: bool,
    /// Who was awaited when the game last waited for people, and in which turn.
    pub awaited: Vec<Seat>,
    pub turn: Option<TurnId>,
    /// The first history entry that this message shows, and the first that the next one will.
    pub from: u32,
    pub next_from: u32,
    /// The length of the history, up to its last entry that a spectator can see.
    pub public_entries: u32,
    /// In the lobby of a rematch, the other players of the game before.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub invited: Vec<UserId>,
}
