//! A game's pace and other lengths of time, in words.

use std::time::Duration;

use crate::service::Pace;
use crate::text::count;

const UNITS: [(u64, &str); 4] = [(86_400, "day"), (3600, "hour"), (60, "minute"), (1, "second")];

pub(super) fn pace(pace: Pace) -> String {
    span(pace.duration())
}

/// For example, "1 day 12 hours".
pub(super) fn span(span: Duration) -> String {
    let mut seconds = span.as_secs();
    let mut parts = Vec::new();
    for (unit_seconds, unit) in UNITS {
        if seconds >= unit_seconds {
            parts.push(count(seconds / unit_seconds, unit));
        }
        seconds %= unit_seconds;
    }
    parts.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pace_in_words_parses_back_to_itself() {
        assert_eq!(pace("36h".parse().unwrap()), "1 day 12 hours");
        for seconds in (10..=1_209_600).step_by(601) {
            let original: Pace = format!("{seconds}s").parse().unwrap();
            assert_eq!(pace(original).parse(), Ok(original));
        }
    }
}
