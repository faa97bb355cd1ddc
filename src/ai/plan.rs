//! Fits a turn together: an early choice is worth more for what it leaves open.

use enum_map::EnumMap;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::Ranked;
use super::evaluator::Evaluator;
use crate::rules::{Aim, Cast, Choice, Cost, Letter, Order, Policy, Prompt, TankMove, View};

/// The worth below which a choice is not worth a click.
const LEAST_WORTH: f32 = 0.001;
/// The chance that a careless player does not think of acting before it rolls.
const ROLLS_AT_ONCE: f64 = 0.45;

/// The legal choices of one prompt, each with its worth.
pub(super) struct Plan<'a> {
    choices: &'a [Choice],
    /// The worth of each choice by itself, in the order of `choices`.
    worths: Vec<f32>,
    /// The choices that are better than doing nothing. They are few, so planning looks at no others.
    candidates: Vec<Candidate>,
}

/// A choice that is better than doing nothing.
#[derive(Clone, Copy)]
struct Candidate {
    index: usize,
    choice: Choice,
    /// Its own worth, and that of the best that the turn still allows after it.
    total: f32,
}

impl<'a> Plan<'a> {
    pub fn new(view: View<'_>, choices: &'a [Choice]) -> Self {
        let mut plan = Self { choices, worths: Vec::new(), candidates: Vec::new() };
        let Some(prompt) = view.prompt() else { return plan };
        let evaluator = Evaluator::new(view);
        plan.worths = choices.iter().map(|choice| evaluator.worth(prompt, *choice)).collect();
        plan.find_candidates();
        if prompt == Prompt::Turn {
            plan.leave_tank_to(view.orders().get(Order::Tank));
            plan.look_ahead(&evaluator);
            plan.keep_facing_targets();
        } else if let Some(default) = view.default_choice() {
            plan.put_first(default);
        }
        plan
    }

    /// The plan of a beginner, who moves soundly but often rolls without acting, and never thinks of
    /// building or of the pivotal moment.
    pub fn careless(view: View<'_>, choices: &'a [Choice], rng: &mut ChaCha8Rng) -> Self {
        let mut plan = Self::new(view, choices);
        if view.prompt() == Some(Prompt::Turn) && choices.contains(&Choice::Roll) {
            let rolls_at_once = rng.random_bool(ROLLS_AT_ONCE);
            plan.candidates.retain(|it| {
                !rolls_at_once && !matches!(it.choice, Choice::Fortify { .. } | Choice::Pivotal(_))
            });
        }
        plan
    }

    /// The index of the choice to make now. Anything else would pass the turning phase, so a piece
    /// that is worth turning is turned first.
    pub fn best(&self) -> usize {
        let turning =
            self.candidates.iter().find(|candidate| matches!(candidate.choice, Choice::Turn(_)));
        turning.map_or_else(|| self.best_but_turning(), |candidate| candidate.index)
    }

    /// The index of the best choice that is not the turning of a piece.
    pub fn best_but_turning(&self) -> usize {
        let candidates =
            self.candidates.iter().filter(|candidate| !matches!(candidate.choice, Choice::Turn(_)));
        let best = candidates.min_by(|a, b| b.total.total_cmp(&a.total));
        best.map_or_else(|| self.fallback(), |candidate| candidate.index)
    }

    /// With no candidate: Roll or Decline, or else the least harmful way to get on with the game.
    pub fn fallback(&self) -> usize {
        let stalls = |index: &usize| {
            use Choice::{Discard, DropProne, Pivotal, Turn};
            matches!(self.choices[*index], Turn(_) | DropProne(_) | Discard(_) | Pivotal(_))
        };
        let least_harm = || {
            let onward = (0..self.choices.len()).filter(|index| !stalls(index));
            onward.min_by(|a, b| self.worths[*b].total_cmp(&self.worths[*a]))
        };
        let pass = self.choices.iter().position(|it| matches!(it, Choice::Roll | Choice::Decline));
        pass.or_else(least_harm).unwrap_or(0)
    }

    /// Every choice, with its worth by itself.
    pub fn worths(&self) -> impl Iterator<Item = (Choice, f32)> {
        self.choices.iter().copied().zip(self.worths.iter().copied())
    }

