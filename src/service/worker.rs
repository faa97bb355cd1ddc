//! The work that no click waits for: timers, computer turns and delivery.
//!
//! A game has a worker only while it has work, and never two. The database says what is owed, so
//! a wake that is lost, to a crash or otherwise, is made up for by the next sweep.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::MissedTickBehavior;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing::Instrument;

use super::{GameId, Holder, Messenger, Result, Service, ServiceError, StoredGame};
use crate::ai::{self, Level};
use crate::store::Moment;

/// The most workers that a sweep leaves running. A click always gets one.
const SWEEP_WORKERS: usize = 32;
/// How long a sweep leaves a game alone after its worker failed.
const REST: Duration = Duration::from_secs(10);
const PRUNE_EVERY: Duration = Duration::from_secs(60);
const PRUNE_BATCH: u32 = 50;
/// Who plays for a person who is absent or out of time.
const STAND_IN: Level = Level::Normal;

#[derive(Default)]
pub(super) struct Workers {
    /// Set when the table starts to run.
    shift: OnceLock<Shift>,
    /// The games that have a worker, and whether each has changed since its worker last looked.
    busy: Mutex<HashMap<GameId, bool>>,
    /// Kept in memory, as the failure may be that nothing can be stored.
    resting: Mutex<HashMap<GameId, Moment>>,
    unwritable: AtomicBool,
    tasks: TaskTracker,
}

#[derive(Clone)]
struct Shift {
    messenger: Arc<dyn Messenger>,
    stop: CancellationToken,
}

impl Service {
    /// Runs timers, computer players and delivery until `stop`, then finishes what is in flight.
    pub async fn run(&self, messenger: Arc<dyn Messenger>, stop: CancellationToken) {
        let (clock, workers) = (&self.0.clock, &self.0.workers);
        workers.shift.get_or_init(|| Shift { messenger, stop: stop.clone() });
        let mut ticks = tokio::time::interval(clock.tick_length());
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut prune_at = clock.now();
        while stop.run_until_cancelled(ticks.tick()).await.is_some() {
            if !self.keep_time().await {
                continue;
            }
            if self.sweep().await.is_err() {
                // It has been logged, and would be again at every tick.
                stop.run_until_cancelled(tokio::time::sleep(REST)).await;
            } else if clock.now() >= prune_at {
                let more = self.prune().await.unwrap_or(false);
                prune_at = clock.now() + if more { Duration::ZERO } else { PRUNE_EVERY };
            }
        }
        workers.tasks.close();
        workers.tasks.wait().await;
        self.beat().await;
    }

    /// Says whether clicks can reach the bot. Deadlines stand still while they cannot.
    pub fn set_online(&self, online: bool) {
        self.0.clock.set_online(online);
    }

