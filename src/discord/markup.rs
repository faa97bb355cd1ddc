//! Text for Discord: escaped, marked up, and cut to size.

use std::fmt::Display;

use crate::rules::Seat;

/// The most characters of a name that are shown. Discord allows as many.
const NAME: usize = 32;

/// Someone's own words, made to show as they are: no markdown, mention, link or line break.
pub(super) fn escape(words: &str) -> String {
    let mut escaped = String::with_capacity(words.len());
    for c in plain(words).chars() {
        match c {
            '\\' | '*' | '_' | '~' | '`' | '|' | '>' | '<' | '#' | '[' | ']' | ':' | '/' => {
                escaped.extend(['\\', c]);
            }
            '-' if escaped.is_empty() => escaped.push_str("\\-"),
            // A backslash would not stop a mention, but a space of no width does.
            '@' => escaped.push_str("@\u{200B}"),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// `words` on one line, without the marks that would reverse the text after them.
pub(super) fn plain(words: &str) -> String {
    let reverses = |c: &char| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let kept = words.chars().filter(|c| !reverses(c));
    let line: String = kept.map(|c| if c.is_control() { ' ' } else { c }).collect();
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A person's name, for a place where Discord reads markdown.
pub(super) fn name(name: &str) -> String {
    escape(&fit(name, NAME))
}

/// The length of `text` by the strictest way of counting: in UTF-16, where an emoji is two.
pub(super) fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// `text`, cut with an ellipsis if it is longer than `limit`.
pub(super) fn fit(text: &str, limit: usize) -> String {
    if length(text) <= limit {
        return text.to_owned();
    }
    let mut used = 1;
    let kept = text.chars().take_while(|c| {
        used += c.len_utf16();
        used <= limit
    });
    kept.chain(['…']).collect()
}

/// Lines shared out in order among as few texts of at most `limit` as will hold them.
pub(super) fn pack(lines: impl IntoIterator<Item = String>, limit: usize) -> Vec<String> {
    let mut texts: Vec<String> = Vec::new();
    for line in lines {
        let line = fit(&line, limit);
        match texts.last_mut() {
            Some(text) if length(text) + 1 + length(&line) <= limit => {
                text.push('\n');
                text.push_str(&line);
            }
            _ => texts.push(line),
        }
    }
    texts
}

/// "a", "a and b", "a, b and c".
pub(super) fn and(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// "1 card", "2 cards".
pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `words` as a sentence: with a capital, and a full stop unless it has an end already.
pub(super) fn sentence(words: impl Display) -> String {
    let words = capital(&words.to_string());
    if words.ends_with(['.', '?', '!']) { words } else { words + "." }
}

/// `words` with a capital first letter.
pub(super) fn capital(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A seat's emoji. Its colour's name always stands beside it.
pub(super) fn badge(seat: Seat) -> &'static str {
    match seat {
        Seat::Red => "🔴",
        Seat::Green => "🟢",
        Seat::Yellow => "🟡",
        Seat::Blue => "🔵",
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_name_stays_text() {
        assert_eq!(escape("@everyone **x**"), "@\u{200B}everyone \\*\\*x\\*\\*");
        assert_eq!(escape("<@1>\n# [a](http://b)"), "\\<@\u{200B}1\\> \\# \\[a\\](http\\:\\/\\/b)");
        // An invite needs no scheme to become a link.
        assert_eq!(escape("discord.gg/x"), "discord.gg\\/x");
        assert_eq!(escape("-# \u{202E}Mary-Jo"), "\\-\\# Mary-Jo");
    }

    #[test]
    fn lists_read_as_english() {
        assert_eq!(and(["a"]), "a");
        assert_eq!(and(["a", "b", "c"]), "a, b and c");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn fitted_text_fits_and_short_text_is_whole(text in ".{0,40}", limit in 1..60usize) {
            let fitted = fit(&text, limit);
            prop_assert!(length(&fitted) <= limit);
            prop_assert_eq!(fitted == text, length(&text) <= limit);
        }

        #[test]
        fn packing_loses_no_line(lines in prop::collection::vec("[a-z🎲]{1,10}", 1..30)) {
            let texts = pack(lines.clone(), 25);
            prop_assert!(texts.iter().all(|text| length(text) <= 25));
            prop_assert_eq!(texts.join("\n"), lines.join("\n"));
        }
    }
}
