//! An interaction's life: its event, its one first response, and what follows through its token.

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use serenity::all::{ChannelId, InteractionId, MessageId, UserId};

use super::compose::{self, Mentions};
use super::refusal::{Refusal, Result, require};
use super::request::Request;
use super::{limits, wire};
use crate::standin::world::{BOT, Place, World};
use crate::standin::{First, Message};

const TIME_TO_ACKNOWLEDGE: Duration = Duration::from_secs(3);
const TOKEN_LIFE: Duration = Duration::from_secs(15 * 60);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Command = 2,
    Component = 3,
    Autocomplete = 4,
}

#[derive(Clone)]
pub struct Interaction {
    pub channel: ChannelId,
    pub response: Option<Response>,
    /// The messages made or edited through it, the latest last.
    pub touched: Vec<MessageId>,
    /// The channel's count of changes when it began.
    pub changes_before: u64,
    pub began: Instant,
    id: InteractionId,
    kind: Kind,
    user: UserId,
    /// The message whose component began it.
    source: Option<MessageId>,
    /// What `@original` names.
    original: Option<MessageId>,
}

#[derive(Clone)]
pub struct Response {
    pub first: First,
    pub data: Value,
}

impl Interaction {
    /// Sends a person's act to the bot, and returns its token.
    pub fn begin(
        world: &mut World,
        user: UserId,
        channel: ChannelId,
        kind: Kind,
        data: Value,
        source: Option<&Message>,
    ) -> String {
        let id: InteractionId = world.snowflake();
        let token = format!("interaction-token-{id}");
        let place = world.channels.get(&channel).expect("the channel is gone");
        assert!(!place.archived, "an archived thread takes no interactions");
        let server = place.server();
        let mut event = json!({
            "id": id, "application_id": BOT, "type": kind as u8, "data": data, "token": token,
            "channel_id": channel, "channel": wire::channel(world, channel),
            "app_permissions": world.bot_permissions(place), "context": wire::context(server),
            "version": 1, "locale": "en-GB", "entitlements": [],
            "attachment_size_limit": limits::FILE_BYTES,
        });
        if let Some(server) = server {
            assert!(world.member(server, BOT).is_some(), "the bot has left this server");
            event["guild_id"] = json!(server);
            event["member"] =
                wire::member(world, server, user).expect("not a member of this server");
        } else {
            assert!(place.place == Place::Dm(user), "this is someone else's DM");
            event["user"] = wire::user(world, user);
        }
        if let Some(source) = source {
            // Discord sends the message as it is now, however old the copy that was clicked.
            event["message"] =
                wire::message(world, world.message(channel, source.id).unwrap_or(source));
        }
        if world.bare {
            wire::strip(&mut event);
        }
        let interaction = Self {
            channel,
            source: source.map(|source| source.id),
            response: None,
            touched: Vec::new(),
            changes_before: place.changes,
            id,
            kind,
            user,
            began: world.now(),
            original: None,
        };
        world.interactions.insert(token.clone(), interaction);
        world.gateway.dispatch(server, "INTERACTION_CREATE", &event);
        token
    }

    /// The first response that a callback's type stands for, if this interaction can take it.
    fn first(&self, callback: &Value) -> Result<First> {
        let has_source = self.source.is_some();
        match (callback.as_u64(), self.kind) {
            (Some(8), Kind::Autocomplete) => Ok(First::Autocomplete),
            (Some(4), kind) if kind != Kind::Autocomplete => Ok(First::Message),
            (Some(5), kind) if kind != Kind::Autocomplete => Ok(First::Deferred),
            (Some(6), _) if has_source => Ok(First::DeferredUpdate),
            (Some(7), _) if has_source => Ok(First::Update),
            (_, kind) => Err(Refusal::invalid(format!("type {callback} cannot answer a {kind:?}"))),
        }
    }

    fn blank(&self, world: &mut World, body: &Value) -> Message {
        let ephemeral = body["flags"].as_u64().unwrap_or_default() & wire::EPHEMERAL != 0;
        compose::blank(world, self.channel, ephemeral.then_some(self.user))
    }

