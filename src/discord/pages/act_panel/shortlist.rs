//! Picks the few choices of a turn that the panel's first page lists.

use crate::ai::{self, Ranked};
use crate::discord::choice_tree::{ChoiceLeaf, ChoiceTree};
use crate::rules::{Attack, Choice, Cost, Order, Policy, Prompt, TankMove, View};

const MAX_LISTED: usize = 4;

/// The best useful choices, but only one use of each card or weapon, and one site to build.
pub(super) fn best(view: View<'_>, tree: &ChoiceTree) -> Vec<Choice> {
    let mut leaves: Vec<&ChoiceLeaf> = Vec::new();
    for leaf in tree.leaves() {
        let is_new = !leaves.iter().any(|other| are_alike(leaf, other));
        if leaf.useful && deserves_listing(view, leaf.choice) && is_new {
            leaves.push(leaf);
        }
    }
    let mut best: Vec<_> = leaves.iter().take(MAX_LISTED).map(|leaf| leaf.choice).collect();

    // However the computer ranks them, list an unfinished structure, which the player began on
    // purpose, and a kept spell that blocks the roll. That is then the only legal cast.
    let mut include = |wanted: &dyn Fn(Choice) -> bool| {
        if !best.iter().copied().any(wanted)
            && let Some(leaf) = tree.leaves().iter().find(|leaf| wanted(leaf.choice))
        {
            best.truncate(MAX_LISTED - 1);
            best.push(leaf.choice);
        }
    };
    include(
        &|choice| matches!(choice, Choice::Fortify { site, .. } if view.position().structure(site.id()).is_some()),
    );
    if !tree.contains(Choice::Roll) {
        include(&|choice| matches!(choice, Choice::Cast(_)));
    }
    best
}

/// Whether nothing but Roll would be worth doing after `choice`. This tries the choice on a copy of
/// the game with the hidden information randomized, so it leaks no secret.
pub(super) fn ends_turn(view: View<'_>, tree: &ChoiceTree, choice: Choice) -> bool {
    if view.prompt() != Some(Prompt::Turn) || matches!(choice.cost(), Cost::Free | Cost::Rest) {
        return false;
    }
    let (seat, mut game) = (view.seat(), view.imagine(0));
    if game.apply(seat, choice).is_err() {
        return false;
    }
    let after = game.view(seat);
    if after.prompt() != Some(Prompt::Turn) {
        return true;
    }
    // Ignore a free choice that became useful only through the made-up dice of the copy.
    let is_predictable = |next: Choice| {
        let is_useful_now = |leaf: &ChoiceLeaf| leaf.useful && leaf.choice == next;
        next.cost() != Cost::Free || tree.leaves().iter().any(is_useful_now)
    };
    let is_worth_doing = |next: &Ranked| {
        next.useful && deserves_listing(view, next.choice) && is_predictable(next.choice)
    };
    let next = ai::ranked(after);
    next.iter().any(|next| next.choice == Choice::Roll) && !next.iter().any(is_worth_doing)
}

/// Discards would crowd out better choices, and a tank's shot needs no button if its standing order
/// may take it anyway.
fn deserves_listing(view: View<'_>, choice: Choice) -> bool {
    match choice {
        Choice::Roll | Choice::Discard(_) => false,
        Choice::Tank(TankMove::Attack(_)) => {
            matches!(view.orders().get(Order::Tank), Policy::Guard | Policy::Never)
        }
        _ => true,
    }
}

/// Whether two choices are so similar that only one of them should be listed.
fn are_alike(one: &ChoiceLeaf, other: &ChoiceLeaf) -> bool {
    let is_stone = |leaf: &ChoiceLeaf| {
        matches!(
            leaf.choice,
            Choice::Attack { with: Attack::AimedStone | Attack::SnatchedStone, .. }
        )
    };
    let parts =
        if matches!(one.choice, Choice::Fortify { .. } | Choice::Pivotal(_)) { 1 } else { 2 };
    one.path.iter().take(parts).eq(other.path.iter().take(parts))
        || (is_stone(one) && is_stone(other))
}
