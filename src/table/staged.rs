//! A sitting around any game, with no database, for the tests of what is shown.

use super::draft::Draft;
use super::{
    ChannelId, GameId, Holder, Pace, Person, Player, ServerId, Sitting, Stage, UserId, Venue,
};
use crate::rules::Game;
use crate::store::Moment;

impl Sitting {
    /// People play `game`. Each has `name`, and every id is as long as an id can be.
    pub fn staged(game: &Game, name: &str) -> Self {
        let (position, now) = (game.position(), Moment(1 << 41));
        let (server, channel) = (Some(ServerId(u64::MAX)), ChannelId(u64::MAX));
        let venue = Venue { server, channel, label: name.repeat(3) };
        let mut sitting = Self::lobby(venue, position.format, Some(Pace::default()), now);
        for (index, seat) in (0..).zip(position.seats()) {
            let id = UserId(u64::MAX - index);
            let holder = Holder::Person(Person { id, name: name.into(), username: name.into() });
            sitting
                .players
                .push(Player { seat, ..Player::new(holder, position[seat].sheet, None) });
        }
        (sitting.id, sitting.stage) = (GameId(u64::MAX), Stage::Playing);
        let mut draft = Draft::new(sitting.with_game(game.clone()), now);
        draft.settle();
        draft.sitting
    }

    /// The same people and questions, around another game.
    pub fn with_game(&self, game: Game) -> Self {
        Self { game: Some(game), ..self.clone() }
    }
}
