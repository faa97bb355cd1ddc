//! A choice as a button or a menu option: what it is, and what it is likely to do.

mod amounts;
mod answer;
mod build;
mod describe;
mod explain;
mod forecast;
mod momentum;
mod phrases;
mod spell;

pub(super) use amounts::card_effect;
pub(super) use describe::{cleansed, creature_move, describe};
pub(crate) use explain::{Explanation, explain, short_name};
use forecast::{odds_and_risks, skipped_actions_warning};
use momentum::momentum_earned;

use super::prose::{clip, commas, fits, sentence};
use crate::rules::{Choice, View};

/// A title and a description, for a button or a menu option.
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
    // The title takes as many of the odds and risks as fit, and the detail takes the rest.
    let odds_and_risks = odds_and_risks(view, choice);
    let (title, rest) = extend(title, &odds_and_risks, Label::TITLE);
    let rest = (!rest.is_empty()).then(|| sentence(&commas(rest)));
    let details: Vec<_> = [rest.as_deref(), skipped_actions_warning(view, choice), Some(&detail)]
        .into_iter()
        .flatten()
        .collect();
    Label { title: clip(title, Label::TITLE), detail: clip(details.join(" "), Label::DETAIL) }
}

/// The label of a button that has no text beside it: the name of a legal choice, plus as many of
/// its odds and risks as fit in `room` characters. A name that does not fit is shortened.
pub(crate) fn caption(view: View<'_>, choice: Choice, room: usize) -> String {
    let name = describe(view, choice).title;
    let name = if fits(&name, room) { name } else { short_name(view, choice) };
    extend(name, &odds_and_risks(view, choice), room).0
}

/// Appends the leading `odds_and_risks` that fit in `room` characters. Also returns those left over.
fn extend(name: String, odds_and_risks: &[String], room: usize) -> (String, &[String]) {
    let titled = |parts: usize| format!("{name}: {}", commas(&odds_and_risks[..parts]));
    match (1..=odds_and_risks.len()).take_while(|parts| fits(&titled(*parts), room)).count() {
        0 => (name, odds_and_risks),
        parts => (titled(parts), &odds_and_risks[parts..]),
    }
}
