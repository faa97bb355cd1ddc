//! A player's cards: in their DM, and privately wherever they ask.

use super::{address, depict, events, look, place, secrets};
use crate::discord::click::{Click, Look, Play};
use crate::discord::gallery::Picture;
use crate::discord::markup::{and, badge, plain};
use crate::discord::page::{Control, Page};
use crate::render::Sketch;
use crate::rules::Seat;
use crate::service::{HistoryEntry, StoredGame};
use crate::text::{self, CardLine, Named};

/// The one live message of a game in a player's DM. Its controls name no decision, so they last.
pub(in crate::discord) fn hand_in_dm(
    stored: &StoredGame,
    seat: Seat,
    recent: &[HistoryEntry],
    shown: Option<Picture>,
) -> Page {
    if !stored.is_open() {
        return Page::titled("This game is over")
            .colour(seat)
            .text(format!("You played {} in {}.", seat.name(), place(stored)))
            .link("See how it ended", address(stored));
    }
    let game = stored.id;
    let buttons = [look("Act", game, Look::Act).emoji("⚔️"), look("Board", game, Look::Board)];
    let page = cards(stored, seat, recent, shown).buttons(buttons);
    if stored.is_practice() { page } else { page.link("Go to the game", address(stored)) }
}

/// The same cards, in answer to Hand or `/ludo hand`.
pub(in crate::discord) fn hand_in_private(
    stored: &StoredGame,
    seat: Seat,
    recent: &[HistoryEntry],
) -> Page {
    let resend = Control::new("Send to my DMs", Click::Play(stored.id, Play::Resend));
    cards(stored, seat, recent, None)
        .buttons([look("Act", stored.id, Look::Act).emoji("⚔️"), resend])
}

/// The line that a new DM begins with, and so shows in a notification.
pub(in crate::discord) fn call_by_dm(stored: &StoredGame, seat: Seat) -> String {
    let user = stored.player(seat).and_then(|player| player.user());
    if stored.is_practice() || !user.is_some_and(|user| stored.waits_for(user)) {
        return String::new();
    }
    let due = stored.deadline(seat).map_or_else(String::new, |at| format!(" Due <t:{at}:R>."));
    format!("**Your turn** in {}.{due}", place(stored))
}

fn cards(stored: &StoredGame, seat: Seat, recent: &[HistoryEntry], shown: Option<Picture>) -> Page {
    let Some(view) = stored.view(seat) else { return Page::default() };
    let mut kinds: Vec<(CardLine, usize)> = Vec::new();
    for line in text::hand(view) {
        match kinds.iter_mut().find(|(other, _)| other.card == line.card) {
            Some((_, copies)) => *copies += 1,
            None => kinds.push((line, 1)),
        }
    }
    let class = view.party().sheet.class.name();
    let whose = format!("{} {} {class} in {}", badge(seat), seat.name(), place(stored));
    let mut page = Page::titled("Your hand").colour(seat).text(whose);
    if stored.parked {
        page = page.text(
            "⚠️ I cannot post in this game's channel, so it is parked. Run `/ludo board` there, \
             or in another channel of that server, to bring it back.",
        );
    }
    if kinds.is_empty() {
        page = page.text("You hold no cards. You draw one as each of your turns begins.");
    } else {
        let alt = format!("Your cards: {}.", and(view.hand().iter().map(|card| card.name())));
        page = depict(page, "hand.png", &Sketch::hand(view), &alt, shown);
    }
    for (CardLine { name, kind, effect, playable, status, .. }, copies) in &kinds {
        let times = if *copies > 1 { format!(" ×{copies}") } else { String::new() };
        let mark = if *playable { "✨" } else { "▫️" };
        page = page.text(format!("{mark} **{name}**{times} · {kind}\n{effect}\n-# {status}"));
    }
    let playable = kinds.iter().filter(|(line, _)| line.playable);
    let casts = playable
        .map(|(line, _)| look(line.name, stored.id, Look::Card(line.card)).detail(line.effect));
    let limit = view.position().hand_limit(view.seat());
    page.section("Only you know", secrets(view.rules(), &events(recent), seat))
        .footer(format!(
            "Game {}, {}. You draw up to {limit} cards.",
            stored.id,
            plain(&stored.location.label)
        ))
        .menu("Cast a spell", casts)
}
