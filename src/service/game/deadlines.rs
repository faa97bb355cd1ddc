//! Deadlines, reminders and expiry.

use std::time::Duration;

use super::history::ServiceEvent;
use super::notification::Notification;
use super::pace::Pace;
use super::player::{Absence, Player, TurnTimer};
use super::stage::{EndReason, Stage};
use super::stored_game::StoredGame;
use super::update::GameUpdate;
use crate::rules::Seat;
use crate::service::Result;
use crate::store::Moment;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// How many idle days end a lobby, unless its pace is slower still.
const IDLE_LOBBY_DAYS: u32 = 2;
/// How many idle days end a game that has no deadline running: practice, paused, parked, or
/// one in which everyone is away.
const IDLE_GAME_DAYS: u32 = 90;
/// How many turns missed in a row give the seat to the computer.
const MAX_MISSED_TURNS: u8 = 3;

impl Player {
    pub(in crate::service) fn deadline(&self) -> Option<Moment> {
        self.question?.closes.or(self.timer.map(|timer| timer.deadline))
    }

    /// Starts the timer for a new question. If it `resumes` a turn after anyone's window, at
    /// least a window's time is left, so that the delay never costs this player the turn.
    pub(in crate::service) fn start_timer(
        &mut self,
        pace: Pace,
        now: Moment,
        downtime: i64,
        resumes: bool,
    ) {
        let clock = self.clock(downtime);
        let Some(question) = &mut self.question else { return };
        if question.prompt.order().is_some() {
            question.closes = Some(clock.after(now, pace.window()));
        } else if let Some(timer) = &mut self.timer
            && timer.turn == question.turn
        {
            if resumes {
                timer.deadline = timer.deadline.max(clock.after(now, pace.window()));
            }
        } else {
            let deadline = clock.after(now, pace.duration());
            self.timer = Some(TurnTimer { turn: question.turn, deadline, reminded: false });
        }
    }

    /// When to remind them. There is one reminder for a turn, and none for a window.
    fn reminder(&self, pace: Pace, downtime: i64) -> Option<Moment> {
        let (question, timer) = (self.question?, self.timer?);
        if question.closes.is_some() || self.absence.is_some() || timer.reminded {
            return None;
        }
        Some(self.clock(downtime).before(timer.deadline, pace.reminder_lead()?))
    }
}

impl StoredGame {
    /// Whether the next deadline of a turn that `seat` lets pass will only use its spare pace.
    pub fn has_spare_pace(&self, seat: Seat) -> bool {
        let is_unused = self.player(seat).is_some_and(|player| !player.spare_used);
        self.spare_pace && self.pace.is_some_and(Pace::is_slow) && is_unused
    }

    /// When the next timer ends.
    pub(in crate::service) fn due_at(&self) -> Option<Moment> {
        let timer = self.expiry().or_else(|| self.next_deadline_or_reminder());
        timer.into_iter().chain(self.next_return()).min()
    }

    fn next_deadline_or_reminder(&self) -> Option<Moment> {
        let pace = self.pace?;
        let timers = |player: &Player| [player.deadline(), player.reminder(pace, self.downtime)];
        self.timed().flat_map(timers).flatten().min()
    }

    /// Makes every timer later by `lost`, the time that outages took since the last change.
    pub(in crate::service) fn extend_timers(&mut self, lost: Duration) {
        let new_downtime = self.downtime - self.downtime_at_change.unwrap_or(self.downtime);
        // Quiet hours and returns are in Unix time, so downtime moves them on the service's clock.
        let has_schedule = |player: &Player| player.quiet.is_some() || player.away_until.is_some();
        self.is_extended =
            !lost.is_zero() || (new_downtime != 0 && self.players.iter().any(has_schedule));
        if self.is_extended {
            self.postpone_deadlines(lost, new_downtime);
        }
        self.changed_at = self.changed_at + lost;
        // Resuming gives back the time since this, which must not include `lost` again.
        self.suspended_at = self.suspended_at.map(|since| since + lost);
    }

    fn postpone_deadlines(&mut self, by: Duration, new_downtime: i64) {
        for player in &mut self.players {
            let clock = player.clock(self.downtime);
            let window = player.question.as_mut().and_then(|question| question.closes.as_mut());
            let turn = player.timer.as_mut().map(|timer| &mut timer.deadline);
            for end in window.into_iter().chain(turn) {
                *end = clock.postpone(*end, by, new_downtime);
            }
        }
    }

