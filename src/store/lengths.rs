//! How long a server's games have taken.

use std::ops::RangeInclusive;

use super::{GameId, Result, ServerId, Store, Transaction};

impl Transaction {
    /// `pace` and `wait` are in seconds.
    pub async fn save_length(
        &mut self,
        game: GameId,
        server: ServerId,
        pace: u32,
        wait: u32,
    ) -> Result<()> {
        let query = sqlx::query(
            "INSERT OR REPLACE INTO game_lengths (game, server, pace, wait) VALUES (?, ?, ?, ?)",
        );
        query.bind(game).bind(server).bind(pace).bind(wait).execute(&mut *self.0).await?;
        Ok(())
    }
}

impl Store {
    /// The waits of up to `most` of a server's latest games whose pace is among `paces`.
    pub async fn latest_waits(
        &self,
        server: ServerId,
        paces: RangeInclusive<u32>,
        most: u32,
    ) -> Result<Vec<u32>> {
        let query = sqlx::query_scalar(
            "SELECT wait FROM game_lengths WHERE server = ? AND pace BETWEEN ? AND ?
             ORDER BY game DESC LIMIT ?",
        );
        let query = query.bind(server).bind(*paces.start()).bind(*paces.end()).bind(most);
        Ok(query.fetch_all(&self.readers).await?)
    }
}
