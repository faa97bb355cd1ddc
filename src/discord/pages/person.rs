//! Pages about a person: their games, their settings and their results.

use super::{holder, look, own, place};
use crate::discord::click::{Look, Own};
use crate::discord::markup::{self, and, badge, count, plain};
use crate::discord::page::{Control, OPTIONS, Page};
use crate::service::{Notify, Preferences, Stage, Standing, StoredGame, UserId};
use crate::text::Named;

/// Someone's open games, in the order given.
pub(in crate::discord) fn games(games: &[StoredGame], user: UserId) -> Page {
    let lines = games.iter().take(OPTIONS).map(|stored| {
        let seat = stored.seat_of(user).map_or("", badge);
        let link = format!("[Game {}]({})", stored.id, super::address(stored));
        format!("{seat} {link} · {} · {}", place(stored), state(stored, Some(user)))
    });
    let page = match games {
        [] => Page::say("You are in no game just now. Join a lobby, or try a practice game.")
            .buttons([own("Practice game", Own::Practice).success()]),
        _ => Page::titled("Your games").lines(lines),
    };
    let rest = games.len().saturating_sub(OPTIONS);
    let page =
        if rest > 0 { page.footer(format!("And {rest} more, which can wait.")) } else { page };
    let waiting = games.iter().filter(|stored| stored.waits_for(user));
    page.menu("Take your turn from here", waiting.map(|s| option(s, user, Look::Act)))
        .buttons([own("Settings", Own::Settings)])
}

/// Asks which of several games is meant, and goes on to `then`.
pub(in crate::discord) fn which_game(games: &[StoredGame], user: UserId, then: Look) -> Page {
    Page::say("You are in several games. Which one?")
        .menu("Pick a game", games.iter().map(|stored| option(stored, user, then)))
}

/// Asks the same of the games that wait for `user`, where each goes on to a page of its own.
pub(in crate::discord) fn which_turn(
    games: &[StoredGame],
    user: UserId,
    then: impl Fn(&StoredGame) -> Look,
) -> Page {
    Page::say("Several games are waiting for you. Which one?")
        .menu("Pick a game", games.iter().map(|stored| option(stored, user, then(stored))))
}

fn option(stored: &StoredGame, user: UserId, then: Look) -> Control {
    let rivals = stored.players.iter().filter(|player| player.user() != Some(user));
    let rivals = and(rivals.map(|rival| plain(&holder(stored, rival.seat))));
    let turn = if stored.waits_for(user) { "Your turn, against" } else { "Against" };
    let label = format!("Game {}: {}", stored.id, plain(&stored.location.label));
    look(&label, stored.id, then).detail(format!("{turn} {rivals}"))
}

/// What a game is waiting for, as `reader` should hear it.
pub(super) fn state(stored: &StoredGame, reader: Option<UserId>) -> String {
    let own = reader.and_then(|user| stored.player_of(user).ok());
    let due =
        |seat| stored.deadline(seat).map_or_else(String::new, |at| format!(", due <t:{at}:R>"));
    match (stored.stage, own) {
        _ if stored.parked => "parked until `/ludo board`".into(),
        _ if stored.paused => "paused".into(),
        (Stage::Lobby, _) => "in the lobby".into(),
        (_, Some(own)) if own.absence.is_some() => "the computer plays for you".into(),
        (_, Some(own)) if stored.decision(own.seat).is_some() => {
            format!("**your turn**{}", due(own.seat))
        }
        _ => {
            let awaited = stored.awaited().map(|(seat, _)| seat.name());
            let first = stored.awaited().next().map(|(seat, _)| due(seat));
            format!("waiting for {}{}", and(awaited), first.unwrap_or_default())
        }
    }
}

pub(in crate::discord) fn settings(preferences: &Preferences) -> Page {
    let ways = [
        (Notify::Channel, "Ping me in the channel", "a ping in the game's channel"),
        (Notify::Dm, "Send me a DM", "a DM"),
        (Notify::Neither, "Do not tell me", "nothing: `/ludo games` shows where you are awaited"),
    ];
    let told = ways.iter().filter(|(way, ..)| *way == preferences.notify);
    let told = told.map(|(.., what)| format!("**When it is your turn** you get {what}."));
    let buttons = ways.map(|(way, label, _)| match own(label, Own::Notify(way)) {
        chosen if way == preferences.notify => chosen.success(),
        other => other,
    });
    let (tips, switch) = match preferences.tips {
        true => ("on: you get one line the first time you meet something", "Turn tips off"),
        false => ("off", "Turn tips on"),
    };
    Page::titled("Your settings")
        .lines(told.chain([format!("**Tips** are {tips}.")]))
        .footer("These hold in all your games, on every server.")
        .buttons(buttons)
        .buttons([own(switch, Own::Tips(!preferences.tips))])
}

pub(in crate::discord) fn confirm_forget() -> Page {
    Page::titled("Forget you?")
        .text(
            "This removes your wins, ratings and settings on every server, and your name and id \
             from the finished games that I keep. It cannot be undone.",
        )
        .footer("Messages that are already in Discord stay there.")
        .buttons([own("Yes, forget me", Own::Forget).danger(), own("Cancel", Own::Dismiss)])
}

pub(in crate::discord) fn stats(user: UserId, standing: Option<&Standing>) -> Page {
    let Some(standing) = standing else {
        return Page::say(format!("<@{user}> has not finished a game on this server yet."));
    };
    let rating = match standing.rated_games {
        0 => "No rating yet: games against computers alone are unrated.".into(),
        games => format!("Rating **{}**, from {}.", standing.rating, count(games as usize, "game")),
    };
    Page::titled("Results on this server")
        .lines([format!("<@{user}>: {}.", record(standing)), rating])
}

pub(in crate::discord) fn leaderboard(leaders: &[Standing]) -> Page {
    if leaders.is_empty() {
        return Page::say("Nobody is rated yet. That takes a finished game between two people.");
    }
    let lines = (1..).zip(leaders).map(|(place, standing)| {
        let name = markup::name(&standing.name);
        format!("{place}. **{}** · {name} · {}", standing.rating, record(standing))
    });
    Page::titled("Leaderboard").lines(lines).footer("Everyone starts at 1000.")
}

fn record(standing: &Standing) -> String {
    let (wins, games) = (standing.wins as usize, standing.games as usize);
    format!("{} in {}", count(wins, "win"), count(games, "game"))
}
