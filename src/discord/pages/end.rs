//! The last message of a game, and its replay.

use super::catch_up::last_moves;
use super::{attach_picture, events, name_in_results, page_button, picture_names, seat_and_player};
use crate::discord::custom_id::{CustomId, LobbyAction, OpenPage};
use crate::discord::page::{Control, Page};
use crate::render;
use crate::rules::{Ending, Position, Presence, Seat};
use crate::service::{HistoryEntry, StoredGame};
use crate::text::{self, Named, count};

const MEDALS: [&str; 4] = ["🥇", "🥈", "🥉", "4th"];

/// The winner, the last moves, the ranking, the highlights and the replay.
pub(in crate::discord) fn end(
    stored: &StoredGame,
    recent: &[HistoryEntry],
    history: &[HistoryEntry],
    frames: &[Position],
) -> Page {
    let Some(position) = stored.position() else { return super::lobby(stored) };
    let ranking = position.ranking();
    let places = MEDALS.iter().zip(&ranking).map(|(medal, &seat)| {
        format!("{medal} {} · {}", seat_and_player(stored, seat), result(position, seat))
    });
    let winner = ranking.first().copied().unwrap_or(position.first);
    let how = match position.ending {
        Some(Ending::Home) => format!("after {}", count(position.round, "round")),
        Some(Ending::LastParty) => "as the last party left".into(),
        Some(Ending::Called) | None => "as things stand".into(),
    };
    let name = name_in_results(stored, winner);
    let rematch =
        Control::new("Rematch", CustomId::Lobby(stored.id, LobbyAction::Rematch)).success();
    // On a server, the next game's rules are up to whoever opens its lobby.
    let is_first_step = stored.rules.is_starter() && stored.is_practice();
    let complete = CustomId::Lobby(stored.id, LobbyAction::RematchComplete);
    let complete =
        is_first_step.then(|| Control::new("Play the complete game", complete).primary());
    replay(stored, position, frames)
        .note(places_with_mentions(stored, position))
        .note(format!("## 🏆 {name} wins!\n{} takes the game {how}.", winner.name()))
        .colour(winner)
        .lines(last_moves(stored, position, recent))
        .section("Ranking", places)
        .lines(is_first_step.then(|| text::COMPLETE_GAME_ADDS.to_owned()))
        .section("Highlights", text::highlights(&events(history)))
        .buttons([
            rematch,
            page_button("Review", stored.id, OpenPage::Review),
            page_button("Whole log", stored.id, OpenPage::Log(Some(0))),
        ])
        .buttons(complete)
}

/// Everyone's place on one line. Its mentions are what notifies the players.
fn places_with_mentions(stored: &StoredGame, position: &Position) -> String {
    let places = position.ranking().into_iter().map(|seat| {
        let who = match stored.player(seat).and_then(|player| player.user()) {
            Some(user) => format!("<@{user}>"),
            None => name_in_results(stored, seat),
        };
        format!("{} {who}", place_of(position, seat))
    });
    places.collect::<Vec<_>>().join(" · ")
}

/// A seat's place in the ranking, such as "2nd".
pub(super) fn place_of(position: &Position, seat: Seat) -> &'static str {
    match position.ranking().iter().position(|&ranked| ranked == seat) {
        Some(0) => "1st",
        Some(1) => "2nd",
        Some(2) => "3rd",
        _ => "4th",
    }
}

/// A GIF replay of the game, ending at `position`.
pub(in crate::discord) fn replay(
    stored: &StoredGame,
    position: &Position,
    frames: &[Position],
) -> Page {
    let mut frames = frames.to_vec();
    frames.extend((frames.last() != Some(position)).then(|| position.clone()));
    let alt = format!("A replay of the game. At its end: {}", text::alt(position));
    attach_picture(
        Page::default(),
        "replay.gif",
        render::replay(&frames, &picture_names(stored)),
        &alt,
    )
}

fn result(position: &Position, seat: Seat) -> String {
    let party = &position[seat];
    let class = party.sheet.class.name();
    match party.presence {
        Presence::Resigned(_) => format!("{class}, resigned"),
        _ => {
            let steps = count(position.progress(seat), "step");
            format!("{class}, {} home, {steps} in all", party.home())
        }
    }
}
