//! A stored game built around any `Game`, with no database, for lessons, the doctor and the
//! tests of pages.

use super::pace::Pace;
use super::player::{Holder, Person, Player};
use super::stage::Stage;
use super::stored_game::{Location, StoredGame};
use super::update::GameUpdate;
use crate::ai::Level;
use crate::rules::{Game, Seat};
use crate::store::{ChannelId, GameId, Moment, ServerId, UserId};

impl StoredGame {
    /// People play `game`. Each has `name`, and every id is as long as an id can be.
    pub fn fixture(game: &Game, name: &str) -> Self {
        let (position, now) = (game.position(), Moment(1 << 41));
        let (server, channel) = (Some(ServerId(u64::MAX)), ChannelId(u64::MAX));
        let location = Location { server, channel, label: name.repeat(3) };
        let mut stored =
            Self::lobby(location, position.rules(), position.format, Some(Pace::default()), now);
        for (index, seat) in (0..).zip(position.seats()) {
            let id = UserId(u64::MAX - index);
            let holder = Holder::Person(Person { id, name: name.into(), username: name.into() });
            stored.players.push(Player { seat, ..Player::new(holder, position[seat].sheet, None) });
        }
        stored.id = GameId(u64::MAX);
        stored.playing(game)
    }

    /// `person` plays `own_seat` of `game` against computers, with no deadline.
    pub fn staged(game: &Game, own_seat: Seat, person: &Person) -> Self {
        let position = game.position();
        let location = Location { server: None, channel: ChannelId(1), label: String::new() };
        let mut stored = Self::lobby(location, position.rules(), position.format, None, Moment(0));
        for seat in position.seats() {
            let holder = match seat == own_seat {
                true => Holder::Person(person.clone()),
                false => Holder::Computer(Level::Easy),
            };
            stored.players.push(Player { seat, ..Player::new(holder, position[seat].sheet, None) });
        }
        stored.playing(game)
    }

    fn playing(self, game: &Game) -> Self {
        let now = self.changed_at;
        let stored = Self { stage: Stage::Playing, game: Some(game.clone()), ..self };
        let mut update = GameUpdate::new(stored, now);
        update.finalize();
        update.stored
    }

    /// The lobby that this game was started from.
    pub fn as_lobby(&self) -> Self {
        Self { stage: Stage::Lobby, game: None, ..self.clone() }
    }

    /// The same people and questions, around another game.
    #[cfg(test)]
    pub fn with_game(&self, game: Game) -> Self {
        Self { rules: game.position().rules(), game: Some(game), ..self.clone() }
    }
}
