//! What is kept about people and servers, outside any one game.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::SqliteExecutor;

use super::{ChannelId, Result, ServerId, Store, Transaction, UserId, codec};

const PREFERENCES: &str = "SELECT preferences FROM people WHERE user = ?";
const SETTINGS: &str = "SELECT settings FROM servers WHERE server = ?";

/// The bot's DM with one person.
#[derive(Debug, Clone, Copy, Default, sqlx::FromRow)]
pub struct DmRecord {
    /// Known once it has been opened.
    #[sqlx(rename = "dm_channel")]
    pub channel: Option<ChannelId>,
    /// How many messages the bot has sent there.
    #[sqlx(rename = "dms_sent")]
    pub sent: u32,
    /// Whether the person has yet to be told that it is closed.
    #[sqlx(rename = "warn_of_dms")]
    pub warn: bool,
}

/// The document that `query` finds for `id`, or the default if there is none.
async fn document<T: DeserializeOwned + Default>(
    executor: impl SqliteExecutor<'_>,
    query: &'static str,
    id: u64,
) -> Result<T> {
    let query = sqlx::query_scalar(query).bind(id.cast_signed());
    let line: Option<Option<String>> = query.fetch_optional(executor).await?;
    line.flatten().map_or_else(|| Ok(T::default()), |line| codec::decode(&line))
}

impl Transaction {
    pub async fn preferences<T: DeserializeOwned + Default>(&mut self, user: UserId) -> Result<T> {
        document(&mut *self.0, PREFERENCES, user.0).await
    }

    pub async fn save_preferences(&mut self, user: UserId, value: &impl Serialize) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO people (user, preferences) VALUES (?1, ?2)
             ON CONFLICT DO UPDATE SET preferences = ?2",
        );
        query.bind(user).bind(codec::encode(value)?).execute(&mut *self.0).await?;
        Ok(())
    }

    pub async fn settings<T: DeserializeOwned + Default>(&mut self, server: ServerId) -> Result<T> {
        document(&mut *self.0, SETTINGS, server.0).await
    }

    pub async fn save_settings(&mut self, server: ServerId, value: &impl Serialize) -> Result<()> {
        let query = sqlx::query("INSERT OR REPLACE INTO servers (server, settings) VALUES (?, ?)");
        query.bind(server).bind(codec::encode(value)?).execute(&mut *self.0).await?;
        Ok(())
    }
}

impl Store {
    pub async fn preferences<T: DeserializeOwned + Default>(&self, user: UserId) -> Result<T> {
        document(&self.readers, PREFERENCES, user.0).await
    }

    pub async fn settings<T: DeserializeOwned + Default>(&self, server: ServerId) -> Result<T> {
        document(&self.readers, SETTINGS, server.0).await
    }

    pub async fn dm_record(&self, user: UserId) -> Result<DmRecord> {
        let query =
            sqlx::query_as("SELECT dm_channel, dms_sent, warn_of_dms FROM people WHERE user = ?");
        Ok(query.bind(user).fetch_optional(&self.readers).await?.unwrap_or_default())
    }

    /// Counts one more message in a person's DM, and says how many that makes.
    pub async fn count_dm(&self, user: UserId, channel: ChannelId) -> Result<u32> {
        let mut transaction = self.begin().await?;
        let query = sqlx::query_scalar(
            "INSERT INTO people (user, dm_channel, dms_sent) VALUES (?1, ?2, 1)
             ON CONFLICT DO UPDATE SET dm_channel = ?2, dms_sent = dms_sent + 1, warn_of_dms = FALSE
             RETURNING dms_sent",
        );
        let sent = query.bind(user).bind(channel).fetch_one(&mut *transaction.0).await?;
        transaction.commit().await?;
        Ok(sent)
    }

    /// Sets [`DmRecord::warn`], and says whether that changed it.
    pub async fn set_dm_warning(&self, user: UserId, warn: bool) -> Result<bool> {
        let query = sqlx::query(
            "INSERT INTO people (user, warn_of_dms) VALUES (?1, ?2)
             ON CONFLICT DO UPDATE SET warn_of_dms = ?2 WHERE warn_of_dms != ?2",
        );
        Ok(query.bind(user).bind(warn).execute(&self.writer).await?.rows_affected() > 0)
    }
}
