use jiff::Timestamp;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const MINUTE: i64 = 60_000;
const HOUR: Duration = Duration::from_hours(1);
const LONGEST: Duration = Duration::from_hours(60 * 24);
const BERLIN: Zone = Zone::Named("Europe/Berlin");

fn at(instant: &str) -> i64 {
    instant.parse::<Timestamp>().unwrap().as_millisecond()
}

fn quiet(from: &str, until: &str, zone: Zone) -> Result<QuietHours, TimeError> {
    QuietHours::new(from.parse()?, until.parse()?, zone)
}

/// As typed in Berlin at noon on Tuesday, 29 December 2026.
fn end(typed: &str) -> Result<i64, TimeError> {
    parse_end(typed, at("2026-12-29T12:00+01"), BERLIN, LONGEST)
}

#[test]
fn times_are_read_as_people_type_them() {
    for (meant, ways) in [
        ("23:00", "23:00|23|11pm|11 PM|11 p.m.|11:00pm|2300|23h|23.00|23:00:00|23:00 pm"),
        ("07:00", "7am|7|07:00|0700|700| 7 a.m. |7 o'clock|7\u{a0}AM"),
        ("07:30", "7:30|7h30|730am|7.30am"),
        ("00:00", "midnight|12am|24:00|0|00:00"),
        ("12:00", "noon|12pm|12"),
        ("00:30", "12:30am|0:30"),
    ] {
        for typed in ways.split('|') {
            let time = typed.parse::<TimeOfDay>().map(|time| time.to_string());
            assert_eq!(time.as_deref(), Ok(meant), "{typed}");
        }
    }
    for typed in ["25:00", "24:01", "7:60", "13am", "0pm", "9999"] {
        assert_eq!(typed.parse::<TimeOfDay>(), Err(TimeError::NoSuchTime), "{typed}");
    }
    for typed in ["", "late", "7:5", "-1", "+7", "7:00:30", "pm", "٧"] {
        assert_eq!(typed.parse::<TimeOfDay>(), Err(TimeError::NotATime), "{typed}");
    }
}

#[test]
fn zones_are_found_by_city_name_abbreviation_or_offset() {
    for (meant, ways) in [
        ("Europe/Berlin", "Berlin|berlin |europe/berlin|Berlin, Germany|CEST|Munich"),
        ("America/New_York", "new york|New_York|EST|America/New York"),
        ("America/Sao_Paulo", "São Paulo"),
        ("Asia/Kolkata", "Mumbai"),
        ("UTC", "utc|GMT|+0"),
        ("UTC+2:00", "UTC+2|gmt +2|+02:00"),
        ("UTC-3:30", "UTC-3:30|-0330"),
    ] {
        for typed in ways.split('|') {
            let zone = typed.parse::<Zone>().map(|zone| zone.to_string());
            assert_eq!(zone.as_deref(), Ok(meant), "{typed}");
        }
    }
    assert_eq!("Berlni".parse::<Zone>(), Err(TimeError::UnknownZone(Some(BERLIN))));
    assert_eq!("Xyzzy".parse::<Zone>(), Err(TimeError::UnknownZone(None)));
    assert_eq!("IST".parse::<Zone>(), Err(TimeError::AmbiguousZone));
    assert!("UTC+15".parse::<Zone>().is_err() && "".parse::<Zone>().is_err());
    assert_eq!(Zone::suggest("berl")[0], BERLIN);
}

#[test]
fn every_suggested_zone_has_rules_and_is_stored_as_itself() {
    let zones = ["", "a", "e", "o"].into_iter().flat_map(Zone::suggest);
    for name in zones.map(|zone| zone.to_string()).filter(|name| name.contains('/')) {
        let zone: Zone = serde_json::from_value(name.clone().into()).unwrap();
        assert_eq!(zone.rules().iana_name(), Some(name.as_str()));
    }
}

#[test]
fn an_end_is_a_duration_a_date_or_a_time() {
    for (meant, ways) in [
        ("2027-01-05T12:00+01", "1 week|a week|7d|in 7 days|for one week|next week"),
        ("2027-01-12T12:00+01", "two weeks|a fortnight"),
        ("2027-01-03T00:00+01", "3 Jan|January 3rd|2027-01-03|3rd of January 2027|Jan 3, 2027"),
        ("2027-01-03T00:00+01", "sunday|next Sun|Sunday 3 January|3. Jan.|2027/1/3"),
        ("2027-01-25T00:00+01", "25/01|1/25|25.1.27|01/25/2027"),
        ("2027-02-02T00:00+01", "02/02"),
        ("2027-01-05T00:00+01", "tuesday"),
        ("2026-12-30T09:00+01", "9am|tomorrow at 9 am|30 Dec 09:00|Wed 9:00"),
        ("2026-12-29T18:00+01", "18:00|today 6pm|tuesday 6pm"),
    ] {
        for typed in ways.split('|') {
            assert_eq!(end(typed), Ok(at(meant)), "{typed}");
        }
    }
}

