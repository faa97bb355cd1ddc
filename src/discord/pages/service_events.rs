//! The sentences for time-outs, absences, moderators' actions and other events outside the rules.

use crate::service::{Absence, EndReason, ServiceEvent};

pub(super) fn service_event(event: ServiceEvent) -> String {
    const OPEN: &str = "The computer keeps the seat until they are back or someone claims it.";
    match event {
        ServiceEvent::TimedOut(seat) => {
            format!("{seat:?} ran out of time, so the computer played the turn.")
        }
        ServiceEvent::WindowClosed(seat) => {
            format!("{seat:?} did not answer in time, so the default applied.")
        }
        ServiceEvent::Delegated(seat) => format!("{seat:?} asked the computer to play this turn."),
        ServiceEvent::Absent(seat, Absence::Away) => {
            format!("{seat:?} is away, and the computer plays meanwhile.")
        }
        ServiceEvent::Absent(seat, Absence::Missing) => {
            format!("{seat:?} missed three turns in a row. {OPEN}")
        }
        ServiceEvent::Absent(seat, Absence::Gone) => format!("{seat:?} left the server. {OPEN}"),
        ServiceEvent::Back(seat) => format!("{seat:?} is back."),
        ServiceEvent::Claimed(seat) => format!("A new player claimed {seat:?}'s seat."),
        ServiceEvent::Undone(seat) => format!("{seat:?} took a choice back."),
        ServiceEvent::Moved => String::from("The game moved to another channel."),
        ServiceEvent::Paused => String::from("A moderator paused the game."),
        ServiceEvent::Resumed => String::from("A moderator resumed the game."),
        ServiceEvent::Skipped(seat) => {
            format!("A moderator skipped the wait for {seat:?}, so the computer played.")
        }
        ServiceEvent::Replaced(seat) => format!("A moderator replaced {seat:?}'s player."),
        ServiceEvent::Closed(reason) => String::from(match reason {
            EndReason::Played => "The game is over.",
            EndReason::RoundCap => "The game reached its round cap, so the ranking decides.",
            EndReason::Deserted => "No person is left in the game, so it ends as it stands.",
            EndReason::Stopped => "A moderator ended the game.",
            EndReason::Expired => "The game lay idle for too long, so it ends as it stands.",
        }),
    }
}
