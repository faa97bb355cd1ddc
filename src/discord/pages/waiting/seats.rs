//! Being away, and offering one's seat.

use super::{WaitingAction, button};
use crate::discord::custom_id::{CustomId, PlayAction, UserAction};
use crate::discord::page::{Control, Page};
use crate::discord::pages::{channel_mention, user_button};
use crate::rules::Seat;
use crate::service::{GameId, Player, StoredGame};
use crate::text::{Named, count};

/// What the turn message says in place of whose turn it is. It gives no date of return, as the start
/// of a day would show someone's zone.
pub(in crate::discord::pages) const EVERYONE_IS_AWAY: &str = "🏖️ **Everyone is away**, so the game waits, with no deadline. It goes on when someone is back.";

pub(in crate::discord::pages) fn back_button(game: GameId) -> Control {
    Control::new("I am back", CustomId::Play(game, PlayAction::Away(false))).success()
}

/// The reply to going away or coming back, in `game` or else in all games, of which `changed` did.
/// `until` is in Unix milliseconds.
pub(in crate::discord) fn absence_changed(
    game: Option<GameId>,
    changed: usize,
    away: bool,
    until: Option<i64>,
) -> Page {
    let scope = match (game, changed) {
        (Some(_), _) => "in this game".to_owned(),
        (None, 1) => "in your game".to_owned(),
        (None, games) => format!("in your {}", count(games, "game")),
    };
    let end = match until.map(|millis| millis / 1000) {
        Some(at) => format!("<t:{at}:F> (<t:{at}:R>), or until you run `/ludo back`"),
        None => "you run `/ludo back`".to_owned(),
    };
    Page::message(match (changed, away) {
        (0, true) => "Nothing has changed: you are away already, or in no game.".into(),
        (0, false) => "You were not away, so nothing has changed. If you missed three turns, \
            someone may have claimed your seat: `/ludo games` lists those that you hold."
            .into(),
        (_, true) => format!(
            "You are away {scope} until {end}. The computer plays for you, unless every person is \
             away: then the game waits."
        ),
        (_, false) => format!("You are back {scope}. `/ludo recap` tells what you missed."),
    })
}

pub(in crate::discord::pages) fn offer_button(game: GameId, player: &Player) -> Control {
    if player.offered {
        button("Keep my seat", WaitingAction::OfferSeat(game, false))
    } else {
        button("Offer my seat", WaitingAction::AskOfferSeat(game))
    }
}

pub(in crate::discord) fn confirm_offer(stored: &StoredGame, seat: Seat) -> Page {
    Page::titled("Offer your seat?")
        .colour(seat)
        .text(format!(
            "Anyone who can see {} may then claim {}, with its hand, for good. Until someone does, \
             you play on, and can take the offer back. The game's result stays yours.",
            channel_mention(stored),
            seat.name(),
        ))
        .buttons([
            button("Yes, offer it", WaitingAction::OfferSeat(stored.id, true)).danger(),
            user_button("Cancel", UserAction::Dismiss),
        ])
}

pub(in crate::discord) fn offer_changed(game: GameId, player: &Player) -> Page {
    let news = if player.offered {
        "Your seat is on offer: the turn message has a **Claim** button for it."
    } else {
        "Your seat is no longer on offer."
    };
    Page::message(news).buttons([offer_button(game, player)])
}
