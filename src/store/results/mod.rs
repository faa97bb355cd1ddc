//! The ledger of results: a row for each person and finished game. Times are Unix seconds.

mod carry_over;
mod row;

use std::ops::Range;

use sqlx::SqliteExecutor;

pub use row::{Departure, GameResult};
pub(super) use row::{variant, variant_name};

use super::{GameId, Result, ServerId, Store, Transaction, UserId};

/// A query for whole rows, with each person's name.
macro_rules! select_results {
    ($rest:literal) => {
        concat!(
            "SELECT results.*, name FROM results LEFT JOIN standings USING (server, user) ",
            $rest
        )
    };
}

async fn of_game(executor: impl SqliteExecutor<'_>, game: GameId) -> Result<Vec<GameResult>> {
    let query = sqlx::query_as(select_results!("WHERE game = ? ORDER BY id"));
    Ok(query.bind(game).fetch_all(executor).await?)
}

async fn between(
    executor: impl SqliteExecutor<'_>,
    server: ServerId,
    times: Range<i64>,
) -> Result<Vec<GameResult>> {
    let query = sqlx::query_as(select_results!(
        "WHERE server = ? AND ended_at >= ? AND ended_at < ? AND NOT annulled ORDER BY ended_at, id"
    ));
    Ok(query.bind(server).bind(times.start).bind(times.end).fetch_all(executor).await?)
}

impl Transaction {
    pub async fn insert_result(&mut self, server: ServerId, result: &GameResult) -> Result<()> {
        sqlx::query(
            "INSERT INTO results (
                 server, game, user, ended_at, edition, format, tournament, seats, seat, class,
                 place, departure, substitute, turns_played, turns_missed, computer_turns, hints,
                 own_play, counted, won, feats, rated, rating_before, rating_change, repeats,
                 carried_over, annulled)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )
        .bind(server)
        .bind(result.game)
        .bind(result.user)
        .bind(result.ended_at)
        .bind(result.edition)
        .bind(variant_name(result.format))
        .bind(result.tournament)
        .bind(result.seats)
        .bind(variant_name(result.seat))
        .bind(variant_name(result.class))
        .bind(result.place)
        .bind(variant_name(result.departure))
        .bind(result.substitute)
        .bind(result.turns_played)
        .bind(result.turns_missed)
        .bind(result.computer_turns)
        .bind(result.hints)
        .bind(result.own_play)
        .bind(result.counted)
        .bind(result.won)
        .bind(result.feats)
        .bind(result.rated)
        .bind(result.rating_before)
        .bind(result.rating_change)
        .bind(&result.repeats[..])
        .bind(result.carried_over)
        .bind(result.annulled)
        .execute(&mut *self.0)
        .await?;
        Ok(())
    }

    /// Stores what a rated row's rating was computed from, and what came of it.
    pub async fn update_rating(&mut self, result: &GameResult) -> Result<()> {
        let query = sqlx::query(
            "UPDATE results SET rating_before = ?, rating_change = ?, repeats = ?
             WHERE game = ? AND seat = ? AND rated",
        );
        let query = query.bind(result.rating_before).bind(result.rating_change);
        let query = query.bind(&result.repeats[..]).bind(result.game);
        query.bind(variant_name(result.seat)).execute(&mut *self.0).await?;
        Ok(())
    }

    /// Marks a game's rows as annulled. Returns `false` if `server` has none that were not already.
    pub async fn annul_results(&mut self, server: ServerId, game: GameId) -> Result<bool> {
        let query = sqlx::query(
            "UPDATE results SET annulled = TRUE WHERE game = ? AND +server = ? AND NOT annulled",
        );
        Ok(query.bind(game).bind(server).execute(&mut *self.0).await?.rows_affected() > 0)
    }

    /// A game's rows, best place first.
    pub async fn results_of_game(&mut self, game: GameId) -> Result<Vec<GameResult>> {
        of_game(&mut *self.0, game).await
    }

    /// The rows of the games that ended in `times` and are not annulled, oldest first. A game's
    /// rows are adjacent.
    pub async fn results_between(
        &mut self,
        server: ServerId,
        times: Range<i64>,
    ) -> Result<Vec<GameResult>> {
        between(&mut *self.0, server, times).await
    }

    /// The rated rows that were entered after those of `game` and are not annulled, oldest first.
    pub async fn rated_results_after(
        &mut self,
        server: ServerId,
        game: GameId,
    ) -> Result<Vec<GameResult>> {
        let query = sqlx::query_as(select_results!(
            "WHERE server = ? AND id > (SELECT max(id) FROM results WHERE game = ?)
               AND rated AND NOT annulled ORDER BY id"
        ));
        Ok(query.bind(server).bind(game).fetch_all(&mut *self.0).await?)
    }

    /// How many games that ended after `since` were rated for both people. A forgotten rival of `one`
    /// is taken to be `other`, or `forget-me` would make every game a first meeting.
    pub async fn count_meetings(
        &mut self,
        server: ServerId,
        [one, other]: [UserId; 2],
        since: i64,
    ) -> Result<u32> {
        let query = sqlx::query_scalar(
            "SELECT count(DISTINCT game) FROM results AS own
             CROSS JOIN results AS theirs INDEXED BY results_by_game USING (game)
             WHERE own.user = ?1 AND own.server = ?2 AND own.ended_at > ?3 AND own.rated
               AND NOT own.annulled AND ifnull(theirs.user, ?4) = ?4 AND theirs.rated",
        );
        Ok(query.bind(one).bind(server).bind(since).bind(other).fetch_one(&mut *self.0).await?)
    }

    /// When a person's latest rated game ended that is not annulled.
    pub async fn last_rated_at(&mut self, server: ServerId, user: UserId) -> Result<Option<i64>> {
        let query = sqlx::query_scalar(
            "SELECT max(ended_at) FROM results WHERE user = ? AND server = ? AND rated AND NOT annulled",
        );
        Ok(query.bind(user).bind(server).fetch_one(&mut *self.0).await?)
    }
}

