//! A game in the terminal as a value: all that a saved file holds.

use std::collections::BTreeSet;
use std::iter;

use anyhow::Context;
use enum_map::EnumMap;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::ai::{self, Level};
use crate::rules::{Choice, Class, Dice, Event, Format, Game, Rules, Seat};

/// The person's seat.
pub(super) const YOU: Seat = Seat::Red;

/// Saved files hold this, so a new field needs a serde default.
#[derive(Serialize, Deserialize)]
pub(super) struct Progress {
    pub game: Game,
    pub seed: u64,
    /// The computer in each seat that has one.
    levels: EnumMap<Seat, Option<Level>>,
    pub history: Vec<Event>,
    /// Where the person's last choice begins in `history`, or `None` before their first.
    last_choice: Option<usize>,
    pub tips_given: BTreeSet<String>,
}

impl Progress {
    /// Deals a game in which every party has a different class.
    pub fn deal(
        rules: Rules,
        format: Format,
        class: Class,
        opponents: &[Level],
        seed: u64,
    ) -> anyhow::Result<Self> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut others: Vec<_> =
            Class::VARIANTS.iter().copied().filter(|other| *other != class).collect();
        others.shuffle(&mut rng);
        let classes = iter::once(class).chain(others).take(opponents.len() + 1);
        let sheets: Vec<_> = classes.map(|class| rules.ready_made(class)).collect();
        let (mut game, history) =
            Game::with_rules(rules, format, &sheets, Dice::seeded(rng.random()))?;

        let mut levels = EnumMap::default();
        for (seat, &level) in game.position().seats_from(YOU).skip(1).zip(opponents) {
            levels[seat] = Some(level);
            *game.orders_mut(seat) = level.orders();
        }
        Ok(Self { game, seed, levels, history, last_choice: None, tips_given: BTreeSet::new() })
    }

    /// Plays the computers' choices. Returns whether the game then waits for the person.
    pub fn play_computers(&mut self) -> anyhow::Result<bool> {
        while let Some((seat, _)) = self.game.waiting().next() {
            let Some(level) = self.levels[seat] else { return Ok(true) };
            let choice = ai::choose(self.game.view(seat), level, self.computer_seed());
            let choice = choice.context("a computer player has no legal choice")?;
            self.history.extend(self.game.apply(seat, choice)?);
        }
        Ok(false)
    }

    /// It follows from what is saved, so neither a hint nor a break changes what the computers do.
    pub fn computer_seed(&self) -> u64 {
        self.seed.rotate_left(32) ^ self.history.len() as u64
    }

    pub fn choose(&mut self, choice: Choice) -> anyhow::Result<()> {
        let events = self.game.apply(YOU, choice)?;
        self.record(events);
        Ok(())
    }

    pub fn resign(&mut self) -> anyhow::Result<()> {
        let events = self.game.resign(YOU)?;
        self.record(events);
        Ok(())
    }

    fn record(&mut self, events: Vec<Event>) {
        self.last_choice = Some(self.history.len());
        self.history.extend(events);
    }

    /// Whether the person has made any choice.
    pub fn has_begun(&self) -> bool {
        self.last_choice.is_some()
    }

    /// The person's last choice, and all that has happened since.
    pub fn news(&self) -> &[Event] {
        self.history.get(self.last_choice.unwrap_or(0)..).unwrap_or_default()
    }
}
