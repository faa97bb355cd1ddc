//! Pages about a person: their games and their settings.

use super::{channel_mention, page_button, player_name, user_button};
use crate::discord::custom_id::{OpenPage, UserAction};
use crate::discord::markup::{self, seat_emoji, single_line};
use crate::discord::page::{Control, MAX_OPTIONS, Page};
use crate::rules::Seat;
use crate::service::{Notify, Preferences, ServerId, Stage, StoredGame, UserId};
use crate::text::{Named, list};

/// The most characters in the list of games, which leaves room for the rest within 4,000.
const MAX_LIST_LENGTH: usize = 3700;

/// The first of someone's `total` open games, in the order given. They asked on the server `here`,
/// or else in a DM.
pub(in crate::discord) fn games(
    games: &[StoredGame],
    total: usize,
    user: UserId,
    here: Option<ServerId>,
) -> Page {
    let (mut lines, mut length) = (Vec::new(), 0);
    for stored in games.iter().take(MAX_OPTIONS) {
        let line = game_line(stored, user);
        length += markup::utf16_len(&line) + 1;
        if length > MAX_LIST_LENGTH {
            break;
        }
        lines.push(line);
    }
    let rest = total.saturating_sub(lines.len());
    let page = match games {
        [] => Page::message("You are in no game just now. Join a lobby, or try a practice game.")
            .buttons([user_button("Practice game", UserAction::Practice).success()]),
        _ => Page::titled("Your games").lines(lines),
    };
    let page =
        if rest > 0 { page.footer(format!("And {rest} more, which can wait.")) } else { page };
    let waiting = games.iter().filter(|game| game.waits_for(user) && is_playable_from(game, here));
    page.menu("Take your turn from here", waiting.map(|s| option(s, user, OpenPage::Act)))
        .buttons([user_button("Settings", UserAction::Settings)])
}

/// Whether a game's buttons work on the server `here`. In a DM, those of every server do.
pub(in crate::discord) fn is_playable_from(stored: &StoredGame, here: Option<ServerId>) -> bool {
    here.is_none() || here == stored.location.server
}

fn game_line(stored: &StoredGame, user: UserId) -> String {
    let seat = stored.seat_of(user).map_or("", seat_emoji);
    let link = format!("[Game {}]({})", stored.id, super::channel_url(stored));
    let rivals = stored.players.iter().filter(|player| player.user() != Some(user));
    let names: Vec<_> =
        rivals.map(|rival| markup::name(&player_name(stored, rival.seat))).collect();
    let against =
        if names.is_empty() { String::new() } else { format!(" against {}", list(names)) };
    format!("{seat} {link}{against} · {} · {}", channel_mention(stored), status(stored, Some(user)))
}

/// Asks which of several games is meant. Picking one opens its page `then`.
pub(in crate::discord) fn which_game(games: &[StoredGame], user: UserId, then: OpenPage) -> Page {
    Page::message("You are in several games. Which one?")
        .menu("Pick a game", games.iter().map(|stored| option(stored, user, then)))
}

/// Like [`which_game`], for games that wait for `user`. `then` gives the page to open for each.
pub(in crate::discord) fn which_turn(
    games: &[StoredGame],
    user: UserId,
    then: impl Fn(&StoredGame) -> OpenPage,
) -> Page {
    Page::message("Several games are waiting for you. Which one?")
        .menu("Pick a game", games.iter().map(|stored| option(stored, user, then(stored))))
}

fn option(stored: &StoredGame, user: UserId, then: OpenPage) -> Control {
    let rivals = stored.players.iter().filter(|player| player.user() != Some(user));
    let rivals = list(rivals.map(|rival| single_line(&player_name(stored, rival.seat))));
    let turn = if stored.waits_for(user) { "Your turn, against" } else { "Against" };
    let label = format!("Game {}: {}", stored.id, single_line(&stored.location.label));
    page_button(&label, stored.id, then).detail(format!("{turn} {rivals}"))
}

/// What a game is waiting for. If `reader` plays in it, they are addressed as "you".
pub(super) fn status(stored: &StoredGame, reader: Option<UserId>) -> String {
    let own = reader.and_then(|user| stored.player_of(user).ok());
    let due =
        |seat| stored.deadline(seat).map_or_else(String::new, |at| format!(", due <t:{at}:R>"));
    match (stored.stage, own) {
        _ if stored.parked => "parked until I can post there".into(),
        _ if stored.paused => "paused".into(),
        (Stage::Lobby, _) => "in the lobby".into(),
        _ if stored.everyone_is_away => "waiting, as everyone is away".into(),
        (_, Some(own)) if own.absence.is_some() => "the computer plays for you".into(),
        (_, Some(own)) if stored.decision(own.seat).is_some() => {
            format!("**your turn**{}", due(own.seat))
        }
        _ => {
            // The moderators' list names every player on its next line.
            let name = |seat: Seat| match reader {
                Some(_) => super::person_and_colour(stored, seat),
                None => seat.name().to_owned(),
            };
            let awaited = stored.awaited().map(|(seat, _)| name(seat));
            let first = stored.awaited().next().map(|(seat, _)| due(seat));
            format!("waiting for {}{}", list(awaited), first.unwrap_or_default())
        }
    }
}

pub(in crate::discord) fn settings(preferences: &Preferences) -> Page {
    let ways = [
        (Notify::Channel, "Ping me in the channel", "a ping in the game's channel"),
        (Notify::Dm, "Send me a DM", "a DM with the board, from which you can play"),
        (Notify::Neither, "Do not tell me", "nothing: `/ludo games` shows where you are awaited"),
    ];
    let current = ways.iter().filter(|(way, ..)| *way == preferences.notify);
    let current = current.map(|(.., what)| format!("**When it is your turn** you get {what}."));
    let buttons = ways.map(|(way, label, _)| match user_button(label, UserAction::Notify(way)) {
        chosen if way == preferences.notify => chosen.success(),
        other => other,
    });
    let (tips, switch) = match preferences.tips {
        true => ("on: you get one line the first time you meet something", "Turn tips off"),
        false => ("off", "Turn tips on"),
    };
    Page::titled("Your settings")
        .lines(current.chain([format!("**Tips** are {tips}.")]))
        .footer("These hold in all your games, on every server.")
        .buttons(buttons)
        .buttons([
            user_button(switch, UserAction::Tips(!preferences.tips)),
            super::club::challenge_switch(preferences.challenges),
        ])
        .buttons(super::waiting::settings_buttons())
}

pub(in crate::discord) fn confirm_forget() -> Page {
    Page::titled("Forget you?")
        .text(
            "This removes your wins, ratings and settings on every server, and your name and id \
             from the finished games that I keep. It cannot be undone.",
        )
        .footer("Messages that are already in Discord stay there.")
        .buttons([
            user_button("Yes, forget me", UserAction::Forget).danger(),
            user_button("Cancel", UserAction::Dismiss),
        ])
}