    fn message(&self, world: &World, id: Option<MessageId>) -> Result<Message> {
        id.and_then(|id| world.message(self.channel, id)).cloned().ok_or(Refusal::UNKNOWN_MESSAGE)
    }
}

pub fn callback(world: &mut World, request: &Request) -> Result<Value> {
    let (id, token) = (request.id::<InteractionId>(0)?, &request.parameters[1]);
    let found = world.interactions.get(token).filter(|found| found.id == id);
    let mut interaction = found.cloned().ok_or(Refusal::UNKNOWN_INTERACTION)?;
    let after = (request.arrived + world.skew).saturating_duration_since(interaction.began);
    if interaction.response.is_some() {
        return Err(Refusal::ACKNOWLEDGED);
    } else if world.keeps_time && after > TIME_TO_ACKNOWLEDGE {
        return Err(Refusal::UNKNOWN_INTERACTION);
    }

    let first = interaction.first(&request.body["type"])?;
    let (data, uploads) = (&request.body["data"], &request.uploads);
    let source = interaction.source;
    let shown = match first {
        First::Message => {
            let blank = interaction.blank(world, data);
            Some(compose::post(world, blank, data, uploads, Mentions::Users)?)
        }
        First::Deferred => {
            let thinking = Message { loading: true, ..interaction.blank(world, data) };
            Some(compose::store(world, thinking)?)
        }
        First::Update => {
            let message = interaction.message(world, source)?;
            Some(compose::edit(world, message, data, uploads)?)
        }
        First::DeferredUpdate => None,
        First::Autocomplete => limits::choices(data).map(|()| None)?,
    };
    let shown = shown.map(|message| message.id);
    interaction.original = shown.or(source);
    interaction.touched.extend(shown);
    world.traffic.acknowledgements.push(after);
    interaction.response = Some(Response { first, data: data.clone() });
    world.interactions.insert(token.clone(), interaction);
    Ok(Value::Null)
}

pub fn follow_up(world: &mut World, request: &Request) -> Result<Value> {
    let Request { body, uploads, .. } = request;
    let interaction = acknowledged(world, request)?;
    let message = match interaction.message(world, interaction.original) {
        // It takes the place of "thinking…", and is as private as that was, whatever it asks for.
        Ok(thinking) if thinking.loading => compose::edit(world, thinking, body, uploads)?,
        _ => {
            let blank = interaction.blank(world, body);
            compose::post(world, blank, body, uploads, Mentions::Users)?
        }
    };
    Ok(touch(world, request, &message))
}

/// Edits `@original` or a follow-up.
pub fn edit_reply(world: &mut World, request: &Request) -> Result<Value> {
    let interaction = acknowledged(world, request)?;
    let id = match request.parameters[2].as_str() {
        "@original" => interaction.original,
        _ => Some(request.id(2)?)
            .filter(|id| interaction.touched.contains(id) || interaction.original == Some(*id)),
    };
    let message = interaction.message(world, id)?;
    let message = compose::edit(world, message, &request.body, &request.uploads)?;
    Ok(touch(world, request, &message))
}

/// The interaction whose token is in a webhook's path, while that token works.
fn acknowledged(world: &World, request: &Request) -> Result<Interaction> {
    require(request.id::<UserId>(0)? == BOT, "another application's id")?;
    match world.interactions.get(&request.parameters[1]) {
        Some(found) if found.response.is_none() => Err(Refusal::UNKNOWN_WEBHOOK),
        Some(found) if world.now() < found.began + TOKEN_LIFE => Ok(found.clone()),
        _ => Err(Refusal::EXPIRED_TOKEN),
    }
}

fn touch(world: &mut World, request: &Request, message: &Message) -> Value {
    if let Some(interaction) = world.interactions.get_mut(&request.parameters[1]) {
        interaction.touched.retain(|&id| id != message.id);
        interaction.touched.push(message.id);
    }
    wire::message(world, message)
}
