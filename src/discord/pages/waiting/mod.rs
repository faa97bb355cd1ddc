//! Pages and lines about waiting: autopilot, quiet hours, absences and a game's length.

mod autopilot;
mod errors;
mod quiet_hours;

use serde::{Deserialize, Serialize};

pub(in crate::discord) use autopilot::{autopilot, offer_autopilot};
pub(super) use errors::time_error;
pub(in crate::discord) use quiet_hours::quiet_hours;

use crate::discord::custom_id::CustomId;
use crate::discord::page::Control;

/// What a button on these pages does. It is part of a [`CustomId`], so its names must not change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(in crate::discord) enum WaitingAction {
    /// Turn autopilot on or off, or else show its page.
    Autopilot(Option<bool>),
    QuietHours,
    QuietHoursOff,
}

pub(super) fn button(label: impl Into<String>, action: WaitingAction) -> Control {
    Control::new(label, CustomId::Waiting(action))
}
