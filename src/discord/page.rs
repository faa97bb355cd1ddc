//! A builder for messages. It truncates all text to Discord's limits.

use serde_json::{Value, json};
use serenity::all::{
    ButtonStyle, CreateActionRow, CreateAttachment, CreateButton, CreateEmbed, CreateEmbedFooter,
    CreateSelectMenu, CreateSelectMenuKind, CreateSelectMenuOption, ReactionType,
};

use super::attachment_cache::PictureHash;
use super::custom_id::CustomId;
use super::markup::{pack_lines, truncate, utf16_len};
use crate::rules::Seat;
use crate::service::UserId;

const MAX_CONTENT: usize = 2000;
const MAX_TITLE: usize = 256;
/// The limit of an embed's description.
const MAX_BODY: usize = 4096;
const MAX_FIELD: usize = 1024;
const MAX_FOOTER: usize = 300;
const MAX_EMBED: usize = 6000;
const MAX_ALT_TEXT: usize = 1024;
pub(super) const MAX_BUTTON_LABEL: usize = 80;
const MAX_BUTTONS_IN_ROW: usize = 5;
const MAX_ROWS: usize = 5;
/// The most options in a menu or an autocomplete, and the longest text in one.
pub(super) const MAX_OPTIONS: usize = 25;
pub(super) const MAX_OPTION_TEXT: usize = 100;

/// The colour of a page that belongs to no seat.
const NEUTRAL_COLOUR: u32 = 0x8E6BD8;

/// Something to click: a button, or an option in a menu.
#[derive(Debug, Clone)]
pub(super) struct Control {
    label: String,
    id: CustomId,
    detail: String,
    emoji: Option<&'static str>,
    style: ButtonStyle,
}

impl Control {
    pub fn new(label: impl Into<String>, id: CustomId) -> Self {
        let (detail, style) = (String::new(), ButtonStyle::Secondary);
        Self { label: label.into(), id, detail, emoji: None, style }
    }

    /// A second line, which only a menu shows.
    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    pub fn emoji(self, emoji: &'static str) -> Self {
        Self { emoji: Some(emoji), ..self }
    }

    pub fn primary(self) -> Self {
        Self { style: ButtonStyle::Primary, ..self }
    }

    pub fn success(self) -> Self {
        Self { style: ButtonStyle::Success, ..self }
    }

    pub fn danger(self) -> Self {
        Self { style: ButtonStyle::Danger, ..self }
    }

    fn reaction(&self) -> Option<ReactionType> {
        self.emoji.map(|emoji| ReactionType::Unicode(emoji.to_owned()))
    }

    fn button(&self) -> CreateButton {
        let button = CreateButton::new(self.id.to_string());
        let button = button.label(truncate(&self.label, MAX_BUTTON_LABEL)).style(self.style);
        match self.reaction() {
            Some(emoji) => button.emoji(emoji),
            None => button,
        }
    }

    fn option(&self) -> CreateSelectMenuOption {
        let label = truncate(&self.label, MAX_OPTION_TEXT);
        let mut option = CreateSelectMenuOption::new(label, self.id.to_string());
        if !self.detail.is_empty() {
            option = option.description(truncate(&self.detail, MAX_OPTION_TEXT));
        }
        match self.reaction() {
            Some(emoji) => option.emoji(emoji),
            None => option,
        }
    }
}

/// A message: a line of plain content, an embed with at most one picture, and rows of controls.
#[derive(Debug, Clone, Default)]
pub(super) struct Page {
    content: String,
    pings: Vec<UserId>,
    colour: Option<u32>,
    title: String,
    body: String,
    fields: Vec<(String, String)>,
    footer: String,
    file: Option<CreateAttachment>,
    /// The hash of the attached picture. If this is set and `file` is not, an edit keeps the
    /// attachment that the message already has.
    pub picture: Option<PictureHash>,
    rows: Vec<CreateActionRow>,
}

impl Page {
    /// A message of plain content, with no embed.
    pub fn message(content: impl Into<String>) -> Self {
        Self { content: content.into(), ..Self::default() }
    }

