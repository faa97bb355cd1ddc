//! `play`: the whole game in a terminal, against computer players.

mod board;
mod menu;
mod session;

use std::io::{self, ErrorKind};
use std::iter;
use std::path::PathBuf;

use anyhow::ensure;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use strum::VariantArray;

use self::session::Session;
use super::edition::RulesArgs;
use super::names::one_of;
use crate::ai::Level;
use crate::rules::{Class, Dice, Format, Game, Seat};

#[derive(clap::Args)]
pub(super) struct Args {
    /// How many pieces must come home: one, two or all four
    #[arg(long, default_value = "quick", value_parser = one_of::<Format>(), ignore_case = true)]
    format: Format,

    #[command(flatten)]
    edition: RulesArgs,

    /// Your class
    #[arg(long, default_value = "archer", value_parser = one_of::<Class>(), ignore_case = true)]
    class: Class,

    /// One to three computer players, separated by commas
    #[arg(
        long,
        default_value = "normal,normal,normal",
        value_delimiter = ',',
        value_parser = one_of::<Level>(),
        ignore_case = true,
        value_name = "LEVELS"
    )]
    opponents: Vec<Level>,

    /// Deals the same game as an earlier one with this seed [default: a random one]
    #[arg(long)]
    seed: Option<u64>,

    /// Where the picture of the board is kept up to date
    #[arg(long, default_value = "ludo-board.png", value_name = "FILE")]
    png: PathBuf,
}

/// Plays one game on standard input and output. The person is Red.
pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let Args { format, edition, class, opponents, seed, png } = args;
    let rules = edition.rules()?;
    let count = opponents.len();
    ensure!((1..=3).contains(&count), "--opponents takes one to three players, not {count}");

    let seed = seed.unwrap_or_else(|| rand::random::<u32>().into());
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut others: Vec<_> =
        Class::VARIANTS.iter().copied().filter(|other| *other != class).collect();
    others.shuffle(&mut rng);
    let sheets: Vec<_> = iter::once(class)
        .chain(others)
        .take(count + 1)
        .map(|class| rules.ready_made(class))
        .collect();
    let (mut game, opening) = Game::with_rules(rules, format, &sheets, Dice::seeded(rng.random()))?;

    let rivals = game.position().seats_from(Seat::Red).skip(1).zip(opponents).collect::<Vec<_>>();
    for &(seat, level) in &rivals {
        *game.orders_mut(seat) = level.orders();
    }
    let session = Session::new(game, &rivals, rng, png, io::stdin().lock(), io::stdout().lock());
    match session.play(seed, opening) {
        // A broken pipe, as with `| head`, is not an error.
        Err(error)
            if error
                .downcast_ref()
                .is_some_and(|e: &io::Error| e.kind() == ErrorKind::BrokenPipe) =>
        {
            Ok(())
        }
        outcome => outcome,
    }
}
