//! The lessons, taken as a newcomer would: by doing what each page says.

use std::collections::HashSet;
use std::{env, fs};

use super::harness::{Harness, assert_contains};
use super::player::{click_and_read, pick_and_read, run_and_read};
use crate::standin::{Message, Person};

/// An adult's usual pace, reading silently, is a little more than this.
const WORDS_A_MINUTE: usize = 200;

/// The bold words of the line that says what to do.
fn labels_to_press(page: &Message) -> Vec<String> {
    let text = page.text();
    let ask = text.lines().find(|line| line.starts_with('👉')).expect("an instruction");
    let labels: Vec<_> = ask.split("**").skip(1).step_by(2).map(str::to_owned).collect();
    assert!(!labels.is_empty(), "{ask}");
    labels
}

async fn press(person: &Person, page: &Message, label: &str) -> Message {
    match page.button(label) {
        Some(_) => click_and_read(person, page, label).await,
        None => pick_and_read(person, page, label).await,
    }
}

/// Saves each page's text and picture in the folder that `LUDO_TRANSCRIPTS` names.
fn save(pages: &[Message]) {
    let Ok(folder) = env::var("LUDO_TRANSCRIPTS") else { return };
    fs::create_dir_all(&folder).unwrap();
    for (number, page) in pages.iter().enumerate() {
        let text = format!("{}\n{:?}\n{:?}\n", page.text(), page.buttons(), page.options());
        fs::write(format!("{folder}/learn-{number:02}.txt"), text).unwrap();
        if let Some(picture) = page.attachments.first() {
            fs::write(format!("{folder}/learn-{number:02}.png"), &picture.bytes).unwrap();
        }
    }
}

#[tokio::test]
async fn the_lessons_take_under_ten_minutes_of_reading_with_dms_closed_and_store_nothing() {
    let harness = Harness::new(&["ada"]).await;
    let ada = &harness.people[0];
    ada.set_dms_closed(true);
    let mut pages = vec![run_and_read(ada, harness.channel, "ludo-me learn", &[]).await];
    let mut goals_reached = 0;
    loop {
        let page = pages.last().unwrap();
        let labels = if page.text().contains("Goal reached") {
            goals_reached += 1;
            assert_contains(page.text(), &format!("Lesson {goals_reached} of"));
            if !page.has_button("Next lesson") {
                break;
            }
            vec!["Next lesson".to_owned()]
        } else {
            labels_to_press(page)
        };
        for label in labels {
            pages.push(press(ada, pages.last().unwrap(), &label).await);
            save(&pages);
        }
        assert!(!pages.last().unwrap().text().contains("Nothing was spent"), "{pages:?}");
    }
    assert!((5..=7).contains(&goals_reached));
    assert!(pages.last().unwrap().has_button("Practice game"));
    for page in &pages {
        assert_eq!(page.only_for, Some(ada.id));
        assert!(!page.text().contains("Lesson") || page.alt_text().contains("Red"), "{page:?}");
    }

    let texts: Vec<_> = pages.iter().map(Message::text).collect();
    assert!(texts.iter().any(|text| text.contains("Running out of HP does not lose the game")));
    let labels = pages.iter().flat_map(Message::buttons);
    let shown: Vec<_> = texts.iter().flat_map(|text| text.lines()).chain(labels).collect();
    let words = |line: &&str| {
        line.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).count()
    };
    // A line or a label that is the same on several pages is read once.
    let to_read: usize = shown.iter().collect::<HashSet<_>>().into_iter().map(words).sum();
    let with_repeats: usize = shown.iter().map(words).sum();
    println!("{} pages, {to_read} words, or {with_repeats} with repeats", pages.len());
    assert!(to_read < 10 * WORDS_A_MINUTE, "{to_read} words");

    let stored = sqlx::query_scalar("SELECT count(*) FROM games");
    let games: i64 = stored.fetch_one(&mut harness.open_database().await).await.unwrap();
    assert_eq!(games, 0);
    assert!(ada.take_notifications().is_empty());
}

#[tokio::test]
async fn a_lesson_opens_from_a_lobby_forgives_a_wrong_choice_and_survives_a_restart() {
    let mut harness = Harness::new(&["ada"]).await;
    let ada = harness.people[0].clone();
    let lobby = harness.open_lobby(harness.channel, &[]).await;
    let first = click_and_read(&ada, &lobby, "Learn").await;
    assert_eq!(first.only_for, Some(ada.id));
    let rolled = click_and_read(&ada, &first, "Roll").await;
    let wrong = click_and_read(&ada, &rolled, "B to").await;
    assert_contains(wrong.text(), "only one piece has to finish. Nothing was spent.");
    assert_eq!(wrong.button_ids(), rolled.button_ids());

    harness.bot.restart().await;
    let moved = click_and_read(&ada, &wrong, "A to").await;
    assert_contains(moved.text(), "never need an exact roll");
    let again = click_and_read(&ada, &moved, "Start again").await;
    assert_eq!(again.button_ids(), first.button_ids());
    let second = click_and_read(&ada, &again, "Skip lesson").await;
    assert_contains(second.text(), "Lesson 2 of");
    assert_contains(pick_and_read(&ada, &second, "6. Build").await.text(), "Lesson 6 of");

    let help = run_and_read(&ada, ada.dm(), "ludo help", &[]).await;
    assert_contains(click_and_read(&ada, &help, "Learn").await.text(), "Lesson 1 of");
}
