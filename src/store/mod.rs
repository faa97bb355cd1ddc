//! The SQLite database, and all the SQL. It keeps documents without knowing what they mean.

mod backup;
mod bars;
mod clubs;
mod codec;
mod compatibility;
mod erase;
mod error;
mod games;
mod history;
mod ids;
mod integrity;
mod jobs;
mod lengths;
mod members;
mod outages;
mod people;
mod posts;
mod results;
mod reviews;
mod seasons;
mod set_aside;
mod standings;
#[cfg(test)]
mod tests;
mod tournaments;

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection, Sqlite, SqlitePool};

pub use backup::backup;
pub use bars::Bar;
pub use clubs::ListedGame;
#[cfg(test)]
pub use codec::FORMAT;
pub use codec::{pack, unpack};
pub use error::Error;
pub use games::GameIndex;
pub use ids::{ChannelId, GameId, MessageId, Moment, RoleId, ServerId, UserId};
pub use integrity::{check_file, is_in_use};
pub use jobs::DueJob;
pub use members::GameFilter;
pub use outages::{Outage, Shard};
pub use posts::PostRow;
pub use results::{Departure, GameResult};
pub use seasons::{Season, SeasonState, Title};
pub use standings::Standing;

type Result<T> = std::result::Result<T, Error>;

/// How long to wait for another program's lock.
const BUSY_TIMEOUT: Duration = Duration::from_secs(2);
/// How long to wait in our own queue for a connection.
const QUEUE_TIMEOUT: Duration = Duration::from_secs(10);
const READERS: u32 = 2;

/// An open database, which no other bot process can open meanwhile.
pub struct Store {
    /// One connection, as SQLite has one writer at a time and our queue is fairer than its retries.
    writer: SqlitePool,
    readers: SqlitePool,
    _lock: File,
}

/// Writes that take effect together at [`Transaction::commit`], or not at all.
pub struct Transaction(sqlx::Transaction<'static, Sqlite>);

impl Transaction {
    /// Returns once the writes are on the disk.
    pub async fn commit(self) -> Result<()> {
        Ok(self.0.commit().await?)
    }
}

impl Store {
    /// Opens the file, creating or migrating it as needed. A file that is refused is left as it was.
    pub async fn open(path: &Path) -> Result<Self> {
        if path.is_dir() {
            return Err(Error::Other("it is a folder; name a file inside it".into()));
        }
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder)?;
        }
        let lock = lock(path)?;
        if path.exists() {
            check_usable(path).await?;
        }

        let options = options(path).create_if_missing(true);
        let durable = (options.clone().journal_mode(SqliteJournalMode::Wal))
            .synchronous(SqliteSynchronous::Full)
            // On macOS, a plain sync stops at the disk's own cache.
            .pragma("fullfsync", "on")
            // The write-ahead log grows for as long as a backup reads, and would otherwise never shrink.
            .pragma("journal_size_limit", "16777216")
            // Without this, what a person asked us to forget would stay in free pages.
            .pragma("secure_delete", "on");
        let writer = pool(1).connect_with(durable).await?;
        compatibility::upgrade(&writer).await?;
        backup::notice_restore(&writer).await?;
        let readers = pool(READERS).connect_with(options.pragma("query_only", "on")).await?;
        Ok(Self { writer, readers, _lock: lock })
    }

    /// Checkpoints the write-ahead log and closes the file. Nothing works afterwards.
    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }

    pub async fn begin(&self) -> Result<Transaction> {
        Ok(Transaction(self.writer.begin_with("BEGIN IMMEDIATE").await?))
    }

    /// The last heartbeat, and the downtime until then, in milliseconds. A new file has neither.
    pub async fn heartbeat(&self) -> Result<Option<(i64, i64)>> {
        let query = sqlx::query_as("SELECT heartbeat, downtime FROM clock");
        Ok(query.fetch_optional(&self.readers).await?)
    }

    pub async fn save_heartbeat(&self, heartbeat: i64, downtime: i64) -> Result<()> {
        let query =
            sqlx::query("INSERT OR REPLACE INTO clock (id, heartbeat, downtime) VALUES (1, ?, ?)");
        query.bind(heartbeat).bind(downtime).execute(&self.writer).await?;
        Ok(())
    }
}

/// Fails unless an existing file is a database that this version can use. It changes nothing, reads
/// only the schema, and is safe while a bot runs.
pub async fn check_usable(path: &Path) -> Result<()> {
    // Closing a writable connection would move a log that a crash left into the file.
    let has_log = with_suffix(&real_path(path), "-wal").exists();
    let mut probe = options(path).read_only(has_log).connect().await?;
    let usable = compatibility::check(&mut probe).await;
    probe.close().await?;
    usable
}

fn options(path: &Path) -> SqliteConnectOptions {
    // An absolute path cannot be taken for `:memory:` or a `file:` URI.
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    SqliteConnectOptions::new()
        .filename(path)
        .busy_timeout(BUSY_TIMEOUT)
        .disable_statement_logging()
}

fn pool(connections: u32) -> SqlitePoolOptions {
    SqlitePoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(QUEUE_TIMEOUT)
        .test_before_acquire(false)
        .idle_timeout(None)
        .max_lifetime(None)
}

/// Locks a file beside the database. The system releases it however the process ends.
fn lock(database: &Path) -> Result<File> {
    let real = real_path(database);
    let file = File::options().create(true).append(true).open(with_suffix(&real, ".lock"))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(Error::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

/// Follows symbolic links, as SQLite does when it names the files beside a database.
fn real_path(database: &Path) -> PathBuf {
    database.canonicalize().unwrap_or_else(|_| database.to_owned())
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
