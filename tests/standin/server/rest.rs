//! The routes that a bot calls with its own token.

use std::time::Duration;

use serde_json::{Value, json};
use serenity::all::{ChannelId, MessageId, Permissions, UserId};

use super::compose::{self, Mentions};
use super::refusal::{Refusal, Result, require};
use super::request::Request;
use super::{Route, interaction, limits, wire};
use crate::standin::message::{Message, list, text};
use crate::standin::world::{BOT, Channel, Place, World};

/// Discord promises "a few minutes".
const NONCE_LIFE: Duration = Duration::from_secs(3 * 60);

/// The body of the answer; null for none.
pub fn answer(world: &mut World, request: &Request) -> Result<Value> {
    let route = request.route;
    if world.bare && !route.is_essential() {
        return Err(Refusal::NOT_SERVED);
    } else if !request.authorized && route != Route::Gateway && !route.is_interaction() {
        return Err(Refusal::UNAUTHORIZED);
    }
    match route {
        Route::Gateway => Ok(json!({ "url": world.gateway.url })),
        Route::GatewayBot => Ok(wire::gateway_bot(world)),
        Route::CurrentUser => Ok(wire::user(world, BOT)),
        Route::Application => Ok(wire::application(world)),
        Route::GetCommands => Ok(json!(world.commands)),
        Route::SetCommands => set_commands(world, request),
        Route::OpenDm => open_dm(world, request),
        Route::GetMember => {
            let server = request.id(0)?;
            world.member(server, BOT).ok_or(Refusal::UNKNOWN_GUILD)?;
            wire::member(world, server, request.id(1)?).ok_or(Refusal::UNKNOWN_MEMBER)
        }
        Route::GetChannel => {
            channel(world, request, Permissions::empty())?;
            Ok(wire::channel(world, request.id(0)?))
        }
        Route::CreateThread | Route::CreateThreadFromMessage => create_thread(world, request),
        Route::GetMessages => get_messages(world, request),
        Route::GetMessage => {
            let channel = channel(world, request, Permissions::READ_MESSAGE_HISTORY)?;
            Ok(wire::message(world, message(channel, request)?))
        }
        Route::CreateMessage => create_message(world, request),
        Route::EditMessage => edit_message(world, request),
        Route::DeleteMessage => delete_message(world, request),
        Route::Callback => interaction::callback(world, request),
        Route::FollowUp => interaction::follow_up(world, request),
        Route::GetReply | Route::EditReply | Route::DeleteReply => {
            interaction::reply(world, request)
        }
    }
}

fn set_commands(world: &mut World, request: &Request) -> Result<Value> {
    require(request.id::<UserId>(0)? == BOT, "another application's id")?;
    let mut commands = list(&request.body).to_vec();
    limits::commands(&commands)?;
    for command in &mut commands {
        let id = json!(world.snowflake::<u64>().to_string());
        let old = world.commands.iter().find(|old| old["name"] == command["name"]);
        command["id"] = old.map_or(&id, |old| &old["id"]).clone();
        command["version"] = id;
        command["application_id"] = json!(BOT);
        command["type"] = json!(1);
    }
    world.commands = commands;
    Ok(json!(world.commands))
}

/// Succeeds even when the DM is closed: only sending tells.
fn open_dm(world: &mut World, request: &Request) -> Result<Value> {
    let user = serde_json::from_value(request.body["recipient_id"].clone());
    let user = user.map_err(Refusal::invalid)?;
    world.users.get(&user).ok_or(Refusal::UNKNOWN_USER)?;
    let dm = world.dm(user);
    Ok(wire::channel(world, dm))
}

fn create_thread(world: &mut World, request: &Request) -> Result<Value> {
    limits::length(&request.body, "name", 1..=100)?;
    let from_message = request.route == Route::CreateThreadFromMessage;
    // A thread without a message is private unless it says otherwise.
    let needed = if from_message || request.body["type"] == 11 {
        Permissions::CREATE_PUBLIC_THREADS
    } else {
        Permissions::CREATE_PRIVATE_THREADS
    };
    let parent = channel(world, request, needed)?;
    let Place::Text(server) = parent.place else {
        return Err(Refusal::WRONG_CHANNEL_TYPE);
    };
    let id = if from_message {
        ChannelId::new(message(parent, request)?.id.get())
    } else {
        world.snowflake()
    };
    if world.channels.contains_key(&id) {
        return Err(Refusal::HAS_THREAD);
    }
    world.add_channel(id, text(&request.body["name"]), Place::Thread(server, request.id(0)?));
    Ok(wire::channel(world, id))
}

