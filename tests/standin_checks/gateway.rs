use serenity::all::*;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::timeout;

use super::{Scene, http};
use crate::standin::{Discord, PATIENCE, TOKEN};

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
    pub async fn open(scene: &Scene) -> Self {
        let application = scene.http.get_current_application_info().await.unwrap();
        scene.http.set_application_id(application.id);
        let ping = CreateCommand::new("ping").description("Pings");
        Command::set_global_commands(&scene.http, vec![ping]).await.unwrap();

        let (sender, receiver) = unbounded_channel();
        let builder =
            ClientBuilder::new_with_http(http(&scene.discord, TOKEN), GatewayIntents::empty());
        let mut client = build(builder.event_handler(Forward(sender))).await;
        tokio::spawn(async move { client.start_autosharded().await });
        scene.discord.wait_online().await;
        Self(receiver)
    }

    pub async fn next(&mut self) -> (ShardId, Interaction) {
        timeout(PATIENCE, self.0.recv()).await.unwrap().unwrap()
    }
}

/// The builder falls back to Discord's own gateway if its look-up fails, so it is looked up again.
async fn build(builder: ClientBuilder) -> Client {
    let client = builder.await.unwrap();
    *client.ws_url.lock().await = client.http.get_gateway().await.unwrap().url;
    client
}

async fn refusal(discord: &Discord, token: &str, intents: GatewayIntents) -> GatewayError {
    let mut client = build(ClientBuilder::new_with_http(http(discord, token), intents)).await;
    match timeout(PATIENCE, client.start()).await.unwrap() {
        Err(Error::Gateway(error)) => error,
        other => panic!("not refused: {other:?}"),
    }
}

#[tokio::test]
async fn a_wrong_token_and_privileged_intents_are_refused() {
    let discord = Discord::start().await;
    let error = refusal(&discord, "wrong", GatewayIntents::empty()).await;
    assert!(matches!(error, GatewayError::InvalidAuthentication), "{error:?}");
    let error = refusal(&discord, TOKEN, GatewayIntents::MESSAGE_CONTENT).await;
    assert!(matches!(error, GatewayError::DisallowedGatewayIntents), "{error:?}");
    assert_eq!(discord.take_violations().len(), 1);
}

#[tokio::test]
async fn resuming_delivers_what_was_missed() {
    let scene = Scene::new().await;
    let mut inbox = Inbox::open(&scene).await;
    drop(scene.ada.run(scene.channel, "ping", &[]));
    let (_, before) = inbox.next().await;
    scene.discord.drop_gateway();
    drop(scene.ada.run(scene.channel, "ping", &[]));
    let (_, missed) = inbox.next().await;
    assert!(missed.id() > before.id());
}

#[tokio::test]
async fn each_server_is_served_by_its_own_shard() {
    let scene = Scene::new().await;
    let other = scene.discord.server();
    scene.ada.join(other);
    scene.discord.require_shards(2);
    let mut inbox = Inbox::open(&scene).await;
    for (channel, shard) in
        [(scene.channel, 0), (scene.discord.channel(other), 1), (scene.ada.dm(), 0)]
    {
        drop(scene.ada.run(channel, "ping", &[]));
        assert_eq!(inbox.next().await.0, ShardId(shard));
    }
}
