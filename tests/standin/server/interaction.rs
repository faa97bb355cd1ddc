//! Interactions: the gateway event, the one initial response, and the follow-ups and edits that use
//! the interaction's token.

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use serenity::all::{ChannelId, InteractionId, MessageId, UserId};

use super::compose::{self, Mentions};
use super::error::{ApiError, Result, require};
use super::request::Request;
use super::{limits, payload};
use crate::standin::state::{BOT, ChannelKind, DiscordState};
use crate::standin::{Message, Quirk, ResponseType};

const TIME_TO_ACKNOWLEDGE: Duration = Duration::from_secs(3);
const TOKEN_LIFETIME: Duration = Duration::from_secs(15 * 60);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InteractionKind {
    Command = 2,
    Component = 3,
    Autocomplete = 4,
}

#[derive(Clone)]
pub struct Interaction {
    pub channel: ChannelId,
    pub response: Option<Response>,
    /// The messages created or edited with its token, the most recent last.
    pub message_ids: Vec<MessageId>,
    /// The channel's change count when the interaction was created.
    pub changes_before: u64,
    pub began: Instant,
    id: InteractionId,
    kind: InteractionKind,
    user: UserId,
    /// The message whose component was used, if this is a component interaction.
    source: Option<MessageId>,
    /// The message that `@original` refers to in a webhook path.
    original: Option<MessageId>,
}

#[derive(Clone)]
pub struct Response {
    pub response_type: ResponseType,
    pub data: Value,
}

impl Interaction {
    /// Creates an interaction, sends it to the bot, and returns its token.
    pub fn begin(
        state: &mut DiscordState,
        user: UserId,
        channel: ChannelId,
        kind: InteractionKind,
        data: Value,
        source: Option<&Message>,
    ) -> String {
        let id: InteractionId = state.snowflake();
        let token = format!("interaction-token-{id}");
        let stored = state.channels.get(&channel).expect("the channel is gone");
        assert!(!stored.archived, "an archived thread takes no interactions");
        let server = stored.server();
        let mut event = json!({
            "id": id, "application_id": BOT, "type": kind as u8, "data": data, "token": token,
            "channel_id": channel, "channel": payload::channel(state, channel),
            "app_permissions": state.bot_permissions(stored), "context": payload::context(server),
            "version": 1, "locale": "en-GB", "entitlements": [],
            "attachment_size_limit": limits::FILE_BYTES,
        });
        if let Some(server) = server {
            assert!(state.member(server, BOT).is_some(), "the bot has left this server");
            event["guild_id"] = json!(server);
            event["member"] =
                payload::member(state, server, user).expect("not a member of this server");
        } else {
            assert!(stored.kind == ChannelKind::Dm(user), "this is someone else's DM");
            event["user"] = payload::user(state, user);
        }
        if let Some(source) = source {
            // Discord sends the message as it is now, however old the copy that was clicked.
            event["message"] =
                payload::message(state, state.message(channel, source.id).unwrap_or(source));
        }
        if state.minimal_api {
            payload::remove_optional_fields(&mut event);
        }
        if let Some(rewrite) = state.rewrite_interaction {
            rewrite(&mut event);
        }
        let interaction = Self {
            channel,
            source: source.map(|source| source.id),
            response: None,
            message_ids: Vec::new(),
            changes_before: stored.changes,
            id,
            kind,
            user,
            began: state.now(),
            original: None,
        };
        state.interactions.insert(token.clone(), interaction);
        state.gateway.dispatch(server, "INTERACTION_CREATE", &event);
        token
    }

    /// Parses a callback's `type`. Fails if that type cannot answer this kind of interaction.
    fn response_type(&self, callback: &Value) -> Result<ResponseType> {
        let has_source = self.source.is_some();
        match (callback.as_u64(), self.kind) {
            (Some(8), InteractionKind::Autocomplete) => Ok(ResponseType::Autocomplete),
            (Some(4), kind) if kind != InteractionKind::Autocomplete => Ok(ResponseType::Message),
            (Some(5), kind) if kind != InteractionKind::Autocomplete => Ok(ResponseType::Deferred),
            (Some(6), _) if has_source => Ok(ResponseType::DeferredUpdate),
            (Some(7), _) if has_source => Ok(ResponseType::Update),
            (_, kind) => {
                Err(ApiError::invalid(format!("type {callback} cannot answer a {kind:?}")))
            }
        }
    }

    fn blank(&self, state: &mut DiscordState, body: &Value) -> Message {
        let ephemeral = body["flags"].as_u64().unwrap_or_default() & payload::EPHEMERAL != 0;
        compose::blank(state, self.channel, ephemeral.then_some(self.user))
    }

