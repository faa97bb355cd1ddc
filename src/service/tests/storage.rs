use super::*;

impl Club {
    /// The database as a backup would hold it: every row, and no free page.
    async fn size(&self) -> u64 {
        let copy = TempDir::new().unwrap();
        let target = copy.path().join("copy.db");
        store::backup(&self.folder.path().join("ludo.db"), &target).await.unwrap();
        target.metadata().unwrap().len()
    }
}

#[tokio::test]
async fn a_whole_game_takes_few_calls_and_little_room_and_is_pruned() {
    let mut club = Club::new().await;
    let empty = club.size().await;
    let people = [ada(), ben(), cy(), member(14, "Di")];
    let game = club.game_in(CHANNEL, &people, 0).await;
    let turns = club.play_out(game, &people).await;
    let stored = club.get(game).await;
    assert_eq!(stored.stage, Stage::Over(EndReason::Played));
    club.assert_shown(game).await;
    assert!(club.calls() <= 4 * turns, "{} calls in {turns} turns", club.calls());
    let size = club.size().await - empty;
    println!("{turns} turns, {} calls, {size} bytes", club.calls());
    assert!(size <= 100_000, "{size} bytes for {turns} turns");

    let frames = club.service.frames(&ada(), game).await.unwrap();
    assert_eq!((frames.len(), frames.last()), (turns + 1, stored.position()));
    let log = club.service.log(&ada(), game).await.unwrap();
    let recap = club.service.recap(&ada(), game).await.unwrap();
    assert!(log.ends_with(&recap) && (1..log.len() / 2).contains(&recap.len()));

    club.advance(DAY * 89);
    club.service.prune().await.unwrap();
    club.get(game).await;
    club.advance(DAY * 2);
    club.service.prune().await.unwrap();
    assert_eq!(club.service.load(game).await.err(), Some(ServiceError::NoSuchGame));
    assert_eq!(club.service.0.store.frames::<Position>(game).await.unwrap(), []);
    assert_eq!(club.service.leaderboard(&ada(), 10).await.unwrap().len(), 4);
}

#[tokio::test]
async fn forgetting_leaves_no_name_or_id_in_a_finished_game() {
    let club = Club::new().await;
    let person = member(987_654_321, "Zebedee");
    let (user, open) =
        (person.id(), club.lobby(ChannelId(101), std::slice::from_ref(&person)).await);
    let game = club.game_in(CHANNEL, &[person.clone(), ben()], 0).await;
    club.service.set_notify(user, Notify::Neither).await.unwrap();
    club.service.resend_hand(&ben(), game).await.unwrap();
    club.service.resign(&ben(), game).await.unwrap();
    club.settle().await;
    let calls = club.calls();

    assert_eq!(club.service.forget(user).await, Ok(1));
    club.settle().await;
    assert_eq!(club.calls(), calls, "forgetting tells nobody");
    let kept = club.get(game).await;
    assert_eq!(kept.location.label, "");
    let kept = serde_json::to_string(&(&kept, &kept.outbox)).unwrap().to_lowercase();
    assert!(!kept.contains("zebedee") && !kept.contains("987654321"));
    assert_eq!(club.service.stats(&person, user).await, Ok(None));
    assert_eq!(club.service.preferences(user).await, Ok(Preferences::default()));
    assert_eq!(club.get(open).await.seat_of(user), Some(Seat::Red));
}

#[tokio::test]
async fn an_unreadable_game_is_set_aside_alone() {
    let mut club = Club::new().await;
    let (bad, good) = (club.duel().await, club.game_in(ChannelId(101), &[ada(), ben()], 0).await);
    let stored = club.get(bad).await;
    let mut transaction = club.service.0.store.begin().await.unwrap();
    let (version, now) = (stored.version, club.service.0.clock.now());
    transaction.update_game(bad, version, stored.listing(), &"rubbish", now).await.unwrap();
    transaction.commit().await.unwrap();

    club.pass(DAY).await;
    assert_eq!(
        club.service.game_in(&ada(), CHANNEL).await.err(),
        Some(ServiceError::SetAside(bad))
    );
    assert_eq!(club.service.games_of(ada().id()).await.unwrap().len(), 1);
    club.play_turn(&ben(), good).await;
    club.lobby(CHANNEL, &[]).await;
    let kept = club.service.0.store.game::<String, ()>(bad).await.unwrap().unwrap();
    assert_eq!(kept.state, "rubbish");

    club.advance(DAY * 91);
    club.service.prune().await.unwrap();
    assert_eq!(club.service.load(bad).await.err(), Some(ServiceError::NoSuchGame));
}

#[tokio::test]
async fn a_game_that_can_be_read_again_comes_back_whole() {
    let mut club = Club::new().await;
    let game = club.duel().await;
    club.service.0.store.set_aside(game, club.service.0.clock.now()).await.unwrap();
    assert_eq!(club.service.games_of(ada().id()).await.unwrap().len(), 0);

    club.service.show_board(&ada(), location(CHANNEL)).await.unwrap();
    assert_eq!(club.service.games_of(ada().id()).await.unwrap().len(), 1);
    club.advance(DAY * 91);
    club.service.prune().await.unwrap();
    assert!(club.get(game).await.is_open());
}

#[tokio::test]
async fn a_write_from_an_old_version_of_the_game_is_refused() {
    let club = Club::new().await;
    let old = club.get(club.duel().await).await;
    club.choose(&ada(), old.id, Choice::Roll).await.unwrap();
    let mut transaction = club.service.0.store.begin().await.unwrap();
    let now = club.service.0.clock.now();
    let outcome = transaction.update_game(old.id, old.version, old.listing(), &old, now).await;
    assert!(matches!(outcome, Err(store::Error::Conflict)));
}

#[tokio::test]
async fn a_panic_in_a_change_stores_nothing() {
    let club = Club::new().await;
    let game = club.duel().await;
    let outcome = club.service.commit(game, |draft| {
        draft.close(EndReason::Stopped);
        panic!("a bug in the rules");
    });
    assert_eq!(outcome.await.err(), Some(ServiceError::Fault));
    club.play_turn(&ada(), game).await;
}
