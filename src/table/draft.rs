//! A change in the making, and all that follows from any change.

use std::mem::take;

use super::delivery::Queued;
use super::people::Habit;
use super::player::{Question, TurnId};
use super::{
    Closure, Decision, Entry, Note, Notice, Player, Refusal, Result, Sitting, Stage, UserId,
};
use crate::ai;
use crate::rules::{Event, Game, Seat};
use crate::store::Moment;

/// The round cap, as a multiple of a format's expected length.
const ROUND_CAP: u16 = 6;

/// A game that is being changed under its lock. A refusal simply drops it.
pub(super) struct Draft {
    pub sitting: Sitting,
    pub now: Moment,
    pub notes: Vec<Note>,
    pub events: Vec<Event>,
    /// What to remember of a person for their next game.
    pub habit: Option<(UserId, Habit)>,
}

impl Draft {
    pub fn new(mut sitting: Sitting, now: Moment) -> Self {
        let delivered = sitting.outbox.notices;
        sitting.notices.retain(|queued| queued.number >= delivered);
        Self { sitting, now, notes: Vec::new(), events: Vec::new(), habit: None }
    }

    pub fn game(&mut self) -> Result<&mut Game> {
        self.sitting.game.as_mut().ok_or(Refusal::NotStarted)
    }

    pub fn player(&mut self, seat: Seat) -> Result<&mut Player> {
        let mut players = self.sitting.players.iter_mut();
        players.find(|player| player.seat == seat).ok_or(Refusal::EmptySeat)
    }

    pub fn player_of(&mut self, user: UserId) -> Result<&mut Player> {
        self.player(self.sitting.player_of(user)?.seat)
    }

    pub fn announce(&mut self, notice: Notice) {
        let last = self.sitting.notices.last();
        let number = last.map_or(self.sitting.outbox.notices, |queued| queued.number + 1);
        self.sitting.notices.push(Queued::new(number, notice));
    }

    /// Ends a lobby, or a game as it stands.
    pub fn close(&mut self, why: Closure) {
        let sitting = &mut self.sitting;
        if let Some(game) = &mut sitting.game {
            // A game that the rules have ended needs no calling.
            self.events.extend(game.call().unwrap_or_default());
            self.notes.extend((why != Closure::Played).then_some(Note::Closed(why)));
            sitting.bulletin.calls += 1;
            sitting.bulletin.from = sitting.bulletin.next_from;
        }
        sitting.stage = Stage::Over(why);
        sitting.closed_at = Some(self.now);
        sitting.host = None;
        sitting.paused = false;
        sitting.undo.clear();
        for player in &mut sitting.players {
            player.question = None;
        }
    }

    /// Draws the consequences of the change, and gives its entry if there is anything to tell.
    pub fn settle(&mut self) -> Option<Entry> {
        self.sitting.changed_at = self.now;
        self.hold_timers();
        if self.sitting.stage == Stage::Playing {
            match self.closure() {
                Some(why) => self.close(why),
                None => self.ask(),
            }
        }
        let entry = Entry { notes: take(&mut self.notes), events: take(&mut self.events) };
        let entry = (!entry.is_empty()).then_some(entry);
        if let Some(entry) = &entry {
            self.sitting.entries += 1;
            if !entry.clone().seen_by(None).is_empty() {
                self.sitting.bulletin.public_entries = self.sitting.entries;
            }
        }
        self.call_people();
        entry
    }

    fn closure(&self) -> Option<Closure> {
        let position = self.sitting.position()?;
        if position.ending.is_some() {
            Some(Closure::Played)
        } else if self.sitting.people().all(Player::is_claimable) {
            Some(Closure::Deserted)
        } else {
            let cap = ai::expected_rounds(position.format).saturating_mul(ROUND_CAP);
            (position.round > cap).then_some(Closure::RoundCap)
        }
    }

    /// Gives each seat that the rules wait for a question, unless it already has that one.
    fn ask(&mut self) {
        let Some(game) = &self.sitting.game else { return };
        let turn = TurnId::of(game.position());
        for player in &mut self.sitting.players {
            let before = player.question.take();
            let Some(prompt) = game.view(player.seat).prompt() else { continue };
            player.question = before.filter(|open| (open.prompt, open.turn) == (prompt, turn));
            if player.question.is_none() {
                let (private, public) = (Decision::random(), Decision::random());
                player.question =
                    Some(Question { prompt, turn, private, public, closes: None, lapsed: false });
                if let Some(pace) = self.sitting.pace {
                    player.start_timer(pace, self.now, before.is_none());
                }
            }
        }
    }

    /// Once only people are awaited, decides whether they need a new turn message.
    fn call_people(&mut self) {
        let sitting = &mut self.sitting;
        if sitting.check_live().is_err() || sitting.next_automatic().is_some() {
            return;
        }
        let awaited: Vec<_> = sitting.awaited().map(|(seat, _)| seat).collect();
        let turn = sitting.turn();
        // A lone person's message moves on with each turn. Others have yet to read all of it.
        let alone = sitting.people().filter(|player| player.absence.is_none()).count() <= 1;
        let bulletin = &mut sitting.bulletin;
        let call = take(&mut bulletin.call_anyway)
            || awaited.iter().any(|seat| !bulletin.awaited.contains(seat));
        bulletin.calls += u32::from(call);
        if (call || (alone && bulletin.turn != turn)) && bulletin.next_from < sitting.entries {
            bulletin.from = std::mem::replace(&mut bulletin.next_from, sitting.entries);
        }
        (bulletin.awaited, bulletin.turn) = (awaited, turn);
    }
}
