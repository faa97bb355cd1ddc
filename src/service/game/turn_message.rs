//! Deciding when a game needs a new turn message, and which history that message shows.

use super::stored_game::StoredGame;
use super::update::GameUpdate;
use crate::store::UserId;

impl GameUpdate {
    /// Makes a new lobby notify `users`, once.
    pub fn invite(&mut self, users: Vec<UserId>) {
        self.stored.turn_message.invited = users;
        self.stored.turn_message.pings += 1;
    }

    /// Posts the turn message again, after a time in which people could not rely on it. Whoever must
    /// act is pinged, and gets their full time.
    pub fn announce_again(&mut self) {
        self.stored.turn_message.reposts += 1;
        self.stored.turn_message.force_ping = true;
        // The new deadlines count from now, so no suspended time is left to give back.
        self.stored.suspended_at = None;
        self.restart_timers();
    }

    /// Lets a parked game go on in its channel.
    pub fn unpark(&mut self) {
        self.stored.parked = false;
        self.announce_again();
    }
}

impl StoredGame {
    pub fn is_rematch(&self) -> bool {
        self.rematch_of.is_some()
    }

    /// The people who were invited to this lobby, and have no seat in it.
    pub fn still_invited(&self) -> impl Iterator<Item = UserId> {
        self.turn_message.invited.iter().copied().filter(|&user| self.seat_of(user).is_none())
    }

    /// Once only people are awaited, decides whether they need a new turn message.
    pub(super) fn plan_turn_message(&mut self) {
        if self.check_lobby().is_err() {
            self.turn_message.invited.clear();
        }
        if self.check_running().is_err() || self.next_automatic().is_some() {
            return;
        }
        let awaited: Vec<_> = self.awaited().map(|(seat, _)| seat).collect();
        let turn = self.turn();
        let alone = self.people().filter(|player| player.absence.is_none()).count() <= 1;
        let message = &mut self.turn_message;

        let someone_new = awaited.iter().any(|seat| !message.awaited.contains(seat));
        let needs_ping = message.force_ping || someone_new;
        if needs_ping {
            message.pings += 1;
        }
        // A person who plays alone keeps one message, which drops the old turn at each new one.
        // With several people nothing is dropped, as the others may not have read it yet.
        let drops_old_entries = needs_ping || (alone && message.turn != turn);
        if drops_old_entries && message.next_from < self.entries {
            message.from = message.next_from;
            message.next_from = self.entries;
        }
        message.force_ping = false;
        message.awaited = awaited;
        message.turn = turn;
    }
}
