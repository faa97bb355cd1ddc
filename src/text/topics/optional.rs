//! The rules that only some editions or presets have, which a topic's text can depend on.

use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde::de::value::Error;

use crate::rules::{Part, Rules};

/// A rule that a topic's `needs`, `with` and `without` can name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum OptionalRule {
    Momentum,
    Setback,
    PassedCards,
    CompanionStays,
    CleansingWakes,
    Structures,
    Tanks,
    Night,
    Ammunition,
    PivotalMoments,
    MetaMagic,
    DeckReset,
}

impl OptionalRule {
    pub fn is_in(self, rules: Rules) -> bool {
        let house = rules.house();
        match self {
            Self::Momentum => house.momentum.is_some(),
            Self::Setback => house.setback.is_some(),
            Self::PassedCards => house.drawing.passes_uncastable,
            Self::CompanionStays => house.companion_stays,
            Self::CleansingWakes => !house.cleansing_leaves_unconscious,
            Self::Structures => rules.has(Part::Structures),
            Self::Tanks => rules.has(Part::Tanks),
            Self::Night => rules.has(Part::Night),
            Self::Ammunition => rules.has(Part::Ammunition),
            Self::PivotalMoments => rules.has(Part::PivotalMoments),
            Self::MetaMagic => rules.has(Part::MetaMagic),
            Self::DeckReset => rules.has(Part::DeckReset),
        }
    }
}

/// Resolves each `<rule|words>` and `<rule|words|others>` of `text`, and drops the lines that this
/// leaves empty. Returns `None` if nothing is left. An unknown rule is left in, for a test to find.
pub(super) fn resolve(rules: Rules, text: &str) -> Option<String> {
    let (mut resolved, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('<')
        && let Some((span, after)) = after.split_once('>')
    {
        let (name, words) = span.split_once('|').unwrap_or((span, ""));
        let (with, without) = words.split_once('|').unwrap_or((words, ""));
        let rule: Result<_, Error> = OptionalRule::deserialize(name.into_deserializer());
        resolved += before;
        resolved += rule.map_or(span, |rule| if rule.is_in(rules) { with } else { without });
        rest = after;
    }
    resolved += rest;
    let lines: Vec<_> = resolved.lines().filter(|line| !line.is_empty()).collect();
    (!lines.is_empty()).then(|| lines.join("\n"))
}
