use super::*;
use crate::rules::Prompt;

const REMINDER: Notification = Notification::Reminder { user: UserId(11), seat: Seat::Red };

#[tokio::test]
async fn one_reminder_comes_at_four_fifths_and_the_computer_at_the_deadline() {
    let mut club = Club::new().await;
    let game = club.duel().await;
    club.pass(HOUR * 19).await;
    assert_eq!(club.notices(CHANNEL), []);
    club.pass(MINUTE * 12).await;
    assert_eq!(club.notices(CHANNEL), [REMINDER]);

    // A choice within the turn does not put the deadline off.
    club.choose(&ada(), game, Choice::Discard(FIREBALL)).await.unwrap();
    club.pass(HOUR * 4).await;
    assert!(club.get(game).await.waits_for(ada().id()));
    club.pass(MINUTE * 48).await;
    assert!(club.get(game).await.waits_for(ben().id()));
    assert_eq!(club.notes(game).await, [ServiceEvent::TimedOut(Seat::Red)]);
    assert_eq!(club.notices(CHANNEL), [REMINDER]);
}

#[tokio::test]
async fn a_pace_under_an_hour_has_no_reminder() {
    let mut club = Club::new().await;
    let brisk = |settings: &mut ServerSettings| settings.pace = "59m".parse().unwrap();
    club.service.change_settings(&moderator(), brisk).await.unwrap();
    club.duel().await;
    club.pass(MINUTE * 50).await;
    assert_eq!(club.notices(CHANNEL), []);
}

#[tokio::test]
async fn a_click_that_races_the_deadline_wins_or_loses_whole() {
    let mut club = Club::new().await;
    let game = club.duel().await;
    club.advance(DAY);
    club.play_turn(&ada(), game).await;
    club.settle().await;
    assert_eq!(club.notes(game).await, []);

    club.advance(DAY);
    club.service.commit(game, Draft::expire).await.unwrap();
    assert_eq!(club.choose(&ben(), game, Choice::Roll).await.err(), Some(ServiceError::Covered));
}

#[tokio::test]
async fn downtime_extends_the_deadline_by_its_length() {
    let mut club = Club::new().await;
    let game = club.duel().await;
    let deadline = club.get(game).await.deadline(Seat::Red).unwrap();
    club.pass(HOUR * 10).await;
    let mut club = club.restart_after(DAY * 3).await;
    let extension = club.get(game).await.deadline(Seat::Red).unwrap() - deadline;
    assert!((DAY * 3..DAY * 3 + HOUR).contains(&Duration::from_secs(extension)));

    club.pass(HOUR * 13).await;
    assert_eq!(club.notes(game).await, []);
    club.pass(HOUR).await;
    assert_eq!(club.notes(game).await, [ServiceEvent::TimedOut(Seat::Red)]);
}

#[tokio::test]
async fn three_missed_turns_open_the_seat_to_a_claim() {
    let mut club = Club::new().await;
    let game = club.duel().await;
    for _ in 0..3 {
        assert_eq!(
            club.service.claim(&cy(), game, Seat::Red).await.err(),
            Some(ServiceError::NothingToClaim)
        );
        club.pass(DAY).await;
        club.play_turn(&ben(), game).await;
        club.settle().await;
    }
    let stored = club.get(game).await;
    assert_eq!(stored.players[0].absence, Some(Absence::Missing));
    assert!(stored.waits_for(ben().id()));
    assert_eq!(
        club.service.claim(&ben(), game, Seat::Red).await.err(),
        Some(ServiceError::AlreadySeated)
    );

    let claimed = club.service.claim(&cy(), game, Seat::Red).await.unwrap();
    club.settle().await;
    assert_eq!(claimed.seat_of(cy().id()), Some(Seat::Red));
    let hand = Content::Hand(stored.view(Seat::Red).unwrap().hand().to_vec());
    assert_eq!(club.messages(dm(cy().id()))[0].content, hand);
    assert_eq!(club.messages(dm(ada().id())), []);
}

#[tokio::test]
async fn a_turn_played_or_delegated_breaks_the_run_of_misses() {
    let mut club = Club::new().await;
    let game = club.duel().await;
    for misses in [true, true, false, true] {
        if misses {
            club.advance(DAY);
        } else {
            let decision = club.get(game).await.decision(Seat::Red).unwrap();
            club.service.delegate(&ada(), game, decision).await.unwrap();
        }
        club.settle().await;
        club.play_turn(&ben(), game).await;
    }
    assert_eq!(club.get(game).await.players[0].absence, None);
}

