//! A player's cards: in their DM, or as an ephemeral reply.

use super::{attach_layout, channel_mention, events, page_button, secrets};
use crate::discord::attachment_cache::PictureHash;
use crate::discord::custom_id::{CustomId, OpenPage, PlayAction};
use crate::discord::markup::{escape, seat_emoji};
use crate::discord::page::{Control, Page};
use crate::render::PictureLayout;
use crate::rules::Seat;
use crate::service::{HistoryEntry, StoredGame};
use crate::text::{self, CardLine, Named, list};

/// The cards as an ephemeral reply to the Hand button or `/ludo hand`.
pub(in crate::discord) fn ephemeral_hand(
    stored: &StoredGame,
    seat: Seat,
    recent: &[HistoryEntry],
) -> Page {
    let resend = Control::new("Send to my DMs", CustomId::Play(stored.id, PlayAction::Resend));
    cards(stored, seat, recent, None)
        .buttons([page_button("Act", stored.id, OpenPage::Act).emoji("⚔️"), resend])
}

pub(super) fn cards(
    stored: &StoredGame,
    seat: Seat,
    recent: &[HistoryEntry],
    shown: Option<PictureHash>,
) -> Page {
    let Some(view) = stored.view(seat) else { return Page::default() };
    let mut kinds: Vec<(CardLine, usize)> = Vec::new();
    for line in text::hand(view) {
        match kinds.iter_mut().find(|(other, _)| other.card == line.card) {
            Some((_, copies)) => *copies += 1,
            None => kinds.push((line, 1)),
        }
    }
    let class = view.party().sheet.class.name();
    let whose =
        format!("{} {} {class} in {}", seat_emoji(seat), seat.name(), channel_mention(stored));
    let mut page = Page::titled("Your hand").colour(seat).text(whose);
    if stored.player(seat).is_some_and(|player| player.left_behind) {
        page = page.note(format!(
            "📦 This game has moved to {}. If you cannot see that channel, run `/ludo board` in \
             another one of its server, and the game moves there.",
            channel_mention(stored),
        ));
    }
    if kinds.is_empty() {
        page = page.text("You hold no cards. You draw one as each of your turns begins.");
    } else {
        let alt = format!("Your cards: {}.", list(view.hand().iter().map(|card| card.name())));
        page = attach_layout(page, "hand.png", &PictureLayout::hand(view), &alt, shown);
    }
    for (CardLine { name, kind, effect, playable, status, .. }, copies) in &kinds {
        let times = if *copies > 1 { format!(" ×{copies}") } else { String::new() };
        let mark = if *playable { "✨" } else { "▫️" };
        page = page.text(format!("{mark} **{name}**{times} · {kind}\n{effect}\n-# {status}"));
    }
    let limit = view.position().hand_limit(view.seat());
    let label = escape(&stored.location.label);
    let page = page
        .section("Only you know", secrets(view.rules(), &events(recent), seat))
        .footer(format!("Game {}, {label}. You draw up to {limit} cards.", stored.id));
    cast_menu(page, stored, &text::hand(view))
}

/// Adds a menu of the cards that can be cast now, if there are any.
pub(super) fn cast_menu(page: Page, stored: &StoredGame, hand: &[CardLine]) -> Page {
    let mut playable: Vec<&CardLine> = Vec::new();
    for line in hand.iter().filter(|line| line.playable) {
        if playable.iter().all(|other| other.card != line.card) {
            playable.push(line);
        }
    }
    let casts = playable.into_iter().map(|line| {
        page_button(line.name, stored.id, OpenPage::Card(line.card)).detail(&line.effect)
    });
    page.menu("Cast a spell", casts)
}
