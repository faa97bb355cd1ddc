//! Graceful shutdown on SIGTERM.

use std::time::Duration;

use sqlx::Connection;

use super::is_replay;
use crate::bot::harness::{Harness, assert_contains, is_final_message};
use crate::bot::player::{click_and_read, run_and_read};
use crate::standin::{Fault, Route};

/// The shutdown time that `docs/operating.md` promises, whatever the bot is doing.
const EXIT_WITHIN: Duration = Duration::from_secs(5);

impl Harness {
    async fn assert_stops_in_time(&mut self) {
        self.bot.send_sigterm().await;
        let exit = tokio::time::timeout(EXIT_WITHIN, self.bot.exit()).await;
        assert!(exit.is_ok_and(|status| status.success()), "{}", self.bot.log());
    }
}

#[tokio::test]
async fn sigterm_finishes_what_is_in_flight() {
    let mut harness = Harness::two_player_game().await;
    let (turn, before) = (harness.turn_message().await, harness.stored_game(harness.channel).await);
    harness.awaited_person(&turn).click(&turn, "Roll").acknowledged().await;
    harness.assert_stops_in_time().await;

    assert_ne!(harness.stored_game(harness.channel).await, before);
    harness.bot.restart().await;
    harness.turn_message_after(&turn).await;
}

#[tokio::test]
async fn a_message_that_discord_leaves_hanging_arrives_once_after_the_restart() {
    let mut harness = Harness::two_player_game().await;
    for (skips, fault) in (1..).zip([Fault::Hang, Fault::ApplyThenHang]) {
        harness.discord.fail_in(harness.channel, Route::CreateMessage, 1, fault);
        harness.skip_turn(harness.channel).await;
        harness.discord.wait_for_faults().await;
        harness.assert_stops_in_time().await;
        assert_contains(harness.bot.log(), "will resume at the next start");

        harness.bot.restart().await;
        harness.delivered_turn_message(harness.channel).await;
        let told = harness.discord.transcript(harness.channel).matches("skipped the wait").count();
        assert_eq!((told, harness.pings(harness.channel).len()), (skips, 1 + skips));
    }
}

#[tokio::test]
async fn at_shutdown_a_choice_is_stored_only_if_it_was_acknowledged() {
    let mut harness = Harness::two_player_game().await;
    let (turn, before) = (harness.turn_message().await, harness.stored_game(harness.channel).await);
    for (route, counts) in [(Route::Callback, false), (Route::EditReply, true)] {
        harness.discord.fail(route, 1, Fault::Hang);
        drop(harness.awaited_person(&turn).run(harness.channel, "ludo roll", &[]));
        harness.discord.wait_for_faults().await;
        harness.assert_stops_in_time().await;
        harness.bot.restart().await;
        assert_eq!(harness.stored_game(harness.channel).await != before, counts, "{route:?}");
    }
    harness.turn_message_after(&turn).await;
}

#[tokio::test]
async fn a_last_message_that_waited_for_its_replay_arrives_once_after_the_restart() {
    let mut harness = Harness::long_game().await;
    let question = run_and_read(&harness.moderator, harness.channel, "ludo-mod end", &[]).await;
    harness.queue_replays().await;
    click_and_read(&harness.moderator, &question, "Yes").await;
    harness.assert_stops_in_time().await;

    harness.bot.restart().await;
    let end = harness.delivered_turn_message(harness.channel).await;
    assert!(is_final_message(&end) && is_replay(&end), "{end:?}");
    assert_eq!(harness.discord.messages(harness.channel).into_iter().filter(is_replay).count(), 1);
}

#[tokio::test]
async fn sigterm_does_not_wait_for_a_locked_database() {
    let mut harness = Harness::two_player_game().await;
    let (turn, before) = (harness.turn_message().await, harness.stored_game(harness.channel).await);
    let mut other_program = harness.open_database().await;
    let lock = other_program.begin_with("BEGIN EXCLUSIVE").await.unwrap();
    for _ in 0..5 {
        harness.awaited_person(&turn).click(&turn, "Roll").acknowledged().await;
    }
    harness.assert_stops_in_time().await;

    lock.rollback().await.unwrap();
    harness.bot.restart().await;
    assert_eq!(harness.stored_game(harness.channel).await, before);
    harness.play_turn(&turn).await;
}

#[tokio::test]
async fn sigterm_does_not_wait_for_a_start_that_hangs() {
    let mut harness = Harness::offline(&[]).await;
    harness.discord.fail(Route::SetCommands, 1, Fault::Hang);
    harness.bot.spawn();
    harness.discord.wait_for_faults().await;
    harness.assert_stops_in_time().await;
}

#[tokio::test]
async fn a_click_during_the_shutdown_is_neither_acknowledged_nor_applied() {
    let mut harness = Harness::two_player_game().await;
    let (turn, before) = (harness.turn_message().await, harness.stored_game(harness.channel).await);
    // A request that hangs keeps the bot running for its whole grace period.
    harness.discord.fail_in(harness.channel, Route::CreateMessage, 1, Fault::Hang);
    harness.moderator.run(harness.channel, "ludo board", &[]).await;
    harness.discord.wait_for_faults().await;
    let acknowledged = harness.discord.calls(Route::Callback);

    harness.bot.send_sigterm().await;
    harness.bot.wait_for_log("taking no more clicks").await;
    drop(harness.awaited_person(&turn).click(&turn, "Roll"));
    assert!(harness.bot.exit().await.success());
    assert_eq!(harness.discord.calls(Route::Callback), acknowledged);
    assert_eq!(harness.stored_game(harness.channel).await, before);
}
