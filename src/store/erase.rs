//! Deleting what is kept about people and servers, and leaving no copy in the database's files.
//!
//! `secure_delete` zeroes a deleted row. That misses two kinds of copy: old versions of its page in
//! the write-ahead log, and what SQLite left in a page's unused space when it moved the row.

use super::{Moment, Result, ServerId, Store, Transaction, UserId};

impl Transaction {
    /// Records that a server and some people use the bot, which puts off the expiry of their data.
    pub async fn record_use(
        &mut self,
        server: Option<ServerId>,
        users: &[UserId],
        now: Moment,
    ) -> Result<()> {
        let server = server.map(|server| ("server", server.0));
        let people: Vec<_> = users.iter().map(|user| ("person", user.0)).collect();
        for (kind, id) in server.into_iter().chain(people) {
            let query =
                sqlx::query("INSERT OR REPLACE INTO last_use (kind, id, at) VALUES (?, ?, ?)");
            query.bind(kind).bind(id.cast_signed()).bind(now).execute(&mut *self.0).await?;
        }
        Ok(())
    }

    /// Runs a statement whose only parameter is an id, and returns how many rows it deleted.
    async fn delete(&mut self, statement: &'static str, id: u64) -> Result<u64> {
        let query = sqlx::query(statement).bind(id.cast_signed());
        Ok(query.execute(&mut *self.0).await?.rows_affected())
    }

    async fn delete_preferences(&mut self, user: UserId) -> Result<()> {
        self.delete("DELETE FROM people WHERE user = ?", user.0).await?;
        self.delete("DELETE FROM last_use WHERE kind = 'person' AND id = ?", user.0).await?;
        Ok(())
    }

    /// Deletes a person's places in queues and tournaments, and their titles. The standing messages
    /// of their servers may show them, so those servers' jobs are made due.
    async fn forget_in_clubs(&mut self, user: UserId) -> Result<()> {
        let wake = sqlx::query(
            "UPDATE jobs SET due_at = 0, version = version + 1 WHERE server IN (
                 SELECT server FROM queue WHERE user = ?1
                 UNION SELECT server FROM tournament_entries WHERE user = ?1
                 UNION SELECT server FROM standings WHERE user = ?1)",
        );
        wake.bind(user).execute(&mut *self.0).await?;
        self.delete("DELETE FROM queue WHERE user = ?", user.0).await?;
        self.delete("DELETE FROM tournament_entries WHERE user = ?", user.0).await?;
        self.delete("DELETE FROM titles WHERE user = ?", user.0).await?;
        Ok(())
    }

    /// Deletes all that is kept of a server outside its games, and returns the number of standings.
    async fn delete_server(&mut self, server: ServerId) -> Result<u64> {
        self.delete("DELETE FROM servers WHERE server = ?", server.0).await?;
        self.delete("DELETE FROM last_use WHERE kind = 'server' AND id = ?", server.0).await?;
        self.delete("DELETE FROM clubs WHERE server = ?", server.0).await?;
        self.delete("DELETE FROM seasons WHERE server = ?", server.0).await?;
        self.delete("DELETE FROM tournaments WHERE server = ?", server.0).await?;
        self.delete("DELETE FROM posts WHERE server = ?", server.0).await?;
        self.delete("DELETE FROM jobs WHERE server = ?", server.0).await?;
        self.delete("DELETE FROM bars WHERE server = ?", server.0).await?;
        self.delete("DELETE FROM results WHERE server = ?", server.0).await?;
        self.delete("DELETE FROM standings WHERE server = ?", server.0).await
    }

    /// Moves the standings to fresh pages, so that the old ones are zeroed whole. No other table
    /// holds names uncompressed.
    async fn rewrite_standings(&mut self) -> Result<()> {
        let query = sqlx::query(
            "CREATE TABLE standings_copy AS SELECT * FROM standings;
             DELETE FROM standings;
             INSERT INTO standings SELECT * FROM standings_copy;
             DROP TABLE standings_copy",
        );
        query.execute(&mut *self.0).await?;
        Ok(())
    }
}

impl Store {
    /// Deletes a person's preferences and standings, and takes their id off their results. The rows
    /// stay, as their rivals' ratings follow from them.
    pub async fn forget(&self, user: UserId) -> Result<()> {
        let mut transaction = self.begin().await?;
        transaction.delete_preferences(user).await?;
        transaction.forget_in_clubs(user).await?;
        transaction.delete("UPDATE results SET user = NULL WHERE user = ?", user.0).await?;
        if transaction.delete("DELETE FROM standings WHERE user = ?", user.0).await? > 0 {
            transaction.rewrite_standings().await?;
        }
        transaction.commit().await
    }

    /// Deletes all of a server's games, its settings and its standings. Returns the number of games.
    pub async fn forget_server(&self, server: ServerId) -> Result<u64> {
        let mut transaction = self.begin().await?;
        let games = transaction.delete("DELETE FROM games WHERE server = ?", server.0).await?;
        transaction.delete_server(server).await?;
        transaction.commit().await?;
        Ok(games)
    }

    /// Deletes the settings and standings of servers, and the preferences of people, that have no
    /// open game and were last used before `cutoff`. Returns how many, which is at most `most`.
    pub async fn expire_unused(&self, cutoff: Moment, most: u32) -> Result<u64> {
        let mut transaction = self.begin().await?;
        let query = sqlx::query_as(
            "SELECT kind = 'server', id FROM last_use
             WHERE at < ? AND CASE kind
                 WHEN 'server' THEN NOT EXISTS (SELECT 1 FROM games WHERE server = last_use.id AND open)
                 ELSE NOT EXISTS (SELECT 1 FROM members WHERE user = last_use.id AND open)
             END
             LIMIT ?",
        );
        let unused: Vec<(bool, i64)> =
            query.bind(cutoff).bind(most).fetch_all(&mut *transaction.0).await?;
        let mut standings = 0;
        for &(is_server, id) in &unused {
            if is_server {
                standings += transaction.delete_server(ServerId(id.cast_unsigned())).await?;
            } else {
                transaction.delete_preferences(UserId(id.cast_unsigned())).await?;
            }
        }
        if standings > 0 {
            transaction.rewrite_standings().await?;
        }
        transaction.commit().await?;
        Ok(unused.len() as u64)
    }

    /// Moves the write-ahead log into the database, and empties it. Returns `false` if a reader,
    /// such as a backup, was in the way.
    pub async fn empty_log(&self) -> Result<bool> {
        let query = sqlx::query_scalar("PRAGMA wal_checkpoint(TRUNCATE)");
        let was_blocked: bool = query.fetch_one(&self.writer).await?;
        Ok(!was_blocked)
    }

    /// Builds the whole file anew from its rows. This is too slow for a running bot.
    pub async fn rebuild(&self) -> Result<()> {
        sqlx::query("VACUUM").execute(&self.writer).await?;
        Ok(())
    }
}
