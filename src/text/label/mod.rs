//! A choice as a button or a menu option: what it is, and what it is likely to do.

mod describe;
mod outlook;
mod spell;

pub(super) use describe::{cleansed, creature_move, describe, kept};
use outlook::{outlook, passes};

use super::prose::{clip, commas, fits, sentence};
use crate::rules::{Choice, View};

/// Two lines about something that can be picked.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Label {
    /// At most [`Label::TITLE`] characters. No two legal choices have the same.
    pub title: String,
    /// From 1 to [`Label::DETAIL`] characters.
    pub detail: String,
}

impl Label {
    pub(super) const TITLE: usize = 80;
    pub(super) const DETAIL: usize = 100;

    pub(super) fn new(title: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { title: title.into(), detail: detail.into() }
    }
}

/// Describes one of the legal choices of `view`.
pub(crate) fn label(view: View<'_>, choice: Choice) -> Label {
    let Label { title, detail } = describe(view, choice);
    // The title takes as much of the outlook as it has room for, and the detail takes the rest.
    let outlook = outlook(view, choice);
    let (title, rest) = extend(title, &outlook, Label::TITLE);
    let rest = (!rest.is_empty()).then(|| sentence(&commas(rest)));
    let details: Vec<_> =
        [rest.as_deref(), passes(view, choice), Some(&detail)].into_iter().flatten().collect();
    Label { title: clip(title, Label::TITLE), detail: clip(details.join(" "), Label::DETAIL) }
}

/// The name of a legal choice, whole, and as much of its outlook as still fits in `room`.
pub(crate) fn caption(view: View<'_>, choice: Choice, room: usize) -> String {
    extend(describe(view, choice).title, &outlook(view, choice), room).0
}

/// Adds to `name` the first parts of `outlook` that fit in `room`, and gives the others.
fn extend(name: String, outlook: &[String], room: usize) -> (String, &[String]) {
    let titled = |parts: usize| format!("{name}: {}", commas(&outlook[..parts]));
    match (1..=outlook.len()).take_while(|parts| fits(&titled(*parts), room)).count() {
        0 => (name, outlook),
        parts => (titled(parts), &outlook[parts..]),
    }
}
