//! Converts the stand-in's state to Discord's JSON objects.

use serde_json::{Value, json};
use serenity::all::{ChannelId, GuildId, RoleId, UserId};

use crate::standin::Quirk;
use crate::standin::message::{Attachment, Message, Ping};
use crate::standin::state::{BOT, ChannelKind, DiscordState, created};

pub const EPHEMERAL: u64 = 1 << 6;
const LOADING: u64 = 1 << 7;
pub const COMPONENTS_V2: u64 = 1 << 15;

pub fn user(state: &DiscordState, id: UserId) -> Value {
    json!({ "id": id, "username": state.users[&id].name, "discriminator": "0", "bot": id == BOT })
}

pub fn member(state: &DiscordState, server: GuildId, id: UserId) -> Option<Value> {
    let member = state.member(server, id)?;
    Some(json!({
        "user": user(state, id), "nick": member.nickname, "roles": member.roles,
        "permissions": member.permissions, "joined_at": timestamp(id.get()),
        "deaf": false, "mute": false, "flags": 0,
    }))
}

pub fn role(state: &DiscordState, id: RoleId) -> Value {
    json!({
        "id": id, "name": state.roles[&id], "permissions": "0", "position": 1,
        "color": 0, "colors": { "primary_color": 0 }, "hoist": false, "managed": false,
    })
}

pub fn channel(state: &DiscordState, id: ChannelId) -> Value {
    let channel = &state.channels[&id];
    let last = channel.messages.values().rfind(|message| message.only_for.is_none());
    let mut json = match channel.kind {
        ChannelKind::Dm(person) => json!({ "type": 1, "recipients": [user(state, person)] }),
        ChannelKind::Text(server) => json!({ "type": 0, "guild_id": server, "name": channel.name }),
        ChannelKind::Thread(server, parent) => json!({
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

pub fn message(state: &DiscordState, message: &Message) -> Value {
    let not_embedded =
        |file: &&Attachment| message.embedded_files().all(|name| name != file.filename);
    let attachments: Vec<_> =
        message.attachments.iter().filter(not_embedded).map(attachment).collect();
    let mentioned = message.pings.iter().filter_map(|ping| match ping {
        Ping::User(id) if state.users.contains_key(id) => Some(user(state, *id)),
        _ => None,
    });
    let mut flags = 0;
    if message.only_for.is_some() {
        flags |= EPHEMERAL;
    }
    if message.loading {
        flags |= LOADING;
    }
    if message.components_v2 {
        flags |= COMPONENTS_V2;
    }
    json!({
        "id": message.id, "channel_id": message.channel, "author": user(state, BOT),
        "content": message.content, "embeds": message.embeds, "components": message.rows,
        "attachments": attachments, "flags": flags, "timestamp": timestamp(message.id.get()),
        "mentions": mentioned.collect::<Vec<_>>(), "mention_roles": [],
        "mention_everyone": message.pings.contains(&Ping::Everyone),
        "tts": false, "pinned": false, "type": 0,
    })
}

pub fn application(state: &DiscordState) -> Value {
    let endpoint = state.has(Quirk::InteractionsEndpoint).then_some("https://example.invalid/");
    json!({
        "id": BOT, "name": state.users[&BOT].name, "description": "", "verify_key": "",
        "bot_public": true, "bot_require_code_grant": state.has(Quirk::RequiresCodeGrant),
        "flags": 0, "interactions_endpoint_url": endpoint,
    })
}

pub fn gateway_bot(state: &DiscordState) -> Value {
    let (remaining, reset_after) = match state.gateway.session_starts_reset_in {
        Some(time) => (0, time.as_millis() as u64),
        None => (1000, 0),
    };
    json!({
        "url": state.gateway.url, "shards": state.gateway.shards,
        "session_start_limit": {
            "total": 1000, "remaining": remaining, "reset_after": reset_after, "max_concurrency": 1,
        },
    })
}

/// An interaction's context type: 0 in a server, and 1 in the bot's DM.
pub fn context(server: Option<GuildId>) -> u8 {
    u8::from(server.is_none())
}

/// Takes the optional fields out of an interaction.
pub fn remove_optional_fields(event: &mut Value) {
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
    // A placeholder URL, which nothing can fetch.
    let url = format!("attachment://{}", file.filename);
    json!({
        "id": file.id.to_string(), "filename": file.filename, "description": file.alt_text,
        "size": file.bytes.len(), "url": url, "proxy_url": url,
    })
}

fn timestamp(id: u64) -> String {
    humantime::format_rfc3339_millis(created(id)).to_string()
}
