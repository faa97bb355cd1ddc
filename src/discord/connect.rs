//! Startup: checks the token, registers the commands and connects to the gateway.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use reqwest::StatusCode;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serenity::all::{
    ApplicationId, BotGateway, Client, ClientBuilder, ConnectionStage, GatewayError,
    GatewayIntents, LightMethod, Permissions, Route, ShardManager,
};

use super::messenger::IdOnly;
use super::rest::{ApiRequest, RestClient, RestError, with_retries};
use super::{Bot, commands};
use crate::service::Service;

const TOKEN_REJECTED: &str = "Discord rejected the token: reset it on the Bot page at \
    https://discord.com/developers/applications, and set DISCORD_TOKEN to the new one";

/// The permissions that the bot needs in a game's channel, beside sending messages.
pub(super) const REQUIRED_PERMISSIONS: Permissions =
    Permissions::VIEW_CHANNEL.union(Permissions::EMBED_LINKS).union(Permissions::ATTACH_FILES);

/// What the invite link asks for.
const INVITE_PERMISSIONS: Permissions = REQUIRED_PERMISSIONS
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::SEND_MESSAGES_IN_THREADS)
    .union(Permissions::CREATE_PUBLIC_THREADS)
    // To find a message that it posted just before a crash, and did not record.
    .union(Permissions::READ_MESSAGE_HISTORY);

/// How often the shards' state is polled. serenity handles each stage event in its own task, so
/// those can arrive out of order.
const SHARD_POLL_INTERVAL: Duration = Duration::from_millis(50);
/// How long a shard may be disconnected before the bot asks Discord whether it needs more shards.
const RECHECK_SHARDS_AFTER: Duration = Duration::from_secs(10);
/// The session starts that are held in reserve for reconnecting.
const SPARE_SESSION_STARTS: u32 = 10;

/// Where to connect, and with how many shards.
#[derive(Deserialize)]
struct Gateway {
    url: String,
    shards: Option<u32>,
    session_start_limit: Option<SessionStartLimit>,
}

/// How many more times the bot may identify today. Discord resets the token of a bot that exceeds
/// this.
#[derive(Deserialize)]
struct SessionStartLimit {
    remaining: u32,
    /// In milliseconds.
    reset_after: u64,
}

impl Gateway {
    fn shards(&self) -> u32 {
        self.shards.unwrap_or(1).max(1)
    }

    /// Sleeps until the limit resets, if restarts have nearly used it up.
    async fn wait_for_session_starts(&self) {
        if let Some(SessionStartLimit { remaining, reset_after }) = self.session_start_limit
            && remaining < self.shards().saturating_add(SPARE_SESSION_STARTS)
        {
            let wait = Duration::from_millis(reset_after).min(Duration::from_secs(24 * 60 * 60));
            tracing::warn!(remaining, ?wait, "waiting for Discord to allow more logins");
            tokio::time::sleep(wait).await;
        }
    }
}

/// A client that is ready to open the gateway.
pub(super) struct Connection {
    client: Client,
    rest: RestClient,
    shards: u32,
}

impl Connection {
    /// Checks the token, registers the commands, and logs the invite link.
    pub async fn prepare(bot: Arc<Bot>) -> anyhow::Result<Self> {
        let rest = bot.rest.clone();
        let application: Option<IdOnly> =
            get_optional(&rest, Route::Oauth2ApplicationCurrent, "log in").await?;
        let gateway = find_gateway(&rest).await?;
        gateway.wait_for_session_starts().await;

        // Register before connecting if possible, so that a failure costs no session start.
        let registered = application.is_some();
        if let Some(application) = application {
            register_commands(&rest, application.id.get().into()).await?;
        }
        let framework = poise::Framework::new(commands::options(), move |_, ready, _| {
            Box::pin(async move {
                // Log the error and go on: if this closure failed, poise would stay connected but
                // never handle an interaction.
                if !registered
                    && let Err(error) = register_commands(&bot.rest, ready.application.id).await
                {
                    tracing::error!("{error:#}");
                }
                tracing::info!("online as {}", ready.user.name);
                Ok(bot)
            })
        });

        let client = ClientBuilder::new_with_http(rest.for_serenity(), GatewayIntents::empty());
        let client = client.framework(framework).await.map_err(RestError::from)?;
        // If its own look-up fails, serenity falls back to Discord's gateway, whatever the proxy.
        client.ws_url.lock().await.clone_from(&gateway.url);
        Ok(Self { client, rest, shards: gateway.shards() })
    }

