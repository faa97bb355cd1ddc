//! Rate limits and caps on open games. All are set well above real use.

use std::hash::Hash;
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use governor::middleware::NoOpMiddleware;
use governor::state::keyed::HashMapStateStore;
use governor::{Quota, RateLimiter};

use super::clock::Clock;
use super::club::ClubError;
use super::game::Caller;
use super::metrics::Metrics;
use super::{Result, ServiceError};
use crate::store::{ChannelId, ServerId, Store, UserId};

/// How often one person may make the bot retry a channel or DM that may refuse it.
const RETRIES_PER_MINUTE: u32 = 10;
/// How many replays one person may have drawn. Each practice game ends with one.
const REPLAYS_PER_MINUTE: u32 = 20;
/// How many lobbies one person may open in a channel, and how many boards a moderator may repost.
const POSTS_PER_MINUTE: u32 = 10;
/// How many boards anyone else may repost in a row. After that it is one a minute.
const REPOSTS_AT_ONCE: NonZero<u32> = NonZero::new(3).unwrap();
/// How often one person may say that they are away or back, which edits each of their games.
const ABSENCES_PER_MINUTE: u32 = 10;
/// How many challenges one person may make in a row, and how soon they get each one back.
const CHALLENGES_AT_ONCE: NonZero<u32> = NonZero::new(5).unwrap();
const CHALLENGES_PER_HOUR: NonZero<u32> = NonZero::new(6).unwrap();
/// How often Discord is asked whether one person is still on a server.
const MEMBER_CHECKS_PER_MINUTE: u32 = 30;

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

/// An allowance for each key. It can be used at once, and refills evenly.
type Per<Key> = RateLimiter<Key, HashMapStateStore<Key>, LimiterClock, NoOpMiddleware<Duration>>;

fn per_minute<Key: Hash + Eq + Clone>(count: u32, clock: &Arc<Clock>) -> Per<Key> {
    let quota = Quota::per_minute(NonZero::new(count).unwrap_or(NonZero::<u32>::MIN));
    RateLimiter::hashmap_with_clock(quota, LimiterClock(clock.clone()))
}

fn drop_idle_keys<Key: Hash + Eq + Clone>(limiter: &Per<Key>) {
    limiter.retain_recent();
    limiter.shrink_to_fit();
}

/// Enforces the limits.
pub struct Limiter {
    limits: Limits,
    store: Arc<Store>,
    metrics: Arc<Metrics>,
    clicks: Per<UserId>,
    keystrokes: Per<UserId>,
    retries: Per<UserId>,
    replays: Per<UserId>,
    absences: Per<UserId>,
    challenges: Per<UserId>,
    posts: Per<(ChannelId, UserId)>,
    /// Each player has their own allowance, and a channel's spectators share the one with no user.
    reposts: Per<(ChannelId, Option<UserId>)>,
    member_checks: Per<(ServerId, UserId)>,
}

impl Limiter {
    pub(super) fn new(
        limits: Limits,
        store: &Arc<Store>,
        clock: &Arc<Clock>,
        metrics: &Arc<Metrics>,
    ) -> Arc<Self> {
        let reposts = Quota::per_minute(NonZero::<u32>::MIN).allow_burst(REPOSTS_AT_ONCE);
        let challenges = Quota::per_hour(CHALLENGES_PER_HOUR).allow_burst(CHALLENGES_AT_ONCE);
        Arc::new(Self {
            limits,
            store: store.clone(),
            metrics: metrics.clone(),
            clicks: per_minute(limits.clicks_per_minute, clock),
            keystrokes: per_minute(limits.clicks_per_minute, clock),
            retries: per_minute(RETRIES_PER_MINUTE, clock),
            replays: per_minute(REPLAYS_PER_MINUTE, clock),
            absences: per_minute(ABSENCES_PER_MINUTE, clock),
            posts: per_minute(POSTS_PER_MINUTE, clock),
            reposts: RateLimiter::hashmap_with_clock(reposts, LimiterClock(clock.clone())),
            challenges: RateLimiter::hashmap_with_clock(challenges, LimiterClock(clock.clone())),
            member_checks: per_minute(MEMBER_CHECKS_PER_MINUTE, clock),
        })
    }

    /// Counts a click or a command, and fails if `user` has sent too many.
    pub fn check_click_rate(&self, user: UserId) -> Result<()> {
        self.metrics.interactions.inc();
        self.clicks.check_key(&user).map_err(|_| ServiceError::TooFast)
    }

    /// Counts an autocomplete request. These have their own allowance, so typing costs no click.
    pub fn check_typing_rate(&self, user: UserId) -> Result<()> {
        self.keystrokes.check_key(&user).map_err(|_| ServiceError::TooFast)
    }

    /// Counts a question to Discord about `user`'s membership, and says whether it may be asked.
    pub fn may_check_member(&self, server: ServerId, user: UserId) -> bool {
        self.member_checks.check_key(&(server, user)).is_ok()
    }

    /// Counts a lobby that `caller` opens from their channel.
    pub(super) fn check_lobby_rate(&self, caller: &Caller) -> Result<()> {
        self.posts.check_key(&(caller.channel, caller.id())).map_err(|_| ServiceError::TooFast)
    }

    /// Counts a board, or the standings, that `caller` has posted in their channel.
    pub fn check_repost_rate(&self, caller: &Caller, is_seated: bool) -> Result<()> {
        let is_allowed = if caller.moderator {
            self.posts.check_key(&(caller.channel, caller.id())).is_ok()
        } else {
            self.reposts.check_key(&(caller.channel, is_seated.then_some(caller.id()))).is_ok()
        };
        if is_allowed { Ok(()) } else { Err(ServiceError::RepostedRecently) }
    }

    pub(super) fn check_challenge_rate(&self, user: UserId) -> Result<()> {
        self.challenges.check_key(&user).map_err(|_| ClubError::TooManyChallenges.into())
    }

    pub(super) fn check_absence_rate(&self, user: UserId) -> Result<()> {
        self.absences.check_key(&user).map_err(|_| ServiceError::TooFast)
    }

    pub(super) fn check_retry_rate(&self, user: UserId) -> Result<()> {
        self.retries.check_key(&user).map_err(|_| ServiceError::TooFast)
    }

    pub(super) fn check_replay_rate(&self, user: UserId) -> Result<()> {
        self.replays.check_key(&user).map_err(|_| ServiceError::TooFast)
    }

    /// Frees the memory of everyone whose allowance is full again. The timers call it each minute.
    pub(super) fn drop_idle_users(&self) {
        for limiter in
            [&self.clicks, &self.keystrokes, &self.retries, &self.replays, &self.absences]
        {
            drop_idle_keys(limiter);
        }
        drop_idle_keys(&self.challenges);
        drop_idle_keys(&self.posts);
        drop_idle_keys(&self.reposts);
        drop_idle_keys(&self.member_checks);
    }

    pub(super) async fn check_server_games(&self, server: ServerId) -> Result<()> {
        self.check_room_for_games(server, 1).await
    }

    pub(super) async fn check_room_for_games(&self, server: ServerId, games: u32) -> Result<()> {
        let limit = self.limits.games_per_server;
        let open = self.store.count_games_on(server).await?;
        if open + games <= limit { Ok(()) } else { Err(ServiceError::ServerLimit(limit)) }
    }

    pub(super) async fn check_person_games(&self, user: UserId) -> Result<()> {
        let limit = self.limits.games_per_person;
        let open = self.store.count_open_games_of(user).await?;
        if open < limit { Ok(()) } else { Err(ServiceError::PersonLimit(limit)) }
    }
}
