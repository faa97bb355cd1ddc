//! A game that has no channel yet, and how a game appears in a club's list.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::stage::Stage;
use super::stored_game::StoredGame;
use super::update::GameUpdate;
use crate::rules::Seat;
use crate::store::{ChannelId, Moment};

/// How a game is to get its channel. Until it has one it is parked, and its location names the
/// channel that it was made for, which it does not hold.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Placement {
    /// Whether to try for a thread in that channel first.
    pub in_thread: bool,
    /// Delivery waits until then, so that many new games do not all begin at once.
    pub not_before: Moment,
}

impl StoredGame {
    /// The channel that no other open game may hold. For a game that has none yet, it is an id of
    /// its own with the top bit set, which no channel's has.
    pub(in crate::service) fn held_channel(&self) -> ChannelId {
        if self.placement.is_some() { ChannelId(!self.id.0) } else { self.location.channel }
    }

    /// For how long the channel that it has has refused the bot's posts.
    pub(in crate::service) fn parked_for(&self, now: Moment) -> Duration {
        let since = self.suspended_at.filter(|_| self.parked && self.placement.is_none());
        since.map_or(Duration::ZERO, |since| now.since(since))
    }

    /// Whether it waits for a thread in some other channel than this one.
    pub(in crate::service) fn awaits_thread_outside(&self, channel: ChannelId) -> bool {
        self.placement.is_some() && self.location.channel != channel
    }

    /// How many seats anyone may join or claim now.
    pub(in crate::service) fn open_seats(&self) -> u8 {
        let seats = match self.stage {
            _ if self.parked || self.is_challenge() => 0,
            Stage::Lobby => Seat::ALL.len() - self.players.len(),
            Stage::Playing => self.people().filter(|player| player.is_open_to_claims()).count(),
            Stage::Over(_) => 0,
        };
        seats as u8
    }

    /// All that a club's message shows of it. That message is edited when this changes.
    pub(in crate::service) fn listing(&self) -> (Stage, ChannelId, u8) {
        (self.stage, self.held_channel(), self.open_seats())
    }
}

impl GameUpdate {
    /// Gives up a parked game's channel. Delivery then opens a thread for it in `channel`.
    pub fn ask_for_thread(&mut self, channel: ChannelId, label: String) {
        let stored = &mut self.stored;
        if stored.parked {
            (stored.location.channel, stored.location.label) = (channel, label);
            stored.placement = Some(Placement { in_thread: true, not_before: self.now });
        }
    }

    /// Gives a game its channel, unless it has been moved to one meanwhile.
    pub fn place_in(&mut self, channel: ChannelId) {
        let stored = &mut self.stored;
        if stored.placement.take().is_none() {
            return;
        }
        if channel != stored.location.channel {
            stored.location.channel = channel;
            stored.location.label = format!("{}, game {}", stored.location.label, stored.id);
        }
        self.unpark();
    }
}
