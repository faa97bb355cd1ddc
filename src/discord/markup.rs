//! Escaping, truncating and marking up text for Discord.

use crate::rules::Seat;
use crate::text;

/// The most characters of a name that are shown. Discord allows as many.
const MAX_NAME: usize = 32;

/// Escapes a user's text, so that it produces no markdown, mention, link or line break.
pub(super) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in single_line(text).chars() {
        match c {
            '\\' | '*' | '_' | '~' | '`' | '|' | '>' | '<' | '#' | '[' | ']' | ':' | '/' => {
                escaped.extend(['\\', c]);
            }
            '-' if escaped.is_empty() => escaped.push_str("\\-"),
            // A backslash does not stop a mention, but a zero-width space does.
            '@' => escaped.push_str("@\u{200B}"),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// `text` on one line, without control characters or bidirectional overrides.
pub(super) fn single_line(text: &str) -> String {
    let is_bidi_control = |c: &char| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let kept = text.chars().filter(|c| !is_bidi_control(c));
    let line: String = kept.map(|c| if c.is_control() { ' ' } else { c }).collect();
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A person's name, for a place where Discord reads markdown.
pub(super) fn name(name: &str) -> String {
    text::keep_slang(&escape(&truncate(name, MAX_NAME)))
}

/// The length of `text` in UTF-16 code units, where an emoji counts twice. That is the strictest
/// way to read Discord's limits.
pub(super) fn utf16_len(text: &str) -> usize {
    text.encode_utf16().count()
}

/// `text`, cut with an ellipsis if it is longer than `limit`.
pub(super) fn truncate(text: &str, limit: usize) -> String {
    if utf16_len(text) <= limit {
        return text.to_owned();
    }
    let mut used = 1;
    let kept = text.chars().take_while(|c| {
        used += c.len_utf16();
        used <= limit
    });
    kept.chain(['…']).collect()
}

/// Joins `lines`, in order, into as few texts of at most `limit` as possible.
pub(super) fn pack_lines(lines: impl IntoIterator<Item = String>, limit: usize) -> Vec<String> {
    let mut texts: Vec<String> = Vec::new();
    for line in lines {
        let line = truncate(&line, limit);
        match texts.last_mut() {
            Some(text) if utf16_len(text) + 1 + utf16_len(&line) <= limit => {
                text.push('\n');
                text.push_str(&line);
            }
            _ => texts.push(line),
        }
    }
    texts
}

/// `text`, with each command in backticks, such as `/ludo back`, made tappable. `id_of` gives the id
/// of a top-level command. One that has no id, or is written with options, stays as it is.
pub(super) fn link_commands(text: &str, id_of: impl Fn(&str) -> Option<u64>) -> String {
    let mut linked = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, after)) = rest.split_once("`/")
        && let Some((command, after)) = after.split_once('`')
    {
        linked.push_str(before);
        let is_word = |word: &str| word.chars().all(|c| c.is_ascii_lowercase() || c == '-');
        let id = match command.split_once(' ') {
            Some((name, subcommand)) if is_word(subcommand) => id_of(name),
            _ => None,
        };
        linked.push_str(&match id {
            Some(id) => format!("</{command}:{id}>"),
            None => format!("`/{command}`"),
        });
        rest = after;
    }
    linked + rest
}

/// A seat's emoji. Always show the colour's name beside it.
pub(super) fn seat_emoji(seat: Seat) -> &'static str {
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
    fn escaping_disables_markdown_mentions_and_links() {
        assert_eq!(escape("@everyone **x**"), "@\u{200B}everyone \\*\\*x\\*\\*");
        assert_eq!(escape("<@1>\n# [a](http://b)"), "\\<@\u{200B}1\\> \\# \\[a\\](http\\:\\/\\/b)");
        // An invite needs no scheme to become a link.
        assert_eq!(escape("discord.gg/x"), "discord.gg\\/x");
        assert_eq!(escape("-# \u{202E}Mary-Jo"), "\\-\\# Mary-Jo");
    }

    #[test]
    fn only_a_whole_known_command_becomes_tappable() {
        let link = |text: &str| link_commands(text, |name| (name == "ludo").then_some(7));
        assert_eq!(
            link("Run `/ludo back` or `/ludo forget-me`."),
            "Run </ludo back:7> or </ludo forget-me:7>."
        );
        let name = escape("`/ludo resign`");
        for unchanged in ["`/other back`", "`/ludo`", "`/ludo new pace:1h`", "`/ludo new", &name] {
            assert_eq!(link(unchanged), unchanged);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn truncated_text_is_within_the_limit_and_short_text_is_unchanged(text in ".{0,40}", limit in 1..60usize) {
            let truncated = truncate(&text, limit);
            prop_assert!(utf16_len(&truncated) <= limit);
            prop_assert_eq!(truncated == text, utf16_len(&text) <= limit);
        }

        #[test]
        fn packing_loses_no_line(lines in prop::collection::vec("[a-z🎲]{1,10}", 1..30)) {
            let texts = pack_lines(lines.clone(), 25);
            prop_assert!(texts.iter().all(|text| utf16_len(text) <= 25));
            prop_assert_eq!(texts.join("\n"), lines.join("\n"));
        }
    }
}
