//! The games that finished before there was a ledger, and have yet to enter it.

use crate::store::{GameId, Result, Store, Transaction};

impl Transaction {
    /// Takes a game off the list, unless it is no longer at `version`. Returns whether it did.
    pub async fn take_game_to_carry_over(
        &mut self,
        game: GameId,
        version: Option<u32>,
    ) -> Result<bool> {
        let query = sqlx::query(
            "DELETE FROM results_to_carry_over
             WHERE game = ?1 AND (?2 IS NULL OR ?2 = (SELECT version FROM games WHERE id = ?1))",
        );
        Ok(query.bind(game).bind(version).execute(&mut *self.0).await?.rows_affected() > 0)
    }
}

impl Store {
    /// Up to `most` games of the list, newest first.
    pub async fn games_to_carry_over(&self, most: u32) -> Result<Vec<GameId>> {
        let query =
            sqlx::query_scalar("SELECT game FROM results_to_carry_over ORDER BY game DESC LIMIT ?");
        Ok(query.bind(most).fetch_all(&self.readers).await?)
    }
}
