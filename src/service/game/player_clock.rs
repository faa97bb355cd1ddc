//! One player's time, which stands still in their quiet hours.

use std::time::Duration;

use super::pace::Pace;
use super::player::Player;
use super::stored_game::StoredGame;
use super::update::GameUpdate;
use crate::calendar::QuietHours;
use crate::service::Result;
use crate::store::{Moment, UserId};

/// Does sums with [`Moment`]s, leaving out quiet hours.
#[derive(Debug, Clone, Copy)]
pub(in crate::service) struct PlayerClock {
    quiet: Option<QuietHours>,
    /// The milliseconds to add to a [`Moment`] to get Unix time, in which quiet hours are set.
    downtime: i64,
}

impl PlayerClock {
    pub fn after(self, start: Moment, span: Duration) -> Moment {
        self.in_unix_time(start, |quiet, start| quiet.after(start, span)).unwrap_or(start + span)
    }

    /// When the quiet hours end, if `now` is in them.
    pub fn quiet_until(self, now: Moment) -> Option<Moment> {
        Some(Moment(self.quiet?.ends_after(now.0 + self.downtime)? - self.downtime))
    }

    pub fn before(self, end: Moment, span: Duration) -> Moment {
        self.in_unix_time(end, |quiet, end| quiet.before(end, span)).unwrap_or(end.minus(span))
    }

    /// Where `deadline` goes once `lost` is given back. The downtime has grown by `new_downtime`
    /// since it was set, which has moved it by as much in Unix time, perhaps into quiet hours.
    pub fn postpone(self, deadline: Moment, lost: Duration, new_downtime: i64) -> Moment {
        let postponed = self.in_unix_time(deadline, |quiet, moved| {
            let down = new_downtime.max(0);
            quiet.postpone(moved - down, lost + Duration::from_millis(down.unsigned_abs()))
        });
        postponed.unwrap_or(deadline + lost)
    }

    fn in_unix_time(self, at: Moment, sum: impl FnOnce(QuietHours, i64) -> i64) -> Option<Moment> {
        Some(Moment(sum(self.quiet?, at.0 + self.downtime) - self.downtime))
    }
}

impl Player {
    pub(in crate::service) fn clock(&self, downtime: i64) -> PlayerClock {
        PlayerClock { quiet: self.quiet, downtime }
    }
}

impl StoredGame {
    /// The people whom the rules wait for, and whose time has not started yet.
    pub(in crate::service) fn newly_asked(&self) -> Vec<UserId> {
        let is_new = |player: &&Player| {
            let was_asked = player.question.is_some_and(|asked| Some(asked.turn) == self.turn());
            self.is_prompted(player) && (!was_asked || self.everyone_is_away)
        };
        self.players.iter().filter(is_new).filter_map(Player::user).collect()
    }

    fn is_prompted(&self, player: &Player) -> bool {
        self.view(player.seat).is_some_and(|view| view.prompt().is_some())
    }
}

impl GameUpdate {
    /// Drops the copy of a person's quiet hours. Their deadline stays.
    pub fn forget_quiet_hours(&mut self, user: UserId) -> Result<()> {
        self.player_of(user)?.quiet = None;
        Ok(())
    }

    /// Copies each person's quiet hours into the game as their time starts, and drops them once it
    /// is over. So a change to them never moves a deadline.
    pub(super) fn copy_quiet_hours(&mut self) {
        let stored = &mut self.stored;
        let is_slow = stored.pace.is_some_and(Pace::is_slow);
        for index in 0..stored.players.len() {
            let player = &stored.players[index];
            let has_begun_turn =
                player.timer.is_some_and(|timer| Some(timer.turn) == stored.turn());
            if has_begun_turn && !stored.everyone_is_away {
                continue;
            }
            if let Some(preferences) = player.user().and_then(|user| self.preferences.get(&user)) {
                stored.players[index].quiet = preferences.quiet.filter(|_| is_slow);
            } else if !stored.is_prompted(player) {
                stored.players[index].quiet = None;
            }
        }
    }
}
