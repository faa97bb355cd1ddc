//! The club's standing message, and the pages around it.

mod challenge;
mod errors;
mod queue;
mod season;

pub(super) use challenge::{challenge_buttons, challenge_closed, challenge_headline};
pub(in crate::discord) use challenge::{challenge_setting, challenge_switch};
pub(super) use errors::error_message;
pub(in crate::discord) use queue::{queue_ping, queue_status};
pub(in crate::discord) use season::{champion, own_season, season, season_name, title_line};

use super::pace::pace;
use super::user_button;
use crate::discord::custom_id::{CustomId, UserAction};
use crate::discord::handler::ClubAction;
use crate::discord::markup::{single_line, truncate};
use crate::discord::page::{Control, Page};
use crate::service::{ChannelId, ClubBoard, GameId, GameKind, GameResult, ListedGame, StoredGame};
use crate::text::{self, Named, count, list};

/// How many games each of the message's lists names.
const GAMES_PER_LIST: usize = 6;
/// Four names of this length fit in a thread's name, which may have 100 characters.
const NAME_LENGTH_IN_THREAD: usize = 16;

/// The standing message. It names a game only by its channel, as Discord hides a channel's name
/// from those who cannot see it.
pub(in crate::discord) fn board(board: Option<&ClubBoard>) -> Page {
    let Some(board) = board else {
        return Page::message("This club has closed. Its games go on.");
    };
    let seats = board.club.seats;
    let waiting = match board.waiting {
        0 => "Nobody is waiting yet.".to_owned(),
        waiting => format!("**Waiting now: {waiting} of {seats}.**"),
    };
    let role = board.club.role.map(|role| format!("Those with <@&{role}> hear when people wait."));
    let games = |started: bool, has_seat: bool| {
        let games = board.games.iter();
        games.filter(|g| g.started == started && (g.open_seats > 0) == has_seat).collect::<Vec<_>>()
    };
    Page::titled("The Ludicrous Ludo club")
        .text(format!(
            "Press **Find a game**. Once {seats} people have, their game starts by itself."
        ))
        .lines([terms(board), waiting].into_iter().chain(role))
        .section("Open lobbies", listed(&games(false, true)))
        .section("Seats that want a substitute", listed(&games(true, true)))
        .section("Games to watch", listed(&games(true, false)))
        .footer(
            "To play with a friend, use `/ludo-club challenge`. I send players their cards by DM.",
        )
        .buttons([
            button("Find a game", ClubAction::Find).emoji("🎲").success(),
            button("Leave the queue", ClubAction::Leave),
            user_button("How to play", UserAction::Help),
        ])
}

/// The club's preset, in a sentence.
pub(in crate::discord) fn terms(ClubBoard { club, settings, .. }: &ClubBoard) -> String {
    format!(
        "{} games for {}, under the {}, with up to {} for each turn.",
        club.format(settings).name(),
        club.seats,
        text::preset(settings.preset).title.to_lowercase(),
        pace(club.pace(settings)),
    )
}

fn listed(games: &[&ListedGame]) -> Vec<String> {
    let line = |game: &&ListedGame| match (game.open_seats, game.started) {
        (0, _) => format!("<#{}>", game.channel),
        (seats, false) => format!("<#{}> · {}", game.channel, count(seats, "free seat")),
        (seats, true) => format!("<#{}> · {} to claim", game.channel, count(seats, "seat")),
    };
    let mut lines: Vec<_> = games.iter().take(GAMES_PER_LIST).map(line).collect();
    if games.len() > GAMES_PER_LIST {
        lines.push(format!("and {} more", games.len() - GAMES_PER_LIST));
    }
    lines
}

/// The announcement of one game's rows, unless they were annulled meanwhile.
pub(in crate::discord) fn result(results: &[GameResult], channel: ChannelId) -> Option<Page> {
    let game = results.first().filter(|first| !first.annulled)?.game;
    let headline = format!("🏁 Game {game} has ended in <#{channel}>.");
    Some(Page::message(headline).text(super::results::game(results)))
}

/// "Ada, Ben and Cy · game 12". Discord reads no markdown there.
pub(in crate::discord) fn thread_name(stored: &StoredGame) -> String {
    let people = stored.players.iter().filter_map(|player| player.person());
    let names: Vec<_> =
        people.map(|person| truncate(&single_line(&person.name), NAME_LENGTH_IN_THREAD)).collect();
    let who = match names.len() {
        _ if stored.is_challenge() => format!("A challenge from {}", list(names)),
        _ if stored.kind == GameKind::Tournament => format!("🏆 {}", list(names)),
        1 => format!("{} and the computer", list(names)),
        _ => list(names),
    };
    format!("{who}{}", thread_name_ending(stored.id))
}

/// How the name of a game's thread ends, by which the thread is found after a crash.
pub(in crate::discord) fn thread_name_ending(game: GameId) -> String {
    format!(" · game {game}")
}

fn button(label: &str, action: ClubAction) -> Control {
    Control::new(label, CustomId::Club(action))
}
