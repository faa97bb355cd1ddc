//! Reading from a game's history who played how much of it.

use enum_map::EnumMap;

use super::feats::Deeds;
use crate::rules::{Event, Seat};
use crate::service::game::{Absence, HistoryEntry, ServiceEvent};

/// The time for which one holder had a seat.
#[derive(Debug, Clone, Default)]
pub(super) struct Stint {
    /// The number of the entry in which the seat changed hands, if it did.
    pub handed_over_in: Option<u32>,
    pub substitute: bool,
    pub turns_played: u32,
    pub turns_missed: u32,
    pub computer_turns: u32,
    /// Those of them that the player gave to the computer, by asking or by being away.
    pub turns_given: u32,
    pub hints: u32,
    pub deeds: Deeds,
    absence: Option<Absence>,
}

impl Stint {
    /// The same, with all its turns taken as the computer's.
    pub fn without_own_turns(&self) -> Self {
        let computer_turns = self.computer_turns + self.turns_played;
        Self { turns_played: 0, computer_turns, ..self.clone() }
    }
}

/// Every stint of a game.
#[derive(Default)]
pub(super) struct Stints {
    /// Each seat's last.
    pub last: EnumMap<Seat, Stint>,
    pub earlier: Vec<(Seat, Stint)>,
    turn: Option<OpenTurn>,
}

/// The turn that is being read.
struct OpenTurn {
    seat: Seat,
    /// Whether it waited for a choice. A turn that the rules skipped is nobody's.
    has_choice: bool,
    by_computer: bool,
    is_given: bool,
}

impl OpenTurn {
    fn of(seat: Seat) -> Self {
        Self { seat, has_choice: false, by_computer: false, is_given: false }
    }
}

impl Stints {
    /// `history` must be whole, and without the choices that were taken back.
    pub fn read(history: &[HistoryEntry]) -> Self {
        let mut stints = Self::default();
        for (number, entry) in (0..).zip(history) {
            for &event in &entry.service_events {
                stints.read_service_event(event, number);
            }
            let is_choice = !matches!(
                entry.events.first(),
                None | Some(Event::Resigned { .. } | Event::GameOver { .. })
            );
            if let Some(turn) = stints.turn.as_mut().filter(|_| is_choice) {
                turn.has_choice = true;
                let absence = stints.last[turn.seat].absence;
                turn.by_computer |= absence.is_some();
                turn.is_given |= absence == Some(Absence::Away);
            }
            for &event in &entry.events {
                stints.read_event(event);
            }
        }
        stints
    }

    fn read_service_event(&mut self, event: ServiceEvent, entry: u32) {
        match event {
            ServiceEvent::TimedOut(seat) => {
                let stint = &mut self.last[seat];
                stint.turns_missed += u32::from(stint.absence.is_none());
                self.pass_turn_to_computer(seat, false);
            }
            ServiceEvent::Delegated(seat) => self.pass_turn_to_computer(seat, true),
            ServiceEvent::Skipped(seat) => self.pass_turn_to_computer(seat, false),
            ServiceEvent::Absent(seat, absence) => self.last[seat].absence = Some(absence),
            ServiceEvent::Back(seat) => self.last[seat].absence = None,
            ServiceEvent::Hinted(seat) => self.last[seat].hints += 1,
            ServiceEvent::Claimed(seat) | ServiceEvent::Replaced(seat) => {
                if let Some(turn) = self.turn.as_mut().filter(|turn| turn.seat == seat) {
                    *turn = OpenTurn::of(seat);
                }
                let next = Stint { substitute: true, ..Stint::default() };
                let stint = std::mem::replace(&mut self.last[seat], next);
                self.earlier.push((seat, Stint { handed_over_in: Some(entry), ..stint }));
            }
            _ => {}
        }
    }

    fn pass_turn_to_computer(&mut self, seat: Seat, is_given: bool) {
        if let Some(turn) = self.turn.as_mut().filter(|turn| turn.seat == seat) {
            turn.by_computer = true;
            turn.is_given |= is_given;
        }
    }

    fn read_event(&mut self, event: Event) {
        match event {
            Event::TurnBegan { seat, .. } => {
                self.end_turn();
                self.turn = Some(OpenTurn::of(seat));
            }
            Event::NightFell { .. } | Event::GameOver { .. } => self.end_turn(),
            _ => {
                let computer_turn = self.turn.as_ref().filter(|turn| turn.by_computer);
                for (seat, stint) in &mut self.last {
                    let is_own =
                        stint.absence.is_none() && computer_turn.is_none_or(|t| t.seat != seat);
                    stint.deeds.count(seat, event, is_own);
                }
            }
        }
    }

    fn end_turn(&mut self) {
        let Some(turn) = self.turn.take().filter(|turn| turn.has_choice) else { return };
        let stint = &mut self.last[turn.seat];
        if turn.by_computer {
            stint.computer_turns += 1;
            stint.turns_given += u32::from(turn.is_given);
        } else {
            stint.turns_played += 1;
        }
    }
}
