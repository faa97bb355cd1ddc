//! The entries of a game's history.

use serde::{Deserialize, Serialize};

use super::player::Absence;
use super::stage::EndReason;
use crate::review::Step;
use crate::rules::{Event, Seat};

/// What one change did: its service events, and then its events under the rules.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct HistoryEntry {
    #[serde(rename = "notes", default, skip_serializing_if = "Vec::is_empty")]
    pub service_events: Vec<ServiceEvent>,
    pub events: Vec<Event>,
    /// For an undo, where the events of the choice that it took back begin. The first release did
    /// not record this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub undoes: Option<EventIndex>,
    /// What was done to the game, for its review. These are secret.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
}

/// Where an event is in a game's history.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct EventIndex {
    pub(super) entry: u32,
    pub(super) event: usize,
}

/// Removes each undo from `entries`, with the events that it took back. `first` is the number of
/// the first entry.
pub(in crate::service) fn remove_undone(entries: &mut [HistoryEntry], first: u32) {
    for index in 0..entries.len() {
        let Some(undone) = entries[index].undoes.take() else { continue };
        entries[index].service_events.retain(|event| !matches!(event, ServiceEvent::Undone(_)));
        for (number, entry) in (first..).zip(&mut entries[..index]) {
            if number == undone.entry {
                entry.events.truncate(undone.event);
            } else if number > undone.entry {
                entry.events.clear();
            }
        }
    }
}

impl From<Vec<Event>> for HistoryEntry {
    fn from(events: Vec<Event>) -> Self {
        Self { service_events: Vec::new(), events, undoes: None, steps: Vec::new() }
    }
}

impl HistoryEntry {
    pub(in crate::service) fn is_empty(&self) -> bool {
        self.service_events.is_empty() && self.events.is_empty() && self.steps.is_empty()
    }

    pub fn seen_by(mut self, viewer: Option<Seat>) -> Self {
        self.events.retain(|event| event.is_seen_by(viewer));
        self.steps.clear();
        self
    }

    /// Whether the position after it belongs in the replay.
    pub(in crate::service) fn begins_a_frame(&self) -> bool {
        (self.events.iter())
            .any(|event| matches!(event, Event::TurnBegan { .. } | Event::GameOver { .. }))
    }
}

/// A public event that is outside the rules, such as a time-out or a pause.
///
/// These name seats and never people, so a history holds nothing that must later be forgotten.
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
    /// Its player asked for a hint in a rated game.
    Hinted(Seat),
    Paused,
    Resumed,
    Skipped(Seat),
    Replaced(Seat),
    Closed(EndReason),
    /// The game moved to another channel.
    Moved,
    /// Autopilot began that seat's turn.
    Autopilot(Seat),
    /// That seat's deadline passed, and its spare pace put it off.
    SpareUsed(Seat),
    SeatOffered(Seat),
    OfferWithdrawn(Seat),
}

impl ServiceEvent {
    /// Whether a moderator did it, in which case a notification has already announced it.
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
