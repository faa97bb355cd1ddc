use super::*;
use crate::rules::{Letter, Prompt};

#[tokio::test]
async fn each_person_gets_one_message_and_one_ping_a_turn() {
    let harness = Harness::new().await;
    let game = harness.game_in(CHANNEL, &[ada(), ben()], 2).await;
    for person in [ada(), ben()] {
        harness.play_turn(&person, game).await;
        harness.run_pending_work().await;
    }
    assert_eq!(harness.pings(CHANNEL), [[ada().id()], [ben().id()], [ada().id()]]);
    harness.assert_shown(game).await;

    let Content::TurnMessage { recent, .. } = harness.turn_messages(CHANNEL).remove(2).content
    else {
        panic!()
    };
    let events = recent.iter().flat_map(|entry| &entry.events);
    assert!(events.clone().all(|event| event.is_seen_by(None)));
    let turns = events.filter_map(|event| match event {
        Event::TurnBegan { seat, .. } => Some(*seat),
        _ => None,
    });
    assert_eq!(turns.collect::<Vec<_>>(), [Seat::Yellow, Seat::Blue, Seat::Red]);
}

#[tokio::test]
async fn a_second_question_for_one_person_drops_nothing_that_the_others_have_yet_to_read() {
    let harness = Harness::new().await;
    let game = harness.duel().await;
    harness.service.turns.set_order(&ben(), game, Order::Night, Policy::Ask).await.unwrap();
    let last_entries = || match harness.turn_messages(CHANNEL).pop().unwrap().content {
        Content::TurnMessage { recent, .. } => recent,
        other => panic!("{other:?}"),
    };
    harness.play_turn(&ada(), game).await;
    harness.run_pending_work().await;
    let adas_turn = last_entries();

    harness.play_turn(&ben(), game).await;
    harness.run_pending_work().await;
    assert!(harness.get(game).await.awaited().eq([(Seat::Yellow, Prompt::Night)]));
    assert!(last_entries().starts_with(&adas_turn));
}

#[tokio::test]
async fn a_lone_person_is_pinged_again_only_after_missing_a_turn() {
    let mut harness = Harness::new().await;
    let game = harness.game_in(CHANNEL, &[ada()], 1).await;
    harness.play_turn(&ada(), game).await;
    harness.run_pending_work().await;
    assert_eq!(harness.pings(CHANNEL), [[ada().id()]]);
    harness.run_after(DAY).await;
    assert_eq!(harness.pings(CHANNEL), [[ada().id()]; 2]);
    harness.assert_shown(game).await;
}

#[tokio::test]
async fn only_a_public_change_edits_the_turn_message_and_it_edits_no_hand() {
    let harness = Harness::new().await;
    let game = harness.duel().await;
    let requests = harness.requests();
    harness.service.turns.set_order(&ada(), game, Order::Shield, Policy::Never).await.unwrap();
    harness.run_pending_work().await;
    assert_eq!(harness.requests(), requests);

    harness.choose(&ada(), game, Choice::Turn(Letter::A)).await.unwrap();
    harness.run_pending_work().await;
    assert_eq!((harness.requests(), harness.turn_messages(CHANNEL)[0].edits), (requests + 1, 1));
}

#[tokio::test]
async fn a_message_whose_answer_was_lost_is_not_doubled_after_a_restart() {
    let harness = Harness::new().await;
    let game = harness.lobby(CHANNEL, &[ada(), ben()]).await;
    harness.service.lobbies.start(&ada(), game).await.unwrap();
    harness.service.moderation.pause(&moderator(), game).await.unwrap();
    harness.fake.0.lock().unanswered.extend([CHANNEL, dm(ada().id())]);
    harness.run_pending_work().await;
    let mut harness = harness.restart_after(MINUTE).await;
    for _ in 0..2 {
        harness.run_after(MINUTE).await;
    }
    assert_eq!(
        (harness.notifications(CHANNEL).len(), harness.turn_messages(CHANNEL).len()),
        (1, 1)
    );
    assert_eq!(harness.messages(dm(ada().id())).len(), 1);
}

#[tokio::test]
async fn a_turn_message_is_not_doubled_after_discord_has_forgotten_its_nonce() {
    let harness = Harness::new().await;
    let game = harness.duel().await;
    harness.play_turn(&ada(), game).await;
    harness.fake.0.lock().unanswered.insert(CHANNEL);
    harness.run_pending_work().await;
    harness.fake.0.lock().nonces.clear();
    let mut harness = harness.restart_after(DAY).await;
    harness.run_after(MINUTE).await;
    assert_eq!(harness.pings(CHANNEL), [[ada().id()], [ben().id()]]);
    harness.assert_shown(game).await;
}

