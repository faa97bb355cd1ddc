//! Buttons and menu options.

use serenity::all::{ButtonStyle, CreateButton, CreateSelectMenuOption, ReactionType};

use super::{MAX_BUTTON_LABEL, MAX_OPTION_TEXT};
use crate::discord::custom_id::CustomId;
use crate::discord::markup::{truncate, utf16_len};

/// Discord's guideline for a label beside an emoji.
const MAX_LABEL_WITH_EMOJI: usize = 34;

/// Something to click: a button, or an option in a menu.
#[derive(Debug, Clone)]
pub(in crate::discord) struct Control {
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

    /// Gives it the id that `to` returns for its own. Returns `false` if there is none.
    pub(super) fn redirect(&mut self, to: impl Fn(CustomId) -> Option<CustomId>) -> bool {
        let Some(id) = to(self.id) else { return false };
        self.id = id;
        true
    }

    fn reaction(&self) -> Option<ReactionType> {
        self.emoji.map(|emoji| ReactionType::Unicode(emoji.to_owned()))
    }

    pub(super) fn button(&self) -> CreateButton {
        let limit = if self.emoji.is_some() { MAX_LABEL_WITH_EMOJI } else { MAX_BUTTON_LABEL };
        debug_assert!(utf16_len(&self.label) <= limit, "too long for a button: {}", self.label);
        let button = CreateButton::new(self.id.to_string());
        let button = button.label(truncate(&self.label, limit)).style(self.style);
        match self.reaction() {
            Some(emoji) => button.emoji(emoji),
            None => button,
        }
    }

    pub(super) fn option(&self) -> CreateSelectMenuOption {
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
