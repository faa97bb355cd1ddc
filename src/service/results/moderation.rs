//! What moderators can do about results: annul one, and bar a person.

use super::{Results, ResultsError, ledger};
use crate::service::game::Caller;
use crate::service::{Result, seasons, tournaments};
use crate::store::{Bar, GameId, GameResult, ServerId, UserId};

impl Results {
    /// The rows that [`Results::annul`] would strike.
    pub async fn to_annul(&self, caller: &Caller, game: GameId) -> Result<Vec<GameResult>> {
        if self.store.server_of_result(game).await? != Some(caller.moderated_server()?) {
            return Err(ResultsError::NoResult(game).into());
        }
        let results = self.of_game(game).await?;
        if results.iter().any(|result| result.annulled) {
            return Err(ResultsError::Annulled(game).into());
        }
        Ok(results)
    }

    /// Strikes a game from its players' records, and rates every later game again without it.
    pub async fn annul(&self, caller: &Caller, game: GameId) -> Result<()> {
        let server = caller.moderated_server()?;
        self.to_annul(caller, game).await?;
        let mut transaction = self.store.begin().await?;
        if !transaction.annul_results(server, game).await? {
            return Err(ResultsError::Annulled(game).into());
        }
        let struck = transaction.results_of_game(game).await?;
        ledger::strike(&mut transaction, server, game, &struck).await?;
        seasons::result_annulled(&mut transaction, server, &struck, self.clock.now()).await?;
        tournaments::changed(&mut transaction, server, self.clock.now()).await?;
        transaction.commit().await?;
        tracing::info!(%game, moderator = %caller.id(), "a moderator annulled the result");
        Ok(())
    }

    /// Bars a person on the caller's server or, with `None`, lifts their bar. Returns the bar that
    /// was in force before.
    pub async fn set_bar(
        &self,
        caller: &Caller,
        user: UserId,
        bar: Option<Bar>,
    ) -> Result<Option<Bar>> {
        let server = caller.moderated_server()?;
        let mut transaction = self.store.begin().await?;
        let before = transaction.bar(server, user, self.now()).await?;
        transaction.set_bar(server, user, bar).await?;
        seasons::ladder_changed(&mut transaction, server, self.clock.now()).await?;
        transaction.record_use(Some(server), &[], self.clock.now()).await?;
        transaction.commit().await?;
        tracing::info!(%server, moderator = %caller.id(), %user, ?bar, "a moderator set a bar");
        Ok(before)
    }

    pub async fn check_not_barred(&self, server: ServerId, user: UserId) -> Result<()> {
        match self.store.bar(server, user, self.now()).await? {
            Some(Bar { until }) => Err(ResultsError::Barred { user, until }.into()),
            None => Ok(()),
        }
    }
}
