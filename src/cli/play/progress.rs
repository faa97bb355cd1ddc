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
use crate::review::{Replay, Step};
use crate::rules::{Choice, Class, Dice, Event, Format, Game, Orders, Rules, Seat};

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
    /// All that was done to the game, for its review.
    steps: Vec<Step>,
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
        let dice = Dice::seeded(rng.random());
        let (game, history) = Game::with_rules(rules, format, &sheets, dice.clone())?;

        let (levels, last_choice, tips_given) = Default::default();
        let steps = vec![Step::Dealt(dice.into())];
        let mut progress = Self { game, seed, levels, history, last_choice, tips_given, steps };
        for (seat, &level) in progress.game.position().seats_from(YOU).skip(1).zip(opponents) {
            progress.levels[seat] = Some(level);
            progress.set_orders(seat, level.orders());
        }
        Ok(progress)
    }

    pub fn set_orders(&mut self, seat: Seat, orders: Orders) {
        *self.game.orders_mut(seat) = orders;
        self.steps.push(Step::Orders(seat, orders));
    }

    pub fn replay(&self) -> Option<Replay> {
        Replay::new(&self.steps, self.game.position())
    }

    /// Plays the computers' choices. Returns whether the game then waits for the person.
    pub fn play_computers(&mut self) -> anyhow::Result<bool> {
        while let Some((seat, _)) = self.game.waiting().next() {
            let Some(level) = self.levels[seat] else { return Ok(true) };
            let choice = ai::choose(self.game.view(seat), level, self.computer_seed());
            let choice = choice.context("a computer player has no legal choice")?;
            self.history.extend(self.game.apply(seat, choice)?);
            self.steps.push(Step::Computed(seat, choice));
        }
        Ok(false)
    }

    /// It follows from what is saved, so neither a hint nor a break changes what the computers do.
    fn computer_seed(&self) -> u64 {
        self.seed.rotate_left(32) ^ self.history.len() as u64
    }

    pub fn choose(&mut self, choice: Choice) -> anyhow::Result<()> {
        let events = self.game.apply(YOU, choice)?;
        self.record(Step::Chose(YOU, choice), events);
        Ok(())
    }

    pub fn resign(&mut self) -> anyhow::Result<()> {
        let events = self.game.resign(YOU)?;
        self.record(Step::Resigned(YOU), events);
        Ok(())
    }

    fn record(&mut self, step: Step, events: Vec<Event>) {
        self.steps.push(step);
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
