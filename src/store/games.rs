//! Games: their snapshots, and the indexes that find one without reading the rest.
//!
//! Two columns need a word: `owed_at` is when the game next has pending work (computer turns or
//! delivery), and `outbox` is its delivery state.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{
    ChannelId, Error, GameId, Moment, Result, ServerId, Shard, Store, Transaction, UserId, codec,
};

/// The columns by which a game is found without decoding its snapshot.
#[derive(Debug, Clone)]
pub struct GameIndex {
    pub server: Option<ServerId>,
    pub channel: ChannelId,
    /// When its next timer ends.
    pub due_at: Option<Moment>,
    /// When it ended, and gave up its channel.
    pub closed_at: Option<Moment>,
    /// Whether it has left its lobby.
    pub started: bool,
    /// How many seats anyone may join or claim.
    pub open_seats: u8,
    /// The people whom it waits for.
    pub awaited: Vec<UserId>,
}

impl GameIndex {
    fn awaited_json(&self) -> String {
        self.awaited
            .iter()
            .map(|user| user.0.cast_signed())
            .collect::<serde_json::Value>()
            .to_string()
    }
}

/// A game as it was stored.
pub struct GameRow<State, Delivered> {
    pub version: u32,
    /// Whether it holds its channel: it is neither over nor set aside.
    pub open: bool,
    pub state: State,
    pub delivered: Delivered,
}

/// The `version`, `open`, `state` and `outbox` columns.
type Columns = (u32, bool, Vec<u8>, Option<Vec<u8>>);

impl Transaction {
    /// Stores version 0 of a new game, and marks it as having pending work.
    pub async fn insert_game(
        &mut self,
        index: GameIndex,
        state: &impl Serialize,
        now: Moment,
    ) -> Result<GameId> {
        let query = sqlx::query_scalar(
            "INSERT INTO games (version, server, channel, open, due_at, started, awaited, open_seats,
                                owed_at, state)
             VALUES (0, ?, ?, TRUE, ?, ?, ?, ?, ?, ?) RETURNING id",
        );
        let query = query.bind(index.server).bind(index.channel).bind(index.due_at);
        let query = query.bind(index.started).bind(index.awaited_json()).bind(index.open_seats);
        Ok(query.bind(now).bind(codec::pack(state)?).fetch_one(&mut *self.0).await?)
    }

    /// Replaces `version` of a game with the next, and marks it as having pending work.
    pub async fn update_game(
        &mut self,
        game: GameId,
        version: u32,
        index: GameIndex,
        state: &impl Serialize,
        now: Moment,
    ) -> Result<()> {
        let query = sqlx::query(
            "UPDATE games SET version = version + 1, channel = ?, open = ?, due_at = ?,
                              closed_at = ?, owed_at = ?, started = ?, awaited = ?,
                              open_seats = ?, state = ?
             WHERE id = ? AND version = ?",
        );
        let query = query.bind(index.channel).bind(index.closed_at.is_none());
        let query = query.bind(index.due_at).bind(index.closed_at).bind(now);
        let query = query.bind(index.started).bind(index.awaited_json()).bind(index.open_seats);
        let query = query.bind(codec::pack(state)?).bind(game).bind(version);
        match query.execute(&mut *self.0).await?.rows_affected() {
            0 => Err(Error::Conflict),
            _ => Ok(()),
        }
    }
}

impl Store {
    pub async fn game<State, Delivered>(
        &self,
        game: GameId,
    ) -> Result<Option<GameRow<State, Delivered>>>
    where
        State: DeserializeOwned,
        Delivered: DeserializeOwned + Default,
    {
        let query = sqlx::query_as("SELECT version, open, state, outbox FROM games WHERE id = ?");
        let row: Option<Columns> = query.bind(game).fetch_optional(&self.readers).await?;
        let Some((version, open, state, delivered)) = row else { return Ok(None) };
        let line = delivered.unwrap_or_default();
        let delivered = match codec::decode(&String::from_utf8_lossy(&line)) {
            Ok(delivered) => delivered,
            // It is missing or damaged. The game's messages are then sent again.
            Err(Error::Damaged(_)) => Delivered::default(),
            Err(error) => return Err(error),
        };
        Ok(Some(GameRow { version, open, state: codec::unpack(&state)?, delivered }))
    }

    /// Records how far delivery has got.
    pub async fn save_delivery_state(
        &self,
        game: GameId,
        delivered: &impl Serialize,
    ) -> Result<()> {
        let query = sqlx::query("UPDATE games SET outbox = ? WHERE id = ?");
        query.bind(codec::encode(delivered)?).bind(game).execute(&self.writer).await?;
        Ok(())
    }

