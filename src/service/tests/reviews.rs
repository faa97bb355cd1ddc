use super::*;
use crate::review::Review;

#[tokio::test]
async fn a_review_comes_only_at_the_end_is_small_and_shows_nobody_anothers_choices() {
    let (harness, people) = (Harness::new().await, [ada(), ben()]);
    let service = &harness.service;
    let game = harness.lobby(CHANNEL, &people).await;
    service.lobbies.add_computer(&ada(), game, Level::Easy).await.unwrap();
    service.lobbies.start(&moderator(), game).await.unwrap();
    service.turns.set_order(&ada(), game, Order::Tackle, Policy::Never).await.unwrap();
    harness.run_pending_work().await;
    assert_eq!(service.reviews.get(&ada(), game).await, Err(ServiceError::NotOver));
    harness.play_out(game, &people).await;

    let stored = harness.get(game).await;
    for reader in [ada(), ben(), cy()] {
        let review = service.reviews.get(&reader, game).await.unwrap();
        let shown = review.choices.iter().filter(|(_, choices)| choices.judged > 0);
        let shown: Vec<_> = shown.map(|(seat, _)| seat).collect();
        assert_eq!(shown, Vec::from_iter(stored.seat_of(reader.id())));
    }
    let log = service.history.log(&ada(), game).await.unwrap();
    assert!(log.iter().all(|entry| entry.steps.is_empty()), "steps hold the dice and the orders");

    let review: Review = service.store.review(game).await.unwrap().unwrap();
    let mut entries: Vec<HistoryEntry> = service.store.entries(game, 0..u32::MAX).await.unwrap();
    let with_steps = store::pack(&entries).unwrap().len();
    entries.iter_mut().for_each(|entry| entry.steps.clear());
    let without_steps = store::pack(&entries).unwrap().len();
    let frames: Vec<Position> = service.store.frames(game).await.unwrap();
    let rest =
        without_steps + store::pack(&frames).unwrap().len() + store::pack(&stored).unwrap().len();
    let added = with_steps - without_steps + store::pack(&review).unwrap().len();
    println!("the review and its steps add {added} bytes to {rest}");
    assert!(2 * added <= rest);
    assert_eq!(review.turns.len(), frames.len());
}

#[tokio::test]
async fn turns_that_the_computer_or_an_earlier_player_played_are_not_yours() {
    let (mut harness, people) = (Harness::new().await, [ada(), ben()]);
    let game = harness.lobby(CHANNEL, &people).await;
    let stored = harness.service.lobbies.start(&moderator(), game).await.unwrap();
    let (first, _) = stored.awaited().next().unwrap();
    let mover = people.iter().find(|it| stored.seat_of(it.id()) == Some(first)).unwrap();
    harness.play_turn(mover, game).await;
    // The other's turn outlasts its pace and its spare pace.
    harness.run_after(DAY + HOUR).await;
    harness.run_after(DAY + HOUR).await;
    let service = &harness.service;
    service
        .moderation
        .replace(&moderator(), game, first, Holder::Person(cy().person))
        .await
        .unwrap();
    service.turns.resign(&cy(), game).await.unwrap();

    for reader in [ada(), ben(), cy()] {
        let review = service.reviews.get(&reader, game).await.unwrap();
        assert!(review.turns.len() > 3 && review.choices.values().all(|it| it.judged == 0));
    }
}

#[tokio::test]
async fn a_game_from_before_choices_were_recorded_has_no_review() {
    let harness = Harness::restored(&released::formats().join("format-1.db")).await;
    assert_eq!(harness.service.reviews.get(&ada(), GameId(1)).await, Err(ServiceError::NoReview));
}
