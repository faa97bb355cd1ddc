//! The routes that a bot calls with its own token.

use std::time::Duration;

use serde_json::{Value, json};
use serenity::all::{GuildId, Permissions, UserId};

use super::compose::{self, Mentions};
use super::error::{ApiError, Result, require};
use super::request::Request;
use super::{Route, interaction, limits, payload};
use crate::standin::Quirk;
use crate::standin::message::{Message, list, text};
use crate::standin::state::{BOT, Channel, ChannelKind, DEFAULT_PERMISSIONS, DiscordState};

/// How long a nonce prevents a duplicate message. Discord documents "a few minutes".
const NONCE_LIFETIME: Duration = Duration::from_secs(3 * 60);
/// The default page size of a channel's message history.
const HISTORY_PAGE_SIZE: usize = 50;

/// Handles a request, and returns the response body. Null means 204 No Content.
pub fn answer(state: &mut DiscordState, request: &Request) -> Result<Value> {
    let route = request.route;
    if state.minimal_api && !route.is_essential() {
        return Err(ApiError::NOT_SERVED);
    } else if !request.authorized && route != Route::Gateway && !route.is_interaction() {
        return Err(ApiError::UNAUTHORIZED);
    }
    match route {
        Route::Gateway => Ok(json!({ "url": state.gateway.url })),
        Route::GatewayBot => Ok(payload::gateway_bot(state)),
        Route::CurrentUser => Ok(payload::user(state, BOT)),
        Route::Application => Ok(payload::application(state)),
        Route::GetCommands => Ok(json!(state.commands)),
        Route::SetCommands => set_commands(state, request),
        Route::OpenDm => open_dm(state, request),
        Route::GetMember => {
            let server = request.id(0)?;
            state.member(server, BOT).ok_or(ApiError::UNKNOWN_GUILD)?;
            payload::member(state, server, request.id(1)?).ok_or(ApiError::UNKNOWN_MEMBER)
        }
        Route::CreateThread => create_thread(state, request),
        Route::ActiveThreads => active_threads(state, request),
        Route::AddThreadMember => add_thread_member(state, request),
        Route::GetChannel => get_channel(state, request),
        Route::GetServer => {
            let id: GuildId = request.id(0)?;
            state.member(id, BOT).ok_or(ApiError::UNKNOWN_GUILD)?;
            let everyone = json!({ "id": id, "permissions": DEFAULT_PERMISSIONS });
            Ok(json!({ "id": id, "owner_id": BOT, "roles": [everyone] }))
        }
        Route::GetMessages => get_messages(state, request),
        Route::CreateMessage => create_message(state, request),
        Route::EditMessage => edit_message(state, request),
        Route::DeleteMessage => delete_message(state, request),
        Route::Callback => interaction::callback(state, request),
        Route::FollowUp => interaction::follow_up(state, request),
        Route::EditReply => interaction::edit_reply(state, request),
    }
}

fn set_commands(state: &mut DiscordState, request: &Request) -> Result<Value> {
    require(request.id::<UserId>(0)? == BOT, "another application's id")?;
    let mut commands = list(&request.body).to_vec();
    let is_entry_point = |command: &Value| command["type"] == 4;
    if state.commands.iter().any(is_entry_point) && !commands.iter().any(is_entry_point) {
        return Err(ApiError::REMOVES_ENTRY_POINT);
    }
    limits::commands(&commands)?;
    for command in &mut commands {
        let id = json!(state.snowflake::<u64>().to_string());
        let old = state.commands.iter().find(|old| old["name"] == command["name"]);
        command["id"] = old.map_or(&id, |old| &old["id"]).clone();
        command["version"] = id;
        command["application_id"] = json!(BOT);
        if command["type"].is_null() {
            command["type"] = json!(1);
        }
    }
    state.commands = commands;
    Ok(json!(state.commands))
}

/// Succeeds even if the user's DMs are closed. As on Discord, only sending a message fails.
fn open_dm(state: &mut DiscordState, request: &Request) -> Result<Value> {
    let user = serde_json::from_value(request.body["recipient_id"].clone());
    let user = user.map_err(ApiError::invalid)?;
    state.users.get(&user).ok_or(ApiError::UNKNOWN_USER)?;
    let dm = state.dm(user);
    Ok(payload::channel(state, dm))
}

fn create_thread(state: &mut DiscordState, request: &Request) -> Result<Value> {
    limits::length(&request.body, "name", 1..=100)?;
    // A thread is private unless it says otherwise.
    let needed = if request.body["type"] == 11 {
        Permissions::CREATE_PUBLIC_THREADS
    } else {
        Permissions::CREATE_PRIVATE_THREADS
    };
    let parent = channel(state, request, needed)?;
    let ChannelKind::Text(server) = parent.kind else {
        return Err(ApiError::WRONG_CHANNEL_TYPE);
    };
    let id = state.snowflake();
    state.add_channel(id, text(&request.body["name"]), ChannelKind::Thread(server, request.id(0)?));
    Ok(payload::channel(state, id))
}

fn active_threads(state: &DiscordState, request: &Request) -> Result<Value> {
    let server = request.id(0)?;
    state.member(server, BOT).ok_or(ApiError::UNKNOWN_GUILD)?;
    let is_active = |c: &Channel| c.server() == Some(server) && c.parent().is_some() && !c.archived;
    let active = state.channels.iter().rev().filter(|(_, channel)| is_active(channel));
    let threads: Vec<_> = active.map(|(&id, _)| payload::channel(state, id)).collect();
    Ok(json!({ "threads": threads, "members": [] }))
}

