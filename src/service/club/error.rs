//! Why a request about a club, a season, a challenge or a seat was refused.

use crate::service::ServiceError;
use crate::store::{ChannelId, UserId};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ClubError {
    NoClub,
    /// The click was not in the club's channel, which is this one.
    Elsewhere(ChannelId),
    /// The caller has as many open games from the queue as they may, which is this many.
    QueueLimit(u32),
    NotInQueue,
    /// No season is running, or none has that number.
    NoSeason,

    /// A challenge names nobody but the caller.
    NobodyChallenged,
    RefusesChallenges(UserId),
    /// That person may not take another seat on this server. The caller is not told why.
    CannotPlay(UserId),
    TooManyChallenges,
    NotChallenged,
    /// The lobby's free seats are kept for the people who were challenged.
    Reserved,

    /// The lobby's host, and the Unix time from which the caller may start the game without them.
    HostStarts(UserId, u64),
}

impl From<ClubError> for ServiceError {
    fn from(error: ClubError) -> Self {
        Self::Club(error)
    }
}
