//! `simulate`: computers play each other, to measure the players and the game's balance.

mod autopilot;
mod frames;
mod outcome;
mod parallel;
mod party;
mod play;
mod player;
mod rate;
mod report;
mod study;
mod totals;
mod usage;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use strum::VariantArray;

use super::edition::RulesArgs;
use crate::rules::{Format, Seat};
use frames::Frames;
use outcome::Outcome;
use parallel::sum_games;
use play::Setup;
use player::Player;
use study::Study;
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
    rules: RulesArgs,

    /// Two to four of random, easy, normal and hard, or of the limited players roll-only,
    /// no-attacks, no-building and autopilot
    #[arg(long, value_delimiter = ',', default_value = "normal,normal,normal,normal")]
    seats: Vec<Player>,

    /// The party of the first of --seats, such as druid,constitution=2,luck=2,engineering=-2
    #[arg(long, value_name = "PARTY")]
    first_party: Option<String>,

    /// Run an experiment in place of the usual report
    #[arg(long, conflicts_with_all = ["frames", "first_party"])]
    study: Option<Study>,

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
        let rules = self.rules.rules()?;
        let first_party = self.first_party.as_deref().map(|text| party::parse(rules, text));
        let first_party = first_party.transpose().context("--first-party")?;
        let players = self.seats.clone();
        let setup = Setup { rules, format: self.format, players, first_party, seed: self.seed };

        let report = match self.study {
            Some(study) => {
                let findings = study.run(&setup, self.games)?;
                if self.json { findings.json.to_string() } else { findings.text }
            }
            None if self.json => report::json(&setup, &self.play(&setup)?)?,
            None => report::tables(&setup, &self.play(&setup)?),
        };
        match writeln!(io::stdout(), "{report}") {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written.context("cannot print the report"),
        }
    }

    fn play(&self, setup: &Setup) -> anyhow::Result<Totals> {
        if let Some(folder) = &self.frames {
            std::fs::create_dir_all(folder)
                .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        }
        sum_games(self.games, |number, totals: &mut Totals| {
            let mut frames = self.frames.as_deref().map(|folder| Frames::new(folder, number));
            let outcome = Outcome::of_game(setup, number, |position, events| match &mut frames {
                Some(frames) => frames.observe(position, events),
                None => Ok(()),
            })?;
            totals.record(&outcome);
            Ok(())
        })
    }
}
