//! Checking a whole database for damage. It only reads, and is safe while a bot writes.

use std::fs::{File, TryLockError};
use std::path::Path;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection, SqliteConnection};

use super::{Error, Result, Store, check_usable, options, real_path, with_suffix};

impl Store {
    /// Reads every page and index, and fails with [`Error::Corrupt`] if any is damaged. It has its
    /// own connection, so no other query waits for it.
    pub async fn check_integrity(&self) -> Result<()> {
        let options = SqliteConnectOptions::clone(&self.readers.connect_options());
        let mut connection = options.connect().await?;
        let outcome = check_pages(&mut connection).await;
        connection.close().await?;
        outcome
    }
}

/// Fails unless a bot could run on the existing file at `path`.
pub async fn check_file(path: &Path) -> Result<()> {
    File::options().write(true).open(path)?;
    check_usable(path).await?;
    let mut connection = options(path).read_only(true).connect().await?;
    check_pages(&mut connection).await?;
    Ok(connection.close().await?)
}

/// Whether a bot process has the database open.
pub fn is_in_use(path: &Path) -> bool {
    match File::open(with_suffix(&real_path(path), ".lock")) {
        Ok(lock) => matches!(lock.try_lock(), Err(TryLockError::WouldBlock)),
        Err(_) => false,
    }
}

async fn check_pages(connection: &mut SqliteConnection) -> Result<()> {
    let query = sqlx::query_scalar("PRAGMA integrity_check(1)");
    let verdict: String = query.fetch_one(connection).await?;
    if verdict == "ok" { Ok(()) } else { Err(Error::Corrupt) }
}
