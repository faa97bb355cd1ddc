//! A change that is not stored yet, and the state that is derived after every change.

use std::collections::HashMap;
use std::mem::take;

use super::delivered::Nonce;
use super::history::{EventIndex, HistoryEntry, ServiceEvent};
use super::notification::{Notification, QueuedNotification};
use super::player::{Decision, Player, Question, TurnId};
use super::stage::{EndReason, Stage};
use super::stored_game::StoredGame;
use crate::review::Step;
use crate::rules::{Event, Game, Orders, Seat};
use crate::service::preferences::{PreferenceChange, Preferences};
use crate::service::{Result, ServiceError};
use crate::store::{Moment, UserId};

/// A game that is being changed under its lock. On an error it is dropped, and nothing is stored.
pub struct GameUpdate {
    pub stored: StoredGame,
    pub now: Moment,
    pub service_events: Vec<ServiceEvent>,
    pub events: Vec<Event>,
    steps: Vec<Step>,
    /// Where the events begin that this change takes back.
    pub undoes: Option<EventIndex>,
    /// A choice to save for that person's next game, in the same transaction.
    pub preference_change: Option<(UserId, PreferenceChange)>,
    /// The preferences of the people whose time starts with this change.
    pub preferences: HashMap<UserId, Preferences>,
}

impl GameUpdate {
    pub fn new(mut stored: StoredGame, now: Moment) -> Self {
        let done = stored.delivered.notifications_done;
        stored.notifications.retain(|queued| queued.number >= done);
        let (service_events, events, steps, preferences) = Default::default();
        let mut update = Self {
            stored,
            now,
            service_events,
            events,
            steps,
            undoes: None,
            preference_change: None,
            preferences,
        };
        if update.stored.set_aside {
            update.reopen();
        }
        update
    }

    /// Any change to a game that was set aside puts it back in play. Nobody could move meanwhile,
    /// so whoever is awaited gets their full time and a new ping.
    fn reopen(&mut self) {
        self.stored.set_aside = false;
        self.stored.changed_at = self.now;
        let message = &mut self.stored.turn_message;
        // A snapshot from a backup has lower counters than the last message that was posted.
        if let Some((_, posted)) = self.stored.delivered.posted {
            message.pings = message.pings.max(posted.pings);
            message.reposts = message.reposts.max(posted.reposts);
        }
        self.announce_again();
    }

    /// The game. A change to it must be recorded as a step, or the game will have no review.
    pub fn game(&mut self) -> Result<&mut Game> {
        self.stored.game.as_mut().ok_or(ServiceError::NotStarted)
    }

    /// Replaces a seat's standing orders in a game that has begun.
    pub fn set_orders(&mut self, seat: Seat, orders: Orders) -> Result<()> {
        if std::mem::replace(self.game()?.orders_mut(seat), orders) != orders {
            self.stored.new_orders.insert(seat);
        }
        Ok(())
    }

    /// Records what is about to be done to the game, after any standing orders that have changed.
    /// Those wait for it, as entries of their own would crowd out the recent history.
    pub(super) fn record(&mut self, step: Step) {
        for seat in take(&mut self.stored.new_orders) {
            self.steps
                .extend(self.stored.view(seat).map(|view| Step::Orders(seat, *view.orders())));
        }
        self.steps.push(step);
    }

    pub fn player(&mut self, seat: Seat) -> Result<&mut Player> {
        let mut players = self.stored.players.iter_mut();
        players.find(|player| player.seat == seat).ok_or(ServiceError::EmptySeat)
    }

    pub fn player_of(&mut self, user: UserId) -> Result<&mut Player> {
        self.player(self.stored.player_of(user)?.seat)
    }

    /// Queues a notification for delivery.
    pub fn notify(&mut self, notification: Notification) {
        let number = match self.stored.notifications.last() {
            Some(last) => last.number + 1,
            None => self.stored.delivered.notifications_done,
        };
        let nonce = Nonce::random();
        self.stored.notifications.push(QueuedNotification { number, nonce, notification });
    }

