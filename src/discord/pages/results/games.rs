//! Finished games, as the ledger has them.

use super::button;
use crate::discord::handler::ResultsAction;
use crate::discord::markup::{self, truncate};
use crate::discord::page::Page;
use crate::service::{Departure, GameResult, RecentResults, UserId, qualifying_points};
use crate::text::{Named, count, list};

/// Names are cut to this length, so that a full page of games fits in one message.
const MAX_NAME_LENGTH: usize = 16;
/// The most people of one game who are listed. Each substitute adds one to its seats.
const MAX_PEOPLE: usize = 5;

/// Page number `page`, from 0, of a server's games or of `user`'s.
pub(in crate::discord) fn recent(recent: &RecentResults, user: Option<UserId>, page: u16) -> Page {
    if recent.games.is_empty() {
        return Page::message(match user {
            Some(user) => format!("I have no finished game of <@{user}> on this server."),
            None => "I have no finished game on this server.".into(),
        });
    }
    let turn_to = |label, page| button(label, ResultsAction::List(user, page));
    let newer = page.checked_sub(1).map(|page| turn_to("Newer", page));
    let older = page.checked_add(1).filter(|_| recent.has_older).map(|p| turn_to("Older", p));
    let listed = recent.games.iter().map(|results| game(results));
    listed.fold(Page::titled("Recent games"), Page::text).buttons(newer.into_iter().chain(older))
}

/// A heading, and a line for each person.
pub(in crate::discord::pages) fn game(results: &[GameResult]) -> String {
    let Some(first) = results.first() else { return String::new() };
    let kind = match first {
        GameResult { annulled: true, .. } => " · annulled",
        GameResult { carried_over: true, .. } => "",
        GameResult { tournament: true, .. } => " · tournament",
        _ if results.iter().any(|result| result.rated) => "",
        _ => " · unrated",
    };
    let (number, format, at) = (first.game, first.format.name(), first.ended_at);
    let people = results.iter().take(MAX_PEOPLE).map(|result| {
        let place = ["1st", "2nd", "3rd"].get(usize::from(result.place).wrapping_sub(1));
        let notes: String = notes(result).iter().map(|note| format!(", {note}")).collect();
        format!("\n{} {} ({}){notes}", place.unwrap_or(&"4th"), name(result), result.class.name())
    });
    format!("**Game {number}** · {format} · <t:{at}:d>{kind}{}", people.collect::<String>())
}

/// The lines of a game's last message that say what its result means for each person. There are
/// none if there is nothing to add to its ranking. `is_final` is for the final of a tournament.
pub(in crate::discord) fn what_it_counts_for(
    results: &[GameResult],
    is_final: bool,
) -> Vec<String> {
    let Some(first) = results.first() else { return Vec::new() };
    if !first.tournament && results.iter().all(|result| !result.counted) {
        return vec!["Too little of this game was played, so it counts for nobody.".into()];
    }
    let tournament = first.tournament.then(|| {
        if is_final {
            return "🏆 This was the tournament's final.".into();
        }
        let scorers =
            qualifying_points(results).map(|(row, points)| format!("{} +{points}", name(row)));
        let points = Some(list(scorers)).filter(|points| !points.is_empty());
        format!("🏆 Tournament points: {}", points.as_deref().unwrap_or("none"))
    });
    let lines = results.iter().take(MAX_PEOPLE).filter_map(|result| {
        let notes = notes(result);
        (!notes.is_empty()).then(|| format!("{}: {}", name(result), notes.join(", ")))
    });
    tournament.into_iter().chain(lines).collect()
}

fn name(result: &GameResult) -> String {
    match result.user {
        Some(_) => markup::name(&truncate(&result.name, MAX_NAME_LENGTH)),
        None => "Someone".into(),
    }
}

fn notes(result: &GameResult) -> Vec<String> {
    let rating = (result.rated && !result.annulled).then(|| {
        let (before, after) = (result.rating_before, result.rating_before + result.rating_change);
        // Adding 0 turns a negative zero into one that prints as +0.
        format!("rating {after:.0} ({:+.0})", after.round() - before.round() + 0.)
    });
    let part = match result.departure {
        Some(Departure::Resigned) => Some("resigned"),
        Some(Departure::Deserted) => Some("stopped playing"),
        Some(Departure::LeftServer) => Some("left the server"),
        Some(Departure::Replaced) => Some("gave up the seat"),
        None if result.substitute => Some("substitute"),
        None if !result.own_play && !result.carried_over => Some("the computer played"),
        None => None,
    };
    let hints = (result.hints > 0).then(|| count(result.hints, "hint"));
    [rating, part.map(str::to_owned), hints].into_iter().flatten().collect()
}
