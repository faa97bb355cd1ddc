//! What happened in each game, and the positions for its replay.

use std::ops::Range;

use flate2::Compression;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::SqliteExecutor;

use super::{GameId, Result, Store, Transaction, codec};

async fn read_entries<T: DeserializeOwned>(
    executor: impl SqliteExecutor<'_>,
    game: GameId,
    numbers: Range<u32>,
) -> Result<Vec<T>> {
    let query = sqlx::query_as(
        "SELECT last, entries FROM history WHERE game = ? AND last >= ? ORDER BY last",
    );
    let rows: Vec<(u32, Vec<u8>)> =
        query.bind(game).bind(numbers.start).fetch_all(executor).await?;
    let mut entries = Vec::new();
    for (last, blob) in rows {
        let lines = codec::expand(&blob)?;
        let first = (last + 1).saturating_sub(lines.lines().count() as u32);
        for (_, line) in (first..).zip(lines.lines()).filter(|(n, _)| numbers.contains(n)) {
            entries.push(codec::decode_verified(line)?);
        }
    }
    Ok(entries)
}

impl Transaction {
    /// Like [`Store::entries`], with what this transaction has appended.
    pub async fn entries<T: DeserializeOwned>(
        &mut self,
        game: GameId,
        numbers: Range<u32>,
    ) -> Result<Vec<T>> {
        read_entries(&mut *self.0, game, numbers).await
    }

    pub async fn append(
        &mut self,
        game: GameId,
        number: u32,
        entry: &impl Serialize,
        frame: Option<&impl Serialize>,
    ) -> Result<()> {
        let query =
            sqlx::query("INSERT INTO history (game, last, entries, frames) VALUES (?, ?, ?, ?)")
                .bind(game)
                .bind(number);
        let query = query.bind(codec::pack(entry)?).bind(frame.map(codec::pack).transpose()?);
        query.execute(&mut *self.0).await?;
        Ok(())
    }
}

impl Store {
    /// The entries of a game that have these numbers, oldest first.
    pub async fn entries<T: DeserializeOwned>(
        &self,
        game: GameId,
        numbers: Range<u32>,
    ) -> Result<Vec<T>> {
        read_entries(&self.readers, game, numbers).await
    }

    /// A game's frames, oldest first.
    pub async fn frames<T: DeserializeOwned>(&self, game: GameId) -> Result<Vec<T>> {
        let query = sqlx::query_scalar(
            "SELECT frames FROM history WHERE game = ? AND frames IS NOT NULL ORDER BY last",
        );
        let blobs: Vec<Vec<u8>> = query.bind(game).fetch_all(&self.readers).await?;
        let mut frames = Vec::new();
        for blob in blobs {
            for line in codec::expand(&blob)?.lines() {
                frames.push(codec::decode_verified(line)?);
            }
        }
        Ok(frames)
    }

    /// Makes one row of a game's history. Together, its lines compress many times better.
    pub async fn pack_history(&self, game: GameId) -> Result<()> {
        let query = sqlx::query_as(
            "SELECT last, entries, frames FROM history WHERE game = ? ORDER BY last",
        );
        let rows: Vec<(u32, Vec<u8>, Option<Vec<u8>>)> =
            query.bind(game).fetch_all(&self.readers).await?;
        let [_, .., (last, ..)] = rows[..] else { return Ok(()) };
        let packing = tokio::task::spawn_blocking(move || -> Result<_> {
            let entries = join(rows.iter().map(|(_, entries, _)| entries))?;
            Ok((entries, join(rows.iter().filter_map(|(.., frames)| frames.as_ref()))?))
        });
        let (entries, frames) = packing.await.map_err(std::io::Error::from)??;

        let mut transaction = self.begin().await?;
        let delete = sqlx::query("DELETE FROM history WHERE game = ? AND last <= ?");
        delete.bind(game).bind(last).execute(&mut *transaction.0).await?;
        let insert =
            sqlx::query("INSERT INTO history (game, last, entries, frames) VALUES (?, ?, ?, ?)")
                .bind(game)
                .bind(last);
        insert.bind(entries).bind(frames).execute(&mut *transaction.0).await?;
        transaction.commit().await
    }
}

fn join<'a>(blobs: impl Iterator<Item = &'a Vec<u8>>) -> Result<Vec<u8>> {
    let lines: String = blobs.map(|blob| codec::expand(blob)).collect::<Result<_>>()?;
    codec::compress(&lines, Compression::best())
}
