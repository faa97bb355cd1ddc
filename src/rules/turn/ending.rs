//! Leaving a game, and ending one.

use crate::rules::step::Step;
use crate::rules::{Condition, Ending, Event, Game, Party, Place, Presence, Seat, Travel};

impl Game {
    pub(in crate::rules) fn finish(&mut self, ending: Ending) {
        self.position.ending = Some(ending);
        self.steps.clear();
        self.prompts.clear();
        self.events.extend(self.position.winner().map(|winner| Event::GameOver { winner, ending }));
    }

    /// Takes `seat` off the board, drops the steps that it was part of, and asks again any
    /// question that its leaving may have changed.
    pub(in crate::rules) fn withdraw(&mut self, seat: Seat) {
        self.emit(Event::Resigned { seat });
        self.remove_party(seat);
        if self.position.seats().count() < 2 {
            return self.finish(Ending::LastParty);
        }
        let open = self.waiting();
        self.prompts.clear();
        if self.position.is_turn_of(seat) {
            self.steps.clear();
            return self.schedule([Step::PassTurn]);
        }
        self.steps.retain(|step| step.moving_seat() != Some(seat));
        for (asked, prompt) in open {
            if Step::Ask(asked, prompt).moving_seat() == Some(seat) {
                continue;
            }
            if self.position.has_decision(asked, prompt) {
                self.prompts[asked] = Some(prompt);
            } else {
                self.ask(asked, prompt);
            }
        }
    }

    fn remove_party(&mut self, seat: Seat) {
        self.dismiss_summon(seat);
        for piece in seat.pieces() {
            self.release(piece.into());
        }
        for other in self.position.seats().filter(|other| *other != seat) {
            for piece in other.pieces() {
                if self.position[piece].place == Place::Prison(seat) {
                    self.relocate(piece, Place::Yard, Travel::Freed);
                }
            }
            if self.position[other].taunted_by == Some(seat) {
                self.lose(other, Condition::Taunted);
            }
        }
        let secrets = std::mem::take(&mut self.secrets[seat]);
        self.discards.extend(secrets.hand);
        let parties = self.position.parties.values();
        let earlier = parties.filter(|p| matches!(p.presence, Presence::Resigned(_))).count();
        let sheet = self.position[seat].sheet;
        self.position[seat] =
            Party::off_board(self.rules(), sheet, Presence::Resigned(earlier as u8));
    }
}
