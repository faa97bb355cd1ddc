//! Times of day, dates, durations and time zones as people type them, and quiet hours.
//!
//! Nothing here reads a clock. An instant is an `i64` of Unix milliseconds.

mod duration;
mod end;
mod quiet_hours;
mod time_of_day;
mod zone;

use std::time::Duration;

pub(crate) use duration::parse_duration;
pub(crate) use end::parse_end;
pub(crate) use quiet_hours::QuietHours;
pub(crate) use time_of_day::TimeOfDay;
pub(crate) use zone::Zone;

/// Longer text is refused unread.
const MAX_TYPED_LENGTH: usize = 100;

/// Why typed text was not accepted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TimeError {
    NotATime,
    /// It has the form of a time, such as 25:00, but no clock shows it.
    NoSuchTime,
    /// With the nearest zone, if one is near.
    UnknownZone(Option<Zone>),
    /// It names zones with different times, such as IST.
    AmbiguousZone,
    NotADate,
    /// It has the form of a date, such as 30 February, but no calendar has it.
    NoSuchDate,
    /// Either number could be the month.
    AmbiguousDate(i8, i8),
    Past,
    /// It is further off than this.
    TooFar(Duration),
    /// Quiet hours begin and end at the same time.
    QuietEmpty,
    /// Quiet hours from the first time to the second are over the limit.
    QuietTooLong(TimeOfDay, TimeOfDay),
    /// A first setting of quiet hours lacks the option with this name.
    QuietMissing(&'static str),
}

fn millis(span: Duration) -> i64 {
    span.as_millis().try_into().unwrap_or(i64::MAX)
}

/// The number that `text` is, if it has only digits.
fn number<T: std::str::FromStr>(text: &str) -> Option<T> {
    if text.bytes().all(|byte| byte.is_ascii_digit()) { text.parse().ok() } else { None }
}

#[cfg(test)]
mod tests;
