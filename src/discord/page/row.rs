//! A row of controls.

use serenity::all::{CreateActionRow, CreateButton, CreateSelectMenu, CreateSelectMenuKind};

use super::{Control, MAX_OPTION_TEXT};
use crate::discord::markup::truncate;

#[derive(Debug, Clone)]
pub(super) enum Row {
    /// Buttons, and then buttons that lead to a URL.
    Buttons {
        controls: Vec<Control>,
        links: Vec<CreateButton>,
    },
    Menu {
        placeholder: String,
        controls: Vec<Control>,
    },
}

impl Row {
    pub fn len(&self) -> usize {
        match self {
            Self::Buttons { controls, links } => controls.len() + links.len(),
            Self::Menu { controls, .. } => controls.len(),
        }
    }

    pub fn controls_mut(&mut self) -> &mut Vec<Control> {
        let (Self::Buttons { controls, .. } | Self::Menu { controls, .. }) = self;
        controls
    }

    /// `index` is the row's place in its message, which gives a menu an id of its own.
    pub fn action_row(&self, index: usize) -> CreateActionRow {
        match self {
            Self::Buttons { controls, links } => {
                let buttons = controls.iter().map(Control::button);
                CreateActionRow::Buttons(buttons.chain(links.iter().cloned()).collect())
            }
            Self::Menu { placeholder, controls } => {
                let options = controls.iter().map(Control::option).collect();
                let kind = CreateSelectMenuKind::String { options };
                let menu = CreateSelectMenu::new(format!("menu-{index}"), kind);
                CreateActionRow::SelectMenu(
                    menu.placeholder(truncate(placeholder, MAX_OPTION_TEXT)),
                )
            }
        }
    }
}
