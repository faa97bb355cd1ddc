//! How far a game has got, and why it ended.

use serde::{Deserialize, Serialize};

/// How far a game has got.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    Lobby,
    Playing,
    /// It has a position, and so a winner, unless it never left the lobby.
    Over(EndReason),
}

/// Why a game or a lobby ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EndReason {
    /// By the rules.
    Played,
    /// It reached the round cap.
    RoundCap,
    /// Its stage of a tournament reached its end date.
    StageEnded,
    /// No person was left in it.
    Deserted,
    /// A moderator ended it, or its host closed the lobby.
    Stopped,
    /// Nothing happened in it for too long.
    Expired,
}