fn add_thread_member(state: &mut DiscordState, request: &Request) -> Result<Value> {
    let (thread, user) =
        (channel(state, request, Permissions::SEND_MESSAGES_IN_THREADS)?, request.id(1)?);
    let ChannelKind::Thread(server, _) = thread.kind else {
        return Err(ApiError::WRONG_CHANNEL_TYPE);
    };
    if thread.archived {
        return Err(ApiError::ARCHIVED);
    }
    state.member(server, user).ok_or(ApiError::UNKNOWN_MEMBER)?;
    state.channel_mut(request.id(0)?).thread_members.insert(user);
    Ok(Value::Null)
}

fn get_channel(state: &DiscordState, request: &Request) -> Result<Value> {
    let hidden_from = &channel(state, request, Permissions::empty())?.hidden_from;
    let deny = |id| json!({ "id": id, "type": 1, "allow": "0", "deny": Permissions::VIEW_CHANNEL });
    let mut answer = payload::channel(state, request.id(0)?);
    answer["permission_overwrites"] = hidden_from.iter().map(deny).collect();
    Ok(answer)
}

/// The latest messages, newest first, as for a request with no query.
fn get_messages(state: &DiscordState, request: &Request) -> Result<Value> {
    let channel = channel(state, request, Permissions::empty())?;
    if !state.bot_permissions(channel).read_message_history() {
        return Ok(json!([]));
    }
    let public = channel.messages.values().rev().filter(|message| message.only_for.is_none());
    Ok(public.take(HISTORY_PAGE_SIZE).map(|message| payload::message(state, message)).collect())
}

fn create_message(state: &mut DiscordState, request: &Request) -> Result<Value> {
    let Request { body, uploads, .. } = request;
    let id = request.id(0)?;
    may_send(state, request)?;
    let nonce = match &body["nonce"] {
        Value::Null => None,
        Value::String(nonce) => Some(nonce.clone()),
        number => Some(number.to_string()),
    };
    limits::length(body, "nonce", 0..=25)?;
    if body["enforce_nonce"] == true
        && !state.has(Quirk::IgnoresNonces)
        && let Some((sent, first)) = nonce.as_ref().and_then(|nonce| state.nonces.get(nonce))
        && state.now() < *sent + NONCE_LIFETIME
    {
        return Ok(payload::message(
            state,
            state.message(first.channel, first.id).unwrap_or(first),
        ));
    }

    let blank = compose::blank(state, id, None);
    let message = compose::post(state, blank, body, uploads, Mentions::All)?;
    state.channel_mut(id).archived = false;
    state.notify(&message);
    let mut answer = payload::message(state, &message);
    answer["nonce"] = body["nonce"].clone();
    if let Some(nonce) = nonce {
        state.nonces.insert(nonce, (state.now(), message));
    }
    Ok(answer)
}

fn may_send(state: &DiscordState, request: &Request) -> Result {
    let mut needed = needed_for_parts(request);
    needed |= match channel(state, request, Permissions::empty())?.kind {
        ChannelKind::Thread(..) => Permissions::SEND_MESSAGES_IN_THREADS,
        ChannelKind::Text(_) | ChannelKind::Dm(_) => Permissions::SEND_MESSAGES,
    };
    let channel = channel(state, request, needed)?;
    let shares_server = |user| {
        let mut servers = state.servers.values();
        servers.any(|s| s.members.contains_key(&user) && s.members.contains_key(&BOT))
    };
    match channel.kind {
        ChannelKind::Dm(user) if state.users[&user].dms_closed => Err(ApiError::DMS_CLOSED),
        ChannelKind::Dm(user) if !shares_server(user) => Err(ApiError::NO_MUTUAL_SERVER),
        _ if channel.locked && channel.archived => Err(ApiError::ARCHIVED),
        _ if channel.locked => Err(ApiError::LOCKED),
        _ => Ok(()),
    }
}

fn edit_message(state: &mut DiscordState, request: &Request) -> Result<Value> {
    let channel = channel(state, request, needed_for_parts(request))?;
    let message = message(channel, request)?.clone();
    if channel.archived {
        return Err(ApiError::ARCHIVED);
    }
    let message = compose::edit(state, message, &request.body, &request.uploads)?;
    Ok(payload::message(state, &message))
}

fn delete_message(state: &mut DiscordState, request: &Request) -> Result<Value> {
    let channel = channel(state, request, Permissions::empty())?;
    let &Message { id, channel: channel_id, .. } = message(channel, request)?;
    state.channel_mut(channel_id).remove(id);
    Ok(Value::Null)
}

fn needed_for_parts(request: &Request) -> Permissions {
    let mut needed = Permissions::empty();
    needed.set(Permissions::ATTACH_FILES, !request.uploads.is_empty());
    needed.set(Permissions::EMBED_LINKS, !list(&request.body["embeds"]).is_empty());
    needed
}

/// The channel in the request's path, if the bot sees it and has these permissions there.
fn channel<'a>(
    state: &'a DiscordState,
    request: &Request,
    needed: Permissions,
) -> Result<&'a Channel> {
    let channel = state.channels.get(&request.id(0)?).ok_or(ApiError::UNKNOWN_CHANNEL)?;
    match state.bot_permissions(channel) {
        held if !held.view_channel() => Err(ApiError::NO_ACCESS),
        held if !held.contains(needed) => Err(ApiError::NO_PERMISSION),
        _ => Ok(channel),
    }
}

/// The message in the request's path. An ephemeral message is not found here, because only its
/// interaction's token can reach it.
fn message<'a>(channel: &'a Channel, request: &Request) -> Result<&'a Message> {
    let message = channel.messages.get(&request.id(1)?);
    message.filter(|message| message.only_for.is_none()).ok_or(ApiError::UNKNOWN_MESSAGE)
}
