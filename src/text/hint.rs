//! Why Hint advises a choice.

use super::label::explain;
use crate::ai::{Hint, Reason};
use crate::rules::{Choice, View};

/// Why `hint` is not the choice that the Act panel puts `first`.
pub(crate) fn hint_difference(view: View<'_>, hint: Choice, first: Choice) -> String {
    let name = explain(view, first).name;
    let is_begun = matches!(first, Choice::Fortify { site, .. }
        if view.position().structure(site.id()).is_some());
    match hint {
        Choice::Turn(_) | Choice::Discard(_) => {
            format!("This is free, so do it first. “{name}” can come after it.")
        }
        Choice::Tank(_) if first == Choice::Roll => {
            "The panel did not list it, as your tank also gets its chance when you roll.".into()
        }
        _ if is_begun => format!("The panel lists “{name}” because you began it."),
        _ => format!(
            "“{name}” looks best at a glance, but this did better when I played the next round out."
        ),
    }
}

/// The chance of winning after each choice that a hint weighed: "34% Roll".
pub(crate) fn hint_chances(view: View<'_>, hint: &Hint) -> Vec<String> {
    let line = |&(choice, chance): &(Choice, f32)| {
        format!("{:.0}% {}", 100.0 * chance, explain(view, choice).name)
    };
    hint.chances.iter().map(line).collect()
}

/// The sentence that goes with a hint.
pub(crate) fn hint_reason(reason: Reason) -> &'static str {
    match reason {
        Reason::Wins => "It wins the game.",
        Reason::GetsHome => "It brings a piece home, which may also earn another roll.",
        Reason::Ambushes => "It lands on a rival, and sets that piece back.",
        Reason::Enters => "It puts another piece on the pathway.",
        Reason::Advances => "It gains the most ground for the danger that it runs.",
        Reason::Dashes => "Your momentum does more now than it is likely to later.",
        Reason::Speeds => "It gets you further than a plain roll would.",
        Reason::MayFell => "That party is low enough on HP for this to knock the piece out.",
        Reason::Wounds => "It wears a rival down, and you still get your roll.",
        Reason::Hinders => "It can slow a rival down, and you still get your roll.",
        Reason::Wakes => "A piece that stays knocked out may lose its ground.",
        Reason::Recovers => "It puts your party back in shape before the next blow.",
        Reason::Protects => "It makes you harder to hurt.",
        Reason::Flies => {
            "It lifts the piece above ambushes and traps, and makes room in your hand."
        }
        Reason::AimsTank => "It puts your tank where it can fire at pieces.",
        Reason::StopsTank => "A rival's tank that is destroyed can neither fire nor shield.",
        Reason::Builds => "Nothing is more pressing, and work in your yard pays off later.",
        Reason::FacesRival => "A rival is coming up behind. A piece that faces it may tackle it.",
        Reason::MakesRoom => "Your hand is full, and a fresh card is likely to be better.",
        Reason::Boosts => "It costs no action, and improves what you do next.",
        Reason::SureThing => "It cannot fail, and the piece may not get up again.",
        Reason::Imprisons => "Prison costs that piece all its progress, which is worth the risk.",
        Reason::FreshSummon => "The new summon should do more than what is left of the old one.",
        Reason::OldSummon => "The summon that you have should do more than the new one.",
        Reason::NothingBetter => "Nothing else is worth doing now.",
        Reason::PlayedOut => {
            "It does better than the usual answer when the next round is played out."
        }
        Reason::Usual => "It is the sensible answer, and what your default order would do.",
    }
}
