//! What has happened in a game.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Absence, Caller, EndReason, GameId, Player, Result, Service, StoredGame};
use crate::rules::{Event, Position, Seat};

/// What one change did: first at the table, and then on the board.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct HistoryEntry {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<ServiceEvent>,
    pub events: Vec<Event>,
}

impl HistoryEntry {
    pub(super) fn is_empty(&self) -> bool {
        self.notes.is_empty() && self.events.is_empty()
    }

    pub(super) fn seen_by(mut self, viewer: Option<Seat>) -> Self {
        self.events.retain(|event| event.is_seen_by(viewer));
        self
    }

    /// Whether the position after it belongs in the replay.
    pub(super) fn begins_a_frame(&self) -> bool {
        (self.events.iter())
            .any(|event| matches!(event, Event::TurnBegan { .. } | Event::GameOver { .. }))
    }
}

/// Something public that happened at the table. It displays as a sentence.
///
/// Notes name seats and never people, so a history holds nothing that must later be forgotten.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ServiceEvent {
    TimedOut(Seat),
    WindowClosed(Seat),
    Delegated(Seat),
    Absent(Seat, Absence),
    Back(Seat),
    Claimed(Seat),
    Undone(Seat),
    Paused,
    Resumed,
    Skipped(Seat),
    Replaced(Seat),
    Closed(EndReason),
}

impl ServiceEvent {
    /// Whether a moderator did it, so that the channel has had a [notice](super::Notice) of it.
    pub fn is_moderation(self) -> bool {
        matches!(
            self,
            Self::Paused
                | Self::Resumed
                | Self::Skipped(_)
                | Self::Replaced(_)
                | Self::Closed(EndReason::Stopped)
        )
    }
}

impl fmt::Display for ServiceEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const OPEN: &str = "The computer keeps the seat until they are back or someone claims it.";
        match self {
            Self::TimedOut(seat) => {
                write!(f, "{seat:?} ran out of time, so the computer played the turn.")
            }
            Self::WindowClosed(seat) => {
                write!(f, "{seat:?} did not answer in time, so the default applied.")
            }
            Self::Delegated(seat) => write!(f, "{seat:?} asked the computer to play this turn."),
            Self::Absent(seat, Absence::Away) => {
                write!(f, "{seat:?} is away, and the computer plays meanwhile.")
            }
            Self::Absent(seat, Absence::Missing) => {
                write!(f, "{seat:?} missed three turns in a row. {OPEN}")
            }
            Self::Absent(seat, Absence::Gone) => write!(f, "{seat:?} left the server. {OPEN}"),
            Self::Back(seat) => write!(f, "{seat:?} is back."),
            Self::Claimed(seat) => write!(f, "A new player claimed {seat:?}'s seat."),
            Self::Undone(seat) => write!(f, "{seat:?} took a choice back."),
            Self::Paused => f.write_str("A moderator paused the game."),
            Self::Resumed => f.write_str("A moderator resumed the game."),
            Self::Skipped(seat) => {
                write!(f, "A moderator skipped the wait for {seat:?}, so the computer played.")
            }
            Self::Replaced(seat) => write!(f, "A moderator replaced {seat:?}'s player."),
            Self::Closed(why) => f.write_str(match why {
                EndReason::Played => "The game is over.",
                EndReason::RoundCap => "The game reached its round cap, so the ranking decides.",
                EndReason::Deserted => "No person is left in the game, so it ends as it stands.",
                EndReason::Stopped => "A moderator ended the game.",
                EndReason::Expired => "The game lay idle for too long, so it ends as it stands.",
            }),
        }
    }
}

impl StoredGame {
    /// The entry with a player's last choice before the present turn.
    pub(super) fn recap_from(&self, player: &Player) -> u32 {
        match player.last_turn {
            Some((turn, entry)) if Some(turn) != self.turn() => entry,
            _ => player.turn_before,
        }
    }
}

impl Service {
    /// What the caller may know of everything since their last turn. A spectator gets what the
    /// turn message tells.
    pub async fn recap(&self, caller: &Caller, game: GameId) -> Result<Vec<HistoryEntry>> {
        let stored = self.game(caller, game).await?;
        let player = stored.player_of(caller.id()).ok();
        let from = player.map_or(stored.bulletin.from, |player| stored.recap_from(player));
        self.entries(&stored, from, player.map(|player| player.seat)).await
    }

    /// What the caller may know of the whole game.
    pub async fn log(&self, caller: &Caller, game: GameId) -> Result<Vec<HistoryEntry>> {
        let stored = self.game(caller, game).await?;
        self.entries(&stored, 0, stored.seat_of(caller.id())).await
    }

    /// The position as each turn began, and at the end.
    pub async fn frames(&self, caller: &Caller, game: GameId) -> Result<Vec<Position>> {
        self.game(caller, game).await?;
        self.admit_replay(caller.id())?;
        Ok(self.0.store.frames(game).await?)
    }

    /// What `viewer` may know of the entries from number `from` up to the state of `stored`.
    pub(super) async fn entries(
        &self,
        stored: &StoredGame,
        from: u32,
        viewer: Option<Seat>,
    ) -> Result<Vec<HistoryEntry>> {
        let entries = self
            .0
            .store
            .entries::<HistoryEntry>(stored.id, from..stored.entries)
            .await?
            .into_iter();
        Ok(entries.map(|entry| entry.seen_by(viewer)).filter(|entry| !entry.is_empty()).collect())
    }
}
