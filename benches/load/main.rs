//! The release binary under load, through the stand-in for Discord. It needs Linux's `/proc`.
//!
//! `docs/load.md` has the method and the figures.

mod generator;
mod process_stats;
mod samples;
mod standings;

// Shared with the tests. They are `pub` so that the parts unused here cause no warning.
#[doc(hidden)]
#[path = "../../tests/bot/harness.rs"]
pub mod harness;
#[doc(hidden)]
#[path = "../../tests/bot/player.rs"]
pub mod player;
#[doc(hidden)]
#[path = "../../tests/standin/mod.rs"]
pub mod standin;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::{Parser, value_parser};

use generator::{Load, LoadGenerator};
use harness::Harness;
use player::PlayStyle;
use process_stats::{Process, percentile};
use samples::SampleGames;
use standin::SEED_WARNING;

/// How many of the stored games are played during a measurement, each by four people.
const PLAYED: usize = 200;
const STARTS: usize = 9;
/// How long the bot is left alone before its idle memory is read.
const IDLE: Duration = Duration::from_secs(1);

#[derive(Parser)]
struct Options {
    /// The sizes to which the database grows, each at least 1,000 more than the last
    #[arg(long, value_delimiter = ',', default_value = "1000,10000,100000")]
    games: Vec<usize>,
    /// The turns that are begun each second
    #[arg(long, default_value_t = 50, value_parser = value_parser!(u32).range(1..=1000))]
    rate: u32,
    /// How many seconds that rate lasts in each play style. Saturation lasts a third as long
    #[arg(long, default_value_t = 15, value_parser = value_parser!(u64).range(1..=120))]
    seconds: u64,
    /// Another build of the bot, such as the last release, to measure beside this one
    #[arg(long, value_name = "BINARY")]
    beside: Option<PathBuf>,
    /// Measure only the standings, which takes a few seconds
    #[arg(long)]
    standings: bool,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

// Single-threaded, so that the stand-in never takes more than one core from the bot.
#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let options = Options::parse();
    // Avoid the system's temporary folder: it may be in memory, where commits cost nothing.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    standings::measure(folder.path()).await?;
    if options.standings {
        return Ok(());
    }
    let mut binaries = vec![("This build", PathBuf::from(env!("CARGO_BIN_EXE_ludicrous-ludo")))];
    if let Some(other) = &options.beside {
        ensure!(other.is_file(), "{} is not a file", other.display());
        binaries.push(("The other build", std::path::absolute(other)?));
    }

    let mut builds = Vec::new();
    for (name, binary) in binaries {
        let samples = SampleGames::play(&binary).await?;
        println!("{name}: {samples}");
        let database = folder.path().join(format!("ludo-{}.db", builds.len()));
        builds.push(Build { name, binary, samples, database });
    }
    // The builds take turns at each size, so that a change in the machine's speed affects both.
    for &games in &options.games {
        for build in &builds {
            measure(&options, build, games).await?;
        }
    }
    Ok(())
}

/// A binary to measure. Each plays its own sample games and has its own database, as an older one
/// cannot read what a newer one stores.
struct Build {
    name: &'static str,
    binary: PathBuf,
    samples: SampleGames,
    database: PathBuf,
}

/// Grows a build's database to `games` games, measures it, and prints the results.
async fn measure(options: &Options, build: &Build, games: usize) -> Result<()> {
    let Build { name, binary, samples, database } = build;
    let names: Vec<_> = (0..PLAYED * 4).map(|number| format!("player{number}")).collect();
    let mut harness = Harness::offline(&names.iter().map(String::as_str).collect::<Vec<_>>()).await;
    harness.discord.discard_file_contents();
    harness.bot.use_binary(binary.clone());
    harness.bot.env("LUDO_DATABASE", &database.to_string_lossy());
    // The first start creates the schema.
    harness.bot.restart().await;
    harness.bot.terminate().await;

    let began = Instant::now();
    let channels = samples.fill_database(database, games, &harness).await?;
    let megabytes = database.metadata()?.len() / 1_000_000;
    println!("\n{name}: {games} stored games ({megabytes} MB, filled in {:.0?})", began.elapsed());

    let mut starts = Vec::new();
    for _ in 0..STARTS {
        let began = Instant::now();
        harness.bot.restart().await;
        starts.push(began.elapsed());
        harness.bot.kill().await;
    }
    let (median, slowest) = (percentile(&mut starts, 50), percentile(&mut starts, 100));
    println!("  start to ready: median {median:.1?}, slowest {slowest:.1?}");

    harness.bot.restart().await;
    let bot = Process(harness.bot.pid());
    tokio::time::sleep(IDLE).await;
    println!("  resident, idle: {:.0} MB", bot.resident()?);

    let mut generator = LoadGenerator::new(&harness, &channels, bot).await;
    let time = Duration::from_secs(options.seconds);
    for (load, time) in [(Load::Steady(options.rate), time), (Load::Saturated, time / 3)] {
        for style in [PlayStyle::RollOnly, PlayStyle::ActPanel] {
            println!("  {load:?}, {style:?}:\n{}", generator.play(style, load, time).await?);
        }
    }
    tokio::time::sleep(IDLE).await;
    println!("  resident, idle again: {:.0} MB", bot.resident()?);

    ensure!(harness.bot.terminate().await.success(), "the bot did not stop in good order");
    let log = harness.bot.log();
    let mut lines = log.lines().filter(|line| !line.contains(SEED_WARNING));
    let problem = lines.find(|line| line.contains("WARN") || line.contains("ERROR"));
    ensure!(problem.is_none(), "the bot logged: {}", problem.unwrap_or_default());
    Ok(())
}
