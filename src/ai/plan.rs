//! Fits a turn together: an early choice is worth more for what it leaves open.

use enum_map::EnumMap;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::Ranked;
use super::judge::Judge;
use crate::rules::{Aim, Cast, Choice, Cost, Letter, Prompt, View};

/// The worth below which a choice is not worth a click.
const TRIFLE: f32 = 0.001;
/// The chance that a careless player does not think of acting before it rolls.
const HASTE: f64 = 0.45;
/// How many steps a careless player may misjudge a move by, either way.
const BLUR: f32 = 6.0;

/// The legal choices of one prompt, each with its worth.
pub(super) struct Plan<'a> {
    choices: &'a [Choice],
    worths: Vec<Worth>,
}

#[derive(Clone, Copy, Default)]
struct Worth {
    /// Of the choice by itself.
    own: f32,
    /// Of the best that the turn still allows after it.
    after: f32,
}

impl Worth {
    fn is_useful(self) -> bool {
        self.own > TRIFLE
    }

    /// What leads nowhere by itself gets no credit for what comes after it.
    fn total(self) -> f32 {
        if self.is_useful() { self.own + self.after } else { self.own.min(0.0) }
    }
}

impl<'a> Plan<'a> {
    pub fn new(view: View<'_>, choices: &'a [Choice]) -> Self {
        let mut plan = Self { choices, worths: Vec::new() };
        let Some(prompt) = view.prompt() else { return plan };
        let judge = Judge::new(view);
        let own = |choice: &Choice| Worth { own: judge.worth(prompt, *choice), after: 0.0 };
        plan.worths = choices.iter().map(own).collect();
        if prompt == Prompt::Turn {
            plan.look_ahead(&judge);
            plan.hold_aim();
        } else if let Some(default) = view.default_choice() {
            plan.put_first(default);
        }
        plan
    }

    /// The plan of a player who sometimes rolls too soon, and cannot tell close moves apart.
    pub fn careless(view: View<'_>, choices: &'a [Choice], chance: &mut ChaCha8Rng) -> Self {
        let mut plan = Self::new(view, choices);
        match view.prompt() {
            Some(Prompt::Turn) if chance.random_bool(HASTE) => plan.put_first(Choice::Roll),
            Some(Prompt::Move(_) | Prompt::Ambush { .. }) => {
                for worth in &mut plan.worths {
                    worth.own += chance.random_range(0.0..2.0 * BLUR);
                }
            }
            _ => {}
        }
        plan
    }

    /// The index of the choice to make now.
    pub fn best(&self) -> usize {
        let indices = 0..self.choices.len();
        indices.min_by(|a, b| self.urgency(*b).total_cmp(&self.urgency(*a))).unwrap_or(0)
    }

    /// Turning a piece is passed by anything else, so it is done first or not at all: even when
    /// a spell must be cast and every casting does harm.
    fn urgency(&self, index: usize) -> f32 {
        let worth = self.worths[index];
        match self.choices[index] {
            Choice::Turn(_) if worth.is_useful() => f32::MAX,
            Choice::Turn(_) | Choice::DropProne(_) => f32::MIN,
            Choice::Discard(_) | Choice::Pivotal(_) if !worth.is_useful() => f32::MIN,
            Choice::Roll | Choice::Decline => worth.total().max(TRIFLE),
            _ => worth.total(),
        }
    }

    /// Every index, the worthiest choice's first. Roll comes before all that is not useful.
    pub fn order(&self) -> Vec<usize> {
        let key = |index: usize| match self.choices[index] {
            Choice::Roll | Choice::Decline => self.urgency(index),
            _ => self.worths[index].total(),
        };
        let mut order: Vec<_> = (0..self.choices.len()).collect();
        order.sort_by(|a, b| key(*b).total_cmp(&key(*a)));
        order
    }

    pub fn ranked(&self, index: usize) -> Ranked {
        let worth = self.worths[index];
        Ranked { choice: self.choices[index], worth: worth.total(), useful: worth.is_useful() }
    }

    fn put_first(&mut self, choice: Choice) {
        let top = self.best_of(|_| true);
        if let Some(index) = self.choices.iter().position(|other| *other == choice) {
            self.worths[index].own = top + 1.0;
        }
    }

    /// The best total among the choices that pass `test`, or 0.
    fn best_of(&self, test: impl Fn(Choice) -> bool) -> f32 {
        let passing = self.choices.iter().zip(&self.worths).filter(|(choice, _)| test(**choice));
        passing.map(|(_, worth)| worth.total()).fold(0.0, f32::max)
    }

    /// Works back from the tank phase to the free choices, adding to each what can follow it.
    fn look_ahead(&mut self, judge: &Judge<'_>) {
        let is_spell = |choice| matches!(choice, Choice::Cast(_));
        let tank = self.best_of(|choice| choice.cost() == Cost::Tank);
        self.follow(|choice, _| {
            matches!(choice.cost(), Cost::Bonus | Cost::ActionAndBonus).then_some(tank)
        });

        let any_bonus = self.best_of(|choice| choice.cost() == Cost::Bonus);
        let no_spell = self.best_of(|choice| choice.cost() == Cost::Bonus && !is_spell(choice));
        self.follow(|choice, own| {
            (choice.cost() == Cost::Action).then(|| {
                let bonus = if is_spell(choice) { no_spell } else { any_bonus };
                bonus.max(tank + judge.double_shot_after(choice, own))
            })
        });

        let rest = self.best_of(|choice| choice.cost() != Cost::Free);
        for (index, choice) in self.choices.iter().enumerate() {
            if let Choice::Pivotal(pivotal) = *choice {
                let sharpened = (self.choices.iter().zip(&self.worths))
                    .filter(|(_, worth)| worth.total() >= rest)
                    .map(|(later, worth)| Judge::sharpening(pivotal, *later, worth.own));
                let own = self.worths[index].own + sharpened.fold(0.0, f32::max);
                self.worths[index] = Worth { own, after: rest };
            }
        }
    }

    /// A piece with something worth aiming at is not turned away, only to be turned back.
    fn hold_aim(&mut self) {
        let mut busy = EnumMap::<Letter, bool>::default();
        for (choice, worth) in self.choices.iter().zip(&self.worths) {
            if let Some(letter) = aimer(*choice) {
                busy[letter] |= worth.is_useful();
            }
        }
        for (choice, worth) in self.choices.iter().zip(&mut self.worths) {
            if matches!(*choice, Choice::Turn(letter) if busy[letter]) {
                worth.own = worth.own.min(0.0);
            }
        }
    }

    /// Sets what comes after each choice for which `after`, given its own worth, has an answer.
    fn follow(&mut self, after: impl Fn(Choice, f32) -> Option<f32>) {
        for (choice, worth) in self.choices.iter().zip(&mut self.worths) {
            worth.after = after(*choice, worth.own).unwrap_or(worth.after);
        }
    }
}

/// The piece that must face a certain way for `choice`.
fn aimer(choice: Choice) -> Option<Letter> {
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
