//! What a person is told when a time, a date or a zone is refused.

use jiff::civil::Date;

use super::quiet_hours::EXAMPLE;
use crate::calendar::{QuietHours, TimeError};
use crate::text::count;

const TIMES: &str = "Try `23:00`, `11pm` or `7:30am`.";
const ENDS: &str = "Try a duration such as `10 days`, or a day such as `friday` or `3 April`.";
const ZONES: &str = "Type a large city near you, such as `Berlin` or `New York`, or an offset \
    such as `UTC+2`.";

/// The cause, and an example of what would do.
pub(in crate::discord::pages) fn time_error(error: TimeError) -> String {
    let cause = match error {
        TimeError::NotATime => format!("I cannot read that as a time of day. {TIMES}"),
        TimeError::NoSuchTime => {
            format!("There is no such time: a day runs from 00:00 to 23:59. {TIMES}")
        }
        TimeError::UnknownZone(None) => format!("I do not know that time zone. {ZONES}"),
        TimeError::UnknownZone(Some(nearest)) => {
            format!("I do not know that time zone. Did you mean `{nearest}`? {ZONES}")
        }
        TimeError::AmbiguousZone => format!("Several time zones go by those letters. {ZONES}"),
        TimeError::NotADate => format!("I cannot read that as a date or a duration. {ENDS}"),
        TimeError::NoSuchDate => format!("There is no such date in the calendar. {ENDS}"),
        TimeError::AmbiguousDate(first, second) => format!(
            "That date is ambiguous, as either number could be the month. Write `{}` or `{}`.",
            day_and_month(first, second),
            day_and_month(second, first)
        ),
        TimeError::Past => format!("That is in the past. {ENDS}"),
        TimeError::TooFar(longest) => format!(
            "That is too far off: the most is {}. {ENDS}",
            count(longest.as_secs() / 86_400, "day")
        ),
        TimeError::QuietEmpty => {
            format!("Those quiet hours would end as they begin. Try {EXAMPLE}.")
        }
        TimeError::QuietTooLong(from, until) => format!(
            "From {from} to {until} is too long: quiet hours last at most {} hours a day. For an \
             evening, write `11pm` or `23:00`.",
            QuietHours::MOST_HOURS
        ),
        TimeError::QuietMissing(option) => {
            format!("Quiet hours also need `{option}`, as in {EXAMPLE}.")
        }
    };
    format!("{cause} Nothing was changed.")
}

/// "3 April".
fn day_and_month(day: i8, month: i8) -> String {
    let date = Date::new(2000, month, day);
    date.map(|date| date.strftime("%-d %B").to_string()).unwrap_or_default()
}
