use super::*;

/// At 22:00 UTC, with an 8-hour pace, Ada is to play. Both sleep from 23:00 to 07:00 UTC.
async fn evening_duel() -> (Harness, GameId, i64) {
    let mut harness = Harness::new().await;
    let evening = harness.advance_to_hour(22);
    harness.set_pace("8h").await;
    for person in [ada(), ben()] {
        harness.sleep_in(&person, "UTC").await;
    }
    let game = harness.duel().await;
    (harness, game, evening)
}

#[tokio::test]
async fn the_clock_stands_still_and_the_reminder_comes_at_four_fifths_of_the_waking_time() {
    let (mut harness, game, evening) = evening_duel().await;
    assert_eq!(harness.minutes_to_deadline(game, Seat::Red, evening).await, 16 * 60);
    harness.run_after(HOUR * 14 + MINUTE * 23).await;
    assert_eq!(harness.notifications(CHANNEL), []);
    harness.run_after(MINUTE * 2).await;
    assert_eq!(harness.notifications(CHANNEL).len(), 1);
    harness.run_after(HOUR + MINUTE * 34).await;
    assert_eq!(harness.service_events(game).await, []);
    harness.run_after(MINUTE * 2).await;
    assert_eq!(harness.service_events(game).await, [ServiceEvent::TimedOut(Seat::Red)]);
}

#[tokio::test]
async fn a_ping_is_held_until_they_end_even_across_a_restart() {
    for way in [Notify::Channel, Notify::Dm] {
        let (mut harness, game, _) = evening_duel().await;
        harness.service.people.set_notify(ben().id(), way).await.unwrap();
        harness.advance(HOUR * 3);
        let first = harness.message_count();
        harness.play_turn(&ada(), game).await;
        harness.run_pending_work().await;
        harness.assert_shown(game).await;

        let mut harness = harness.restart_after(HOUR * 2).await;
        harness.run_after(HOUR * 4 - MINUTE).await;
        assert_eq!(harness.notified_since(first), [], "{way:?}");
        harness.run_after(MINUTE).await;
        assert_eq!(harness.notified_since(first), [ben().id()], "{way:?}");
        harness.assert_shown(game).await;
    }
}

#[tokio::test]
async fn a_held_ping_is_dropped_if_they_play_meanwhile() {
    let (mut harness, game, _) = evening_duel().await;
    harness.advance(HOUR * 3);
    let first = harness.message_count();
    for person in [ada(), ben()] {
        harness.play_turn(&person, game).await;
        harness.run_pending_work().await;
    }
    harness.run_after(HOUR * 6).await;
    assert_eq!(harness.notified_since(first), [ada().id()]);
}

#[tokio::test]
async fn the_end_of_a_game_is_told_in_the_morning_without_a_second_replay() {
    let (mut harness, game, _) = evening_duel().await;
    harness.advance(HOUR * 3);
    let first = harness.message_count();
    harness.service.people.clear_quiet_hours(ada().id()).await.unwrap();
    harness.service.turns.resign(&ada(), game).await.unwrap();
    harness.run_pending_work().await;
    assert_eq!(harness.notified_since(first), [ada().id()]);

    let posted = harness.turn_messages(CHANNEL).len();
    harness.run_after(HOUR * 6).await;
    assert_eq!(harness.notifications(CHANNEL), [Notification::GameOver { user: ben().id() }]);
    assert_eq!(harness.turn_messages(CHANNEL).len(), posted);
}

#[tokio::test]
async fn a_change_leaves_the_running_deadline_and_applies_to_the_next() {
    let (harness, game, evening) = evening_duel().await;
    harness.service.people.clear_quiet_hours(ada().id()).await.unwrap();
    harness.choose(&ada(), game, Choice::Discard(FIREBALL)).await.unwrap();
    assert_eq!(harness.minutes_to_deadline(game, Seat::Red, evening).await, 16 * 60);
    for person in [ada(), ben()] {
        harness.play_turn(&person, game).await;
    }
    assert_eq!(harness.minutes_to_deadline(game, Seat::Red, evening).await, 8 * 60);
}

