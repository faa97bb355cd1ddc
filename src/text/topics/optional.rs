//! The house rules that only some editions have, which a topic's text can depend on.

use serde::Deserialize;

use crate::rules::Rules;

/// A rule that a topic's `needs`, `with` and `without` can name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum OptionalRule {
    Momentum,
    Setback,
    PassedCards,
    CompanionStays,
    CleansingWakes,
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
        }
    }
}
