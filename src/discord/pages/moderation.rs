//! Pages for moderators. None shows a hand.

use super::pace::pace;
use super::person::status;
use super::{channel_mention, player_name, user_button};
use crate::discord::custom_id::{CustomId, PlayAction, UserAction};
use crate::discord::markup::{self, truncate};
use crate::discord::page::{Control, Page};
use crate::service::{GameList, ServerSettings, Starters, StoredGame};
use crate::text::{Named, count, list};

/// Names are cut to this length, so that a full page of games fits in one message.
const MAX_NAME_LENGTH: usize = 20;

/// One page of a server's open games.
pub(in crate::discord) fn open_games(listed: &GameList) -> Page {
    if listed.total == 0 {
        return Page::message("No game is open on this server.");
    }
    let lines = listed.games.iter().map(|stored| {
        let names = stored.players.iter().map(|player| {
            let name = truncate(&player_name(stored, player.seat), MAX_NAME_LENGTH);
            format!("{} ({})", markup::name(&name), player.seat.name())
        });
        let line = format!(
            "**Game {}** · {} · {}",
            stored.id,
            channel_mention(stored),
            status(stored, None)
        );
        if stored.players.is_empty() { line } else { format!("{line}\n-# {}", list(names)) }
    });
    Page::titled(count(listed.total as usize, "open game")).lines(lines).footer(format!(
        "Page {} of {}. Give a game's number to a command to reach it from any channel.",
        listed.page, listed.pages,
    ))
}

pub(in crate::discord) fn confirm_end(stored: &StoredGame) -> Page {
    let end =
        Control::new("Yes, end the game", CustomId::Play(stored.id, PlayAction::End)).danger();
    Page::titled(format!("End game {}?", stored.id))
        .text(format!("The game in {} ends as it stands, for good.", channel_mention(stored)))
        .footer("It will count in nobody's results. `/ludo-mod pause` only stops it for a while.")
        .buttons([end, user_button("Cancel", UserAction::Dismiss)])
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
            format!("**Default rules:** {}", <&str>::from(settings.preset)),
            format!(
                "**One spare pace for each player:** {}",
                if settings.no_spare_pace { "no" } else { "yes" }
            ),
            format!("**A thread for each game:** {}", if settings.threads { "yes" } else { "no" }),
            format!(
                "**Neutral words in place of slang:** {}",
                if settings.neutral_words { "yes" } else { "no" }
            ),
        ])
        .footer("Change one with the options of `/ludo-mod settings`.")
}
