//! The pages of a lesson: the game's own pages, under a few sentences, with controls that lead back
//! into the lesson.

#[cfg(test)]
mod tests;

use anyhow::Result;

use super::catch_up::since_your_turn;
use super::in_words::alt_text;
use super::{ActPanel, attach_layout, picture_names, user_button};
use crate::discord::custom_id::{CustomId, Fingerprint, OpenPage, PlayAction, UserAction};
use crate::discord::lesson_id::{LessonAction, LessonId};
use crate::discord::page::{Control, MAX_CONTENT, Page};
use crate::lessons::{self, LEARNER, Lesson, LessonGame, Outcome, Step};
use crate::render::{Landings, PictureLayout};
use crate::rules::Event;
use crate::service::{CatchUp, HistoryEntry, Person, StoredGame};
use crate::text;

const OTHER_CHOICE: &str = "You could do that in a game, but this lesson needs something else.";
const CHANGED: &str =
    "The lessons have changed since that button was made, so here is a fresh one.";

/// The button that opens the first lesson.
pub(super) fn learn_button() -> Control {
    Control::new("Learn", LessonId::first().into())
}

/// The page that a click on `id` leads to. This ranks choices and draws, which is too slow for the
/// async threads.
pub(in crate::discord) fn lesson(id: LessonId, learner: &Person) -> Result<Page> {
    let Some(found) = id.lesson() else {
        return Ok(lesson(LessonId::first(), learner)?.note(CHANGED));
    };
    let LessonId(_, steps_done, action) = id;
    let mut game = LessonGame::replay(found, steps_done)?;
    let earlier_events = game.events.len();
    let outcome = match action {
        LessonAction::Choose(wanted) | LessonAction::ChooseAndRoll(wanted) => {
            let mut legal = game.game.view(LEARNER).choices().into_iter();
            match legal.find(|choice| Fingerprint::of(choice) == wanted) {
                Some(choice) if action == LessonAction::Choose(wanted) => game.choose(choice)?,
                Some(choice) => game.choose_and_roll(choice)?,
                None => Outcome::Wrong(Some(CHANGED)),
            }
        }
        LessonAction::Order(order, policy) => game.set_order(order, policy)?,
        LessonAction::Show | LessonAction::Open(_) | LessonAction::Legend => Outcome::Right,
    };

    let pages = LessonPages { stored: StoredGame::staged(&game.game, LEARNER, learner), game };
    let Some(step) = pages.game.step() else { return Ok(pages.done(earlier_events)) };
    Ok(match (action, outcome) {
        (LessonAction::Open(page), _) => pages.side_page(step, pages.open(page)),
        (LessonAction::Legend, _) => {
            let rules = found.rules();
            pages.side_page(step, super::topic(rules, text::legend(rules), &[]))
        }
        (LessonAction::ChooseAndRoll(_), Outcome::Right) => {
            // The roll may have been a step of its own, whose sentences must not be lost.
            let reached = found.steps.iter().take(usize::from(pages.game.steps_done) + 1);
            let says = reached.skip(usize::from(steps_done) + 1).map(|step| step.say.as_str());
            pages.step(step, &says.collect::<Vec<_>>().join(" "))
        }
        (_, Outcome::Right) => pages.step(step, &step.say),
        (_, Outcome::Wrong(why)) => {
            pages.step(step, &format!("{} Nothing was spent.", why.unwrap_or(OTHER_CHOICE)))
        }
    })
}

struct LessonPages {
    game: LessonGame,
    /// The same game, as the game's own pages take it.
    stored: StoredGame,
}

impl LessonPages {
    /// The turn message, under `say`.
    fn step(&self, step: &Step, say: &str) -> Page {
        let lesson = self.game.lesson;
        let catch_up = CatchUp {
            reader: Some(LEARNER),
            entries: self.history(|event| event.may_inform_public_story(LEARNER)),
            ..CatchUp::default()
        };
        let recent = self.history(|event| event.is_seen_by(None));
        let turn = super::turn(&self.stored, &recent, &catch_up, None).boxed().colour(LEARNER);
        let mut words = format!("{say}\n👉 {}", step.ask);
        if self.game.steps_done == 0 {
            words = format!("**Goal:** {}\n{words}", lesson.goal);
        }
        let page = self.with_words(self.leading_back(turn), &words);
        let skip = match lesson.next() {
            Some(next) => Control::new("Skip lesson", LessonId::start(next).into()),
            None => user_button("Skip to a practice game", UserAction::Practice),
        };
        if self.game.steps_done == 0 {
            page.buttons([skip]).menu("Go to a lesson", lesson_options())
        } else {
            page.buttons([skip, Control::new("Start again", LessonId::start(lesson).into())])
        }
    }

    /// A page that the turn message leads to, under a reminder of what to do.
    fn side_page(&self, step: &Step, page: Page) -> Page {
        let back = Control::new("Back to the lesson", self.id(LessonAction::Show));
        self.leading_back(page).note(format!("👉 {}", step.ask)).buttons([back])
    }

