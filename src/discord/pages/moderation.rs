//! Pages for moderators. None shows a hand.

use super::pace::pace;
use super::person::state;
use super::{holder, own, place};
use crate::discord::click::{Click, Own, Play};
use crate::discord::markup::{self, and, count, pack};
use crate::discord::page::{Control, Page};
use crate::service::{ServerSettings, Starters, StoredGame};
use crate::text::Named;

/// The room for one page of the list of games.
const LIST: usize = 3800;

/// Page `number`, from 1, of a server's open games.
pub(in crate::discord) fn open_games(games: &[StoredGame], number: usize) -> Page {
    let lines = games.iter().map(|stored| {
        let names = stored.players.iter().map(|p| markup::name(&holder(stored, p.seat)));
        let line = format!("**Game {}** · {} · {}", stored.id, place(stored), state(stored, None));
        if stored.players.is_empty() { line } else { format!("{line}\n-# {}", and(names)) }
    });
    let pages = pack(lines, LIST);
    let number = number.clamp(1, pages.len().max(1));
    let Some(text) = pages.get(number - 1) else {
        return Page::say("No game is open on this server.");
    };
    Page::titled(count(games.len(), "open game")).text(text).footer(format!(
        "Page {number} of {}. Give a game's number to a command to reach it from any channel.",
        pages.len(),
    ))
}

pub(in crate::discord) fn confirm_end(stored: &StoredGame) -> Page {
    let end = Control::new("Yes, end the game", Click::Play(stored.id, Play::End)).danger();
    Page::titled(format!("End game {}?", stored.id))
        .text(format!("The game in {} ends as it stands, for good.", place(stored)))
        .footer("It will count in nobody's results. /ludo-mod pause only stops it for a while.")
        .buttons([end, own("Cancel", Own::Dismiss)])
}

pub(in crate::discord) fn server_settings(settings: ServerSettings) -> Page {
    let starters = match settings.starters {
        Starters::Moderators => "moderators".into(),
        Starters::Role(role) => format!("moderators and <@&{role}>"),
        Starters::Everyone => "everyone".into(),
    };
    Page::titled("This server's settings")
        .lines([
            format!("**Who may start games:** {starters}"),
            format!("**Default format:** {}", settings.format.name()),
            format!("**Default pace:** {} a turn", pace(settings.pace)),
            format!("**A thread for each game:** {}", if settings.threads { "yes" } else { "no" }),
        ])
        .footer("Change one with the options of /ludo-mod settings.")
}
