//! What each player's choices cost, judged by what they could see at the time.
//!
//! A search looks for a better choice. As the best of several always looks too good, its lead is then
//! measured again on fresh samples.

use enum_map::EnumMap;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::Choices;
use super::replay::Replay;
use crate::ai::search::{self, Effort, Search};
use crate::rules::{Choice, Seat, View};
use crate::{ai, text};

/// The imagined choices that all of a game's searches share, and the bounds of one search.
const BUDGET: usize = 120_000;
const LEAST_GAMES: u32 = 6;
const MOST_BUDGET: usize = 2_000;
/// The sampled games that measure a lead, and those that confirm one that may be shown.
const MEASURING_GAMES: u32 = 24;
const CONFIRMING_GAMES: u32 = 160;
/// How many of a player's choices are confirmed, and how many of those are shown.
const CONFIRMED: usize = 4;
const SHOWN: usize = 3;
/// A choice is shown if it cost at least this part of a win, after taking off that many standard
/// errors. Less than a point is within the error of the network itself.
const LEAST_COST: f32 = 0.01;
const ERRORS: f32 = 2.0;

/// A choice that was clearly worse than another. Its words are stored, so that showing it needs no replay.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CostlyChoice {
    pub round: u16,
    /// In points of winning chance.
    pub cost: f32,
    pub chosen: String,
    pub preferred: String,
    pub reason: String,
}

struct Doubt<'a> {
    view: View<'a>,
    chosen: Choice,
    preferred: Choice,
    cost: f32,
}

pub(super) fn judge(replay: &Replay) -> EnumMap<Seat, Choices> {
    let decisions: Vec<_> = (replay.changes.iter().filter(|change| change.is_own))
        .filter_map(|change| {
            let (seat, chosen) = change.choice?;
            let view = change.before.view(seat);
            Some((view, chosen, view.choices())).filter(|(.., choices)| choices.len() > 1)
        })
        .collect();
    let budget = (BUDGET / decisions.len().max(1)).min(MOST_BUDGET);
    let effort = Effort { least_games: LEAST_GAMES, budget };

    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut judged = EnumMap::<Seat, Choices>::default();
    let mut doubts = Vec::new();
    for (view, chosen, choices) in decisions {
        judged[view.seat()].judged += 1;
        let preferred = Search::new(view, &choices, Some(chosen), effort, rng.random()).best();
        if preferred != chosen {
            let cost = search::lead(view, preferred, chosen, MEASURING_GAMES, rng.random()).value();
            judged[view.seat()].cost += 100.0 * cost;
            doubts.push(Doubt { view, chosen, preferred, cost });
        }
    }

    doubts.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    for (seat, Choices { costliest, .. }) in &mut judged {
        let own =
            doubts.iter().filter(|doubt| doubt.view.seat() == seat && doubt.cost > LEAST_COST);
        costliest.extend(own.take(CONFIRMED).filter_map(|doubt| confirm(doubt, rng.random())));
        costliest.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        costliest.truncate(SHOWN);
    }
    judged
}

fn confirm(&Doubt { view, chosen, preferred, .. }: &Doubt<'_>, seed: u64) -> Option<CostlyChoice> {
    let lead = search::lead(view, preferred, chosen, CONFIRMING_GAMES, seed);
    let (better, why) = (text::explain(view, preferred), ai::reason(view, preferred));
    let odds = if better.odds.is_empty() { String::new() } else { text::sentence(&better.odds) };
    (lead.plus_errors(-ERRORS) >= LEAST_COST).then(|| CostlyChoice {
        round: view.position().round,
        cost: 100.0 * lead.value(),
        chosen: text::explain(view, chosen).name,
        preferred: better.name,
        reason: format!("{} {odds}", text::hint_reason(why)).trim_end().into(),
    })
}
