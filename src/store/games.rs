//! Games: their snapshots, and the indexes that find one without reading the rest.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{
    ChannelId, Error, GameId, Moment, Result, ServerId, Store, Transaction, UserId, codec,
};

/// What a game is looked up by.
#[derive(Debug, Clone, Copy)]
pub struct Listing {
    pub server: Option<ServerId>,
    pub channel: ChannelId,
    /// When its next timer ends.
    pub due_at: Option<Moment>,
    /// When it ended, and gave up its channel.
    pub closed_at: Option<Moment>,
}

/// A game as it was stored.
pub struct Loaded<State, Outbox> {
    pub version: u32,
    pub state: State,
    pub outbox: Outbox,
}

impl Transaction {
    /// Stores version 0 of a new game, and notes that its messages are owed.
    pub async fn insert_game(
        &mut self,
        listing: Listing,
        state: &impl Serialize,
        now: Moment,
    ) -> Result<GameId> {
        let query = sqlx::query_scalar(
            "INSERT INTO games (version, server, channel, open, due_at, owed_at, state)
             VALUES (0, ?, ?, TRUE, ?, ?, ?) RETURNING id",
        );
        let query = query.bind(listing.server).bind(listing.channel).bind(listing.due_at);
        Ok(query.bind(now).bind(codec::pack(state)?).fetch_one(&mut *self.0).await?)
    }

    /// Replaces `version` of a game with the next, and notes that its messages are owed.
    pub async fn update_game(
        &mut self,
        game: GameId,
        version: u32,
        listing: Listing,
        state: &impl Serialize,
        now: Moment,
    ) -> Result<()> {
        let query = sqlx::query(
            "UPDATE games SET version = version + 1, channel = ?, open = ?, due_at = ?,
                              closed_at = ?, owed_at = ?, state = ?
             WHERE id = ? AND version = ?",
        );
        let query = query.bind(listing.channel).bind(listing.closed_at.is_none());
        let query = query.bind(listing.due_at).bind(listing.closed_at).bind(now);
        let query = query.bind(codec::pack(state)?).bind(game).bind(version);
        match query.execute(&mut *self.0).await?.rows_affected() {
            0 => Err(Error::Conflict),
            _ => Ok(()),
        }
    }

    pub async fn set_members(&mut self, game: GameId, users: &[UserId], open: bool) -> Result<()> {
        sqlx::query("DELETE FROM members WHERE game = ?").bind(game).execute(&mut *self.0).await?;
        for user in users {
            let query = sqlx::query("INSERT INTO members VALUES (?, ?, ?)");
            query.bind(game).bind(user).bind(open).execute(&mut *self.0).await?;
        }
        Ok(())
    }
}

impl Store {
    pub async fn game<State, Outbox>(&self, game: GameId) -> Result<Option<Loaded<State, Outbox>>>
    where
        State: DeserializeOwned,
        Outbox: DeserializeOwned + Default,
    {
        let query = sqlx::query_as("SELECT version, state, outbox FROM games WHERE id = ?");
        let row: Option<(u32, Vec<u8>, Option<Vec<u8>>)> =
            query.bind(game).fetch_optional(&self.readers).await?;
        let Some((version, state, outbox)) = row else { return Ok(None) };
        // Without its outbox a game only sends its messages anew.
        let outbox = outbox.and_then(|line| codec::decode(str::from_utf8(&line).ok()?).ok());
        let outbox = outbox.unwrap_or_default();
        Ok(Some(Loaded { version, state: codec::unpack(&state)?, outbox }))
    }

    /// Records how far delivery has got.
    pub async fn save_outbox(&self, game: GameId, outbox: &impl Serialize) -> Result<()> {
        let query = sqlx::query("UPDATE games SET outbox = ? WHERE id = ?");
        query.bind(codec::encode(outbox)?).bind(game).execute(&self.writer).await?;
        Ok(())
    }

    /// Records the outbox, and that nothing more is owed for `version` before `retry_at`.
    pub async fn settle(
        &self,
        game: GameId,
        version: u32,
        outbox: &impl Serialize,
        retry_at: Option<Moment>,
    ) -> Result<()> {
        let query = sqlx::query(
            "UPDATE games SET outbox = ?, owed_at = iif(version = ?, ?, owed_at) WHERE id = ?",
        );
        let query = query.bind(codec::encode(outbox)?).bind(version).bind(retry_at).bind(game);
        query.execute(&self.writer).await?;
        Ok(())
    }

    /// Stops a game's timers and frees its channel. Until it is pruned, its state stays for repair.
    pub async fn set_aside(&self, game: GameId, now: Moment) -> Result<()> {
        let query = sqlx::query(
            "UPDATE games SET open = FALSE, due_at = NULL, owed_at = NULL,
                              closed_at = coalesce(closed_at, ?)
             WHERE id = ?",
        );
        query.bind(now).bind(game).execute(&self.writer).await?;
        Ok(())
    }

    pub async fn delete_game(&self, game: GameId) -> Result<()> {
        sqlx::query("DELETE FROM games WHERE id = ?").bind(game).execute(&self.writer).await?;
        Ok(())
    }

    /// Deletes up to `most` games that ended before `cutoff`, and says how many.
    pub async fn prune(&self, cutoff: Moment, most: u32) -> Result<u64> {
        let query = sqlx::query(
            "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE closed_at < ? LIMIT ?)",
        );
        Ok(query.bind(cutoff).bind(most).execute(&self.writer).await?.rows_affected())
    }

    /// Up to `most` games with something owed, and as many with a timer that has ended.
    pub async fn needing_attention(&self, now: Moment, most: u32) -> Result<Vec<GameId>> {
        let query = sqlx::query_scalar(
            "SELECT * FROM (SELECT id FROM games WHERE owed_at <= ?1 ORDER BY owed_at LIMIT ?2)
             UNION ALL
             SELECT * FROM (SELECT id FROM games WHERE due_at <= ?1 ORDER BY due_at LIMIT ?2)",
        );
        Ok(query.bind(now).bind(most).fetch_all(&self.readers).await?)
    }

    /// A channel's open game, or else its latest.
    pub async fn game_in(&self, channel: ChannelId) -> Result<Option<GameId>> {
        let query = sqlx::query_scalar(
            "SELECT coalesce((SELECT id FROM games WHERE channel = ?1 AND open),
                             (SELECT max(id) FROM games WHERE channel = ?1))",
        );
        Ok(query.bind(channel).fetch_one(&self.readers).await?)
    }

    /// A server's open games, oldest first.
    pub async fn games_on(&self, server: ServerId) -> Result<Vec<GameId>> {
        let query =
            sqlx::query_scalar("SELECT id FROM games WHERE server = ? AND open ORDER BY id");
        Ok(query.bind(server).fetch_all(&self.readers).await?)
    }

    /// The open games in which `user` is seated, or else the closed ones.
    pub async fn games_of(&self, user: UserId, open: bool) -> Result<Vec<GameId>> {
        let query = sqlx::query_scalar("SELECT game FROM members WHERE user = ? AND open = ?");
        Ok(query.bind(user).bind(open).fetch_all(&self.readers).await?)
    }
}
