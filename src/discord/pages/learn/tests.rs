//! Checks what a lesson's pages say and offer. `tests/bot/learn.rs` plays them through Discord.

use serde_json::Value;

use super::*;
use crate::service::UserId;

/// A page as it is sent.
struct Sent(Value);

impl Sent {
    fn after(id: LessonId) -> Self {
        let ada = Person { id: UserId(1), name: "Ada".into(), username: "ada".into() };
        Self(lesson(id, &ada).unwrap().into_reply(true).0)
    }

    /// Every string under one of `keys`, at any depth.
    fn strings(&self, keys: &[&str]) -> Vec<&str> {
        let (mut found, mut left) = (Vec::new(), vec![&self.0["components"]]);
        while let Some(value) = left.pop() {
            match value {
                Value::Array(items) => left.extend(items.iter().rev()),
                Value::Object(fields) => {
                    found.extend(keys.iter().filter_map(|key| fields.get(*key)?.as_str()));
                    left.extend(fields.values());
                }
                _ => {}
            }
        }
        found
    }

    /// The lesson's own sentences.
    fn words(&self) -> &str {
        self.strings(&["content"])[0]
    }
}

fn numbers(text: &str) -> Vec<&str> {
    text.split(|letter: char| !letter.is_ascii_digit()).filter(|run| !run.is_empty()).collect()
}

#[test]
fn a_number_in_a_lesson_is_from_the_rules_or_is_also_shown_by_the_game() {
    for lesson in lessons::all() {
        assert_eq!(numbers(&format!("{} {}", lesson.goal, lesson.done)), [""; 0]);
        assert!(!text::with_numbers(lesson.rules(), &lesson.done).contains('{'), "{}", lesson.done);
        for (done, step) in (0..).zip(&lesson.steps) {
            let page = Sent::after(LessonId::new(lesson, done, LessonAction::Show));
            assert!(page.words().contains(&step.ask) && !page.words().contains('{'));
            let from_game = page.strings(&["content", "label", "description"])[1..].join(" ");
            let words = page.strings(&["content"]).join(" ");
            let in_words = LessonAction::Open(OpenPage::InWords(None));
            let in_words = Sent::after(LessonId::new(lesson, done, in_words));
            let from_game = from_game + &in_words.strings(&["content"]).join(" ");
            for number in numbers(&step.say) {
                assert!(numbers(&from_game).contains(&number), "{number} in {words}");
            }
        }
    }
}

#[test]
fn every_control_that_a_step_leads_to_stays_in_the_lesson_and_fits_an_id() {
    use OpenPage::{Act, Details, Hand, Hint, InWords, Log, More, Orders, Party, Recap};
    let pages = [Act, Hint, Hand, More, Orders(None), Party(None), InWords(None), Recap];
    let pages = pages.into_iter().chain([Details(None), Log(None)]);
    let actions: Vec<_> = pages.map(LessonAction::Open).chain([LessonAction::Legend]).collect();
    for lesson in lessons::all() {
        for action in &actions {
            let page = Sent::after(LessonId::new(lesson, 0, *action));
            let mut ids = page.strings(&["custom_id", "value"]);
            ids.retain(|id| !id.starts_with("menu-"));
            assert!(!ids.is_empty() && page.words().contains(&lesson.steps[0].ask));
            for id in ids {
                let is_own = matches!(id.parse(), Ok(CustomId::Learn(LessonId(key, 0, _)))
                    if key == Fingerprint::of(&lesson.key));
                assert!(is_own && id.len() <= 100, "{id} on {action:?}");
            }
        }
    }
}

#[test]
fn a_button_of_another_release_gives_a_fresh_page() {
    let unknown = Fingerprint::of(&"gone");
    let no_such_choice = LessonId::new(&lessons::all()[0], 0, LessonAction::Choose(unknown));
    for id in [LessonId(unknown, 3, LessonAction::Show), no_such_choice] {
        let page = Sent::after(id);
        assert!(page.words().contains(CHANGED) && page.words().contains("Lesson 1 of"));
    }
}
