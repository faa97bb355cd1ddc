//! The games that need a worker.
//!
//! The queue is only in memory. The database also marks each game that has pending work, so if a
//! crash empties the queue, the timers' next sweep fills it again.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::store::{GameId, Moment};

/// A sweep queues no more games for a reason once this many are active for it, not counting the
/// slow ones. A click always queues its game.
const SWEEP_LIMIT: usize = 32;
/// The same, counting the slow ones. It bounds the memory in use while Discord hangs.
const SWEEP_LIMIT_WITH_SLOW: usize = 256;
/// Work that has taken this long is waiting for Discord, and must not hold up other games.
pub(super) const SLOW_AFTER: Duration = Duration::from_secs(3);

/// Why a game was queued. Each reason has its own limits, so that a backlog of messages delays no
/// deadline.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    PendingWork,
    TimerDue,
}

/// A game that is queued or has a worker.
struct Active {
    reason: Reason,
    since: Instant,
    needs_another_pass: bool,
}

/// Hands each game to one worker at a time.
pub(super) struct WorkQueue {
    active: Mutex<HashMap<GameId, Active>>,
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
        let mut active = self.active.lock();
        match active.get_mut(&game) {
            Some(entry) => entry.needs_another_pass = true,
            None => self.enqueue(&mut active, game, Reason::PendingWork),
        }
    }

    /// Queues as many of the games that a sweep found as there is room for. It skips those that are
    /// active, or failed recently.
    pub fn wake_found(&self, games: Vec<GameId>, reason: Reason) {
        let (mut active, retry_at) = (self.active.lock(), self.retry_at.lock());
        let same_reason = active.values().filter(|entry| entry.reason == reason);
        let all = same_reason.clone().count();
        let fresh = same_reason.filter(|entry| entry.since.elapsed() < SLOW_AFTER).count();
        let mut room =
            SWEEP_LIMIT.saturating_sub(fresh).min(SWEEP_LIMIT_WITH_SLOW.saturating_sub(all));
        for game in games {
            if room > 0 && !active.contains_key(&game) && !retry_at.contains_key(&game) {
                self.enqueue(&mut active, game, reason);
                room -= 1;
            }
        }
    }

    fn enqueue(&self, active: &mut HashMap<GameId, Active>, game: GameId, reason: Reason) {
        active.insert(game, Active { reason, since: Instant::now(), needs_another_pass: true });
        // This cannot fail, as the queue owns the receiver.
        self.sender.send(game).ok();
    }

    /// Ends the retry delays that have passed. Returns how many games the sweep must fetch, so
    /// that those which are active or still delayed cannot crowd out the rest.
    pub fn begin_sweep(&self, now: Moment) -> u32 {
        let active = self.active.lock().len();
        let mut retry_at = self.retry_at.lock();
        retry_at.retain(|_, at| *at > now);
        (SWEEP_LIMIT + active + retry_at.len()) as u32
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
        let entry = active.get_mut(&game);
        let woken = entry.is_some_and(|entry| std::mem::take(&mut entry.needs_another_pass));
        if !woken {
            active.remove(&game);
        }
        woken
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn games(first: u64) -> Vec<GameId> {
        (first..first + 1000).map(GameId).collect()
    }

    fn make_all_slow(queue: &WorkQueue) {
        for entry in queue.active.lock().values_mut() {
            entry.since -= SLOW_AFTER;
        }
    }

    #[test]
    fn slow_games_make_room_for_others_up_to_a_limit() {
        let queue = WorkQueue::new();
        queue.wake_found(games(0), Reason::PendingWork);
        assert_eq!(queue.active.lock().len(), SWEEP_LIMIT);
        for _ in 0..20 {
            make_all_slow(&queue);
            queue.wake_found(games(0), Reason::PendingWork);
        }
        assert_eq!(queue.active.lock().len(), SWEEP_LIMIT_WITH_SLOW);
    }

    #[test]
    fn any_number_of_pending_messages_leaves_room_for_a_timer() {
        let queue = WorkQueue::new();
        games(0).into_iter().for_each(|game| queue.wake(game));
        queue.wake_found(vec![GameId(5000)], Reason::TimerDue);
        assert!(queue.needs_another_pass(GameId(5000)));
    }
}
