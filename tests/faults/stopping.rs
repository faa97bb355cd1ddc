//! SIGTERM.

use std::time::Duration;

use sqlx::Connection;

use super::is_replay;
use crate::bot::player::press;
use crate::bot::scene::{Scene, is_end, says};
use crate::bot::setups::ask;
use crate::standin::{Fault, Route};

/// What the operator's guide promises, whatever the bot is doing.
const EXIT_WITHIN: Duration = Duration::from_secs(5);

impl Scene {
    async fn stops_in_time(&mut self) {
        self.bot.signal_stop().await;
        let exit = tokio::time::timeout(EXIT_WITHIN, self.bot.exit()).await;
        assert!(exit.is_ok_and(|status| status.success()), "{}", self.bot.log());
    }
}

#[tokio::test]
async fn sigterm_finishes_what_is_in_flight() {
    let mut scene = Scene::duel().await;
    let (board, before) = (scene.board().await, scene.stored_game(scene.channel).await);
    scene.awaited(&board).click(&board, "Roll").acknowledged().await;
    scene.stops_in_time().await;

    assert_ne!(scene.stored_game(scene.channel).await, before);
    scene.bot.restart().await;
    scene.board_after(&board).await;
}

#[tokio::test]
async fn a_message_that_discord_leaves_hanging_arrives_once_after_the_restart() {
    let mut scene = Scene::duel().await;
    for (skips, fault) in (1..).zip([Fault::Hang, Fault::ApplyThenHang]) {
        scene.discord.fail_in(scene.channel, Route::CreateMessage, 1, fault);
        scene.skip(scene.channel).await;
        scene.discord.wait_for_faults().await;
        scene.stops_in_time().await;
        says(scene.bot.log(), "will resume at the next start");

        scene.bot.restart().await;
        scene.settled(scene.channel).await;
        let told = scene.discord.transcript(scene.channel).matches("skipped the wait").count();
        assert_eq!((told, scene.pings(scene.channel).len()), (skips, 1 + skips));
    }
}

#[tokio::test]
async fn a_choice_counts_if_only_its_answer_hangs_and_not_if_its_acknowledgement_does() {
    let mut scene = Scene::duel().await;
    let (board, before) = (scene.board().await, scene.stored_game(scene.channel).await);
    for (route, counts) in [(Route::Callback, false), (Route::EditReply, true)] {
        scene.discord.fail(route, 1, Fault::Hang);
        drop(scene.awaited(&board).run(scene.channel, "ludo roll", &[]));
        scene.discord.wait_for_faults().await;
        scene.stops_in_time().await;
        scene.bot.restart().await;
        assert_eq!(scene.stored_game(scene.channel).await != before, counts, "{route:?}");
    }
    scene.board_after(&board).await;
}

#[tokio::test]
async fn a_last_message_that_waited_for_its_replay_arrives_once_after_the_restart() {
    let mut scene = Scene::long_game().await;
    let question = ask(&scene.moderator, scene.channel, "ludo-mod end", &[]).await;
    scene.queue_replays().await;
    press(&scene.moderator, &question, "Yes").await;
    scene.stops_in_time().await;

    scene.bot.restart().await;
    let end = scene.settled(scene.channel).await;
    assert!(is_end(&end) && is_replay(&end), "{end:?}");
    assert_eq!(scene.discord.messages(scene.channel).into_iter().filter(is_replay).count(), 1);
}

#[tokio::test]
async fn sigterm_does_not_wait_for_a_locked_database() {
    let mut scene = Scene::duel().await;
    let (board, before) = (scene.board().await, scene.stored_game(scene.channel).await);
    let mut other_program = scene.connect().await;
    let lock = other_program.begin_with("BEGIN EXCLUSIVE").await.unwrap();
    for _ in 0..5 {
        scene.awaited(&board).click(&board, "Roll").acknowledged().await;
    }
    scene.stops_in_time().await;

    lock.rollback().await.unwrap();
    scene.bot.restart().await;
    assert_eq!(scene.stored_game(scene.channel).await, before);
    scene.turn(&board).await;
}

#[tokio::test]
async fn sigterm_does_not_wait_for_a_start_that_hangs() {
    let mut scene = Scene::offline(&[]).await;
    scene.discord.fail(Route::SetCommands, 1, Fault::Hang);
    scene.bot.spawn();
    scene.discord.wait_for_faults().await;
    scene.stops_in_time().await;
}

#[tokio::test]
async fn a_click_during_the_shutdown_is_neither_acknowledged_nor_applied() {
    let mut scene = Scene::duel().await;
    let (board, before) = (scene.board().await, scene.stored_game(scene.channel).await);
    // This keeps the bot for all of its grace.
    scene.discord.fail_in(scene.channel, Route::CreateMessage, 1, Fault::Hang);
    scene.moderator.run(scene.channel, "ludo board", &[]).await;
    scene.discord.wait_for_faults().await;
    let acknowledged = scene.discord.calls(Route::Callback);

    scene.bot.signal_stop().await;
    scene.bot.wait_for_log("taking no more clicks").await;
    drop(scene.awaited(&board).click(&board, "Roll"));
    assert!(scene.bot.exit().await.success());
    assert_eq!(scene.discord.calls(Route::Callback), acknowledged);
    assert_eq!(scene.stored_game(scene.channel).await, before);
}
