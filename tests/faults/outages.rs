//! Discord returns errors or hangs, or the bot loses a game's messages or channel.

use std::time::Duration;

use serenity::all::{ChannelId, Permissions};

use crate::bot::harness::{HOUR, Harness, assert_contains};
use crate::standin::{Fault, Message, Route};

const MINUTE: Duration = Duration::from_secs(60);

#[tokio::test]
async fn a_turn_message_arrives_once_through_errors_and_rate_limits() {
    let harness = Harness::two_player_game().await;
    let limit = Fault::RateLimit(Duration::from_millis(300));
    for (turns, fault) in (2..).zip([Fault::ServerError, limit]) {
        harness.discord.fail_in(harness.channel, Route::CreateMessage, 2, fault);
        harness.play_turn(&harness.delivered_turn_message(harness.channel).await).await;
        harness.delivered_turn_message(harness.channel).await;
        assert_eq!(harness.pings(harness.channel).len(), turns);
    }
    assert_eq!(harness.discord.invalid_calls(), 2);
}

#[tokio::test]
async fn a_request_that_hangs_blocks_no_other_game_and_is_retried() {
    let harness = Harness::two_player_game().await;
    let second_game = harness.start_second_game().await;
    let hang =
        |times| harness.discord.fail_in(harness.channel, Route::CreateMessage, times, Fault::Hang);
    hang(1);
    harness.skip_turn(harness.channel).await;
    harness.discord.wait_for_faults().await;
    hang(1000);

    harness.play_turn(&second_game).await;
    assert_eq!(harness.pings(harness.channel).len(), 1);
    harness.discord.clear_faults();
    harness.delivered_turn_message(harness.channel).await;
    assert_eq!(harness.pings(harness.channel).len(), 2);
}

#[tokio::test]
async fn a_long_rate_limit_stops_one_game_for_just_that_long() {
    let harness = Harness::two_player_game().await;
    let second_game = harness.start_second_game().await;
    harness.discord.fail_in(harness.channel, Route::CreateMessage, 1000, Fault::RateLimit(HOUR));
    harness.skip_turn(harness.channel).await;
    harness.bot.wait_for_log("delivery failed").await;
    for _ in 0..5 {
        harness.moderator.run(harness.channel, "ludo board", &[]).await;
    }
    harness.play_turn(&second_game).await;
    assert_eq!(harness.discord.invalid_calls(), 1);

    harness.wait_for_delivery(second_game.channel).await;
    harness.discord.clear_faults();
    harness.advance_clock(HOUR);
    harness.play_turn(&harness.delivered_turn_message(harness.channel).await).await;
}

#[tokio::test]
async fn a_long_outage_is_retried_with_backoff_and_costs_no_turn() {
    let harness = Harness::two_player_game().await;
    let second_game = harness.start_second_game().await;
    harness.discord.fail_in(harness.channel, Route::CreateMessage, 1000, Fault::ServerError);
    harness.skip_turn(harness.channel).await;
    harness.bot.wait_for_log("failures=1 ").await;
    let waiting = harness.stored_game(harness.channel).await;
    loop {
        let failures = harness.bot.log().matches("delivery failed").count();
        if failures >= 10 {
            break;
        }
        harness.advance_clock(MINUTE * 5);
        harness.bot.wait_for_log(&format!("failures={} ", failures + 1)).await;
    }
    // By now the retry delay is over two and a half minutes.
    harness.advance_clock(MINUTE);
    harness.play_turn(&second_game).await;
    assert!(!harness.bot.log().contains("failures=11 "), "{}", harness.bot.log());

    harness.advance_clock(HOUR * 48);
    harness.bot.wait_for_log("failures=11 ").await;
    harness.discord.clear_faults();
    harness.advance_clock(MINUTE * 5);
    harness.delivered_turn_message(harness.channel).await;
    assert_eq!(harness.stored_game(harness.channel).await, waiting);
    assert_eq!(harness.pings(harness.channel).len(), 2);
}

