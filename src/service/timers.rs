//! The loop that runs several times a second: it tracks downtime, wakes the games whose timers are
//! due or whose work is pending, and deletes old games.
//!
//! No timer lives in memory. Each game's next one is an indexed column, which a sweep queries.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::time::MissedTickBehavior;
use tokio_util::sync::CancellationToken;

use super::Result;
use super::clock::Clock;
use super::limits::Limiter;
use super::privacy::Privacy;
use super::queue::WorkQueue;
use super::recovery::Recovery;
use crate::store::Store;

const DELAY_AFTER_FAILED_SWEEP: Duration = Duration::from_secs(10);
const PRUNE_INTERVAL: Duration = Duration::from_secs(60);

pub(super) struct Timers {
    store: Arc<Store>,
    clock: Arc<Clock>,
    queue: Arc<WorkQueue>,
    recovery: Arc<Recovery>,
    limiter: Arc<Limiter>,
    privacy: Arc<Privacy>,
    /// Whether the last heartbeat could not be written.
    unwritable: AtomicBool,
}

impl Timers {
    pub fn new(
        store: &Arc<Store>,
        clock: &Arc<Clock>,
        queue: &Arc<WorkQueue>,
        recovery: &Arc<Recovery>,
        limiter: &Arc<Limiter>,
        privacy: &Arc<Privacy>,
    ) -> Arc<Self> {
        Arc::new(Self {
            store: store.clone(),
            clock: clock.clone(),
            queue: queue.clone(),
            recovery: recovery.clone(),
            limiter: limiter.clone(),
            privacy: privacy.clone(),
            unwritable: AtomicBool::new(false),
        })
    }

    /// Ticks until `stop`.
    pub async fn run(&self, stop: &CancellationToken) {
        let mut ticks = tokio::time::interval(self.clock.tick_length());
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut next_prune = self.clock.now();
        while stop.run_until_cancelled(ticks.tick()).await.is_some() {
            let heartbeat_is_due = self.clock.tick(self.is_database_unwritable());
            if heartbeat_is_due {
                self.save_heartbeat().await;
            }
            if self.is_database_unwritable() {
                continue;
            }
            if self.sweep().await.is_err() {
                // The error is logged. Wait, or it would be logged again at every tick.
                stop.run_until_cancelled(tokio::time::sleep(DELAY_AFTER_FAILED_SWEEP)).await;
            } else if self.clock.now() >= next_prune {
                self.limiter.drop_idle_users();
                let has_more = self.prune().await.unwrap_or(false);
                if !has_more {
                    next_prune = self.clock.now() + PRUNE_INTERVAL;
                }
            }
        }
    }

    pub fn is_database_unwritable(&self) -> bool {
        self.unwritable.load(Ordering::Relaxed)
    }

    /// Records that the bot is up, which also shows whether the database can be written.
    pub async fn save_heartbeat(&self) {
        let outcome = self.clock.save_heartbeat(&self.store).await;
        let was_unwritable = self.unwritable.swap(outcome.is_err(), Ordering::Relaxed);
        match outcome {
            Err(error) if !was_unwritable => tracing::error!("deadlines stand still, as {error}"),
            Ok(()) if was_unwritable => tracing::info!("the database can be written again"),
            _ => {}
        }
    }

    async fn sweep(&self) -> Result<()> {
        let now = self.clock.now();
        let limit = self.queue.begin_sweep(now);
        for game in self.store.games_with_work(now, limit).await? {
            self.queue.wake_if_idle(game);
        }
        Ok(())
    }

    /// Deletes a batch of old data. Returns whether there may be more to do.
    pub async fn prune(&self) -> Result<bool> {
        let more_to_check = self.recovery.check_old_games().await?;
        Ok(self.privacy.prune().await? || more_to_check)
    }
}
