//! The command line: subcommands and configuration.

mod play;
mod simulate;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// An unofficial Discord bot for Ludicrous Ludo. With no subcommand, it runs the bot.
#[derive(Parser)]
#[command(version)]
struct Cli {
    /// The configuration file [default: config.toml, if there is one]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,

    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a game in this terminal against computer players. It needs no Discord account
    Play(play::Args),
    /// Play games between computer players, and report who won and what was used
    Simulate(simulate::Simulate),
}

/// Runs the command that the process was started with.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let outcome: anyhow::Result<()> = match cli.command {
        None => Err(anyhow::anyhow!("name a subcommand")),
        Some(Command::Play(args)) => play::run(args),
        Some(Command::Simulate(simulate)) => simulate.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
