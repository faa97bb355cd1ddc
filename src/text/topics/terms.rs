//! The words of a question or a topic, in the form in which the search compares them.

use std::collections::BTreeMap;

use crate::text::find::words;
use crate::text::neutral;

/// Words that say nothing about a question's subject.
const STOP_WORDS: &str = "a about an and any anyone are at be been but by can could did do does \
    doing explain for from had happen happens has have he i if im in into is it its ive me mean \
    means of or our please she should so some someone somebody that the their them then there \
    they thing this to was we were what whats when where which while why will with work works \
    would you your";

/// One topic's terms.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct TopicTerms {
    /// Those of its name, and of each other phrase that it can be found by.
    pub phrases: Vec<Vec<String>>,
    /// How often each occurs in its text.
    pub counts: BTreeMap<String, u16>,
}

impl TopicTerms {
    pub fn new(name: &str, also: &[String], text: &str) -> Self {
        let mut phrases = Vec::new();
        for phrase in [name].into_iter().chain(also.iter().map(String::as_str)) {
            // A server may show it with neutral words.
            phrases.extend([terms(phrase), terms(&neutral(phrase))]);
        }
        phrases.retain(|phrase| !phrase.is_empty());
        phrases.dedup();
        let mut counts = BTreeMap::new();
        for term in terms(text) {
            *counts.entry(term).or_default() += 1;
        }
        Self { phrases, counts }
    }

    pub fn has(&self, term: &str) -> bool {
        self.counts.contains_key(term) || self.phrases.iter().flatten().any(|own| own == term)
    }
}

/// The stems of the words of `text`, in lower case and without stop words.
pub(super) fn terms(text: &str) -> Vec<String> {
    let text = text.replace(['\'', '’'], "");
    let kept = words(&text).filter(|word| STOP_WORDS.split(' ').all(|stop| stop != word));
    kept.map(|word| stem(&word)).collect()
}

/// Gives the forms of a word one spelling: "moves", "moved" and "moving" are all "mov".
fn stem(word: &str) -> String {
    match word {
        "cant" | "wont" | "unable" => return "cannot".into(),
        "got" => return "get".into(),
        "goes" => return "go".into(),
        "died" | "dies" | "dying" => return "die".into(),
        _ => {}
    }
    let mut stem = word;
    for endings in [&["s"][..], &["ing", "ed"], &["e"]] {
        let shorter = endings.iter().find_map(|ending| stem.strip_suffix(ending));
        stem = shorter.filter(|shorter| shorter.len() >= 3).unwrap_or(stem);
    }
    // "Winning" doubles a letter that "win" does not.
    let mut letters: Vec<_> = stem.chars().collect();
    if matches!(letters[..], [_, _, .., before, last] if before == last) {
        letters.pop();
    }
    letters.into_iter().collect()
}
