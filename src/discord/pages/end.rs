//! The last message of a game, and its replay.

use super::story::Story;
use super::turn::STORY;
use super::{events, holder, illustrate, look, names, seated};
use crate::discord::click::{Click, Lobby, Look};
use crate::discord::markup::{self, count};
use crate::discord::page::{Control, Page};
use crate::render;
use crate::rules::{Ending, Position, Presence, Seat};
use crate::service::{HistoryEntry, StoredGame};
use crate::text::{self, Named};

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
        format!("{medal} {} · {}", seated(stored, seat), result(position, seat))
    });
    let winner = ranking.first().copied().unwrap_or(position.first);
    let how = match position.ending {
        Some(Ending::Home) => format!("after {}", count(position.round.into(), "round")),
        Some(Ending::LastParty) => "as the last party left".into(),
        Some(Ending::Called) | None => "as things stand".into(),
    };
    let name = markup::name(&holder(stored, winner));
    let rematch = Control::new("Rematch", Click::Lobby(stored.id, Lobby::Rematch)).success();
    replay(stored, position, frames)
        .note(format!("## 🏆 {name} wins!\n{} takes the game {how}.", winner.name()))
        .colour(winner)
        .lines(Story::for_channel(recent, position).latest(STORY))
        .section("Ranking", places)
        .section("Highlights", text::highlights(&events(history)))
        .buttons([rematch, look("Whole log", stored.id, Look::Log(Some(0)))])
}

/// The game so far as a GIF, which ends at `position`.
pub(in crate::discord) fn replay(
    stored: &StoredGame,
    position: &Position,
    frames: &[Position],
) -> Page {
    let mut frames = frames.to_vec();
    frames.extend((frames.last() != Some(position)).then(|| position.clone()));
    let alt = format!("A replay of the game. At its end: {}", text::alt(position));
    illustrate(Page::default(), "replay.gif", render::replay(&frames, &names(stored)), &alt)
}

fn result(position: &Position, seat: Seat) -> String {
    let party = &position[seat];
    let class = party.sheet.class.name();
    match party.presence {
        Presence::Resigned(_) => format!("{class}, resigned"),
        _ => {
            let steps = count(position.progress(seat).into(), "step");
            format!("{class}, {} home, {steps} in all", party.home())
        }
    }
}
