//! The layout of every message. Each function takes only what its reader may know, and returns a
//! [`Page`].

mod act_panel;
mod builder;
mod catch_up;
pub(super) mod club;
mod dm;
pub(super) mod doctor;
#[cfg(test)]
mod edition_tests;
mod end;
mod errors;
mod hand;
mod help;
mod in_words;
mod learn;
mod lobby;
mod moderation;
mod more;
mod notification;
mod orders;
mod pace;
mod person;
mod privacy;
#[cfg(test)]
mod progress_tests;
pub(super) mod results;
mod review;
mod service_events;
#[cfg(test)]
mod starter_tests;
mod story;
#[cfg(test)]
mod tests;
pub(super) mod tournament;
mod turn;
#[cfg(test)]
mod turn_tests;
pub(super) mod waiting;

pub(super) use act_panel::ActPanel;
pub(super) use builder::builder;
pub(super) use catch_up::{meanwhile, recap};
pub(super) use dm::{hand_in_dm, turn_in_dm};
pub(super) use end::{end, replay};
pub(super) use errors::{error_message, unreadable_interaction};
pub(super) use hand::ephemeral_hand;
pub(super) use help::{help, topic, unknown_topic};
pub(super) use in_words::board_in_words;
pub(super) use learn::lesson;
pub(super) use lobby::{ask_unseat, computer, lobby};
pub(super) use moderation::{confirm_end, open_games, server_settings};
pub(super) use more::{confirm_resign, more, party};
pub(super) use notification::{notification, parked_headline};
pub(super) use orders::orders;
pub(super) use person::{
    confirm_forget, games, is_playable_from, settings, which_game, which_turn,
};
pub(super) use privacy::privacy;
pub(super) use review::{review, review_turn};
pub(super) use story::{details, log, outcome, secrets};
pub(super) use turn::{board, nothing_to_decide, turn};

use super::attachment_cache::PictureHash;
use super::custom_id::{CustomId, Fingerprint, OpenPage, UserAction};
use super::markup::{self, seat_emoji};
use super::page::{Control, Page};
use crate::render::{self, Name, Names, PictureLayout};
use crate::rules::{Event, Rules, Seat};
use crate::service::{GameId, HistoryEntry, Holder, StoredGame};
use crate::text::{self, Audience, Named};

/// The name of a seat's player, not yet escaped for markdown.
fn player_name(stored: &StoredGame, seat: Seat) -> String {
    match stored.player(seat).map(|player| &player.holder) {
        Some(Holder::Person(person)) => person.name.clone(),
        Some(Holder::Computer(level)) => format!("Computer ({})", <&str>::from(level)),
        Some(Holder::Forgotten) | None => "Someone".into(),
    }
}

/// A person's name in markdown, or "Green (computer)", which tells one computer from another.
fn name_in_results(stored: &StoredGame, seat: Seat) -> String {
    match stored.player(seat).map(|player| &player.holder) {
        Some(Holder::Computer(_)) => format!("{} (computer)", seat.name()),
        _ => markup::name(&player_name(stored, seat)),
    }
}

/// A seat and its player, in markdown: "🔴 **Red** · Ada".
fn seat_and_player(stored: &StoredGame, seat: Seat) -> String {
    format!(
        "{} **{}** · {}",
        seat_emoji(seat),
        seat.name(),
        markup::name(&player_name(stored, seat))
    )
}

/// "Ada (Red)" for a person, in markdown, and "Red" for a computer.
fn person_and_colour(stored: &StoredGame, seat: Seat) -> String {
    match stored.player(seat).and_then(|player| player.person()) {
        Some(person) => format!("{} ({})", markup::name(&person.name), seat.name()),
        None => seat.name().into(),
    }
}

/// The people's names in markdown, for a text that speaks to `reader`. Someone whose name is blank,
/// or is also another's, is called by their colour.
fn audience(stored: &StoredGame, reader: Option<Seat>) -> Audience {
    let mut audience = Audience { reader, ..Audience::default() };
    let people =
        || stored.players.iter().filter_map(|player| Some((player.seat, player.person()?)));
    for (seat, person) in people() {
        let name = markup::name(&person.name);
        let is_unique = people().filter(|(_, other)| other.name == person.name).count() == 1;
        if is_unique && !name.is_empty() {
            audience.names[seat] = Some(name);
        }
    }
    audience
}

/// The players' names, as a picture prints them.
fn picture_names(stored: &StoredGame) -> Names {
    Names::from_fn(|seat| match stored.player(seat).and_then(|player| player.person()) {
        Some(person) => Name::new(&person.name, &person.username),
        None => Name::new(player_name(stored, seat), ""),
    })
}

/// A mention of the game's channel. Outside its server, Discord adds the server's name.
pub(super) fn channel_mention(stored: &StoredGame) -> String {
    match stored.location.server {
        Some(_) => format!("<#{}>", stored.location.channel),
        None => "your practice game".into(),
    }
}

/// The URL of the game's channel, which opens at its latest message.
pub(super) fn channel_url(stored: &StoredGame) -> String {
    let server = stored.location.server.map_or_else(|| "@me".into(), |server| server.to_string());
    format!("https://discord.com/channels/{server}/{}", stored.location.channel)
}

fn events(entries: &[HistoryEntry]) -> Vec<Event> {
    entries.iter().flat_map(|entry| &entry.events).copied().collect()
}

fn page_button(label: &str, game: GameId, page: OpenPage) -> Control {
    Control::new(label, CustomId::Open(game, page))
}

fn user_button(label: &str, action: UserAction) -> Control {
    Control::new(label, CustomId::User(action))
}

/// A topic's id holds only its name, which is the same in every edition.
fn legend_button(label: &str) -> Control {
    user_button(label, UserAction::Topic(Fingerprint::of(&text::legend(Rules::newest()).name)))
}

/// Attaches `layout` as a PNG. If its hash equals `shown`, the message already has this attachment,
/// so nothing is rendered or uploaded.
fn attach_layout(
    mut page: Page,
    name: &str,
    layout: &PictureLayout,
    alt: &str,
    shown: Option<PictureHash>,
) -> Page {
    let picture = Some(PictureHash::of(layout, alt));
    if picture == shown {
        page.picture = picture;
        return page;
    }
    let drawn = layout.png();
    page.picture = picture.filter(|_| drawn.is_ok());
    attach_picture(page, name, drawn, alt)
}

/// Attaches a rendered picture. If rendering failed, logs that and returns the page without it.
fn attach_picture(
    page: Page,
    name: &str,
    drawn: Result<Vec<u8>, render::Error>,
    alt: &str,
) -> Page {
    match drawn {
        Ok(bytes) => page.file(name, bytes, alt),
        Err(error) => {
            tracing::error!("cannot draw {name}: {error}");
            page
        }
    }
}
