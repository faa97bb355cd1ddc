//! `simulate`: computers play each other, to measure the players and the game's balance.

mod frames;
mod play;
mod report;
mod totals;
mod usage;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use strum::VariantArray;

use super::edition::EditionArg;
use crate::rules::{Format, Seat};
use frames::Frames;
use play::{Player, Setup};
use totals::Totals;

/// The arguments of `simulate`.
#[derive(clap::Args)]
pub(super) struct Simulate {
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,

    /// The same seed gives the same games
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// quick, standard or full
    #[arg(long, value_name = "F", default_value = "quick", value_parser = format)]
    format: Format,

    #[command(flatten)]
    edition: EditionArg,

    /// Two to four of random, easy, normal, hard and roll-only (a normal player that never acts)
    #[arg(long, value_delimiter = ',', default_value = "normal,normal,normal,normal")]
    seats: Vec<Player>,

    /// Print one JSON object in place of the tables
    #[arg(long)]
    json: bool,

    /// Also write the board after every turn, as PNG files in this folder
    #[arg(long, value_name = "DIR")]
    frames: Option<PathBuf>,
}

fn format(name: &str) -> Result<Format, &'static str> {
    let named = Format::VARIANTS.iter().copied().find(|one| name.eq_ignore_ascii_case(one.into()));
    named.ok_or("the formats are quick, standard and full")
}

impl Simulate {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let count = self.seats.len();
        ensure!(
            Seat::for_players(count).is_some(),
            "--seats needs two to four players, not {count}"
        );
        if let Some(folder) = &self.frames {
            std::fs::create_dir_all(folder)
                .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        }
        let setup = Setup {
            rules: self.edition.rules(),
            format: self.format,
            players: self.seats,
            seed: self.seed,
        };

        // It draws on standard error, and only if that is a terminal.
        let style =
            ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left")?;
        let progress = ProgressBar::new(self.games.into()).with_style(style);
        let totals = (0..self.games)
            .into_par_iter()
            .try_fold(Totals::default, |mut totals, number| {
                let mut frames = self.frames.as_deref().map(|folder| Frames::new(folder, number));
                totals.add(&setup.play(number, |position, events| match &mut frames {
                    Some(frames) => frames.observe(position, events),
                    None => Ok(()),
                })?);
                progress.inc(1);
                anyhow::Ok(totals)
            })
            .try_reduce(Totals::default, |one, other| Ok(one.merge(other)));
        progress.finish_and_clear();

        let report = if self.json {
            report::json(&setup, &totals?)?
        } else {
            report::tables(&setup, &totals?)
        };
        match writeln!(io::stdout(), "{report}") {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written.context("cannot print the report"),
        }
    }
}
