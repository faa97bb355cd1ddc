//! Games whose channel refuses posts, and DMs that are refused.

use super::*;

/// Ada has played, and the ping for Ben was refused.
async fn parked_duel() -> (Harness, GameId) {
    let harness = Harness::new().await;
    let game = harness.duel().await;
    harness.break_channel(CHANNEL, SendError::Lost);
    harness.play_turn(&ada(), game).await;
    harness.run_pending_work().await;
    assert!(harness.get(game).await.parked);
    (harness, game)
}

#[tokio::test]
async fn a_lost_channel_is_tried_ever_more_rarely_and_its_game_resumes_with_a_full_turn() {
    let (mut harness, game) = parked_duel().await;
    let requests = harness.requests();
    for _ in 0..72 * 2 {
        harness.run_after(MINUTE * 30).await;
    }
    // Nine tries reach the longest wait of six hours, and the rest of three days holds ten more.
    let tries = harness.requests() - requests;
    assert!((15..=20).contains(&tries), "{tries}");

    harness.repair_channels();
    harness.run_after(HOUR * 6).await;
    harness.assert_shown(game).await;
    assert_eq!(harness.pings(CHANNEL), [[ada().id()], [ben().id()]]);
    harness.run_after(HOUR * 23).await;
    assert_eq!(harness.service_events(game).await, []);
    harness.run_after(HOUR).await;
    assert_eq!(harness.service_events(game).await, [ServiceEvent::TimedOut(Seat::Yellow)]);
}

#[tokio::test]
async fn retries_do_not_keep_a_game_in_a_deleted_channel_from_expiring() {
    let (mut harness, game) = parked_duel().await;
    for _ in 0..91 {
        harness.run_after(DAY).await;
    }
    assert_eq!(harness.get(game).await.stage, Stage::Over(EndReason::Expired));
    for _ in 0..2 {
        harness.run_after(DAY).await;
    }
    let requests = harness.requests();
    harness.run_after(DAY).await;
    assert_eq!(harness.requests(), requests);
}

#[tokio::test]
async fn a_game_that_ends_while_parked_says_so_by_dm_and_later_posts_its_result_silently() {
    let (mut harness, game) = parked_duel().await;
    harness.service.turns.resign(&in_dm(ben()), game).await.unwrap();
    harness.run_pending_work().await;
    let last_dm = harness.messages(dm(ada().id())).pop().unwrap();
    assert_eq!(last_dm.pinged, [ada().id()]);

    harness.repair_channels();
    harness.run_after(HOUR).await;
    harness.assert_shown(game).await;
    assert_eq!(harness.pings(CHANNEL), [vec![ada().id()], vec![]]);
}

#[tokio::test]
async fn asking_for_the_board_in_a_channel_that_is_still_lost_tells_nobody_again() {
    let (harness, game) = parked_duel().await;
    harness.service.resend.turn_message(&ada(), location(CHANNEL)).await.unwrap();
    harness.run_pending_work().await;
    assert!(harness.get(game).await.parked);
    for user in [ada().id(), ben().id()] {
        assert_eq!(harness.notifications(dm(user)), [Notification::Parked { user }]);
    }
}

#[tokio::test]
async fn closed_dms_are_tried_again_after_a_day() {
    let mut harness = Harness::new().await;
    harness.break_channel(dm(ben().id()), SendError::DmsClosed);
    harness.duel().await;
    harness.repair_channels();
    harness.run_after(HOUR * 20).await;
    assert_eq!(harness.messages(dm(ben().id())), []);
    harness.run_after(HOUR * 5).await;
    assert_eq!(harness.messages(dm(ben().id())).len(), 1);
}
