//! The page that the More button opens, and the pages that it leads to.

use super::waiting::{back_button, offer_button, settings_buttons};
use super::{page_button, seat_and_player, user_button};
use crate::discord::custom_id::{CustomId, OpenPage, PlayAction, UserAction};
use crate::discord::markup::seat_emoji;
use crate::discord::page::{Control, Page};
use crate::rules::Seat;
use crate::service::{Player, StoredGame, UserId};
use crate::text::{self, Named};

/// Buttons for everything but moves. A spectator gets only those that need no seat.
pub(in crate::discord) fn more(stored: &StoredGame, user: UserId) -> Page {
    let game = stored.id;
    let play = |label: &str, play| Control::new(label, CustomId::Play(game, play));
    let player = stored.player_of(user).ok();
    let player = player.filter(|player| stored.is_open() && stored.is_playing(player));

    let mut page = Page::titled("More")
        .lines([
            "**Recap** tells what you missed, and **Log** the whole game.".to_owned(),
            "**Parties** shows everyone's scores and state.".to_owned(),
        ])
        .buttons([
            page_button("Recap", game, OpenPage::Recap),
            page_button("Log", game, OpenPage::Log(None)),
            page_button("Parties", game, OpenPage::Party(None)),
            page_button("Replay", game, OpenPage::Replay),
        ]);
    if let Some(player @ &Player { seat, absence, .. }) = player {
        let asked = stored.check_asked(user).is_ok();
        let decision = stored.decision(seat).filter(|_| asked);
        let undo = decision.filter(|_| stored.can_undo(seat));
        let away = match absence {
            None => play("I am away", PlayAction::Away(true)),
            Some(_) => back_button(game),
        };
        let own_seat = [
            asked.then(|| page_button("Act", game, OpenPage::Act).emoji("⚔️").primary()),
            Some(page_button("Standing orders", game, OpenPage::Orders(None))),
            undo.map(|decision| play("Undo", PlayAction::Undo(decision))),
            decision.map(|decision| play("Play this turn for me", PlayAction::Delegate(decision))),
        ];
        let leaving = [
            (!stored.is_practice()).then_some(away),
            (!stored.is_practice()).then(|| offer_button(game, player)),
            Some(page_button("Resign", game, OpenPage::Resign).danger()),
        ];
        page = page
            .colour(seat)
            .text("**Standing orders** answer for you between your turns, so that nobody waits.")
            .buttons(own_seat.into_iter().flatten())
            .buttons(settings_buttons().into_iter().filter(|_| !stored.is_practice()))
            .buttons(leaving.into_iter().flatten());
    }
    page.footer(format!("Game {game}")).buttons([
        user_button("How to play", UserAction::Help),
        page_button("Legend", game, OpenPage::Legend),
        user_button("Settings", UserAction::Settings),
    ])
}

/// One party's public sheet, and its state once the game has begun.
pub(in crate::discord) fn party(stored: &StoredGame, player: &Player) -> Page {
    let (seat, class) = (player.seat, player.sheet.class.info(stored.rules));
    let others = stored.players.iter().filter(|other| other.seat != seat).map(|other| {
        page_button(other.seat.name(), stored.id, OpenPage::Party(Some(other.seat)))
            .emoji(seat_emoji(other.seat))
    });
    let state = stored.position().map(|position| text::party(position, seat));
    Page::titled(format!("{}'s {} party", seat.name(), class.name))
        .colour(seat)
        .text(seat_and_player(stored, seat))
        .lines(text::sheet(stored.rules, &player.sheet))
        .section("Now", state.unwrap_or_default())
        .buttons(others)
}

pub(in crate::discord) fn confirm_resign(stored: &StoredGame, seat: Seat) -> Page {
    let (game, channel) = (stored.id, super::channel_mention(stored));
    let resign = Control::new("Yes, resign", CustomId::Play(game, PlayAction::Resign)).danger();
    Page::titled("Resign?")
        .colour(seat)
        .text(format!("{} leaves the board in {channel} for good, and ranks last.", seat.name()))
        .text("If you only need a break, `/ludo away` lets the computer play for you meanwhile.")
        .buttons([resign, user_button("Keep playing", UserAction::Dismiss)])
}