    /// Every choice with its index: the candidates from the best down, the last resort, and the rest.
    pub fn ranking(&self) -> Vec<(usize, Ranked)> {
        let mut ranking: Vec<_> = (self.choices.iter().zip(&self.worths))
            .map(|(&choice, worth)| Ranked { choice, worth: worth.min(0.0), useful: false })
            .enumerate()
            .collect();
        for &Candidate { index, choice, total } in &self.candidates {
            ranking[index].1 = Ranked { choice, worth: total, useful: true };
        }
        let fallback = self.fallback();
        let tier = |(index, ranked): &(usize, Ranked)| {
            (!ranked.useful, !ranked.useful && *index != fallback)
        };
        ranking.sort_by(|a, b| tier(a).cmp(&tier(b)).then(b.1.worth.total_cmp(&a.1.worth)));
        ranking
    }

    fn find_candidates(&mut self) {
        let useful = self.worths.iter().enumerate().filter(|(_, worth)| **worth > LEAST_WORTH);
        self.candidates = useful
            .map(|(index, &total)| Candidate { index, choice: self.choices[index], total })
            .collect();
    }

    fn put_first(&mut self, choice: Choice) {
        if let Some(index) = self.choices.iter().position(|other| *other == choice) {
            let total = self.best_of(|_| true) + 1.0;
            self.candidates.retain(|candidate| candidate.index != index);
            self.candidates.push(Candidate { index, choice, total });
        }
    }

    /// The best total among the candidates that pass `test`, or 0.
    fn best_of(&self, test: impl Fn(Choice) -> bool) -> f32 {
        let passing = self.candidates.iter().filter(|candidate| test(candidate.choice));
        passing.map(|candidate| candidate.total).fold(0.0, f32::max)
    }

    /// Roll leaves the tank to its standing order, so a shot that it would take is not a candidate.
    fn leave_tank_to(&mut self, policy: Policy) {
        let shot = self.best_of(|choice| matches!(choice, Choice::Tank(TankMove::Attack(_))));
        if shot > 0.0 && matches!(policy, Policy::Sensible | Policy::Hunt) {
            self.candidates.retain(|candidate| candidate.choice.cost() != Cost::Tank);
        }
    }

    /// Works back from the tank phase to the pivotal moment, adding to each candidate what can follow.
    fn look_ahead(&mut self, evaluator: &Evaluator<'_>) {
        let is_spell = |choice| matches!(choice, Choice::Cast(_));
        let tank = self.best_of(|choice| choice.cost() == Cost::Tank);
        let any_bonus = self.best_of(|choice| choice.cost() == Cost::Bonus);
        let no_spell = self.best_of(|choice| choice.cost() == Cost::Bonus && !is_spell(choice));
        for Candidate { choice, total, .. } in &mut self.candidates {
            *total += match choice.cost() {
                Cost::Action if is_spell(*choice) => tank + no_spell,
                Cost::Action => tank + any_bonus.max(evaluator.double_shot_after(*choice, *total)),
                Cost::Bonus | Cost::ActionAndBonus => tank,
                Cost::Free | Cost::Tank | Cost::Rest => 0.0,
            };
        }

        let spent =
            self.candidates.iter().filter(|candidate| candidate.choice.cost() != Cost::Free);
        let next = spent.min_by(|a, b| b.total.total_cmp(&a.total)).copied();
        self.candidates.retain(|candidate| !matches!(candidate.choice, Choice::Pivotal(_)));
        for (index, &choice) in self.choices.iter().enumerate() {
            let Choice::Pivotal(pivotal) = choice else { continue };
            let helps = |next: Candidate| {
                Evaluator::pivotal_boost(pivotal, next.choice, self.worths[next.index])
            };
            let worth = self.worths[index] + next.map_or(0.0, helps);
            if worth > LEAST_WORTH {
                let total = worth + next.map_or(0.0, |next| next.total);
                self.candidates.push(Candidate { index, choice, total });
            }
        }
    }

    /// A piece with something worth aiming at is not turned away, only to be turned back.
    fn keep_facing_targets(&mut self) {
        let mut aiming = EnumMap::<Letter, bool>::default();
        for letter in self.candidates.iter().filter_map(|candidate| aiming_piece(candidate.choice))
        {
            aiming[letter] = true;
        }
        self.candidates.retain(
            |candidate| !matches!(candidate.choice, Choice::Turn(letter) if aiming[letter]),
        );
    }
}

/// The piece that must face a certain way for `choice`.
fn aiming_piece(choice: Choice) -> Option<Letter> {
    match choice {
        Choice::Cast(Cast { aim: Aim::Own | Aim::Steps(_), .. }) => None,
        Choice::Cast(Cast { by, .. })
        | Choice::Attack { by, .. }
        | Choice::Taunt { by, .. }
        | Choice::Revive { by, .. }
        | Choice::Hack { by, .. }
        | Choice::Struggle(by) => Some(by),
        _ => None,
    }
}
