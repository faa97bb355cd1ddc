//! The command line: subcommands and configuration.

mod bot;
mod config;
mod edition;
mod maintenance;
mod monitor;
mod play;
mod set_aside;
mod simulate;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use config::Config;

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
    /// Validate the configuration without connecting, and print all of it but the token
    Check,
    /// Copy the database to a new file, even while the bot runs
    Backup {
        /// Where to write the copy
        file: PathBuf,
    },
    /// List, restore or delete the games that were set aside as damaged. Stop the bot first
    SetAside {
        #[command(subcommand)]
        action: Option<set_aside::Action>,
    },
}

/// Runs the command that the process was started with.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let config = || Config::load(cli.config.as_deref());
    let outcome = match cli.command {
        None => config().and_then(|config| bot::run(&config)),
        Some(Command::Play(args)) => play::run(args),
        Some(Command::Simulate(simulate)) => simulate.run(),
        Some(Command::Check) => config().and_then(|config| maintenance::check(&config)),
        Some(Command::SetAside { action }) => config()
            .and_then(|config| set_aside::run(&config, action.unwrap_or(set_aside::Action::List))),
        Some(Command::Backup { file }) => {
            config().and_then(|config| maintenance::backup(&config, &file))
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
