//! What a player reads when the rules refuse something. The errors' own `Display` is for logs and
//! for callers of the library.

use super::names::Named;
use crate::rules::{IllegalSheet, Refusal, Score};

/// Why a choice was refused, for the middle of a sentence.
pub(crate) fn refusal_reason(refusal: Refusal) -> String {
    match refusal {
        Refusal::GameOver => "the game is over".into(),
        Refusal::NotPlaying => "that party is not in the game".into(),
        Refusal::NotAsked => "the game is not waiting for that party".into(),
        Refusal::MustCast(spell) => {
            format!("{} was kept at the deck reset, and must be cast first", spell.name())
        }
        Refusal::Illegal => "that is not a legal choice now".into(),
        Refusal::NoSuchPolicy => "that standing order has no such policy".into(),
    }
}

/// The limit that a party breaks, for the middle of a sentence.
pub(crate) fn broken_limit(limit: IllegalSheet) -> String {
    match limit {
        IllegalSheet::Score { score, value } => format!(
            "{} is {value:+}, but a score runs from {:+} to {:+}",
            score.name(),
            Score::LEAST,
            Score::MOST
        ),
        IllegalSheet::Sum { sum, most } => {
            format!("the scores add up to {sum:+}, but the most is {most:+}")
        }
        IllegalSheet::PositiveSum { sum, most } => {
            format!("the positive scores add up to {sum:+}, but the most is {most:+}")
        }
        IllegalSheet::NoFocus => "a party needs an engineering focus".into(),
        IllegalSheet::Focuses { count, most } => {
            format!("that is {count} engineering focuses, but this class may have {most}")
        }
        IllegalSheet::RepeatedFocus => "an engineering focus may be taken only once".into(),
        IllegalSheet::NoStructures => {
            "the starter rules have no Engineering and no Overtime".into()
        }
    }
}
