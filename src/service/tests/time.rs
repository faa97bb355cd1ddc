use super::*;
use crate::rules::Prompt;

const REMINDER: Notification = Notification::Reminder { user: UserId(11), seat: Seat::Red };

#[tokio::test]
async fn one_reminder_comes_at_four_fifths_and_the_computer_at_the_deadline() {
    let mut harness = Harness::new().await;
    let game = harness.duel().await;
    harness.run_after(HOUR * 19).await;
    assert_eq!(harness.notifications(CHANNEL), []);
    harness.run_after(MINUTE * 12).await;
    assert_eq!(harness.notifications(CHANNEL), [REMINDER]);

    // A choice within the turn does not put the deadline off.
    harness.choose(&ada(), game, Choice::Discard(FIREBALL)).await.unwrap();
    harness.run_after(HOUR * 4).await;
    assert!(harness.get(game).await.waits_for(ada().id()));
    harness.run_after(MINUTE * 48).await;
    assert!(harness.get(game).await.waits_for(ben().id()));
    assert_eq!(harness.service_events(game).await, [ServiceEvent::TimedOut(Seat::Red)]);
    assert_eq!(harness.notifications(CHANNEL), [REMINDER]);
}

#[tokio::test]
async fn a_pace_under_an_hour_has_no_reminder() {
    let mut harness = Harness::new().await;
    let brisk = |settings: &mut ServerSettings| settings.pace = "59m".parse().unwrap();
    harness.service.settings.change(&moderator(), brisk).await.unwrap();
    harness.duel().await;
    harness.run_after(MINUTE * 50).await;
    assert_eq!(harness.notifications(CHANNEL), []);
}

#[tokio::test]
async fn a_click_that_races_the_deadline_wins_or_loses_whole() {
    let mut harness = Harness::new().await;
    let game = harness.duel().await;
    harness.advance(DAY);
    harness.play_turn(&ada(), game).await;
    harness.run_pending_work().await;
    assert_eq!(harness.service_events(game).await, []);

    harness.advance(DAY);
    harness.service.games.commit(game, GameUpdate::fire_due_timers).await.unwrap();
    assert_eq!(
        harness.choose(&ben(), game, Choice::Roll).await.err(),
        Some(ServiceError::ComputerIsPlaying)
    );
}

#[tokio::test]
async fn downtime_extends_the_deadline_by_its_length() {
    let mut harness = Harness::new().await;
    let game = harness.duel().await;
    let deadline = harness.get(game).await.deadline(Seat::Red).unwrap();
    harness.run_after(HOUR * 10).await;
    let mut harness = harness.restart_after(DAY * 3).await;
    let extension = harness.get(game).await.deadline(Seat::Red).unwrap() - deadline;
    assert!((DAY * 3..DAY * 3 + HOUR).contains(&Duration::from_secs(extension)));

    harness.run_after(HOUR * 13).await;
    assert_eq!(harness.service_events(game).await, []);
    harness.run_after(HOUR).await;
    assert_eq!(harness.service_events(game).await, [ServiceEvent::TimedOut(Seat::Red)]);
}

#[tokio::test]
async fn three_missed_turns_open_the_seat_to_a_claim() {
    let mut harness = Harness::new().await;
    let game = harness.duel().await;
    for _ in 0..3 {
        assert_eq!(
            harness.service.seats.claim(&cy(), game, Seat::Red).await.err(),
            Some(ServiceError::NothingToClaim)
        );
        harness.run_after(DAY).await;
        harness.play_turn(&ben(), game).await;
        harness.run_pending_work().await;
    }
    let stored = harness.get(game).await;
    assert_eq!(stored.players[0].absence, Some(Absence::Missing));
    assert!(stored.waits_for(ben().id()));
    assert_eq!(
        harness.service.seats.claim(&ben(), game, Seat::Red).await.err(),
        Some(ServiceError::AlreadySeated)
    );

    let claimed = harness.service.seats.claim(&cy(), game, Seat::Red).await.unwrap();
    harness.run_pending_work().await;
    assert_eq!(claimed.seat_of(cy().id()), Some(Seat::Red));
    let hand = Content::Hand(stored.view(Seat::Red).unwrap().hand().to_vec());
    assert_eq!(harness.messages(dm(cy().id()))[0].content, hand);
    assert_eq!(harness.messages(dm(ada().id())), []);
}

#[tokio::test]
async fn a_turn_played_or_delegated_breaks_the_run_of_misses() {
    let mut harness = Harness::new().await;
    let game = harness.duel().await;
    for misses in [true, true, false, true] {
        if misses {
            harness.advance(DAY);
        } else {
            let decision = harness.get(game).await.decision(Seat::Red).unwrap();
            harness.service.turns.delegate(&ada(), game, decision).await.unwrap();
        }
        harness.run_pending_work().await;
        harness.play_turn(&ben(), game).await;
    }
    assert_eq!(harness.get(game).await.players[0].absence, None);
}

