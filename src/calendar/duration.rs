//! Durations, such as "1d 12h" or "a week".

use std::time::Duration;

use super::MAX_TYPED_LENGTH;

const NUMBERS: [&str; 10] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// The duration that `typed` names. A number needs its unit.
pub(crate) fn parse_duration(typed: &str) -> Option<Duration> {
    // In lower case, `5M` is minutes and not humantime's months.
    let typed = typed.to_lowercase().replace(", ", " ");
    let in_digits = |word: &str| match NUMBERS.iter().position(|number| *number == word) {
        Some(index) => (index + 1).to_string(),
        None if matches!(word, "a" | "an") => "1".to_owned(),
        None => word.to_owned(),
    };
    let words: Vec<_> =
        typed.split_whitespace().filter(|word| *word != "and").map(in_digits).collect();
    // humantime skips spaces within a number, and would read `1 30m` as 130 minutes.
    let is_digit = |c: char| c.is_ascii_digit();
    if words.windows(2).any(|pair| pair[0].ends_with(is_digit) && pair[1].starts_with(is_digit)) {
        return None;
    }
    // It also panics on a sum that overflows, which short text with short numbers cannot reach.
    let has_long_number = typed.split(|c| !is_digit(c)).any(|number| number.len() > 9);
    if typed.len() > MAX_TYPED_LENGTH || has_long_number {
        return None;
    }
    humantime::parse_duration(&words.join(" ")).ok()
}
