//! A player's cards: in their DM, or as an ephemeral reply.

use super::{attach_layout, channel_mention, channel_url, events, page_button, secrets};
use crate::discord::attachment_cache::PictureHash;
use crate::discord::custom_id::{CustomId, OpenPage, PlayAction};
use crate::discord::markup::{escape, seat_emoji};
use crate::discord::page::{Control, Page};
use crate::render::PictureLayout;
use crate::rules::Seat;
use crate::service::{HistoryEntry, StoredGame};
use crate::text::{self, CardLine, Named, list};

/// The hand message that the bot keeps up to date in a DM. Its custom ids hold no decision id, so
/// they stay valid from turn to turn.
pub(in crate::discord) fn hand_in_dm(
    stored: &StoredGame,
    seat: Seat,
    recent: &[HistoryEntry],
    shown: Option<PictureHash>,
) -> Page {
    if !stored.is_open() {
        return Page::titled("This game is over")
            .colour(seat)
            .text(format!("You played {} in {}.", seat.name(), channel_mention(stored)))
            .link("See how it ended", channel_url(stored));
    }
    if stored.player(seat).is_some_and(|player| !stored.is_playing(player)) {
        return Page::titled("You have resigned from this game")
            .colour(seat)
            .text(format!("You played {} in {}.", seat.name(), channel_mention(stored)))
            .link("Go to the game", channel_url(stored));
    }
    let game = stored.id;
    let buttons = [
        page_button("Act", game, OpenPage::Act).emoji("⚔️"),
        page_button("Board", game, OpenPage::Board),
    ];
    let page = cards(stored, seat, recent, shown).buttons(buttons);
    if stored.is_practice() { page } else { page.link("Go to the game", channel_url(stored)) }
}

/// The same cards as an ephemeral reply to the Hand button or `/ludo hand`.
pub(in crate::discord) fn ephemeral_hand(
    stored: &StoredGame,
    seat: Seat,
    recent: &[HistoryEntry],
) -> Page {
    let resend = Control::new("Send to my DMs", CustomId::Play(stored.id, PlayAction::Resend));
    cards(stored, seat, recent, None)
        .buttons([page_button("Act", stored.id, OpenPage::Act).emoji("⚔️"), resend])
}

/// The first line of a new hand DM, which a push notification shows. It is empty in a practice
/// game, and if the game is not waiting for this seat.
pub(in crate::discord) fn your_turn_line(stored: &StoredGame, seat: Seat) -> String {
    let user = stored.player(seat).and_then(|player| player.user());
    if stored.is_practice() || !user.is_some_and(|user| stored.waits_for(user)) {
        return String::new();
    }
    let due = stored.deadline(seat).map_or_else(String::new, |at| format!(" Due <t:{at}:R>."));
    format!("**Your turn** in {}.{due}", channel_mention(stored))
}

fn cards(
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
    if stored.parked {
        page = page.text(
            "⚠️ I cannot post in this game's channel, so it is parked. Run `/ludo board` there, \
             or in another channel of that server, to bring it back.",
        );
    }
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
    let playable = kinds.iter().filter(|(line, _)| line.playable);
    let casts = playable.map(|(line, _)| {
        page_button(line.name, stored.id, OpenPage::Card(line.card)).detail(&line.effect)
    });
    let limit = view.position().hand_limit(view.seat());
    page.section("Only you know", secrets(view.rules(), &events(recent), seat))
        .footer(format!(
            "Game {}, {}. You draw up to {limit} cards.",
            stored.id,
            escape(&stored.location.label)
        ))
        .menu("Cast a spell", casts)
}
