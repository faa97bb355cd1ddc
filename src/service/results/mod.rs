//! Results: a ledger of every finished game, and the ratings, standings and profiles that follow
//! from it. `docs/results.md` has the rules.

mod carry_over;
mod feats;
mod ledger;
mod moderation;
mod placing;
mod profile;
mod rating;
mod standings;
mod stints;

use std::sync::Arc;

use async_trait::async_trait;

pub use feats::Feat;
pub use ledger::ESTABLISHED_AFTER;
pub use profile::Profile;
pub(super) use rating::{FIRST_RATING, rate};
pub use standings::ACTIVE_DAYS;

use super::clock::Clock;
use super::game::{Caller, HistoryEntry, StoredGame, remove_undone};
use super::games::GameEndListener;
use super::{Result, ServiceError};
use crate::store::{self, GameId, GameResult, Standing, Store, Transaction, UserId};

const GAMES_PER_PAGE: u32 = 8;

/// Why a request about results changed nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ResultsError {
    /// `until` is in Unix seconds, or `None` for good.
    Barred {
        user: UserId,
        until: Option<i64>,
    },
    /// The server's ledger does not have that game.
    NoResult(GameId),
    Annulled(GameId),
    /// A tournament game has no hints.
    NoHints,
}

impl From<ResultsError> for ServiceError {
    fn from(error: ResultsError) -> Self {
        Self::Results(error)
    }
}

/// One page of a server's games, newest first.
pub struct RecentResults {
    /// Each game's rows, best place first.
    pub games: Vec<Vec<GameResult>>,
    pub has_older: bool,
}

pub struct Results {
    store: Arc<Store>,
    clock: Arc<Clock>,
}

impl Results {
    pub(super) fn new(store: &Arc<Store>, clock: &Arc<Clock>) -> Arc<Self> {
        Arc::new(Self { store: store.clone(), clock: clock.clone() })
    }

    /// The time in Unix seconds.
    pub fn now(&self) -> i64 {
        self.clock.unix_millis() / 1000
    }

    /// A person's totals on the caller's server, if any game has counted for them there.
    pub async fn stats(&self, caller: &Caller, user: UserId) -> Result<Option<Standing>> {
        let standing = self.store.standing(caller.in_server()?, user).await?;
        Ok(standing.filter(|standing| standing.games > 0))
    }

    /// Like [`Results::stats`], with all that the ledger knows of them.
    pub async fn profile(&self, caller: &Caller, user: UserId) -> Result<Option<Profile>> {
        let server = caller.in_server()?;
        let Some(standing) = self.stats(caller, user).await? else { return Ok(None) };
        // A bar is between the person and the moderators.
        let may_see_bar = caller.moderator || caller.id() == user;
        let bar = self.store.bar(server, user, self.now()).await?.filter(|_| may_see_bar);
        Ok(Some(Profile::new(standing, bar, &self.store.results_with(server, user).await?)))
    }

    /// Page number `page`, from 0, of the games of the caller's server, or of `user`'s there.
    pub async fn recent(
        &self,
        caller: &Caller,
        user: Option<UserId>,
        page: u16,
    ) -> Result<RecentResults> {
        let (server, skip) = (caller.in_server()?, u32::from(page) * GAMES_PER_PAGE);
        let found = self.store.recent_results(server, user, skip, GAMES_PER_PAGE + 1).await?;
        let mut games = Vec::new();
        for &game in found.iter().take(GAMES_PER_PAGE as usize) {
            games.push(self.of_game(game).await?);
        }
        Ok(RecentResults { has_older: found.len() > games.len(), games })
    }

    /// A game's rows, best place first, with no access check.
    pub async fn of_game(&self, game: GameId) -> Result<Vec<GameResult>> {
        Ok(self.store.results_of_game(game).await?)
    }
}

#[async_trait]
impl GameEndListener for Results {
    async fn game_ended(&self, transaction: &mut Transaction, stored: &StoredGame) -> Result<()> {
        let Some(server) = stored.location.server else { return Ok(()) };
        let history = read_history(transaction, stored).await?;
        ledger::enter(transaction, server, placing::results(stored, &history)).await
    }
}

/// A game's whole history, without the choices that were taken back. One that cannot be read is
/// empty, as it must not keep the game from ending.
async fn read_history(
    transaction: &mut Transaction,
    stored: &StoredGame,
) -> Result<Vec<HistoryEntry>> {
    let mut history = match transaction.entries(stored.id, 0..stored.entries).await {
        Err(error @ (store::Error::Damaged(_) | store::Error::NewerDocument(_))) => {
            tracing::warn!(game = %stored.id, "the result is entered without its turns: {error}");
            Vec::new()
        }
        history => history?,
    };
    remove_undone(&mut history, 0);
    Ok(history)
}
