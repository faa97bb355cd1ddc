//! Each person's results on each server.

use sqlx::SqliteExecutor;

use super::{Result, ServerId, Store, Transaction, UserId};

/// One person's results on one server.
#[derive(Debug, Clone, PartialEq, sqlx::FromRow)]
pub struct Standing {
    pub user: UserId,
    /// Their name when they last finished a game.
    pub name: String,
    pub games: u32,
    pub wins: u32,
    /// The games with another person in them.
    pub rated_games: u32,
    pub skill: f64,
    pub uncertainty: f64,
    /// The one number that is shown and sorted by.
    pub rating: i32,
}

async fn find(
    executor: impl SqliteExecutor<'_>,
    server: ServerId,
    user: UserId,
) -> Result<Option<Standing>> {
    let query = sqlx::query_as("SELECT * FROM standings WHERE server = ? AND user = ?");
    Ok(query.bind(server).bind(user).fetch_optional(executor).await?)
}

impl Transaction {
    pub async fn standing(&mut self, server: ServerId, user: UserId) -> Result<Option<Standing>> {
        find(&mut *self.0, server, user).await
    }

    pub async fn save_standing(&mut self, server: ServerId, standing: &Standing) -> Result<()> {
        sqlx::query(
            "INSERT OR REPLACE INTO standings
                 (server, user, name, games, wins, rated_games, skill, uncertainty, rating)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )
        .bind(server)
        .bind(standing.user)
        .bind(&standing.name)
        .bind(standing.games)
        .bind(standing.wins)
        .bind(standing.rated_games)
        .bind(standing.skill)
        .bind(standing.uncertainty)
        .bind(standing.rating)
        .execute(&mut *self.0)
        .await?;
        Ok(())
    }
}

impl Store {
    pub async fn standing(&self, server: ServerId, user: UserId) -> Result<Option<Standing>> {
        find(&self.readers, server, user).await
    }

    /// The `most` best rated people of a server, best first.
    pub async fn leaders(&self, server: ServerId, most: u32) -> Result<Vec<Standing>> {
        let query = sqlx::query_as(
            "SELECT * FROM standings WHERE server = ? AND rated_games > 0
             ORDER BY rating DESC, wins DESC LIMIT ?",
        );
        Ok(query.bind(server).bind(most).fetch_all(&self.readers).await?)
    }
}