    fn open(&self, page: OpenPage) -> Page {
        let (stored, position, reader) = (&self.stored, self.game.game.position(), Some(LEARNER));
        let history = self.history(|event| event.is_seen_by(reader));
        let panel = |page: &dyn Fn(ActPanel<'_>) -> Page| {
            ActPanel::new(stored, LEARNER).map(page).unwrap_or_default()
        };
        match page {
            OpenPage::Branch(path) => panel(&|panel| panel.branch(path)),
            OpenPage::Card(card) => panel(&|panel| panel.card(card)),
            // The computer's choice could be another than the lesson's.
            OpenPage::Hint => panel(&|panel| panel.first_page())
                .note("💡 In a game, **Hint** says what the computer would do, and why."),
            OpenPage::Hand => super::ephemeral_hand(stored, LEARNER, &[]).footer(""),
            OpenPage::More => match stored.player(LEARNER).and_then(|player| player.user()) {
                Some(user) => super::more(stored, user).footer(""),
                None => Page::default(),
            },
            OpenPage::Orders(open) => super::orders(stored, LEARNER, open),
            OpenPage::Party(seat) => {
                let player = stored.player(seat.unwrap_or(LEARNER));
                player.map(|player| super::party(stored, player)).unwrap_or_default()
            }
            OpenPage::InWords(seat) => super::board_in_words(stored, position, seat),
            OpenPage::Recap => super::recap(stored, position, reader, &history),
            OpenPage::Details(at) => super::details(stored.id, position, reader, &history, at),
            OpenPage::Log(at) => super::log(stored.id, position, reader, &history, at),
            _ => panel(&|panel| panel.first_page()),
        }
    }

    /// The last page: what the last click did, whose events begin at `first_event`, and what is next.
    fn done(&self, first_event: usize) -> Page {
        let (lesson, stored) = (self.game.lesson, &self.stored);
        let mut events = self.game.events[first_event..].to_vec();
        events.retain(|event| event.may_inform_public_story(LEARNER));
        let position = self.game.game.position();
        let entries = vec![events.clone().into()];
        let catch_up = CatchUp { reader: Some(LEARNER), entries, ..CatchUp::default() };
        let story = since_your_turn(stored, position, &catch_up, MAX_CONTENT);
        let layout =
            PictureLayout::board(position, &picture_names(stored), &events, &Landings::default());
        let page = Page::default().colour(LEARNER).lines(story);
        let page = attach_layout(page, "board.png", &layout, &alt_text(stored, position), None);

        let mut words = format!("✅ **Goal reached.** {}", lesson.done);
        let practice = user_button("Practice game", UserAction::Practice);
        let mut buttons = match lesson.next() {
            None => {
                words += "\n**That was the last lesson.** Try a game against the computer, with \
                    no deadline. `/ludo rules` answers any question.";
                vec![practice.success()]
            }
            Some(next) => {
                let button = Control::new("Next lesson", LessonId::start(next).into()).success();
                let ends_starter_rules = next.rules() != lesson.rules();
                [button].into_iter().chain(ends_starter_rules.then_some(practice)).collect()
            }
        };
        buttons.push(Control::new("Play again", LessonId::start(lesson).into()));
        self.with_words(page, &words).buttons(buttons).menu("Go to a lesson", lesson_options())
    }

    fn with_words(&self, page: Page, words: &str) -> Page {
        let lesson = self.game.lesson;
        let (number, total) = (lesson.number(), lessons::all().len());
        let words = text::with_numbers(lesson.rules(), words);
        page.note(format!("### Lesson {number} of {total}: {}\n{words}", lesson.title))
    }

    /// Makes a game's controls act on the lesson, and removes those that have no meaning in one.
    fn leading_back(&self, page: Page) -> Page {
        let legend = Fingerprint::of(&text::legend(self.stored.rules).name);
        page.redirect(|id| {
            let action = match id {
                CustomId::Play(_, PlayAction::Choose(_, choice)) => LessonAction::Choose(choice),
                CustomId::Play(_, PlayAction::ChooseAndRoll(_, choice)) => {
                    LessonAction::ChooseAndRoll(choice)
                }
                CustomId::Play(_, PlayAction::Order(order, policy)) => {
                    LessonAction::Order(order, policy)
                }
                CustomId::Open(_, OpenPage::Replay | OpenPage::Resign) => return None,
                CustomId::Open(_, page) => LessonAction::Open(page),
                CustomId::User(UserAction::Topic(name)) if name == legend => LessonAction::Legend,
                _ => return None,
            };
            Some(self.id(action))
        })
    }

    fn id(&self, action: LessonAction) -> CustomId {
        LessonId::new(self.game.lesson, self.game.steps_done, action).into()
    }

    fn history(&self, is_told: impl Fn(&Event) -> bool) -> Vec<HistoryEntry> {
        vec![self.game.events.iter().copied().filter(is_told).collect::<Vec<_>>().into()]
    }
}

fn lesson_options() -> impl Iterator<Item = Control> {
    lessons::all().iter().map(|lesson: &Lesson| {
        let label = format!("{}. {}", lesson.number(), lesson.title);
        Control::new(label, LessonId::start(lesson).into()).detail(&lesson.goal)
    })
}
