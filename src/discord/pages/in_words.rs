//! The board without its picture, for screen readers and for anyone who wants the numbers.

use super::{page_button, player_name, seat_and_player};
use crate::discord::custom_id::OpenPage;
use crate::discord::markup::{seat_emoji, single_line};
use crate::discord::page::Page;
use crate::rules::{Position, Seat};
use crate::service::{Absence, StoredGame};
use crate::text::{self, Named};

/// What lies ahead of the pieces of `seat`, or else of whoever is to play, and every party's state.
pub(in crate::discord) fn board_in_words(
    stored: &StoredGame,
    position: &Position,
    seat: Option<Seat>,
) -> Page {
    let seat = seat.filter(|seat| position[*seat].is_playing()).unwrap_or(position.turn.seat);
    let mut lines = vec![format!("**Ahead of {}'s pieces**", seat.name())];
    let ahead = text::ahead(position, seat);
    if ahead.is_empty() {
        lines.push("None is on the pathway. Any roll brings one out of the yard.".into());
    }
    lines.extend(ahead);
    lines.push("**Parties**".into());
    for (seat, state) in text::summary(position) {
        lines.push(format!("{}{} · {state}", seat_and_player(stored, seat), absence(stored, seat)));
    }
    lines.extend(text::surroundings(position));

    let others = position.seats().filter(|other| *other != seat).map(|other| {
        page_button(other.name(), stored.id, OpenPage::InWords(Some(other)))
            .emoji(seat_emoji(other))
    });
    let sheet = page_button("Scores", stored.id, OpenPage::Party(Some(seat)));
    Page::titled("The board in words").colour(seat).lines(lines).buttons(others.chain([sheet]))
}

/// The alt text of the board's picture, with who plays each colour.
pub(super) fn alt_text(stored: &StoredGame, position: &Position) -> String {
    text::alt_with_players(position, |seat| {
        // Alt text cannot be escaped, and a screen reader would spell these out.
        let name = player_name(stored, seat).replace(|c: char| "@*_~`|<>#[]\\".contains(c), "");
        format!("{}{}", single_line(&name), absence(stored, seat))
    })
}

fn absence(stored: &StoredGame, seat: Seat) -> &'static str {
    match stored.player(seat).and_then(|player| player.absence) {
        None => "",
        Some(Absence::Away) => " (away)",
        Some(Absence::Missing | Absence::Gone) => " (seat open)",
    }
}
