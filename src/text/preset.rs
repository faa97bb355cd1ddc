//! The starter rules and the complete game, in a sentence each.

use super::Label;
use crate::rules::Preset;

/// For the end of a starter game.
pub(crate) const COMPLETE_GAME_ADDS: &str =
    "The complete game adds structures, tanks, nights, weather and more cards.";

/// A preset's name, and what a game with it has.
pub(crate) fn preset(preset: Preset) -> Label {
    match preset {
        Preset::Starter => Label::new(
            "Starter rules",
            "Race, ambush, fight and cast spells, and nothing else. Best for a first game.",
        ),
        Preset::Complete => {
            Label::new("Complete rules", "The whole game, with structures, tanks and nights.")
        }
    }
}
