//! The loop that runs several times a second: it checks the database, wakes the games whose timers
//! are due or whose work is pending, and deletes old games.
//!
//! No timer lives in memory. Each game's next one is an indexed column, which a sweep queries.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::MissedTickBehavior;
use tokio_util::sync::CancellationToken;

use super::Result;
use super::clock::Clock;
use super::health::{Health, Problem};
use super::limits::Limiter;
use super::privacy::Privacy;
use super::queue::{Reason, WorkQueue};
use super::recovery::Recovery;
use crate::store::{self, Moment, Shard, Store};

type StoreResult = std::result::Result<(), store::Error>;

const INTEGRITY_CHECK_INTERVAL: Duration = Duration::from_hours(24);
const DELAY_AFTER_FAILED_CHECK: Duration = Duration::from_secs(60);
const PRUNE_INTERVAL: Duration = Duration::from_secs(60);
/// Deadlines that move by less than this are not shown anew.
const LEAST_DELAY_SHOWN: Duration = Duration::from_secs(5);
/// After a delay below this, only the deadlines within [`SOON`] are. A restart then costs few edits.
const SHORT_DELAY: Duration = Duration::from_secs(60);
const SOON: Duration = Duration::from_hours(1);
/// The time between two of those edits, which leaves most of Discord's rate limit for play.
const EDIT_SPACING: Duration = Duration::from_millis(100);

pub(super) struct Timers {
    store: Arc<Store>,
    clock: Arc<Clock>,
    health: Arc<Health>,
    queue: Arc<WorkQueue>,
    recovery: Arc<Recovery>,
    limiter: Arc<Limiter>,
    privacy: Arc<Privacy>,
}

impl Timers {
    pub fn new(
        store: &Arc<Store>,
        health: &Arc<Health>,
        queue: &Arc<WorkQueue>,
        recovery: &Arc<Recovery>,
        limiter: &Arc<Limiter>,
        privacy: &Arc<Privacy>,
    ) -> Arc<Self> {
        Arc::new(Self {
            store: store.clone(),
            clock: health.clock.clone(),
            health: health.clone(),
            queue: queue.clone(),
            recovery: recovery.clone(),
            limiter: limiter.clone(),
            privacy: privacy.clone(),
        })
    }

    /// Ticks until `stop`.
    pub async fn run(&self, stop: &CancellationToken) {
        let mut ticks = tokio::time::interval(self.clock.tick_length());
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut next_prune = self.clock.now();
        while stop.run_until_cancelled(ticks.tick()).await.is_some() {
            let heartbeat_is_due = self.clock.tick();
            if heartbeat_is_due {
                self.save_heartbeat().await;
            }
            if self.health.has(Problem::DatabaseUnwritable) {
                continue;
            }
            self.show_moved_deadlines().await;
            let swept = self.sweep().await;
            self.report(Problem::DatabaseUnreadable, &swept);
            let now = self.clock.now();
            if swept.is_ok() && now >= next_prune {
                self.limiter.drop_idle_users();
                let has_more = self.prune().await.unwrap_or(false);
                if !has_more {
                    next_prune = now + PRUNE_INTERVAL;
                }
            }
        }
    }

    /// Checks the whole database for damage, at once and then daily, until it finds some. A query
    /// fails only if it happens to read a damaged page, and a damaged index may just omit games.
    pub async fn watch_for_damage(&self) {
        while !self.health.has(Problem::DatabaseDamaged) {
            let delay = match self.store.check_integrity().await {
                Ok(()) => INTEGRITY_CHECK_INTERVAL,
                damaged @ Err(store::Error::Corrupt) => {
                    return self.report(Problem::DatabaseDamaged, &damaged);
                }
                Err(error) => {
                    tracing::warn!("cannot check the database for damage: {error}");
                    DELAY_AFTER_FAILED_CHECK
                }
            };
            tokio::time::sleep(delay).await;
        }
    }

    /// Records that the bot is up, which also shows whether the database can be written.
    pub async fn save_heartbeat(&self) {
        // Outages go first. If the bot dies in between, the time counts as downtime instead.
        let mut saved = self.health.save(&self.store).await;
        saved = saved.and(self.clock.save_heartbeat(&self.store).await);
        self.report(Problem::DatabaseUnwritable, &saved);
    }

    /// Begins or ends `problem`, and logs the change. Damage never ends.
    fn report(&self, problem: Problem, outcome: &StoreResult) {
        let Err(error) = outcome else {
            if self.health.end(problem) {
                let verb = if problem == Problem::DatabaseUnwritable { "written" } else { "read" };
                tracing::info!("the database can be {verb} again");
            }
            return;
        };
        if matches!(error, store::Error::Corrupt) && self.health.begin(Problem::DatabaseDamaged) {
            tracing::error!("{}", Problem::DatabaseDamaged);
        }
        if self.health.begin(problem) {
            tracing::error!("deadlines stand still, as {error}");
        }
    }

    /// After downtime or an outage, has the turn messages edited to show where deadlines now are.
    /// That pass also corrects what is set in Unix time: a held ping, and a return from being away.
    pub async fn show_moved_deadlines(&self) {
        let Some(delay) = self.clock.take_unshown_delay(LEAST_DELAY_SHOWN) else { return };
        let now = self.clock.now();
        let due_by = if delay < SHORT_DELAY { now + SOON } else { Moment(i64::MAX) };
        if let Err(error) = self.store.wake_games_due_by(due_by, now, EDIT_SPACING).await {
            tracing::warn!("turn messages show old deadlines until their next change: {error}");
        }
    }

    async fn sweep(&self) -> StoreResult {
        let now = self.clock.now();
        let limit = self.queue.begin_sweep(now);
        let stopped = self.health.stopped_shards();
        if !stopped.contains(&Shard::ALL) {
            let due = self.store.games_with_timer_due(now, limit, &stopped).await?;
            self.queue.wake_found(due, Reason::TimerDue);
        }
        let pending = self.store.games_with_pending_work(now, limit).await?;
        self.queue.wake_found(pending, Reason::PendingWork);
        Ok(())
    }

    /// Deletes a batch of old data. Returns whether there may be more to do.
    pub async fn prune(&self) -> Result<bool> {
        let more_to_check = self.recovery.check_old_games().await?;
        Ok(self.privacy.prune().await? || more_to_check)
    }
}
