//! Copying the database while a bot may be writing to it.

use std::fs::{self, File};
use std::path::Path;

use sqlx::sqlite::SqliteJournalMode;
use sqlx::{ConnectOptions, Connection, SqlitePool};

use super::compatibility::check_ours;
use super::{Error, Result, options, with_suffix};

/// How many game numbers a copy skips. Buttons of the games that began after it was taken outlive a
/// restore, and must not reach the games that begin then.
const SKIPPED: u32 = 1_000_000;

/// Writes a consistent copy of `database` to `target`, which appears whole or not at all.
pub async fn backup(database: &Path, target: &Path) -> Result<()> {
    if !database.is_file() {
        return Err(Error::Other("there is no such database".into()));
    }
    // An empty file, such as `mktemp` leaves, holds nothing that could be lost.
    if target.symlink_metadata().is_ok_and(|found| !found.is_file() || found.len() > 0) {
        return Err(Error::Other("the target already exists, and is never overwritten".into()));
    }
    let suffix = format!(".{:08x}.partial", rand::random::<u32>());
    let partial = with_suffix(&std::path::absolute(target).map_err(Error::Io)?, &suffix);
    let file = File::create_new(&partial).map_err(Error::Io)?;
    let outcome = async {
        // The copy holds every hand, so it is no more readable than the original.
        file.set_permissions(fs::metadata(database)?.permissions())?;
        copy(database, &partial).await?;
        skip_numbers(&partial).await?;
        file.sync_all()?;
        fs::rename(&partial, target)?;
        // Not every system can sync a folder, and the copy is whole either way.
        partial.parent().and_then(|folder| File::open(folder).ok()?.sync_all().ok());
        Ok(())
    }
    .await;
    if outcome.is_err() {
        fs::remove_file(&partial).ok();
    }
    outcome
}

/// If this is the first start on a backup, marks each open game as restored and as having work.
///
/// A backup is known by the game numbers that it skips. `user_version` counts the skips that have
/// been noticed.
pub(super) async fn notice_restore(writer: &SqlitePool) -> Result<()> {
    let query = sqlx::query_scalar(
        "SELECT seq / ?1 FROM sqlite_sequence, pragma_user_version
         WHERE name = 'games' AND seq / ?1 > user_version
           AND seq - (SELECT max(id) FROM games) >= ?1",
    );
    let skips: Option<i64> = query.bind(SKIPPED).fetch_optional(writer).await?;
    let Some(skips) = skips else { return Ok(()) };
    tracing::info!("this database is a backup, so each game's messages will be checked");
    let mut transaction = writer.begin().await?;
    let mark =
        "UPDATE games SET owed_at = 0, outbox = json_set(outbox, '$[1].restored', json('true'))
                WHERE open AND json_valid(outbox)";
    sqlx::query(mark).execute(&mut *transaction).await?;
    // A pragma takes no parameter, and this is a number.
    let record = sqlx::AssertSqlSafe(format!("PRAGMA user_version = {skips}"));
    sqlx::query(record).execute(&mut *transaction).await?;
    Ok(transaction.commit().await?)
}

async fn copy(database: &Path, target: &Path) -> Result<()> {
    let target = target.to_str().ok_or_else(|| Error::Other("the path is not UTF-8".into()))?;
    let mut connection = options(database).read_only(true).connect().await?;
    check_ours(&mut connection).await?;
    sqlx::query("VACUUM INTO ?").bind(target).execute(&mut connection).await?;
    Ok(connection.close().await?)
}

async fn skip_numbers(copy: &Path) -> Result<()> {
    // Version 0.1.0 switches a file to WAL mode before it refuses it. This leaves it nothing to do.
    let mut connection = options(copy).journal_mode(SqliteJournalMode::Wal).connect().await?;
    let query = sqlx::query(
        "INSERT INTO sqlite_sequence (name, seq) SELECT 'games', 0
         WHERE NOT EXISTS (SELECT * FROM sqlite_sequence WHERE name = 'games');
         UPDATE sqlite_sequence SET seq = seq + ? WHERE name = 'games'",
    );
    query.bind(SKIPPED).execute(&mut connection).await?;
    Ok(connection.close().await?)
}