impl Store {
    /// A game's rows, best place first.
    pub async fn results_of_game(&self, game: GameId) -> Result<Vec<GameResult>> {
        of_game(&self.readers, game).await
    }

    /// The server whose ledger has a game.
    pub async fn server_of_result(&self, game: GameId) -> Result<Option<ServerId>> {
        let query = sqlx::query_scalar("SELECT server FROM results WHERE game = ? LIMIT 1");
        Ok(query.bind(game).fetch_optional(&self.readers).await?)
    }

    /// Like [`Transaction::results_between`].
    pub async fn results_between(
        &self,
        server: ServerId,
        times: Range<i64>,
    ) -> Result<Vec<GameResult>> {
        between(&self.readers, server, times).await
    }

    /// Up to `most` of a server's games that counted for somebody, or for `user` if there is one,
    /// newest first, after the first `skip`.
    pub async fn recent_results(
        &self,
        server: ServerId,
        user: Option<UserId>,
        skip: u32,
        most: u32,
    ) -> Result<Vec<GameId>> {
        let query = match user {
            Some(user) => sqlx::query_scalar(
                "SELECT game FROM results WHERE user = ? AND server = ? AND counted
                 ORDER BY ended_at DESC, id DESC LIMIT ? OFFSET ?",
            )
            .bind(user),
            None => sqlx::query_scalar(
                "SELECT DISTINCT game FROM results INDEXED BY results_by_time
                 WHERE server = ? AND counted
                 ORDER BY ended_at DESC, id DESC LIMIT ? OFFSET ?",
            ),
        };
        Ok(query.bind(server).bind(most).bind(skip).fetch_all(&self.readers).await?)
    }

    /// The counted rows of the games that counted for `user` and are not annulled: their own, and
    /// their rivals'. A game's rows are adjacent.
    pub async fn results_with(&self, server: ServerId, user: UserId) -> Result<Vec<GameResult>> {
        let query = sqlx::query_as(select_results!(
            "WHERE counted AND game IN (
                 SELECT game FROM results WHERE user = ? AND server = ? AND counted AND NOT annulled)
             ORDER BY game, id"
        ));
        Ok(query.bind(user).bind(server).fetch_all(&self.readers).await?)
    }
}
