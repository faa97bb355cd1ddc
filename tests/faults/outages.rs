//! Discord fails, or takes a game's messages or its channel away.

use std::time::Duration;

use serenity::all::{ChannelId, Permissions};

use crate::bot::scene::{HOUR, Scene, says};
use crate::standin::{Fault, Message, Route};

#[tokio::test]
async fn a_turn_message_arrives_once_through_errors_and_rate_limits() {
    let scene = Scene::duel().await;
    let limit = Fault::RateLimit(Duration::from_millis(300));
    for (turns, fault) in (2..).zip([Fault::ServerError, limit]) {
        scene.discord.fail_in(scene.channel, Route::CreateMessage, 2, fault);
        scene.turn(&scene.settled(scene.channel).await).await;
        scene.settled(scene.channel).await;
        assert_eq!(scene.pings(scene.channel).len(), turns);
    }
    assert_eq!(scene.discord.invalid_calls(), 2);
}

#[tokio::test]
async fn a_call_that_hangs_holds_up_no_other_game_and_is_made_again() {
    let scene = Scene::duel().await;
    let neighbour = scene.neighbour().await;
    let hang =
        |times| scene.discord.fail_in(scene.channel, Route::CreateMessage, times, Fault::Hang);
    hang(1);
    scene.skip(scene.channel).await;
    scene.discord.wait_for_faults().await;
    hang(1000);

    scene.turn(&neighbour).await;
    assert_eq!(scene.pings(scene.channel).len(), 1);
    scene.discord.recover();
    scene.settled(scene.channel).await;
    assert_eq!(scene.pings(scene.channel).len(), 2);
}

#[tokio::test]
async fn a_long_rate_limit_stops_one_game_for_just_that_long() {
    let scene = Scene::duel().await;
    let neighbour = scene.neighbour().await;
    scene.discord.fail_in(scene.channel, Route::CreateMessage, 1000, Fault::RateLimit(HOUR));
    scene.skip(scene.channel).await;
    scene.bot.wait_for_log("delivery failed").await;
    for _ in 0..5 {
        scene.moderator.run(scene.channel, "ludo board", &[]).await;
    }
    scene.turn(&neighbour).await;
    assert_eq!(scene.discord.invalid_calls(), 1);

    scene.owes_nothing(neighbour.channel).await;
    scene.discord.recover();
    scene.advance(HOUR);
    scene.turn(&scene.settled(scene.channel).await).await;
}

#[tokio::test]
async fn play_goes_on_after_the_gateway_drops() {
    let scene = Scene::duel().await;
    let board = scene.board().await;
    scene.discord.drop_gateway();
    scene.discord.wait_online().await;
    scene.turn(&board).await;
}

#[tokio::test]
async fn a_deleted_turn_message_and_hand_come_back() {
    let scene = Scene::duel().await;
    let board = scene.board().await;
    let next = scene.idle(&board);
    scene.discord.delete_message(&board);
    scene.discord.delete_message(&scene.discord.messages(next.dm())[0]);

    scene.awaited(&board).run(scene.channel, "ludo roll", &[]).await;
    let mut board = scene.settled(scene.channel).await;
    if scene.awaited(&board).id != next.id {
        board = scene.turn(&board).await;
    }
    scene.owes_nothing(board.channel).await;
    assert_eq!(scene.discord.messages(next.dm()).len(), 1);
}

#[tokio::test]
async fn an_archived_thread_is_woken_by_the_next_post() {
    let scene = Scene::new(&["ada", "bob"]).await;
    let thread = scene.discord.thread(scene.channel);
    scene.start_in(thread, &[], 0).await;
    scene.settled(thread).await;
    scene.discord.set_archived(thread, true);
    scene.advance(HOUR * 24);
    scene.discord.wait_for(thread, |message| message.text().contains("ran out of time")).await;
    scene.turn(&scene.settled(thread).await).await;
}

/// Loses a channel with `lose`, and checks that only its game stops, at the cost of few requests.
async fn parks(scene: &Scene, channel: ChannelId, lose: impl FnOnce()) {
    scene.owes_nothing(channel).await;
    let before = scene.stored_game(channel).await;
    lose();
    // The reminder is the next thing to be sent.
    scene.advance(HOUR * 20);
    scene.bot.wait_for_log("parking the game").await;
    scene.owes_nothing(channel).await;
    scene.advance(HOUR * 24 * 7);

    let elsewhere = scene.discord.server();
    scene.moderator.join(elsewhere);
    scene.moderator.set_permissions(elsewhere, Permissions::all());
    scene.people.iter().for_each(|person| person.join(elsewhere));
    scene.turn(&scene.start_in(scene.discord.channel(elsewhere), &[], 0).await).await;
    assert_eq!(scene.stored_game(channel).await, before);
    assert!(scene.discord.invalid_calls() <= 4, "{}", scene.discord.invalid_calls());
}

async fn comes_back(scene: &Scene, channel: ChannelId) -> Message {
    says(scene.people[0].run(channel, "ludo board", &[]).await.text(), "Here it comes");
    let board = scene.settled(channel).await;
    assert!(board.pinged(scene.awaited(&board).id));
    scene.turn(&board).await
}

#[tokio::test]
async fn a_lost_permission_parks_the_game() {
    let scene = Scene::duel().await;
    let deny = |denied| scene.discord.deny_bot(scene.channel, denied);
    parks(&scene, scene.channel, || deny(Permissions::SEND_MESSAGES)).await;
    says(scene.refused_roll(&scene.board().await).await, "parked");
    deny(Permissions::empty());
    comes_back(&scene, scene.channel).await;
}

#[tokio::test]
async fn a_locked_thread_parks_the_game() {
    let scene = Scene::new(&["ada", "bob"]).await;
    let thread = scene.discord.thread(scene.channel);
    scene.start_in(thread, &[], 0).await;
    parks(&scene, thread, || scene.discord.set_locked(thread, true)).await;
    scene.discord.set_locked(thread, false);
    comes_back(&scene, thread).await;
}

#[tokio::test]
async fn a_game_whose_channel_was_deleted_moves_to_another() {
    let scene = Scene::duel().await;
    parks(&scene, scene.channel, || scene.discord.delete_channel(scene.channel)).await;
    comes_back(&scene, scene.discord.channel(scene.server)).await;
}

#[tokio::test]
async fn removal_from_a_server_parks_its_games_until_the_bot_is_back() {
    let scene = Scene::duel().await;
    parks(&scene, scene.channel, || scene.discord.remove_bot(scene.server)).await;
    scene.discord.add_bot(scene.server);
    comes_back(&scene, scene.channel).await;
}