#[tokio::test]
async fn a_second_click_on_play_for_me_does_not_give_away_the_next_turn() {
    let harness = Harness::new().await;
    let game = harness.game_in(CHANNEL, &[ada()], 1).await;
    let decision = harness.get(game).await.decision(Seat::Red).unwrap();
    harness.service.turns.delegate(&ada(), game, decision).await.unwrap();
    harness.run_pending_work().await;
    assert_eq!(
        harness.service.turns.delegate(&ada(), game, decision).await.err(),
        Some(ServiceError::Stale)
    );
}

#[tokio::test]
async fn a_game_that_everyone_deserts_ends() {
    let mut harness = Harness::new().await;
    let game = harness.duel().await;
    for _ in 0..6 {
        assert_eq!(harness.get(game).await.stage, Stage::Playing);
        harness.run_after(DAY).await;
    }
    assert_eq!(harness.get(game).await.stage, Stage::Over(EndReason::Deserted));
    harness.assert_shown(game).await;
}

#[tokio::test]
async fn an_away_seat_is_played_at_once_unless_everyone_is_away() {
    let mut harness = Harness::new().await;
    let (game, other) = (harness.duel().await, harness.game_in(ChannelId(101), &[ada()], 1).await);
    assert_eq!(harness.service.seats.set_away(&ada(), None, true).await, Ok(2));
    harness.run_pending_work().await;
    assert!(harness.get(game).await.waits_for(ben().id()));
    assert_eq!(harness.get(other).await.position().unwrap().round, 1);

    harness.run_after(DAY).await;
    assert_eq!(harness.get(other).await.position().unwrap().round, 1);
    assert_eq!(harness.pings(ChannelId(101)).concat(), [ada().id()]);
    assert_eq!(harness.service.seats.set_away(&ada(), Some(other), false).await, Ok(1));
    assert_eq!(harness.get(game).await.players[0].absence, Some(Absence::Away));
}

#[tokio::test]
async fn night_is_asked_of_everyone_at_once_and_falls_back_on_its_default() {
    let harness = Harness::new().await;
    let game = harness.duel().await;
    for person in [ada(), ben()] {
        harness.service.turns.set_order(&person, game, Order::Night, Policy::Ask).await.unwrap();
        harness.play_turn(&person, game).await;
        harness.run_pending_work().await;
    }
    let mut harness = harness.restart_after(HOUR).await;
    let night = harness.get(game).await;
    assert!(night.awaited().eq([(Seat::Red, Prompt::Night), (Seat::Yellow, Prompt::Night)]));
    assert_eq!(harness.pings(CHANNEL).last().unwrap(), &[ada().id(), ben().id()]);

    let sleep = Choice::Night(crate::rules::NightAction::Sleep);
    let answered = harness.choose(&ada(), game, sleep).await.unwrap().stored;
    assert_eq!(answered.decision(Seat::Yellow), night.decision(Seat::Yellow));
    harness.run_after(HOUR * 2).await;
    assert_eq!(harness.service_events(game).await, [ServiceEvent::WindowClosed(Seat::Yellow)]);
    assert_eq!(harness.get(game).await.players[1].missed, 0);
    assert!(harness.get(game).await.awaited().eq([(Seat::Red, Prompt::Turn)]));
}

#[tokio::test]
async fn someone_who_left_the_server_is_noticed_at_their_reminder() {
    let mut harness = Harness::new().await;
    let game = harness.duel().await;
    harness.fake.0.lock().departed.insert(ada().id());
    harness.run_after(HOUR * 20).await;
    assert_eq!(
        harness.service_events(game).await,
        [ServiceEvent::Absent(Seat::Red, Absence::Gone)]
    );
    assert_eq!(harness.notifications(CHANNEL), []);
    assert!(harness.get(game).await.waits_for(ben().id()));
}

#[tokio::test]
async fn an_idle_lobby_expires_and_frees_its_channel() {
    let mut harness = Harness::new().await;
    let game = harness.lobby(CHANNEL, &[]).await;
    harness.run_after(HOUR * 47).await;
    harness.service.lobbies.join(&ada(), game).await.unwrap();
    harness.run_after(HOUR * 47).await;
    assert_eq!(harness.get(game).await.stage, Stage::Lobby);
    harness.run_after(HOUR).await;
    assert_eq!(harness.get(game).await.stage, Stage::Over(EndReason::Expired));
    harness.assert_shown(game).await;
    harness.lobby(CHANNEL, &[]).await;
}

#[tokio::test]
async fn the_round_cap_ends_a_game_by_ranking() {
    let harness = Harness::new().await;
    let game = harness.duel().await;
    harness
        .replace_game(game, |s| s.position.round = Format::Quick.info(s.position.rules()).round_cap)
        .await;
    assert_eq!(harness.play_out(game, &[ada(), ben()]).await, 2);
    let stored = harness.get(game).await;
    assert_eq!(stored.stage, Stage::Over(EndReason::RoundCap));
    assert!(stored.position().unwrap().winner().is_some());
}
