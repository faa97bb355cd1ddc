//! Plays each lesson on the engine. `discord/pages/learn/tests.rs` plays them by their buttons.

use std::collections::HashSet;

use serde_json::json;

use super::*;
use crate::rules::{Choice, Event, Letter};

/// Each step of each lesson, with the game just before it.
fn every_step() -> impl Iterator<Item = (&'static Step, LessonGame)> {
    all().iter().flat_map(|lesson| {
        (0..)
            .zip(&lesson.steps)
            .map(move |(done, step)| (step, LessonGame::replay(lesson, done).unwrap()))
    })
}

/// Asserts that `script` led to `events`, with exactly its dice.
fn assert_followed(script: &Script, after: &LessonGame, events: &[Event]) {
    let context = format!("{}, after {} steps: {events:?}", after.lesson.key, after.steps_done);
    let dice = after.game.dice();
    assert_eq!((dice.scripted(), dice.first_unscripted()), (0, None), "dice of {context}");
    let happened = |pattern: &Pattern| events.iter().any(|event| pattern.matches(event));
    for pattern in &script.expect {
        assert!(happened(pattern), "no {pattern:?} in {context}");
    }
    for pattern in &script.unexpected {
        assert!(!happened(pattern), "{pattern:?} in {context}");
    }
}

#[test]
fn every_lesson_has_its_own_key_and_opens_as_scripted() {
    let keys: HashSet<_> = all().iter().map(|lesson| &lesson.key).collect();
    assert_eq!(keys.len(), all().len());
    for lesson in all() {
        let start = LessonGame::replay(lesson, 0).unwrap();
        assert_followed(&lesson.opening, &start, &start.events);
    }
}

#[test]
fn a_wanted_choice_does_what_the_lesson_says_and_any_other_changes_nothing() {
    for (step, before) in every_step() {
        let mut right = 0;
        for choice in before.game.view(LEARNER).choices() {
            let mut after = before.clone();
            if after.choose(choice).unwrap() == Outcome::Right {
                assert_followed(&step.script, &after, &after.events[before.events.len()..]);
                right += 1;
            } else {
                assert_eq!((&after.game, after.steps_done), (&before.game, before.steps_done));
            }
        }
        let is_last = usize::from(before.steps_done) + 1 == before.lesson.steps.len();
        match step.wants {
            Wanted::Choice(_) => assert!(right == 1 || (is_last && right > 1), "{}", step.say),
            Wanted::Order(..) => assert_eq!(right, 0),
        }
    }
}

#[test]
fn every_answer_to_a_wrong_choice_can_be_reached() {
    for (step, before) in every_step() {
        let choices = before.game.view(LEARNER).choices().into_iter();
        let outcomes: Vec<_> =
            choices.map(|choice| before.clone().choose(choice).unwrap()).collect();
        for wrong in &step.wrong {
            assert!(outcomes.contains(&Outcome::Wrong(Some(&wrong.say))), "{}", wrong.say);
        }
    }
}

#[test]
fn a_step_past_the_end_is_the_last_step() {
    for lesson in all() {
        let game = LessonGame::replay(lesson, u8::MAX).unwrap();
        assert_eq!(usize::from(game.steps_done), lesson.steps.len() - 1);
    }
}

#[test]
fn a_pattern_may_leave_out_a_variants_fields() {
    let matches = |pattern| {
        serde_json::from_value::<Pattern>(pattern).unwrap().matches(&Choice::Move(Letter::A))
    };
    assert!(matches(json!("move")) && matches(json!({ "move": "A" })));
    assert!(!matches(json!("dash")) && !matches(json!({ "move": "B" })));
}
