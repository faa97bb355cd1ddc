//! The stand-in's gateway.

use serenity::all::*;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::timeout;

use super::{Harness, http};
use crate::standin::{Discord, TOKEN, WAIT_TIMEOUT};

/// The interactions that a serenity client has received, each with its shard.
pub struct Inbox(UnboundedReceiver<(ShardId, Interaction)>);

struct Forward(UnboundedSender<(ShardId, Interaction)>);

#[async_trait]
impl EventHandler for Forward {
    async fn interaction_create(&self, context: Context, interaction: Interaction) {
        self.0.send((context.shard_id, interaction)).ok();
    }
}

impl Inbox {
    /// Registers `/ping`, and connects.
    pub async fn open(harness: &Harness) -> Self {
        let application = harness.http.get_current_application_info().await.unwrap();
        harness.http.set_application_id(application.id);
        let ping = CreateCommand::new("ping").description("Pings");
        Command::set_global_commands(&harness.http, vec![ping]).await.unwrap();

        let (sender, receiver) = unbounded_channel();
        let builder =
            ClientBuilder::new_with_http(http(&harness.discord, TOKEN), GatewayIntents::empty());
        let mut client = build(builder.event_handler(Forward(sender))).await;
        tokio::spawn(async move { client.start_autosharded().await });
        harness.discord.wait_online().await;
        Self(receiver)
    }

    pub async fn next(&mut self) -> (ShardId, Interaction) {
        timeout(WAIT_TIMEOUT, self.0.recv()).await.unwrap().unwrap()
    }
}

/// Builds the client and sets its gateway URL again. serenity's builder silently falls back to
/// Discord's real gateway if its own look-up fails.
async fn build(builder: ClientBuilder) -> Client {
    let client = builder.await.unwrap();
    *client.ws_url.lock().await = client.http.get_gateway().await.unwrap().url;
    client
}

async fn rejection(discord: &Discord, token: &str, intents: GatewayIntents) -> GatewayError {
    let mut client = build(ClientBuilder::new_with_http(http(discord, token), intents)).await;
    match timeout(WAIT_TIMEOUT, client.start()).await.unwrap() {
        Err(Error::Gateway(error)) => error,
        other => panic!("not refused: {other:?}"),
    }
}

#[tokio::test]
async fn a_wrong_token_and_privileged_intents_are_refused() {
    let discord = Discord::start().await;
    let error = rejection(&discord, "wrong", GatewayIntents::empty()).await;
    assert!(matches!(error, GatewayError::InvalidAuthentication), "{error:?}");
    let error = rejection(&discord, TOKEN, GatewayIntents::MESSAGE_CONTENT).await;
    assert!(matches!(error, GatewayError::DisallowedGatewayIntents), "{error:?}");
    assert_eq!(discord.take_violations().len(), 1);
}

#[tokio::test]
async fn resuming_delivers_what_was_missed() {
    let harness = Harness::new().await;
    let mut inbox = Inbox::open(&harness).await;
    drop(harness.ada.run(harness.channel, "ping", &[]));
    let (_, before) = inbox.next().await;
    harness.discord.drop_gateway();
    drop(harness.ada.run(harness.channel, "ping", &[]));
    let (_, missed) = inbox.next().await;
    assert!(missed.id() > before.id());
}

#[tokio::test]
async fn each_server_is_served_by_its_own_shard() {
    let harness = Harness::new().await;
    let other = harness.discord.server();
    harness.ada.join(other);
    harness.discord.require_shards(2);
    let mut inbox = Inbox::open(&harness).await;
    for (channel, shard) in
        [(harness.channel, 0), (harness.discord.channel(other), 1), (harness.ada.dm(), 0)]
    {
        drop(harness.ada.run(channel, "ping", &[]));
        assert_eq!(inbox.next().await.0, ShardId(shard));
    }
}
