//! The release binary under load, through the stand-in for Discord. It needs Linux's `/proc`.
//!
//! `docs/load.md` has the method and the figures.

mod crowd;
mod gauge;
mod seed;

// The tests' own, and public as only they use all of it.
#[doc(hidden)]
#[path = "../../tests/bot/player.rs"]
pub mod player;
#[doc(hidden)]
#[path = "../../tests/bot/scene.rs"]
pub mod scene;
#[doc(hidden)]
#[path = "../../tests/standin/mod.rs"]
pub mod standin;

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::{Parser, value_parser};

use crowd::{Crowd, Demand};
use gauge::{Process, percentile};
use player::Style;
use scene::Scene;
use seed::Specimens;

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
    /// How long that rate is kept up in each style of play. A flood lasts a third as long
    #[arg(long, default_value_t = 15, value_parser = value_parser!(u64).range(1..=120))]
    seconds: u64,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

// On one thread, the stand-in can never take more than one core from the bot.
#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let options = Options::parse();
    // Not the system's temporary folder, which may be memory and so make every commit free.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let database = folder.path().join("ludo.db");

    let specimens = Specimens::play().await?;
    println!("{specimens}");
    for &games in &options.games {
        measure(&options, &specimens, &database, games).await?;
    }
    Ok(())
}

/// Grows the database to so many `games`, and prints how a bot fares with it.
async fn measure(
    options: &Options,
    specimens: &Specimens,
    database: &Path,
    games: usize,
) -> Result<()> {
    let names: Vec<_> = (0..PLAYED * 4).map(|number| format!("player{number}")).collect();
    let mut scene = Scene::offline(&names.iter().map(String::as_str).collect::<Vec<_>>()).await;
    scene.discord.drop_files();
    scene.bot.env("LUDO_DATABASE", &database.to_string_lossy());
    // Its first start makes the schema.
    scene.bot.restart().await;
    scene.bot.terminate().await;

    let began = Instant::now();
    let channels = specimens.multiply(database, games, &scene).await?;
    let megabytes = database.metadata()?.len() / 1_000_000;
    println!("\n{games} stored games ({megabytes} MB, seeded in {:.0?})", began.elapsed());

    let mut starts = Vec::new();
    for _ in 0..STARTS {
        let began = Instant::now();
        scene.bot.restart().await;
        starts.push(began.elapsed());
        scene.bot.kill().await;
    }
    let (median, slowest) = (percentile(&mut starts, 50), percentile(&mut starts, 100));
    println!("  start to ready: median {median:.1?}, slowest {slowest:.1?}");

    scene.bot.restart().await;
    let bot = Process(scene.bot.pid());
    tokio::time::sleep(IDLE).await;
    println!("  resident, idle: {:.0} MB", bot.resident()?);

    let mut crowd = Crowd::gather(&scene, &channels, bot).await;
    let time = Duration::from_secs(options.seconds);
    for (demand, time) in [(Demand::Steady(options.rate), time), (Demand::Flood, time / 3)] {
        for style in [Style::Plain, Style::Keen] {
            println!("  {demand:?}, {style:?}:\n{}", crowd.play(style, demand, time).await?);
        }
    }
    tokio::time::sleep(IDLE).await;
    println!("  resident, idle again: {:.0} MB", bot.resident()?);

    ensure!(scene.bot.terminate().await.success(), "the bot did not stop in good order");
    let log = scene.bot.log();
    let trouble = log.lines().find(|line| line.contains("WARN") || line.contains("ERROR"));
    ensure!(trouble.is_none(), "the bot logged: {}", trouble.unwrap_or_default());
    Ok(())
}
