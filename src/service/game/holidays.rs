//! Being away until a date, a game in which everyone is away, and offering one's seat.

use std::time::Duration;

use super::history::ServiceEvent;
use super::player::{Absence, Player};
use super::stored_game::StoredGame;
use super::update::GameUpdate;
use crate::service::{Result, ServiceError};
use crate::store::{Moment, UserId};

/// The furthest off that a return may be. A game that waits for it has not expired by then.
pub const LONGEST_HOLIDAY: Duration = Duration::from_hours(60 * 24);

impl Player {
    /// Whether anyone may take the seat: its person has dropped out, or has offered it.
    pub fn is_open_to_claims(&self) -> bool {
        self.is_claimable() || self.offered
    }

    /// When they come back by themselves, in Unix milliseconds.
    pub fn returns_at(&self) -> Option<i64> {
        self.away_until.filter(|_| self.absence == Some(Absence::Away))
    }
}

impl StoredGame {
    /// When the next person comes back by themselves.
    pub(super) fn next_return(&self) -> Option<Moment> {
        let returns = self.people().filter_map(Player::returns_at);
        returns.min().map(|at| Moment(at - self.downtime))
    }
}

impl GameUpdate {
    /// Sets when someone who is away comes back, in Unix milliseconds. Returns whether that changed.
    pub fn set_return(&mut self, user: UserId, until: Option<i64>) -> Result<bool> {
        Ok(std::mem::replace(&mut self.player_of(user)?.away_until, until) != until)
    }

    /// Opens a person's seat to claims while they go on playing it, or closes it again.
    pub fn offer_seat(&mut self, user: UserId, offered: bool) -> Result<()> {
        self.stored.check_playing()?;
        if self.stored.is_practice() {
            return Err(ServiceError::NotInServer);
        }
        if !self.stored.is_playing(self.stored.player_of(user)?) {
            return Err(crate::rules::Refusal::NotPlaying.into());
        }
        let player = self.player_of(user)?;
        if std::mem::replace(&mut player.offered, offered) != offered {
            let seat = player.seat;
            self.service_events.push(match offered {
                true => ServiceEvent::SeatOffered(seat),
                false => ServiceEvent::OfferWithdrawn(seat),
            });
        }
        Ok(())
    }

    /// Brings back everyone whose time away is over. Returns whether there was anyone.
    pub(super) fn end_holidays(&mut self) -> Result<bool> {
        let now = self.now.0 + self.stored.downtime;
        let is_due = |player: &&Player| player.returns_at().is_some_and(|at| at <= now);
        let due: Vec<_> = self.stored.people().filter(is_due).filter_map(Player::user).collect();
        for &user in &due {
            self.set_away(user, false)?;
            self.set_return(user, None)?;
            self.stored.turn_message.force_ping |= self.stored.waits_for(user);
        }
        Ok(!due.is_empty())
    }

    /// Notes whether everyone is away. Once someone is back, whoever is awaited gets their full time.
    pub(super) fn wait_if_everyone_is_away(&mut self) {
        let stored = &mut self.stored;
        let everyone_is_away = stored.people().all(|player| player.absence.is_some());
        if std::mem::replace(&mut stored.everyone_is_away, everyone_is_away) && !everyone_is_away {
            // The new deadlines count from now, so no earlier pause is left to give back.
            stored.suspended_at = stored.suspended_at.map(|_| self.now);
            self.restart_timers();
        }
    }
}
