//! The stand-in's state behind a lock, with a way to wait for it to change.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::{Instant, timeout_at};

use super::state::DiscordState;
use super::transcript;

/// How long a wait lasts before it fails the test. Long enough for a badly loaded machine.
pub const WAIT_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Clone, Default)]
pub struct SharedState {
    state: Arc<Mutex<DiscordState>>,
    changed: Arc<Notify>,
}

impl SharedState {
    pub fn read<T>(&self, find: impl FnOnce(&DiscordState) -> T) -> T {
        find(&self.lock())
    }

    pub fn change<T>(&self, update: impl FnOnce(&mut DiscordState) -> T) -> T {
        let result = update(&mut self.lock());
        self.changed.notify_waiters();
        result
    }

    /// Waits until `find` returns `Some`. Panics, printing the transcript and the bot's log, if
    /// there is a violation, the bot exits or the wait times out.
    pub async fn wait<T>(&self, what: &str, mut find: impl FnMut(&DiscordState) -> Option<T>) -> T {
        let deadline = Instant::now() + WAIT_TIMEOUT;
        let failure = loop {
            // Subscribe before checking, so that a change just after the check is not missed.
            let changed = self.changed.notified();
            {
                let state = self.lock();
                if !state.violations.is_empty() {
                    break "the bot broke Discord's rules";
                }
                if let Some(found) = find(&state) {
                    return found;
                }
                if state.bot_exited {
                    break "the bot exited";
                }
            }
            if Instant::now() > deadline || timeout_at(deadline, changed).await.is_err() {
                break "time ran out";
            }
        };
        let report = self.read(transcript::report);
        panic!("{report}\n{failure} while waiting for {what}");
    }

    pub async fn wait_online(&self) {
        let online = |state: &DiscordState| {
            state.gateway.is_online() && state.commands.iter().any(|command| command["type"] == 1)
        };
        self.wait("the bot to come online", |state| online(state).then_some(())).await;
    }

    /// Ignores poisoning: a test that panicked while holding the lock must still print its report.
    fn lock(&self) -> MutexGuard<'_, DiscordState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
