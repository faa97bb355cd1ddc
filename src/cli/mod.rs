//! The command line: subcommands and configuration.

mod bot;
mod config;
mod doctor;
mod edition;
mod forget;
mod maintenance;
mod monitor;
mod names;
mod play;
mod set_aside;
mod simulate;

use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use config::{Config, redact};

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
    /// Ask the running bot whether it is healthy, and exit with 1 if not. It needs `metrics_address`
    Health,
    /// Check the database, the token and all that the bot assumes of Discord, even while it runs
    Doctor {
        /// Also post, edit and delete sample messages in the channel with this id
        #[arg(long, value_name = "ID")]
        channel: Option<NonZero<u64>>,
    },
    /// Copy the database to a new file, even while the bot runs
    Backup {
        /// Where to write the copy
        file: PathBuf,
    },
    /// Delete all that is stored about a person or a server. Stop the bot first
    Forget(forget::Args),
    /// List, restore or delete the games that were set aside as damaged. Stop the bot first
    SetAside {
        #[command(subcommand)]
        action: Option<set_aside::Action>,
    },
}

/// Runs the command that the process was started with.
pub fn run() -> ExitCode {
    let cli = parse_arguments();
    let load_config = || Config::load(cli.config.as_deref());
    // The bot logs its warnings instead, as its log may be JSON.
    let config = || load_config().inspect(print_warnings);
    let outcome = match cli.command {
        None => load_config().and_then(|config| bot::run(&config)),
        Some(Command::Play(args)) => play::run(args),
        Some(Command::Simulate(simulate)) => simulate.run(),
        Some(Command::Check) => config().and_then(|config| maintenance::check(&config)),
        Some(Command::Health) => config().and_then(|config| monitor::ask_health(&config)),
        Some(Command::Forget(args)) => config().and_then(|config| forget::run(&config, &args)),
        Some(Command::Doctor { channel }) => {
            config().and_then(|config| doctor::run(&config, channel))
        }
        Some(Command::SetAside { action }) => config()
            .and_then(|config| set_aside::run(&config, action.unwrap_or(set_aside::Action::List))),
        Some(Command::Backup { file }) => {
            config().and_then(|config| maintenance::backup(&config, &file))
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {}", redact(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}

/// Like `Cli::parse`, but an error never quotes a token that was given as an argument.
fn parse_arguments() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        let message = error.to_string();
        if redact(&message) == message {
            error.exit();
        }
        eprint!("{}", redact(&message));
        std::process::exit(error.exit_code())
    })
}

fn print_warnings(config: &Config) {
    for warning in &config.warnings {
        eprintln!("warning: {warning}");
    }
}
