//! `play`: the whole game in a terminal, against computer players.

mod board;
mod look_up;
mod menu;
mod picture;
mod progress;
mod review;
mod save;
mod screen;
mod session;
mod story;
mod wrap;

use std::io::{self, ErrorKind};
use std::path::PathBuf;

use anyhow::ensure;

use self::progress::Progress;
use self::save::SaveFile;
use self::session::Session;
use super::edition::RulesArgs;
use super::names::one_of;
use crate::ai::Level;
use crate::rules::{Class, Format};

#[derive(clap::Args)]
pub(super) struct Args {
    /// How many pieces must come home: one, two or all four
    #[arg(long, default_value = "quick", value_parser = one_of::<Format>(), ignore_case = true)]
    format: Format,

    #[command(flatten)]
    rules: RulesArgs,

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

    /// Go on with a game that was saved in this file
    #[arg(
        long,
        visible_alias = "resume",
        value_name = "FILE",
        conflicts_with_all = ["format", "rules", "edition", "class", "opponents", "seed"]
    )]
    load: Option<PathBuf>,

    /// Where the picture of the board is kept up to date
    #[arg(long, default_value = "ludo-board.png", value_name = "FILE")]
    png: PathBuf,
}

/// Plays one game on standard input and output. The person is Red.
pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let Args { format, rules, class, opponents, seed, load, png } = args;
    let (save_file, progress) = if let Some(path) = load {
        let (file, progress) = SaveFile::load(&path)?;
        (Some(file), progress)
    } else {
        let count = opponents.len();
        ensure!((1..=3).contains(&count), "--opponents takes one to three players, not {count}");
        let seed = seed.unwrap_or_else(|| rand::random::<u32>().into());
        (None, Progress::deal(rules.rules()?, format, class, &opponents, seed)?)
    };
    let (input, out) = (io::stdin().lock(), io::stdout().lock());
    let session = Session { progress, save_file, png, input, out };
    match session.play() {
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
