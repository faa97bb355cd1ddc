use super::*;

impl Harness {
    /// The database as a backup would hold it: every row, and no free page.
    async fn size(&self) -> u64 {
        let copy = TempDir::new().unwrap();
        let target = copy.path().join("copy.db");
        store::backup(&self.folder.path().join("ludo.db"), &target).await.unwrap();
        target.metadata().unwrap().len()
    }
}

#[tokio::test]
async fn a_whole_game_takes_few_requests_and_little_space_and_is_pruned() {
    let mut harness = Harness::new().await;
    let empty = harness.size().await;
    let people = [ada(), ben(), cy(), member(14, "Di")];
    let game = harness.game_in(CHANNEL, &people, 0).await;
    let turns = harness.play_out(game, &people).await;
    let stored = harness.get(game).await;
    assert_eq!(stored.stage, Stage::Over(EndReason::Played));
    harness.assert_shown(game).await;
    assert!(harness.requests() <= 4 * turns, "{} requests in {turns} turns", harness.requests());
    let size = harness.size().await - empty;
    println!("{turns} turns, {} requests, {size} bytes", harness.requests());
    assert!(size <= 100_000, "{size} bytes for {turns} turns");

    let frames = harness.service.history.frames(&ada(), game).await.unwrap();
    assert_eq!((frames.len(), frames.last()), (turns + 1, stored.position()));
    let log = harness.service.history.log(&ada(), game).await.unwrap();
    let recap = harness.service.history.recap(&ada(), game).await.unwrap();
    assert!(log.ends_with(&recap) && (1..log.len() / 2).contains(&recap.len()));

    harness.advance(DAY * 89);
    harness.service.timers.prune().await.unwrap();
    harness.get(game).await;
    harness.advance(DAY * 2);
    harness.service.timers.prune().await.unwrap();
    assert_eq!(harness.service.games.load(game).await.err(), Some(ServiceError::NoSuchGame));
    assert_eq!(harness.service.store.frames::<Position>(game).await.unwrap(), []);
    assert_eq!(harness.service.results.of_game(game).await.unwrap().len(), 4);
}

#[tokio::test]
async fn forgetting_leaves_no_name_or_id_in_a_finished_game() {
    let harness = Harness::new().await;
    let person = member(987_654_321, "Zebedee");
    let (user, open) =
        (person.id(), harness.lobby(ChannelId(101), std::slice::from_ref(&person)).await);
    let game = harness.game_in(CHANNEL, &[person.clone(), ben()], 0).await;
    harness.service.people.set_notify(user, Notify::Neither).await.unwrap();
    harness.service.resend.hand(&ben(), game).await.unwrap();
    harness.service.turns.resign(&ben(), game).await.unwrap();
    harness.run_pending_work().await;
    let requests = harness.requests();

    assert_eq!(harness.service.privacy.forget(user).await, Ok(1));
    harness.run_pending_work().await;
    assert_eq!(harness.requests(), requests, "forgetting tells nobody");
    let kept = harness.get(game).await;
    assert_eq!(kept.location.label, "");
    let kept = serde_json::to_string(&(&kept, &kept.delivered)).unwrap().to_lowercase();
    assert!(!kept.contains("zebedee") && !kept.contains("987654321"));
    assert_eq!(harness.service.results.stats(&person, user).await, Ok(None));
    assert_eq!(harness.service.people.preferences(user).await, Ok(Preferences::default()));
    assert_eq!(harness.get(open).await.seat_of(user), Some(Seat::Red));
}

#[tokio::test]
async fn a_write_from_an_old_version_of_the_game_is_refused() {
    let harness = Harness::new().await;
    let old = harness.get(harness.duel().await).await;
    harness.choose(&ada(), old.id, Choice::Roll).await.unwrap();
    let mut transaction = harness.service.store.begin().await.unwrap();
    let now = harness.service.clock.now();
    let outcome = transaction.update_game(old.id, old.version, old.index(), &old, now).await;
    assert!(matches!(outcome, Err(store::Error::Conflict)));
}

#[tokio::test]
async fn a_panic_in_a_change_stores_nothing() {
    let harness = Harness::new().await;
    let game = harness.duel().await;
    let outcome = harness.service.games.commit(game, |update| {
        update.close(EndReason::Stopped);
        panic!("a bug in the rules");
    });
    assert_eq!(outcome.await.err(), Some(ServiceError::Internal));
    harness.play_turn(&ada(), game).await;
}

/// Fails every end of a game.
struct FailingListener;

#[async_trait::async_trait]
impl GameEndListener for FailingListener {
    async fn game_ended(&self, _: &mut store::Transaction, _: &StoredGame) -> Result<()> {
        Err(ServiceError::Internal)
    }
}

#[tokio::test]
async fn a_failing_end_listener_rolls_back_the_end_and_what_other_listeners_wrote() {
    let harness = Harness::new().await;
    let (service, game) = (&harness.service, harness.duel().await);
    let listeners: Vec<Arc<dyn GameEndListener>> =
        vec![service.results.clone(), Arc::new(FailingListener)];
    let queue = Arc::new(WorkQueue::new());
    let games = Games::new(&service.store, &service.health, &queue, &service.metrics, listeners);

    let outcome = Turns::new(&games).resign(&ada(), game).await;
    assert_eq!(outcome.err(), Some(ServiceError::Internal));
    assert!(harness.get(game).await.is_open());
    assert_eq!(service.results.of_game(game).await, Ok(Vec::new()));
}
