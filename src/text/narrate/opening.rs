//! The roll to see who goes first.

use super::Period;
use super::narrator::{Narrator, take};
use crate::rules::{Event, Roll, Seat};
use crate::text::names::name_of;
use crate::text::numbers;
use crate::text::prose::{commas, list};

impl Narrator<'_> {
    /// Writes a line for each round of rolls. Those who tie for the highest roll again.
    pub(super) fn initiative(&mut self, seat: Seat, roll: Roll) {
        self.set_period(Period::Opening);
        let mut rolls = vec![(seat, roll)];
        while let Some(next) = take!(self, Event::Initiative { seat, roll }
            if rolls.iter().all(|(earlier, _)| *earlier != seat) => (seat, roll))
        {
            rolls.push(next);
        }
        let highest = rolls.iter().map(|(_, roll)| roll.total()).max();
        let best: Vec<_> = rolls.iter().filter(|(_, roll)| Some(roll.total()) == highest).collect();
        let result = if best.len() > 1 { "tie, and roll again" } else { "goes first" };
        let best = list(best.iter().map(|(seat, _)| name_of(*seat)));
        let rolls = commas(
            rolls.iter().map(|(seat, roll)| format!("{} {}", name_of(*seat), numbers::roll(*roll))),
        );
        self.add_line(&format!("the roll to go first: {rolls}. {best} {result}"));
    }
}