#[tokio::test]
async fn a_401_parks_no_game_and_is_not_retried_at_once() {
    let harness = Harness::two_player_game().await;
    harness.discord.fail(Route::CreateMessage, 1000, Fault::Unauthorized);
    harness.skip_turn(harness.channel).await;
    harness.bot.wait_for_log("delivery failed").await;
    for _ in 0..5 {
        harness.moderator.run(harness.channel, "ludo board", &[]).await;
    }
    assert_eq!(harness.discord.invalid_calls(), 1);

    harness.discord.clear_faults();
    harness.advance_clock(MINUTE);
    harness.play_turn(&harness.delivered_turn_message(harness.channel).await).await;
}

#[tokio::test]
async fn a_command_survives_transient_errors_and_is_dropped_if_it_cannot_be_acknowledged() {
    let harness = Harness::two_player_game().await;
    let (turn, before) = (harness.turn_message().await, harness.stored_game(harness.channel).await);
    let roll = || harness.awaited_person(&turn).run(harness.channel, "ludo roll", &[]);
    harness.discord.fail(Route::Callback, 1000, Fault::ServerError);
    drop(roll());
    harness.bot.wait_for_log("an interaction went unanswered").await;
    assert_eq!(harness.stored_game(harness.channel).await, before);

    harness.discord.clear_faults();
    for route in [Route::Callback, Route::EditReply] {
        harness.discord.fail(route, 1, Fault::ServerError);
        harness.discord.fail(route, 1, Fault::RateLimit(Duration::from_millis(50)));
    }
    assert_contains(roll().await.text(), " rolls ");
    harness.turn_message_after(&turn).await;
}

#[tokio::test]
async fn one_persons_failing_dm_holds_up_neither_the_game_nor_the_other_hands() {
    for fault in [Fault::ServerError, Fault::RateLimit(HOUR)] {
        let harness = Harness::new(&["ada", "bob"]).await;
        let [ada, bob] = &harness.people[..] else { unreachable!() };
        harness.discord.fail_in(ada.dm(), Route::CreateMessage, 1000, fault);
        let turn = harness.start_game(harness.channel, &[], 0).await;
        bob.wait_for(bob.dm(), |hand| hand.text().contains("Your hand")).await;
        harness.play_turn(&turn).await;

        harness.discord.clear_faults();
        harness.advance_clock(HOUR + MINUTE);
        harness.delivered_turn_message(harness.channel).await;
        assert_eq!(harness.discord.messages(ada.dm()).len(), 1);
    }
}

#[tokio::test]
async fn play_goes_on_after_the_gateway_drops_whether_or_not_it_can_resume() {
    let harness = Harness::two_player_game().await;
    let turn = harness.turn_message().await;
    harness.discord.drop_gateway();
    // The click happens while the bot is disconnected, so it arrives only after the bot resumes.
    let turn = harness.play_turn(&turn).await;

    harness.discord.end_sessions();
    harness.discord.wait_online().await;
    harness.play_turn(&turn).await;
}

#[tokio::test]
async fn a_deleted_turn_message_and_hand_are_reposted() {
    let harness = Harness::two_player_game().await;
    let turn = harness.turn_message().await;
    let next = harness.idle_person(&turn);
    harness.discord.delete_message(&turn);
    harness.discord.delete_message(&harness.discord.messages(next.dm())[0]);

    harness.awaited_person(&turn).run(harness.channel, "ludo roll", &[]).await;
    let mut turn = harness.delivered_turn_message(harness.channel).await;
    if harness.awaited_person(&turn).id != next.id {
        turn = harness.play_turn(&turn).await;
    }
    harness.wait_for_delivery(turn.channel).await;
    assert_eq!(harness.discord.messages(next.dm()).len(), 1);
}

#[tokio::test]
async fn an_archived_thread_is_unarchived_by_the_next_post() {
    let harness = Harness::new(&["ada", "bob"]).await;
    harness.turn_off_spare_pace().await;
    let thread = harness.discord.thread(harness.channel);
    harness.start_game(thread, &[], 0).await;
    harness.delivered_turn_message(thread).await;
    harness.discord.set_archived(thread, true);
    harness.advance_clock(HOUR * 24);
    harness.discord.wait_for(thread, |message| message.text().contains("ran out of time")).await;
    harness.play_turn(&harness.delivered_turn_message(thread).await).await;
}

