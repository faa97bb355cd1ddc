//! Which of a person's turns hold no decision, and how those are played.

use super::decision::{has_decision, obvious_move};
use crate::rules::{Choice, Prompt, Seat, View};

/// The turns that the autopilot plays before it stops for one, whatever that one holds.
pub(crate) const MOST_TURNS_IN_A_ROW: u8 = 3;
/// The longest move of one roll.
const DIE_REACH: u8 = 6;

/// The answer to the prompt of `view`, or `None` if the person must give it. `turns_in_a_row` is
/// how many whole turns the autopilot has played since the person last played one.
pub(crate) fn choose(view: View<'_>, turns_in_a_row: u8) -> Option<Choice> {
    let choices = view.choices();
    if turns_in_a_row >= MOST_TURNS_IN_A_ROW || may_win(view) || has_decision(view, &choices) {
        return None;
    }
    match view.prompt()? {
        Prompt::Turn => choices.contains(&Choice::Roll).then_some(Choice::Roll),
        Prompt::Move(_) => obvious_move(view, &choices)
            .filter(|choice| view.landing(*choice).is_some_and(|it| it.ambush.is_none())),
        _ => None,
    }
}

/// Whether one roll could win the game. A move that is forced is made without asking, so the
/// autopilot must stop before that roll.
fn may_win(view: View<'_>) -> bool {
    let (position, seat) = (view.position(), view.seat());
    let mut spaces = seat.pieces().filter_map(|piece| position[piece].space());
    position.needs_one_more(seat)
        && spaces.any(|space| seat.progress(space) + DIE_REACH > Seat::DOOR)
}
