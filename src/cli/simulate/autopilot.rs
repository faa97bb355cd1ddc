//! Following the `autopilot` players through a game.

use enum_map::EnumMap;

use super::rate::Rate;
use crate::ai;
use crate::rules::{Choice, Event, Seat, View};

/// The autopilots of one game.
#[derive(Default)]
pub(super) struct Autopilots {
    /// For each seat that has one, the turns that it has just played in a row.
    turns_in_a_row: EnumMap<Seat, Option<u8>>,
    /// The seat whose turn it is, for as long as its autopilot has not stopped.
    playing: Option<Seat>,
    /// Of those seats' turns, the ones that autopilot played whole.
    pub skipped_turns: Rate,
}

impl Autopilots {
    pub fn turn_on(&mut self, seat: Seat) {
        self.turns_in_a_row[seat] = Some(0);
    }

    pub fn observe(&mut self, events: &[Event]) {
        for event in events {
            let Event::TurnBegan { seat, .. } = *event else { continue };
            if let Some(last) = self.playing.take() {
                self.skipped_turns.hits += 1;
                self.turns_in_a_row[last] = self.turns_in_a_row[last].map(|turns| turns + 1);
            }
            if self.turns_in_a_row[seat].is_some() {
                self.skipped_turns.of += 1;
                self.playing = Some(seat);
            }
        }
    }

    /// Autopilot's answer for the seat of `view`. Once it has none, the turn is the player's.
    pub fn choose(&mut self, view: View<'_>) -> Option<Choice> {
        let seat = self.playing.filter(|seat| *seat == view.seat())?;
        let choice = ai::autopilot::choose(view, self.turns_in_a_row[seat]?);
        if choice.is_none() {
            self.playing = None;
            self.turns_in_a_row[seat] = Some(0);
        }
        choice
    }
}
