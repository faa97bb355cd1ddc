//! The routes that a bot calls with its own token.

use std::time::Duration;

use serde_json::{Value, json};
use serenity::all::{Permissions, UserId};

use super::compose::{self, Mentions};
use super::refusal::{Refusal, Result, require};
use super::request::Request;
use super::{Route, interaction, limits, wire};
use crate::standin::message::{Message, list, text};
use crate::standin::world::{BOT, Channel, Place, World};

/// Discord promises "a few minutes".
const NONCE_LIFE: Duration = Duration::from_secs(3 * 60);
/// How many messages Discord gives unless asked for another number.
const HISTORY: usize = 50;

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
        Route::SetCommands => set_commands(world, request),
        Route::OpenDm => open_dm(world, request),
        Route::GetMember => {
            let server = request.id(0)?;
            world.member(server, BOT).ok_or(Refusal::UNKNOWN_GUILD)?;
            wire::member(world, server, request.id(1)?).ok_or(Refusal::UNKNOWN_MEMBER)
        }
        Route::CreateThread => create_thread(world, request),
        Route::GetMessages => get_messages(world, request),
        Route::CreateMessage => create_message(world, request),
        Route::EditMessage => edit_message(world, request),
        Route::DeleteMessage => delete_message(world, request),
        Route::Callback => interaction::callback(world, request),
        Route::FollowUp => interaction::follow_up(world, request),
        Route::EditReply => interaction::edit_reply(world, request),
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
    // A thread is private unless it says otherwise.
    let needed = if request.body["type"] == 11 {
        Permissions::CREATE_PUBLIC_THREADS
    } else {
        Permissions::CREATE_PRIVATE_THREADS
    };
    let parent = channel(world, request, needed)?;
    let Place::Text(server) = parent.place else {
        return Err(Refusal::WRONG_CHANNEL_TYPE);
    };
    let id = world.snowflake();
    world.add_channel(id, text(&request.body["name"]), Place::Thread(server, request.id(0)?));
    Ok(wire::channel(world, id))
}

/// The latest messages, newest first, as for a request with no query.
fn get_messages(world: &World, request: &Request) -> Result<Value> {
    let channel = channel(world, request, Permissions::empty())?;
    if !world.bot_permissions(channel).read_message_history() {
        return Ok(json!([]));
    }
    let public = channel.messages.values().rev().filter(|message| message.only_for.is_none());
    Ok(public.take(HISTORY).map(|message| wire::message(world, message)).collect())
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
    if channel.archived {
        return Err(Refusal::ARCHIVED);
    }
    let message = compose::edit(world, message, &request.body, &request.uploads)?;
    Ok(wire::message(world, &message))
}

fn delete_message(world: &mut World, request: &Request) -> Result<Value> {
    let channel = channel(world, request, Permissions::empty())?;
    let &Message { id, channel: channel_id, .. } = message(channel, request)?;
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
