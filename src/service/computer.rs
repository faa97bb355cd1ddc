//! Making the computer's choices: for its own seats, and for people who are absent, out of time or
//! on autopilot.

use std::num::NonZero;
use std::sync::Arc;

use tokio::sync::Semaphore;

use super::game::{Holder, Randomness, StoredGame};
use super::games::Games;
use super::{Result, ServiceError};
use crate::ai::{self, Level};
use crate::rules::Choice;

/// The level that plays for a person.
const SUBSTITUTE_LEVEL: Level = Level::Normal;

pub struct Computer {
    games: Arc<Games>,
    randomness: Randomness,
    /// Limits how many searches run at once, across all games.
    pub(super) search_permits: Semaphore,
}

impl Computer {
    pub(super) fn new(games: &Arc<Games>, randomness: Randomness) -> Arc<Self> {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        // One core is left for answering clicks.
        let search_permits = Semaphore::new((cores - 1).max(1));
        Arc::new(Self { games: games.clone(), randomness, search_permits })
    }

    /// Runs a search on a blocking thread, once a core is free for it.
    pub async fn run_search<T: Send + 'static>(
        &self,
        search: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let _permit = self.search_permits.acquire().await;
        tokio::task::spawn_blocking(search).await.map_err(|_| ServiceError::Internal)
    }

    /// Makes one choice for [`StoredGame::next_automatic`], and returns the game's latest state.
    /// The search holds no lock, so its choice is dropped if the game changed meanwhile.
    pub(super) async fn play_one_choice(&self, stored: StoredGame) -> Result<StoredGame> {
        let seat = stored.next_automatic().ok_or(ServiceError::Internal)?.seat;
        let choice = self.choose(&stored).await?.ok_or(ServiceError::Internal)?;
        let commit = self.games.commit(stored.id, |update| {
            if update.stored.version != stored.version {
                return Err(ServiceError::Stale);
            }
            update.record_autopilot_choice(seat);
            update.apply_computed(seat, choice)
        });
        match commit.await {
            Ok(committed) => Ok(committed.stored),
            Err(ServiceError::Stale) => self.games.load(stored.id).await,
            Err(error) => Err(error),
        }
    }

    async fn choose(&self, stored: &StoredGame) -> Result<Option<Choice>> {
        let (Some(player), Some(game)) = (stored.next_automatic(), &stored.game) else {
            return Ok(None);
        };
        if player.autopilot.choice.is_some() {
            return Ok(player.autopilot.choice);
        }
        let (seat, view) = (player.seat, game.view(player.seat));
        let level = match player.holder {
            Holder::Computer(level) => level,
            Holder::Person(_) | Holder::Forgotten => match view.default_choice() {
                Some(default) => return Ok(Some(default)),
                None => SUBSTITUTE_LEVEL,
            },
        };
        let seed = self.randomness.choice_seed(stored, view);
        if level != Level::Hard {
            // These levels take microseconds, and must not queue behind a search.
            return Ok(ai::choose(view, level, seed));
        }
        let game = game.clone();
        self.run_search(move || ai::choose(game.view(seat), level, seed)).await
    }
}
