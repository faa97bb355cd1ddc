//! One simulated game.

use std::fmt;
use std::str::FromStr;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use strum::VariantArray;

use super::usage::Usage;
use crate::ai::Level;
use crate::rules::{Choice, Class, Dice, Event, Format, Game, Position, Prompt, Rules, Seat, View};

/// A game that is still going after so many choices is given up as unfinished.
const MOST_DECISIONS: u64 = 1_000_000;

/// One entry of `--seats`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Player {
    Computer(Level),
    /// Moves as `normal` does and keeps the default orders, but opens every turn with Roll.
    RollOnly,
}

impl Player {
    const ROLL_ONLY: &str = "roll-only";

    fn level(self) -> Level {
        match self {
            Self::Computer(level) => level,
            Self::RollOnly => Level::Normal,
        }
    }

    fn pick(self, view: View<'_>, choices: &[Choice], rng: &mut ChaCha8Rng) -> usize {
        if self == Self::RollOnly
            && view.prompt() == Some(Prompt::Turn)
            && let Some(roll) = choices.iter().position(|choice| *choice == Choice::Roll)
        {
            return roll;
        }
        self.level().pick(view, choices, rng)
    }
}

impl FromStr for Player {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        if name.eq_ignore_ascii_case(Self::ROLL_ONLY) {
            return Ok(Self::RollOnly);
        }
        let unknown = "the players are random, easy, normal, hard and roll-only";
        name.parse().map(Self::Computer).map_err(|_| unknown)
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Computer(level) => level.into(),
            Self::RollOnly => Self::ROLL_ONLY,
        })
    }
}

/// What all the games of a run have in common.
pub(super) struct Setup {
    pub rules: Rules,
    pub format: Format,
    pub players: Vec<Player>,
    pub seed: u64,
}

/// How one game went.
pub(super) struct Outcome {
    pub classes: Vec<Class>,
    /// Nobody, if the game was given up.
    pub winner: Option<Winner>,
    pub rounds: u16,
    pub decisions: u64,
    pub usage: Usage,
}

/// Who won, in each of the ways that wins are counted.
#[derive(Clone, Copy)]
pub(super) struct Winner {
    /// Its index in [`Setup::players`].
    pub player: usize,
    /// Its place in the turn order, from 0.
    pub place: usize,
    pub class: Class,
}

impl Setup {
    /// Plays the game with this number, which with the seed decides everything about it. `observe`
    /// sees the opening, and what comes of each choice.
    pub fn play(
        &self,
        number: u32,
        mut observe: impl FnMut(&Position, &[Event]) -> anyhow::Result<()>,
    ) -> anyhow::Result<Outcome> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(number.into());
        let mut classes = Class::VARIANTS.to_vec();
        classes.shuffle(&mut rng);
        classes.truncate(self.players.len());
        let mut entries: Vec<_> = (0..self.players.len()).collect();
        entries.shuffle(&mut rng);

        let sheets: Vec<_> = classes.iter().map(|class| self.rules.ready_made(*class)).collect();
        let (mut game, events) =
            Game::with_rules(self.rules, self.format, &sheets, Dice::seeded(rng.random()))?;
        observe(game.position(), &events)?;
        let mut seated = enum_map::EnumMap::<Seat, usize>::default();
        for (seat, entry) in game.position().seats_from(Seat::Red).zip(entries) {
            seated[seat] = entry;
            *game.orders_mut(seat) = self.players[entry].level().orders();
        }

        let (mut decisions, mut usage, mut list) = (0, Usage::default(), Vec::new());
        while decisions < MOST_DECISIONS
            && let Some((seat, _)) = game.waiting().next()
        {
            let player = self.players[seated[seat]];
            let events = game.apply_picked(seat, &mut list, |view, choices| {
                player.pick(view, choices, &mut rng)
            })?;
            decisions += 1;
            events.iter().for_each(|event| usage.count(event));
            observe(game.position(), &events)?;
        }

        let position = game.position();
        let winner = position.winner().map(|winner| Winner {
            player: seated[winner],
            place: position.seats().take_while(|seat| *seat != winner).count(),
            class: position[winner].sheet.class,
        });
        Ok(Outcome { classes, winner, rounds: position.round, decisions, usage })
    }
}
