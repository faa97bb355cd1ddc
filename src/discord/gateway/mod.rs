//! The gateway connections, over which clicks and commands arrive.
//!
//! serenity's own client is not used. It connects and resumes with no time-out while it reports
//! itself connected, spins after some close codes, and silently drops an event that it cannot
//! parse. Its types still describe each interaction, and poise still runs the commands.

mod connection;
mod dispatch;
mod info;
mod shard;
mod unreadable;

use std::sync::Arc;

use serenity::futures::future::select_all;

pub(super) use connection::{Connection, Disconnect, op};
pub(super) use info::GatewayInfo;

use super::{Bot, backoff};
use crate::service::{Problem, ServerId, Shard};
use dispatch::Dispatcher;
use info::Logins;
use shard::{ShardStatus, ShardTask};

pub(super) const TOKEN_REJECTED: &str = "Discord rejected the token: reset it on the Bot page at \
    https://discord.com/developers/applications, and set DISCORD_TOKEN to the new one";

/// Where the gateway is, and the state of each shard.
pub(super) struct Gateway {
    url: String,
    logins: Logins,
    shards: Vec<ShardStatus>,
}

impl Gateway {
    /// Asks Discord where to connect, for as long as it takes. Fails only for a wrong token or URL.
    pub async fn find(bot: &Bot) -> anyhow::Result<Self> {
        let mut failures = 0;
        let info = loop {
            match GatewayInfo::fetch(&bot.rest).await {
                Ok(info) => break info,
                Err(error) if error.is_unauthorized() => anyhow::bail!(TOKEN_REJECTED),
                Err(error) if error.is_not_found() => {
                    anyhow::bail!("cannot find the gateway: {error}; check discord_api_url")
                }
                Err(error) => backoff::wait_after(&error, failures, "find the gateway").await,
            }
            failures += 1;
        };
        info.wait_for_session_starts().await;

        let (count, now) = (info.shards(), bot.service.health.clock.now());
        let shards = (0..count).map(|index| ShardStatus::new(Shard { index, count }, now));
        Ok(Self { url: info.url.clone(), shards: shards.collect(), logins: Logins::new(info) })
    }

    /// Keeps every shard connected. Returns only on an error that no retry can mend.
    pub async fn run(&self, bot: &Arc<Bot>) -> anyhow::Error {
        let dispatcher = match Dispatcher::new(bot).await {
            Ok(dispatcher) => dispatcher,
            Err(error) => return error.context("cannot set up the command framework"),
        };
        let health = &bot.service.health;
        let mut tasks = Vec::new();
        for status in &self.shards {
            health.begin(Problem::ShardDown(status.shard));
            tasks.push(Box::pin(ShardTask::new(bot, self, status, &dispatcher).run()));
        }
        health.end(Problem::NotConnected);
        select_all(tasks).await.0
    }

    /// Waits until the shard of `server` has just heard from Discord, or is known to be down.
    pub async fn check(&self, bot: &Bot, server: Option<ServerId>) {
        if let Some(status) = self.shards.iter().find(|status| status.shard.serves(server)) {
            status.check(bot.service.health.clock.now()).await;
        }
    }
}
