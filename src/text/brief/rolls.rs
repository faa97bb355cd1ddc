//! A turn's movement rolls, and folding its moves into one for each piece.

use super::fact::Fact;
use super::voice::Voice;
use crate::rules::{Event, Letter, MovementRoll, Place, Position, Seat, Travel};
use crate::text::names::Named;
use crate::text::numbers;
use crate::text::prose::list;

/// "rolled 6 and 3", for all the rolls among `facts`.
pub(super) fn describe(voice: Voice<'_>, seat: Seat, facts: &[&Fact]) -> String {
    let rolls = facts.iter().filter_map(|fact| roll(fact)).map(numbers::movement);
    voice.did(seat, &format!("rolled {}", list(rolls)))
}

pub(super) fn roll(fact: &Fact) -> Option<MovementRoll> {
    match fact.head {
        Event::MovementRoll { roll, .. } => Some(roll),
        _ => None,
    }
}

/// Whether `fact` is a plain move along the pathway that a `later` move by its piece supersedes.
pub(super) fn is_superseded(fact: &Fact, later: &[&Fact]) -> bool {
    let Event::Moved { piece, from: Place::Pathway(_), how: Travel::Walked, .. } = fact.head else {
        return false;
    };
    let moves_on = |later: &&Fact| match later.head {
        Event::Moved { piece: other, how: Travel::Walked, .. } => other == piece,
        Event::Ambushed { by, .. } => by == piece,
        _ => false,
    };
    fact.effects.is_empty() && later.iter().any(moves_on)
}

/// Why a 6 brought no piece out in `seat`'s latest turn among `events`, if its own piece was on
/// its start. The events end at `position`.
pub(super) fn blocked_start(position: &Position, events: &[Event], seat: Seat) -> Option<String> {
    // Undo the moves one by one, to learn where the pieces stood at each roll.
    let mut places = position[seat].pieces.map(|_, piece| piece.place);
    let start = Place::Pathway(seat.space(0));
    let mut seen_roll = false;
    for event in events.iter().rev() {
        match *event {
            Event::Moved { piece, from, .. } if piece.seat == seat => places[piece.letter] = from,
            Event::MovementRoll { seat: own, roll } if own == seat => {
                seen_roll = true;
                let find = |wanted: Place| {
                    Letter::ALL.into_iter().find(|letter| places[*letter] == wanted)
                };
                if roll.face == 6
                    && find(Place::Yard).is_some()
                    && let Some(blocker) = find(start)
                {
                    return Some(format!("no new piece: {} blocked the start", blocker.name()));
                }
            }
            Event::TurnBegan { .. } if seen_roll => break,
            _ => {}
        }
    }
    None
}
