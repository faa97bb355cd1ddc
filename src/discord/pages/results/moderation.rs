//! Annulling a result and barring a person.

use super::{button, games};
use crate::discord::custom_id::UserAction;
use crate::discord::handler::ResultsAction;
use crate::discord::page::Page;
use crate::discord::pages::user_button;
use crate::service::{GameId, GameResult, ResultsError, UserId};
use crate::text::{count, list};

/// The most of a barred person's games that are named.
const MAX_GAMES_NAMED: usize = 20;

pub(in crate::discord) fn confirm_annul(game: GameId, results: &[GameResult]) -> Page {
    Page::titled(format!("Annul game {game}?"))
        .text(games::game(results))
        .footer("It leaves its players' records for good, and every later game is rated again.")
        .buttons([
            button("Yes, annul it", ResultsAction::Annul(game)).danger(),
            user_button("Cancel", UserAction::Dismiss),
        ])
}

/// What the channel is told.
pub(in crate::discord) fn annulment(game: GameId, by: UserId) -> Page {
    Page::message(format!("🛡️ A moderator annulled the result of game {game}. (<@{by}>)"))
}

/// What the moderator is told.
pub(in crate::discord) fn annulled(game: GameId, carried_over: bool, announced: bool) -> Page {
    let ratings = match carried_over {
        true => "It was rated before I kept results, so the ratings stay as they are.",
        false => "The ratings are as if it had not been played.",
    };
    let channel = if announced { "" } else { " I could not announce that in this channel." };
    Page::message(format!("Game {game} is annulled. {ratings}{channel}"))
}

/// `running` are the games in which they still have a seat.
pub(in crate::discord) fn barred(user: UserId, until: Option<i64>, running: &[GameId]) -> Page {
    let mut words = format!(
        "<@{user}> is barred from this server's games and standings {}. The `lift` option of \
         `/ludo-mod bar` ends that.",
        duration_of_bar(until)
    );
    if !running.is_empty() {
        words += &format!(
            "\nThey keep their seat in {} ({}). `/ludo-mod replace` gives one away.",
            count(running.len(), "game"),
            list(running.iter().take(MAX_GAMES_NAMED)),
        );
    }
    Page::message(words)
}

pub(super) fn duration_of_bar(until: Option<i64>) -> String {
    until.map_or("for good".into(), |at| format!("until <t:{at}:f>"))
}

pub(in crate::discord::pages) fn error_message(error: ResultsError) -> String {
    match error {
        ResultsError::Barred { user, until } => format!(
            "A moderator has barred <@{user}> from this server's games {}.",
            duration_of_bar(until)
        ),
        ResultsError::NoResult(game) => format!(
            "This server has no result for game {game}. `/ludo-club results` lists the games that have one."
        ),
        ResultsError::Annulled(game) => format!("Game {game} is already annulled."),
        ResultsError::NoHints => "A tournament game has no hints.".into(),
    }
}
