//! The people who are kept out of each server's games and standings. Times are Unix seconds.

use sqlx::SqliteExecutor;

use super::{Result, ServerId, Store, Transaction, UserId};

/// A bar that is in force.
#[derive(Debug, Clone, Copy, PartialEq, Eq, sqlx::FromRow)]
pub struct Bar {
    /// `None` for good.
    pub until: Option<i64>,
}

async fn find(
    executor: impl SqliteExecutor<'_>,
    server: ServerId,
    user: UserId,
    now: i64,
) -> Result<Option<Bar>> {
    let query = sqlx::query_as(
        "SELECT until FROM bars WHERE server = ? AND user = ? AND (until IS NULL OR until > ?)",
    );
    Ok(query.bind(server).bind(user).bind(now).fetch_optional(executor).await?)
}

impl Transaction {
    pub async fn bar(&mut self, server: ServerId, user: UserId, now: i64) -> Result<Option<Bar>> {
        find(&mut *self.0, server, user, now).await
    }

    /// Replaces a person's bar or, with `None`, lifts it.
    pub async fn set_bar(
        &mut self,
        server: ServerId,
        user: UserId,
        bar: Option<Bar>,
    ) -> Result<()> {
        let delete = sqlx::query("DELETE FROM bars WHERE server = ? AND user = ?");
        delete.bind(server).bind(user).execute(&mut *self.0).await?;
        if let Some(bar) = bar {
            let insert = sqlx::query("INSERT INTO bars (server, user, until) VALUES (?, ?, ?)");
            insert.bind(server).bind(user).bind(bar.until).execute(&mut *self.0).await?;
        }
        Ok(())
    }
}

impl Store {
    pub async fn bar(&self, server: ServerId, user: UserId, now: i64) -> Result<Option<Bar>> {
        find(&self.readers, server, user, now).await
    }

    /// Returns how many there were.
    pub async fn delete_ended_bars(&self, now: i64) -> Result<u64> {
        let query = sqlx::query("DELETE FROM bars WHERE until <= ?").bind(now);
        Ok(query.execute(&self.writer).await?.rows_affected())
    }

    /// Deletes a person's bars on every server.
    pub async fn delete_bars_of(&self, user: UserId) -> Result<()> {
        sqlx::query("DELETE FROM bars WHERE user = ?").bind(user).execute(&self.writer).await?;
        Ok(())
    }
}