#[test]
fn a_bad_end_is_refused_with_its_cause() {
    for (error, ways) in [
        (TimeError::AmbiguousDate(3, 4), "03/04|3.4.2027|3-4"),
        (TimeError::Past, "yesterday|today|2020-01-01|20 Dec|0s"),
        (TimeError::TooFar(LONGEST), "61 days|1 May|2030-01-01|999999999 years"),
        (TimeError::NoSuchDate, "30 Feb|2027-13-01|31/31|0/5"),
        (TimeError::NoSuchTime, "tomorrow 25:00"),
        (TimeError::NotADate, "|soon|5|January|-3 days"),
    ] {
        for typed in ways.split('|') {
            assert_eq!(end(typed), Err(error), "{typed}");
        }
    }
}

#[test]
fn quiet_hours_last_up_to_ten_hours() {
    assert!(quiet("22:00", "8:00", BERLIN).is_ok());
    assert!(matches!(quiet("22:00", "8:01", BERLIN), Err(TimeError::QuietTooLong(..))));
    assert_eq!(quiet("7am", "07:00", BERLIN), Err(TimeError::QuietEmpty));
}

#[test]
fn quiet_hours_follow_the_clocks_into_and_out_of_summer_time() {
    let hours = quiet("23:00", "7am", BERLIN).unwrap();
    assert_eq!(hours.after(at("2027-03-27T22:00+01"), HOUR * 2), at("2027-03-28T08:00+02"));
    assert_eq!(hours.after(at("2027-10-30T22:00+02"), HOUR * 2), at("2027-10-31T08:00+01"));
    assert_eq!(hours.before(at("2027-10-31T08:00+01"), HOUR * 2), at("2027-10-30T22:00+02"));
}

/// Whether a clock in the zone shows a quiet time.
fn clock_shows_quiet(hours: QuietHours, instant: i64) -> bool {
    let time = hours.zone.rules().to_datetime(Timestamp::from_millisecond(instant).unwrap());
    let time = format!("{}:{:02}", time.hour(), time.minute()).parse().unwrap();
    hours.from.minutes_until(time) < hours.from.minutes_until(hours.until)
}

/// The quarters of an hour in a range in which no clock there shows a quiet time.
fn waking_quarters(hours: QuietHours, range: std::ops::Range<i64>) -> usize {
    range.step_by(15 * MINUTE as usize).filter(|at| !clock_shows_quiet(hours, *at)).count()
}

/// Any quiet hours, and an instant in the two days before their zone's clocks change.
fn hours_and_start() -> impl Strategy<Value = (QuietHours, i64)> {
    let zones = ["Berlin", "New York", "Lord Howe", "Santiago", "Chatham", "Kathmandu", "Cairo"];
    (0..96, 1..=40, prop::sample::select(zones.to_vec()), 0..2usize, 0..192i64).prop_map(
        |(from, length, zone, change, quarters_before)| {
            let time = |quarter: i32| format!("{}:{:02}", quarter % 96 / 4, quarter % 4 * 15);
            let hours = quiet(&time(from), &time(from + length), zone.parse().unwrap()).unwrap();
            let new_year: Timestamp = "2027-01-01T00:00Z".parse().unwrap();
            let change = hours.zone.rules().following(new_year).nth(change).map(|c| c.timestamp());
            (hours, change.unwrap_or(new_year).as_millisecond() - quarters_before * 15 * MINUTE)
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_deadline_or_reminder_falls_in_quiet_hours_and_the_whole_pace_is_given(
        (hours, start) in hours_and_start(),
        quarters in 4..200u32,
        lost in 0..300u32,
    ) {
        let pace = HOUR / 4 * quarters;
        let deadline = hours.after(start, pace);
        let postponed = hours.postpone(deadline, HOUR / 4 * lost);
        for instant in [deadline, hours.before(deadline, pace / 5), postponed] {
            prop_assert!(!clock_shows_quiet(hours, instant));
        }
        prop_assert!(postponed >= deadline + millis(HOUR / 4 * lost));
        // A time that comes twice or not at all can lengthen one night by an hour at each end.
        let given = waking_quarters(hours, start..deadline) as u32;
        prop_assert!((quarters..=quarters + 8).contains(&given), "{}", given);
        prop_assert!(!clock_shows_quiet(hours, start) || hours.ends_after(start).is_some());
    }

    #[test]
    fn no_text_panics_or_gives_an_end_out_of_range(
        typed in r"\PC{0,12}|(([0-9]{1,6}|jan|fri|am|pm|utc|h|w|é)[ :./+-]?){1,5}"
    ) {
        let _ = (typed.parse::<TimeOfDay>(), typed.parse::<Zone>());
        if let Ok(end) = end(&typed) {
            prop_assert!((1..=millis(LONGEST)).contains(&(end - at("2026-12-29T12:00+01"))));
        }
    }
}
