//! Channels as text, for a person to read.

use std::fmt;

use serde_json::Value;

use super::message::{Message, Ping, kind, list, text};
use super::state::{BOT, Channel, DiscordState};

/// How much of each channel, and of the log, a failure prints.
const RECENT_MESSAGES: usize = 12;
const RECENT_LOG_LINES: usize = 60;

/// A channel's last `count` messages, ephemeral ones included, with people's names for their ids.
pub fn channel(state: &DiscordState, channel: &Channel, count: usize) -> String {
    let mut out = format!("=== {} ===\n", channel.name);
    let skipped = channel.messages.len().saturating_sub(count);
    for message in channel.messages.values().skip(skipped) {
        out += &format!("\n--- {}\n{message:?}", heading(state, message));
    }
    for (id, user) in &state.users {
        out = out.replace(&format!("<@{id}>"), &format!("@{}", user.name));
    }
    out
}

/// The report for a failed test: recent messages, the end of the bot's log, and any violations.
pub fn report(state: &DiscordState) -> String {
    let used = state.channels.values().filter(|c| !c.messages.is_empty());
    let mut parts: Vec<_> = used.map(|c| channel(state, c, RECENT_MESSAGES)).collect();
    let log: Vec<_> = state.bot_log.lines().collect();
    let log = &log[log.len().saturating_sub(RECENT_LOG_LINES)..];
    parts.push(format!("=== the bot's log ===\n{}\n", log.join("\n")));
    parts.extend(state.violations.iter().map(|v| format!("VIOLATION: {v}")));
    parts.join("\n")
}

fn heading(state: &DiscordState, message: &Message) -> String {
    let mut notes = vec![state.users[&BOT].name.clone()];
    notes.extend(message.only_for.map(|user| format!("only for <@{user}>")));
    notes.extend(message.pings.iter().map(|ping| match ping {
        Ping::User(user) => format!("pings <@{user}>"),
        Ping::Role(role) => format!("pings the role {role}"),
        Ping::Everyone => "pings everyone".to_owned(),
    }));
    if message.edits > 0 {
        notes.push(format!("edited ×{}", message.edits));
    }
    notes.join(", ")
}

/// Shows the message as a person would see it, so that a failed assertion reads well.
impl fmt::Debug for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.loading {
            return writeln!(f, "(thinking…)");
        }
        if !self.components_v2 {
            writeln!(f, "{}", self.text())?;
        }
        for file in &self.attachments {
            let alt_text = file.alt_text.as_deref().unwrap_or("no alt text");
            writeln!(f, "<file {}-{}: {alt_text}>", file.id, file.filename)?;
        }
        for part in self.components() {
            match part["type"].as_u64().unwrap_or_default() {
                kind::TEXT_DISPLAY => writeln!(f, "{}", text(&part["content"]))?,
                kind::SECTION => writeln!(f, "{} beside:", component(&part["accessory"]))?,
                kind::ACTION_ROW => {
                    let row: Vec<_> = list(&part["components"]).iter().map(component).collect();
                    writeln!(f, "{}", row.join(" "))?;
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn component(component: &Value) -> String {
    let state = if component["disabled"] == true { " (disabled)" } else { "" };
    if component["type"] == 2 {
        return format!("[{}{state}]", caption(component));
    }
    let mut lines = vec![format!("[{}{state} ▾]", text(&component["placeholder"]))];
    lines.extend(list(&component["options"]).iter().map(|option| {
        let mark = if option["default"] == true { '●' } else { '○' };
        format!("    {mark} {}", caption(option))
    }));
    lines.join("\n")
}

fn caption(item: &Value) -> String {
    let mut caption = format!("{} {}", text(&item["emoji"]["name"]), text(&item["label"]));
    if let Some(description) = item["description"].as_str() {
        caption += &format!(" — {description}");
    }
    caption.trim().to_owned()
}
