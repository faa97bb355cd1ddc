//! The hours of each day in which a person is not notified, and their deadlines stand still.

use std::iter::successors;
use std::ops::Range;
use std::time::Duration;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{TimeError, TimeOfDay, Zone, millis};

const DAY: i64 = 24 * 60 * 60 * 1000;

/// From one time to another on every day, by the clocks of a zone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct QuietHours {
    pub from: TimeOfDay,
    pub until: TimeOfDay,
    pub zone: Zone,
}

impl QuietHours {
    pub const MOST_HOURS: u16 = 10;

    pub fn new(from: TimeOfDay, until: TimeOfDay, zone: Zone) -> Result<Self, TimeError> {
        match from.minutes_until(until) {
            0 => Err(TimeError::QuietEmpty),
            minutes if minutes > Self::MOST_HOURS * 60 => Err(TimeError::QuietTooLong(from, until)),
            _ => Ok(Self { from, until, zone }),
        }
    }

    /// When they end, if `instant` is within them.
    pub fn ends_after(self, instant: i64) -> Option<i64> {
        let period = self.current_or_next(instant)?;
        period.contains(&instant).then_some(period.end)
    }

    /// The quiet period that `instant` is in, or else the first after it.
    pub fn current_or_next(self, instant: i64) -> Option<Range<i64>> {
        self.periods(instant - 2 * DAY, Date::tomorrow).find(|period| period.end > instant)
    }

    /// When `span` has passed since `start`, counting no quiet time. It is never a quiet instant.
    pub fn after(self, start: i64, span: Duration) -> i64 {
        let (mut at, mut left) = (start, millis(span));
        for period in self.periods(start - 2 * DAY, Date::tomorrow) {
            if period.end <= at {
                continue;
            }
            if at + left < period.start {
                break;
            }
            left -= (period.start - at).max(0);
            at = period.end;
        }
        at + left
    }

    /// When `span` is left until `end`, counting no quiet time.
    pub fn before(self, end: i64, span: Duration) -> i64 {
        let (mut at, mut left) = (end, millis(span));
        for period in self.periods(end + DAY, Date::yesterday) {
            if period.start >= at {
                continue;
            }
            if at - left >= period.end {
                break;
            }
            left -= (at - period.end).max(0);
            at = period.start;
        }
        at - left
    }

    /// Where `deadline` goes when `lost` is given back. At whatever time of day that was lost, the
    /// person has no less time outside their quiet hours than before.
    pub fn postpone(self, deadline: i64, lost: Duration) -> i64 {
        let lost = millis(lost);
        // A whole day has its own quiet hours in it. The rest may have had none.
        let (start, rest) = (deadline + lost - lost % DAY, (lost % DAY).unsigned_abs());
        self.after(start, Duration::from_millis(rest)).min(self.after(start + DAY, Duration::ZERO))
    }

    /// One period for each day, from the day of `instant` on in the direction of `step`.
    ///
    /// Where the clocks change, a time may come twice or not at all. The period is then the longer
    /// one, so that it holds every instant at which a clock shows a quiet time.
    fn periods(
        self,
        instant: i64,
        step: fn(Date) -> Result<Date, jiff::Error>,
    ) -> impl Iterator<Item = Range<i64>> {
        let rules = self.zone.rules();
        let dates = successors(self.zone.date_at(instant), move |date| step(*date).ok());
        dates.map_while(move |first_day| {
            let last_day =
                if self.until > self.from { first_day } else { first_day.tomorrow().ok()? };
            let start = rules.to_ambiguous_timestamp(first_day.to_datetime(self.from.civil()));
            let end = rules.to_ambiguous_timestamp(last_day.to_datetime(self.until.civil()));
            Some(start.earlier().ok()?.as_millisecond()..end.later().ok()?.as_millisecond())
        })
    }
}
