//! Time zones, found by a city, an IANA name, an abbreviation or an offset.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::{Offset, TimeZone};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{MAX_TYPED_LENGTH, TimeError, number};

/// Large cities that name no zone, and abbreviations. An abbreviation means the region that uses it,
/// summer time included: who types EST in July does not mean to be an hour off.
const ALIASES: [(&str, &str); 16] = [
    ("America/New_York", "ET EST EDT Eastern NYC Boston Washington Philadelphia Atlanta Miami"),
    ("America/Chicago", "CT CDT Central Dallas Houston Austin Minneapolis"),
    ("America/Denver", "MT MST MDT Mountain SaltLakeCity"),
    ("America/Los_Angeles", "PT PST PDT Pacific LA SanFrancisco SanDiego Seattle LasVegas"),
    ("America/Toronto", "Ottawa"),
    ("America/Sao_Paulo", "RioDeJaneiro Brasilia"),
    ("Europe/London", "UK BST Manchester Edinburgh Glasgow"),
    ("Europe/Berlin", "CET CEST Munich Hamburg Frankfurt Cologne"),
    ("Europe/Madrid", "Barcelona"),
    ("Europe/Rome", "Milan"),
    ("Africa/Johannesburg", "CapeTown"),
    ("Asia/Kolkata", "India Delhi NewDelhi Mumbai Bengaluru Bangalore Chennai Hyderabad"),
    ("Asia/Shanghai", "China Beijing Shenzhen Guangzhou"),
    ("Asia/Tokyo", "JST Osaka"),
    ("Australia/Sydney", "AEST AEDT"),
    ("Pacific/Auckland", "NZST NZDT Wellington"),
];
/// Abbreviations that far-apart zones share.
const AMBIGUOUS: [&str; 3] = ["cst", "ist", "ast"];
/// What is suggested before anything is typed.
const COMMON: [&str; 12] = [
    "America/Los_Angeles",
    "America/Denver",
    "America/Chicago",
    "America/New_York",
    "America/Sao_Paulo",
    "Europe/London",
    "Europe/Berlin",
    "Europe/Moscow",
    "Asia/Kolkata",
    "Asia/Shanghai",
    "Asia/Tokyo",
    "Australia/Sydney",
];
/// From this Jaro-Winkler similarity up, a name is suggested for a misspelt one.
const SIMILAR: f64 = 0.88;

/// The IANA names. `Etc/GMT+2` and its like are left out, as their sign is the reverse of what
/// people mean.
static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let names = jiff::tz::db().available().map(|name| name.as_str().to_owned());
    names.filter(|name| !name.starts_with("Etc/") && name != "Factory").collect()
});

/// Every [`key`] that finds a zone. Of two equal keys, the first counts.
static KEYS: LazyLock<Vec<(String, &'static str)>> = LazyLock::new(|| {
    let mut keys = Vec::new();
    for (name, aliases) in ALIASES {
        keys.extend(aliases.split(' ').map(|alias| (key(alias), name)));
    }
    for name in NAMES.iter() {
        keys.push((key(name), name.as_str()));
        keys.extend(name.rsplit_once('/').map(|(_, city)| (key(city), name.as_str())));
    }
    keys
});

/// A time zone. It displays, and is stored, as text that parses back to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Zone {
    /// By its IANA name.
    Named(&'static str),
    /// Minutes ahead of UTC, with no summer time.
    Fixed(i16),
}

impl Zone {
    pub const UTC: Self = Self::Fixed(0);

    /// The zones that `typed` may be the start of, or a misspelling of, best first.
    pub fn suggest(typed: &str) -> Vec<Self> {
        let wanted = key(typed);
        if wanted.is_empty() {
            return COMMON.map(Self::Named).into();
        }
        if let Some(fixed) = fixed_offset(typed) {
            return vec![fixed];
        }
        let mut found: Vec<_> = (KEYS.iter())
            .filter_map(|(key, name)| Some((distance(&wanted, key)?, Self::Named(name))))
            .collect();
        found.sort_by_key(|(distance, _)| *distance);
        let mut zones = Vec::new();
        for (_, zone) in found {
            if !zones.contains(&zone) {
                zones.push(zone);
            }
        }
        zones
    }

