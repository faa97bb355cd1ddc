//! Entering the games that finished before there was a ledger. The standings have counted them
//! already, so their rows say what was counted, and change no standing.

use std::time::Duration;

use super::{Results, placing, read_history};
use crate::service::Result;
use crate::service::game::StoredGame;
use crate::store::{self, GameId, Transaction};

const BATCH: u32 = 20;
/// Between batches, so that players' writes come first.
const PAUSE: Duration = Duration::from_millis(50);
const DELAY_AFTER_FAILURE: Duration = Duration::from_secs(60);

impl Results {
    /// Returns once every such game has been entered. After a crash it goes on where it was.
    pub(in crate::service) async fn carry_over(&self) {
        loop {
            match self.carry_over_batch().await {
                Ok(0) => return,
                Ok(_) => tokio::time::sleep(PAUSE).await,
                Err(_) => tokio::time::sleep(DELAY_AFTER_FAILURE).await,
            }
        }
    }

    async fn carry_over_batch(&self) -> Result<usize> {
        let games = self.store.games_to_carry_over(BATCH).await?;
        for &game in &games {
            self.carry_over_game(game).await?;
        }
        Ok(games.len())
    }

    async fn carry_over_game(&self, game: GameId) -> Result<()> {
        let row = match self.store.game::<StoredGame, ()>(game).await {
            Err(store::Error::Damaged(_) | store::Error::NewerDocument(_)) => None,
            row => row?,
        };
        let mut transaction = self.store.begin().await?;
        // If it has changed since it was read, someone in it may have been forgotten.
        let version = row.as_ref().map(|row| row.version);
        if transaction.take_game_to_carry_over(game, version).await?
            && let Some(row) = row
            // A game that was set aside may have been restored, and entered at its end.
            && transaction.results_of_game(game).await?.is_empty()
        {
            let stored = StoredGame { id: game, downtime: self.clock.downtime(), ..row.state };
            enter_as_counted(&mut transaction, &stored).await?;
        }
        Ok(transaction.commit().await?)
    }
}

/// Version 0.1.0 counted a game for whoever had a seat at its end, in the board's order.
async fn enter_as_counted(transaction: &mut Transaction, stored: &StoredGame) -> Result<()> {
    let (Some(server), Some(position)) = (stored.location.server, stored.position()) else {
        return Ok(());
    };
    let results = placing::results(stored, &read_history(transaction, stored).await?);
    for (place, seat) in (1..).zip(position.ranking()) {
        let Some(result) = results.iter().find(|result| result.seat == seat) else { continue };
        let (counted, won, rated, carried_over) = (true, place == 1, false, true);
        let result =
            store::GameResult { place, counted, won, rated, carried_over, ..result.clone() };
        transaction.insert_result(server, &result).await?;
    }
    Ok(())
}