    pub fn titled(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// Puts a line at the top of the message's content, above the embed.
    pub fn note(mut self, line: impl AsRef<str>) -> Self {
        self.content = format!("{}\n{}", line.as_ref(), self.content).trim().to_owned();
        self
    }

    /// Lets the content's mentions of these people notify them. No other mention does.
    pub fn ping(self, pings: Vec<UserId>) -> Self {
        Self { pings, ..self }
    }

    pub fn colour(self, seat: Seat) -> Self {
        let colour = match seat {
            Seat::Red => 0xE5484D,
            Seat::Green => 0x30A46C,
            Seat::Yellow => 0xF5C542,
            Seat::Blue => 0x3E8BFF,
        };
        Self { colour: Some(colour), ..self }
    }

    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Adds a paragraph to the body, unless it is empty.
    pub fn text(mut self, paragraph: impl AsRef<str>) -> Self {
        self.body = format!("{}\n\n{}", self.body, paragraph.as_ref()).trim().to_owned();
        self
    }

    /// Adds a paragraph of these lines to the body.
    pub fn lines(self, lines: impl IntoIterator<Item = String>) -> Self {
        self.text(lines.into_iter().collect::<Vec<_>>().join("\n"))
    }

    /// Adds a headed section below the body, unless it has no lines.
    pub fn section(mut self, heading: &str, lines: impl IntoIterator<Item = String>) -> Self {
        for (index, text) in pack_lines(lines, MAX_FIELD).into_iter().enumerate() {
            let heading =
                if index == 0 { truncate(heading, MAX_TITLE) } else { "\u{200B}".to_owned() };
            self.fields.push((heading, text));
        }
        self
    }

    pub fn footer(self, footer: impl AsRef<str>) -> Self {
        Self { footer: truncate(footer.as_ref(), MAX_FOOTER), ..self }
    }

    /// Attaches a file. A picture is shown in the message.
    pub fn file(self, name: &str, bytes: Vec<u8>, alt_text: &str) -> Self {
        let file =
            CreateAttachment::bytes(bytes, name).description(truncate(alt_text, MAX_ALT_TEXT));
        Self { file: Some(file), ..self }
    }

    /// Adds buttons, in as many rows as they need.
    pub fn buttons(mut self, controls: impl IntoIterator<Item = Control>) -> Self {
        let buttons: Vec<_> = controls.into_iter().map(|control| control.button()).collect();
        let rows = buttons.chunks(MAX_BUTTONS_IN_ROW);
        self.rows.extend(rows.map(|row| CreateActionRow::Buttons(row.to_vec())));
        self
    }

    /// Adds a button that leads to `url`, at the end of the last row if there is room.
    pub fn link(mut self, label: &str, url: String) -> Self {
        let button = CreateButton::new_link(url).label(label);
        match self.rows.last_mut() {
            Some(CreateActionRow::Buttons(row)) if row.len() < MAX_BUTTONS_IN_ROW => {
                row.push(button);
            }
            _ => self.rows.push(CreateActionRow::Buttons(vec![button])),
        }
        self
    }

    /// Adds a menu, unless it has no options. Picking one is the same as clicking it.
    pub fn menu(mut self, placeholder: &str, controls: impl IntoIterator<Item = Control>) -> Self {
        let options: Vec<_> = controls.into_iter().take(MAX_OPTIONS).map(|c| c.option()).collect();
        if !options.is_empty() {
            let id = format!("menu-{}", self.rows.len());
            let menu = CreateSelectMenu::new(id, CreateSelectMenuKind::String { options });
            self.rows.push(CreateActionRow::SelectMenu(
                menu.placeholder(truncate(placeholder, MAX_OPTION_TEXT)),
            ));
        }
        self
    }

    pub fn is_empty(&self) -> bool {
        self.content.is_empty() && self.file.is_none() && !self.has_embed()
    }

    fn has_embed(&self) -> bool {
        !(self.title.is_empty() && self.body.is_empty() && self.fields.is_empty())
    }

    /// How long the body may be, given that Discord limits an embed's total text.
    fn body_limit(&self) -> usize {
        let fields = self.fields.iter().map(|(heading, text)| utf16_len(heading) + utf16_len(text));
        let rest =
            utf16_len(&self.title).min(MAX_TITLE) + utf16_len(&self.footer) + fields.sum::<usize>();
        MAX_EMBED.saturating_sub(rest).min(MAX_BODY)
    }

    /// The JSON body and the upload of a request that posts this page, or edits a message into it.
    pub fn into_request(self) -> (Value, Option<CreateAttachment>) {
        debug_assert!(self.rows.len() <= MAX_ROWS, "too many rows: {:?}", self.rows);
        let pings: Vec<_> = self.pings.iter().map(UserId::to_string).collect();
        let mut body = json!({
            "content": truncate(&self.content, MAX_CONTENT),
            "embeds": self.embed().as_slice(),
            "components": self.rows,
            "allowed_mentions": { "parse": [], "users": pings },
        });
        if self.file.is_some() || self.picture.is_none() {
            body["attachments"] = json!(self.file.as_slice());
        }
        (body, self.file)
    }

    /// A picture stays outside the embed, where it is drawn larger and keeps its alt text.
    fn embed(&self) -> Option<CreateEmbed> {
        if !self.has_embed() {
            return None;
        }
        let fields = self.fields.iter().map(|(heading, text)| (heading, text, false));
        let mut embed =
            CreateEmbed::new().colour(self.colour.unwrap_or(NEUTRAL_COLOUR)).fields(fields);
        if !self.title.is_empty() {
            embed = embed.title(truncate(&self.title, MAX_TITLE));
        }
        if !self.body.is_empty() {
            embed = embed.description(truncate(&self.body, self.body_limit()));
        }
        if !self.footer.is_empty() {
            embed = embed.footer(CreateEmbedFooter::new(&self.footer));
        }
        Some(embed)
    }
}
