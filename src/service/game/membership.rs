//! Who belongs in a game, and what happens when someone leaves or the game moves.

use super::history::ServiceEvent;
use super::notification::Notification;
use super::player::{Absence, Caller, Holder, Player};
use super::stage::Stage;
use super::stored_game::{Location, StoredGame};
use super::update::GameUpdate;
use crate::service::{Result, ServiceError};
use crate::store::UserId;

impl StoredGame {
    /// Whether it is one of `user`'s open games: they have a seat, and have neither resigned nor
    /// left the server.
    pub fn includes(&self, user: UserId) -> bool {
        self.player_of(user).is_ok_and(|player| {
            let takes_part = self.stage == Stage::Lobby || self.is_playing(player);
            self.is_open() && takes_part && player.absence != Some(Absence::Gone)
        })
    }

    /// Whether `user` may be unable to play it where it is: it is parked, or a rival has moved it.
    pub fn is_out_of_reach_of(&self, user: UserId) -> bool {
        self.parked || self.player_of(user).is_ok_and(|player| player.left_behind)
    }

    /// Checks that `caller` is on this game's server or, from a DM, has a seat in it and is not
    /// known to have left that server.
    pub(in crate::service) fn check_access(&self, caller: &Caller) -> Result<()> {
        match caller.server {
            None => match self.player_of(caller.id())?.absence {
                Some(Absence::Gone) => Err(ServiceError::LeftServer),
                _ => Ok(()),
            },
            server if server == self.location.server => Ok(()),
            Some(_) => Err(ServiceError::NoSuchGame),
        }
    }

    /// Each user who has or had a seat, and whether the game [includes](Self::includes) them.
    pub(in crate::service) fn members(&self) -> Vec<(UserId, bool)> {
        let users = self.users().into_iter().chain(self.former_users());
        users.map(|user| (user, self.includes(user))).collect()
    }

    /// Whether it holds the id of `user` outside their seat: as its host, as someone invited, or in
    /// a notification.
    pub(in crate::service) fn mentions(&self, user: UserId) -> bool {
        let mut notifications = self.notifications.iter();
        self.host == Some(user)
            || self.turn_message.invited.contains(&user)
            || notifications.any(|queued| queued.notification.names(user))
    }
}

impl GameUpdate {
    /// Records that `user` has left the server. A lobby frees their seat, and a game opens it to
    /// claims.
    pub fn mark_left_server(&mut self, user: UserId) -> Result<()> {
        if !self.stored.includes(user) {
            return Ok(());
        }
        let seat = self.player_of(user)?.seat;
        if self.stored.stage == Stage::Lobby {
            self.unseat(seat);
        } else {
            self.player(seat)?.absence = Some(Absence::Gone);
            self.service_events.push(ServiceEvent::Absent(seat, Absence::Gone));
        }
        Ok(())
    }

    /// Removes a person's name and id. A lobby frees their seat, and in a game the computer plays it.
    pub fn forget(&mut self, user: UserId) -> Result<()> {
        let stored = &mut self.stored;
        stored.notifications.retain(|queued| !queued.notification.names(user));
        stored.turn_message.invited.retain(|&invited| invited != user);
        // A game's own thread is named after its host.
        let former = stored.former_players.iter().map(|former| &former.person);
        let mut people = stored.players.iter().filter_map(Player::person).chain(former);
        if people.any(|person| person.id == user && stored.location.label.contains(&person.name)) {
            stored.location.label = "A channel".into();
        }
        stored.former_players.retain(|former| former.person.id != user);
        if stored.host == Some(user) {
            stored.host = None;
        }
        let Ok(player) = self.player_of(user) else { return Ok(()) };
        player.holder = Holder::Forgotten;
        player.forget_schedule();
        player.offered = false;
        player.absence = None;
        let seat = player.seat;
        if self.stored.stage == Stage::Lobby {
            self.unseat(seat);
        }
        Ok(())
    }

    /// Moves the game to another channel of its server, and unparks it.
    ///
    /// The bot cannot tell who sees that channel. So if `caller` plays, each rival is sent their
    /// hand again with the news, and may move the game on until they have played there.
    pub fn move_to(&mut self, location: Location, caller: &Caller) {
        let stored = &mut self.stored;
        let moved_by_player = stored.seat_of(caller.id()).is_some();
        for player in &mut stored.players {
            let is_rival = player.user().is_some_and(|user| user != caller.id());
            player.left_behind = moved_by_player && is_rival;
            if player.left_behind && !player.is_claimable() {
                player.resends += 1;
            }
        }
        stored.placement = None;
        stored.location = Location { server: stored.location.server, ..location };
        self.unpark();
        if self.stored.stage == Stage::Playing {
            self.service_events.push(ServiceEvent::Moved);
        }
        if caller.moderator {
            self.notify(Notification::Moderated { by: caller.id(), act: ServiceEvent::Moved });
        }
    }
}