    pub(super) fn rules(self) -> TimeZone {
        let zone = match self {
            Self::Named(name) => TimeZone::get(name),
            Self::Fixed(minutes) => {
                Offset::from_seconds(i32::from(minutes) * 60).map(TimeZone::fixed)
            }
        };
        zone.unwrap_or(TimeZone::UTC)
    }

    /// The date there at an instant.
    pub(super) fn date_at(self, instant: i64) -> Option<Date> {
        Some(self.rules().to_datetime(Timestamp::from_millisecond(instant).ok()?).date())
    }
}

/// How far `key` is from what is `wanted`, if it is near enough to suggest.
fn distance(wanted: &str, key: &str) -> Option<u8> {
    if key == wanted {
        Some(0)
    } else if key.starts_with(wanted) {
        Some(1)
    } else if key.contains(wanted) {
        Some(2)
    } else {
        let similarity = strsim::jaro_winkler(wanted, key);
        (similarity >= SIMILAR).then_some(3 + ((1.0 - similarity) * 100.0) as u8)
    }
}

/// A name's letters and digits, in lower case and without accents.
fn key(name: &str) -> String {
    let unaccented = |letter| match letter {
        'á' | 'à' | 'â' | 'ã' | 'ä' | 'å' => 'a',
        'é' | 'è' | 'ê' => 'e',
        'í' => 'i',
        'ó' | 'ô' | 'ö' | 'ø' => 'o',
        'ú' | 'ü' => 'u',
        'ç' => 'c',
        other => other,
    };
    let letters = name.chars().take(MAX_TYPED_LENGTH).flat_map(char::to_lowercase);
    letters.filter(|letter| letter.is_alphanumeric()).map(unaccented).collect()
}

/// Reads `UTC`, `UTC+2`, `GMT-05:00` or `+0530`.
fn fixed_offset(typed: &str) -> Option<Zone> {
    let text: String = typed.to_lowercase().replace('−', "-").split_whitespace().collect();
    if matches!(text.as_str(), "utc" | "gmt" | "etc/utc") {
        return Some(Zone::UTC);
    }
    let text = text.trim_start_matches("utc").trim_start_matches("gmt");
    let (sign, digits) = match text.strip_prefix('+') {
        Some(digits) => (1, digits),
        None => (-1, text.strip_prefix('-')?),
    };
    let (hours, minutes): (i16, i16) = match digits.split_once(':') {
        Some((hours, minutes)) => (number(hours)?, number(minutes)?),
        None if digits.len() <= 2 => (number(digits)?, 0),
        None => number::<i16>(digits).map(|both| (both / 100, both % 100))?,
    };
    (hours <= 14 && minutes < 60).then(|| Zone::Fixed(sign * (hours * 60 + minutes)))
}

impl FromStr for Zone {
    type Err = TimeError;

    fn from_str(typed: &str) -> Result<Self, TimeError> {
        if let Some(fixed) = fixed_offset(typed) {
            return Ok(fixed);
        }
        // In "Berlin, Germany", the city is enough.
        let wanted = key(typed.split(',').next().unwrap_or_default());
        if AMBIGUOUS.contains(&wanted.as_str()) {
            return Err(TimeError::AmbiguousZone);
        }
        match KEYS.iter().find(|(key, _)| *key == wanted) {
            Some((_, name)) => Ok(Self::Named(name)),
            None if wanted.is_empty() => Err(TimeError::UnknownZone(None)),
            None => Err(TimeError::UnknownZone(Self::suggest(typed).first().copied())),
        }
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Named(name) => f.write_str(name),
            Self::Fixed(0) => f.write_str("UTC"),
            Self::Fixed(minutes) => {
                let sign = if minutes < 0 { '-' } else { '+' };
                write!(f, "UTC{sign}{}:{:02}", minutes.abs() / 60, minutes.abs() % 60)
            }
        }
    }
}

impl Serialize for Zone {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Zone {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        name.parse().map_err(|_| serde::de::Error::custom("an unknown time zone"))
    }
}
