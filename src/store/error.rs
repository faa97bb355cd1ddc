//! What can go wrong with the database, in words for its operator.

use sqlx::migrate::MigrateError;

/// Why the database did not do something. After any of these, nothing was written.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("another ludicrous-ludo process is using it; stop that one first")]
    InUse,
    #[error(
        "it was written by a newer version of ludicrous-ludo, with {what} {number}, and has not been changed; run that version, or restore a backup from before it"
    )]
    Newer { what: &'static str, number: i64 },
    #[error("it is not a ludicrous-ludo database")]
    Foreign,
    #[error("the file is damaged, or is not a database; restore a backup")]
    Corrupt,
    #[error("the disk is full")]
    Full,
    #[error("the disk is failing, or a quota is used up")]
    Disk,
    #[error("another program has locked the database")]
    Locked,
    #[error("the database is read-only; the bot must be able to write to it and to its folder")]
    ReadOnly,
    #[error("the channel already has an open game")]
    ChannelTaken,
    #[error("the game changed while it was being saved")]
    Conflict,
    /// The text never quotes the document, which may hold a hand.
    #[error("a stored record cannot be read: {0}")]
    Damaged(String),
    /// The document is intact, but this version does not know its form.
    #[error("a stored record needs a newer version of ludicrous-ludo: {0}")]
    NewerDocument(String),
    #[error(transparent)]
    Io(std::io::Error),
    #[error("{0}")]
    Other(String),
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        use std::io::ErrorKind::{PermissionDenied, ReadOnlyFilesystem, StorageFull};
        match error.kind() {
            PermissionDenied | ReadOnlyFilesystem => Self::ReadOnly,
            StorageFull => Self::Full,
            _ => Self::Io(error),
        }
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        // https://sqlite.org/rescode.html: the low byte of an extended code is its primary one.
        const BUSY: i32 = 5;
        const LOCKED: i32 = 6;
        const READONLY: i32 = 8;
        const IOERR: i32 = 10;
        const CORRUPT: i32 = 11;
        const FULL: i32 = 13;
        const NOTADB: i32 = 26;
        const CONSTRAINT_UNIQUE: i32 = 2067;

        let code = error.as_database_error().and_then(|error| error.code()?.parse::<i32>().ok());
        match (code, code.map(|code| code & 0xff)) {
            (Some(CONSTRAINT_UNIQUE), _) => Self::ChannelTaken,
            (_, Some(BUSY | LOCKED)) => Self::Locked,
            (_, Some(READONLY)) => Self::ReadOnly,
            (_, Some(CORRUPT | NOTADB)) => Self::Corrupt,
            (_, Some(FULL)) => Self::Full,
            (_, Some(IOERR)) => Self::Disk,
            _ if matches!(error, sqlx::Error::PoolTimedOut) => Self::Locked,
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<MigrateError> for Error {
    fn from(error: MigrateError) -> Self {
        match error {
            MigrateError::VersionMissing(number) => Self::Newer { what: "migration", number },
            MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _) => error.into(),
            _ => Self::Other(error.to_string()),
        }
    }
}