    /// Runs as many shards as Discord asked for. Returns only on a fatal error.
    ///
    /// It tells the service whether all shards are connected, as deadlines are paused while any is
    /// not.
    pub async fn listen(&mut self, service: &Service) -> anyhow::Error {
        let manager = self.client.shard_manager.clone();
        let ended = tokio::select! {
            ended = self.client.start_shards(self.shards) => ended,
            wanted = watch_shards(&manager, self.shards, &self.rest, service) => {
                return anyhow::anyhow!("Discord now asks for {wanted} shards; start the bot again");
            }
        };
        match ended {
            Err(serenity::Error::Gateway(GatewayError::InvalidAuthentication)) => {
                anyhow::anyhow!(TOKEN_REJECTED)
            }
            Err(error) => {
                anyhow::Error::new(error).context("Discord's gateway turned the bot away")
            }
            Ok(()) => anyhow::anyhow!("Discord's gateway closed for good"),
        }
    }
}

/// Keeps telling the service whether all shards are connected. Returns only if the bot needs more
/// than `shards`, with the number that Discord now recommends.
///
/// Discord refuses a shard that has over twice the recommended number of servers. serenity would
/// keep identifying with the old count, and after 1,000 tries in a day Discord resets the token.
async fn watch_shards(
    manager: &ShardManager,
    shards: u32,
    rest: &RestClient,
    service: &Service,
) -> u32 {
    let mut was_online = false;
    let mut recheck_at = Instant::now() + RECHECK_SHARDS_AFTER;
    loop {
        let online = connected_shards(manager).await == shards as usize;
        service.set_online(online);
        if online && !was_online {
            tracing::info!(shards, "connected to the gateway");
        } else if !online && was_online {
            tracing::info!("reconnecting; deadlines stand still meanwhile");
        }
        was_online = online;

        if online {
            recheck_at = Instant::now() + RECHECK_SHARDS_AFTER;
        } else if Instant::now() > recheck_at {
            let request = ApiRequest::without_body(LightMethod::Get, Route::GatewayBot);
            if let Ok(recommended) = rest.fetch::<BotGateway>(request).await
                && recommended.shards / 2 >= shards
            {
                return recommended.shards;
            }
            recheck_at = Instant::now() + RECHECK_SHARDS_AFTER;
        }
        tokio::time::sleep(SHARD_POLL_INTERVAL).await;
    }
}

async fn connected_shards(manager: &ShardManager) -> usize {
    let runners = manager.runners.lock().await;
    runners.values().filter(|runner| runner.stage == ConnectionStage::Connected).count()
}

async fn find_gateway(rest: &RestClient) -> anyhow::Result<Gateway> {
    for route in [Route::GatewayBot, Route::Gateway] {
        if let Some(gateway) = get_optional(rest, route, "find the gateway").await? {
            return Ok(gateway);
        }
    }
    bail!("cannot find the gateway: the answer was 404; check discord_api_url")
}

/// Registers the commands, and logs the invite link.
async fn register_commands(rest: &RestClient, application_id: ApplicationId) -> anyhow::Result<()> {
    let commands = poise::builtins::create_application_commands(&commands::options().commands);
    let request = ApiRequest::new(LightMethod::Put, Route::Commands { application_id }, &commands);
    let registered = with_retries(|| rest.fetch::<Vec<serde_json::Value>>(request.clone())).await;
    super::command_ids::remember(&explain_failure(registered, "register the commands")?);
    tracing::info!(
        "invite the bot with https://discord.com/oauth2/authorize?client_id={application_id}\
         &scope=bot+applications.commands&permissions={}",
        INVITE_PERMISSIONS.bits(),
    );
    Ok(())
}

/// Sends a GET, with retries. Returns `None` if the route is missing, as it may be on a proxy or
/// stand-in.
async fn get_optional<T: DeserializeOwned>(
    rest: &RestClient,
    route: Route<'_>,
    purpose: &str,
) -> anyhow::Result<Option<T>> {
    match with_retries(|| rest.fetch(ApiRequest::without_body(LightMethod::Get, route))).await {
        Err(error) if error.is_not_found() => Ok(None),
        result => explain_failure(result, purpose).map(Some),
    }
}

/// Words a failed request for the operator. `purpose` completes "cannot …".
fn explain_failure<T>(result: Result<T, RestError>, purpose: &str) -> anyhow::Result<T> {
    match result {
        Err(RestError::Status { status: StatusCode::UNAUTHORIZED, .. }) => bail!(TOKEN_REJECTED),
        result => result.with_context(|| format!("cannot {purpose}")),
    }
}
