//! English: plurals, lists and capitals.

use std::fmt::Display;

/// "1 turn", "2 turns".
pub(crate) fn count<N: Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    let plural = if number == N::from(1) { "" } else { "s" };
    format!("{number} {noun}{plural}")
}

/// "a, b, c".
pub(super) fn commas<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// "a, b and c".
pub(crate) fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    match items.pop() {
        None => String::new(),
        Some(only) if items.is_empty() => only.to_string(),
        Some(last) => format!("{} and {last}", commas(items)),
    }
}

/// The same text with its first letter in upper case.
pub(crate) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or_else(String::new, |first| first.to_uppercase().chain(letters).collect())
}

/// Begins `text` with a capital, and ends it with a full stop unless it has ended already.
pub(crate) fn sentence(text: &str) -> String {
    let stop = if text.ends_with(['.', '!', '?']) { "" } else { "." };
    capital(text) + stop
}

/// A sentence for each clause. Where two in a row begin with `subject`, the second says "it".
pub(super) fn paragraph(clauses: &[String], subject: Option<&str>) -> String {
    let mut named = false;
    let sentences = clauses.iter().map(|clause| {
        let rest = subject.and_then(|name| clause.strip_prefix(name)?.strip_prefix(' '));
        match (std::mem::replace(&mut named, rest.is_some()), rest) {
            (true, Some(rest)) => sentence(&format!("it {rest}")),
            _ => sentence(clause),
        }
    });
    sentences.collect::<Vec<_>>().join(" ")
}

/// Whether `text` has at most `most` characters.
pub(super) fn fits(text: &str, most: usize) -> bool {
    text.chars().count() <= most
}

/// `text`, cut after a word and ended with an ellipsis if it has more than `most` characters.
pub(super) fn clip(text: String, most: usize) -> String {
    if fits(&text, most) {
        return text;
    }
    let kept: String = text.chars().take(most).collect();
    let words = kept.rsplit_once(' ').map_or("", |(words, _)| words);
    format!("{}…", words.trim_end_matches([',', '.', ':', ';']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_has_and_before_its_last_item() {
        assert_eq!(list([1]), "1");
        assert_eq!(list([1, 2]), "1 and 2");
        assert_eq!(list([1, 2, 3]), "1, 2 and 3");
    }

    #[test]
    fn clipping_keeps_whole_words_within_the_limit() {
        assert_eq!(clip("one, two three".into(), 14), "one, two three");
        assert_eq!(clip("one, two three".into(), 9), "one, two…");
        assert_eq!(clip("one, two three".into(), 8), "one…");
    }
}
