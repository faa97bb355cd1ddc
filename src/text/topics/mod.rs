//! The rules as played, a topic at a time: the words of `assets/topics.toml` around the engine's
//! own numbers.

mod facts;
mod optional;
mod search;
mod terms;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use parking_lot::Mutex;
use serde::Deserialize;
use strum::Display;

use self::optional::{OptionalRule, resolve};
pub(crate) use self::search::find_topics;
use self::terms::TopicTerms;
use crate::rules::Rules;

const LEGEND: &str = "Legend";

/// The topics of each `Rules` that has been asked for. They are made once, and never dropped.
static TOPICS: LazyLock<Mutex<HashMap<Rules, &'static [Topic]>>> = LazyLock::new(Mutex::default);

fn load(rules: Rules) -> Vec<Topic> {
    // The file is part of the binary and a test loads it, so a failure here is a broken build.
    let chapters: BTreeMap<Chapter, Vec<TopicData>> =
        toml::from_str(include_str!("../../../assets/topics.toml"))
            .unwrap_or_else(|error| panic!("assets/topics.toml: {error}"));
    (chapters.into_iter())
        .flat_map(|(chapter, entries)| {
            let kept = entries
                .into_iter()
                .filter(|entry| entry.needs.is_none_or(|rule| rule.is_in(rules)));
            kept.map(move |entry| entry.into_topic(rules, chapter))
        })
        .collect()
}

/// A group of topics, in the order of the manual. It displays as a heading.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Chapter {
    Basics,
    Board,
    Moving,
    Parties,
    Classes,
    Combat,
    Weapons,
    Conditions,
    Magic,
    Cards,
    Structures,
    Night,
    Creatures,
    /// How to use the bot. These are no rules of the game, so the manual leaves them out.
    Discord,
}

/// One thing that a player may look up.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Topic {
    /// No two topics have the same.
    pub name: String,
    pub chapter: Chapter,
    /// Whether it is the book's, with the section, or a house rule.
    pub source: String,
    /// Lines of at most 1,500 characters in all. After the book's part, ours begins with
    /// [`Topic::HOUSE`].
    pub text: String,
    also: Vec<String>,
    terms: TopicTerms,
}

impl Topic {
    const HOUSE: &str = "House rule:";
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TopicData {
    name: String,
    #[serde(default)]
    also: Vec<String>,
    section: Option<String>,
    book: Option<String>,
    house: Option<String>,
    needs: Option<OptionalRule>,
    #[serde(default)]
    with: BTreeMap<OptionalRule, String>,
    #[serde(default)]
    without: BTreeMap<OptionalRule, String>,
}

impl TopicData {
    fn into_topic(self, rules: Rules, chapter: Chapter) -> Topic {
        let with = self.with.into_iter().filter(|(rule, _)| rule.is_in(rules));
        let without = self.without.into_iter().filter(|(rule, _)| !rule.is_in(rules));
        let optional = with.chain(without).map(|(_, sentences)| sentences);
        let house = self.house.into_iter().chain(optional).reduce(|all, more| all + " " + &more);
        let house = house.and_then(|house| resolve(rules, &house));
        let book = self.book.and_then(|book| resolve(rules, &book));
        let section = self.section.unwrap_or_default();
        let (source, text) = match (book, house) {
            (Some(book), Some(house)) => (
                format!("From the book ({section}), with a house rule"),
                format!("{book}\n{} {house}", Topic::HOUSE),
            ),
            (Some(book), None) => (format!("From the book ({section})"), book),
            (None, house) if self.name == LEGEND => {
                ("The picture".into(), house.unwrap_or_default())
            }
            (None, house) if chapter == Chapter::Discord => {
                ("This bot".into(), house.unwrap_or_default())
            }
            (None, house) => ("House rule".into(), house.unwrap_or_default()),
        };
        let text = facts::fill(rules, &text, &self.name);
        let also: Vec<_> = self.also.iter().filter_map(|words| resolve(rules, words)).collect();
        let terms = TopicTerms::new(&self.name, &also, &text);
        Topic { name: self.name, chapter, source, text, also, terms }
    }
}

/// Every topic under `rules`, in the order of the manual.
pub(crate) fn topics(rules: Rules) -> &'static [Topic] {
    TOPICS.lock().entry(rules).or_insert_with(|| load(rules).leak())
}

/// What the board's picture shows.
pub(crate) fn legend(rules: Rules) -> &'static Topic {
    named(rules, LEGEND)
}

/// How to win in its first line, and then a line for each thing that would surprise a Ludo player.
pub(crate) fn differences_from_ludo(rules: Rules) -> &'static Topic {
    named(rules, "What differs from Ludo")
}

/// `text` with each `{key}` replaced by that number of `rules`, as in a topic.
pub(crate) fn with_numbers(rules: Rules, text: &str) -> String {
    facts::fill(rules, text, "")
}

fn named(rules: Rules, name: &str) -> &'static Topic {
    let found = topics(rules).iter().find(|topic| topic.name == name);
    found.expect("assets/topics.toml has this topic, and a test reads it")
}
