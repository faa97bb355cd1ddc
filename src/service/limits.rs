//! Rate limits and caps on open games. All are set well above real use.

use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use governor::middleware::NoOpMiddleware;
use governor::state::keyed::HashMapStateStore;
use governor::{Quota, RateLimiter};

use super::clock::Clock;
use super::metrics::Metrics;
use super::{Result, ServiceError};
use crate::store::{ServerId, Store, UserId};

/// How often one person may make the bot retry a channel or DM that may refuse it.
const RETRIES_PER_MINUTE: u32 = 10;
/// How many replays one person may ask for. Every game's final message queues behind them.
const REPLAYS_PER_MINUTE: u32 = 20;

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

/// Gives `governor` the service's clock, which tests can move.
struct LimiterClock(Arc<Clock>);

impl governor::clock::Clock for LimiterClock {
    type Instant = Duration;

    fn now(&self) -> Duration {
        self.0.uptime()
    }
}

/// A minute's allowance can be used at once, and refills evenly over a minute.
type PerUser =
    RateLimiter<UserId, HashMapStateStore<UserId>, LimiterClock, NoOpMiddleware<Duration>>;

/// Enforces the limits.
pub struct Limiter {
    limits: Limits,
    store: Arc<Store>,
    metrics: Arc<Metrics>,
    clicks: PerUser,
    retries: PerUser,
    replays: PerUser,
}

impl Limiter {
    pub(super) fn new(
        limits: Limits,
        store: &Arc<Store>,
        clock: &Arc<Clock>,
        metrics: &Arc<Metrics>,
    ) -> Arc<Self> {
        let per_minute = |count| {
            let quota = Quota::per_minute(NonZero::new(count).unwrap_or(NonZero::<u32>::MIN));
            RateLimiter::hashmap_with_clock(quota, LimiterClock(clock.clone()))
        };
        Arc::new(Self {
            limits,
            store: store.clone(),
            metrics: metrics.clone(),
            clicks: per_minute(limits.clicks_per_minute),
            retries: per_minute(RETRIES_PER_MINUTE),
            replays: per_minute(REPLAYS_PER_MINUTE),
        })
    }

    /// Counts a click or a command, and fails if `user` has sent too many.
    pub fn check_click_rate(&self, user: UserId) -> Result<()> {
        self.metrics.interactions.inc();
        self.clicks.check_key(&user).map_err(|_| ServiceError::TooFast)
    }

    pub(super) fn check_retry_rate(&self, user: UserId) -> Result<()> {
        self.retries.check_key(&user).map_err(|_| ServiceError::TooFast)
    }

    pub(super) fn check_replay_rate(&self, user: UserId) -> Result<()> {
        self.replays.check_key(&user).map_err(|_| ServiceError::TooFast)
    }

    /// Frees the memory of everyone whose allowance is full again. The timers call it each minute.
    pub(super) fn drop_idle_users(&self) {
        for limiter in [&self.clicks, &self.retries, &self.replays] {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }

    pub(super) async fn check_server_games(&self, server: ServerId) -> Result<()> {
        let limit = self.limits.games_per_server;
        let open = self.store.games_on(server).await?.len();
        if open < limit as usize { Ok(()) } else { Err(ServiceError::ServerLimit(limit)) }
    }

    pub(super) async fn check_person_games(&self, user: UserId) -> Result<()> {
        let limit = self.limits.games_per_person;
        let open = self.store.open_games_of(user).await?.len();
        if open < limit as usize { Ok(()) } else { Err(ServiceError::PersonLimit(limit)) }
    }
}
