//! Which of a person's turns hold no decision, and how those are played.
//!
//! Autopilot makes only routine choices. It never attacks, casts, dashes or picks a site, and it
//! stops if one of those is worth a step or more.

use super::decision::{AT_STAKE, has_decision, obvious_move};
use super::plan::Plan;
use crate::rules::{Choice, Prompt, Seat, View};

/// The turns that autopilot plays before it stops for one, whatever that one holds.
const MOST_TURNS_IN_A_ROW: u8 = 3;
/// The longest move of one roll.
const DIE_REACH: u8 = 6;

/// The answer to the prompt of `view`, or `None` if the person must give it. `turns_in_a_row` is
/// how many whole turns autopilot has played since the person last played one.
pub(crate) fn choose(view: View<'_>, turns_in_a_row: u8) -> Option<Choice> {
    if turns_in_a_row >= MOST_TURNS_IN_A_ROW || may_win(view) {
        return None;
    }
    match view.prompt()? {
        Prompt::Turn => before_the_roll(view, &view.choices()),
        Prompt::Move(_) => after_the_roll(view, &view.choices()),
        _ => None,
    }
}

fn before_the_roll(view: View<'_>, choices: &[Choice]) -> Option<Choice> {
    let plan = Plan::new(view, choices);
    let is_at_stake = |(choice, worth): (Choice, f32)| match choice {
        _ if is_routine(view, choice) => false,
        // Roll leaves the tank to its standing order.
        Choice::Tank(_) => false,
        _ => worth >= AT_STAKE,
    };
    // Roll is missing while a spell that was kept at a deck reset must be cast.
    if !choices.contains(&Choice::Roll) || plan.worths().any(is_at_stake) {
        return None;
    }
    let routine: Vec<_> = choices.iter().copied().filter(|it| is_routine(view, *it)).collect();
    Some(routine[Plan::new(view, &routine).best()])
}

fn is_routine(view: View<'_>, choice: Choice) -> bool {
    match choice {
        Choice::Fortify { site, .. } => view.party().structures.iter().any(|it| it.site == site),
        // Whether to land the punch is asked after the roll.
        Choice::RunningPunch => true,
        // Only a full hand discards, and only a weak card. Without that, it would draw no more.
        Choice::Discard(_) => true,
        Choice::Roll
        | Choice::Turn(_)
        | Choice::Stance(_)
        | Choice::Struggle(_)
        | Choice::Revive { .. }
        | Choice::Rizz => true,
        _ => false,
    }
}

fn after_the_roll(view: View<'_>, choices: &[Choice]) -> Option<Choice> {
    let is_plain = |choice: Choice| {
        view.landing(choice).is_some_and(|to| to.ambush.is_none() && to.punch.is_none())
    };
    let best = choices[Plan::new(view, choices).best()];
    if has_decision(view, choices) || !is_plain(best) {
        return None;
    }
    match best {
        Choice::Move(_) => Some(best),
        // A dash that gains less than a step can wait, as its momentum is kept.
        _ => {
            obvious_move(view, choices).filter(|it| matches!(it, Choice::Move(_)) && is_plain(*it))
        }
    }
}

/// Whether one roll could win the game. A move that is forced is made without asking, so autopilot
/// must stop before that roll.
fn may_win(view: View<'_>) -> bool {
    let (position, seat) = (view.position(), view.seat());
    let mut spaces = seat.pieces().filter_map(|piece| position[piece].space());
    position.needs_one_more(seat)
        && spaces.any(|space| seat.progress(space) + DIE_REACH > Seat::DOOR)
}
