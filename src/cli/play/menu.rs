//! A numbered list of choices that stays short, however many are legal.

use std::fmt;

use crate::ai::Ranked;
use crate::rules::{Choice, View};
use crate::text;

/// The most choices that are listed whole. More are grouped by their paths.
const SHORT: usize = 8;
/// How many of the best choices lead a grouped list.
const BEST: usize = 4;

/// One numbered line of a menu.
pub(super) enum MenuEntry {
    Choice(Choice),
    /// Choices whose paths share their next part, named after that part.
    Group(String, Vec<Choice>),
}

pub(super) struct Menu<'a> {
    view: View<'a>,
    entries: Vec<MenuEntry>,
}

impl<'a> Menu<'a> {
    /// Every legal choice: the useful ones and Roll, and then all of them by kind.
    pub fn of_all(view: View<'a>, ranked: &[Ranked]) -> Self {
        let all: Vec<_> = ranked.iter().map(|one| one.choice).collect();
        let mut menu = Self::of(view, &all);
        if all.len() > SHORT {
            let mut best = Vec::new();
            let mut kinds = Vec::new();
            for one in ranked.iter().filter(|one| one.useful) {
                // One way to cast a spell or to build a thing is enough among the best choices.
                let kind: Vec<_> = text::path(view, one.choice).into_iter().take(2).collect();
                if best.len() < BEST && !kinds.contains(&kind) {
                    kinds.push(kind);
                    best.push(one.choice);
                }
            }
            if all.contains(&Choice::Roll) && !best.contains(&Choice::Roll) {
                best.push(Choice::Roll);
            }
            menu.entries.retain(|entry| !matches!(entry, MenuEntry::Choice(c) if best.contains(c)));
            menu.entries.splice(..0, best.into_iter().map(MenuEntry::Choice));
        }
        menu
    }

    /// These choices, in their order. Many are grouped by the first part in which they differ.
    pub fn of(view: View<'a>, choices: &[Choice]) -> Self {
        if choices.len() <= SHORT {
            return Self {
                view,
                entries: choices.iter().copied().map(MenuEntry::Choice).collect(),
            };
        }
        let paths: Vec<_> = choices.iter().map(|choice| text::path(view, *choice)).collect();
        let shared = (0..paths[0].len())
            .take_while(|&depth| paths.iter().all(|path| path.get(depth) == paths[0].get(depth)))
            .count();
        let mut groups: Vec<(String, Vec<Choice>)> = Vec::new();
        for (path, &choice) in paths.into_iter().zip(choices) {
            let part = path.into_iter().nth(shared).unwrap_or_default();
            match groups.iter_mut().find(|(name, _)| *name == part) {
                Some((_, members)) => members.push(choice),
                None => groups.push((part, vec![choice])),
            }
        }
        let entry = |(name, members): (String, Vec<Choice>)| match members[..] {
            [only] => MenuEntry::Choice(only),
            _ => MenuEntry::Group(name, members),
        };
        Self { view, entries: groups.into_iter().map(entry).collect() }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// The entry with that number, counted from 1.
    pub fn get(&self, number: usize) -> Option<&MenuEntry> {
        self.entries.get(number.checked_sub(1)?)
    }
}

impl fmt::Display for Menu<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, entry) in (1..).zip(&self.entries) {
            match entry {
                MenuEntry::Choice(choice) => {
                    let label = text::label(self.view, *choice);
                    writeln!(f, "{number:>3}. {}\n       {}", label.title, label.detail)?;
                    if let Some(earned) = text::momentum_earned(self.view, *choice) {
                        writeln!(f, "       {earned}")?;
                    }
                }
                MenuEntry::Group(name, members) => {
                    writeln!(f, "{number:>3}. {name} ... ({})", members.len())?;
                }
            }
        }
        Ok(())
    }
}
