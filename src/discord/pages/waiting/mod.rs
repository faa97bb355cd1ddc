//! Pages and lines about waiting: autopilot, quiet hours, absences and a game's length.

mod autopilot;
mod errors;
mod lobby;
mod quiet_hours;
mod reminder;
mod seats;

use serde::{Deserialize, Serialize};

pub(in crate::discord) use autopilot::{autopilot, offer_autopilot};
pub(super) use errors::time_error;
pub(super) use lobby::{live_pace_button, pace_and_length};
pub(in crate::discord) use quiet_hours::quiet_hours;
pub(super) use reminder::reminder;
pub(super) use seats::{EVERYONE_IS_AWAY, back_button, offer_button};
pub(in crate::discord) use seats::{absence_changed, confirm_offer, offer_changed};

use crate::discord::custom_id::CustomId;
use crate::discord::page::Control;
use crate::service::GameId;

/// What a button on these pages does. It is part of a [`CustomId`], so its names must not change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(in crate::discord) enum WaitingAction {
    /// Turn autopilot on or off, or else show its page.
    Autopilot(Option<bool>),
    QuietHours,
    QuietHoursOff,
    /// Ask whether to offer the user's seat to anyone.
    AskOfferSeat(GameId),
    /// Offer it, or take the offer back.
    OfferSeat(GameId, bool),
    /// Give a lobby the live pace, or its slow pace back.
    LivePace(GameId, bool),
}

pub(super) fn button(label: impl Into<String>, action: WaitingAction) -> Control {
    Control::new(label, CustomId::Waiting(action))
}

/// The buttons that lead to a person's autopilot and quiet hours.
pub(super) fn settings_buttons() -> [Control; 2] {
    [
        button("Autopilot", WaitingAction::Autopilot(None)),
        button("Quiet hours", WaitingAction::QuietHours),
    ]
}
