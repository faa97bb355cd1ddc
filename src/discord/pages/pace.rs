//! A game's pace, in words.

use crate::service::Pace;

const UNITS: [(u64, &str); 4] = [(86_400, "day"), (3600, "hour"), (60, "minute"), (1, "second")];

/// For example, "1 day 12 hours".
pub(super) fn pace(pace: Pace) -> String {
    let mut seconds = pace.duration().as_secs();
    let mut parts = Vec::new();
    for (length, unit) in UNITS {
        match seconds / length {
            0 => {}
            1 => parts.push(format!("1 {unit}")),
            count => parts.push(format!("{count} {unit}s")),
        }
        seconds %= length;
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
