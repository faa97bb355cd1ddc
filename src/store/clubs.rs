//! Each server's club, its queue, and the games that its message lists.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::SqliteExecutor;

use super::{ChannelId, GameId, Result, ServerId, Store, Transaction, UserId, codec};

/// An open game, as far as its indexed columns describe it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, sqlx::FromRow)]
pub struct ListedGame {
    pub id: GameId,
    pub channel: ChannelId,
    pub started: bool,
    /// How many seats anyone may join or claim.
    pub open_seats: u8,
}

async fn club<T: DeserializeOwned>(
    executor: impl SqliteExecutor<'_>,
    server: ServerId,
) -> Result<Option<T>> {
    let query = sqlx::query_scalar("SELECT club FROM clubs WHERE server = ?");
    let line: Option<String> = query.bind(server).fetch_optional(executor).await?;
    line.map(|line| codec::decode(&line)).transpose()
}

/// A damaged entry is left out, so that it cannot stop the queue. Its person can join again.
async fn queue<T: DeserializeOwned>(
    executor: impl SqliteExecutor<'_>,
    server: ServerId,
) -> Result<Vec<T>> {
    let query = sqlx::query_scalar("SELECT entry FROM queue WHERE server = ?");
    let blobs: Vec<Vec<u8>> = query.bind(server).fetch_all(executor).await?;
    Ok(blobs.iter().filter_map(|blob| codec::unpack(blob).ok()).collect())
}

impl Transaction {
    pub async fn club<T: DeserializeOwned>(&mut self, server: ServerId) -> Result<Option<T>> {
        club(&mut *self.0, server).await
    }

    pub async fn save_club(&mut self, server: ServerId, club: &impl Serialize) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO clubs (server, club) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET club = ?2",
        );
        query.bind(server).bind(codec::encode(club)?).execute(&mut *self.0).await?;
        Ok(())
    }

    /// Deletes a club with its queue. Returns whether there was one.
    pub async fn delete_club(&mut self, server: ServerId) -> Result<bool> {
        let query = sqlx::query("DELETE FROM clubs WHERE server = ?").bind(server);
        Ok(query.execute(&mut *self.0).await?.rows_affected() > 0)
    }

    /// The entries of a server's queue, in no particular order.
    pub async fn queue<T: DeserializeOwned>(&mut self, server: ServerId) -> Result<Vec<T>> {
        queue(&mut *self.0, server).await
    }

    pub async fn save_queue_entry(
        &mut self,
        server: ServerId,
        user: UserId,
        entry: &impl Serialize,
    ) -> Result<()> {
        let query =
            sqlx::query("INSERT OR REPLACE INTO queue (server, user, entry) VALUES (?, ?, ?)");
        query.bind(server).bind(user).bind(codec::pack(entry)?).execute(&mut *self.0).await?;
        Ok(())
    }

    /// Returns whether `user` was in the queue.
    pub async fn delete_queue_entry(&mut self, server: ServerId, user: UserId) -> Result<bool> {
        let query = sqlx::query("DELETE FROM queue WHERE server = ? AND user = ?");
        Ok(query.bind(server).bind(user).execute(&mut *self.0).await?.rows_affected() > 0)
    }

    /// Records that a queue has started `game`.
    pub async fn add_queue_game(&mut self, game: GameId) -> Result<()> {
        let query = sqlx::query("INSERT INTO queue_games (game) VALUES (?)");
        query.bind(game).execute(&mut *self.0).await?;
        Ok(())
    }

    /// How many of a person's open games on `server` its queue has started.
    pub async fn count_queue_games(&mut self, server: ServerId, user: UserId) -> Result<u32> {
        let query = sqlx::query_scalar(
            "SELECT count(*) FROM members CROSS JOIN queue_games USING (game)
                                          CROSS JOIN games ON games.id = members.game
             WHERE user = ? AND members.open = TRUE AND server = ?",
        );
        Ok(query.bind(user).bind(server).fetch_one(&mut *self.0).await?)
    }
}

impl Store {
    pub async fn club<T: DeserializeOwned>(&self, server: ServerId) -> Result<Option<T>> {
        club(&self.readers, server).await
    }

    /// The entries of a server's queue, in no particular order.
    pub async fn queue<T: DeserializeOwned>(&self, server: ServerId) -> Result<Vec<T>> {
        queue(&self.readers, server).await
    }

    /// Those of `games` that are open, each with its channel once it has one. It decodes none.
    pub async fn channels_of_open_games(
        &self,
        games: impl Iterator<Item = GameId>,
    ) -> Result<Vec<(GameId, Option<ChannelId>)>> {
        let ids: serde_json::Value = games.map(|game| game.0).collect();
        let query = sqlx::query_as(
            "SELECT id, iif(channel > 0, channel, NULL) FROM games
             WHERE id IN (SELECT value FROM json_each(?)) AND open ORDER BY id",
        );
        Ok(query.bind(ids.to_string()).fetch_all(&self.readers).await?)
    }

    /// A server's open games that have a channel, the newest first. It decodes none.
    pub async fn listed_games(&self, server: ServerId) -> Result<Vec<ListedGame>> {
        let query = sqlx::query_as(
            "SELECT id, channel, coalesce(started, TRUE) AS started, open_seats FROM games
             WHERE server = ? AND open AND channel > 0 ORDER BY id DESC",
        );
        Ok(query.bind(server).fetch_all(&self.readers).await?)
    }
}
