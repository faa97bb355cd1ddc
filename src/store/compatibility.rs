//! Refusing a database that this version must not touch, and upgrading one that it may.
//!
//! At every start, the bot records the newest document format and the newest edition that it has.
//! Both come straight from the code, so a version that adds either locks older versions out with
//! no further step.

use sqlx::migrate::Migrator;
use sqlx::{SqliteConnection, SqlitePool};

use super::codec::FORMAT;
use super::{Error, Result};
use crate::rules::Rules;

static MIGRATOR: Migrator = sqlx::migrate!();

/// Set by the first migration.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Ludo");

/// Fails for another program's database. An empty one passes.
pub async fn check_ours(connection: &mut SqliteConnection) -> Result<()> {
    let (id, tables): (i32, i64) = sqlx::query_as(
        "SELECT application_id,
                (SELECT count(*) FROM sqlite_schema WHERE tbl_name != '_sqlx_migrations')
         FROM pragma_application_id",
    )
    .fetch_one(connection)
    .await?;
    if id == APPLICATION_ID || tables == 0 { Ok(()) } else { Err(Error::Foreign) }
}

/// Fails unless the database is ours and holds nothing newer than this version. It only reads.
pub async fn check(connection: &mut SqliteConnection) -> Result<()> {
    check_ours(connection).await?;
    if has_table(connection, "_sqlx_migrations").await? {
        let query = sqlx::query_scalar("SELECT version FROM _sqlx_migrations");
        let applied: Vec<i64> = query.fetch_all(&mut *connection).await?;
        if let Some(&unknown) = applied.iter().find(|version| !MIGRATOR.version_exists(**version)) {
            return Err(Error::Newer { what: "migration", number: unknown });
        }
    }
    if has_table(connection, "compatibility").await? {
        let query = sqlx::query_as("SELECT format, edition FROM compatibility");
        let (format, edition): (i64, i64) = query.fetch_one(connection).await?;
        if format > i64::from(FORMAT) {
            return Err(Error::Newer { what: "document format", number: format });
        }
        if edition > i64::from(Rules::newest().edition()) {
            return Err(Error::Newer { what: "rules edition", number: edition });
        }
    }
    Ok(())
}

/// Migrates the schema, and records what this version may write, before it writes any of it.
pub async fn upgrade(writer: &SqlitePool) -> Result<()> {
    MIGRATOR.run(writer).await?;
    let query = sqlx::query("UPDATE compatibility SET format = ?, edition = ?");
    query.bind(FORMAT).bind(Rules::newest().edition()).execute(writer).await?;
    Ok(())
}

async fn has_table(connection: &mut SqliteConnection, name: &str) -> Result<bool> {
    let query = sqlx::query_scalar("SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = ?)");
    Ok(query.bind(name).fetch_one(connection).await?)
}
