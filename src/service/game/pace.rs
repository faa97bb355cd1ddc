//! The time for one turn.

use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::calendar::parse_duration;
use crate::service::ServiceError;

const MINUTE: u32 = 60;
const HOUR: u32 = 60 * MINUTE;
const DAY: u32 = 24 * HOUR;

/// The time for one turn, in seconds. It parses from what people type.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Pace(u32);

impl Pace {
    pub const LEAST: Self = Self(10);
    pub const MOST: Self = Self(14 * DAY);
    /// What a lobby offers to a group that is online together.
    pub const LIVE: Self = Self(2 * MINUTE);

    pub(in crate::service) fn seconds(self) -> u32 {
        self.0
    }

    pub fn duration(self) -> Duration {
        Duration::from_secs(self.0.into())
    }

    /// The time to answer an *ask me* window: a twelfth of a turn, from a minute to four hours.
    pub fn window(self) -> Duration {
        Self((self.0 / 12).clamp(MINUTE, 4 * HOUR).min(self.0)).duration()
    }

    /// Whether people are not expected to stay online. Reminders, quiet hours and the spare pace
    /// apply only then.
    pub fn is_slow(self) -> bool {
        self.0 >= HOUR
    }

    /// How long before the deadline the reminder comes, at a pace that has one.
    pub(in crate::service) fn reminder_lead(self) -> Option<Duration> {
        self.is_slow().then(|| self.duration() / 5)
    }
}

impl Default for Pace {
    fn default() -> Self {
        Self(DAY)
    }
}

impl FromStr for Pace {
    type Err = ServiceError;

    fn from_str(typed: &str) -> Result<Self, ServiceError> {
        let duration = parse_duration(typed).ok_or(ServiceError::Pace)?;
        match u32::try_from(duration.as_secs()).map(Self) {
            Ok(pace) if (Self::LEAST..=Self::MOST).contains(&pace) => Ok(pace),
            _ => Err(ServiceError::Pace),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn reads_what_people_type() {
        for (typed, seconds) in [
            ("24h", 86_400),
            ("1 day", 86_400),
            ("a day", 86_400),
            ("90 min", 5_400),
            ("1d 12h", 129_600),
            ("1d12h", 129_600),
            ("1 Day, 12 Hours", 129_600),
            ("1 hour and 30 minutes", 5_400),
            ("1.5h", 5_400),
            (" 5M ", 300),
            ("2\u{a0}weeks", 1_209_600),
            ("10s", 10),
        ] {
            assert_eq!(typed.parse(), Ok(Pace(seconds)), "{typed}");
        }
    }

    #[test]
    fn text_that_is_no_pace_in_range_is_refused() {
        let huge = "18446744073709551615s 1000000000ns";
        for typed in ["", "24", "9s", "14d 1s", "-1h", "soon", "1,5h", "1 30m", "1 month", huge] {
            assert_eq!(typed.parse::<Pace>(), Err(ServiceError::Pace), "{typed}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_text_is_refused_or_in_range(
            typed in r"\PC{0,12}|([0-9]{0,21}[.,]?[0-9]{0,21} ?(ns|ms|s|m|h|d|w|y|µs|é)? ?){1,3}"
        ) {
            if let Ok(pace) = typed.parse::<Pace>() {
                prop_assert!((10..=1_209_600).contains(&pace.0));
            }
        }
    }
}
