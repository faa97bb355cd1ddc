//! Getting online: the token, the commands and the gateway.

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

use super::messenger::Created;
use super::rest::{Call, Rest, RestError, patiently};
use super::{Bot, commands};
use crate::service::Service;

const REJECTED: &str = "Discord rejected the token: reset it on the Bot page at \
    https://discord.com/developers/applications, and set DISCORD_TOKEN to the new one";

/// What the bot needs wherever a game is played, beside the right to write there.
pub(super) const NEEDED: Permissions =
    Permissions::VIEW_CHANNEL.union(Permissions::EMBED_LINKS).union(Permissions::ATTACH_FILES);

/// What the invite link asks for.
const INVITED: Permissions = NEEDED
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::SEND_MESSAGES_IN_THREADS)
    .union(Permissions::CREATE_PUBLIC_THREADS)
    // To find a message of its own that a crash kept it from recording.
    .union(Permissions::READ_MESSAGE_HISTORY);

/// How often the shards are looked at. Their events would not do: each is handled in a task of its
/// own, so they can arrive out of order.
const WATCH: Duration = Duration::from_millis(50);
/// How long a shard may be away before Discord is asked whether the bot has outgrown its shards.
const OUTGROWN_AFTER: Duration = Duration::from_secs(10);
/// The logins that are kept for reconnecting.
const SPARE_LOGINS: u32 = 10;

/// Where to connect, and with how many shards.
#[derive(Deserialize)]
struct Gateway {
    url: String,
    shards: Option<u32>,
    session_start_limit: Option<Logins>,
}

/// What is left of the day's allowance. Discord resets the token of a bot that overdraws it.
#[derive(Deserialize)]
struct Logins {
    remaining: u32,
    /// In milliseconds.
    reset_after: u64,
}

impl Gateway {
    fn shards(&self) -> u32 {
        self.shards.unwrap_or(1).max(1)
    }

    /// Sits out the day if restarts have all but used up its logins.
    async fn wait_for_logins(&self) {
        if let Some(Logins { remaining, reset_after }) = self.session_start_limit
            && remaining < self.shards().saturating_add(SPARE_LOGINS)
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
    rest: Rest,
    shards: u32,
}

impl Connection {
    /// Checks the token, registers the commands, and logs the invite link.
    pub async fn prepare(bot: Arc<Bot>) -> anyhow::Result<Self> {
        let rest = bot.rest.clone();
        let application: Option<Created> =
            ask_if_served(&rest, Route::Oauth2ApplicationCurrent, "log in").await?;
        let gateway = find_gateway(&rest).await?;
        gateway.wait_for_logins().await;

        // Before connecting if possible, as a bot may identify only 1,000 times a day.
        let registered = application.is_some();
        if let Some(application) = application {
            register(&rest, application.id.get().into()).await?;
        }
        let framework = poise::Framework::new(commands::options(), move |_, ready, _| {
            Box::pin(async move {
                // If this closure failed, the process would stay connected and never answer.
                if !registered && let Err(error) = register(&bot.rest, ready.application.id).await {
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

    /// Listens on as many shards as Discord asked for. It returns only if that cannot go on.
    ///
    /// The table is told whether all are connected, as deadlines stand still while any is not.
    pub async fn listen(&mut self, service: &Service) -> anyhow::Error {
        let manager = self.client.shard_manager.clone();
        let ended = tokio::select! {
            ended = self.client.start_shards(self.shards) => ended,
            wanted = watch(&manager, self.shards, &self.rest, service) => {
                return anyhow::anyhow!("Discord now asks for {wanted} shards; start the bot again");
            }
        };
        match ended {
            Err(serenity::Error::Gateway(GatewayError::InvalidAuthentication)) => {
                anyhow::anyhow!(REJECTED)
            }
            Err(error) => {
                anyhow::Error::new(error).context("Discord's gateway turned the bot away")
            }
            Ok(()) => anyhow::anyhow!("Discord's gateway closed for good"),
        }
    }
}

/// Keeps the table informed. If the bot has outgrown its `shards`, gives the number that it needs.
///
/// serenity would identify with the old number for ever, and past 1,000 tries in a day Discord
/// resets the token. It turns a shard away at over twice the size that it recommends.
async fn watch(manager: &ShardManager, shards: u32, rest: &Rest, service: &Service) -> u32 {
    let (mut trusted, mut was_online) = (Instant::now(), false);
    loop {
        let runners = manager.runners.lock().await;
        let connected = runners.values().filter(|r| r.stage == ConnectionStage::Connected);
        let online = connected.count() == shards as usize;
        drop(runners);
        service.set_online(online);
        match (std::mem::replace(&mut was_online, online), online) {
            (false, true) => tracing::info!(shards, "connected to the gateway"),
            (true, false) => tracing::info!("reconnecting; deadlines stand still meanwhile"),
            _ => {}
        }
        if online {
            trusted = Instant::now();
        } else if trusted.elapsed() > OUTGROWN_AFTER {
            match rest.call::<BotGateway>(Call::bare(LightMethod::Get, Route::GatewayBot)).await {
                Ok(gateway) if gateway.shards / 2 >= shards => return gateway.shards,
                _ => trusted = Instant::now(),
            }
        }
        tokio::time::sleep(WATCH).await;
    }
}

async fn find_gateway(rest: &Rest) -> anyhow::Result<Gateway> {
    for route in [Route::GatewayBot, Route::Gateway] {
        if let Some(gateway) = ask_if_served(rest, route, "find the gateway").await? {
            return Ok(gateway);
        }
    }
    bail!("cannot find the gateway: the answer was 404; check discord_api_url")
}

/// Registers the commands, and logs the invite link.
async fn register(rest: &Rest, application_id: ApplicationId) -> anyhow::Result<()> {
    let commands = poise::builtins::create_application_commands(&commands::options().commands);
    let call = Call::new(LightMethod::Put, Route::Commands { application_id }, &commands);
    explain(patiently(|| rest.send(call.clone())).await, "register the commands")?;
    tracing::info!(
        "invite the bot with https://discord.com/oauth2/authorize?client_id={application_id}\
         &scope=bot+applications.commands&permissions={}",
        INVITED.bits(),
    );
    Ok(())
}

/// None if there is no such route: a proxy or a stand-in need not serve them all.
async fn ask_if_served<T: DeserializeOwned>(
    rest: &Rest,
    route: Route<'_>,
    aim: &str,
) -> anyhow::Result<Option<T>> {
    match patiently(|| rest.call(Call::bare(LightMethod::Get, route))).await {
        Err(error) if error.is_unserved() => Ok(None),
        answer => explain(answer, aim).map(Some),
    }
}

fn explain<T>(answer: Result<T, RestError>, aim: &str) -> anyhow::Result<T> {
    match answer {
        Err(RestError::Refused { status: StatusCode::UNAUTHORIZED, .. }) => bail!(REJECTED),
        answer => answer.with_context(|| format!("cannot {aim}")),
    }
}
