//! Every sentence about the game, for people who have never read the book.
//!
//! All of it is plain text that names parties by colour. The caller adds formatting and people.

mod errors;
mod find;
mod hand;
mod highlights;
mod hint;
mod label;
mod names;
mod narrate;
mod numbers;
mod opportunities;
mod orders;
mod party;
mod path;
mod prompt;
mod prose;
mod sheet;
#[cfg(test)]
mod tests;
mod tips;
mod topics;

pub(crate) use errors::{broken_limit, refusal_reason};
pub(crate) use find::find;
pub(crate) use hand::{CardLine, hand};
pub(crate) use highlights::highlights;
pub(crate) use hint::{hint_difference, hint_reason};
pub(crate) use label::{Explanation, Label, caption, explain, label, short_name};
pub(crate) use names::Named;
pub(crate) use narrate::{Period, Section, StoryLine, narrate};
pub(crate) use opportunities::opportunities;
pub(crate) use orders::{order, policy};
pub(crate) use party::{alt, party, round_status, summary};
pub(crate) use path::{path, path_heading};
pub(crate) use prompt::{own_state, question, waiting_for};
pub(crate) use prose::{capital, count, list, sentence};
pub(crate) use sheet::{focus, format, perk, score, sheet};
pub(crate) use tips::tip;
pub(crate) use topics::{Topic, find_topics, legend, topics};
