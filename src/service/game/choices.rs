//! Applying choices to a game, and taking them back.

use super::history::{EventIndex, ServiceEvent};
use super::player::{Decision, TurnId};
use super::update::GameUpdate;
use crate::review::Step;
use crate::rules::{Choice, Event, Game, Prompt, Seat};
use crate::service::{Result, ServiceError};

/// How many choices in a row can be taken back.
const UNDO_DEPTH: usize = 8;

impl GameUpdate {
    /// Applies a person's choice, if `decision` is one of their question's current ids.
    pub fn choose(&mut self, seat: Seat, decision: Decision, choice: Choice) -> Result<()> {
        let question = self.player(seat)?.question.ok_or(ServiceError::Stale)?;
        let public = decision == question.public && !leaves_open(question.prompt, choice);
        if decision != question.private && !public {
            return Err(ServiceError::Stale);
        }
        let entry = self.stored.entries;
        if question.turn.belongs_to(seat) {
            let player = self.player(seat)?;
            if let Some((last_turn, last_entry)) = player.last_turn
                && last_turn != question.turn
            {
                player.turn_before = last_entry;
            }
            player.last_turn = Some((question.turn, entry));
        }
        self.apply_own(seat, choice)
    }

    /// Applies a choice that the seat's player made.
    pub fn apply_own(&mut self, seat: Seat, choice: Choice) -> Result<()> {
        self.record(Step::Chose(seat, choice));
        self.apply(seat, choice)
    }

    /// Applies a computer's choice, which nobody can take back.
    pub fn apply_computed(&mut self, seat: Seat, choice: Choice) -> Result<()> {
        self.record(Step::Computed(seat, choice));
        self.apply(seat, choice)?;
        self.stored.undo.clear();
        Ok(())
    }

    fn apply(&mut self, seat: Seat, choice: Choice) -> Result<()> {
        let game = self.game()?;
        let before = game.clone();
        let events = game.apply(seat, choice)?;
        if is_reversible(&before, game, seat, &events) {
            let undo = &mut self.stored.undo;
            undo.push(before);
            undo.drain(..undo.len().saturating_sub(UNDO_DEPTH));
        } else {
            self.stored.undo.clear();
        }
        let starts = &mut self.stored.undo_starts;
        starts.push(EventIndex { entry: self.stored.entries, event: self.events.len() });
        starts.drain(..starts.len().saturating_sub(self.stored.undo.len()));
        self.events.extend(events);
        if let Some(question) = &mut self.player(seat)?.question {
            question.private = Decision::random();
            if !leaves_open(question.prompt, choice) {
                // If the same prompt comes again, the old public buttons must not answer it.
                question.public = Decision::random();
                question.lapsed = false;
                question.closes = None;
            }
        }
        Ok(())
    }

    pub fn check_current(&self, seat: Seat, decision: Decision) -> Result<()> {
        if self.stored.decision(seat) == Some(decision) { Ok(()) } else { Err(ServiceError::Stale) }
    }

    pub fn undo(&mut self, seat: Seat, decision: Decision) -> Result<()> {
        self.check_current(seat, decision)?;
        if !self.stored.can_undo(seat) {
            return Err(ServiceError::NothingToUndo);
        }
        let mut earlier = self.stored.undo.pop().ok_or(ServiceError::NothingToUndo)?;
        let game = self.game()?;
        // Standing orders that anyone has changed since are kept.
        for seat in Seat::ALL {
            *earlier.orders_mut(seat) = *game.view(seat).orders();
        }
        *game = earlier;
        if let Some(question) = &mut self.player(seat)?.question {
            question.private = Decision::random();
        }
        self.service_events.push(ServiceEvent::Undone(seat));
        self.record(Step::Undone);
        self.undoes = self.stored.undo_starts.pop();
        Ok(())
    }
}

/// Whether `choice` can leave the same question open, and so could be clicked twice.
fn leaves_open(prompt: Prompt, choice: Choice) -> bool {
    matches!(choice, Choice::Discard(_)) || (prompt == Prompt::Turn && choice != Choice::Roll)
}

/// Whether a choice stayed within the seat's own turn, rolled nothing and revealed nothing.
fn is_reversible(before: &Game, after: &Game, seat: Seat, events: &[Event]) -> bool {
    let turn = TurnId::of(before.position());
    turn.belongs_to(seat)
        && turn == TurnId::of(after.position())
        && after.waiting().map(|(asked, _)| asked).eq([seat])
        && before.dice() == after.dice()
        && !events.iter().any(Event::reveals_something)
}
