//! The world's objects in Discord's JSON.

use serde_json::{Value, json};
use serenity::all::{ChannelId, GuildId, RoleId, UserId};

use crate::standin::message::{Attachment, Message, Ping};
use crate::standin::world::{BOT, Place, World, created};

pub const EPHEMERAL: u64 = 1 << 6;
const LOADING: u64 = 1 << 7;

pub fn user(world: &World, id: UserId) -> Value {
    json!({ "id": id, "username": world.users[&id].name, "discriminator": "0", "bot": id == BOT })
}

pub fn member(world: &World, server: GuildId, id: UserId) -> Option<Value> {
    let member = world.member(server, id)?;
    Some(json!({
        "user": user(world, id), "nick": member.nickname, "roles": member.roles,
        "permissions": member.permissions, "joined_at": timestamp(id.get()),
        "deaf": false, "mute": false, "flags": 0,
    }))
}

pub fn role(world: &World, id: RoleId) -> Value {
    json!({
        "id": id, "name": world.roles[&id], "permissions": "0", "position": 1,
        "color": 0, "colors": { "primary_color": 0 }, "hoist": false, "managed": false,
    })
}

pub fn channel(world: &World, id: ChannelId) -> Value {
    let channel = &world.channels[&id];
    let last = channel.messages.values().rfind(|message| message.only_for.is_none());
    let mut json = match channel.place {
        Place::Dm(person) => json!({ "type": 1, "recipients": [user(world, person)] }),
        Place::Text(server) => json!({ "type": 0, "guild_id": server, "name": channel.name }),
        Place::Thread(server, parent) => json!({
            "type": 11, "guild_id": server, "name": channel.name, "parent_id": parent,
            "thread_metadata": {
                "archived": channel.archived, "locked": channel.locked, "auto_archive_duration": 1440,
            },
        }),
    };
    json["id"] = json!(id);
    json["last_message_id"] = json!(last.map(|message| message.id));
    json
}

pub fn message(world: &World, message: &Message) -> Value {
    let loose = |file: &&Attachment| message.embedded_files().all(|name| name != file.filename);
    let attachments: Vec<_> = message.attachments.iter().filter(loose).map(attachment).collect();
    let mentioned = message.pings.iter().filter_map(|ping| match ping {
        Ping::User(id) if world.users.contains_key(id) => Some(user(world, *id)),
        _ => None,
    });
    let flags =
        u64::from(message.only_for.is_some()) * EPHEMERAL + u64::from(message.loading) * LOADING;
    json!({
        "id": message.id, "channel_id": message.channel, "author": user(world, BOT),
        "content": message.content, "embeds": message.embeds, "components": message.rows,
        "attachments": attachments, "flags": flags, "timestamp": timestamp(message.id.get()),
        "mentions": mentioned.collect::<Vec<_>>(), "mention_roles": [],
        "mention_everyone": message.pings.contains(&Ping::Everyone),
        "tts": false, "pinned": false, "type": 0,
    })
}

pub fn application(world: &World) -> Value {
    json!({
        "id": BOT, "name": world.users[&BOT].name, "description": "", "verify_key": "",
        "bot_public": true, "bot_require_code_grant": false, "flags": 0,
    })
}

pub fn gateway_bot(world: &World) -> Value {
    let (remaining, reset_after) =
        world.gateway.logins_back_in.map_or((1000, 0), |time| (0, time.as_millis() as u64));
    json!({
        "url": world.gateway.url, "shards": world.gateway.shards,
        "session_start_limit": {
            "total": 1000, "remaining": remaining, "reset_after": reset_after, "max_concurrency": 1,
        },
    })
}

/// An interaction's context: a server, or the bot's DM.
pub fn context(server: Option<GuildId>) -> u8 {
    u8::from(server.is_none())
}

/// Takes the optional fields out of an interaction.
pub fn strip(event: &mut Value) {
    for (part, fields) in [
        ("", &["channel", "context", "app_permissions"][..]),
        ("/member", &["nick", "joined_at"]),
        ("/member/user", &["discriminator", "bot"]),
        ("/user", &["discriminator", "bot"]),
        ("/message", &["components"]),
        ("/data/resolved", &["members"]),
    ] {
        if let Some(Value::Object(object)) = event.pointer_mut(part) {
            object.retain(|name, _| !fields.contains(&name.as_str()));
        }
    }
}

fn attachment(file: &Attachment) -> Value {
    // Not an address: nothing can fetch it.
    let url = format!("attachment://{}", file.filename);
    json!({
        "id": file.id.to_string(), "filename": file.filename, "description": file.alt_text,
        "size": file.bytes.len(), "url": url, "proxy_url": url,
    })
}

fn timestamp(id: u64) -> String {
    humantime::format_rfc3339_millis(created(id)).to_string()
}
