//! A numbered list of choices that stays short, however many are legal.

use std::fmt;

use super::wrap::wrap;
use crate::ai;
use crate::rules::{Choice, Part, Prompt, View};
use crate::text;

/// The most choices that are listed whole. More are grouped by their paths.
const SHORT: usize = 8;
/// The most choices that are listed beside Roll.
const BEST: usize = 3;

/// One numbered line of a menu.
#[derive(Clone)]
pub(super) enum MenuEntry {
    Choice(Choice),
    /// Choices that have a menu of their own, and the name that they go by.
    Group(String, Vec<Choice>),
    /// It leads to [`Menu::best`].
    Best(&'static str),
}

#[derive(Clone)]
pub(super) struct Menu<'a> {
    view: View<'a>,
    entries: Vec<MenuEntry>,
}

impl<'a> Menu<'a> {
    /// For the person's first turn: Roll, with every other choice behind one line.
    pub fn opening(view: View<'a>) -> Self {
        let name = if view.rules().has(Part::Structures) {
            "First attack, cast a spell or build"
        } else {
            "First attack or cast a spell"
        };
        Self { view, entries: vec![MenuEntry::Choice(Choice::Roll), MenuEntry::Best(name)] }
    }

    /// Every legal choice. In a turn, those that are not among the best are behind one line.
    pub fn best(view: View<'a>) -> Self {
        let ranked = ai::ranked(view);
        let mut others: Vec<_> = ranked.iter().map(|one| one.choice).collect();
        if view.prompt() != Some(Prompt::Turn) {
            return Self::of(view, &others);
        }
        let (mut best, mut kinds) = (Vec::new(), Vec::new());
        let is_action =
            |choice| !matches!(choice, Choice::Roll | Choice::Turn(_) | Choice::Discard(_));
        for one in ranked.iter().filter(|one| one.useful && is_action(one.choice)) {
            // One way to cast a spell or to build a thing is enough among the best choices.
            let kind: Vec<_> = text::path(view, one.choice).into_iter().take(2).collect();
            if best.len() < BEST && !kinds.contains(&kind) {
                kinds.push(kind);
                best.push(one.choice);
            }
        }
        best.extend(others.iter().find(|choice| **choice == Choice::Roll));
        others.retain(|choice| !best.contains(choice));
        let mut entries: Vec<_> = best.into_iter().map(MenuEntry::Choice).collect();
        match others[..] {
            [] => {}
            // A group of one would be chosen unseen.
            [only] => entries.push(MenuEntry::Choice(only)),
            _ => entries.push(MenuEntry::Group("Something else".into(), others)),
        }
        Self { view, entries }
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
            let line = match entry {
                MenuEntry::Choice(Choice::Roll) => "Roll the die, and move.".into(),
                MenuEntry::Choice(choice) => {
                    let about = text::explain(self.view, *choice);
                    format!("{}. {} {}", about.name, about.odds, about.effect)
                }
                MenuEntry::Group(name, _) => format!("{} ...", text::path_heading(name)),
                MenuEntry::Best(name) => format!("{name} ..."),
            };
            writeln!(f, "{}", wrap(&format!("{number:>3}. "), 7, &line))?;
        }
        Ok(())
    }
}