    /// Stores the delivery state. If the game is still at `version`, it then has no pending work
    /// before `retry_at`, or none at all.
    pub async fn mark_delivered(
        &self,
        game: GameId,
        version: u32,
        delivered: &impl Serialize,
        retry_at: Option<Moment>,
    ) -> Result<()> {
        let query = sqlx::query(
            "UPDATE games SET outbox = ?, owed_at = iif(version = ?, ?, owed_at) WHERE id = ?",
        );
        let query = query.bind(codec::encode(delivered)?).bind(version).bind(retry_at).bind(game);
        query.execute(&self.writer).await?;
        Ok(())
    }

    pub async fn delete_game(&self, game: GameId) -> Result<()> {
        sqlx::query("DELETE FROM games WHERE id = ?").bind(game).execute(&self.writer).await?;
        Ok(())
    }

    /// Deletes up to `most` games that ended before `cutoff`, and returns how many. It never
    /// deletes one that is or may be set aside, or that has yet to enter the ledger of results.
    pub async fn prune(&self, cutoff: Moment, most: u32) -> Result<u64> {
        let query = sqlx::query(
            "DELETE FROM games WHERE id IN (
                 SELECT id FROM games
                 WHERE closed_at < ? AND id NOT IN (SELECT game FROM set_aside)
                   AND id NOT IN (SELECT game FROM results_to_carry_over) LIMIT ?)",
        );
        Ok(query.bind(cutoff).bind(most).execute(&self.writer).await?.rows_affected())
    }

    /// Up to `most` games with pending work, the longest waiting first.
    pub async fn games_with_pending_work(&self, now: Moment, most: u32) -> Result<Vec<GameId>> {
        let query =
            sqlx::query_scalar("SELECT id FROM games WHERE owed_at <= ? ORDER BY owed_at LIMIT ?");
        Ok(query.bind(now).bind(most).fetch_all(&self.readers).await?)
    }

    /// Up to `most` games with a timer that is due, leaving out the servers on the shards in
    /// `skip`. Those shards must all have the same count.
    pub async fn games_with_timer_due(
        &self,
        now: Moment,
        most: u32,
        skip: &[Shard],
    ) -> Result<Vec<GameId>> {
        let query = sqlx::query_scalar(
            "SELECT id FROM games
             WHERE due_at <= ?
               AND (coalesce(server, 0) >> 22) % ? NOT IN (SELECT value FROM json_each(?))
             ORDER BY due_at LIMIT ?",
        );
        let (count, indexes) = Shard::as_parameters(skip);
        let query = query.bind(now).bind(count).bind(indexes).bind(most);
        Ok(query.fetch_all(&self.readers).await?)
    }

    /// Moves a game's next timer to `due_at`, unless the game has changed since `version`.
    pub async fn move_timer(
        &self,
        game: GameId,
        version: u32,
        due_at: Option<Moment>,
    ) -> Result<()> {
        let query = sqlx::query(
            "UPDATE games SET due_at = ?1 WHERE id = ?2 AND version = ?3 AND due_at IS NOT ?1",
        );
        query.bind(due_at).bind(game).bind(version).execute(&self.writer).await?;
        Ok(())
    }

    /// A channel's open game, or else its latest.
    pub async fn game_in(&self, channel: ChannelId) -> Result<Option<GameId>> {
        let query = sqlx::query_scalar(
            "SELECT coalesce((SELECT id FROM games WHERE channel = ?1 AND open),
                             (SELECT max(id) FROM games WHERE channel = ?1))",
        );
        Ok(query.bind(channel).fetch_one(&self.readers).await?)
    }

    /// Up to `most` of a server's open games, oldest first, after the first `skip`.
    pub async fn games_on(&self, server: ServerId, skip: u32, most: u32) -> Result<Vec<GameId>> {
        let query = sqlx::query_scalar(
            "SELECT id FROM games WHERE server = ? AND open ORDER BY id LIMIT ? OFFSET ?",
        );
        Ok(query.bind(server).bind(most).bind(skip).fetch_all(&self.readers).await?)
    }

    pub async fn count_games_on(&self, server: ServerId) -> Result<u32> {
        let query = sqlx::query_scalar("SELECT count(*) FROM games WHERE server = ? AND open");
        Ok(query.bind(server).fetch_one(&self.readers).await?)
    }

    pub async fn open_game_in(&self, channel: ChannelId) -> Result<Option<GameId>> {
        let query = sqlx::query_scalar("SELECT id FROM games WHERE channel = ? AND open");
        Ok(query.bind(channel).fetch_optional(&self.readers).await?)
    }

    /// The open games of every server, and every open practice game.
    pub async fn open_games(&self) -> Result<Vec<GameId>> {
        Ok(sqlx::query_scalar("SELECT id FROM games WHERE open").fetch_all(&self.readers).await?)
    }
}
