//! Slow work must not delay acknowledgements. These tests check the order of events, not durations.

use sqlx::Connection;

use super::{REPLAYS, is_replay};
use crate::bot::harness::{Harness, assert_contains};
use crate::bot::player::run_and_read;
use crate::bot::positions::{face_to_face, game_from_position, start_with_dice};
use crate::rules::layout::Class;

#[tokio::test]
async fn clicks_are_acknowledged_while_the_database_is_locked() {
    const CLICKS: usize = 8;
    let (harness, turn) =
        game_from_position(&start_with_dice(face_to_face(Class::Archer), &[2, 4])).await;
    let ada = &harness.people[0];
    harness.wait_for_delivery(harness.channel).await;
    let mut other_program = harness.open_database().await;
    let lock = other_program.begin_with("BEGIN EXCLUSIVE").await.unwrap();

    // The clicks wait for the lock one after another, and each is refused when its wait times out.
    let clicks: Vec<_> = (0..CLICKS).map(|_| ada.click(&turn, "Roll")).collect();
    for click in clicks {
        click.acknowledged().await;
    }
    assert_contains(run_and_read(ada, harness.channel, "ludo hand", &[]).await.text(), "Your hand");
    let refused = harness.discord.transcript(harness.channel).matches("it is locked").count();
    assert!(refused < CLICKS / 2, "{refused} clicks were refused first");

    lock.rollback().await.unwrap();
    assert_contains(harness.turn_message_after(&turn).await.content, "rolled 2");
    assert_eq!(harness.stored_game(harness.channel).await.dice().scripted(), 1);
}

#[tokio::test]
async fn a_click_is_answered_while_replays_are_being_rendered() {
    let harness = Harness::long_game().await;
    let turn = harness.delivered_turn_message(harness.channel).await;
    harness.queue_replays().await;

    harness.awaited_person(&turn).click(&turn, "Roll").acknowledged().await;
    harness.turn_message_after(&turn).await;
    let drawn = harness.moderator.messages(harness.channel).into_iter().filter(is_replay).count();
    assert!(drawn < REPLAYS, "every replay came first");
}
