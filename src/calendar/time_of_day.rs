//! Times of day, such as "23:00" or "7am".

use std::fmt;
use std::str::FromStr;

use jiff::civil::Time;
use serde::{Deserialize, Serialize};

use super::{TimeError, number};

const MINUTES_IN_A_DAY: u16 = 24 * 60;

/// Minutes since midnight. It displays as `07:30`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct TimeOfDay(u16);

impl TimeOfDay {
    pub(super) const MIDNIGHT: Self = Self(0);

    /// The minutes until a clock next shows `later`.
    pub fn minutes_until(self, later: Self) -> u16 {
        (i32::from(later.0) - i32::from(self.0)).rem_euclid(MINUTES_IN_A_DAY.into()) as u16
    }

    pub(super) fn civil(self) -> Time {
        Time::new((self.0 / 60) as i8, (self.0 % 60) as i8, 0, 0).unwrap_or(Time::midnight())
    }
}

impl fmt::Display for TimeOfDay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.0 / 60, self.0 % 60)
    }
}

impl FromStr for TimeOfDay {
    type Err = TimeError;

    /// Without am or pm, the time is on the 24-hour clock.
    fn from_str(typed: &str) -> Result<Self, TimeError> {
        let mut text: String = typed.to_lowercase().split_whitespace().collect();
        let spellings = [("a.m", "am"), ("p.m", "pm"), ("o'clock", ""), ("o’clock", "")];
        for (long, short) in spellings {
            text = text.replace(long, short);
        }
        let text = text.trim_end_matches('.');
        match text {
            "midnight" | "12midnight" => return Ok(Self::MIDNIGHT),
            "noon" | "12noon" | "midday" => return Ok(Self(12 * 60)),
            _ => {}
        }
        let (digits, half_begins) = match (text.strip_suffix("am"), text.strip_suffix("pm")) {
            (Some(digits), _) => (digits, Some(0)),
            (_, Some(digits)) => (digits, Some(12)),
            _ => (text.trim_end_matches('h'), None),
        };
        let (hour, minute) = hour_and_minute(digits).ok_or(TimeError::NotATime)?;
        let hour = match (half_begins, hour) {
            (Some(begins), 1..=12) => begins + hour % 12,
            // "23:00 pm" and "0:30 am" say the same thing twice.
            (Some(0), 0) | (Some(12), 13..=23) | (None, 0..=23) => hour,
            (None, 24) if minute == 0 => 0,
            _ => return Err(TimeError::NoSuchTime),
        };
        if minute < 60 { Ok(Self(hour * 60 + minute)) } else { Err(TimeError::NoSuchTime) }
    }
}

/// Reads `7`, `7:30`, `7.30`, `7h30`, `0730` or `07:30:00`.
fn hour_and_minute(digits: &str) -> Option<(u16, u16)> {
    match digits.split([':', '.', 'h']).collect::<Vec<_>>()[..] {
        [hour] if hour.len() <= 2 => Some((number(hour)?, 0)),
        [both] if both.len() <= 4 => number::<u16>(both).map(|both| (both / 100, both % 100)),
        [hour, minute] | [hour, minute, "00"] if minute.len() == 2 => {
            Some((number(hour)?, number(minute)?))
        }
        _ => None,
    }
}
