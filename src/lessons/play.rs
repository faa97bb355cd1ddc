//! Plays a lesson on the engine, a step at a time.

use anyhow::{Context, Result};

use super::pattern::Pattern;
use super::{LEARNER, Lesson, RIVAL, Script, Step, Wanted};
use crate::rules::{Choice, Event, Game, Order, Policy, Seat};

/// A lesson's game, after some of its steps.
///
/// An error from any method means that the lesson's data no longer fits the rules, which a test
/// would have found.
#[derive(Debug, Clone)]
pub(crate) struct LessonGame {
    pub lesson: &'static Lesson,
    /// How many steps are done.
    pub steps_done: u8,
    pub game: Game,
    /// All that has happened, secrets included.
    pub events: Vec<Event>,
}

/// What came of something that the learner tried.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// The step is done.
    Right,
    /// Nothing was changed. The lesson may say why it wants something else.
    Wrong(Option<&'static str>),
}

impl LessonGame {
    /// Replays the first `steps_done` steps. It stops before the last, as only the learner's own
    /// choice finishes a lesson.
    pub fn replay(lesson: &'static Lesson, steps_done: u8) -> Result<Self> {
        let (game, events) = lesson.scenario()?.start()?;
        let mut this = Self { lesson, steps_done: 0, game, events };
        this.run(&lesson.opening, None)?;
        let before_last = lesson.steps.len().saturating_sub(1);
        for step in lesson.steps.iter().take(before_last.min(steps_done.into())) {
            match &step.wants {
                Wanted::Choice(wanted) => this.choose(this.legal(LEARNER, wanted)?)?,
                Wanted::Order(order, policy) => this.set_order(*order, *policy)?,
            };
        }
        Ok(this)
    }

    /// The step to do now, or `None` once the goal is reached.
    pub fn step(&self) -> Option<&'static Step> {
        self.lesson.steps.get(usize::from(self.steps_done))
    }

    /// Makes a legal choice of the learner's, if this step wants it.
    pub fn choose(&mut self, choice: Choice) -> Result<Outcome> {
        let step = self.step().context("the lesson is over")?;
        if !matches!(&step.wants, Wanted::Choice(wanted) if wanted.matches(&choice)) {
            let answer = step.wrong.iter().find(|wrong| wrong.choice.matches(&choice));
            return Ok(Outcome::Wrong(answer.map(|wrong| wrong.say.as_str())));
        }
        self.run(&step.script, Some(choice))?;
        self.steps_done += 1;
        Ok(Outcome::Right)
    }

    /// Does what a button that ends in "then roll" does. It does not roll if the lesson goes on
    /// with something else.
    pub fn choose_and_roll(&mut self, choice: Choice) -> Result<Outcome> {
        let outcome = self.choose(choice)?;
        if outcome == Outcome::Right && self.game.view(LEARNER).choices().contains(&Choice::Roll) {
            if self.step().is_some() {
                self.choose(Choice::Roll)?;
            } else {
                self.events.extend(self.game.apply(LEARNER, Choice::Roll)?);
            }
        }
        Ok(outcome)
    }

    /// Changes a standing order, if this step wants that.
    pub fn set_order(&mut self, order: Order, policy: Policy) -> Result<Outcome> {
        let step = self.step().context("the lesson is over")?;
        if !matches!(step.wants, Wanted::Order(o, p) if (o, p) == (order, policy)) {
            return Ok(Outcome::Wrong(None));
        }
        self.game.orders_mut(LEARNER).set(order, policy)?;
        self.run(&step.script, None)?;
        self.steps_done += 1;
        Ok(Outcome::Right)
    }

    fn run(&mut self, script: &Script, learners_choice: Option<Choice>) -> Result<()> {
        self.game.dice_mut().script(script.dice.iter().copied());
        if let Some(choice) = learners_choice {
            self.events.extend(self.game.apply(LEARNER, choice)?);
        }
        for wanted in &script.rival {
            let choice = self.legal(RIVAL, wanted)?;
            self.events.extend(self.game.apply(RIVAL, choice)?);
        }
        Ok(())
    }

    fn legal(&self, seat: Seat, wanted: &Pattern) -> Result<Choice> {
        let found = self.game.view(seat).choices().into_iter().find(|one| wanted.matches(one));
        found.with_context(|| format!("{}: {seat:?} cannot choose {wanted:?}", self.lesson.key))
    }
}