    /// What keeps people from playing, if anything does.
    pub fn ailment(&self) -> Option<&'static str> {
        if self.0.workers.unwritable.load(Ordering::Relaxed) {
            Some("the database cannot be written")
        } else if self.0.workers.shift.get().is_none() || !self.0.clock.is_online() {
            Some("not connected to Discord")
        } else {
            None
        }
    }

    /// Has a worker look at `game`.
    pub(super) fn wake(&self, game: GameId) {
        let workers = &self.0.workers;
        if let Some(shift) = workers.shift.get()
            && workers.busy.lock().insert(game, true).is_none()
        {
            let work = self.clone().work(shift.clone(), game);
            // At any lower level, a quieter log would lose the game's id.
            workers
                .tasks
                .spawn(work.instrument(tracing::error_span!(parent: None, "worker", %game)));
        }
    }

    /// Keeps the record of downtime, and says whether the database can be written.
    async fn keep_time(&self) -> bool {
        let (clock, unwritable) = (&self.0.clock, &self.0.workers.unwritable);
        if clock.tick(unwritable.load(Ordering::Relaxed)) {
            self.beat().await;
        }
        !unwritable.load(Ordering::Relaxed)
    }

    async fn beat(&self) {
        let outcome = self.0.clock.beat(&self.0.store).await;
        match (self.0.workers.unwritable.swap(outcome.is_err(), Ordering::Relaxed), outcome) {
            (false, Err(error)) => tracing::error!("deadlines stand still, as {error}"),
            (true, Ok(())) => tracing::info!("the database can be written again"),
            _ => {}
        }
    }

    async fn sweep(&self) -> Result<()> {
        let (workers, now) = (&self.0.workers, self.0.clock.now());
        workers.resting.lock().retain(|_, until| *until > now);
        let most = SWEEP_WORKERS + workers.resting.lock().len();
        for game in self.0.store.needing_attention(now, most as u32).await? {
            let (running, taken) = {
                let busy = workers.busy.lock();
                (busy.len(), busy.contains_key(&game))
            };
            if running < SWEEP_WORKERS && !taken && !workers.resting.lock().contains_key(&game) {
                self.wake(game);
            }
        }
        Ok(())
    }

    /// Deletes a batch of old games, and says whether there may be more.
    pub(super) async fn prune(&self) -> Result<bool> {
        let cutoff = self.0.clock.now().less(self.0.retention);
        let pruned = self.0.store.prune(cutoff, PRUNE_BATCH).await?;
        if pruned > 0 {
            tracing::info!(games = pruned, "pruned finished games");
        }
        Ok(pruned == u64::from(PRUNE_BATCH))
    }

    async fn work(self, shift: Shift, game: GameId) {
        let workers = &self.0.workers;
        self.0.metrics.workers.inc();
        while workers.take_wake(game) {
            // In a task of its own, a panic costs one pass and not the game's worker.
            let (service, shift) = (self.clone(), shift.clone());
            let pass =
                async move { service.attend(shift.messenger.as_ref(), &shift.stop, game).await };
            let pass = tokio::spawn(pass.in_current_span());
            match pass.await.unwrap_or(Err(ServiceError::Fault)) {
                Ok(()) | Err(ServiceError::NoSuchGame) => {}
                Err(refusal) => {
                    tracing::warn!(?refusal, "the game's work failed, and will be tried again");
                    workers.resting.lock().insert(game, self.0.clock.now() + REST);
                }
            }
        }
        self.0.metrics.workers.dec();
    }

    /// One pass: ends the timers that are due, plays the computer's choices, and delivers.
    pub(super) async fn attend(
        &self,
        messenger: &dyn Messenger,
        stop: &CancellationToken,
        game: GameId,
    ) -> Result<()> {
        let mut stored = self.load(game).await?;
        if stored.due_at().is_some_and(|due| due <= self.0.clock.now()) {
            (stored, _) = self.commit(game, |draft| draft.expire()).await?;
        }
        while stored.next_automatic().is_some() {
            if stop.is_cancelled() {
                return Ok(());
            }
            stored = self.play_automatic(stored).await?;
        }
        self.deliver(messenger, stored).await
    }

    /// Makes one choice for a seat that the computer plays, unless the game changes meanwhile.
    async fn play_automatic(&self, stored: StoredGame) -> Result<StoredGame> {
        let player = stored.next_automatic().ok_or(ServiceError::Fault)?;
        let (seat, game) = (player.seat, stored.game.clone().ok_or(ServiceError::Fault)?);
        let (level, by_default) = match player.holder {
            Holder::Computer(level) => (level, None),
            _ => (STAND_IN, game.view(seat).default_choice()),
        };
        let seed = self.0.randomness.choice_seed(&stored, game.view(seat));
        let search = move || ai::choose(game.view(seat), level, seed);
        let choice = match by_default {
            Some(choice) => Some(choice),
            None if level == Level::Hard => self.think(search).await?,
            // The other levels take microseconds, and must not queue behind a search.
            None => search(),
        };
        let choice = choice.ok_or(ServiceError::Fault)?;
        let applied = self.commit(stored.id, |draft| {
            if draft.stored.version != stored.version {
                return Err(ServiceError::Stale);
            }
            draft.apply(seat, choice)?;
            draft.stored.undo.clear();
            Ok(())
        });
        match applied.await {
            Ok((stored, _)) => Ok(stored),
            Err(ServiceError::Stale) => self.load(stored.id).await,
            Err(refusal) => Err(refusal),
        }
    }
}

impl Workers {
    /// Whether `game` has been woken since the last call. If not, its worker must end.
    fn take_wake(&self, game: GameId) -> bool {
        let mut busy = self.busy.lock();
        let woken = busy.insert(game, false) == Some(true);
        if !woken {
            busy.remove(&game);
        }
        woken
    }
}
