//! Why the service did not do something.

use super::club::ClubError;
use super::results::ResultsError;
use super::tournaments::TournamentError;
use crate::calendar::TimeError;
use crate::rules::{self, IllegalSheet, Seat};
use crate::store::{self, GameId, UserId};

/// Why a request changed nothing. `discord::pages` puts it into words for the player.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ServiceError {
    NoGameHere,
    NoSuchGame,
    /// The game cannot be played again from its record.
    NoReview,
    ChannelTaken,
    /// The caller already has a practice game.
    Practising,
    NotInServer,
    /// From a DM: the caller is no longer on the game's server.
    LeftServer,
    NotModerator,
    /// The server's settings do not let the caller open a game.
    MayNotStart,
    /// The caller is not the lobby's host, one of its players or a moderator.
    NotHost,
    MayNotCancel,
    MayNotSetPace,
    /// The live pace was refused, as that player joined a while ago.
    MayBeOffline(UserId),
    /// The caller may not take the game from its channel.
    MayNotMove,

    Started,
    NotStarted,
    Over,
    NotOver,
    Paused,
    NotPaused,
    /// The game's channel cannot be reached.
    Parked,

    Full,
    AlreadySeated,
    /// The person whom a moderator named already has a seat.
    TheyAreSeated,
    NotSeated,
    EmptySeat,
    NotComputer,
    TooFew,
    NoPerson,
    Sheet(IllegalSheet),
    NothingToClaim,
    Club(ClubError),
    Results(ResultsError),
    Tournament(TournamentError),

    /// The game is waiting for this other seat, and for the person who has it.
    NotYourTurn(Seat, Option<UserId>),
    /// The game has changed since the button was shown.
    Stale,
    /// The computer is playing this one turn for the caller.
    ComputerIsPlaying,
    /// The computer is playing all turns for the caller.
    Absent,
    NothingToUndo,
    /// A practice game has no deadline to be away from.
    NoDeadline,
    Rules(rules::Refusal),
    /// The text is not a pace, or is out of range.
    Pace,
    Time(TimeError),

    ServerLimit(u32),
    PersonLimit(u32),
    TooFast,
    /// The turn message has been posted again too often.
    RepostedRecently,

    /// The game's snapshot is damaged.
    SetAside(GameId),
    /// The game is intact, but in a form that this version does not know.
    NeedsNewerVersion(GameId),
    Storage(StorageProblem),
    /// A bug, such as a panic.
    Internal,
}

/// As much of a database error as a player is told.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StorageProblem {
    DiskFull,
    DiskFailing,
    Locked,
    ReadOnly,
    Damaged,
    Other,
}

impl From<IllegalSheet> for ServiceError {
    fn from(error: IllegalSheet) -> Self {
        Self::Sheet(error)
    }
}

impl From<TimeError> for ServiceError {
    fn from(error: TimeError) -> Self {
        Self::Time(error)
    }
}

impl From<rules::Refusal> for ServiceError {
    fn from(error: rules::Refusal) -> Self {
        Self::Rules(error)
    }
}

impl From<store::Error> for ServiceError {
    /// Logs the full error, as only its kind is kept.
    fn from(error: store::Error) -> Self {
        let problem = match error {
            store::Error::ChannelTaken => return Self::ChannelTaken,
            store::Error::Conflict => return Self::Stale,
            store::Error::Full => StorageProblem::DiskFull,
            store::Error::Disk => StorageProblem::DiskFailing,
            store::Error::Locked => StorageProblem::Locked,
            store::Error::ReadOnly => StorageProblem::ReadOnly,
            store::Error::Corrupt | store::Error::Damaged(_) => StorageProblem::Damaged,
            _ => StorageProblem::Other,
        };
        tracing::error!("the database failed: {error}");
        Self::Storage(problem)
    }
}
