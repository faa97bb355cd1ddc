//! Computer players, hints, and the order in which choices are offered.
//!
//! Everything here sees a game through one seat's [`View`], and takes its randomness from a seed, so
//! the same view and seed always give the same answer.

pub(crate) mod autopilot;
mod common_dice;
mod decision;
mod evaluator;
mod hint;
mod plan;
mod race;
pub(crate) mod search;
#[cfg(test)]
mod tests;
pub mod win_chance;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::rules::{Choice, Orders, Policy, View};
pub(crate) use common_dice::CommonDice;
pub(crate) use decision::has_decision;
pub(crate) use hint::{Hint, Reason, hint, reason};
use plan::Plan;
use search::{Effort, Search};

/// How well a computer plays. As a `&str` it is its name in lower case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
#[derive(Serialize, Deserialize, EnumString, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Level {
    /// Any legal choice.
    Random,
    /// Overlooks many of its chances to act, and never builds.
    Easy,
    /// Takes what looks best at a glance.
    #[default]
    Normal,
    /// Plays its best few choices out before it takes one. Keep it off async threads.
    Hard,
}

impl Level {
    /// The standing orders that it plays best with. With others, it still answers every prompt.
    pub(crate) fn orders(self) -> Orders {
        match self {
            Self::Random | Self::Hard => Orders::all(Policy::Ask),
            Self::Easy | Self::Normal => Orders::default(),
        }
    }

    /// The index of its pick among `choices`, which are the view's and not empty.
    pub(crate) fn pick(self, view: View<'_>, choices: &[Choice], rng: &mut ChaCha8Rng) -> usize {
        match self {
            _ if choices.len() == 1 => 0,
            Self::Random => rng.random_range(0..choices.len()),
            Self::Easy => Plan::careless(view, choices, rng).best(),
            Self::Normal => Plan::new(view, choices).best(),
            Self::Hard => {
                let best = Search::new(view, choices, None, Effort::HARD, rng.random()).best();
                choices.iter().position(|choice| *choice == best).unwrap_or(0)
            }
        }
    }
}

/// What a computer of that level does, if the seat is being asked anything.
pub fn choose(view: View<'_>, level: Level, seed: u64) -> Option<Choice> {
    let choices = view.choices();
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    (!choices.is_empty()).then(|| choices[level.pick(view, &choices, &mut rng)])
}

/// A legal choice, with what it is worth.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Ranked {
    pub choice: Choice,
    /// In steps along the pathway, with the best of what the turn still allows after it.
    pub worth: f32,
    /// Whether it is better than just rolling, or than letting the prompt pass.
    pub useful: bool,
}

/// Every legal choice, best first.
pub(crate) fn ranked(view: View<'_>) -> Vec<Ranked> {
    let choices = view.choices();
    Plan::new(view, &choices).ranking().into_iter().map(|(_, ranked)| ranked).collect()
}
