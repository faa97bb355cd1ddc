use super::*;

async fn go_away_for(harness: &Harness, person: &Caller, typed: &str) {
    let until = harness.service.people.parse_end(person.id(), typed, LONGEST_HOLIDAY).await;
    assert_eq!(harness.service.seats.set_away_until(person, None, until.unwrap()).await, Ok(1));
    harness.run_pending_work().await;
}

#[tokio::test]
async fn a_game_in_which_everyone_is_away_waits_until_the_first_is_back() {
    let harness = Harness::new().await;
    let game = harness.game_in(CHANNEL, &[ada()], 1).await;
    go_away_for(&harness, &ada(), "10 days").await;
    assert_eq!(harness.get(game).await.deadline(Seat::Red), None);

    // The date does not move with downtime, as a deadline would.
    let mut harness = harness.restart_after(DAY * 3).await;
    let first = harness.message_count();
    harness.run_after(DAY * 7 - MINUTE).await;
    assert_eq!(harness.notified_since(first), []);
    harness.run_after(MINUTE).await;
    assert_eq!(harness.notified_since(first), [ada().id()]);
    assert_eq!(
        harness.service_events(game).await,
        [ServiceEvent::Absent(Seat::Red, Absence::Away), ServiceEvent::Back(Seat::Red)]
    );
    let a_moment_ago = harness.unix_millis() - 30_000;
    assert_eq!(harness.minutes_to_deadline(game, Seat::Red, a_moment_ago).await, 24 * 60);
}

#[tokio::test]
async fn the_computer_plays_for_whoever_is_still_away_once_another_is_back() {
    let mut harness = Harness::new().await;
    let game = harness.duel().await;
    go_away_for(&harness, &ada(), "2 days").await;
    go_away_for(&harness, &ben(), "a week").await;
    assert!(harness.get(game).await.everyone_is_away);
    harness.run_after(DAY * 2).await;
    let stored = harness.get(game).await;
    assert!(stored.waits_for(ada().id()) && stored.deadline(Seat::Red).is_some());
    assert_eq!(stored.players[1].absence, Some(Absence::Away));
}

#[tokio::test]
async fn a_game_to_which_nobody_comes_back_ends_after_ninety_days() {
    let mut harness = Harness::new().await;
    let game = harness.game_in(CHANNEL, &[ada()], 1).await;
    go_away_for(&harness, &ada(), "2 days").await;
    assert_eq!(harness.service.seats.set_away(&ada(), None, true).await, Ok(1));
    harness.run_after(DAY * 89).await;
    assert!(harness.get(game).await.everyone_is_away);
    harness.run_after(DAY).await;
    assert_eq!(harness.get(game).await.stage, Stage::Over(EndReason::Expired));
}

#[tokio::test]
async fn an_offered_seat_is_played_by_its_person_until_someone_claims_it() {
    let harness = Harness::new().await;
    let (game, seats) = (harness.duel().await, &harness.service.seats);
    assert_eq!(seats.offer(&cy(), game, true).await.err(), Some(ServiceError::NotSeated));
    seats.offer(&ada(), game, true).await.unwrap();
    seats.offer(&ada(), game, false).await.unwrap();
    assert_eq!(seats.claim(&cy(), game, Seat::Red).await.err(), Some(ServiceError::NothingToClaim));

    assert!(seats.offer(&ada(), game, true).await.unwrap().waits_for(ada().id()));
    assert_eq!(seats.claim(&ben(), game, Seat::Red).await.err(), Some(ServiceError::AlreadySeated));
    let claimed = seats.claim(&cy(), game, Seat::Red).await.unwrap();
    assert!(claimed.waits_for(cy().id()) && !claimed.players[0].is_open_to_claims());
    assert_eq!(claimed.seat_of(ada().id()), None);
}
