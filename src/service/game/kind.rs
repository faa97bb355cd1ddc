//! What a game's result counts for, and the record of who has left it.

use serde::{Deserialize, Serialize};

use super::history::ServiceEvent;
use super::player::{Absence, Person};
use super::stored_game::StoredGame;
use super::update::GameUpdate;
use crate::rules::Seat;
use crate::service::Result;
use crate::store::UserId;

/// What a game's result counts for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GameKind {
    #[default]
    Rated,
    /// It counts in its players' games and wins, but moves no rating.
    Unrated,
    /// It is rated, and has no hints.
    Tournament,
}

impl GameKind {
    /// The kind of a rematch.
    pub(in crate::service) fn for_rematch(self) -> Self {
        if self == Self::Tournament { Self::Rated } else { self }
    }
}

/// A person whose seat has gone to someone else. The game's result is still theirs.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct FormerPlayer {
    pub person: Person,
    pub seat: Seat,
    pub absence: Option<Absence>,
    /// Whether they ever made a choice in a turn of their own.
    pub has_chosen: bool,
    /// The number of the history entry in which the seat changed hands.
    pub entry: u32,
}

impl StoredGame {
    /// Whether its result can move a rating, which takes two people.
    pub fn is_rated(&self) -> bool {
        self.kind != GameKind::Unrated && self.users().len() + self.former_players.len() > 1
    }

    /// The people who had a seat and have none now, each once.
    pub(in crate::service) fn former_users(&self) -> Vec<UserId> {
        let mut users: Vec<_> = self.former_players.iter().map(|former| former.person.id).collect();
        users.retain(|user| self.seat_of(*user).is_none());
        users.sort();
        users.dedup();
        users
    }
}

impl GameUpdate {
    /// Remembers the person whose seat this change gives away.
    pub(super) fn record_former_player(&mut self, seat: Seat) {
        let Some(player) = self.stored.player(seat) else { return };
        let Some(person) = player.person().cloned() else { return };
        let (absence, has_chosen) = (player.absence, player.last_turn.is_some());
        let entry = self.stored.entries;
        self.stored.former_players.push(FormerPlayer { person, seat, absence, has_chosen, entry });
    }

    /// Tells the other players that `seat` asked for a hint, once in a turn.
    pub fn record_hint(&mut self, seat: Seat) -> Result<()> {
        let turn = self.stored.turn();
        if std::mem::replace(&mut self.player(seat)?.hinted, turn) != turn {
            self.service_events.push(ServiceEvent::Hinted(seat));
        }
        Ok(())
    }
}
