//! The messages that the doctor posts. The bot's own pages lay them out.

use anyhow::Context;
use strum::VariantArray;

use crate::ai::{self, Level};
use crate::discord::attachment_cache::PictureHash;
use crate::discord::custom_id::{CustomId, Fingerprint, UserAction};
use crate::discord::page::{Control, MAX_OPTIONS, Page};
use crate::discord::pages;
use crate::rules::{Class, Dice, Format, Game, Prompt, Rules, Seat};
use crate::service::{CatchUp, HistoryEntry, StoredGame};

/// Every emoji that a button or a menu option may have. Discord refuses a whole message for one
/// that it does not know.
const EMOJI: &str =
    "🔴 🟢 🟡 🔵 💡 🎲 🥇 🥈 🥉 ⚔️ ✨ ▫️ 🏹 🛡️ 🗡️ 🧙 🌿 🐸 🔧 ✅ 🏁 🌙 🃏 ⏭️ ❌ ⚠️ 💥";
/// The name that grows the most when it is escaped.
const LONGEST_NAME: &str = "********************************";
/// Enough choices to fill the turn message's story and the board.
const CHOICES: u64 = 150;
const NOTE: &str = "This is a test by the bot's doctor, and will be deleted in a moment.";

/// A game of four that makes a turn message as large as it gets.
pub(super) struct SampleGame {
    stored: StoredGame,
    history: Vec<HistoryEntry>,
}

impl SampleGame {
    pub fn play() -> anyhow::Result<Self> {
        let rules = Rules::newest();
        let classes = Class::VARIANTS.iter().take(Seat::ALL.len());
        let sheets: Vec<_> = classes.map(|class| rules.ready_made(*class)).collect();
        let started = Game::with_rules(rules, Format::Full, &sheets, Dice::seeded(1));
        let (mut game, _) = started.ok().context("the sample game did not start")?;
        let mut history = Vec::new();
        for number in 0.. {
            let (seat, prompt) = game.waiting().next().context("the sample game ended early")?;
            if number >= CHOICES && prompt == Prompt::Turn {
                break;
            }
            let choice = ai::choose(game.view(seat), Level::Random, number);
            let events = choice.and_then(|choice| game.apply(seat, choice).ok());
            let events = events.context("the sample game had no legal choice")?;
            history.push(HistoryEntry::from(events).seen_by(None));
        }
        Ok(Self { stored: StoredGame::fixture(&game, LONGEST_NAME), history })
    }

    pub fn lobby(&self) -> Page {
        pages::lobby(&self.stored.as_lobby()).note(NOTE)
    }

    /// If `shown` is its picture's hash, the page has no file.
    pub fn turn(&self, shown: Option<PictureHash>) -> Page {
        let reader = self.stored.awaited().next().map(|(seat, _)| seat);
        let catch_up = CatchUp { reader, entries: self.history.clone(), own_turn_was_shown: false };
        pages::turn(&self.stored, &self.history, &catch_up, shown).note(NOTE)
    }
}

/// Menus with an option for each emoji.
pub(super) fn every_emoji() -> Page {
    let option = |emoji: &'static str| {
        let id = CustomId::User(UserAction::Topic(Fingerprint::of(&emoji)));
        Control::new(emoji, id).emoji(emoji)
    };
    let options: Vec<_> = EMOJI.split_whitespace().map(option).collect();
    let mut page = Page::message(NOTE);
    for menu in options.chunks(MAX_OPTIONS) {
        page = page.menu("Emoji", menu.to_vec());
    }
    page
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    /// Adds each string literal that is one emoji, in the sources under `path`.
    fn find_emoji(path: &Path, found: &mut Vec<String>) {
        if path.is_dir() {
            for entry in path.read_dir().unwrap() {
                find_emoji(&entry.unwrap().path(), found);
            }
        } else if !path.to_string_lossy().ends_with("tests.rs") {
            let source = std::fs::read_to_string(path).unwrap();
            let literals = source.split('"').filter(|text| emojis::get(text).is_some());
            found.extend(literals.map(str::to_owned));
        }
    }

    #[test]
    fn the_doctor_tries_every_emoji_that_a_control_could_have() {
        let mut found = Vec::new();
        find_emoji(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/discord"), &mut found);
        assert!(!found.is_empty());
        found.retain(|emoji| EMOJI.split_whitespace().all(|listed| listed != emoji));
        assert!(found.is_empty(), "add these to `EMOJI`: {}", found.join(" "));
    }
}
