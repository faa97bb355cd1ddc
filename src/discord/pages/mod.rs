//! The layout of every message. Each is a plain function from what its reader may know to a page.

mod builder;
#[cfg(test)]
mod edition_tests;
mod end;
mod errors;
mod hand;
mod learn;
mod lobby;
mod moderation;
mod more;
mod orders;
mod pace;
mod panel;
mod person;
mod service_events;
mod story;
#[cfg(test)]
mod tests;
mod turn;

pub(super) use builder::builder;
pub(super) use end::{end, replay};
pub(super) use errors::error_message;
pub(super) use hand::{call_by_dm, hand_in_dm, hand_in_private};
pub(super) use learn::{help, topic, unknown_topic};
pub(super) use lobby::{computer, lobby};
pub(super) use moderation::{confirm_end, open_games, server_settings};
pub(super) use more::{confirm_resign, more, party};
pub(super) use orders::orders;
pub(super) use panel::Panel;
pub(super) use person::{
    confirm_forget, games, leaderboard, settings, stats, which_game, which_turn,
};
pub(super) use story::{log, outcome, recap, secrets};
pub(super) use turn::{board, notice, resting, turn};

use super::click::{Click, Look, Own, Print};
use super::gallery::Picture;
use super::markup::{self, badge};
use super::page::{Control, Page};
use crate::render::{self, Name, Names, Sketch};
use crate::rules::{Event, Rules, Seat};
use crate::service::{GameId, HistoryEntry, Holder, StoredGame};
use crate::text::{self, Named};

/// The raw name of whoever has a seat.
fn holder(stored: &StoredGame, seat: Seat) -> String {
    match stored.player(seat).map(|player| &player.holder) {
        Some(Holder::Person(person)) => person.name.clone(),
        Some(Holder::Computer(level)) => format!("Computer ({})", <&str>::from(level)),
        Some(Holder::Forgotten) | None => "Someone".into(),
    }
}

/// A seat and its holder, in markdown: "🔴 **Red** · Ada".
fn seated(stored: &StoredGame, seat: Seat) -> String {
    format!("{} **{}** · {}", badge(seat), seat.name(), markup::name(&holder(stored, seat)))
}

/// The names for a picture.
fn names(stored: &StoredGame) -> Names {
    Names::from_fn(|seat| match stored.player(seat).and_then(|player| player.person()) {
        Some(person) => Name::new(&person.name, &person.username),
        None => Name::new(holder(stored, seat), ""),
    })
}

/// Where a game is, in markdown. Outside its server, Discord adds the server's name.
pub(super) fn place(stored: &StoredGame) -> String {
    match stored.location.server {
        Some(_) => format!("<#{}>", stored.location.channel),
        None => "your practice game".into(),
    }
}

/// The address of a game's channel, which opens at the latest board.
pub(super) fn address(stored: &StoredGame) -> String {
    let server = stored.location.server.map_or_else(|| "@me".into(), |server| server.to_string());
    format!("https://discord.com/channels/{server}/{}", stored.location.channel)
}

fn events(entries: &[HistoryEntry]) -> Vec<Event> {
    entries.iter().flat_map(|entry| &entry.events).copied().collect()
}

fn look(label: &str, game: GameId, look: Look) -> Control {
    Control::new(label, Click::Look(game, look))
}

fn own(label: &str, own: Own) -> Control {
    Control::new(label, Click::Own(own))
}

fn legend(label: &str) -> Control {
    own(label, Own::Topic(Print::of(&text::legend(Rules::newest()).name)))
}

/// Adds a sketch's picture, but paints it only if it is not the one that is already `shown`.
fn depict(mut page: Page, name: &str, sketch: &Sketch, alt: &str, shown: Option<Picture>) -> Page {
    let picture = Some(Picture::of(sketch, alt));
    if picture == shown {
        page.picture = picture;
        return page;
    }
    let drawn = sketch.png();
    page.picture = picture.filter(|_| drawn.is_ok());
    illustrate(page, name, drawn, alt)
}

/// Adds a picture if it could be drawn. A page is still worth sending without.
fn illustrate(page: Page, name: &str, drawn: Result<Vec<u8>, render::Error>, alt: &str) -> Page {
    match drawn {
        Ok(bytes) => page.file(name, bytes, alt),
        Err(error) => {
            tracing::error!("cannot draw {name}: {error}");
            page
        }
    }
}
