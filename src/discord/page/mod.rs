//! A builder for messages, which keeps them within Discord's limits.
//!
//! A page is laid out in one of two ways. [`plain`] is for channels and DMs, as a push notification
//! shows a message's content. [`components`] is for ephemeral replies, and can put text beside a
//! button. Neither relies on an embed, which people who turn off link previews do not see.

mod components;
mod control;
mod plain;
mod row;
#[cfg(test)]
mod tests;

use std::mem::take;

use serde_json::{Value, json};
use serenity::all::{CreateActionRow, CreateAttachment, CreateButton};

pub(super) use control::Control;

use self::row::Row;
use super::attachment_cache::PictureHash;
use super::custom_id::CustomId;
use super::markup::truncate;
use crate::rules::Seat;
use crate::service::{RoleId, UserId};

pub(super) const MAX_CONTENT: usize = 2000;
const MAX_ALT_TEXT: usize = 1024;
/// Discord's guideline for a button's label. It accepts 80, but a phone cuts those off.
pub(super) const MAX_BUTTON_LABEL: usize = 38;
const MAX_BUTTONS_IN_ROW: usize = 5;
const MAX_ROWS: usize = 5;
/// The most options in a menu or an autocomplete, and the longest text in one.
pub(super) const MAX_OPTIONS: usize = 25;
pub(super) const MAX_OPTION_TEXT: usize = 100;

/// A message: text, at most one file, and rows of controls. All its text is markdown.
#[derive(Debug, Clone, Default)]
pub(super) struct Page {
    content: String,
    pings: Vec<UserId>,
    pinged_role: Option<RoleId>,
    colour: Option<u32>,
    title: String,
    body: String,
    /// Paragraphs below the body, each with a button of its own.
    items: Vec<(String, Control)>,
    /// Headed paragraphs below those.
    sections: Vec<String>,
    footer: String,
    file: Option<CreateAttachment>,
    alt_text: String,
    /// The hash of the attached picture. If this is set and `file` is not, an edit keeps the
    /// attachment that the message already has.
    pub picture: Option<PictureHash>,
    rows: Vec<Row>,
    neutral_words: bool,
}

impl Page {
    /// A message with no title.
    pub fn message(content: impl Into<String>) -> Self {
        Self { content: content.into(), ..Self::default() }
    }

