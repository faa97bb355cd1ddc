//! Work that belongs to no game. A job is found by its server and its JSON.

use serde::Serialize;

use super::{Error, Moment, Result, ServerId, Shard, Store, Transaction};

/// A job that is due.
#[derive(Debug, Clone, sqlx::FromRow)]
pub struct DueJob {
    pub server: ServerId,
    /// The job's JSON.
    pub job: String,
    version: i64,
}

/// The text by which a job or a post is found. Unlike a document it names no format, so it is the
/// same whichever version wrote it.
pub(super) fn key(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| Error::Other(error.to_string()))
}

impl Transaction {
    /// Makes a job due at `at`, unless it is due sooner. `dated` says that it waits for a date.
    pub async fn schedule(
        &mut self,
        server: ServerId,
        job: &impl Serialize,
        at: Moment,
        dated: bool,
    ) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO jobs (server, job, due_at, version, dated) VALUES (?1, ?2, ?3, 0, ?4)
             ON CONFLICT DO UPDATE SET due_at = min(due_at, ?3), version = version + 1",
        );
        query.bind(server).bind(key(job)?).bind(at).bind(dated).execute(&mut *self.0).await?;
        Ok(())
    }
}

impl Store {
    /// Up to `most` jobs that are due, the longest waiting first, leaving out the servers on the
    /// shards in `skip`. Those shards must all have the same count.
    pub async fn due_jobs(&self, now: Moment, most: u32, skip: &[Shard]) -> Result<Vec<DueJob>> {
        let (count, indexes) = Shard::as_parameters(skip);
        let query = sqlx::query_as(
            "SELECT server, job, version FROM jobs
             WHERE due_at <= ? AND (server >> 22) % ? NOT IN (SELECT value FROM json_each(?))
             ORDER BY due_at LIMIT ?",
        );
        let query = query.bind(now).bind(count).bind(indexes).bind(most);
        Ok(query.fetch_all(&self.readers).await?)
    }

    /// Makes a job that has run due at `next`, or deletes it. One that was asked for again
    /// meanwhile stays due.
    pub async fn finish_job(&self, due: &DueJob, next: Option<Moment>) -> Result<()> {
        let query = match next {
            Some(next) => sqlx::query(
                "UPDATE jobs SET due_at = ? WHERE server = ? AND job = ? AND version = ?",
            )
            .bind(next),
            None => sqlx::query("DELETE FROM jobs WHERE server = ? AND job = ? AND version = ?"),
        };
        query.bind(due.server).bind(&due.job).bind(due.version).execute(&self.writer).await?;
        Ok(())
    }

    /// Makes every job that waits for a date due at `now`.
    pub async fn wake_dated_jobs(&self, now: Moment) -> Result<()> {
        let query = sqlx::query("UPDATE jobs SET due_at = min(due_at, ?) WHERE dated");
        query.bind(now).execute(&self.writer).await?;
        Ok(())
    }
}

impl Shard {
    /// The count that `shards` share, and their indexes as a JSON array.
    pub(super) fn as_parameters(shards: &[Self]) -> (u32, String) {
        let indexes: serde_json::Value = shards.iter().map(|shard| shard.index).collect();
        (shards.first().map_or(1, |shard| shard.count), indexes.to_string())
    }
}
