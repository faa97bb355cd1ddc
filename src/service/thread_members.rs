//! Adding a game's people to the thread that was opened for it.
//!
//! This is a job, so that the game's first turn does not wait for it.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;

use super::Result;
use super::clock::Clock;
use super::delivery::{Messenger, SendError};
use super::games::Games;
use super::jobs::{Job, JobHandler};
use super::people::People;
use crate::store::{Moment, ServerId};

/// The wait after a server error or no answer.
const RETRY_DELAY: Duration = Duration::from_secs(30);

pub(super) struct ThreadMembers {
    clock: Arc<Clock>,
    games: Arc<Games>,
    people: Arc<People>,
}

impl ThreadMembers {
    pub fn new(clock: &Arc<Clock>, games: &Arc<Games>, people: &Arc<People>) -> Arc<Self> {
        Arc::new(Self { clock: clock.clone(), games: games.clone(), people: people.clone() })
    }
}

#[async_trait]
impl JobHandler for ThreadMembers {
    async fn run(
        &self,
        messenger: &dyn Messenger,
        _: ServerId,
        job: Job,
    ) -> Result<Option<Moment>> {
        let Job::AddToThread(game, thread) = job else { return Ok(None) };
        let stored = self.games.load_if_readable(game).await?;
        let Some(stored) = stored.filter(|stored| stored.is_open()) else { return Ok(None) };

        let mut later = Vec::new();
        for user in stored.users().into_iter().filter(|&user| stored.includes(user)) {
            // Being added to a thread can notify.
            if stored.pace.is_some_and(|pace| pace.is_slow())
                && let Some(end) = self.people.quiet_until(user).await
            {
                later.push(end);
                continue;
            }
            match messenger.add_to_thread(thread, user).await {
                Err(SendError::Retry) => return Ok(Some(self.clock.now() + RETRY_DELAY)),
                Err(SendError::RateLimited(wait)) => return Ok(Some(self.clock.now() + wait)),
                // The thread is public, so whoever cannot be added can still play in it.
                Ok(()) | Err(_) => {}
            }
        }
        Ok(later.into_iter().min())
    }
}
