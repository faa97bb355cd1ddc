//! Slow work holds up no acknowledgement. These compare the order of events, and time nothing.

use sqlx::Connection;

use super::{REPLAYS, is_replay};
use crate::bot::scene::{Scene, says};
use crate::bot::setups::{ask, begin, duel, facing};
use crate::rules::layout::Class;

#[tokio::test]
async fn clicks_are_acknowledged_while_the_database_is_locked() {
    const CLICKS: usize = 8;
    let (scene, board) = duel(&begin(facing(Class::Archer), &[2, 4])).await;
    let ada = &scene.people[0];
    scene.owes_nothing(scene.channel).await;
    let mut other_program = scene.connect().await;
    let lock = other_program.begin_with("BEGIN EXCLUSIVE").await.unwrap();

    // Each waits for the lock in its turn, and is refused when that has taken too long.
    for click in [(); CLICKS].map(|()| ada.click(&board, "Roll")) {
        click.acknowledged().await;
    }
    says(ask(ada, scene.channel, "ludo hand", &[]).await.text(), "Your hand");
    let refused = scene.discord.transcript(scene.channel).matches("it is locked").count();
    assert!(refused < CLICKS / 2, "{refused} clicks were refused first");

    lock.rollback().await.unwrap();
    says(scene.board_after(&board).await.content, "rolled 2");
    assert_eq!(scene.stored_game(scene.channel).await.dice().scripted(), 1);
}

#[tokio::test]
async fn a_click_is_acknowledged_and_its_board_drawn_while_replays_are() {
    let scene = Scene::long_game().await;
    let board = scene.settled(scene.channel).await;
    scene.queue_replays().await;

    scene.awaited(&board).click(&board, "Roll").acknowledged().await;
    scene.board_after(&board).await;
    let drawn = scene.moderator.messages(scene.channel).into_iter().filter(is_replay).count();
    assert!(drawn < REPLAYS, "every replay came first");
}
