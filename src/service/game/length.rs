//! How long a game is likely to take, and the live pace that a lobby offers.
//!
//! A game's *wait* is its length, divided by its people and by the typical rounds of its format. So
//! a game of any format and size says something about the next.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::pace::Pace;
use super::player::Holder;
use super::stage::{EndReason, Stage};
use super::stored_game::StoredGame;
use super::update::GameUpdate;

/// The wait that is assumed on a server with too few games: for people who look in three times a
/// day, as the benchmark of waiting measures it, and for people who stay online.
const SLOW_WAIT: Duration = Duration::from_hours(5);
const LIVE_WAIT: Duration = Duration::from_secs(45);

/// The median wait of a server's latest games at a similar pace.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ServerWait {
    pub(in crate::service) seconds: u32,
    /// How many games it comes from.
    pub games: usize,
}

impl StoredGame {
    /// How long it is likely to take for that many people, if it has a pace.
    pub fn likely_length(&self, people: usize) -> Option<Duration> {
        let pace = self.pace?;
        let wait = match self.server_wait {
            Some(wait) => Duration::from_secs(wait.seconds.into()),
            None if pace.is_slow() => SLOW_WAIT.min(pace.duration()),
            None => LIVE_WAIT.min(pace.duration()),
        };
        Some(wait * self.typical_turns(people))
    }

    /// Whether its lobby may switch to the live pace. A challenge keeps the terms that were sent.
    pub fn offers_live_pace(&self) -> bool {
        self.pace.is_some_and(Pace::is_slow) && !self.is_challenge()
    }

    /// Its wait, if it was played to its end and is fit to judge other games by. One person alone
    /// waits for nobody, and a resignation cuts a game short.
    pub(in crate::service) fn measured_wait(&self) -> Option<Duration> {
        let people = self.players.iter().filter(|p| !matches!(p.holder, Holder::Computer(_)));
        let people = people.count();
        let all_played_on = self.players.iter().all(|player| self.is_playing(player));
        if self.stage != Stage::Over(EndReason::Played) || people < 2 || !all_played_on {
            return None;
        }
        Some(self.closed_at?.since(self.started_at?) / self.typical_turns(people))
    }

    fn typical_turns(&self, people: usize) -> u32 {
        u32::from(self.format.info(self.rules).typical_rounds) * people as u32
    }
}

impl GameUpdate {
    /// Gives a lobby with a slow pace the live one, or its slow pace back.
    pub fn set_live_pace(&mut self, live: bool) {
        let stored = &mut self.stored;
        if live && stored.offers_live_pace() {
            stored.slow_pace = stored.pace.replace(Pace::LIVE);
        } else if !live && stored.slow_pace.is_some() {
            stored.pace = stored.slow_pace.take();
        }
    }
}
