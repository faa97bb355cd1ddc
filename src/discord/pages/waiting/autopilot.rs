//! Autopilot's page, and the one time that it is offered.

use super::{WaitingAction, button};
use crate::discord::page::{Control, Page};

const WARNING: &str = "Others can see which turns it plays, and that can hint at a weak hand.";

pub(in crate::discord) fn autopilot(is_on: bool) -> Page {
    Page::titled(if is_on { "Autopilot is on" } else { "Autopilot is off" })
        .text(
            "Autopilot plays your turns that hold no decision, at once and without a ping. Your \
             next turn message says what it did.",
        )
        .text(
            "It rolls, makes plain moves and does routine things, such as reviving a piece. With a \
             full hand it may discard your weakest card, and **Act** then tells you which. It \
             never attacks, casts or dashes.",
        )
        .text(
            "It stops for a useful action, a move that is not obvious, an ambush and the winning \
             move, and at least every fourth turn.",
        )
        .text(WARNING)
        .footer("A change applies from your next turn, in all your games but practice.")
        .buttons([switch(!is_on)])
}

/// Adds the offer to the reply that ends a turn.
pub(in crate::discord) fn offer_autopilot(page: Page) -> Page {
    page.text(format!(
        "**Want a shorter game?** Autopilot plays your turns that hold no decision, without a \
         ping, and stops for any that does. {WARNING}\n-# I ask only once. It is also under More, \
         and `/ludo-me quiet` keeps me from waking you."
    ))
    .buttons([switch(true)])
}

fn switch(on: bool) -> Control {
    let action = WaitingAction::Autopilot(Some(on));
    if on {
        button("Turn autopilot on", action).success()
    } else {
        button("Turn autopilot off", action)
    }
}
