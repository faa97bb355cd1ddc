//! What the custom id of a lesson's control holds.

use serde::{Deserialize, Serialize};

use super::custom_id::{CustomId, Fingerprint, OpenPage};
use crate::lessons::{self, Lesson};
use crate::rules::{Order, Policy};

/// The fingerprint of a lesson's key, how many of its steps are done, and what to do there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct LessonId(pub Fingerprint, pub u8, pub LessonAction);

/// What a click in a lesson does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum LessonAction {
    /// Show the step, with its board.
    Show,
    Choose(Fingerprint),
    ChooseAndRoll(Fingerprint),
    Order(Order, Policy),
    Open(OpenPage),
    Legend,
}

impl LessonId {
    pub fn new(lesson: &Lesson, steps_done: u8, action: LessonAction) -> Self {
        Self(Fingerprint::of(&lesson.key), steps_done, action)
    }

    /// The first page of `lesson`.
    pub fn start(lesson: &Lesson) -> Self {
        Self::new(lesson, 0, LessonAction::Show)
    }

    /// The first page of the first lesson.
    pub fn first() -> Self {
        Self::start(&lessons::all()[0])
    }

    /// `None` if this release has no such lesson.
    pub fn lesson(self) -> Option<&'static Lesson> {
        lessons::all().iter().find(|lesson| Fingerprint::of(&lesson.key) == self.0)
    }
}

impl From<LessonId> for CustomId {
    fn from(id: LessonId) -> Self {
        Self::Learn(id)
    }
}