    /// When it ends for being idle. A game whose deadlines are running never does.
    fn expiry(&self) -> Option<Moment> {
        let idle = match (self.stage, self.pace) {
            (Stage::Lobby, _) if self.is_challenge() => return self.challenge_ends,
            (Stage::Lobby, Some(pace)) => (DAY * IDLE_LOBBY_DAYS).max(pace.duration()),
            (Stage::Playing, Some(_)) if !self.is_suspended() && !self.everyone_is_away => {
                return None;
            }
            (Stage::Over(_), _) => return None,
            _ => DAY * IDLE_GAME_DAYS,
        };
        Some(self.changed_at + idle)
    }

    /// The people whose timers are running.
    fn timed(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|player| player.question.is_some() && !self.is_automatic(player))
    }
}

impl GameUpdate {
    /// Handles every timer that is due.
    pub fn fire_due_timers(&mut self) -> Result<()> {
        let now = self.now;
        let ended = |timer: Option<Moment>| timer.is_some_and(|end| end <= now);
        if self.end_holidays()? {
            // That may restart the other timers. Any that is still due fires in the next pass.
            return Ok(());
        }
        if let Some(expiry) = self.stored.expiry() {
            if expiry <= now {
                self.close(EndReason::Expired);
            }
            return Ok(());
        }
        let Some(pace) = self.stored.pace else { return Ok(()) };
        if self.stored.delivered.is_failing_to_ping(self.stored.turn_message.pings) {
            self.restart_timers();
        }
        for player in self.stored.timed().cloned().collect::<Vec<_>>() {
            if ended(player.deadline()) {
                if !self.use_spare_pace(player.seat, pace)? {
                    self.time_out(player.seat)?;
                }
            } else if ended(player.reminder(pace, self.stored.downtime)) {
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
            player.start_timer(pace, self.now, self.stored.downtime, false);
        }
    }

    /// Stops the timers when a game is paused or parked, and gives that time back afterwards.
    pub fn suspend_or_resume_timers(&mut self) {
        if self.stored.is_suspended() {
            self.stored.suspended_at.get_or_insert(self.now);
        } else if let Some(since) = self.stored.suspended_at.take() {
            self.stored.postpone_deadlines(self.now.since(since), 0);
        }
    }

    /// Has the computer answer a seat's window, or play the rest of its turn. Returns `true` for a turn.
    pub fn hand_to_computer(&mut self, seat: Seat) -> Result<bool> {
        self.stored.undo.clear();
        let player = self.player(seat)?;
        let Some(question) = &mut player.question else { return Ok(false) };
        question.lapsed = question.prompt.order().is_some();
        if !question.lapsed {
            player.computer_turn = Some(question.turn);
        }
        Ok(!question.lapsed)
    }

    /// Puts the deadline of a seat's turn off by one pace, once in a game. Returns whether it did.
    fn use_spare_pace(&mut self, seat: Seat, pace: Pace) -> Result<bool> {
        let (has_spare, downtime) = (self.stored.has_spare_pace(seat), self.stored.downtime);
        let player = self.player(seat)?;
        let clock = player.clock(downtime);
        let is_window = player.question.is_some_and(|question| question.closes.is_some());
        let Some(timer) = player.timer.as_mut().filter(|_| has_spare && !is_window) else {
            return Ok(false);
        };
        timer.deadline = clock.after(timer.deadline, pace.duration());
        player.spare_used = true;
        self.service_events.push(ServiceEvent::SpareUsed(seat));
        Ok(true)
    }

    fn time_out(&mut self, seat: Seat) -> Result<()> {
        self.stored.turn_message.force_ping = true;
        if !self.hand_to_computer(seat)? {
            self.service_events.push(ServiceEvent::WindowClosed(seat));
            return Ok(());
        }
        self.service_events.push(ServiceEvent::TimedOut(seat));
        let player = self.player(seat)?;
        if let (None, Some(user)) = (player.absence, player.user()) {
            player.missed += 1;
            if player.missed >= MAX_MISSED_TURNS {
                player.absence = Some(Absence::Missing);
                self.service_events.push(ServiceEvent::Absent(seat, Absence::Missing));
                self.notify(Notification::SeatOpened { user, seat });
            }
        }
        Ok(())
    }

    fn remind(&mut self, seat: Seat) -> Result<()> {
        let player = self.player(seat)?;
        if let (Some(user), Some(timer)) = (player.user(), &mut player.timer) {
            timer.reminded = true;
            self.notify(Notification::Reminder { user, seat });
        }
        Ok(())
    }
}