#[tokio::test]
async fn downtime_an_outage_or_a_pause_moves_a_deadline_past_the_night() {
    for cause in ["downtime", "outage", "pause"] {
        let (mut harness, game, evening) = evening_duel().await;
        // Ten hours more would put the deadline of 14:00 at midnight.
        let lost = HOUR * 10;
        if cause == "downtime" {
            harness = harness.restart_after(lost).await;
        } else if cause == "outage" {
            harness.service.health.begin(Problem::DatabaseUnwritable);
            harness.advance(lost);
            harness.service.health.end(Problem::DatabaseUnwritable);
        } else {
            harness.service.moderation.pause(&moderator(), game).await.unwrap();
            harness.advance(lost);
            harness.service.moderation.resume(&moderator(), game).await.unwrap();
        }
        assert_eq!(harness.minutes_to_deadline(game, Seat::Red, evening).await, 34 * 60, "{cause}");
        harness.run_after(DAY - MINUTE).await;
        assert!(harness.get(game).await.waits_for(ada().id()), "{cause}");
        harness.run_after(MINUTE * 2).await;
        assert!(harness.get(game).await.waits_for(ben().id()), "{cause}");
    }
}

#[tokio::test]
async fn after_an_outage_the_turn_message_is_edited_to_the_true_deadline() {
    let mut harness = Harness::new().await;
    harness.duel().await;
    let edits = |harness: &Harness| harness.turn_messages(CHANNEL).last().unwrap().edits;
    let (before, first) = (edits(&harness), harness.message_count());
    harness.service.health.begin(Problem::DatabaseUnwritable);
    harness.advance(HOUR);
    harness.service.health.end(Problem::DatabaseUnwritable);
    harness.service.timers.show_moved_deadlines().await;
    harness.run_pending_work().await;
    assert_eq!((edits(&harness), harness.message_count()), (before + 1, first));
}

#[tokio::test]
async fn they_do_not_apply_at_a_pace_under_an_hour() {
    let mut harness = Harness::new().await;
    let night = harness.advance_to_hour(2);
    harness.set_pace("59m").await;
    harness.sleep_in(&ada(), "UTC").await;
    let game = harness.duel().await;
    assert_eq!(harness.minutes_to_deadline(game, Seat::Red, night).await, 59);
    assert_eq!(harness.notified_since(0), [ada().id()]);
}

#[tokio::test]
async fn forgetting_someone_removes_their_hours_from_an_open_game_too() {
    let (harness, game, evening) = evening_duel().await;
    let holds_hours =
        async || serde_json::to_string(&harness.get(game).await).unwrap().contains("UTC");
    harness.service.people.set_autopilot(ada().id(), true).await.unwrap();
    assert!(holds_hours().await);
    harness.service.privacy.forget(ada().id()).await.unwrap();
    assert!(!holds_hours().await);
    assert_eq!(harness.service.people.preferences(ada().id()).await, Ok(Preferences::default()));
    assert_eq!(harness.minutes_to_deadline(game, Seat::Red, evening).await, 16 * 60);
}

#[tokio::test]
async fn a_challenge_to_a_fast_game_wakes_nobody() {
    let mut harness = Harness::new().await;
    harness.advance_to_hour(3);
    harness.sleep_in(&ada(), "UTC").await;
    let (people, location, pace) = (vec![ada().id()], location(CHANNEL), Some(Pace::LIVE));
    let challenge = Challenge { people, location, has_threads: false, format: None, pace };
    harness.service.challenges.open(&moderator(), challenge).await.unwrap();
    harness.run_after(MINUTE).await;
    assert_eq!((harness.message_count(), harness.notified_since(0)), (1, vec![]));
    harness.run_after(HOUR * 4).await;
    assert_eq!(harness.notified_since(0), [ada().id()]);
}

#[tokio::test]
async fn hours_that_are_made_longer_in_a_turn_do_not_hold_its_ping_past_its_deadline() {
    let (mut harness, game, _) = evening_duel().await;
    harness.advance(HOUR * 3);
    let first = harness.message_count();
    harness.play_turn(&ada(), game).await;
    harness.run_pending_work().await;
    harness.service.people.set_quiet_hours(ben().id(), None, Some("9am"), None).await.unwrap();
    harness.run_after(HOUR * 6 + MINUTE).await;
    assert_eq!(harness.notified_since(first), [ben().id()]);
}
