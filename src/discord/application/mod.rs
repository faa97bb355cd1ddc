//! The bot's application: its settings in the developer portal, and its registered commands.
//!
//! Both are seen to in the background, so the bot serves clicks however long Discord takes.

mod registration;

use std::time::Duration;

use serde::Deserialize;
use serenity::all::{ApplicationId, LightMethod, Permissions, Route};
use tokio::sync::watch;

pub(super) use registration::RegisteredCommands;

use super::rest::{ApiRequest, RestClient, RestError};
use super::{Bot, backoff};
use crate::service::Problem;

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

/// How often the portal's settings are read, and how often while they silence the bot.
const SETTINGS_INTERVAL: Duration = Duration::from_mins(10);
const SETTINGS_INTERVAL_WHILE_SILENCED: Duration = Duration::from_secs(10);

/// The application's id, once the REST API or the gateway has told it.
pub(super) type KnownApplicationId = watch::Sender<Option<ApplicationId>>;

/// The settings in the developer portal that matter to the bot.
#[derive(Deserialize)]
pub(super) struct Application {
    pub id: ApplicationId,
    interactions_endpoint_url: Option<String>,
    bot_require_code_grant: Option<bool>,
}

impl Application {
    /// Returns `None` if the route is missing, as it may be on a proxy or stand-in.
    pub async fn fetch(rest: &RestClient) -> Result<Option<Self>, RestError> {
        let request = ApiRequest::without_body(LightMethod::Get, Route::Oauth2ApplicationCurrent);
        match rest.fetch(request).await {
            Err(error) if error.is_not_found() => Ok(None),
            result => result.map(Some),
        }
    }

    /// Whether Discord sends interactions to a web server, and so none to the gateway.
    pub fn has_interactions_endpoint(&self) -> bool {
        self.interactions_endpoint_url.as_ref().is_some_and(|url| !url.is_empty())
    }

    /// Whether the plain invite link fails.
    pub fn requires_code_grant(&self) -> bool {
        self.bot_require_code_grant == Some(true)
    }
}

/// Registers the commands, and keeps an eye on the portal's settings.
pub(super) async fn maintain(bot: &Bot) {
    tokio::join!(watch_settings(bot), register_commands(bot));
}

async fn watch_settings(bot: &Bot) {
    let health = &bot.service.health;
    let mut failures = 0;
    loop {
        let application = match Application::fetch(&bot.rest).await {
            Ok(Some(application)) => application,
            Ok(None) => return,
            Err(error) => {
                backoff::wait_after(&error, failures, "read the application's settings").await;
                failures += 1;
                continue;
            }
        };
        failures = 0;
        bot.application_id.send_replace(Some(application.id));
        if application.has_interactions_endpoint() {
            if health.begin(Problem::InteractionsEndpoint) {
                tracing::error!("{}", Problem::InteractionsEndpoint);
            }
            tokio::time::sleep(SETTINGS_INTERVAL_WHILE_SILENCED).await;
        } else {
            if health.end(Problem::InteractionsEndpoint) {
                tracing::info!("the Interactions Endpoint URL is gone, so clicks reach the bot");
            }
            tokio::time::sleep(SETTINGS_INTERVAL).await;
        }
    }
}

/// Logs the invite link, and registers the commands.
async fn register_commands(bot: &Bot) {
    let mut known = bot.application_id.subscribe();
    let Ok(Some(id)) = known.wait_for(Option::is_some).await.map(|id| *id) else { return };
    tracing::info!(
        "invite the bot with https://discord.com/oauth2/authorize?client_id={id}\
         &scope=bot+applications.commands&permissions={}",
        INVITE_PERMISSIONS.bits(),
    );
    let mut failures = 0;
    while let Err(error) = registration::register(&bot.rest, id).await {
        backoff::wait_after(&error, failures, "register the commands").await;
        failures += 1;
    }
}
