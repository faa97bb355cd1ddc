//! A message from the bot, as people see it.

use std::sync::Arc;

use serde_json::Value;
use serenity::all::{ChannelId, MessageId, RoleId, UserId};

/// A copy of a message at one moment. It can still be clicked after the original has changed, as on
/// a client that has not yet received the edit.
#[derive(Clone, Default)]
pub struct Message {
    pub id: MessageId,
    pub channel: ChannelId,
    pub content: String,
    pub embeds: Vec<Value>,
    /// Action rows, as the bot sent them.
    pub rows: Vec<Value>,
    pub attachments: Vec<Attachment>,
    /// The one person who can see an ephemeral message.
    pub only_for: Option<UserId>,
    /// Who was notified when it was sent. Edits notify nobody.
    pub pings: Vec<Ping>,
    /// Whether it still shows "thinking…" after a deferral.
    pub loading: bool,
    pub edits: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ping {
    User(UserId),
    Role(RoleId),
    Everyone,
}

#[derive(Clone)]
pub struct Attachment {
    pub id: u64,
    pub filename: String,
    pub alt_text: Option<String>,
    pub bytes: Arc<[u8]>,
}

impl Message {
    /// The content and the text of the embeds, joined by newlines.
    pub fn text(&self) -> String {
        let embeds = self.embeds.iter().flat_map(embed_texts);
        let parts = std::iter::once(self.content.as_str()).chain(embeds);
        let parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
        parts.join("\n")
    }

    pub fn pinged(&self, user: UserId) -> bool {
        self.pings.contains(&Ping::User(user))
    }

    /// The labels of the buttons that can be clicked.
    pub fn buttons(&self) -> Vec<&str> {
        let labels = self.enabled_buttons().map(|button| text(&button["label"]));
        labels.collect()
    }

    /// Whether a button that can be clicked has `label` in its label.
    pub fn has_button(&self, label: &str) -> bool {
        self.button(label).is_some()
    }

    /// The labels of the options of every select that can be used.
    pub fn options(&self) -> Vec<&str> {
        let labels = self.enabled_options().map(|(_, option)| text(&option["label"]));
        labels.collect()
    }

    /// The custom id of the button with this label, or else of the first whose label contains it.
    pub fn button(&self, label: &str) -> Option<&str> {
        let button = by_label(self.enabled_buttons(), label, |button| text(&button["label"]))?;
        Some(text(&button["custom_id"]))
    }

    /// The custom id of the select that offers an option, and that option's value.
    pub fn option(&self, label: &str) -> Option<(&str, &str)> {
        let (select, option) =
            by_label(self.enabled_options(), label, |(_, option)| text(&option["label"]))?;
        Some((text(&select["custom_id"]), text(&option["value"])))
    }

    /// The names of the files that the embeds show.
    pub(super) fn embedded_files(&self) -> impl Iterator<Item = &str> {
        self.embeds
            .iter()
            .flat_map(|embed| {
                [
                    &embed["image"]["url"],
                    &embed["thumbnail"]["url"],
                    &embed["author"]["icon_url"],
                    &embed["footer"]["icon_url"],
                ]
            })
            .filter_map(|url| text(url).strip_prefix("attachment://"))
    }

    fn enabled_components(&self) -> impl Iterator<Item = &Value> {
        self.rows
            .iter()
            .flat_map(|row| list(&row["components"]))
            .filter(|component| component["disabled"] != true && component["custom_id"].is_string())
    }

    fn enabled_buttons(&self) -> impl Iterator<Item = &Value> {
        self.enabled_components().filter(|button| button["type"] == 2)
    }

    fn enabled_options(&self) -> impl Iterator<Item = (&Value, &Value)> {
        self.enabled_components().flat_map(|select| {
            let options = list(&select["options"]).iter();
            options.map(move |option| (select, option))
        })
    }
}

/// The item with exactly this label, or else the first whose label contains it.
fn by_label<T>(items: impl Iterator<Item = T>, wanted: &str, label: fn(&T) -> &str) -> Option<T> {
    items.filter(|item| label(item).contains(wanted)).min_by_key(|item| label(item) != wanted)
}

/// The text fields of an embed, which are the ones that count toward its size limit.
pub(super) fn embed_texts(embed: &Value) -> impl Iterator<Item = &str> {
    let fields = list(&embed["fields"]).iter();
    [&embed["author"]["name"], &embed["title"], &embed["description"]]
        .into_iter()
        .chain(fields.flat_map(|field| [&field["name"], &field["value"]]))
        .chain([&embed["footer"]["text"]])
        .map(text)
}

/// A JSON string; empty if absent.
pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A JSON array; empty if absent.
pub(super) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
