use super::*;
use crate::rules::{Letter, Prompt};

#[tokio::test]
async fn each_person_gets_one_message_and_one_ping_a_turn() {
    let club = Club::new().await;
    let game = club.game_in(CHANNEL, &[ada(), ben()], 2).await;
    for person in [ada(), ben()] {
        club.play_turn(&person, game).await;
        club.settle().await;
    }
    assert_eq!(club.pings(CHANNEL), [[ada().id()], [ben().id()], [ada().id()]]);
    club.assert_shown(game).await;

    let Content::TurnMessage { recent, .. } = club.boards(CHANNEL).remove(2).content else {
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
    let club = Club::new().await;
    let game = club.duel().await;
    club.service.set_order(&ben(), game, Order::Night, Policy::Ask).await.unwrap();
    let last_story = || match club.boards(CHANNEL).pop().unwrap().content {
        Content::TurnMessage { recent, .. } => recent,
        other => panic!("{other:?}"),
    };
    club.play_turn(&ada(), game).await;
    club.settle().await;
    let adas_turn = last_story();

    club.play_turn(&ben(), game).await;
    club.settle().await;
    assert!(club.get(game).await.awaited().eq([(Seat::Yellow, Prompt::Night)]));
    assert!(last_story().starts_with(&adas_turn));
}

#[tokio::test]
async fn a_lone_person_is_pinged_again_only_after_missing_a_turn() {
    let mut club = Club::new().await;
    let game = club.game_in(CHANNEL, &[ada()], 1).await;
    club.play_turn(&ada(), game).await;
    club.settle().await;
    assert_eq!(club.pings(CHANNEL), [[ada().id()]]);
    club.pass(DAY).await;
    assert_eq!(club.pings(CHANNEL), [[ada().id()]; 2]);
    club.assert_shown(game).await;
}

#[tokio::test]
async fn only_a_public_change_edits_the_board_and_no_hand_with_it() {
    let club = Club::new().await;
    let game = club.duel().await;
    let calls = club.calls();
    club.service.set_order(&ada(), game, Order::Shield, Policy::Never).await.unwrap();
    club.settle().await;
    assert_eq!(club.calls(), calls);

    club.choose(&ada(), game, Choice::Turn(Letter::A)).await.unwrap();
    club.settle().await;
    assert_eq!((club.calls(), club.boards(CHANNEL)[0].edits), (calls + 1, 1));
}

#[tokio::test]
async fn a_message_whose_answer_was_lost_is_not_doubled_after_a_restart() {
    let club = Club::new().await;
    let game = club.lobby(CHANNEL, &[ada(), ben()]).await;
    club.service.start(&ada(), game).await.unwrap();
    club.service.pause(&moderator(), game).await.unwrap();
    club.fake.0.lock().unanswered.extend([CHANNEL, dm(ada().id())]);
    club.settle().await;
    let mut club = club.restart_after(MINUTE).await;
    for _ in 0..2 {
        club.pass(MINUTE).await;
    }
    assert_eq!((club.notices(CHANNEL).len(), club.boards(CHANNEL).len()), (1, 1));
    assert_eq!(club.messages(dm(ada().id())).len(), 1);
}

#[tokio::test]
async fn nor_is_a_board_doubled_after_discord_has_forgotten_its_nonce() {
    let club = Club::new().await;
    let game = club.duel().await;
    club.play_turn(&ada(), game).await;
    club.fake.0.lock().unanswered.insert(CHANNEL);
    club.settle().await;
    club.fake.0.lock().nonces.clear();
    let mut club = club.restart_after(DAY).await;
    club.pass(MINUTE).await;
    assert_eq!(club.pings(CHANNEL), [[ada().id()], [ben().id()]]);
    club.assert_shown(game).await;
}

#[tokio::test]
async fn a_turn_played_on_an_unconfirmed_message_still_calls_the_next_person() {
    let mut club = Club::new().await;
    let game = club.duel().await;
    club.play_turn(&ada(), game).await;
    club.fake.0.lock().unanswered.insert(CHANNEL);
    club.settle().await;
    club.play_turn(&ben(), game).await;
    club.pass(MINUTE).await;
    assert_eq!(club.pings(CHANNEL), [[ada().id()], [ben().id()], [ada().id()]]);
    club.assert_shown(game).await;
}

#[tokio::test]
async fn deleted_messages_are_posted_again_without_a_ping() {
    let club = Club::new().await;
    let game = club.duel().await;
    club.fake.0.lock().messages.iter_mut().for_each(|message| message.deleted = true);
    club.choose(&ada(), game, Choice::Discard(FIREBALL)).await.unwrap();
    club.settle().await;
    club.assert_shown(game).await;
    assert_eq!(club.pings(CHANNEL), [[]]);
    assert_eq!(club.messages(dm(ada().id())).len(), 1);
}

#[tokio::test]
async fn an_outage_is_retried_ever_more_slowly_and_costs_no_turn() {
    let mut club = Club::new().await;
    let (game, other) = (club.duel().await, club.game_in(ChannelId(101), &[cy()], 1).await);
    club.break_channel(CHANNEL, SendError::Retry);
    club.play_turn(&ada(), game).await;
    club.play_turn(&cy(), other).await;
    club.settle().await;
    club.assert_shown(other).await;
    club.service.end(&moderator(), other).await.unwrap();
    club.settle().await;

    let calls = club.calls();
    for _ in 0..60 {
        club.pass(Duration::from_secs(1)).await;
    }
    assert!((4..=9).contains(&(club.calls() - calls)), "{}", club.calls() - calls);

    club.pass(DAY * 2).await;
    club.mend();
    club.pass(HOUR * 12).await;
    club.pass(HOUR * 23).await;
    assert_eq!(club.notes(game).await, []);
    assert_eq!(club.pings(CHANNEL), [[ada().id()], [ben().id()]]);
}

#[tokio::test]
async fn a_rate_limit_is_obeyed_whatever_the_players_do() {
    let mut club = Club::new().await;
    let game = club.duel().await;
    club.break_channel(CHANNEL, SendError::RateLimited(HOUR));
    club.play_turn(&ada(), game).await;
    club.settle().await;
    club.mend();
    let calls = club.calls();
    club.choose(&ben(), game, Choice::Turn(Letter::A)).await.unwrap();
    club.pass(MINUTE * 50).await;
    assert_eq!(club.calls(), calls);
    club.pass(MINUTE * 10).await;
    club.assert_shown(game).await;
}

#[tokio::test]
async fn too_many_refusals_hold_every_delivery_for_a_minute() {
    let mut club = Club::new().await;
    (0..500).for_each(|_| club.service.count_invalid_request());
    let game = club.lobby(CHANNEL, &[]).await;
    club.settle().await;
    assert_eq!(club.calls(), 0);
    club.pass(MINUTE).await;
    club.assert_shown(game).await;
}

#[tokio::test]
async fn a_lost_channel_parks_its_game_until_the_board_is_asked_for() {
    let mut club = Club::new().await;
    let game = club.duel().await;
    club.break_channel(CHANNEL, SendError::Lost);
    club.play_turn(&ada(), game).await;
    club.settle().await;
    assert_eq!(club.choose(&ben(), game, Choice::Roll).await.err(), Some(ServiceError::Parked));
    let calls = club.calls();
    club.pass(DAY * 10).await;
    assert_eq!((club.calls(), club.notes(game).await), (calls, vec![]));

    let refuge = ChannelId(101);
    assert_eq!(
        club.service.show_board(&cy(), location(refuge)).await.err(),
        Some(ServiceError::NoGameHere)
    );
    club.service.show_board(&ada(), location(refuge)).await.unwrap();
    club.settle().await;
    assert_eq!(club.pings(refuge), [[ben().id()]]);
    club.play_turn(&ben(), game).await;
    club.lobby(CHANNEL, &[]).await;
}

#[tokio::test]
async fn asking_for_the_board_reposts_it_without_a_ping() {
    let club = Club::new().await;
    let game = club.duel().await;
    club.service.show_board(&cy(), location(CHANNEL)).await.unwrap();
    club.settle().await;
    assert_eq!(club.pings(CHANNEL), [vec![ada().id()], vec![]]);
    club.assert_shown(game).await;
}

#[tokio::test]
async fn closed_dms_are_tried_once_and_told_once() {
    let club = Club::new().await;
    club.service.set_notify(ben().id(), Notify::Dm).await.unwrap();
    club.break_channel(dm(ben().id()), SendError::DmsClosed);
    let game = club.duel().await;
    assert_eq!(club.service.owes_dm_warning(ben().id()).await, Ok(true));

    club.play_turn(&ada(), game).await;
    club.settle().await;
    assert_eq!(club.service.owes_dm_warning(ben().id()).await, Ok(false));
    assert_eq!(club.pings(CHANNEL)[1], [ben().id()]);

    club.mend();
    club.service.resend_hand(&ben(), game).await.unwrap();
    club.settle().await;
    assert_eq!(club.messages(dm(ben().id())).len(), 1);
}

#[tokio::test]
async fn people_hear_of_their_turn_as_they_chose() {
    let mut club = Club::new().await;
    club.service.set_notify(ada().id(), Notify::Neither).await.unwrap();
    club.service.set_notify(ben().id(), Notify::Dm).await.unwrap();
    let game = club.duel().await;
    club.pass(HOUR * 20).await;
    club.play_turn(&ada(), game).await;
    club.settle().await;
    club.pass(HOUR * 20).await;

    assert_eq!((club.pings(CHANNEL).concat(), club.notices(CHANNEL)), (vec![], vec![]));
    assert_eq!(club.notices(dm(ada().id())), []);
    let to_ben = club.messages(dm(ben().id()));
    assert!(matches!(to_ben[0], Message { content: Content::Hand(_), edits: 0, .. }));
    assert_eq!(
        to_ben[1].content,
        Content::Notification(Notification::Reminder { user: ben().id(), seat: Seat::Yellow })
    );
}

#[tokio::test]
async fn a_hand_that_has_sunk_is_sent_anew_when_it_changes() {
    let club = Club::new().await;
    let game = club.duel().await;
    for channel in 101..104 {
        club.game_in(ChannelId(channel), &[ada(), ben()], 0).await;
    }
    let stored = club.choose(&ada(), game, Choice::Discard(FIREBALL)).await.unwrap().stored;
    club.settle().await;
    let hands = club.messages(dm(ada().id()));
    assert_eq!(hands.len(), 4);
    assert_eq!(hands[3].content, Content::Hand(stored.view(Seat::Red).unwrap().hand().to_vec()));
}

#[tokio::test]
async fn a_running_table_plays_computer_turns_that_a_crash_left_undone() {
    let club = Club::new().await;
    let game = club.game_in(CHANNEL, &[ada()], 3).await;
    club.play_turn(&ada(), game).await;
    let Club { service, fake, folder: _folder, .. } = club.restart_after(MINUTE).await;
    assert!(service.ailment().is_some());

    let (fake, stop) = (Arc::new(fake), CancellationToken::new());
    let watch = async {
        while fake.0.lock().messages[0].edits == 0 {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        stop.cancel();
    };
    let both = async { tokio::join!(service.run(fake.clone(), stop.clone()), watch) };
    tokio::time::timeout(MINUTE, both).await.unwrap();
    assert!(service.load(game).await.unwrap().waits_for(ada().id()));
    assert_eq!(service.ailment(), None);
}
