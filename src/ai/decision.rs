//! Whether a prompt holds a real decision, or anyone would answer it the same way.

use super::plan::Plan;
use crate::rules::{Choice, Place, Prompt, View};

/// The steps that must be at stake for a choice to be worth a player's attention.
pub(super) const AT_STAKE: f32 = 1.0;

/// Whether `view` offers a useful action, or a roll whose best move is not the obvious one.
///
/// An action is useful if `normal` thinks it a step better than just rolling. The obvious move is
/// the plain move of the piece nearest home, unless another is a step better. `choices` must be the
/// view's legal choices.
pub(crate) fn has_decision(view: View<'_>, choices: &[Choice]) -> bool {
    let to_beat = match view.prompt() {
        Some(Prompt::Turn) => Some(Choice::Roll),
        Some(Prompt::Move(_)) => obvious_move(view, choices),
        _ => return false,
    };
    let plan = Plan::new(view, choices);
    let usual = plan.worths().find(|(choice, _)| Some(*choice) == to_beat).map_or(0.0, |it| it.1);
    plan.worths().any(|(choice, worth)| worth >= usual + AT_STAKE && !is_upkeep(choice))
}

/// Turning a piece, discarding and the tank never make a turn worth stopping for.
fn is_upkeep(choice: Choice) -> bool {
    matches!(choice, Choice::Turn(_) | Choice::Discard(_) | Choice::Tank(_))
}

pub(super) fn obvious_move(view: View<'_>, choices: &[Choice]) -> Option<Choice> {
    let progress = |choice: &Choice| match *choice {
        Choice::Move(letter) => match view.party().pieces[letter].place {
            Place::Pathway(space) => 2 + view.seat().progress(space),
            _ => 1,
        },
        _ => 0,
    };
    choices.iter().copied().max_by_key(progress)
}
