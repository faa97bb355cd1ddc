//! The Discord layer: slash commands, components and message layout.
//!
//! Each interaction gets a [`handler::Handler`], which calls the [`Service`] and replies with an
//! ephemeral [`page::Page`]. Public messages and DMs are not replies: the service decides when to
//! send them, and [`messenger`] lays them out and makes the requests.

mod attachment_cache;
mod choice_tree;
mod command_ids;
mod commands;
mod connect;
mod custom_id;
mod encoded_sheet;
mod fair_queue;
mod handler;
mod interaction;
mod markup;
mod messenger;
mod neutral_words;
mod page;
mod pages;
mod rate_limiter;
#[cfg(test)]
mod released_ids;
mod render_pool;
mod rest;
mod token_cache;

use std::sync::Arc;

use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::service::Service;
use attachment_cache::AttachmentCache;
use connect::Connection;
use fair_queue::Queues;
use render_pool::RenderPool;
use rest::RestClient;
use token_cache::TokenCache;

/// A serenity log target that must be silenced. Its only warning quotes a gateway event that it
/// cannot parse, including interaction tokens. The shard logs the same error without them.
pub(crate) const TOKEN_LEAKING_LOG_TARGET: &str = "serenity::gateway::ws";

/// How to reach Discord.
pub(crate) struct DiscordConfig {
    pub token: String,
    /// If set, every request goes to this base URL and none to Discord.
    pub api_url: Option<String>,
    /// How fast to send requests that count against the global rate limit. `None` turns pacing off.
    pub requests_per_second: Option<u32>,
}

/// What every interaction and delivery shares.
struct Bot {
    service: Service,
    rest: RestClient,
    render_pool: RenderPool,
    queues: Queues,
    attachments: AttachmentCache,
    tokens: TokenCache,
    /// The interactions that are being handled, which shutdown waits for.
    in_flight: TaskTracker,
}

impl Bot {
    fn new(config: DiscordConfig, service: Service) -> anyhow::Result<Self> {
        Ok(Self {
            service,
            rest: RestClient::new(config)?,
            render_pool: RenderPool::new()?,
            queues: Queues::new(),
            attachments: AttachmentCache::new(),
            tokens: token_cache::new(),
            in_flight: TaskTracker::new(),
        })
    }
}

/// Runs the bot until `shutdown`, and then finishes what is in flight.
pub(crate) async fn run(
    config: DiscordConfig,
    service: Service,
    shutdown: CancellationToken,
) -> anyhow::Result<()> {
    let bot = Arc::new(Bot::new(config, service)?);
    bot.service.set_online(false);
    let Some(connection) = shutdown.run_until_cancelled(Connection::prepare(bot.clone())).await
    else {
        return Ok(());
    };
    let mut connection = connection?;

    // The service stops only after the last interaction has finished, so that what those changed is
    // still delivered.
    let stop_service = CancellationToken::new();
    let listen = async {
        let failure = shutdown.run_until_cancelled(connection.listen(&bot.service)).await;
        bot.in_flight.close();
        if failure.is_none() {
            tracing::info!("taking no more clicks");
        }
        bot.in_flight.wait().await;
        stop_service.cancel();
        failure
    };
    let (failure, ()) = tokio::join!(listen, bot.service.run(bot.clone(), stop_service.clone()));
    match failure {
        Some(error) => Err(error),
        None => Ok(()),
    }
}