#[tokio::test]
async fn a_turn_played_on_an_unconfirmed_message_still_pings_the_next_person() {
    let mut harness = Harness::new().await;
    let game = harness.duel().await;
    harness.play_turn(&ada(), game).await;
    harness.fake.0.lock().unanswered.insert(CHANNEL);
    harness.run_pending_work().await;
    harness.play_turn(&ben(), game).await;
    harness.run_after(MINUTE).await;
    assert_eq!(harness.pings(CHANNEL), [[ada().id()], [ben().id()], [ada().id()]]);
    harness.assert_shown(game).await;
}

#[tokio::test]
async fn deleted_messages_are_posted_again_without_a_ping() {
    let harness = Harness::new().await;
    let game = harness.duel().await;
    harness.fake.0.lock().messages.iter_mut().for_each(|message| message.deleted = true);
    harness.choose(&ada(), game, Choice::Discard(FIREBALL)).await.unwrap();
    harness.run_pending_work().await;
    harness.assert_shown(game).await;
    assert_eq!(harness.pings(CHANNEL), [[]]);
    assert_eq!(harness.messages(dm(ada().id())).len(), 1);
}

#[tokio::test]
async fn an_outage_is_retried_ever_more_slowly_and_costs_no_turn() {
    let mut harness = Harness::new().await;
    let (game, other) = (harness.duel().await, harness.game_in(ChannelId(101), &[cy()], 1).await);
    harness.break_channel(CHANNEL, SendError::Retry);
    harness.play_turn(&ada(), game).await;
    harness.play_turn(&cy(), other).await;
    harness.run_pending_work().await;
    harness.assert_shown(other).await;
    harness.service.moderation.end(&moderator(), other).await.unwrap();
    harness.run_pending_work().await;

    let requests = harness.requests();
    for _ in 0..60 {
        harness.run_after(Duration::from_secs(1)).await;
    }
    assert!(
        (4..=9).contains(&(harness.requests() - requests)),
        "{}",
        harness.requests() - requests
    );

    harness.run_after(DAY * 2).await;
    harness.repair_channels();
    harness.run_after(HOUR * 12).await;
    harness.run_after(HOUR * 23).await;
    assert_eq!(harness.service_events(game).await, []);
    assert_eq!(harness.pings(CHANNEL), [[ada().id()], [ben().id()]]);
}

#[tokio::test]
async fn a_rate_limit_is_obeyed_whatever_the_players_do() {
    let mut harness = Harness::new().await;
    let game = harness.duel().await;
    harness.break_channel(CHANNEL, SendError::RateLimited(HOUR));
    harness.play_turn(&ada(), game).await;
    harness.run_pending_work().await;
    harness.repair_channels();
    let requests = harness.requests();
    harness.choose(&ben(), game, Choice::Turn(Letter::A)).await.unwrap();
    harness.run_after(MINUTE * 50).await;
    assert_eq!(harness.requests(), requests);
    harness.run_after(MINUTE * 10).await;
    harness.assert_shown(game).await;
}

#[tokio::test]
async fn too_many_invalid_requests_block_every_delivery_for_a_minute() {
    let mut harness = Harness::new().await;
    for _ in 0..500 {
        harness
            .service
            .workers
            .delivery
            .global_backoff
            .count_invalid_request(harness.service.clock.now());
    }
    let game = harness.lobby(CHANNEL, &[]).await;
    harness.run_pending_work().await;
    assert_eq!(harness.requests(), 0);
    harness.run_after(MINUTE).await;
    harness.assert_shown(game).await;
}

#[tokio::test]
async fn a_lost_channel_parks_its_game_and_a_player_can_move_it() {
    let mut harness = Harness::new().await;
    let game = harness.duel().await;
    harness.break_channel(CHANNEL, SendError::Lost);
    harness.play_turn(&ada(), game).await;
    harness.run_pending_work().await;
    assert_eq!(harness.choose(&ben(), game, Choice::Roll).await.err(), Some(ServiceError::Parked));
    let requests = harness.requests();
    harness.run_after(DAY * 10).await;
    assert_eq!((harness.requests(), harness.service_events(game).await), (requests + 1, vec![]));

    let refuge = ChannelId(101);
    assert_eq!(
        harness.service.resend.turn_message(&cy(), location(refuge)).await.err(),
        Some(ServiceError::NoGameHere)
    );
    harness.service.moves.move_game(&ada(), game, location(refuge), None).await.unwrap();
    harness.run_pending_work().await;
    assert_eq!(harness.pings(refuge), [[ben().id()]]);
    harness.play_turn(&ben(), game).await;
    harness.lobby(CHANNEL, &[]).await;
}

