//! Discord fails, or takes a game's messages or its channel away.

use std::time::Duration;

use serenity::all::{ChannelId, Permissions};

use crate::bot::scene::{HOUR, Scene, says};
use crate::standin::{Fault, Message, Route};

const MINUTE: Duration = Duration::from_secs(60);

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
async fn a_long_outage_is_retried_ever_more_slowly_and_costs_no_turn() {
    let scene = Scene::duel().await;
    let neighbour = scene.neighbour().await;
    scene.discord.fail_in(scene.channel, Route::CreateMessage, 1000, Fault::ServerError);
    scene.skip(scene.channel).await;
    scene.bot.wait_for_log("failures=1 ").await;
    let waiting = scene.stored_game(scene.channel).await;
    while let failures @ ..10 = scene.bot.log().matches("delivery failed").count() {
        scene.advance(MINUTE * 5);
        scene.bot.wait_for_log(&format!("failures={} ", failures + 1)).await;
    }
    // By now the wait is over two and a half minutes.
    scene.advance(MINUTE);
    scene.turn(&neighbour).await;
    assert!(!scene.bot.log().contains("failures=11 "), "{}", scene.bot.log());

    scene.advance(HOUR * 48);
    scene.bot.wait_for_log("failures=11 ").await;
    scene.discord.recover();
    scene.advance(MINUTE * 5);
    scene.settled(scene.channel).await;
    assert_eq!(scene.stored_game(scene.channel).await, waiting);
    assert_eq!(scene.pings(scene.channel).len(), 2);
}

#[tokio::test]
async fn a_token_that_is_refused_parks_nothing_and_is_not_tried_again_at_once() {
    let scene = Scene::duel().await;
    scene.discord.fail(Route::CreateMessage, 1000, Fault::Unauthorized);
    scene.skip(scene.channel).await;
    scene.bot.wait_for_log("delivery failed").await;
    for _ in 0..5 {
        scene.moderator.run(scene.channel, "ludo board", &[]).await;
    }
    assert_eq!(scene.discord.invalid_calls(), 1);

    scene.discord.recover();
    scene.advance(MINUTE);
    scene.turn(&scene.settled(scene.channel).await).await;
}

#[tokio::test]
async fn a_command_is_answered_through_passing_errors_and_dropped_if_it_cannot_be_acknowledged() {
    let scene = Scene::duel().await;
    let (board, before) = (scene.board().await, scene.stored_game(scene.channel).await);
    let roll = || scene.awaited(&board).run(scene.channel, "ludo roll", &[]);
    scene.discord.fail(Route::Callback, 1000, Fault::ServerError);
    drop(roll());
    scene.bot.wait_for_log("an interaction went unanswered").await;
    assert_eq!(scene.stored_game(scene.channel).await, before);

    scene.discord.recover();
    for route in [Route::Callback, Route::EditReply] {
        scene.discord.fail(route, 1, Fault::ServerError);
        scene.discord.fail(route, 1, Fault::RateLimit(Duration::from_millis(50)));
    }
    says(roll().await.text(), " rolls ");
    scene.board_after(&board).await;
}

#[tokio::test]
async fn one_persons_failing_dm_holds_up_neither_the_game_nor_the_other_hands() {
    for fault in [Fault::ServerError, Fault::RateLimit(HOUR)] {
        let scene = Scene::new(&["ada", "bob"]).await;
        let [ada, bob] = &scene.people[..] else { unreachable!() };
        scene.discord.fail_in(ada.dm(), Route::CreateMessage, 1000, fault);
        let board = scene.start_in(scene.channel, &[], 0).await;
        bob.wait_for(bob.dm(), |hand| hand.text().contains("Your hand")).await;
        scene.turn(&board).await;

        scene.discord.recover();
        scene.advance(HOUR + MINUTE);
        scene.settled(scene.channel).await;
        assert_eq!(scene.discord.messages(ada.dm()).len(), 1);
    }
}

#[tokio::test]
async fn play_goes_on_after_the_gateway_drops_whether_or_not_it_can_resume() {
    let scene = Scene::duel().await;
    let board = scene.board().await;
    scene.discord.drop_gateway();
    // This is sent while the bot is away, and so only when it resumes.
    let board = scene.turn(&board).await;

    scene.discord.end_sessions();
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
async fn asking_for_a_parked_game_again_and_again_is_cut_short() {
    let scene = Scene::new(&["ada", "bob"]).await;
    let thread = scene.discord.thread(scene.channel);
    scene.start_in(thread, &[], 0).await;
    parks(&scene, thread, || scene.discord.set_locked(thread, true)).await;
    let before = scene.discord.invalid_calls();
    for tries in 0.. {
        // Ten a minute are allowed, and a minute may end on the way.
        assert!(tries <= 20 && scene.discord.invalid_calls() <= before + tries, "at {tries}");
        if scene.people[0].run(thread, "ludo board", &[]).await.text().contains("too many") {
            break;
        }
        scene.owes_nothing(thread).await;
    }
}

#[tokio::test]
async fn a_game_whose_thread_was_deleted_moves_to_its_channel() {
    let scene = Scene::new(&["ada", "bob"]).await;
    let thread = scene.discord.thread(scene.channel);
    scene.start_in(thread, &[], 0).await;
    parks(&scene, thread, || scene.discord.delete_channel(thread)).await;
    comes_back(&scene, scene.channel).await;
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
