//! The Discord layer: slash commands, components and message layout.
//!
//! Each interaction gets a [`handler::Handler`], which calls the [`Service`] and replies with an
//! ephemeral [`page::Page`]. Public messages and DMs are not replies: the service decides when to
//! send them, and [`messenger`] lays them out and makes the requests.

mod api_health;
mod application;
mod attachment_cache;
mod backoff;
mod choice_tree;
mod command_ids;
mod commands;
mod custom_id;
pub(crate) mod doctor;
mod encoded_sheet;
mod fair_queue;
mod gateway;
mod handler;
mod interaction;
mod lesson_id;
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

use std::sync::{Arc, OnceLock};

use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::service::{Problem, ServerId, Service};
use application::KnownApplicationId;
use attachment_cache::AttachmentCache;
use fair_queue::Queues;
use gateway::Gateway;
use render_pool::RenderPool;
use rest::RestClient;
use token_cache::TokenCache;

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
    /// Set once Discord has said where it is.
    gateway: OnceLock<Gateway>,
    application_id: KnownApplicationId,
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
            rest: RestClient::new(config, &service.health)?,
            service,
            gateway: OnceLock::new(),
            application_id: KnownApplicationId::default(),
            render_pool: RenderPool::new()?,
            queues: Queues::new(),
            attachments: AttachmentCache::new(),
            tokens: token_cache::new(),
            in_flight: TaskTracker::new(),
        })
    }

    /// Makes sure that the service knows whether the people on `server` can play now.
    async fn check_reachable(&self, server: Option<ServerId>) {
        if let Some(gateway) = self.gateway.get()
            && !self.service.health.is_stopped(server)
        {
            tokio::join!(gateway.check(self, server), self.rest.api_health.check(&self.rest));
        }
    }

    /// Receives interactions, and watches over Discord. Returns only on a fatal error.
    async fn listen(self: &Arc<Self>, gateway: &Gateway) -> anyhow::Error {
        let background = async {
            tokio::join!(application::maintain(self), self.rest.api_health.watch(&self.rest));
            std::future::pending().await
        };
        tokio::select! {
            error = gateway.run(self) => error,
            error = background => error,
        }
    }
}

/// Runs the bot until `shutdown`, and then finishes what is in flight.
pub(crate) async fn run(
    config: DiscordConfig,
    service: Service,
    shutdown: CancellationToken,
) -> anyhow::Result<()> {
    let bot = Arc::new(Bot::new(config, service)?);
    bot.service.health.begin(Problem::NotConnected);
    let Some(gateway) = shutdown.run_until_cancelled(Gateway::find(&bot)).await else {
        return Ok(());
    };
    let gateway = gateway?;
    let gateway = bot.gateway.get_or_init(|| gateway);

    // The service stops only after the last interaction has finished, so that what those changed is
    // still delivered.
    let stop_service = CancellationToken::new();
    let listen = async {
        let failure = shutdown.run_until_cancelled(bot.listen(gateway)).await;
        bot.service.health.begin(Problem::NotConnected);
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
