//! The private replies to a tournament's command and buttons.

use super::button;
use crate::discord::custom_id::UserAction;
use crate::discord::handler::TournamentAction;
use crate::discord::markup::escape;
use crate::discord::page::Page;
use crate::discord::pages::learn::learn_button;
use crate::discord::pages::pace::span;
use crate::discord::pages::user_button;
use crate::service::{
    ENTRANTS, QUALIFYING_GAMES, TournamentError, TournamentStage, TournamentView,
};

pub(in crate::discord) fn opened(view: &TournamentView) -> Page {
    let name = escape(&view.tournament.name);
    Page::message(match view.tournament.stage {
        TournamentStage::SignUp => format!(
            "The sign-up for **{name}** is in this channel. Press **Begin** on it once everyone has \
             entered. To play yourself, press **Enter**."
        ),
        _ => format!("The standings of **{name}** are in this channel, as any new thread will be."),
    })
}

pub(in crate::discord) fn entered() -> Page {
    Page::message(format!(
        "You have entered. When the tournament begins, I add you to the threads of your \
         {QUALIFYING_GAMES} games, and tell you of each turn. New to the game? Try **Learn**."
    ))
    .buttons([learn_button()])
}

pub(in crate::discord) fn confirm_withdraw(number: u32) -> Page {
    Page::titled("Withdraw from the tournament?")
        .text("You resign its games that you are still in, and cannot come back.")
        .buttons([
            button("Yes, withdraw", number, TournamentAction::Withdraw).danger(),
            user_button("Keep playing", UserAction::Dismiss),
        ])
}

pub(in crate::discord) fn confirm_cancel(number: u32) -> Page {
    Page::titled("Cancel the tournament?")
        .text(
            "It ends with no champion. Its unfinished games end too, and count for nobody. Those \
             that have finished stay in the ratings.",
        )
        .buttons([
            button("Yes, cancel it", number, TournamentAction::Cancel).danger(),
            user_button("Let it go on", UserAction::Dismiss),
        ])
}

pub(in crate::discord::pages) fn error_message(error: &TournamentError) -> String {
    let (fewest, most) = ENTRANTS.into_inner();
    match error {
        TournamentError::NoTournament => {
            "There is no such tournament here. A moderator can open one with `/ludo-mod tournament`."
                .into()
        }
        TournamentError::AnotherIsOpen(name, channel) => format!(
            "A server has one tournament at a time, and **{}** is still open in <#{channel}>. Give \
             that name to change or move it. `/ludo-club tournament` has a button to cancel it.",
            escape(name)
        ),
        TournamentError::Elsewhere(channel) => {
            format!("The tournament is in <#{channel}>. Press **Enter** there.")
        }
        TournamentError::HasBegun => {
            "The tournament has begun, so its people and its terms are fixed.".into()
        }
        TournamentError::HasEnded => "That tournament has ended.".into(),
        TournamentError::Full => format!("The tournament is full, with {most} people."),
        TournamentError::TooFew(entered) => {
            format!("A tournament needs {fewest} people who may play, and this one has {entered}.")
        }
        TournamentError::NotEntered => "You are not in this tournament.".into(),
        TournamentError::StageLength(shortest, longest) => format!(
            "At that pace, a stage must last from {} (one round) to {}. Nothing was changed.",
            span(*shortest),
            span(*longest)
        ),
    }
}
