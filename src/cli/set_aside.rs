//! `set-aside`: listing, restoring and deleting the games that were taken out of play.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::bot::with_stopped_service;
use super::config::Config;
use crate::service::{ChannelId, GameId, Service, SetAsideGame, Stage};

#[derive(clap::Subcommand)]
pub enum Action {
    /// List them. This is the default
    List,
    /// Put one back in play. Whoever must act gets their full time again
    Restore {
        /// The game's number
        game: GameId,
        /// Move it to this channel, which must be on the same server
        #[arg(long, value_name = "ID")]
        channel: Option<ChannelId>,
        /// Take the game, and nothing else, from this backup
        #[arg(long, value_name = "FILE")]
        from: Option<PathBuf>,
    },
    /// Delete one for good
    Delete {
        /// The game's number
        game: GameId,
    },
}

pub fn run(config: &Config, action: Action) -> Result<()> {
    let report = with_stopped_service(config, async |service| perform(service, action).await)?;
    Ok(writeln!(io::stdout(), "{report}")?)
}

async fn perform(service: &Service, action: Action) -> Result<String> {
    match action {
        Action::List => {
            let games = service.recovery.list().await?;
            if games.is_empty() {
                return Ok("No game is set aside.".into());
            }
            Ok(games.iter().map(describe).collect::<Vec<_>>().join("\n"))
        }
        Action::Restore { game, channel, from } => {
            let outcome = service.recovery.restore(game, channel, from.as_deref()).await;
            outcome.with_context(|| format!("cannot restore game {game}"))?;
            Ok(format!("Game {game} is restored. The bot will post it when it starts."))
        }
        Action::Delete { game } => {
            let outcome = service.recovery.delete(game).await;
            outcome.with_context(|| format!("cannot delete game {game}"))?;
            Ok(format!("Game {game} is deleted."))
        }
    }
}

fn describe(game: &SetAsideGame) -> String {
    let SetAsideGame { id, server, channel, state, channel_taken_by } = game;
    let place = match server {
        Some(server) => format!("server {server}, channel {channel}"),
        None => "practice".into(),
    };
    let state = match state {
        Ok(Stage::Lobby) => "a lobby, which can be restored".into(),
        Ok(_) => "intact, and can be restored".into(),
        Err(reason) => format!("needs a backup, as {reason}"),
    };
    match channel_taken_by {
        Some(other) => format!("Game {id} ({place}): {state}. Game {other} now has its channel."),
        None => format!("Game {id} ({place}): {state}."),
    }
}
