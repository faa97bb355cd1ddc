//! When something is to end: after a duration, or at a date or a time.

use std::time::Duration;

use jiff::civil::{Date, Weekday};

use super::{MAX_TYPED_LENGTH, TimeError, TimeOfDay, Zone, millis, number, parse_duration};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
/// Words that change nothing.
const FILLERS: [&str; 10] = ["in", "for", "until", "till", "on", "at", "the", "of", "next", "this"];

/// The instant that `typed` names, which must be after `now` and at most `longest` after it.
///
/// Dates and times are read in `zone`. A date with no time means the start of that day. A weekday, a
/// time, or a date with no year means the next one.
pub(crate) fn parse_end(
    typed: &str,
    now: i64,
    zone: Zone,
    longest: Duration,
) -> Result<i64, TimeError> {
    if typed.len() > MAX_TYPED_LENGTH {
        return Err(TimeError::NotADate);
    }
    let typed = typed.to_lowercase().replace(", ", " ");
    let words: Vec<_> = typed.split_whitespace().filter(|word| !FILLERS.contains(word)).collect();
    let duration = match words[..] {
        ["week" | "month"] => parse_duration(&format!("1 {}", words[0])),
        ["fortnight"] | ["a", "fortnight"] => parse_duration("2 weeks"),
        _ => parse_duration(&words.join(" ")),
    };
    let latest = now.saturating_add(millis(longest));
    let end = match duration {
        Some(duration) => now.saturating_add(millis(duration)),
        None => date_and_time(&words, now, latest, zone)?,
    };
    if end <= now {
        Err(TimeError::Past)
    } else if end > latest {
        Err(TimeError::TooFar(longest))
    } else {
        Ok(end)
    }
}

fn date_and_time(words: &[&str], now: i64, latest: i64, zone: Zone) -> Result<i64, TimeError> {
    let today = zone.date_at(now).ok_or(TimeError::NotADate)?;
    let (words, time) = split_off_time(words)?;
    let dates = match (words, time) {
        ([], Some(_)) => [Ok(today), today.tomorrow()].into_iter().flatten().collect(),
        _ => possible_dates(words, today)?,
    };
    let (rules, time) = (zone.rules(), time.unwrap_or(TimeOfDay::MIDNIGHT).civil());
    let instants = dates.into_iter().flat_map(|date| rules.to_timestamp(date.to_datetime(time)));
    let (past, future): (Vec<i64>, Vec<i64>) =
        instants.map(|instant| instant.as_millisecond()).partition(|instant| *instant <= now);
    match (past.last(), future.first()) {
        // Who types last week's date has made a slip, and does not mean next year's.
        (Some(&last), Some(&next)) if next > latest && now - last < next - now => Ok(last),
        (_, Some(&instant)) | (Some(&instant), None) => Ok(instant),
        (None, None) => Err(TimeError::NoSuchDate),
    }
}

/// Takes a time off the end of `words`. It needs a colon, am or pm, or it could be a day.
fn split_off_time<'a>(
    words: &'a [&'a str],
) -> Result<(&'a [&'a str], Option<TimeOfDay>), TimeError> {
    let is_time = |word: &str| {
        let has_half = word.ends_with("am") || word.ends_with("pm");
        word == "noon" || word.contains(':') || (has_half && word.starts_with(char::is_numeric))
    };
    match words {
        [date @ .., hour, half @ ("am" | "pm")] => {
            Ok((date, Some(format!("{hour}{half}").parse()?)))
        }
        [date @ .., time] if is_time(time) => Ok((date, Some(time.parse()?))),
        _ => Ok((words, None)),
    }
}

/// The dates around `today` that `words` may mean, in order.
fn possible_dates(words: &[&str], today: Date) -> Result<Vec<Date>, TimeError> {
    let dates = match *words {
        ["today"] => vec![Ok(today)],
        ["tomorrow"] => vec![today.tomorrow()],
        ["yesterday"] => vec![today.yesterday()],
        [word] if weekday(word).is_some() => {
            let weekday = weekday(word).ok_or(TimeError::NotADate)?;
            let if_today = (today.weekday() == weekday).then_some(Ok(today));
            if_today.into_iter().chain([today.nth_weekday(1, weekday)]).collect()
        }
        _ => {
            let (year, month, day) = year_month_day(words)?;
            let years = year.map_or(today.year() - 1..=today.year() + 1, |year| year..=year);
            years.map(|year| Date::new(year, month, day)).collect()
        }
    };
    Ok(dates.into_iter().flatten().collect())
}

fn year_month_day(words: &[&str]) -> Result<(Option<i16>, i8, i8), TimeError> {
    let parts = words.iter().flat_map(|word| word.split(['/', '.', '-', ',']));
    // The weekday in "Friday 8 January" adds nothing.
    let parts: Vec<_> = parts.filter(|part| !part.is_empty() && weekday(part).is_none()).collect();
    let (year, first, second) = match parts[..] {
        [year, month, day] if year.len() == 4 && number::<i16>(year).is_some() => {
            let month = month_named(month).or(number(month)).ok_or(TimeError::NotADate)?;
            return Ok((number(year), month, ordinal(day)?));
        }
        [first, second, year] => {
            let year: i16 = number(year).ok_or(TimeError::NotADate)?;
            (Some(if year < 100 { 2000 + year } else { year }), first, second)
        }
        [first, second] => (None, first, second),
        _ => return Err(TimeError::NotADate),
    };
    let (month, day) = match (month_named(first), month_named(second)) {
        (Some(month), _) => (month, ordinal(second)?),
        (_, Some(month)) => (month, ordinal(first)?),
        _ => match (ordinal(first)?, ordinal(second)?) {
            (first @ 1..=12, second @ 1..=12) if first != second => {
                return Err(TimeError::AmbiguousDate(first, second));
            }
            (first, second) => (first.min(second), first.max(second)),
        },
    };
    Ok((year, month, day))
}

/// Reads `3` or `3rd`.
fn ordinal(word: &str) -> Result<i8, TimeError> {
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|ending| word.strip_suffix(ending));
    number(digits.unwrap_or(word)).ok_or(TimeError::NotADate)
}

fn month_named(word: &str) -> Option<i8> {
    Some(index_of(word, &MONTHS)? + 1)
}

fn weekday(word: &str) -> Option<Weekday> {
    Weekday::from_monday_zero_offset(index_of(word, &WEEKDAYS)?).ok()
}

/// Which of `names` begins with `word`, if that has at least three letters.
fn index_of(word: &str, names: &[&str]) -> Option<i8> {
    let index = names.iter().position(|name| word.len() >= 3 && name.starts_with(word))?;
    Some(index as i8)
}
