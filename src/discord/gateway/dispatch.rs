//! Hands each interaction to poise, in a task of its own.

use std::convert::Infallible;
use std::net::Ipv4Addr;
use std::sync::Arc;

use serde_json::Value;
use serenity::all::{
    Context, FullEvent, GatewayIntents, Shard, ShardId, ShardInfo, ShardManager,
    ShardManagerOptions, ShardMessenger, ShardRunner, ShardRunnerOptions,
};
use tokio::net::TcpListener;
use tokio::sync::Mutex;

use super::{Connection, unreadable};
use crate::discord::{Bot, commands};

/// The commands, and what poise needs to run them.
pub(super) struct Dispatcher {
    bot: Arc<Bot>,
    options: poise::FrameworkOptions<Arc<Bot>, Infallible>,
    context: Context,
    manager: Arc<ShardManager>,
}

impl Dispatcher {
    /// poise needs serenity's context and shard manager, but uses only the context's HTTP client.
    /// The manager and the runner that are built here never run a shard.
    pub async fn new(bot: &Arc<Bot>) -> anyhow::Result<Arc<Self>> {
        let http = Arc::new(bot.rest.for_serenity());
        let (manager, _) = ShardManager::new(ShardManagerOptions {
            data: Arc::default(),
            event_handlers: Vec::new(),
            raw_event_handlers: Vec::new(),
            framework: Arc::default(),
            shard_index: 0,
            shard_init: 0,
            shard_total: 0,
            ws_url: Arc::default(),
            http: http.clone(),
            intents: GatewayIntents::empty(),
            presence: None,
        });
        let runner = ShardRunner::new(ShardRunnerOptions {
            data: Arc::default(),
            event_handlers: Vec::new(),
            raw_event_handlers: Vec::new(),
            framework: None,
            manager: manager.clone(),
            shard: tokio::time::timeout(Connection::TIMEOUT, placeholder_shard()).await??,
            http: http.clone(),
        });
        let shard = ShardMessenger::new(&runner);
        let context = Context { data: Arc::default(), shard, shard_id: ShardId(0), http };
        Ok(Arc::new(Self { bot: bot.clone(), options: commands::options(), context, manager }))
    }

    /// Handles the data of an `INTERACTION_CREATE` event in the background.
    pub fn spawn(self: &Arc<Self>, event: Value) {
        let dispatcher = self.clone();
        tokio::spawn(async move { dispatcher.dispatch(event).await });
    }

    async fn dispatch(&self, mut event: Value) {
        let interaction = match unreadable::parse(&mut event) {
            Ok(interaction) => interaction,
            Err(error) => {
                unreadable::report(&self.bot, &error);
                return unreadable::apologize(&self.bot, &event).await;
            }
        };
        let framework = poise::FrameworkContext {
            serenity_context: &self.context,
            bot_id: interaction.application_id().get().into(),
            options: &self.options,
            user_data: &self.bot,
            shard_manager: &self.manager,
        };
        poise::dispatch_event(framework, FullEvent::InteractionCreate { interaction }).await;
    }
}

/// serenity builds a context only from a shard, and a shard only by opening a WebSocket. This one
/// connects to the process itself, over loopback, and both ends close at once. It has no token.
async fn placeholder_shard() -> anyhow::Result<Shard> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let url = Arc::new(Mutex::new(format!("ws://{}", listener.local_addr()?)));
    let info = ShardInfo { id: ShardId(0), total: 1 };
    let accept = async {
        let (stream, _) = listener.accept().await?;
        anyhow::Ok(tokio_tungstenite::accept_async(stream).await?)
    };
    let connect =
        async { anyhow::Ok(Shard::new(url, "", info, GatewayIntents::empty(), None).await?) };
    let (_server, shard) = tokio::try_join!(accept, connect)?;
    Ok(shard)
}
