//! Messages that belong to no game, and what has been delivered of each.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::jobs::key;
use super::{ChannelId, Error, Result, ServerId, Store, Transaction, codec};

/// A post as it was stored.
pub struct PostRow<Delivered> {
    pub channel: ChannelId,
    pub version: i64,
    /// Whether this version is its last.
    pub finished: bool,
    pub delivered: Delivered,
}

impl Transaction {
    /// Adds a post, or gives one that exists a new version in `channel`.
    pub async fn put_post(
        &mut self,
        server: ServerId,
        post: &impl Serialize,
        channel: ChannelId,
        finished: bool,
    ) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO posts (server, post, channel, version, finished) VALUES (?1, ?2, ?3, 0, ?4)
             ON CONFLICT DO UPDATE SET channel = ?3, version = version + 1, finished = ?4",
        );
        let query = query.bind(server).bind(key(post)?).bind(channel).bind(finished);
        query.execute(&mut *self.0).await?;
        Ok(())
    }

    /// Gives a post a new version, which with `finish` is its last. Returns whether it exists.
    pub async fn touch_post(
        &mut self,
        server: ServerId,
        post: &impl Serialize,
        finish: bool,
    ) -> Result<bool> {
        let query = sqlx::query(
            "UPDATE posts SET version = version + 1, finished = finished OR ?
             WHERE server = ? AND post = ?",
        );
        let query = query.bind(finish).bind(server).bind(key(post)?);
        Ok(query.execute(&mut *self.0).await?.rows_affected() > 0)
    }
}

impl Store {
    pub async fn post<Delivered: DeserializeOwned + Default>(
        &self,
        server: ServerId,
        post: &impl Serialize,
    ) -> Result<Option<PostRow<Delivered>>> {
        let query = sqlx::query_as(
            "SELECT channel, version, finished, outbox FROM posts WHERE server = ? AND post = ?",
        );
        let row: Option<(ChannelId, i64, bool, Option<String>)> =
            query.bind(server).bind(key(post)?).fetch_optional(&self.readers).await?;
        let Some((channel, version, finished, line)) = row else { return Ok(None) };
        let delivered = match codec::decode(&line.unwrap_or_default()) {
            // It is missing or damaged. The message is then sent again.
            Err(Error::Damaged(_)) => Delivered::default(),
            decoded => decoded?,
        };
        Ok(Some(PostRow { channel, version, finished, delivered }))
    }

    pub async fn save_post_delivery(
        &self,
        server: ServerId,
        post: &impl Serialize,
        delivered: &impl Serialize,
    ) -> Result<()> {
        let query = sqlx::query("UPDATE posts SET outbox = ? WHERE server = ? AND post = ?");
        let query = query.bind(codec::encode(delivered)?).bind(server).bind(key(post)?);
        query.execute(&self.writer).await?;
        Ok(())
    }

    /// Deletes a post, if it is still at `version`.
    pub async fn delete_post(
        &self,
        server: ServerId,
        post: &impl Serialize,
        version: i64,
    ) -> Result<()> {
        let query = sqlx::query("DELETE FROM posts WHERE server = ? AND post = ? AND version = ?");
        query.bind(server).bind(key(post)?).bind(version).execute(&self.writer).await?;
        Ok(())
    }
}
