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
    /// The top-level components, as the bot sent them. Without Components V2, all are action rows.
    pub rows: Vec<Value>,
    /// Whether it has the flag `IS_COMPONENTS_V2`.
    pub components_v2: bool,
    pub attachments: Vec<Attachment>,
    /// The one person who can see an ephemeral message.
    pub only_for: Option<UserId>,
    /// Who was notified when it was sent. Edits notify nobody.
    pub pings: Vec<Ping>,
    /// Whom it mentions now. Each edit of the content works that out anew.
    pub mentions: Vec<Ping>,
    /// Whether it was sent with `SUPPRESS_NOTIFICATIONS`, so that not even a mention notifies.
    pub silent: bool,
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

impl Ping {
    pub(super) fn user(&self) -> Option<UserId> {
        match self {
            Self::User(user) => Some(*user),
            Self::Role(_) | Self::Everyone => None,
        }
    }
}

#[derive(Clone)]
pub struct Attachment {
    pub id: u64,
    pub filename: String,
    pub alt_text: Option<String>,
    pub bytes: Arc<[u8]>,
}

/// Discord's numbers for the kinds of component.
pub(super) mod kind {
    pub const ACTION_ROW: u64 = 1;
    pub const BUTTON: u64 = 2;
    pub const SECTION: u64 = 9;
    pub const TEXT_DISPLAY: u64 = 10;
    pub const MEDIA_GALLERY: u64 = 12;
    pub const FILE: u64 = 13;
    pub const SEPARATOR: u64 = 14;
    pub const CONTAINER: u64 = 17;
}

impl Message {
    /// The alt text of its first attachment, or an empty string.
    pub fn alt_text(&self) -> &str {
        self.attachments.first().and_then(|file| file.alt_text.as_deref()).unwrap_or_default()
    }

    /// The content, and the text of the embeds and components, joined by newlines.
    pub fn text(&self) -> String {
        let embeds = self.embeds.iter().flat_map(embed_texts);
        let parts =
            std::iter::once(self.content.as_str()).chain(embeds).chain(self.displayed_texts());
        let parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
        parts.join("\n")
    }

    /// The text beside the button whose label contains `label`.
    #[track_caller]
    pub fn text_beside(&self, label: &str) -> String {
        let sections = self.components().filter(|component| component["type"] == kind::SECTION);
        let Some(section) =
            by_label(sections, label, |section| text(&section["accessory"]["label"]))
        else {
            panic!("no text beside a button {label:?} on:\n{self:?}");
        };
        let texts: Vec<_> =
            list(&section["components"]).iter().map(|t| text(&t["content"])).collect();
        texts.join("\n")
    }

    /// The custom ids of the buttons that can be clicked.
    pub fn button_ids(&self) -> Vec<&str> {
        self.enabled_buttons().map(|button| text(&button["custom_id"])).collect()
    }

    pub fn pinged(&self, user: UserId) -> bool {
        !self.silent && self.pings.contains(&Ping::User(user))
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

    /// The names of the files that the embeds and components show.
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
            .chain(self.components().flat_map(|component| {
                let pictures = list(&component["items"]).iter().map(|item| &item["media"]["url"]);
                pictures.chain([&component["file"]["url"]])
            }))
            .filter_map(|url| text(url).strip_prefix("attachment://"))
    }

    /// Every component at any depth, in reading order.
    pub(super) fn components(&self) -> impl Iterator<Item = &Value> {
        fn collect<'a>(component: &'a Value, all: &mut Vec<&'a Value>) {
            all.push(component);
            for inner in list(&component["components"]).iter().chain(component.get("accessory")) {
                collect(inner, all);
            }
        }
        let mut all = Vec::new();
        self.rows.iter().for_each(|component| collect(component, &mut all));
        all.into_iter()
    }

    /// The text of each Text Display component.
    pub(super) fn displayed_texts(&self) -> impl Iterator<Item = &str> {
        let displays =
            self.components().filter(|component| component["type"] == kind::TEXT_DISPLAY);
        displays.map(|display| text(&display["content"]))
    }

    fn enabled_components(&self) -> impl Iterator<Item = &Value> {
        self.components()
            .filter(|component| component["disabled"] != true && component["custom_id"].is_string())
    }

    fn enabled_buttons(&self) -> impl Iterator<Item = &Value> {
        self.enabled_components().filter(|button| button["type"] == kind::BUTTON)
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
