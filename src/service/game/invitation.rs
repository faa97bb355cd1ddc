//! Who has a say in a lobby: the people whom a challenge invites, and who may start the game.

use std::time::Duration;

use super::player::Caller;
use super::stage::{EndReason, Stage};
use super::stored_game::StoredGame;
use super::update::GameUpdate;
use crate::service::club::ClubError;
use crate::service::{Result, ServiceError};
use crate::store::{Moment, UserId};

/// How long a challenge stays open.
const CHALLENGE_LIFETIME: Duration = Duration::from_hours(24);
/// Someone who joined uninvited may start the game after one turn's time, within these bounds.
const SHORTEST_WAIT_TO_START: Duration = Duration::from_mins(5);
const LONGEST_WAIT_TO_START: Duration = Duration::from_hours(1);

impl StoredGame {
    /// Whether it is, or ended as, a lobby that only invited people may join.
    pub fn is_challenge(&self) -> bool {
        self.challenge_ends.is_some() && self.position().is_none()
    }

    /// When an open challenge expires, in Unix seconds.
    pub fn challenge_expiry(&self) -> Option<u64> {
        let end = self.challenge_ends.filter(|_| self.stage == Stage::Lobby)?;
        Some(self.unix_seconds(end))
    }

    /// The people who were challenged, and have not answered. One may have a seat already, from
    /// picking a class.
    pub fn challenged(&self) -> &[UserId] {
        if self.is_challenge() { &self.turn_message.invited } else { &[] }
    }

    /// Checks that a lobby has a seat that `user`, or for `None` a computer, may take.
    pub(super) fn check_not_reserved(&self, user: Option<UserId>) -> Result<()> {
        if !self.is_challenge() || user.is_some_and(|user| self.challenged().contains(&user)) {
            return Ok(());
        }
        let is_stranger = user.is_some() && user != self.host;
        let is_full =
            self.players.len() + self.still_invited().count() >= crate::rules::Seat::ALL.len();
        if is_stranger || is_full { Err(ClubError::Reserved.into()) } else { Ok(()) }
    }

    /// Checks that a start by `caller` does not go over the head of a host who means to play.
    pub(in crate::service) fn check_may_start(&self, caller: &Caller, now: Moment) -> Result<()> {
        let user = caller.id();
        let Some(host) = self.host.filter(|&host| host != user && !caller.moderator) else {
            return Ok(());
        };
        let host_plays = self.host_plays || self.seat_of(host).is_some();
        let is_expected = if self.is_challenge() {
            self.challenged().iter().all(|&other| other == user)
        } else {
            self.turn_message.invited.contains(&user)
        };
        let Some(seated_at) = self.player_of(user)?.seated_at else { return Ok(()) };
        let turn = self.pace.unwrap_or_default().duration();
        let allowed_at = seated_at + turn.clamp(SHORTEST_WAIT_TO_START, LONGEST_WAIT_TO_START);
        if host_plays && !is_expected && now < allowed_at {
            return Err(ClubError::HostStarts(host, self.unix_seconds(allowed_at)).into());
        }
        Ok(())
    }

    fn unix_seconds(&self, moment: Moment) -> u64 {
        moment.since(Moment(-self.downtime)).as_secs()
    }
}

impl GameUpdate {
    /// Makes a new lobby a challenge from `host`, with a seat reserved for each of `users`.
    pub fn challenge(&mut self, host: UserId, users: Vec<UserId>) {
        self.stored.host = Some(host);
        self.stored.challenge_ends = Some(self.now + CHALLENGE_LIFETIME);
        self.invite(users);
    }

    /// Records that `user` has answered the challenge, so no seat is reserved for them any more.
    pub fn answer_challenge(&mut self, user: UserId) -> Result<()> {
        if !self.stored.challenged().contains(&user) {
            let is_seated = self.stored.seat_of(user).is_some();
            return Err(if is_seated {
                ServiceError::AlreadySeated
            } else {
                ClubError::NotChallenged.into()
            });
        }
        self.stored.turn_message.invited.retain(|&invited| invited != user);
        Ok(())
    }

    /// Frees the seat that `user` has in a lobby, or that is reserved for them. Returns whether
    /// there was one. A challenge closes when that leaves nobody to play against.
    pub fn free_seat_of(&mut self, user: UserId) -> bool {
        let was_reserved = self.answer_challenge(user).is_ok();
        let seat = self.stored.seat_of(user);
        if let Some(seat) = seat {
            self.unseat(seat);
        }
        let stored = &self.stored;
        if stored.is_challenge() && stored.players.len() + stored.still_invited().count() < 2 {
            self.close(EndReason::Deserted);
        }
        was_reserved || seat.is_some()
    }
}
