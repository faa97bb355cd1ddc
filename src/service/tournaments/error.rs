//! Why a request about a tournament was refused.

use std::time::Duration;

use crate::service::ServiceError;
use crate::store::ChannelId;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum TournamentError {
    NoTournament,
    /// The server has an open tournament with this other name, in that channel.
    AnotherIsOpen(String, ChannelId),
    /// The click was not in the tournament's channel, which is this one.
    Elsewhere(ChannelId),
    HasBegun,
    HasEnded,
    Full,
    /// Only this many people who may play have entered.
    TooFew(usize),
    NotEntered,
    /// A stage must last from the first length to the second.
    StageLength(Duration, Duration),
}

impl From<TournamentError> for ServiceError {
    fn from(error: TournamentError) -> Self {
        Self::Tournament(error)
    }
}
