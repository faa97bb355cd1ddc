//! The review of a finished game. It is ephemeral, as it has its reader's own costly choices.

use super::catch_up::last_moves;
use super::{attach_picture, events, page_button, person_and_colour, picture_names};
use crate::discord::custom_id::OpenPage;
use crate::discord::markup::{self, seat_emoji};
use crate::discord::page::Page;
use crate::render;
use crate::review::{Review, words};
use crate::rules::{Position, Seat};
use crate::service::{HistoryEntry, StoredGame};
use crate::text::{self, Named};

pub(in crate::discord) fn review(
    stored: &StoredGame,
    review: &Review,
    reader: Option<Seat>,
) -> Page {
    let alt = words::graph(review, |seat| seat.name().into());
    let graph = review.graph(&picture_names(stored));
    let mut page = attach_picture(Page::titled("Luck or choices?"), "review.png", graph, &alt);
    page = page.lines(reader.map(|seat| words::verdict(review, seat)));
    for (number, &turn) in (1..).zip(&review.swings) {
        let heading = if number == 1 { "**Where it swung**\n" } else { "" };
        let swing = words::swing(review, turn, |seat| name(stored, seat));
        let open = OpenPage::ReviewTurn(turn as u16);
        let button = page_button(&format!("See swing {number}"), stored.id, open);
        page = page.item(format!("{heading}**{number}.** {swing}"), button);
    }
    let ranking = stored.position().map(Position::ranking).unwrap_or_default();
    let luck = ranking.into_iter().map(|seat| {
        let (who, luck) = (person_and_colour(stored, seat), words::luck(review.luck[seat]));
        format!("{} {who}: **{luck}**\n-# {}", seat_emoji(seat), words::dice(review.dice[seat]))
    });
    let own = reader.map(|seat| words::choices(&review.choices[seat])).unwrap_or_default();
    page.section("Luck", luck.chain([format!("-# {}", words::LUCK)]))
        .section("🔒 Your choices", own)
        .footer(words::CAUTION)
}

/// One of the turns on which the game swung. `after` is the position that it led to.
pub(in crate::discord) fn review_turn(
    stored: &StoredGame,
    review: &Review,
    turn: usize,
    after: &Position,
    log: &[HistoryEntry],
) -> Page {
    let log = events(log);
    let events = review.events_of(turn, &log);
    let board = render::board(after, &picture_names(stored), events);
    attach_picture(Page::titled("After this turn"), "board.png", board, &text::alt(after))
        .text(words::swing(review, turn, |seat| name(stored, seat)))
        .lines(last_moves(stored, after, &[events.to_vec().into()]))
        .buttons([page_button("Back", stored.id, OpenPage::Review)])
}

/// A person's name in markdown, or a computer's colour.
fn name(stored: &StoredGame, seat: Seat) -> String {
    let person = stored.player(seat).and_then(|player| player.person());
    person.map_or_else(|| seat.name().into(), |person| markup::name(&person.name))
}
