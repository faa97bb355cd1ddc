//! The lessons of Learn: staged positions of the real game, with scripted dice.
//!
//! Nothing is stored. A lesson and a step's number are enough to replay the game up to that step.

mod pattern;
mod play;
mod setup;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use serde::Deserialize;

use self::pattern::Pattern;
pub(crate) use self::play::{LessonGame, Outcome};
use self::setup::PartySetup;
use crate::rules::{Card, Order, Policy, Rules, Seat};

/// The seat of the person who takes a lesson.
pub(crate) const LEARNER: Seat = Seat::Red;
const RIVAL: Seat = Seat::Yellow;

static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        lesson: Vec<Lesson>,
    }
    // The file is part of the binary and a test loads it, so a failure here is a broken build.
    let file: File = toml::from_str(include_str!("../../assets/lessons.toml"))
        .unwrap_or_else(|error| panic!("assets/lessons.toml: {error}"));
    file.lesson
});

/// Every lesson, in the order in which they are taken.
pub(crate) fn all() -> &'static [Lesson] {
    &LESSONS
}

/// One lesson. Its sentences are markdown, and may have the `{key}` placeholders of a topic.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lesson {
    /// Names it in custom ids, so it must not change.
    pub key: String,
    pub title: String,
    pub goal: String,
    /// What is said once the goal is reached.
    pub done: String,
    #[serde(rename = "step")]
    pub steps: Vec<Step>,
    /// Whether it needs the complete rules. Otherwise it is played under the starter rules.
    #[serde(default)]
    complete: bool,
    /// Who begins each round, if not the learner.
    first: Option<Seat>,
    /// Whose turn it is, if not the learner's.
    turn: Option<Seat>,
    /// The next cards of the deck.
    draws: Vec<Card>,
    red: PartySetup,
    yellow: PartySetup,
    /// What happens before the first step.
    #[serde(default)]
    opening: Script,
}

impl Lesson {
    pub fn rules(&self) -> Rules {
        if self.complete { Rules::newest() } else { Rules::starter() }
    }

    /// Its place among the lessons, from 1.
    pub fn number(&self) -> usize {
        all().iter().take_while(|other| other.key != self.key).count() + 1
    }

    pub fn next(&self) -> Option<&'static Self> {
        all().get(self.number())
    }
}

/// One thing for the learner to do.
#[derive(Debug, Deserialize)]
pub(crate) struct Step {
    /// Explains the position.
    pub say: String,
    /// Says what to press.
    pub ask: String,
    wants: Wanted,
    /// Answers to other choices. The first that matches is given.
    #[serde(default)]
    wrong: Vec<WrongChoice>,
    #[serde(flatten)]
    script: Script,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Wanted {
    /// Except in the last step, this must match exactly one legal choice, as a replay takes the
    /// first.
    Choice(Pattern),
    Order(Order, Policy),
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct WrongChoice {
    choice: Pattern,
    say: String,
}

/// What happens until the learner must decide again.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Script {
    dice: Vec<u8>,
    /// The rival's choices.
    rival: Vec<Pattern>,
    /// Events that the lesson's sentences rely on. Only the tests read these.
    #[cfg(test)]
    expect: Vec<Pattern>,
    /// Events that would make its sentences untrue.
    #[cfg(test)]
    unexpected: Vec<Pattern>,
}
