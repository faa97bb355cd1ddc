//! Neutral words in place of the book's slang, for servers that ask for them.

/// Each phrase in lower case, before any phrase that it begins with. No replacement is longer than
/// its phrase, so a text that fitted a limit still does.
const REPLACEMENTS: [(&str, &str); 13] = [
    ("rizzing up", "cheering"),
    ("rizzing", "seeking"),
    ("rizzes up", "cheers"),
    ("rizzes", "seeks"),
    ("rizzed up", "cheered"),
    ("rizzed", "sought"),
    ("rizz it up", "cheer it"),
    ("rizz up", "cheer"),
    ("rizz", "seek"),
    ("catboys", "helpers"),
    ("catboy", "helper"),
    ("catgirls", "friends"),
    ("catgirl", "friend"),
];

/// An invisible character that keeps two letters on one line.
const WORD_JOINER: char = '\u{2060}';

/// `text` with neutral words. Only whole words are replaced, and a capital stays a capital.
pub(crate) fn neutral(text: &str) -> String {
    replace_slang(text, |found, replacement| {
        if found.starts_with(char::is_uppercase) {
            super::prose::capital(replacement)
        } else {
            replacement.into()
        }
    })
}

/// `text`, looking the same but safe from [`neutral`]. This is for people's names.
pub(crate) fn keep_slang(text: &str) -> String {
    replace_slang(text, |found, _| format!("{}{WORD_JOINER}{}", &found[..1], &found[1..]))
}

/// Replaces each phrase with what `replace` makes of it and of its neutral wording.
fn replace_slang(text: &str, replace: impl Fn(&str, &str) -> String) -> String {
    let mut result = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(next) = rest.chars().next() {
        let at_word_start = !result.ends_with(char::is_alphanumeric);
        let slang = if at_word_start { leading_slang(rest) } else { None };
        match slang {
            Some((found, replacement)) => {
                result.push_str(&replace(found, replacement));
                rest = &rest[found.len()..];
            }
            None => {
                result.push(next);
                rest = &rest[next.len_utf8()..];
            }
        }
    }
    result
}

/// The phrase that `text` begins with, as it is written there, and its replacement.
fn leading_slang(text: &str) -> Option<(&str, &'static str)> {
    REPLACEMENTS.into_iter().find_map(|(phrase, replacement)| {
        let (found, after) = text.split_at_checked(phrase.len())?;
        let is_whole =
            found.eq_ignore_ascii_case(phrase) && !after.starts_with(char::is_alphanumeric);
        is_whole.then_some((found, replacement))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slang_is_replaced_as_whole_words_and_keeps_its_capital() {
        assert_eq!(neutral("Rizz up your catboy"), "Cheer your helper");
        assert_eq!(neutral("Rizz a catgirl: 45%"), "Seek a friend: 45%");
        assert_eq!(neutral("Rizzing Through the Night"), "Seeking Through the Night");
        assert_eq!(neutral("Grizzly Rizzo 🎲"), "Grizzly Rizzo 🎲");
    }

    #[test]
    fn no_replacement_is_longer_than_its_phrase() {
        assert!(REPLACEMENTS.iter().all(|(phrase, replacement)| replacement.len() <= phrase.len()));
    }

    #[test]
    fn a_protected_name_is_not_replaced() {
        let name = keep_slang("Rizz catboy");
        assert_eq!(neutral(&name).replace(WORD_JOINER, ""), "Rizz catboy");
        assert_eq!(keep_slang("Ada"), "Ada");
    }
}
