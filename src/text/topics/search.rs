//! Finds topics by a name, or by a question as people type it.

use super::terms::terms;
use super::{Topic, topics};
use crate::rules::Rules;
use crate::text::find::Query;

/// Longer questions are cut, to bound the time spent.
const MAX_TERMS: usize = 32;
/// How much more a term counts in a phrase that names the topic than in its text.
const PHRASE_WEIGHT: f32 = 3.0;
/// The most topics that a question finds.
const MAX_ANSWERS: usize = 8;

/// The topics that `typed` may mean, best first. Nothing typed means them all.
pub(crate) fn find_topics(rules: Rules, typed: &str) -> Vec<&'static Topic> {
    let mut found = by_name(topics(rules), typed);
    for topic in by_question(topics(rules), typed) {
        if found.iter().all(|other| other.name != topic.name) {
            found.push(topic);
        }
    }
    found
}

/// The topics with a name that all of `typed` fits, though it be unfinished or misspelt.
fn by_name<'a>(topics: &'a [Topic], typed: &str) -> Vec<&'a Topic> {
    let query = Query::new(typed);
    let rank = |topic: &Topic| {
        let by_other = topic.also.iter().filter_map(|words| Some((query.fit(words)?, true)));
        by_other.chain(query.fit(&topic.name).map(|fit| (fit, false))).min()
    };
    let mut found: Vec<_> = topics.iter().filter_map(|topic| Some((rank(topic)?, topic))).collect();
    found.sort_by_key(|(rank, _)| *rank);
    found.into_iter().map(|(_, topic)| topic).collect()
}

/// Ranks topics by the terms that they share with `question`. A rare term counts for more (TF-IDF).
fn by_question<'a>(topics: &'a [Topic], question: &str) -> Vec<&'a Topic> {
    let mut weighted = Vec::new();
    for term in terms(question).into_iter().take(MAX_TERMS) {
        let term = corrected(topics, term);
        let holders = topics.iter().filter(|topic| topic.terms.has(&term)).count();
        if holders > 0 && weighted.iter().all(|(other, _)| *other != term) {
            weighted.push((term, (1.0 + topics.len() as f32 / holders as f32).ln()));
        }
    }
    let mut scored: Vec<_> = topics.iter().map(|topic| (score(topic, &weighted), topic)).collect();
    scored.retain(|(score, _)| *score > 0.0);
    scored.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    scored.into_iter().take(MAX_ANSWERS).map(|(_, topic)| topic).collect()
}

fn score(topic: &Topic, question: &[(String, f32)]) -> f32 {
    let is_asked = |term: &String| question.iter().any(|(asked, _)| asked == term);
    let named = topic.terms.phrases.iter().filter(|phrase| phrase.iter().all(is_asked));
    let named: Vec<_> = named.flatten().collect();
    let term_score = |(term, weight): &(String, f32)| {
        let count = f32::from(topic.terms.counts.get(term).copied().unwrap_or(0));
        let in_phrase = if named.contains(&term) { PHRASE_WEIGHT } else { 0.0 };
        weight * (in_phrase + count / (count + 1.0))
    };
    question.iter().map(term_score).sum()
}

/// `term` or, if no topic has it, the term of a topic's name that it is a misspelling of.
fn corrected(topics: &[Topic], term: String) -> String {
    let allowed = (term.len() / 5).min(2);
    if allowed == 0 || topics.iter().any(|topic| topic.terms.has(&term)) {
        return term;
    }
    let known = topics.iter().flat_map(|topic| &topic.terms.phrases).flatten();
    let nearest = known.map(|known| (strsim::osa_distance(&term, known), known)).min();
    nearest.filter(|(typos, _)| *typos <= allowed).map_or(term, |(_, known)| known.clone())
}
