//! Who has a seat in which game. A row is `open` while the game is one of that person's: until it
//! ends or is set aside, or they resign or leave its server.

use super::{GameId, Result, ServerId, Store, Transaction, UserId};

/// Which of a person's open games to look for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GameFilter {
    All,
    /// Those that have left their lobby.
    Started,
    /// Those that wait for that person.
    Waiting,
    OnServer(ServerId),
    Practice,
}

impl Transaction {
    /// Replaces a game's rows. Each user comes with whether their row is open.
    pub async fn set_members(&mut self, game: GameId, members: &[(UserId, bool)]) -> Result<()> {
        sqlx::query("DELETE FROM members WHERE game = ?").bind(game).execute(&mut *self.0).await?;
        for (user, open) in members {
            let query = sqlx::query("INSERT INTO members (game, user, open) VALUES (?, ?, ?)");
            query.bind(game).bind(user).bind(open).execute(&mut *self.0).await?;
        }
        Ok(())
    }
}

impl Store {
    /// A person's open games: first those that wait for them, and then by their next timer. A game
    /// that has not changed since version 0.1.0 passes `Started` and `Waiting` unchecked.
    pub async fn open_games_of(&self, user: UserId, filter: GameFilter) -> Result<Vec<GameId>> {
        let server = match filter {
            GameFilter::OnServer(server) => Some(server),
            _ => None,
        };
        let query = sqlx::query_scalar(
            "SELECT id FROM (
                 SELECT games.id, server, started, due_at,
                        awaited IS NULL OR ?1 IN (SELECT value FROM json_each(awaited)) AS waits
                 FROM members CROSS JOIN games ON games.id = game
                 WHERE user = ?1 AND members.open = TRUE)
             WHERE (NOT ?2 OR started IS NOT FALSE) AND (NOT ?3 OR waits)
                   AND (?4 IS NULL OR server = ?4) AND (NOT ?5 OR server IS NULL)
             ORDER BY waits DESC, due_at NULLS LAST, id",
        );
        let query = query.bind(user).bind(filter == GameFilter::Started);
        let query = query.bind(filter == GameFilter::Waiting).bind(server);
        let query = query.bind(filter == GameFilter::Practice);
        Ok(query.fetch_all(&self.readers).await?)
    }

    /// The servers on which `user` has an open game.
    pub async fn servers_of(&self, user: UserId) -> Result<Vec<ServerId>> {
        let query = sqlx::query_scalar(
            "SELECT DISTINCT server FROM members CROSS JOIN games ON games.id = game
             WHERE user = ? AND members.open = TRUE AND server IS NOT NULL",
        );
        Ok(query.bind(user).fetch_all(&self.readers).await?)
    }

    pub async fn count_open_games_of(&self, user: UserId) -> Result<u32> {
        let query =
            sqlx::query_scalar("SELECT count(*) FROM members WHERE user = ? AND open = TRUE");
        Ok(query.bind(user).fetch_one(&self.readers).await?)
    }

    /// Every game in which `user` has a seat, open or not.
    pub async fn all_games_of(&self, user: UserId) -> Result<Vec<GameId>> {
        let query = sqlx::query_scalar("SELECT game FROM members WHERE user = ?");
        Ok(query.bind(user).fetch_all(&self.readers).await?)
    }

    /// Closes one row, if its game is still at `version`.
    pub async fn close_member(&self, game: GameId, version: u32, user: UserId) -> Result<()> {
        let query = sqlx::query(
            "UPDATE members SET open = FALSE
             WHERE game = ?1 AND user = ?2 AND (SELECT version FROM games WHERE id = ?1) = ?3",
        );
        query.bind(game).bind(user).bind(version).execute(&self.writer).await?;
        Ok(())
    }
}
