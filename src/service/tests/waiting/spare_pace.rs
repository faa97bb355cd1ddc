use super::*;

/// The events of a game in which nobody plays for that many paces.
async fn events_after(harness: &mut Harness, pace: Duration, paces: u32) -> Vec<ServiceEvent> {
    let game = harness.real_game(&[ada(), ben()]).await;
    for _ in 0..paces {
        harness.run_after(pace).await;
    }
    harness.service_events(game).await
}

#[tokio::test]
async fn each_player_has_one_spare_pace_before_a_turn_is_missed() {
    use ServiceEvent::{SpareUsed, TimedOut};
    let mut harness = Harness::new().await;
    let events = events_after(&mut harness, DAY, 5).await;
    let [SpareUsed(first), _, SpareUsed(second), ..] = events[..] else { panic!("{events:?}") };
    assert_eq!(
        events,
        [SpareUsed(first), TimedOut(first), SpareUsed(second), TimedOut(second), TimedOut(first)]
    );
}

#[tokio::test]
async fn there_is_none_under_an_hour_or_on_a_server_that_turned_it_off() {
    for (pace, no_spare_pace) in [("59m", false), ("1h", true)] {
        let mut harness = Harness::new().await;
        harness.set_pace(pace).await;
        let change = |settings: &mut ServerSettings| settings.no_spare_pace = no_spare_pace;
        harness.service.settings.change(&moderator(), change).await.unwrap();
        let events = events_after(&mut harness, HOUR, 1).await;
        assert!(matches!(events[..], [ServiceEvent::TimedOut(_)]), "{pace}: {events:?}");
    }
}