#[tokio::test]
async fn a_second_click_on_play_for_me_does_not_give_away_the_next_turn() {
    let club = Club::new().await;
    let game = club.game_in(CHANNEL, &[ada()], 1).await;
    let decision = club.get(game).await.decision(Seat::Red).unwrap();
    club.service.delegate(&ada(), game, decision).await.unwrap();
    club.settle().await;
    assert_eq!(
        club.service.delegate(&ada(), game, decision).await.err(),
        Some(ServiceError::Stale)
    );
}

#[tokio::test]
async fn a_game_that_everyone_deserts_ends() {
    let mut club = Club::new().await;
    let game = club.duel().await;
    for _ in 0..6 {
        assert_eq!(club.get(game).await.stage, Stage::Playing);
        club.pass(DAY).await;
    }
    assert_eq!(club.get(game).await.stage, Stage::Over(EndReason::Deserted));
    club.assert_shown(game).await;
}

#[tokio::test]
async fn an_away_seat_is_played_at_once_unless_everyone_is_away() {
    let mut club = Club::new().await;
    let (game, other) = (club.duel().await, club.game_in(ChannelId(101), &[ada()], 1).await);
    assert_eq!(club.service.set_away(&ada(), None, true).await, Ok(2));
    club.settle().await;
    assert!(club.get(game).await.waits_for(ben().id()));
    assert_eq!(club.get(other).await.position().unwrap().round, 1);

    club.pass(DAY).await;
    assert_eq!(club.get(other).await.position().unwrap().round, 2);
    assert_eq!(club.pings(ChannelId(101)).concat(), [ada().id()]);
    assert_eq!(club.service.set_away(&ada(), Some(other), false).await, Ok(1));
    assert_eq!(club.get(game).await.players[0].absence, Some(Absence::Away));
}

#[tokio::test]
async fn night_is_asked_of_everyone_at_once_and_falls_back_on_its_default() {
    let club = Club::new().await;
    let game = club.duel().await;
    for person in [ada(), ben()] {
        club.service.set_order(&person, game, Order::Night, Policy::Ask).await.unwrap();
        club.play_turn(&person, game).await;
        club.settle().await;
    }
    let mut club = club.restart_after(HOUR).await;
    let night = club.get(game).await;
    assert!(night.awaited().eq([(Seat::Red, Prompt::Night), (Seat::Yellow, Prompt::Night)]));
    assert_eq!(club.pings(CHANNEL).last().unwrap(), &[ada().id(), ben().id()]);

    let sleep = Choice::Night(crate::rules::NightAction::Sleep);
    let answered = club.choose(&ada(), game, sleep).await.unwrap().stored;
    assert_eq!(answered.decision(Seat::Yellow), night.decision(Seat::Yellow));
    club.pass(HOUR * 2).await;
    assert_eq!(club.notes(game).await, [ServiceEvent::WindowClosed(Seat::Yellow)]);
    assert_eq!(club.get(game).await.players[1].missed, 0);
    assert!(club.get(game).await.awaited().eq([(Seat::Red, Prompt::Turn)]));
}

#[tokio::test]
async fn someone_who_left_the_server_is_noticed_at_their_reminder() {
    let mut club = Club::new().await;
    let game = club.duel().await;
    club.fake.0.lock().departed.insert(ada().id());
    club.pass(HOUR * 20).await;
    assert_eq!(club.notes(game).await, [ServiceEvent::Absent(Seat::Red, Absence::Gone)]);
    assert_eq!(club.notices(CHANNEL), []);
    assert!(club.get(game).await.waits_for(ben().id()));
}

#[tokio::test]
async fn an_idle_lobby_expires_and_frees_its_channel() {
    let mut club = Club::new().await;
    let game = club.lobby(CHANNEL, &[]).await;
    club.pass(HOUR * 47).await;
    club.service.join(&ada(), game).await.unwrap();
    club.pass(HOUR * 47).await;
    assert_eq!(club.get(game).await.stage, Stage::Lobby);
    club.pass(HOUR).await;
    assert_eq!(club.get(game).await.stage, Stage::Over(EndReason::Expired));
    club.assert_shown(game).await;
    club.lobby(CHANNEL, &[]).await;
}

#[tokio::test]
async fn the_round_cap_ends_a_game_by_ranking() {
    let club = Club::new().await;
    let game = club.duel().await;
    club.rig(game, |s| s.position.round = Format::Quick.info(s.position.rules()).round_cap).await;
    assert_eq!(club.play_out(game, &[ada(), ben()]).await, 2);
    let stored = club.get(game).await;
    assert_eq!(stored.stage, Stage::Over(EndReason::RoundCap));
    assert!(stored.position().unwrap().winner().is_some());
}
