//! Creates and edits messages from a request's body.

use serde_json::Value;
use serenity::all::{ChannelId, UserId};

use super::error::{ApiError, Result, require};
use super::request::Upload;
use super::{limits, payload};
use crate::standin::Quirk;
use crate::standin::message::{Attachment, Message, Ping, list, text};
use crate::standin::state::DiscordState;

const SUPPRESS_NOTIFICATIONS: u64 = 1 << 12;

/// Who may be pinged by a body that has no `allowed_mentions`.
#[derive(Clone, Copy, PartialEq)]
pub enum Mentions {
    All,
    Users,
}

/// A message with nothing in it yet.
pub fn blank(state: &mut DiscordState, channel: ChannelId, only_for: Option<UserId>) -> Message {
    Message { id: state.snowflake(), channel, only_for, ..Message::default() }
}

/// Fills a blank message, and posts it.
pub fn post(
    state: &mut DiscordState,
    mut message: Message,
    body: &Value,
    uploads: &[Upload],
    default: Mentions,
) -> Result<Message> {
    fill(state, &mut message, body, uploads)?;
    message.pings = pings(&message.content, &body["allowed_mentions"], default)?;
    if let Some(viewer) = message.only_for {
        message.pings.retain(|&ping| ping == Ping::User(viewer));
    }
    message.mentions = message.pings.clone();
    message.silent = body["flags"].as_u64().unwrap_or_default() & SUPPRESS_NOTIFICATIONS != 0;
    store(state, message)
}

/// Updates the fields of a message that are present in the body.
pub fn edit(
    state: &mut DiscordState,
    mut message: Message,
    body: &Value,
    uploads: &[Upload],
) -> Result<Message> {
    fill(state, &mut message, body, uploads)?;
    if body.get("content").is_some() {
        message.mentions = pings(&message.content, &body["allowed_mentions"], Mentions::All)?;
    }
    // Replacing the "thinking…" placeholder does not count as an edit.
    if !message.loading {
        message.edits += 1;
    }
    message.loading = false;
    store(state, message)
}

pub fn store(state: &mut DiscordState, message: Message) -> Result<Message> {
    let channel = state.channels.get_mut(&message.channel).ok_or(ApiError::UNKNOWN_CHANNEL)?;
    channel.put(message.clone());
    Ok(message)
}

fn fill(
    state: &mut DiscordState,
    message: &mut Message,
    body: &Value,
    uploads: &[Upload],
) -> Result {
    // An edit can set this flag, but never clear it.
    if body["flags"].as_u64().unwrap_or_default() & payload::COMPONENTS_V2 != 0 {
        message.components_v2 = true;
    }
    if let Some(content) = body.get("content") {
        message.content = text(content).to_owned();
    }
    // Unlike `[]`, `null` is reported not to clear the embeds when an edit sets the flag.
    if let Some(embeds) = body.get("embeds").filter(|embeds| !embeds.is_null()) {
        message.embeds = list(embeds).to_vec();
    }
    if let Some(rows) = body.get("components") {
        message.rows = list(rows).to_vec();
    }
    attach(state, &mut message.attachments, body, uploads)?;
    limits::message(message)?;
    for quirk in &state.quirks {
        if let Quirk::RefusesEmoji(emoji) = quirk
            && body["components"].to_string().contains(&format!(r#""name":"{emoji}""#))
        {
            return Err(ApiError::REFUSED_BODY);
        }
    }
    // Discord accepts an embed whose file is missing, but shows no picture, so report it.
    for name in message.embedded_files() {
        if message.attachments.iter().all(|file| file.filename != name) {
            state.violations.push(format!("a message shows {name}, which is not attached"));
        }
    }
    // With Components V2, it hides a file that no component shows.
    for file in message.attachments.iter().filter(|_| message.components_v2) {
        if message.embedded_files().all(|name| name != file.filename) {
            state.violations.push(format!("no component shows {}", file.filename));
        }
    }
    Ok(())
}

/// Keeps the old files that `attachments` lists, or all if it is absent, and adds the uploads.
fn attach(
    state: &mut DiscordState,
    files: &mut Vec<Attachment>,
    body: &Value,
    uploads: &[Upload],
) -> Result {
    let listed = list(&body["attachments"]);
    let id = |entry: &Value| entry["id"].as_u64().or_else(|| text(&entry["id"]).parse().ok());
    let entry = |wanted| listed.iter().find(|entry| id(entry) == Some(wanted));
    for entry in listed {
        let old = files.iter().map(|file| file.id);
        let mut known = old.chain(uploads.iter().map(|upload| upload.index));
        require(known.any(|known| id(entry) == Some(known)), format_args!("no file for {entry}"))?;
    }
    let lists_files = body.get("attachments").is_some() || state.has(Quirk::EditsDropFiles);
    if lists_files && !state.has(Quirk::EditsKeepOldFiles) {
        files.retain(|file| entry(file.id).is_some());
    }
    for upload in uploads {
        let field = |name: &str| entry(upload.index)?[name].as_str().map(str::to_owned);
        files.push(Attachment {
            id: state.snowflake(),
            filename: field("filename").unwrap_or_else(|| upload.filename.clone()),
            alt_text: field("description"),
            bytes: if state.discards_file_contents {
                [].into()
            } else {
                upload.bytes.as_ref().into()
            },
        });
    }
    Ok(())
}

/// Who is notified by the mentions in `content`, given the body's `allowed_mentions`.
fn pings(content: &str, allowed: &Value, default: Mentions) -> Result<Vec<Ping>> {
    let parses = |kind: &str| match allowed {
        Value::Null => kind == "users" || default == Mentions::All,
        _ => list(&allowed["parse"]).iter().any(|parsed| parsed == kind),
    };
    for kind in ["users", "roles"] {
        let clash = parses(kind) && !list(&allowed[kind]).is_empty();
        require(!clash, format_args!("allowed_mentions both parses and lists {kind}"))?;
    }
    let allows =
        |kind: &str, id: &str| parses(kind) || list(&allowed[kind]).iter().any(|i| i == id);

    let mut pings = Vec::new();
    if parses("everyone") && (content.contains("@everyone") || content.contains("@here")) {
        pings.push(Ping::Everyone);
    }
    for (tag, _) in content.split("<@").skip(1).filter_map(|rest| rest.split_once('>')) {
        let (kind, id, ping) = match tag.strip_prefix('&') {
            Some(role) => ("roles", role, role.parse().map(Ping::Role).ok()),
            None => {
                let user = tag.trim_start_matches('!');
                ("users", user, user.parse().map(Ping::User).ok())
            }
        };
        if let Some(ping) = ping
            && allows(kind, id)
            && !pings.contains(&ping)
        {
            pings.push(ping);
        }
    }
    Ok(pings)
}
