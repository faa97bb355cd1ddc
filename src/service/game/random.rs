//! The randomness that decides games: dice, computer players' choices and their classes.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::stored_game::StoredGame;
use crate::rules::{Dice, View};

/// Where that randomness comes from.
#[derive(Debug, Clone, Copy)]
pub enum Randomness {
    /// The operating system. Nobody can predict it.
    System,
    /// A seed, for tests. Each value is derived from the seed and the game's state, with no shared
    /// generator, so a restart or the order in which tasks run changes nothing.
    Seeded(u64),
}

/// Keeps the values that one game draws for different uses independent.
enum Purpose {
    Dice,
    Class,
    Choice,
    Draw,
    Table,
}

impl Randomness {
    /// The dice for a game that is starting.
    pub(in crate::service) fn dice(self, stored: &StoredGame) -> Dice {
        match self {
            Self::System => Dice::unpredictable(),
            Self::Seeded(_) => Dice::seeded(self.rng(stored, Purpose::Dice, 0).random()),
        }
    }

    /// The generator that picks a class for the next computer to be seated.
    pub(in crate::service) fn class_rng(self, stored: &StoredGame) -> ChaCha8Rng {
        self.rng(stored, Purpose::Class, stored.players.len() as u64)
    }

    /// The seed for a computer's choice in `view`.
    pub(in crate::service) fn choice_seed(self, stored: &StoredGame, view: View<'_>) -> u64 {
        let round = u64::from(view.position().round);
        let situation = (round << 32) | ((view.seat() as u64) << 24) | view.choices().len() as u64;
        self.rng(stored, Purpose::Choice, situation).random()
    }

    /// The generator that numbers the people of a tournament.
    pub(in crate::service) fn draw_rng(self, tournament: u32) -> ChaCha8Rng {
        self.keyed_rng(Purpose::Draw, [tournament.into(), 0, 0])
    }

    /// The generator that deals the classes at one of a tournament's tables.
    pub(in crate::service) fn table_rng(self, tournament: u32, table: usize) -> ChaCha8Rng {
        self.keyed_rng(Purpose::Table, [tournament.into(), table as u64, 0])
    }

    fn rng(self, stored: &StoredGame, purpose: Purpose, situation: u64) -> ChaCha8Rng {
        // A practice game starts before it has an id, so only `rematch_of` sets a rematch apart.
        let previous = stored.rematch_of.map_or(0, |game| game.0);
        self.keyed_rng(purpose, [stored.id.0, previous, situation])
    }

    fn keyed_rng(self, purpose: Purpose, [first, second, third]: [u64; 3]) -> ChaCha8Rng {
        let Self::Seeded(seed) = self else { return ChaCha8Rng::from_seed(rand::random()) };
        let words = [seed, first, second, third].map(u64::to_le_bytes);
        let mut key = [0; 32];
        key.copy_from_slice(words.as_flattened());
        let mut rng = ChaCha8Rng::from_seed(key);
        rng.set_stream(purpose as u64);
        rng
    }
}