    /// Ends a lobby, or a game as it stands.
    pub fn close(&mut self, reason: EndReason) {
        let stored = &mut self.stored;
        if let Some(game) = &mut stored.game {
            // `call` fails only if the rules have already ended the game.
            if let Ok(events) = game.call() {
                self.events.extend(events);
                self.steps.push(Step::Called);
            }
            if reason != EndReason::Played {
                self.service_events.push(ServiceEvent::Closed(reason));
            }
            stored.turn_message.pings += 1;
            stored.turn_message.from = stored.turn_message.next_from;
        }
        stored.stage = Stage::Over(reason);
        stored.closed_at = Some(self.now);
        stored.host = None;
        stored.paused = false;
        stored.everyone_is_away = false;
        stored.undo.clear();
        for player in &mut stored.players {
            player.question = None;
            player.forget_schedule();
        }
    }

    /// Derives what follows from the change: the game's end, new questions and deadlines, and the
    /// turn message. Returns the change's history entry, unless that would be empty.
    pub fn finalize(&mut self) -> Option<HistoryEntry> {
        self.stored.changed_at = self.now;
        self.stored.downtime_at_change = Some(self.stored.downtime);
        self.suspend_or_resume_timers();
        if self.stored.stage == Stage::Playing {
            match self.reason_to_end() {
                Some(reason) => self.close(reason),
                None => {
                    self.copy_quiet_hours();
                    self.update_questions();
                    self.wait_if_everyone_is_away();
                    self.plan_autopilot();
                }
            }
        }
        let entry = self.take_history_entry();
        self.stored.plan_turn_message();
        entry
    }

    fn take_history_entry(&mut self) -> Option<HistoryEntry> {
        let (service_events, events) = (take(&mut self.service_events), take(&mut self.events));
        let (undoes, steps) = (self.undoes.take(), take(&mut self.steps));
        let entry = HistoryEntry { service_events, events, undoes, steps };
        if entry.is_empty() {
            return None;
        }
        self.stored.entries += 1;
        if !entry.clone().seen_by(None).is_empty() {
            self.stored.turn_message.public_entries = self.stored.entries;
        }
        Some(entry)
    }

    fn reason_to_end(&self) -> Option<EndReason> {
        let position = self.stored.position()?;
        let round_cap = position.format.info(position.rules()).round_cap;
        if position.ending.is_some() {
            Some(EndReason::Played)
        } else if self.stored.people().all(Player::is_claimable) {
            Some(EndReason::Deserted)
        } else if position.round > round_cap {
            Some(EndReason::RoundCap)
        } else {
            None
        }
    }

    /// Gives a question to each seat that the rules wait for. One that it already has is kept.
    fn update_questions(&mut self) {
        let Some(game) = &self.stored.game else { return };
        let turn = TurnId::of(game.position());
        for player in &mut self.stored.players {
            let Some(prompt) = game.view(player.seat).prompt() else {
                player.question = None;
                continue;
            };
            let asked_before = player.question;
            let is_same =
                asked_before.is_some_and(|open| open.prompt == prompt && open.turn == turn);
            // A window that was answered has no closing time. If it comes again, it is a new one.
            let is_repeated_window = self.stored.pace.is_some()
                && prompt.order().is_some()
                && asked_before.is_some_and(|open| open.closes.is_none());
            if is_same && !is_repeated_window {
                continue;
            }
            let was_interrupted = asked_before.is_none_or(|open| open.prompt.order().is_some());
            let (private, public) = (Decision::random(), Decision::random());
            player.question =
                Some(Question { prompt, turn, private, public, closes: None, lapsed: false });
            if let Some(pace) = self.stored.pace {
                player.start_timer(pace, self.now, self.stored.downtime, was_interrupted);
            }
        }
    }
}
