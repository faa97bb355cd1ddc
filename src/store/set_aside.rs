//! Games that are out of play but kept, so that an operator can restore them.

use std::path::Path;

use serde::de::DeserializeOwned;
use sqlx::{ConnectOptions, Connection};

use super::{
    ChannelId, Error, GameId, Moment, Result, ServerId, Store, Transaction, codec, compatibility,
    options,
};

impl Transaction {
    pub async fn clear_set_aside(&mut self, game: GameId) -> Result<()> {
        sqlx::query("DELETE FROM set_aside WHERE game = ?")
            .bind(game)
            .execute(&mut *self.0)
            .await?;
        Ok(())
    }
}

impl Store {
    /// Stops an open game's timers, frees its channel, and keeps it from being pruned. A game that
    /// had already ended is left to be pruned as usual.
    pub async fn set_aside(&self, game: GameId, now: Moment) -> Result<()> {
        let mut transaction = self.begin().await?;
        let record = sqlx::query(
            "INSERT OR REPLACE INTO set_aside (game, checked)
             SELECT id, TRUE FROM games WHERE id = ? AND open",
        );
        record.bind(game).execute(&mut *transaction.0).await?;
        let close = sqlx::query(
            "UPDATE games SET open = FALSE, due_at = NULL, owed_at = NULL,
                              closed_at = coalesce(closed_at, ?)
             WHERE id = ?",
        );
        close.bind(now).bind(game).execute(&mut *transaction.0).await?;
        transaction.commit().await
    }

    /// The id, server and channel of each game that is known to be set aside, oldest first.
    pub async fn set_aside_games(&self) -> Result<Vec<(GameId, Option<ServerId>, ChannelId)>> {
        let query = sqlx::query_as(
            "SELECT id, server, channel FROM set_aside CROSS JOIN games ON id = game
             WHERE checked ORDER BY game",
        );
        Ok(query.fetch_all(&self.readers).await?)
    }

    /// Up to `most` games that version 0.1.0 closed, and that may be either finished or set aside.
    pub async fn unchecked_games(&self, most: u32) -> Result<Vec<GameId>> {
        let query = sqlx::query_scalar("SELECT game FROM set_aside WHERE NOT checked LIMIT ?");
        Ok(query.bind(most).fetch_all(&self.readers).await?)
    }

    /// Records what some of [`Store::unchecked_games`] turned out to be.
    pub async fn record_checked(&self, finished: &[GameId], set_aside: &[GameId]) -> Result<()> {
        let mut transaction = self.begin().await?;
        for &game in finished {
            transaction.clear_set_aside(game).await?;
        }
        for game in set_aside {
            let query = sqlx::query("UPDATE set_aside SET checked = TRUE WHERE game = ?");
            query.bind(game).execute(&mut *transaction.0).await?;
        }
        transaction.commit().await
    }

    /// Replaces a game's snapshot and history with those in `backup`, where the game must be open
    /// and must decode as a `State`. Its delivery state is kept, as Discord still has those messages.
    pub async fn copy_game_from<State: DeserializeOwned>(
        &self,
        backup: &Path,
        game: GameId,
    ) -> Result<()> {
        let copy = read_game::<State>(backup, game).await;
        let (state, history) = copy
            .map_err(|error| Error::Other(format!("the backup {}: {error}", backup.display())))?;

        let mut transaction = self.begin().await?;
        let update = sqlx::query("UPDATE games SET version = version + 1, state = ? WHERE id = ?");
        update.bind(state).bind(game).execute(&mut *transaction.0).await?;
        let delete = sqlx::query("DELETE FROM history WHERE game = ?");
        delete.bind(game).execute(&mut *transaction.0).await?;
        for (last, entries, frames) in history {
            let insert = sqlx::query(
                "INSERT INTO history (game, last, entries, frames) VALUES (?, ?, ?, ?)",
            );
            let insert = insert.bind(game).bind(last).bind(entries).bind(frames);
            insert.execute(&mut *transaction.0).await?;
        }
        transaction.commit().await
    }
}

/// The `last`, `entries` and `frames` columns.
type HistoryRow = (u32, Vec<u8>, Option<Vec<u8>>);

async fn read_game<State: DeserializeOwned>(
    backup: &Path,
    game: GameId,
) -> Result<(Vec<u8>, Vec<HistoryRow>)> {
    if !backup.is_file() {
        return Err(Error::Other("there is no such file".into()));
    }
    let mut connection = options(backup).pragma("query_only", "on").connect().await?;
    let outcome = async {
        compatibility::check(&mut connection).await?;
        let query = sqlx::query_scalar("SELECT state FROM games WHERE id = ? AND open");
        let state: Option<Vec<u8>> = query.bind(game).fetch_optional(&mut connection).await?;
        let state = state.ok_or_else(|| Error::Other(format!("game {game} is not open in it")))?;
        codec::unpack::<State>(&state)?;
        let query = sqlx::query_as("SELECT last, entries, frames FROM history WHERE game = ?");
        Ok((state, query.bind(game).fetch_all(&mut connection).await?))
    }
    .await;
    connection.close().await?;
    outcome
}
