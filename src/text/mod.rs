//! Every sentence about the game, for people who have never read the book.
//!
//! All of it is plain text, to which the caller adds formatting. Parties are named by colour, unless
//! the caller gives an [`Audience`] with people's names.

mod brief;
mod errors;
mod find;
mod hand;
mod highlights;
mod hint;
mod label;
mod names;
mod narrate;
mod neutral;
mod numbers;
mod opportunities;
mod orders;
mod party;
mod path;
mod preset;
mod prompt;
mod prose;
mod race;
mod sheet;
#[cfg(test)]
mod tests;
mod tips;
mod topics;

pub(crate) use brief::{Audience, BriefLine, LineTopic, Scope, brief};
pub(crate) use errors::{broken_limit, refusal_reason};
pub(crate) use find::find;
pub(crate) use hand::{CardLine, hand};
pub(crate) use highlights::highlights;
pub(crate) use hint::{hint_chances, hint_difference, hint_reason};
pub(crate) use label::{Explanation, Label, caption, explain, label, short_name};
pub(crate) use names::Named;
pub(crate) use narrate::{Period, Section, StoryLine, narrate};
pub(crate) use neutral::{keep_slang, neutral};
pub(crate) use opportunities::best_opportunity;
pub(crate) use orders::{order, policy};
pub(crate) use party::{alt, alt_with_players, party, summary, surroundings};
pub(crate) use path::{path, path_heading};
pub(crate) use preset::{COMPLETE_GAME_ADDS, preset};
pub(crate) use prompt::{own_state, question, situation, waiting_for};
pub(crate) use prose::{capital, count, list, sentence};
pub(crate) use race::{ahead, dash_offer, goal, missing_moves};
pub(crate) use sheet::{focus, format, perk, score, sheet, weak_party_warning};
pub(crate) use tips::{Tip, tips};
pub(crate) use topics::{Topic, differences_from_ludo, find_topics, legend, topics, with_numbers};
