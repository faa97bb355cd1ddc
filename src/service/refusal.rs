//! Why the table would not do something.

use super::{GameId, Pace};
use crate::rules::{self, IllegalSheet, Seat};
use crate::store;

/// A request that changed nothing. It displays as whole sentences for the person who made it,
/// and never holds text that a user wrote.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ServiceError {
    #[error(
        "There is no game in this channel. `/ludo new` starts one, and `/ludo games` lists yours."
    )]
    NoGameHere,
    #[error("That game does not exist here, or is no longer kept.")]
    NoSuchGame,
    #[error("This channel already has a game. `/ludo board` shows it. A thread can hold another.")]
    ChannelTaken,
    #[error(
        "You already have a practice game. `/ludo board` in our DM shows it, and `/ludo resign` there ends it."
    )]
    Practising,
    #[error("That works only in a server.")]
    NotInServer,
    #[error("That needs the Manage Messages permission.")]
    NotModerator,
    #[error(
        "Starting a game here needs the Manage Messages permission, or a role that the moderators chose. Anyone can play `/ludo practice`."
    )]
    MayNotStart,
    #[error("Only a player, a moderator or whoever opened the lobby can do that. Join first.")]
    NotHost,
    #[error("Only a moderator or whoever opened the lobby can close it.")]
    MayNotCancel,

    #[error("The game has already started.")]
    Started,
    #[error("The game has not started yet.")]
    NotStarted,
    #[error("That game is over.")]
    Over,
    #[error("That game is not over yet.")]
    NotOver,
    #[error("The game is paused until a moderator runs `/ludo-mod resume`.")]
    Paused,
    #[error("The game is not paused.")]
    NotPaused,
    #[error(
        "The game is parked, because I could not post in its channel. `/ludo board` brings it back."
    )]
    Parked,

    #[error("All four seats are taken.")]
    Full,
    #[error("You already have a seat in this game.")]
    AlreadySeated,
    #[error("That person already has a seat in this game.")]
    TheyAreSeated,
    #[error("You have no seat in this game.")]
    NotSeated,
    #[error("Nobody is playing that seat.")]
    EmptySeat,
    #[error("There is no computer player in that seat any more.")]
    NotComputer,
    #[error("A game needs at least two players. Wait for someone to join, or add a computer.")]
    TooFew,
    #[error("A game needs at least one person. Join first.")]
    NoPerson,
    #[error("That party is not legal: {0}.")]
    Sheet(#[from] IllegalSheet),
    #[error(
        "That seat is not free to claim. One opens when its player misses three turns in a row or leaves the server."
    )]
    NothingToClaim,

    #[error("It is not your turn: the game is waiting for {0:?}.")]
    NotYourTurn(Seat),
    #[error("That choice is out of date, as the game has moved on. Nothing was changed.")]
    Stale,
    #[error("The computer is playing this turn for you.")]
    Covered,
    #[error("The computer is playing your seat. `/ludo back` takes it back.")]
    Absent,
    #[error(
        "There is nothing to undo. Undo stays within your turn, and never passes a die, a draw or a revealed card."
    )]
    NothingToUndo,
    #[error("A practice game has no deadline, so it simply waits for you.")]
    NoDeadline,
    #[error("That cannot be done: {0}.")]
    Rules(#[from] rules::Refusal),
    #[error(
        "A pace is the time for one turn, from {} to {}. Try `24h`, `1 day`, `90 min` or `1d 12h`.",
        Pace::LEAST,
        Pace::MOST
    )]
    Pace,

    #[error("This server has reached its limit of {0} open games. One must end first.")]
    ServerLimit(u32),
    #[error("One person can be in at most {0} open games. One must end first.")]
    PersonLimit(u32),
    #[error("That is too many clicks. Try again in a minute.")]
    TooFast,

    #[error(
        "Game {0} is damaged and has been set aside; whoever runs this bot can see why in its log. `/ludo new` starts another here."
    )]
    SetAside(GameId),
    #[error(
        "I could not use my database ({0}), so nothing was changed. Try again soon, and tell whoever runs this bot if it lasts."
    )]
    Storage(&'static str),
    #[error("Something went wrong on my side, and nothing was changed.")]
    Fault,
}

impl From<store::Error> for ServiceError {
    /// Logs the whole cause, of which a player hears only the gist.
    fn from(error: store::Error) -> Self {
        let gist = match error {
            store::Error::ChannelTaken => return Self::ChannelTaken,
            store::Error::Conflict => return Self::Stale,
            store::Error::Full => "its disk is full",
            store::Error::Disk => "its disk is full or failing",
            store::Error::Locked => "it is locked",
            store::Error::ReadOnly => "it is read-only",
            store::Error::Corrupt | store::Error::Unreadable(_) => "part of it is damaged",
            _ => "it failed",
        };
        tracing::error!("the database failed: {error}");
        Self::Storage(gist)
    }
}
