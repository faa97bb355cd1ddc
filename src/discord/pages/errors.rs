//! What a player is told when the service refuses a request.

use super::pace::pace;
use crate::discord::page::Page;
use crate::service::{Pace, ServiceError, StorageProblem};
use crate::text;

pub(in crate::discord) fn unreadable_interaction() -> Page {
    Page::message(
        "I could not read what Discord sent me, so nothing was changed. Whoever runs this bot can \
         see why in its log.",
    )
}

/// Whole sentences for the person who made the request. They never hold text that a user wrote.
pub(in crate::discord) fn error_message(error: &ServiceError) -> String {
    let message: &str = match error {
        ServiceError::NoGameHere => {
            "There is no game in this channel. `/ludo new` starts one, and `/ludo games` lists yours."
        }
        ServiceError::NoSuchGame => "That game does not exist here, or is no longer kept.",
        ServiceError::NoReview => crate::review::words::NO_RECORD,
        ServiceError::ChannelTaken => {
            "This channel already has a game. `/ludo board` shows it. A thread can hold another."
        }
        ServiceError::Practising => {
            "You already have a practice game. `/ludo board` in our DM shows it, and `/ludo resign` there ends it."
        }
        ServiceError::NotInServer => "That works only in a server.",
        ServiceError::LeftServer => {
            "You are no longer on that game's server. If you have joined it again, run `/ludo back` in the game's channel."
        }
        ServiceError::MayNotMove => {
            "That game stays in its channel. A moderator can move it, and its players can if the channel is lost."
        }
        ServiceError::RepostedRecently => {
            "The board was posted a moment ago. Try again in a minute."
        }
        ServiceError::NotModerator => "That needs the Manage Messages permission.",
        ServiceError::MayNotStart => {
            "Starting a game here needs the Manage Messages permission, or a role that the moderators chose. Anyone can play `/ludo practice`."
        }
        ServiceError::NotHost => {
            "Only a player, a moderator or whoever opened the lobby can do that. Join first."
        }
        ServiceError::MayNotCancel => {
            "Only a moderator or whoever opened the lobby can close it, or free a seat."
        }
        ServiceError::MayNotSetPace => {
            "Only a moderator or whoever opened the lobby can change its pace, as the others may not be online."
        }
        ServiceError::MayBeOffline(user) => {
            return format!(
                "<@{user}> joined a while ago, and may not be online. To play live, they can press **Leave** and join again, or you can free their seat."
            );
        }
        ServiceError::Started => "The game has already started.",
        ServiceError::NotStarted => "The game has not started yet.",
        ServiceError::Over => "That game is over.",
        ServiceError::NotOver => "That game is not over yet.",
        ServiceError::Paused => "The game is paused until a moderator runs `/ludo-mod resume`.",
        ServiceError::NotPaused => "The game is not paused.",
        ServiceError::Parked => {
            "The game is parked, because I could not post in its channel. I keep trying, and `/ludo board` tries at once."
        }
        ServiceError::Full => "All four seats are taken.",
        ServiceError::AlreadySeated => "You already have a seat in this game.",
        ServiceError::TheyAreSeated => "That person already has a seat in this game.",
        ServiceError::NotSeated => "You have no seat in this game.",
        ServiceError::EmptySeat => "Nobody is playing that seat.",
        ServiceError::NotComputer => "There is no computer player in that seat any more.",
        ServiceError::TooFew => {
            "A game needs at least two players. Wait for someone to join, or add a computer."
        }
        ServiceError::NoPerson => "A game needs at least one person. Join first.",
        ServiceError::Sheet(reason) => {
            &format!("That party is not legal: {}.", text::broken_limit(*reason))
        }
        ServiceError::Results(error) => &super::results::error_message(*error),
        ServiceError::NothingToClaim => {
            "That seat is not free to claim. One opens when its player misses three turns in a row, leaves the server or offers it."
        }
        ServiceError::NotYourTurn(seat, Some(user)) => {
            &format!("It is not your turn: the game is waiting for <@{user}> ({seat:?}).")
        }
        ServiceError::NotYourTurn(seat, None) => {
            &format!("It is not your turn: the game is waiting for {seat:?}.")
        }
        ServiceError::Stale => {
            "That choice is out of date, as the game has moved on. Nothing was changed."
        }
        ServiceError::ComputerIsPlaying => "The computer is playing this turn for you.",
        ServiceError::Absent => "The computer is playing your seat. `/ludo back` takes it back.",
        ServiceError::NothingToUndo => {
            "There is nothing to undo. Undo stays within your turn, and never passes a die, a draw or a revealed card."
        }
        ServiceError::NoDeadline => "A practice game has no deadline, so it simply waits for you.",
        ServiceError::Rules(reason) => {
            &format!("That cannot be done: {}.", text::refusal_reason(*reason))
        }
        ServiceError::Pace => &format!(
            "A pace is the time for one turn, from {} to {}. Try `24h`, `1 day`, `90 min` or `1d 12h`.",
            pace(Pace::LEAST),
            pace(Pace::MOST)
        ),
        ServiceError::Time(error) => &super::waiting::time_error(*error),
        ServiceError::Tournament(error) => &super::tournament::error_message(error),
        ServiceError::Club(error) => &super::club::error_message(*error),
        ServiceError::ServerLimit(limit) => {
            &format!("This server has reached its limit of {limit} open games. One must end first.")
        }
        ServiceError::PersonLimit(limit) => {
            &format!("One person can be in at most {limit} open games. One must end first.")
        }
        ServiceError::TooFast => "That is too many clicks. Try again in a minute.",
        ServiceError::SetAside(game) => &format!(
            "Game {game} is damaged and has been set aside; whoever runs this bot can see why in its log. `/ludo new` starts another here."
        ),
        ServiceError::NeedsNewerVersion(game) => &format!(
            "Game {game} needs a newer version of this bot. It is kept as it is; tell whoever runs the bot."
        ),
        ServiceError::Storage(problem) => &format!(
            "I could not use my database ({}), so nothing was changed. Try again soon, and tell whoever runs this bot if it lasts.",
            storage_problem(*problem)
        ),
        ServiceError::Internal => "Something went wrong on my side, and nothing was changed.",
    };
    message.to_owned()
}

fn storage_problem(problem: StorageProblem) -> &'static str {
    match problem {
        StorageProblem::DiskFull => "its disk is full",
        StorageProblem::DiskFailing => "its disk is full or failing",
        StorageProblem::Locked => "it is locked",
        StorageProblem::ReadOnly => "it is read-only",
        StorageProblem::Damaged => "part of it is damaged",
        StorageProblem::Other => "it failed",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_pace_is_answered_with_the_range_and_examples() {
        let message = error_message(&ServiceError::Pace);
        assert!(message.contains("from 10 seconds to 14 days. Try `24h`"), "{message}");
    }
}