    pub fn titled(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// Puts a line at the very top, above the title.
    pub fn note(mut self, line: impl AsRef<str>) -> Self {
        self.content = format!("{}\n{}", line.as_ref(), self.content).trim().to_owned();
        self
    }

    /// Lets the content's mentions of these people notify them. No other mention does.
    pub fn ping(self, pings: Vec<UserId>) -> Self {
        Self { pings, ..self }
    }

    /// Lets the content's mention of this role notify its members.
    pub fn ping_role(self, role: RoleId) -> Self {
        Self { pinged_role: Some(role), ..self }
    }

    pub fn pinged_people(&self) -> &[UserId] {
        &self.pings
    }

    pub fn pings_anyone(&self) -> bool {
        !self.pings.is_empty() || self.pinged_role.is_some()
    }

    /// Whether to replace the book's slang throughout, when the page is sent.
    pub fn neutral_words(self, neutral_words: bool) -> Self {
        Self { neutral_words, ..self }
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

    /// Adds a paragraph below the body, with `button` beside it.
    pub fn item(mut self, paragraph: impl Into<String>, button: Control) -> Self {
        self.items.push((paragraph.into(), button));
        self
    }

    /// Adds a headed section below the body, unless it has no lines.
    pub fn section(mut self, heading: &str, lines: impl IntoIterator<Item = String>) -> Self {
        let lines: Vec<_> = lines.into_iter().collect();
        if !lines.is_empty() {
            self.sections.push(format!("**{heading}**\n{}", lines.join("\n")));
        }
        self
    }

    /// Sets the line of small print that ends the text.
    pub fn footer(self, footer: impl AsRef<str>) -> Self {
        Self { footer: footer.as_ref().to_owned(), ..self }
    }

    /// Attaches a file. A picture is shown in the message.
    pub fn file(self, name: &str, bytes: Vec<u8>, alt_text: &str) -> Self {
        let alt_text = truncate(alt_text, MAX_ALT_TEXT);
        let file = CreateAttachment::bytes(bytes, name).description(&alt_text);
        Self { file: Some(file), alt_text, ..self }
    }

    /// Adds buttons, in as many rows as they need.
    pub fn buttons(mut self, controls: impl IntoIterator<Item = Control>) -> Self {
        let controls: Vec<_> = controls.into_iter().collect();
        let rows = controls.chunks(MAX_BUTTONS_IN_ROW);
        self.rows
            .extend(rows.map(|row| Row::Buttons { controls: row.to_vec(), links: Vec::new() }));
        self
    }

    /// Adds a button that leads to `url`, at the end of the last row if there is room.
    pub fn link(mut self, label: &str, url: String) -> Self {
        let button = CreateButton::new_link(url).label(label);
        match self.rows.last_mut().filter(|row| row.len() < MAX_BUTTONS_IN_ROW) {
            Some(Row::Buttons { links, .. }) => links.push(button),
            _ => self.rows.push(Row::Buttons { controls: Vec::new(), links: vec![button] }),
        }
        self
    }

    /// Adds a menu, unless it has no options. Picking one is the same as clicking it.
    pub fn menu(mut self, placeholder: &str, controls: impl IntoIterator<Item = Control>) -> Self {
        let controls: Vec<_> = controls.into_iter().take(MAX_OPTIONS).collect();
        if !controls.is_empty() {
            self.rows.push(Row::Menu { placeholder: placeholder.into(), controls });
        }
        self
    }

    /// Gives each control the id that `to` returns for its own, and removes those that get none.
    pub fn redirect(mut self, to: impl Fn(CustomId) -> Option<CustomId>) -> Self {
        self.items.retain_mut(|(_, control)| control.redirect(&to));
        for row in &mut self.rows {
            row.controls_mut().retain_mut(|control| control.redirect(&to));
        }
        self.rows.retain(|row| row.len() > 0);
        self
    }

    /// Moves the content into the body, which an ephemeral reply shows in a box. A later
    /// [note](Self::note) then stands apart from it.
    pub fn boxed(mut self) -> Self {
        self.body = format!("{}\n\n{}", take(&mut self.content), self.body).trim().to_owned();
        self
    }

    pub fn is_empty(&self) -> bool {
        self.content.is_empty() && self.file.is_none() && !self.has_card()
    }

    /// The JSON body and the upload of a request that posts this page in a channel or a DM, or
    /// edits a message there into it.
    pub fn into_request(self) -> (Value, Option<CreateAttachment>) {
        let body = plain::lay_out(&self);
        self.finish(body)
    }

    /// The same for an ephemeral reply. `replaces_page` says that it edits an earlier reply, which
    /// may be in Components V2 and then cannot go back to plain content.
    pub fn into_reply(self, replaces_page: bool) -> (Value, Option<CreateAttachment>) {
        if !replaces_page && !self.has_card() && plain::fits(&self) {
            return self.into_request();
        }
        let body = components::lay_out(&self);
        self.finish(body)
    }

    /// Whether it has more than content and controls. Components V2 draw that in a coloured box.
    fn has_card(&self) -> bool {
        !(self.title.is_empty()
            && self.body.is_empty()
            && self.items.is_empty()
            && self.sections.is_empty())
    }

    fn action_rows(&self) -> impl Iterator<Item = CreateActionRow> {
        self.rows.iter().enumerate().map(|(index, row)| row.action_row(index))
    }

    /// The title and the body.
    fn text_above_items(&self) -> String {
        if self.title.is_empty() {
            return self.body.clone();
        }
        format!("### {}\n{}", self.title, self.body).trim_end().to_owned()
    }

    /// The sections and the footer.
    fn text_below_items(&self) -> String {
        let sections = self.sections.join("\n\n");
        if self.footer.is_empty() {
            return sections;
        }
        format!("{sections}\n-# {}", self.footer).trim_start().to_owned()
    }

    /// Adds what the two layouts share.
    fn finish(self, mut body: Value) -> (Value, Option<CreateAttachment>) {
        debug_assert!(self.rows.len() <= MAX_ROWS, "too many rows: {:?}", self.rows);
        let pings: Vec<_> = self.pings.iter().map(UserId::to_string).collect();
        body["allowed_mentions"] = json!({ "parse": [], "users": pings });
        if let Some(role) = self.pinged_role {
            body["allowed_mentions"]["roles"] = json!([role.to_string()]);
        }
        if self.file.is_some() || self.picture.is_none() {
            body["attachments"] = json!(self.file.as_slice());
        }
        if self.neutral_words {
            super::neutral_words::reword(&mut body);
        }
        (body, self.file)
    }
}
