//! A person's quiet hours. Only they see this page.

use super::{WaitingAction, button};
use crate::calendar::QuietHours;
use crate::discord::page::Page;

pub(super) const EXAMPLE: &str = "`/ludo-me quiet from:23:00 until:7am zone:Berlin`";
const EFFECT: &str = "In quiet hours nothing notifies you, and your clock stands still. A ping \
    that was held comes when they end.";
const LIMITS: &str = "They do not apply at a pace under an hour, or to a ping of a role. Others see your deadline, but \
    not your zone or hours.";

/// `now` is in Unix milliseconds.
pub(in crate::discord) fn quiet_hours(hours: Option<QuietHours>, now: i64) -> Page {
    let Some(hours) = hours else {
        return Page::titled("You have no quiet hours")
            .text(EFFECT)
            .text(format!("Set up to {} hours a day, like this: {EXAMPLE}", QuietHours::MOST_HOURS))
            .footer(LIMITS);
    };
    // Discord shows these in the device's own zone, so a wrong zone stands out.
    let on_device = hours.current_or_next(now).map(|period| {
        format!(
            " On this device, that is <t:{}:t> to <t:{}:t>.",
            period.start / 1000,
            period.end / 1000
        )
    });
    let zone = hours.zone.to_string().replace('_', " ");
    Page::titled("Your quiet hours")
        .text(format!(
            "**{} to {}**, {zone} time.{}",
            hours.from,
            hours.until,
            on_device.unwrap_or_default()
        ))
        .text(format!("{EFFECT} A turn that has begun keeps its deadline."))
        .footer(LIMITS)
        .buttons([button("Turn quiet hours off", WaitingAction::QuietHoursOff)])
}
