//! Deadlines, reminders and expiry.

use std::time::Duration;

use super::draft::Draft;
use super::player::TurnTimer;
use super::{
    Absence, EndReason, Notification, Pace, Player, Result, ServiceEvent, Stage, StoredGame,
};
use crate::rules::Seat;
use crate::store::Moment;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// How many idle days end a lobby, unless its pace is slower still.
const LOBBY_DAYS: u32 = 2;
/// How many idle days end a game that has no deadline running: practice, paused or parked.
const DORMANT_DAYS: u32 = 90;
/// How many turns missed in a row give the seat to the computer.
const MISSES: u8 = 3;

impl Player {
    pub(super) fn deadline(&self) -> Option<Moment> {
        self.question?.closes.or(self.timer.map(|timer| timer.deadline))
    }

    /// Times a new question. One that `resumes` a turn after a wait for someone else leaves at
    /// least a window's time, so that their delay never costs this player the turn.
    pub(super) fn start_timer(&mut self, pace: Pace, now: Moment, resumes: bool) {
        let Some(question) = &mut self.question else { return };
        match &mut self.timer {
            _ if question.prompt.order().is_some() => question.closes = Some(now + pace.window()),
            Some(timer) if timer.turn == question.turn => {
                if resumes {
                    timer.deadline = timer.deadline.max(now + pace.window());
                }
            }
            timer => {
                let deadline = now + pace.duration();
                *timer = Some(TurnTimer { turn: question.turn, deadline, reminded: false });
            }
        }
    }

    fn reminder(&self, pace: Pace) -> Option<Moment> {
        self.question.filter(|question| question.closes.is_none() && self.absence.is_none())?;
        let timer = self.timer.filter(|timer| !timer.reminded)?;
        Some(timer.deadline.less(pace.warning()?))
    }
}

impl StoredGame {
    /// When the next timer ends.
    pub(super) fn due_at(&self) -> Option<Moment> {
        self.expiry().or_else(|| {
            let pace = self.pace?;
            let timers = self.timed().flat_map(|player| [player.deadline(), player.reminder(pace)]);
            timers.flatten().min()
        })
    }

    fn expiry(&self) -> Option<Moment> {
        let idle = match (self.stage, self.pace) {
            (Stage::Lobby, Some(pace)) => (DAY * LOBBY_DAYS).max(pace.duration()),
            (Stage::Playing, Some(_)) if !self.is_held() => return None,
            (Stage::Over(_), _) => return None,
            _ => DAY * DORMANT_DAYS,
        };
        Some(self.changed_at + idle)
    }

    fn timed(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|player| player.question.is_some() && !self.is_automatic(player))
    }
}

impl Draft {
    /// Acts on every timer that has ended.
    pub fn expire(&mut self) -> Result<()> {
        let now = self.now;
        let ended = |timer: Option<Moment>| timer.is_some_and(|end| end <= now);
        if let expiry @ Some(_) = self.stored.expiry() {
            if ended(expiry) {
                self.close(EndReason::Expired);
            }
            return Ok(());
        }
        let Some(pace) = self.stored.pace else { return Ok(()) };
        if self.stored.outbox.is_failing_to_call(&self.stored) {
            self.restart_timers();
        }
        for player in self.stored.timed().cloned().collect::<Vec<_>>() {
            if ended(player.deadline()) {
                self.time_out(player.seat)?;
            } else if ended(player.reminder(pace)) {
                self.remind(player.seat)?;
            }
        }
        Ok(())
    }

    /// Gives everyone who is awaited their whole time again, as they could not be told to act.
    pub fn restart_timers(&mut self) {
        let Some(pace) = self.stored.pace else { return };
        for player in self.stored.players.iter_mut().filter(|player| player.question.is_some()) {
            player.timer = None;
            player.start_timer(pace, self.now, false);
        }
    }

    /// Stops the timers when a game is paused or parked, and gives that time back afterwards.
    pub fn hold_timers(&mut self) {
        if self.stored.is_held() {
            self.stored.held_at.get_or_insert(self.now);
        } else if let Some(since) = self.stored.held_at.take() {
            for player in &mut self.stored.players {
                let window = player.question.as_mut().and_then(|question| question.closes.as_mut());
                let turn = player.timer.as_mut().map(|timer| &mut timer.deadline);
                for end in window.into_iter().chain(turn) {
                    *end = *end + self.now.since(since);
                }
            }
        }
    }

    /// Has the computer answer a seat's window, or play the rest of its turn. Says if it is a turn.
    pub fn cover(&mut self, seat: Seat) -> Result<bool> {
        self.stored.undo.clear();
        let player = self.player(seat)?;
        let Some(question) = &mut player.question else { return Ok(false) };
        question.lapsed = question.prompt.order().is_some();
        if !question.lapsed {
            player.covered = Some(question.turn);
        }
        Ok(!question.lapsed)
    }

    fn time_out(&mut self, seat: Seat) -> Result<()> {
        self.stored.bulletin.call_anyway = true;
        if !self.cover(seat)? {
            self.notes.push(ServiceEvent::WindowClosed(seat));
            return Ok(());
        }
        self.notes.push(ServiceEvent::TimedOut(seat));
        let player = self.player(seat)?;
        if let (None, Some(user)) = (player.absence, player.user()) {
            player.missed += 1;
            if player.missed >= MISSES {
                player.absence = Some(Absence::Missing);
                self.notes.push(ServiceEvent::Absent(seat, Absence::Missing));
                self.announce(Notification::SeatOpened { user, seat });
            }
        }
        Ok(())
    }

    fn remind(&mut self, seat: Seat) -> Result<()> {
        let player = self.player(seat)?;
        if let (Some(user), Some(timer)) = (player.user(), &mut player.timer) {
            timer.reminded = true;
            self.announce(Notification::Reminder { user, seat });
        }
        Ok(())
    }
}
