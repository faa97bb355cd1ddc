//! The games that need a worker.
//!
//! The queue is only in memory. The database also marks each game that has pending work, so if a
//! crash empties the queue, the timers' next sweep fills it again.

use std::collections::HashMap;

use parking_lot::Mutex;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::store::{GameId, Moment};

/// A sweep queues no more games once this many are active. A click always queues its game.
const SWEEP_LIMIT: usize = 32;

/// Hands each game to one worker at a time.
pub(super) struct WorkQueue {
    /// The games that are queued or have a worker, and whether each needs another pass.
    active: Mutex<HashMap<GameId, bool>>,
    /// When a sweep may next queue each game whose worker failed. This is not stored, because the
    /// failure may be that nothing can be stored.
    retry_at: Mutex<HashMap<GameId, Moment>>,
    sender: UnboundedSender<GameId>,
    receiver: tokio::sync::Mutex<UnboundedReceiver<GameId>>,
}

impl WorkQueue {
    pub fn new() -> Self {
        let (sender, receiver) = unbounded_channel();
        let (active, retry_at) = Default::default();
        Self { active, retry_at, sender, receiver: receiver.into() }
    }

    /// Queues `game`. If it already has a worker, that worker makes another pass instead.
    pub fn wake(&self, game: GameId) {
        let was_idle = self.active.lock().insert(game, true).is_none();
        if was_idle {
            // This cannot fail, as the queue owns the receiver.
            self.sender.send(game).ok();
        }
    }

    /// Queues a game that a sweep found, unless it is active, it failed recently, or too many are.
    pub fn wake_if_idle(&self, game: GameId) {
        let has_room = {
            let active = self.active.lock();
            active.len() < SWEEP_LIMIT && !active.contains_key(&game)
        };
        if has_room && !self.retry_at.lock().contains_key(&game) {
            self.wake(game);
        }
    }

    /// Ends the retry delays that have passed. Returns how many games the sweep must fetch, so
    /// that those which are still delayed cannot crowd out the rest.
    pub fn begin_sweep(&self, now: Moment) -> u32 {
        let mut retry_at = self.retry_at.lock();
        retry_at.retain(|_, at| *at > now);
        (SWEEP_LIMIT + retry_at.len()) as u32
    }

    /// Keeps sweeps from queueing `game` before `at`.
    pub fn delay_retry(&self, game: GameId, at: Moment) {
        self.retry_at.lock().insert(game, at);
    }

    /// Waits for a game that needs a worker.
    pub async fn next(&self) -> Option<GameId> {
        self.receiver.lock().await.recv().await
    }

    /// Whether `game` was woken since its worker last asked. If not, that worker must exit.
    pub fn needs_another_pass(&self, game: GameId) -> bool {
        let mut active = self.active.lock();
        let woken = active.insert(game, false) == Some(true);
        if !woken {
            active.remove(&game);
        }
        woken
    }
}
