//! Fuzzy matching of typed text against the names of choices.

use super::label::{describe, label};
use super::neutral::neutral;
use super::path;
use crate::rules::{Choice, View};

/// The choices that match `typed` best, in the order given. A single one is unambiguous.
///
/// Case, spaces, hyphens, unfinished words and small misspellings are forgiven.
pub(crate) fn find(view: View<'_>, typed: &str, among: &[Choice]) -> Vec<Choice> {
    let query = Query::new(typed);
    let fits = among.iter().filter_map(|&choice| {
        // The numbers in the odds are no part of a name: "turret 3" is not "3 turns".
        let name = describe(view, choice).title;
        let fit = if query.is(&name) || query.is(&label(view, choice).title) {
            Fit::Exact
        } else {
            query.fit(&format!("{name} {}", path(view, choice).join(" ")))?
        };
        Some((fit, choice))
    });
    let fits: Vec<_> = fits.collect();
    let best = fits.iter().map(|(fit, _)| *fit).min();
    let found = fits.into_iter().filter(|(fit, _)| Some(*fit) == best).map(|(_, choice)| choice);
    let found: Vec<_> = found.collect();
    // A piece's letter alone means its plain move. With nothing typed, every choice is wanted.
    let is_outranked = |choice: &Choice| match *choice {
        Choice::Dash(letter) => !query.0.is_empty() && found.contains(&Choice::Move(letter)),
        _ => false,
    };
    found.iter().copied().filter(|choice| !is_outranked(choice)).collect()
}

/// How well a text matches a query, best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// It equals the query.
    Exact,
    /// The query's words appear in it consecutively.
    Phrase,
    /// It has each of the query's words.
    Words,
    /// Each of the query's words is a prefix of one of its words.
    Beginnings,
    /// It matches with this many typos.
    Misspelt(usize),
}

/// What was typed, as lower-case words.
pub(super) struct Query(Vec<String>);

impl Query {
    /// Longer queries are cut, to bound the time spent matching. No name has this many words.
    const WORDS: usize = 32;

    pub fn new(typed: &str) -> Self {
        Self(words(typed).take(Self::WORDS).collect())
    }

    pub fn is(&self, text: &str) -> bool {
        self.0.concat() == words(text).collect::<String>()
    }

    /// Both wordings of `text` are tried, as a server may show it with neutral words.
    pub fn fit(&self, text: &str) -> Option<Fit> {
        let reworded = neutral(text);
        let as_reworded = if reworded == text { None } else { self.fit_wording(&reworded) };
        self.fit_wording(text).into_iter().chain(as_reworded).min()
    }

    fn fit_wording(&self, text: &str) -> Option<Fit> {
        if self.0.is_empty() || self.is(text) {
            return Some(Fit::Exact);
        }
        let own: Vec<_> = words(text).collect();
        // Runs of up to four words count too, for those who leave the spaces out.
        let runs: Vec<_> = (1..=4).flat_map(|n| own.windows(n).map(<[String]>::concat)).collect();
        if runs.contains(&self.0.concat()) {
            return Some(Fit::Phrase);
        }
        let mut whole = Fit::Words;
        let mut typed = self.0.iter().peekable();
        while let Some(word) = typed.next() {
            // "long bow" is "longbow".
            if typed.next_if(|next| own.contains(&format!("{word}{next}"))).is_some() {
                continue;
            }
            whole = match (whole, runs.iter().filter_map(|run| word_fit(word, run)).min()?) {
                (Fit::Misspelt(before), Fit::Misspelt(more)) => Fit::Misspelt(before + more),
                (before, this) => before.max(this),
            };
        }
        Some(whole)
    }
}

fn word_fit(typed: &str, word: &str) -> Option<Fit> {
    if typed == word {
        return Some(Fit::Words);
    }
    // Numbers must match exactly: 13 and 14 are different spaces.
    if typed.contains(|letter: char| letter.is_ascii_digit()) {
        return None;
    }
    if word.starts_with(typed) {
        return Some(Fit::Beginnings);
    }
    let allowed = (typed.len() / 4).min(3);
    (typed.len().abs_diff(word.len()) <= allowed)
        .then(|| strsim::osa_distance(typed, word))
        .filter(|typos| *typos <= allowed)
        .map(Fit::Misspelt)
}

pub(super) fn words(text: &str) -> impl Iterator<Item = String> {
    (text.split(|letter: char| !letter.is_alphanumeric()))
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
}