/// Calls `lose` to make the channel unusable. Asserts that its game is parked after only a few
/// failed requests, and that other games go on.
async fn assert_parks_game(harness: &Harness, channel: ChannelId, lose: impl FnOnce()) {
    harness.wait_for_delivery(channel).await;
    let before = harness.stored_game(channel).await;
    lose();
    // Trigger the reminder, so that the bot tries to post and finds the channel unusable.
    harness.advance_clock(HOUR * 20);
    harness.bot.wait_for_log("parking the game").await;
    harness.wait_for_delivery(channel).await;
    harness.advance_clock(HOUR * 24 * 7);

    let elsewhere = harness.discord.server();
    harness.moderator.join(elsewhere);
    harness.moderator.set_permissions(elsewhere, Permissions::all());
    harness.people.iter().for_each(|person| person.join(elsewhere));
    harness.play_turn(&harness.start_game(harness.discord.channel(elsewhere), &[], 0).await).await;
    assert_eq!(harness.stored_game(channel).await, before);
    assert!(harness.discord.invalid_calls() <= 8, "{}", harness.discord.invalid_calls());
}

/// Asserts that `/ludo board` resumes a parked game in this channel, and plays a turn.
async fn assert_resumes_game(harness: &Harness, channel: ChannelId) -> Message {
    assert_contains(
        harness.people[0].run(channel, "ludo board", &[]).await.text(),
        "Here it comes",
    );
    let turn = harness.delivered_turn_message(channel).await;
    assert!(turn.pinged(harness.awaited_person(&turn).id));
    harness.play_turn(&turn).await
}

#[tokio::test]
async fn a_lost_permission_parks_the_game() {
    let harness = Harness::two_player_game().await;
    let deny = |denied| harness.discord.deny_bot(harness.channel, denied);
    assert_parks_game(&harness, harness.channel, || deny(Permissions::SEND_MESSAGES)).await;
    assert_contains(harness.refused_roll(&harness.turn_message().await).await, "parked");
    deny(Permissions::empty());
    assert_resumes_game(&harness, harness.channel).await;
}

#[tokio::test]
async fn a_locked_thread_parks_the_game() {
    let harness = Harness::new(&["ada", "bob"]).await;
    let thread = harness.discord.thread(harness.channel);
    harness.start_game(thread, &[], 0).await;
    assert_parks_game(&harness, thread, || harness.discord.set_locked(thread, true)).await;
    harness.discord.set_locked(thread, false);
    assert_resumes_game(&harness, thread).await;
}

#[tokio::test]
async fn repeated_attempts_to_resume_a_parked_game_are_rate_limited() {
    let harness = Harness::new(&["ada", "bob"]).await;
    let thread = harness.discord.thread(harness.channel);
    harness.start_game(thread, &[], 0).await;
    assert_parks_game(&harness, thread, || harness.discord.set_locked(thread, true)).await;
    let before = harness.discord.invalid_calls();
    for tries in 0.. {
        // The limit is ten a minute, and the loop may span two minutes.
        assert!(tries <= 20 && harness.discord.invalid_calls() <= before + tries, "at {tries}");
        if harness.people[0].run(thread, "ludo board", &[]).await.text().contains("too many") {
            break;
        }
        harness.wait_for_delivery(thread).await;
    }
}

#[tokio::test]
async fn a_game_whose_thread_was_deleted_moves_to_its_channel() {
    let harness = Harness::new(&["ada", "bob"]).await;
    let thread = harness.discord.thread(harness.channel);
    harness.start_game(thread, &[], 0).await;
    assert_parks_game(&harness, thread, || harness.discord.delete_channel(thread)).await;
    assert_resumes_game(&harness, harness.channel).await;
}

#[tokio::test]
async fn a_game_whose_channel_was_deleted_moves_to_another() {
    let harness = Harness::two_player_game().await;
    assert_parks_game(&harness, harness.channel, || {
        harness.discord.delete_channel(harness.channel);
    })
    .await;
    assert_resumes_game(&harness, harness.discord.channel(harness.server)).await;
}

#[tokio::test]
async fn removal_from_a_server_parks_its_games_until_the_bot_is_back() {
    let harness = Harness::two_player_game().await;
    assert_parks_game(&harness, harness.channel, || harness.discord.remove_bot(harness.server))
        .await;
    harness.discord.add_bot(harness.server);
    assert_resumes_game(&harness, harness.channel).await;
}
