//! The world behind a lock, and waiting for it to change.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::{Instant, timeout_at};

use super::transcript;
use super::world::World;

/// How long a wait lasts before it fails the test. Long enough for a badly loaded machine.
pub const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone, Default)]
pub struct Shared {
    world: Arc<Mutex<World>>,
    changed: Arc<Notify>,
}

impl Shared {
    pub fn read<T>(&self, look: impl FnOnce(&World) -> T) -> T {
        look(&self.lock())
    }

    pub fn change<T>(&self, act: impl FnOnce(&mut World) -> T) -> T {
        let result = act(&mut self.lock());
        self.changed.notify_waiters();
        result
    }

    /// Waits until `look` finds something. Panics, with the transcript and the bot's log, on a
    /// violation, on the bot's death, or when patience runs out.
    pub async fn wait<T>(&self, what: &str, mut look: impl FnMut(&World) -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        let trouble = loop {
            // Made before looking, so that no change falls between the look and the wait.
            let changed = self.changed.notified();
            {
                let world = self.lock();
                if !world.violations.is_empty() {
                    break "the bot broke Discord's rules";
                } else if let Some(found) = look(&world) {
                    return found;
                } else if world.bot_died {
                    break "the bot exited";
                }
            }
            if Instant::now() > deadline || timeout_at(deadline, changed).await.is_err() {
                break "time ran out";
            }
        };
        let report = self.read(transcript::report);
        panic!("{report}\n{trouble} while waiting for {what}");
    }

    pub async fn wait_online(&self) {
        let online = |world: &World| world.gateway.is_online() && !world.commands.is_empty();
        self.wait("the bot to come online", |world| online(world).then_some(())).await;
    }

    /// A test that panics under the lock must still be able to print its report.
    fn lock(&self) -> MutexGuard<'_, World> {
        self.world.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
