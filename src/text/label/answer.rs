//! Labels for Accept and Decline, whose meaning depends on the question.

use super::{Label, card_effect};
use crate::rules::{Condition, Prompt, Spell, View};
use crate::text::names::name_of;
use crate::text::party::current_summon;

/// What `Choice::Accept` means in answer to the prompt of `view`.
pub(super) fn accept_label(view: View<'_>) -> Label {
    let cast = |spell: Spell| {
        Label::new(format!("Cast {}", spell.name()), card_effect(view, spell.into()))
    };
    match view.prompt() {
        Some(Prompt::Tackle { journey, .. }) => Label::new(
            format!("Tackle {}", name_of(journey.piece)),
            "Win, and its move ends just before your piece.",
        ),
        Some(Prompt::Recover { from: Condition::Prone, .. }) => {
            Label::new("Get up", "The piece stands up at once, so its next move is not halved.")
        }
        Some(Prompt::Recover { .. }) => {
            Label::new("Slip free", "The piece can move again at once.")
        }
        Some(Prompt::Athletic) => Label::new("Retake the kick", "A goal earns you another roll."),
        Some(Prompt::AvoidAmbush { .. }) => cast(Spell::AvoidAmbush),
        Some(Prompt::Counterspell(_)) => cast(Spell::Counterspell),
        Some(Prompt::Shield(_)) => cast(Spell::Shield),
        Some(Prompt::Revenge { .. }) => cast(Spell::Revenge),
        Some(Prompt::HolyIdol(roll)) => Label::new(
            "Call on the Holy Idol",
            format!(
                "{:+} on this roll. It brings a random disaster (a Breaker) a little nearer.",
                view.position().idol_bonus(view.seat(), roll)
            ),
        ),
        Some(Prompt::ReplaceSummon(casting)) => Label::new(
            format!("End your {}", current_summon(view.position(), view.seat())),
            format!("{} takes its place.", casting.cast.spell.name()),
        ),
        // Accept is never a legal answer to these.
        None
        | Some(
            Prompt::Turn
            | Prompt::Move(_)
            | Prompt::Ambush { .. }
            | Prompt::Hacked(_)
            | Prompt::OpportunityAttack { .. }
            | Prompt::Retaliation { .. }
            | Prompt::CounterPunch { .. }
            | Prompt::FollowUp { .. }
            | Prompt::Tank
            | Prompt::Command(_)
            | Prompt::Show { .. }
            | Prompt::Keep
            | Prompt::Night
            | Prompt::NightAmbush { .. },
        ) => Label::new("Accept", "Do what is offered."),
    }
}

/// What `Choice::Decline` means in answer to the prompt of `view`.
pub(super) fn decline_label(view: View<'_>) -> Label {
    match view.prompt() {
        Some(Prompt::Move(roll)) if roll.free && view.position().turn.running_punch => {
            Label::new("Cancel the punch", "No other move fits this roll, so nothing moves.")
        }
        Some(Prompt::Move(_)) => {
            Label::new("Do not dash", "The roll alone moves nothing. You keep your momentum.")
        }
        Some(Prompt::ReplaceSummon(casting)) => Label::new(
            format!("Keep your {}", current_summon(view.position(), view.seat())),
            format!("{} fails, and is still spent.", casting.cast.spell.name()),
        ),
        _ => Label::new("Let it pass", "Do nothing, and spend nothing."),
    }
}
