//! Reading events with a look ahead, and writing lines.

use std::collections::VecDeque;
use std::mem;

use super::{Line, Passage, Scene};
use crate::rules::{Bearer, Card, Condition, Die, Event, Rules, Seat, Test};
use crate::text::names::owner;
use crate::text::prose::sentence;

/// Takes the next event if it matches the pattern, and gives the expression.
macro_rules! take {
    ($narrator:expr, $pattern:pat $(if $guard:expr)? => $value:expr) => {
        $narrator.take(|event| match event {
            $pattern $(if $guard)? => Some($value),
            _ => None,
        })
    };
}
pub(super) use take;

/// Small things of one kind, which share a line for as long as they follow one another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Thread {
    Initiative,
    Sky,
    NightActions,
    Creatures,
    Kept,
}

pub(super) struct Narrator<'a> {
    pub rules: Rules,
    events: &'a [Event],
    /// Asides that a look ahead stepped over. They are told after the line that did so.
    asides: VecDeque<Event>,
    passages: Vec<Passage>,
    /// The parties that the line being written sets back.
    hurt: Vec<Seat>,
    /// The thread of the last major public line, and where that line is in its passage.
    thread: Option<(Thread, usize)>,
}

impl<'a> Narrator<'a> {
    pub fn new(rules: Rules, events: &'a [Event]) -> Self {
        let passages = vec![Passage { scene: Scene::Continued, lines: Vec::new() }];
        Self { rules, events, asides: VecDeque::new(), passages, hurt: Vec::new(), thread: None }
    }

    pub fn finish(mut self) -> Vec<Passage> {
        self.passages
            .retain(|passage| passage.scene != Scene::Continued || !passage.lines.is_empty());
        self.passages
    }

    /// The next event to tell.
    pub fn advance(&mut self) -> Option<Event> {
        self.asides.pop_front().or_else(|| self.events.split_off_first().copied())
    }

    /// The next event that is not an aside.
    pub fn peek(&self) -> Option<Event> {
        self.events.iter().copied().find(|event| !is_aside(event))
    }

    /// Takes the next event that is not an aside, if `pick` wants it.
    pub fn take<T>(&mut self, pick: impl FnOnce(Event) -> Option<T>) -> Option<T> {
        self.take_past(is_aside, pick)
    }

    /// Takes the next public event, if it is the end of a condition that is `wanted`.
    pub fn take_loss(
        &mut self,
        wanted: impl Fn(Bearer, Condition) -> bool,
    ) -> Option<(Bearer, Condition)> {
        let private = |event: &Event| !event.is_seen_by(None);
        self.take_past(private, |event| match event {
            Event::Lost { who, condition } if wanted(who, condition) => Some((who, condition)),
            _ => None,
        })
    }

    /// Takes the very next event, if it is a draw.
    pub fn take_draw(&mut self) -> Option<Card> {
        let Event::Drew { card, .. } = *self.asides.front().or(self.events.first())? else {
            return None;
        };
        self.advance();
        Some(card)
    }

    fn take_past<T>(
        &mut self,
        skip: fn(&Event) -> bool,
        pick: impl FnOnce(Event) -> Option<T>,
    ) -> Option<T> {
        let index = self.events.iter().position(|event| !skip(event))?;
        let picked = pick(self.events[index])?;
        self.asides.extend(&self.events[..index]);
        self.events = &self.events[index + 1..];
        Some(picked)
    }

    pub fn begin(&mut self, scene: Scene) {
        self.thread = None;
        self.passages.push(Passage { scene, lines: Vec::new() });
    }

    /// Gives the passage that is being written a heading.
    pub fn name_scene(&mut self, scene: Scene) {
        self.passage().scene = scene;
    }

    /// Notes that the line being written sets `who` back.
    pub fn hurts(&mut self, who: impl Into<Bearer>) {
        self.hurt.extend(owner(who.into()));
    }

    /// Writes a line that matters.
    pub fn say(&mut self, text: &str) {
        self.thread = None;
        self.write(text, false, false);
    }

    /// Writes a minor line.
    pub fn mutter(&mut self, text: &str) {
        self.write(text, false, true);
    }

    /// Writes a line for the viewer alone.
    pub fn confide(&mut self, text: &str) {
        self.write(text, true, false);
    }

    /// Writes a minor line for the viewer alone.
    pub fn whisper(&mut self, text: &str) {
        self.write(text, true, true);
    }

    /// Whether a [`Self::join`] would go on with a line.
    pub fn is_on(&self, thread: Thread) -> bool {
        self.thread.is_some_and(|(open, _)| open == thread)
    }

    /// Adds to the line of `thread`, or begins it.
    pub fn join(&mut self, thread: Thread, text: &str) {
        let Some((_, index)) = self.thread.filter(|_| self.is_on(thread)) else {
            self.thread = Some((thread, self.passage().lines.len()));
            return self.write(text, false, false);
        };
        let line = &mut self.passage().lines[index].text;
        *line = match thread {
            Thread::Initiative => format!("{}, {text}.", line.trim_end_matches('.')),
            _ => format!("{line} {}", sentence(text)),
        };
    }

    fn write(&mut self, text: &str, private: bool, minor: bool) {
        let mut hurt = mem::take(&mut self.hurt);
        hurt.sort_unstable();
        hurt.dedup();
        self.passage().lines.push(Line { text: sentence(text), private, minor, hurt });
    }

    fn passage(&mut self) -> &mut Passage {
        let last = self.passages.len() - 1;
        &mut self.passages[last]
    }
}

/// Whether an event can come between an attempt and its outcome without parting them.
///
/// Every private event is one, which is what keeps the public lines free of their influence.
fn is_aside(event: &Event) -> bool {
    match event {
        Event::Annustar { .. } | Event::Rolled { die: Die::Nosebleed, .. } => true,
        Event::Lost { condition, .. } => *condition != Condition::Unconscious,
        Event::Contest { test: Test::Stun, contest, .. } => contest.succeeded(),
        _ => !event.is_seen_by(None),
    }
}
