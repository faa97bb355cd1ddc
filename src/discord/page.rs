//! A message before it is sent. Whatever goes into one is cut to Discord's limits.

use serde_json::{Value, json};
use serenity::all::{
    ButtonStyle, CreateActionRow, CreateAttachment, CreateButton, CreateEmbed, CreateEmbedFooter,
    CreateSelectMenu, CreateSelectMenuKind, CreateSelectMenuOption, ReactionType,
};

use super::click::Click;
use super::gallery::Picture;
use super::markup::{fit, length, pack};
use crate::rules::Seat;
use crate::service::UserId;

const CONTENT: usize = 2000;
const TITLE: usize = 256;
/// The most text that a page's body holds.
const BODY: usize = 4096;
const FIELD: usize = 1024;
const FOOTER: usize = 300;
const EMBED: usize = 6000;
const ALT_TEXT: usize = 1024;
pub(super) const BUTTON_LABEL: usize = 80;
const BUTTONS_IN_ROW: usize = 5;
const ROWS: usize = 5;
/// The most options in a menu or an autocomplete, and the longest text in one.
pub(super) const OPTIONS: usize = 25;
pub(super) const OPTION_TEXT: usize = 100;

/// The colour of a page that belongs to no seat.
const NEUTRAL: u32 = 0x8E6BD8;

/// Something to click: a button, or an option in a menu.
#[derive(Debug, Clone)]
pub(super) struct Control {
    label: String,
    click: Click,
    detail: String,
    emoji: Option<&'static str>,
    style: ButtonStyle,
}

impl Control {
    pub fn new(label: impl Into<String>, click: Click) -> Self {
        let (detail, style) = (String::new(), ButtonStyle::Secondary);
        Self { label: label.into(), click, detail, emoji: None, style }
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

    fn icon(&self) -> Option<ReactionType> {
        self.emoji.map(|emoji| ReactionType::Unicode(emoji.to_owned()))
    }

    fn button(&self) -> CreateButton {
        let button = CreateButton::new(self.click.to_string());
        let button = button.label(fit(&self.label, BUTTON_LABEL)).style(self.style);
        self.icon().into_iter().fold(button, CreateButton::emoji)
    }

    fn option(&self) -> CreateSelectMenuOption {
        let label = fit(&self.label, OPTION_TEXT);
        let mut option = CreateSelectMenuOption::new(label, self.click.to_string());
        if !self.detail.is_empty() {
            option = option.description(fit(&self.detail, OPTION_TEXT));
        }
        self.icon().into_iter().fold(option, CreateSelectMenuOption::emoji)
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
    /// With no `file`, the message already shows this picture, and keeps it.
    pub picture: Option<Picture>,
    rows: Vec<CreateActionRow>,
}

impl Page {
    /// A few words, and nothing else.
    pub fn say(words: impl Into<String>) -> Self {
        Self { content: words.into(), ..Self::default() }
    }

    pub fn titled(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// Puts a line above everything else.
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
        for (index, text) in pack(lines, FIELD).into_iter().enumerate() {
            let heading = if index == 0 { fit(heading, TITLE) } else { "\u{200B}".to_owned() };
            self.fields.push((heading, text));
        }
        self
    }

    pub fn footer(self, footer: impl AsRef<str>) -> Self {
        Self { footer: fit(footer.as_ref(), FOOTER), ..self }
    }

    /// Attaches a file. A picture is shown in the message.
    pub fn file(self, name: &str, bytes: Vec<u8>, alt_text: &str) -> Self {
        let file = CreateAttachment::bytes(bytes, name).description(fit(alt_text, ALT_TEXT));
        Self { file: Some(file), ..self }
    }

    /// Adds buttons, in as many rows as they need.
    pub fn buttons(mut self, controls: impl IntoIterator<Item = Control>) -> Self {
        let buttons: Vec<_> = controls.into_iter().map(|control| control.button()).collect();
        let rows = buttons.chunks(BUTTONS_IN_ROW);
        self.rows.extend(rows.map(|row| CreateActionRow::Buttons(row.to_vec())));
        self
    }

    /// Adds a button that leads to `url`, at the end of the last row if there is room.
    pub fn link(mut self, label: &str, url: String) -> Self {
        let button = CreateButton::new_link(url).label(label);
        match self.rows.last_mut() {
            Some(CreateActionRow::Buttons(row)) if row.len() < BUTTONS_IN_ROW => row.push(button),
            _ => self.rows.push(CreateActionRow::Buttons(vec![button])),
        }
        self
    }

    /// Adds a menu, unless it has no options. Picking one is the same as clicking it.
    pub fn menu(mut self, prompt: &str, controls: impl IntoIterator<Item = Control>) -> Self {
        let options: Vec<_> = controls.into_iter().take(OPTIONS).map(|c| c.option()).collect();
        if !options.is_empty() {
            let id = format!("menu-{}", self.rows.len());
            let menu = CreateSelectMenu::new(id, CreateSelectMenuKind::String { options });
            self.rows.push(CreateActionRow::SelectMenu(menu.placeholder(fit(prompt, OPTION_TEXT))));
        }
        self
    }

    pub fn is_empty(&self) -> bool {
        self.content.is_empty() && self.file.is_none() && !self.has_embed()
    }

    fn has_embed(&self) -> bool {
        !(self.title.is_empty() && self.body.is_empty() && self.fields.is_empty())
    }

    /// The room that is left for the body, given all the rest.
    fn room(&self) -> usize {
        let fields = self.fields.iter().map(|(heading, text)| length(heading) + length(text));
        let rest = length(&self.title).min(TITLE) + length(&self.footer) + fields.sum::<usize>();
        EMBED.saturating_sub(rest).min(BODY)
    }

    /// The body of a request that posts this page, or replaces all of a message with it, and the
    /// file that goes with that.
    pub fn into_request(self) -> (Value, Option<CreateAttachment>) {
        debug_assert!(self.rows.len() <= ROWS, "too many rows: {:?}", self.rows);
        let pings: Vec<_> = self.pings.iter().map(UserId::to_string).collect();
        let mut body = json!({
            "content": fit(&self.content, CONTENT),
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
        let mut embed = CreateEmbed::new().colour(self.colour.unwrap_or(NEUTRAL)).fields(fields);
        if !self.title.is_empty() {
            embed = embed.title(fit(&self.title, TITLE));
        }
        if !self.body.is_empty() {
            embed = embed.description(fit(&self.body, self.room()));
        }
        if !self.footer.is_empty() {
            embed = embed.footer(CreateEmbedFooter::new(&self.footer));
        }
        Some(embed)
    }
}
