//! Limits, set well above real use.

use std::collections::HashMap;
use std::time::Duration;

use parking_lot::Mutex;

use super::{Result, ServerId, Service, ServiceError, UserId};
use crate::store::Moment;

const MINUTE: Duration = Duration::from_secs(60);
/// How often in a minute one person may make the bot try a place that may refuse it.
const RETRIES_PER_MINUTE: u32 = 10;
/// How many replays one person may ask for in a minute. Every game's last message queues with them.
const REPLAYS_PER_MINUTE: u32 = 20;
/// Discord bans a bot for 10,000 answers of 401, 403 or 429 in ten minutes. This is half that rate.
const INVALID_PER_MINUTE: u32 = 500;

/// The limits that an operator can set.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    pub games_per_server: u32,
    pub games_per_person: u32,
    pub clicks_per_minute: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { games_per_server: 1000, games_per_person: 250, clicks_per_minute: 1200 }
    }
}

/// What is counted.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Use {
    Click(UserId),
    Retry(UserId),
    Replay(UserId),
    InvalidRequest,
}

/// The present minute's counts. All are dropped when it ends, so they take little memory.
#[derive(Default)]
pub(super) struct Allowances(Mutex<Option<(Moment, HashMap<Use, u32>)>>);

impl Allowances {
    /// Counts `more` uses, and gives this minute's total.
    fn count(&self, what: Use, more: u32, now: Moment) -> u32 {
        let mut minute = self.0.lock();
        minute.take_if(|(began, _)| now < *began || now >= *began + MINUTE);
        let (_, counts) = minute.get_or_insert_with(|| (now, HashMap::new()));
        let count = counts.entry(what).or_default();
        *count = count.saturating_add(more);
        *count
    }
}

impl Service {
    /// Counts a click or a command, and refuses it if there have been too many.
    pub fn admit(&self, user: UserId) -> Result<()> {
        self.0.metrics.interactions.inc();
        self.spend(Use::Click(user), self.0.limits.clicks_per_minute)
    }

    pub(super) fn admit_retry(&self, user: UserId) -> Result<()> {
        self.spend(Use::Retry(user), RETRIES_PER_MINUTE)
    }

    pub(super) fn admit_replay(&self, user: UserId) -> Result<()> {
        self.spend(Use::Replay(user), REPLAYS_PER_MINUTE)
    }

    pub(super) fn count_invalid_request(&self) {
        self.0.allowances.count(Use::InvalidRequest, 1, self.0.clock.now());
    }

    /// How long every delivery must wait, if Discord has refused too many of late.
    pub(super) fn embargo(&self) -> Option<Duration> {
        let invalid = self.0.allowances.count(Use::InvalidRequest, 0, self.0.clock.now());
        (invalid >= INVALID_PER_MINUTE).then_some(MINUTE)
    }

    pub(super) async fn check_server_limit(&self, server: ServerId) -> Result<()> {
        let most = self.0.limits.games_per_server;
        let open = self.0.store.games_on(server).await?.len();
        if open < most as usize { Ok(()) } else { Err(ServiceError::ServerLimit(most)) }
    }

    pub(super) async fn check_person_limit(&self, user: UserId) -> Result<()> {
        let most = self.0.limits.games_per_person;
        let open = self.0.store.games_of(user, true).await?.len();
        if open < most as usize { Ok(()) } else { Err(ServiceError::PersonLimit(most)) }
    }

    fn spend(&self, what: Use, most: u32) -> Result<()> {
        let count = self.0.allowances.count(what, 1, self.0.clock.now());
        if count <= most { Ok(()) } else { Err(ServiceError::TooFast) }
    }
}
