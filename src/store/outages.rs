//! The times in which the bot ran but people could not play.

use std::time::Duration;

use super::{Moment, Result, ServerId, Store};

/// The servers whose clicks arrive over one gateway connection.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

impl Shard {
    /// Every server.
    pub const ALL: Self = Self { index: 0, count: 1 };

    /// Discord's formula. DMs, which have no server, go to the first shard.
    pub fn serves(self, server: Option<ServerId>) -> bool {
        let server = server.map_or(0, |server| server.0);
        (server >> 22).checked_rem(self.count.into()) == Some(self.index.into())
    }
}

/// A time in which the people on a shard could not play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Outage {
    pub shard: Shard,
    pub began: Moment,
    pub ended: Moment,
}

impl Store {
    /// Deletes the outages that ended before `cutoff`, and returns the rest in order of their end.
    pub async fn outages_since(&self, cutoff: Moment) -> Result<Vec<Outage>> {
        let query = sqlx::query("DELETE FROM outages WHERE ended < ?");
        query.bind(cutoff).execute(&self.writer).await?;
        let query =
            sqlx::query_as("SELECT shard, shard_count, began, ended FROM outages ORDER BY ended");
        let rows: Vec<(u32, u32, Moment, Moment)> = query.fetch_all(&self.readers).await?;
        let outage =
            |(index, count, began, ended)| Outage { shard: Shard { index, count }, began, ended };
        Ok(rows.into_iter().map(outage).collect())
    }

    /// Gives pending work to the games on servers that have begun and are due by `due_by`, and
    /// brings forward work that waits until then. The first due starts at `now`, and each other one
    /// `spacing` after the one before.
    pub async fn wake_games_due_by(
        &self,
        due_by: Moment,
        now: Moment,
        spacing: Duration,
    ) -> Result<()> {
        let query = sqlx::query(
            "UPDATE games SET owed_at = min(coalesce(owed_at, woken.at), woken.at)
             FROM (SELECT id, ?2 + ?3 * (row_number() OVER (ORDER BY due_at) - 1) AS at
                   FROM games
                   WHERE (due_at <= ?1 AND server IS NOT NULL AND started IS NOT FALSE)
                      OR (owed_at > ?2 AND owed_at <= ?1)) AS woken
             WHERE games.id = woken.id",
        );
        query.bind(due_by).bind(now).bind(Moment(0) + spacing).execute(&self.writer).await?;
        Ok(())
    }

    /// Stores an outage. If it was stored while it lasted, this moves its end.
    pub async fn save_outage(&self, outage: Outage) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO outages (began, shard, shard_count, ended) VALUES (?, ?, ?, ?)
             ON CONFLICT DO UPDATE SET ended = max(ended, excluded.ended)",
        );
        let query = query.bind(outage.began).bind(outage.shard.index).bind(outage.shard.count);
        query.bind(outage.ended).execute(&self.writer).await?;
        Ok(())
    }
}
