//! Each server's tournaments, and the people who have entered them.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::SqliteExecutor;

use super::{Result, ServerId, Store, Transaction, UserId, codec};

async fn tournament<T: DeserializeOwned>(
    executor: impl SqliteExecutor<'_>,
    server: ServerId,
    number: Option<u32>,
) -> Result<Option<T>> {
    let query = sqlx::query_scalar(
        "SELECT tournament FROM tournaments WHERE server = ? AND number = coalesce(?, number)
         ORDER BY number DESC LIMIT 1",
    );
    let blob: Option<Vec<u8>> = query.bind(server).bind(number).fetch_optional(executor).await?;
    blob.map(|blob| codec::unpack(&blob)).transpose()
}

/// A damaged entry is left out, so that it cannot stop the tournament.
async fn entries<T: DeserializeOwned>(
    executor: impl SqliteExecutor<'_>,
    server: ServerId,
    number: u32,
) -> Result<Vec<T>> {
    let query =
        sqlx::query_scalar("SELECT entry FROM tournament_entries WHERE server = ? AND number = ?");
    let blobs: Vec<Vec<u8>> = query.bind(server).bind(number).fetch_all(executor).await?;
    Ok(blobs.iter().filter_map(|blob| codec::unpack(blob).ok()).collect())
}

impl Transaction {
    /// Like [`Store::tournament`].
    pub async fn tournament<T: DeserializeOwned>(
        &mut self,
        server: ServerId,
        number: Option<u32>,
    ) -> Result<Option<T>> {
        tournament(&mut *self.0, server, number).await
    }

    /// The number of a server's latest tournament. It decodes nothing.
    pub async fn latest_tournament(&mut self, server: ServerId) -> Result<Option<u32>> {
        let query = sqlx::query_scalar("SELECT max(number) FROM tournaments WHERE server = ?");
        Ok(query.bind(server).fetch_one(&mut *self.0).await?)
    }

    pub async fn save_tournament(
        &mut self,
        server: ServerId,
        number: u32,
        tournament: &impl Serialize,
    ) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO tournaments (server, number, tournament) VALUES (?1, ?2, ?3)
             ON CONFLICT DO UPDATE SET tournament = ?3",
        );
        let query = query.bind(server).bind(number).bind(codec::pack(tournament)?);
        query.execute(&mut *self.0).await?;
        Ok(())
    }

    /// Like [`Store::tournament_entries`].
    pub async fn tournament_entries<T: DeserializeOwned>(
        &mut self,
        server: ServerId,
        number: u32,
    ) -> Result<Vec<T>> {
        entries(&mut *self.0, server, number).await
    }

    pub async fn save_tournament_entry(
        &mut self,
        server: ServerId,
        number: u32,
        user: UserId,
        entry: &impl Serialize,
    ) -> Result<()> {
        let query = sqlx::query(
            "INSERT OR REPLACE INTO tournament_entries (server, number, user, entry)
             VALUES (?, ?, ?, ?)",
        );
        let query = query.bind(server).bind(number).bind(user).bind(codec::pack(entry)?);
        query.execute(&mut *self.0).await?;
        Ok(())
    }

    pub async fn delete_tournament_entry(
        &mut self,
        server: ServerId,
        number: u32,
        user: UserId,
    ) -> Result<()> {
        let query = sqlx::query(
            "DELETE FROM tournament_entries WHERE server = ? AND number = ? AND user = ?",
        );
        query.bind(server).bind(number).bind(user).execute(&mut *self.0).await?;
        Ok(())
    }
}

impl Store {
    /// The server's tournament with that number, or else its latest.
    pub async fn tournament<T: DeserializeOwned>(
        &self,
        server: ServerId,
        number: Option<u32>,
    ) -> Result<Option<T>> {
        tournament(&self.readers, server, number).await
    }

    /// A tournament's entries, in no particular order.
    pub async fn tournament_entries<T: DeserializeOwned>(
        &self,
        server: ServerId,
        number: u32,
    ) -> Result<Vec<T>> {
        entries(&self.readers, server, number).await
    }

    /// A person's entries on `server`, each with its tournament's number, the latest first.
    pub async fn tournament_entries_of<T: DeserializeOwned>(
        &self,
        server: ServerId,
        user: UserId,
    ) -> Result<Vec<(u32, T)>> {
        let query = sqlx::query_as(
            "SELECT number, entry FROM tournament_entries WHERE user = ? AND server = ?
             ORDER BY number DESC",
        );
        let rows: Vec<(u32, Vec<u8>)> =
            query.bind(user).bind(server).fetch_all(&self.readers).await?;
        let decode = |(number, blob): &(u32, Vec<u8>)| Some((*number, codec::unpack(blob).ok()?));
        Ok(rows.iter().filter_map(decode).collect())
    }
}
