//! What is behind More, and the pages that it leads to.

use super::{legend, look, own, seated};
use crate::discord::click::{Click, Look, Own, Play};
use crate::discord::markup::badge;
use crate::discord::page::{Control, Page};
use crate::rules::Seat;
use crate::service::{Player, StoredGame, UserId};
use crate::text::{self, Named};

/// Everything that is not a move. A spectator gets what needs no seat.
pub(in crate::discord) fn more(stored: &StoredGame, user: UserId) -> Page {
    let game = stored.id;
    let play = |label: &str, play| Control::new(label, Click::Play(game, play));
    let player = stored.player_of(user).ok();
    let player = player.filter(|player| stored.is_open() && stored.is_playing(player));

    let mut page = Page::titled("More")
        .lines([
            "**Recap** tells what you missed, and **Log** the whole game.".to_owned(),
            "**Parties** shows everyone's scores and state.".to_owned(),
        ])
        .buttons([
            look("Recap", game, Look::Recap),
            look("Log", game, Look::Log(None)),
            look("Parties", game, Look::Party(None)),
            look("Replay", game, Look::Replay),
        ]);
    if let Some(&Player { seat, absence, .. }) = player {
        let asked = stored.check_asked(user).is_ok();
        let decision = stored.decision(seat).filter(|_| asked);
        let undo = decision.filter(|_| stored.can_undo(seat));
        let away = match absence {
            None => play("I am away", Play::Away(true)),
            Some(_) => play("I am back", Play::Away(false)).success(),
        };
        let own_seat = [
            Some(look("Standing orders", game, Look::Orders(None))),
            undo.map(|decision| play("Undo", Play::Undo(decision))),
            decision.map(|decision| play("Play this turn for me", Play::Delegate(decision))),
            (!stored.is_practice()).then_some(away),
            Some(look("Resign", game, Look::Resign).danger()),
        ];
        page = page
            .colour(seat)
            .text("**Standing orders** decide your reactions, your tank and your nights.")
            .buttons(own_seat.into_iter().flatten());
    }
    page.footer(format!("Game {game}")).buttons([
        own("How to play", Own::Help),
        legend("Legend"),
        own("Settings", Own::Settings),
    ])
}

/// One party's public sheet, and its state once the game has begun.
pub(in crate::discord) fn party(stored: &StoredGame, player: &Player) -> Page {
    let (seat, class) = (player.seat, player.sheet.class.info(stored.rules));
    let others = stored.players.iter().filter(|other| other.seat != seat).map(|other| {
        look(other.seat.name(), stored.id, Look::Party(Some(other.seat))).emoji(badge(other.seat))
    });
    let state = stored.position().map(|position| text::party(position, seat));
    Page::titled(format!("{}'s {} party", seat.name(), class.name))
        .colour(seat)
        .text(seated(stored, seat))
        .lines(text::sheet(stored.rules, &player.sheet))
        .section("Now", state.unwrap_or_default())
        .buttons(others)
}

pub(in crate::discord) fn confirm_resign(stored: &StoredGame, seat: Seat) -> Page {
    let (game, place) = (stored.id, super::place(stored));
    let resign = Control::new("Yes, resign", Click::Play(game, Play::Resign)).danger();
    Page::titled("Resign?")
        .colour(seat)
        .text(format!("{} leaves the board in {place} for good, and ranks last.", seat.name()))
        .text("If you only need a break, `/ludo away` lets the computer play for you meanwhile.")
        .buttons([resign, own("Keep playing", Own::Dismiss)])
}
