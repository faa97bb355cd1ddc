//! A cursor over events, with lookahead, and the lines written so far.

use std::collections::VecDeque;

use super::{Period, Section, StoryLine};
use crate::rules::{Bearer, Card, Condition, Die, Event, Rules, Test};
use crate::text::prose::sentence;

/// Consumes the next event if it matches the pattern, and returns `Some` of the expression.
macro_rules! take {
    ($narrator:expr, $pattern:pat $(if $guard:expr)? => $value:expr) => {
        $narrator.take(|event| match event {
            $pattern $(if $guard)? => Some($value),
            _ => None,
        })
    };
}
pub(super) use take;

/// Kinds of small event that share one line when they come in a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum LineGroup {
    Weather,
    NightActions,
    Creatures,
    Kept,
}

pub(super) struct Narrator<'a> {
    pub rules: Rules,
    events: &'a [Event],
    /// Incidental events that a lookahead skipped. They are told after the current line.
    skipped: VecDeque<Event>,
    sections: Vec<Section>,
    /// The group of the last major public line, and the index of that line in its section.
    group: Option<(LineGroup, usize)>,
}

impl<'a> Narrator<'a> {
    pub fn new(rules: Rules, events: &'a [Event]) -> Self {
        let sections = vec![Section { period: Period::Continued, lines: Vec::new() }];
        Self { rules, events, skipped: VecDeque::new(), sections, group: None }
    }

    pub fn finish(mut self) -> Vec<Section> {
        self.sections
            .retain(|section| section.period != Period::Continued || !section.lines.is_empty());
        self.sections
    }

    /// The next event to tell.
    pub fn advance(&mut self) -> Option<Event> {
        self.skipped.pop_front().or_else(|| self.events.split_off_first().copied())
    }

    /// The next event that is not incidental.
    pub fn peek(&self) -> Option<Event> {
        self.events.iter().copied().find(|event| !is_incidental(event))
    }

    /// Takes the next event that is not incidental, if `pick` wants it.
    pub fn take<T>(&mut self, pick: impl FnOnce(Event) -> Option<T>) -> Option<T> {
        self.take_past(is_incidental, pick)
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
        let Event::Drew { card, .. } = *self.skipped.front().or(self.events.first())? else {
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
        self.skipped.extend(&self.events[..index]);
        self.events = &self.events[index + 1..];
        Some(picked)
    }

    pub fn begin(&mut self, period: Period) {
        self.group = None;
        self.sections.push(Section { period, lines: Vec::new() });
    }

    /// Sets the current section's period.
    pub fn set_period(&mut self, period: Period) {
        self.section().period = period;
    }

    /// Writes a major public line.
    pub fn add_line(&mut self, text: &str) {
        self.group = None;
        self.write(text, false, false);
    }

    /// Writes a minor public line.
    pub fn add_minor_line(&mut self, text: &str) {
        self.write(text, false, true);
    }

    /// Writes a line for the viewer alone.
    pub fn add_private_line(&mut self, text: &str) {
        self.write(text, true, false);
    }

    /// Writes a minor line for the viewer alone.
    pub fn add_private_minor_line(&mut self, text: &str) {
        self.write(text, true, true);
    }

    /// Whether a [`Self::append`] would append to an existing line.
    pub fn has_open_line(&self, group: LineGroup) -> bool {
        self.group.is_some_and(|(open, _)| open == group)
    }

    /// Appends to the open line of `group`, or starts one.
    pub fn append(&mut self, group: LineGroup, text: &str) {
        let index = match self.group {
            Some((open, index)) if open == group => index,
            _ => {
                self.group = Some((group, self.section().lines.len()));
                return self.write(text, false, false);
            }
        };
        let line = &mut self.section().lines[index].text;
        *line = format!("{line} {}", sentence(text));
    }

    fn write(&mut self, text: &str, private: bool, minor: bool) {
        self.section().lines.push(StoryLine { text: sentence(text), private, minor });
    }

    fn section(&mut self) -> &mut Section {
        let last = self.sections.len() - 1;
        &mut self.sections[last]
    }
}

/// Whether an event can come between an attempt and its outcome without splitting their line.
///
/// Every private event is incidental, so private events never change the public lines.
fn is_incidental(event: &Event) -> bool {
    match event {
        Event::Annustar { .. }
        | Event::GainedMomentum { .. }
        | Event::Rolled { die: Die::Nosebleed | Die::Push, .. } => true,
        Event::Lost { condition, .. } => *condition != Condition::Unconscious,
        Event::Contest { test: Test::Stun, contest, .. } => contest.succeeded(),
        _ => !event.is_seen_by(None),
    }
}
