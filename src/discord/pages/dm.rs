//! The message that each game keeps up to date in a player's DM.

use super::end::place_of;
use super::hand::{cards, cast_menu};
use super::notification::parked_notice;
use super::{channel_mention, channel_url, events, name_in_results, page_button, secrets};
use crate::discord::attachment_cache::PictureHash;
use crate::discord::custom_id::{CustomId, OpenPage, PlayAction};
use crate::discord::page::{Control, Page};
use crate::rules::{Position, Prompt, Seat};
use crate::service::{HistoryEntry, StoredGame};
use crate::text::{self, Named, list};

/// The player's cards or, once they are out of the game, why. No custom id here holds a decision
/// id, so the buttons stay valid from turn to turn.
pub(in crate::discord) fn hand_in_dm(
    stored: &StoredGame,
    seat: Seat,
    recent: &[HistoryEntry],
    shown: Option<PictureHash>,
) -> Page {
    let (Some(position), Some(player)) = (stored.position(), stored.player(seat)) else {
        return Page::default();
    };
    let (game, place) = (stored.id, channel_mention(stored));
    let page = if !stored.is_open() {
        return result(stored, position, seat);
    } else if !stored.is_playing(player) {
        Page::message(format!("You have resigned from the game in {place}."))
    } else if player.is_claimable() {
        let back = Control::new("Take my seat back", CustomId::Play(game, PlayAction::Away(false)));
        Page::message(format!("The computer now plays {} in {place}.", seat.name())).buttons([back])
    } else {
        let notice = if stored.parked { parked_notice(stored) } else { String::new() };
        cards(stored, seat, recent, shown)
            .note(notice)
            .text("-# What you can cast is checked as your turn begins. **Act** is always current.")
            .buttons([
                page_button("Act", game, OpenPage::Act).emoji("⚔️"),
                page_button("Board", game, OpenPage::Board),
            ])
    };
    if stored.is_practice() { page } else { page.link("Go to the game", channel_url(stored)) }
}

/// The game's `turn` message, for the DM of a player whom it waits for. It gains their cards and
/// secrets, and a first line that names the game in a push notification.
pub(in crate::discord) fn turn_in_dm(
    turn: Page,
    stored: &StoredGame,
    seat: Seat,
    recent: &[HistoryEntry],
) -> Page {
    let Some(view) = stored.view(seat) else { return turn };
    let hand = text::hand(view);
    let names =
        hand.iter().map(|card| format!("{}{}", card.name, if card.playable { " ✨" } else { "" }));
    let mut page = turn
        .note(format!("The game in {} waits for you.", channel_mention(stored)))
        .section("Your hand", (!hand.is_empty()).then(|| list(names)))
        .section("Only you know", secrets(view.rules(), &events(recent), seat))
        .link("Go to the game", channel_url(stored));
    // The answers to other prompts may fill every row.
    if view.prompt() == Some(Prompt::Turn) {
        page = cast_menu(page, stored, &hand);
    }
    page
}

/// Who won, and where the player came.
fn result(stored: &StoredGame, position: &Position, seat: Seat) -> Page {
    let ranking = position.ranking();
    let name = |seat| name_in_results(stored, seat);
    let winner = ranking.first().copied().unwrap_or(seat);
    let game = channel_mention(stored);
    let headline = if winner == seat {
        format!("🏆 You won in {game}!")
    } else {
        format!("🏁 {} won in {game}.", name(winner))
    };
    let own = format!("You came **{}** of {}.", place_of(position, seat), ranking.len());
    let places = ranking.iter().map(|&seat| format!("{} {}", place_of(position, seat), name(seat)));
    Page::message(format!("{headline} {own}\n-# {}", places.collect::<Vec<_>>().join(" · ")))
        .link("See how it ended", channel_url(stored))
}
