//! The subcommands, run as a person would run them.

mod config;
mod play;
mod saved_games;
mod slips;
