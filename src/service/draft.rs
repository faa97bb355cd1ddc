//! A change in the making, and all that follows from any change.

use std::mem::take;

use super::delivery::Queued;
use super::people::Habit;
use super::player::{Question, TurnId};
use super::{
    Decision, EndReason, HistoryEntry, Notification, Player, Result, ServiceError, ServiceEvent,
    Stage, StoredGame, UserId,
};
use crate::rules::{Event, Game, Seat};
use crate::store::Moment;

/// A game that is being changed under its lock. A refusal simply drops it.
pub(super) struct Draft {
    pub stored: StoredGame,
    pub now: Moment,
    pub notes: Vec<ServiceEvent>,
    pub events: Vec<Event>,
    /// What to remember of a person for their next game.
    pub habit: Option<(UserId, Habit)>,
}

impl Draft {
    pub fn new(mut stored: StoredGame, now: Moment) -> Self {
        let delivered = stored.outbox.notices;
        stored.notices.retain(|queued| queued.number >= delivered);
        Self { stored, now, notes: Vec::new(), events: Vec::new(), habit: None }
    }

    pub fn game(&mut self) -> Result<&mut Game> {
        self.stored.game.as_mut().ok_or(ServiceError::NotStarted)
    }

    pub fn player(&mut self, seat: Seat) -> Result<&mut Player> {
        let mut players = self.stored.players.iter_mut();
        players.find(|player| player.seat == seat).ok_or(ServiceError::EmptySeat)
    }

    pub fn player_of(&mut self, user: UserId) -> Result<&mut Player> {
        self.player(self.stored.player_of(user)?.seat)
    }

    pub fn announce(&mut self, notice: Notification) {
        let last = self.stored.notices.last();
        let number = last.map_or(self.stored.outbox.notices, |queued| queued.number + 1);
        self.stored.notices.push(Queued::new(number, notice));
    }

    /// Ends a lobby, or a game as it stands.
    pub fn close(&mut self, why: EndReason) {
        let stored = &mut self.stored;
        if let Some(game) = &mut stored.game {
            // A game that the rules have ended needs no calling.
            self.events.extend(game.call().unwrap_or_default());
            self.notes.extend((why != EndReason::Played).then_some(ServiceEvent::Closed(why)));
            stored.bulletin.calls += 1;
            stored.bulletin.from = stored.bulletin.next_from;
        }
        stored.stage = Stage::Over(why);
        stored.closed_at = Some(self.now);
        stored.host = None;
        stored.paused = false;
        stored.undo.clear();
        for player in &mut stored.players {
            player.question = None;
        }
    }

    /// Draws the consequences of the change, and gives its entry if there is anything to tell.
    pub fn settle(&mut self) -> Option<HistoryEntry> {
        self.stored.changed_at = self.now;
        self.hold_timers();
        if self.stored.stage == Stage::Playing {
            match self.closure() {
                Some(why) => self.close(why),
                None => self.ask(),
            }
        }
        let entry = HistoryEntry { notes: take(&mut self.notes), events: take(&mut self.events) };
        let entry = (!entry.is_empty()).then_some(entry);
        if let Some(entry) = &entry {
            self.stored.entries += 1;
            if !entry.clone().seen_by(None).is_empty() {
                self.stored.bulletin.public_entries = self.stored.entries;
            }
        }
        self.call_people();
        entry
    }

    fn closure(&self) -> Option<EndReason> {
        let position = self.stored.position()?;
        if position.ending.is_some() {
            Some(EndReason::Played)
        } else if self.stored.people().all(Player::is_claimable) {
            Some(EndReason::Deserted)
        } else {
            let cap = position.format.info(position.rules()).round_cap;
            (position.round > cap).then_some(EndReason::RoundCap)
        }
    }

    /// Gives each seat that the rules wait for a question, unless it already has that one.
    fn ask(&mut self) {
        let Some(game) = &self.stored.game else { return };
        let turn = TurnId::of(game.position());
        for player in &mut self.stored.players {
            let before = player.question.take();
            let Some(prompt) = game.view(player.seat).prompt() else { continue };
            player.question = before.filter(|open| (open.prompt, open.turn) == (prompt, turn));
            if player.question.is_none() {
                let (private, public) = (Decision::random(), Decision::random());
                player.question =
                    Some(Question { prompt, turn, private, public, closes: None, lapsed: false });
                if let Some(pace) = self.stored.pace {
                    player.start_timer(pace, self.now, before.is_none());
                }
            }
        }
    }

    /// Once only people are awaited, decides whether they need a new turn message.
    fn call_people(&mut self) {
        let stored = &mut self.stored;
        if stored.check_live().is_err() || stored.next_automatic().is_some() {
            return;
        }
        let awaited: Vec<_> = stored.awaited().map(|(seat, _)| seat).collect();
        let turn = stored.turn();
        // A lone person's message moves on with each turn. Others have yet to read all of it.
        let alone = stored.people().filter(|player| player.absence.is_none()).count() <= 1;
        let bulletin = &mut stored.bulletin;
        let call = take(&mut bulletin.call_anyway)
            || awaited.iter().any(|seat| !bulletin.awaited.contains(seat));
        bulletin.calls += u32::from(call);
        if (call || (alone && bulletin.turn != turn)) && bulletin.next_from < stored.entries {
            bulletin.from = std::mem::replace(&mut bulletin.next_from, stored.entries);
        }
        (bulletin.awaited, bulletin.turn) = (awaited, turn);
    }
}