    fn message(&self, state: &DiscordState, id: Option<MessageId>) -> Result<Message> {
        id.and_then(|id| state.message(self.channel, id)).cloned().ok_or(ApiError::UNKNOWN_MESSAGE)
    }
}

pub fn callback(state: &mut DiscordState, request: &Request) -> Result<Value> {
    let (id, token) = (request.id::<InteractionId>(0)?, &request.parameters[1]);
    let found = state.interactions.get(token).filter(|found| found.id == id);
    let mut interaction = found.cloned().ok_or(ApiError::UNKNOWN_INTERACTION)?;
    let after = (request.arrived + state.clock_offset).saturating_duration_since(interaction.began);
    if interaction.response.is_some() {
        return Err(ApiError::ACKNOWLEDGED);
    } else if state.enforces_time_limits && after > TIME_TO_ACKNOWLEDGE {
        return Err(ApiError::UNKNOWN_INTERACTION);
    }

    let response_type = interaction.response_type(&request.body["type"])?;
    let (data, uploads) = (&request.body["data"], &request.uploads);
    let source = interaction.source;
    let shown = match response_type {
        ResponseType::Message => {
            let blank = interaction.blank(state, data);
            Some(compose::post(state, blank, data, uploads, Mentions::Users)?)
        }
        ResponseType::Deferred => {
            let thinking = Message { loading: true, ..interaction.blank(state, data) };
            Some(compose::store(state, thinking)?)
        }
        ResponseType::Update => {
            let message = interaction.message(state, source)?;
            Some(compose::edit(state, message, data, uploads)?)
        }
        ResponseType::DeferredUpdate => None,
        ResponseType::Autocomplete => {
            limits::choices(data)?;
            None
        }
    };
    let shown = shown.map(|message| message.id);
    interaction.original = shown.or(source);
    interaction.message_ids.extend(shown);
    state.traffic.acknowledgements.push(after);
    interaction.response = Some(Response { response_type, data: data.clone() });
    state.interactions.insert(token.clone(), interaction);
    Ok(Value::Null)
}

pub fn follow_up(state: &mut DiscordState, request: &Request) -> Result<Value> {
    let Request { body, uploads, .. } = request;
    let interaction = acknowledged(state, request)?;
    let message = match interaction.message(state, interaction.original) {
        // The first follow-up replaces the "thinking…" placeholder. It keeps the placeholder's
        // visibility, whatever its own flags say.
        Ok(thinking) if thinking.loading => compose::edit(state, thinking, body, uploads)?,
        _ => {
            let mut blank = interaction.blank(state, body);
            if state.has(Quirk::PublicFollowUps) {
                blank.only_for = None;
            }
            compose::post(state, blank, body, uploads, Mentions::Users)?
        }
    };
    if state.has(Quirk::FollowUpBecomesOriginal)
        && let Some(interaction) = state.interactions.get_mut(&request.parameters[1])
    {
        interaction.original = Some(message.id);
    }
    Ok(record_message(state, request, &message))
}

/// Edits `@original` or a follow-up.
pub fn edit_reply(state: &mut DiscordState, request: &Request) -> Result<Value> {
    let interaction = acknowledged(state, request)?;
    let id = match request.parameters[2].as_str() {
        "@original" => interaction.original,
        _ => {
            let id = request.id(2)?;
            if !interaction.message_ids.contains(&id) && interaction.original != Some(id) {
                return Err(ApiError::UNKNOWN_MESSAGE);
            }
            Some(id)
        }
    };
    let message = interaction.message(state, id)?;
    if state.has(Quirk::NoEphemeralEdits) && message.only_for.is_some() && id == interaction.source
    {
        return Err(ApiError::UNKNOWN_MESSAGE);
    }
    let message = compose::edit(state, message, &request.body, &request.uploads)?;
    Ok(record_message(state, request, &message))
}

/// Finds the interaction whose token is in the webhook path. Fails if it has not been acknowledged,
/// or if the token has expired.
fn acknowledged(state: &DiscordState, request: &Request) -> Result<Interaction> {
    require(request.id::<UserId>(0)? == BOT, "another application's id")?;
    match state.interactions.get(&request.parameters[1]) {
        Some(found) if found.response.is_none() => Err(ApiError::UNKNOWN_WEBHOOK),
        Some(found) if state.now() < found.began + TOKEN_LIFETIME => Ok(found.clone()),
        _ => Err(ApiError::EXPIRED_TOKEN),
    }
}

/// Records that the interaction created or edited `message`, and returns the message as JSON.
fn record_message(state: &mut DiscordState, request: &Request, message: &Message) -> Value {
    if let Some(interaction) = state.interactions.get_mut(&request.parameters[1]) {
        interaction.message_ids.retain(|&id| id != message.id);
        interaction.message_ids.push(message.id);
    }
    payload::message(state, message)
}