fn get_messages(world: &World, request: &Request) -> Result<Value> {
    let channel = channel(world, request, Permissions::empty())?;
    let number = |name: &str| {
        let parsed = request.query.get(name).map(|value| value.parse::<u64>());
        parsed.transpose().map_err(Refusal::invalid)
    };
    let (before, after) = (number("before")?, number("after")?);
    let limit = number("limit")?.unwrap_or(50) as usize;
    limits::within("messages asked for", limit, 1..=100)?;
    require(number("around")?.is_none(), "the stand-in does not serve `around`")?;
    if !world.bot_permissions(channel).read_message_history() {
        return Ok(json!([]));
    }
    let in_range = |id: MessageId| before.is_none_or(|b| id.get() < b) && Some(id.get()) > after;
    let found = channel.messages.values().filter(|m| m.only_for.is_none() && in_range(m.id));
    let mut found: Vec<_> = found.collect();
    if after.is_some() {
        found.truncate(limit);
    }
    Ok(found.iter().rev().take(limit).map(|m| wire::message(world, m)).collect())
}

fn create_message(world: &mut World, request: &Request) -> Result<Value> {
    let Request { body, uploads, .. } = request;
    let id = request.id(0)?;
    may_send(world, request)?;
    let nonce = match &body["nonce"] {
        Value::Null => None,
        Value::String(nonce) => Some(nonce.clone()),
        number => Some(number.to_string()),
    };
    limits::length(body, "nonce", 0..=25)?;
    if body["enforce_nonce"] == true
        && let Some((sent, first)) = nonce.as_ref().and_then(|nonce| world.nonces.get(nonce))
        && world.now() < *sent + NONCE_LIFE
    {
        return Ok(wire::message(world, world.message(first.channel, first.id).unwrap_or(first)));
    }

    let blank = compose::blank(world, id, None);
    let message = compose::post(world, blank, body, uploads, Mentions::All)?;
    world.channel_mut(id).archived = false;
    let mut answer = wire::message(world, &message);
    answer["nonce"] = body["nonce"].clone();
    if let Some(nonce) = nonce {
        world.nonces.insert(nonce, (world.now(), message));
    }
    Ok(answer)
}

fn may_send(world: &World, request: &Request) -> Result {
    let mut needed = needed_for_parts(request);
    needed |= match channel(world, request, Permissions::empty())?.place {
        Place::Thread(..) => Permissions::SEND_MESSAGES_IN_THREADS,
        Place::Text(_) | Place::Dm(_) => Permissions::SEND_MESSAGES,
    };
    let channel = channel(world, request, needed)?;
    let shares_server = |user| {
        let mut servers = world.servers.values();
        servers.any(|s| s.members.contains_key(&user) && s.members.contains_key(&BOT))
    };
    match channel.place {
        Place::Dm(user) if world.users[&user].dms_closed => Err(Refusal::DMS_CLOSED),
        Place::Dm(user) if !shares_server(user) => Err(Refusal::NO_MUTUAL_SERVER),
        _ if channel.locked && channel.archived => Err(Refusal::ARCHIVED),
        _ if channel.locked => Err(Refusal::LOCKED),
        _ => Ok(()),
    }
}

fn edit_message(world: &mut World, request: &Request) -> Result<Value> {
    let channel = channel(world, request, needed_for_parts(request))?;
    let message = message(channel, request)?.clone();
    if message.author != BOT {
        return Err(Refusal::NOT_AUTHOR);
    } else if channel.archived {
        return Err(Refusal::ARCHIVED);
    }
    let message = compose::edit(world, message, &request.body, &request.uploads)?;
    Ok(wire::message(world, &message))
}

fn delete_message(world: &mut World, request: &Request) -> Result<Value> {
    let channel = channel(world, request, Permissions::empty())?;
    let &Message { id, author, channel: channel_id, .. } = message(channel, request)?;
    if author != BOT && !world.bot_permissions(channel).manage_messages() {
        return Err(Refusal::NO_PERMISSION);
    }
    world.channel_mut(channel_id).remove(id);
    Ok(Value::Null)
}

fn needed_for_parts(request: &Request) -> Permissions {
    let mut needed = Permissions::empty();
    needed.set(Permissions::ATTACH_FILES, !request.uploads.is_empty());
    needed.set(Permissions::EMBED_LINKS, !list(&request.body["embeds"]).is_empty());
    needed
}

/// The channel in the request's path, if the bot sees it and has these permissions there.
fn channel<'a>(world: &'a World, request: &Request, needed: Permissions) -> Result<&'a Channel> {
    let channel = world.channels.get(&request.id(0)?).ok_or(Refusal::UNKNOWN_CHANNEL)?;
    match world.bot_permissions(channel) {
        held if !held.view_channel() => Err(Refusal::NO_ACCESS),
        held if !held.contains(needed) => Err(Refusal::NO_PERMISSION),
        _ => Ok(channel),
    }
}

/// The message in the request's path. Only its interaction's token reaches an ephemeral one.
fn message<'a>(channel: &'a Channel, request: &Request) -> Result<&'a Message> {
    let message = channel.messages.get(&request.id(1)?);
    message.filter(|message| message.only_for.is_none()).ok_or(Refusal::UNKNOWN_MESSAGE)
}