#[tokio::test]
async fn a_requested_repost_pings_nobody() {
    let harness = Harness::new().await;
    let game = harness.duel().await;
    harness.service.resend.turn_message(&cy(), location(CHANNEL)).await.unwrap();
    harness.run_pending_work().await;
    assert_eq!(harness.pings(CHANNEL), [vec![ada().id()], vec![]]);
    harness.assert_shown(game).await;
}

#[tokio::test]
async fn closed_dms_are_tried_once_and_told_once() {
    let harness = Harness::new().await;
    harness.service.people.set_notify(ben().id(), Notify::Dm).await.unwrap();
    harness.break_channel(dm(ben().id()), SendError::DmsClosed);
    let game = harness.duel().await;
    assert_eq!(harness.service.people.take_dm_warning(ben().id()).await, Ok(true));

    harness.play_turn(&ada(), game).await;
    harness.run_pending_work().await;
    assert_eq!(harness.service.people.take_dm_warning(ben().id()).await, Ok(false));
    assert_eq!(harness.pings(CHANNEL)[1], [ben().id()]);

    harness.repair_channels();
    harness.service.resend.hand(&ben(), game).await.unwrap();
    harness.run_pending_work().await;
    assert_eq!(harness.messages(dm(ben().id())).len(), 1);
}

#[tokio::test]
async fn people_hear_of_their_turn_as_they_chose() {
    let mut harness = Harness::new().await;
    harness.service.people.set_notify(ada().id(), Notify::Neither).await.unwrap();
    harness.service.people.set_notify(ben().id(), Notify::Dm).await.unwrap();
    let game = harness.duel().await;
    harness.run_after(HOUR * 20).await;
    harness.play_turn(&ada(), game).await;
    harness.run_pending_work().await;
    harness.run_after(HOUR * 20).await;

    assert_eq!((harness.pings(CHANNEL).concat(), harness.notifications(CHANNEL)), (vec![], vec![]));
    assert_eq!(harness.notifications(dm(ada().id())), []);
    let to_ben = harness.messages(dm(ben().id()));
    assert!(matches!(to_ben[0], Message { content: Content::Hand(_), edits: 0, .. }));
    assert_eq!(
        to_ben[1].content,
        Content::Notification(Notification::Reminder { user: ben().id(), seat: Seat::Yellow })
    );
}

#[tokio::test]
async fn a_hand_that_has_scrolled_out_of_sight_is_sent_again_when_it_changes() {
    let harness = Harness::new().await;
    let game = harness.duel().await;
    for channel in 101..104 {
        harness.game_in(ChannelId(channel), &[ada(), ben()], 0).await;
    }
    let stored = harness.choose(&ada(), game, Choice::Discard(FIREBALL)).await.unwrap().stored;
    harness.run_pending_work().await;
    let hands = harness.messages(dm(ada().id()));
    assert_eq!(hands.len(), 4);
    assert_eq!(hands[3].content, Content::Hand(stored.view(Seat::Red).unwrap().hand().to_vec()));
}

#[tokio::test]
async fn near_the_rate_limit_a_hand_is_edited_only_as_its_players_turn_begins() {
    let harness = Harness::new().await;
    let game = harness.duel().await;
    harness.fake.0.lock().busy = true;
    let adas_hand = || harness.messages(dm(ada().id())).pop().unwrap();
    let before = adas_hand();

    harness.choose(&ada(), game, Choice::Discard(FIREBALL)).await.unwrap();
    harness.play_turn(&ada(), game).await;
    harness.run_pending_work().await;
    assert_eq!(adas_hand(), before);

    harness.play_turn(&ben(), game).await;
    harness.run_pending_work().await;
    let cards = harness.get(game).await.view(Seat::Red).unwrap().hand().to_vec();
    assert_eq!((adas_hand().content, adas_hand().edits), (Content::Hand(cards), before.edits + 1));
}

#[tokio::test]
async fn a_running_service_plays_computer_turns_that_a_crash_left_undone() {
    let harness = Harness::new().await;
    let game = harness.game_in(CHANNEL, &[ada()], 3).await;
    harness.play_turn(&ada(), game).await;
    let Harness { service, fake, folder: _folder, .. } = harness.restart_after(MINUTE).await;
    assert!(service.health_problem().is_some());

    let (fake, stop) = (Arc::new(fake), CancellationToken::new());
    let watch = async {
        while fake.0.lock().messages[0].edits == 0 {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        stop.cancel();
    };
    let both = async { tokio::join!(service.run(fake.clone(), stop.clone()), watch) };
    tokio::time::timeout(MINUTE, both).await.unwrap();
    assert!(service.games.load(game).await.unwrap().waits_for(ada().id()));
    assert_eq!(service.health_problem(), None);
}
