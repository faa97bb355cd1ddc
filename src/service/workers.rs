//! The background task of a game: it fires due timers, plays the computer's turns, and delivers.
//!
//! A game has a worker only while it has work, and never more than one.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing::Instrument;

use super::clock::Clock;
use super::computer::Computer;
use super::delivery::{Delivery, Messenger};
use super::game::{GameUpdate, StoredGame};
use super::games::Games;
use super::health::Health;
use super::metrics::Metrics;
use super::queue::WorkQueue;
use super::{Result, ServiceError};
use crate::store::GameId;

/// How long sweeps skip a game after its worker failed.
const RETRY_DELAY: Duration = Duration::from_secs(10);
/// The same for a game that this version cannot read. Retrying only repeats the line in the log.
const NEWER_GAME_DELAY: Duration = Duration::from_hours(1);

pub(super) struct Workers {
    clock: Arc<Clock>,
    health: Arc<Health>,
    queue: Arc<WorkQueue>,
    games: Arc<Games>,
    computer: Arc<Computer>,
    pub delivery: Delivery,
    metrics: Arc<Metrics>,
    started: AtomicBool,
}

impl Workers {
    pub fn new(
        health: &Arc<Health>,
        queue: &Arc<WorkQueue>,
        games: &Arc<Games>,
        computer: &Arc<Computer>,
        delivery: Delivery,
        metrics: &Arc<Metrics>,
    ) -> Arc<Self> {
        Arc::new(Self {
            clock: health.clock.clone(),
            health: health.clone(),
            queue: queue.clone(),
            games: games.clone(),
            computer: computer.clone(),
            delivery,
            metrics: metrics.clone(),
            started: AtomicBool::new(false),
        })
    }

    pub fn has_started(&self) -> bool {
        self.started.load(Ordering::Relaxed)
    }

    /// Spawns a worker for each queued game until `stop`, then waits for them all.
    pub async fn run(self: &Arc<Self>, messenger: Arc<dyn Messenger>, stop: &CancellationToken) {
        self.started.store(true, Ordering::Relaxed);
        let tasks = TaskTracker::new();
        loop {
            // The queue comes first, so that the last clicks before a shutdown are delivered. It
            // is unconstrained, or tokio's task budget could make a full queue look empty.
            let game = tokio::select! {
                biased;
                Some(game) = tokio::task::coop::unconstrained(self.queue.next()) => game,
                () = stop.cancelled() => break,
            };
            // An ERROR-level span, so that `game` is attached at every log level.
            let span = tracing::error_span!(parent: None, "worker", %game);
            tasks.spawn(self.clone().work(messenger.clone(), stop.clone(), game).instrument(span));
        }
        tasks.close();
        tasks.wait().await;
    }

    async fn work(
        self: Arc<Self>,
        messenger: Arc<dyn Messenger>,
        stop: CancellationToken,
        game: GameId,
    ) {
        self.metrics.workers.inc();
        while self.queue.needs_another_pass(game) {
            // Each pass is its own task, so that a panic fails the pass and not the worker.
            let (workers, messenger, stop) = (self.clone(), messenger.clone(), stop.clone());
            let pass = async move { workers.process(messenger.as_ref(), &stop, game).await };
            let outcome = tokio::spawn(pass.in_current_span()).await;
            match outcome.unwrap_or(Err(ServiceError::Internal)) {
                Ok(()) | Err(ServiceError::NoSuchGame) => {}
                Err(ServiceError::NeedsNewerVersion(_)) => {
                    self.queue.delay_retry(game, self.clock.now() + NEWER_GAME_DELAY);
                }
                Err(error) => {
                    tracing::warn!(?error, "the game's work failed, and will be tried again");
                    self.queue.delay_retry(game, self.clock.now() + RETRY_DELAY);
                }
            }
        }
        self.metrics.workers.dec();
    }

    /// One pass over a game.
    pub async fn process(
        &self,
        messenger: &dyn Messenger,
        stop: &CancellationToken,
        game: GameId,
    ) -> Result<()> {
        let mut stored = self.fire_timers(messenger, game).await?;
        while stored.next_automatic().is_some() {
            if stop.is_cancelled() {
                return Ok(());
            }
            stored = self.computer.play_one_choice(stored).await?;
        }
        self.delivery.deliver(messenger, stored).await
    }

    /// Loads a game, and fires its due timers unless its players cannot play.
    async fn fire_timers(&self, messenger: &dyn Messenger, game: GameId) -> Result<StoredGame> {
        let is_due = |stored: &StoredGame, now| stored.due_at().is_some_and(|due| due <= now);
        let mut now = self.clock.now();
        let mut stored = self.games.load(game).await?;
        let server = stored.location.server;
        if is_due(&stored, now) {
            // An outage that nothing has noticed yet must not cost a turn either.
            messenger.check_connection(server).await;
            now = self.clock.now();
            stored = self.games.load(game).await?;
        }
        if self.health.is_stopped(server) {
            Ok(stored)
        } else if is_due(&stored, now) {
            Ok(self.games.commit(game, GameUpdate::fire_due_timers).await?.stored)
        } else {
            self.games.save_extended_timer(&stored).await?;
            Ok(stored)
        }
    }
}
