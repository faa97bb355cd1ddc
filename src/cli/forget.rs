//! `forget`: deleting a person's or a server's data, for someone who cannot run a command.

use std::io::{self, Write};

use anyhow::{Result, anyhow, bail};

use super::bot::with_stopped_service;
use super::config::Config;
use crate::service::{ServerId, Service, ServiceError, UserId};
use crate::text::count;

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Args {
    /// Delete this person's results and settings, and take their name and id out of every game
    #[arg(long, value_name = "ID", value_parser = parse_id)]
    user: Option<u64>,
    /// Delete this server's games, results and settings
    #[arg(long, value_name = "ID", value_parser = parse_id)]
    server: Option<u64>,
}

pub fn run(config: &Config, args: &Args) -> Result<()> {
    let report = with_stopped_service(config, async |service| match (args.user, args.server) {
        (Some(user), _) => forget_user(service, UserId(user)).await,
        (_, Some(server)) => forget_server(service, ServerId(server)).await,
        (None, None) => bail!("name a --user or a --server"),
    })?;
    Ok(writeln!(io::stdout(), "{report} Your backups and logs have not been changed.")?)
}

async fn forget_user(service: &Service, user: UserId) -> Result<String> {
    let erased = service.privacy.erase_person(user).await.map_err(unfinished)?;
    if erased.games_unreadable > 0 {
        bail!(
            "user {user} is still in {} that only a newer version can read; run this with that version",
            count(erased.games_unreadable, "game")
        );
    }
    let games = count(erased.games, "game");
    Ok(format!("User {user} was in {games}, and now has no seat, results or settings."))
}

async fn forget_server(service: &Service, server: ServerId) -> Result<String> {
    let games = service.privacy.erase_server(server).await.map_err(unfinished)?;
    let games = count(games as usize, "game");
    Ok(format!("Server {server} had {games}, and now has no games, results or settings."))
}

fn unfinished(error: ServiceError) -> anyhow::Error {
    anyhow!(
        "not everything was erased ({error:?}); check the disk's free space, and run this again"
    )
}

/// Takes an id as it is pasted: alone, or as a mention such as `<@123>`.
fn parse_id(pasted: &str) -> Result<u64, &'static str> {
    let digits = pasted.trim().trim_start_matches(['<', '@', '!']).trim_end_matches('>');
    digits.parse().map_err(|_| "expected a number; with Developer Mode on, Discord offers Copy ID")
}
