//! What the ledger keeps, and what changes it afterwards.

use super::*;

#[tokio::test]
async fn annulling_leaves_every_rating_as_if_the_game_had_not_been_played() {
    let (mut with, mut without) = (Harness::new().await, Harness::new().await);
    let mut struck = GameId(0);
    let duels = [(ada(), cy()), (ada(), ben()), (ben(), ada()), (cy(), ben())];
    for (number, (winner, loser)) in duels.iter().enumerate() {
        let game = with.win(winner, loser).await;
        if number == 1 {
            struck = game;
        } else {
            without.win(winner, loser).await;
        }
    }
    let results = &with.service.results;
    assert_eq!(results.annul(&ada(), struck).await, Err(ServiceError::NotModerator));
    let stranger = Caller { server: Some(ServerId(2)), ..moderator() };
    assert_eq!(results.annul(&stranger, struck).await, Err(ResultsError::NoResult(struck).into()));
    results.annul(&moderator(), struck).await.unwrap();
    let again = results.annul(&moderator(), struck).await;
    assert_eq!(again, Err(ResultsError::Annulled(struck).into()));
    for person in [ada(), ben(), cy()] {
        assert_eq!(with.record(&person).await, without.record(&person).await);
        assert_eq!(with.rating(&person).await, without.rating(&person).await);
    }
}

#[tokio::test]
async fn an_unrated_game_and_its_rematch_count_but_move_no_rating() {
    let mut harness = Harness::new().await;
    let game = harness.started(&[ada(), ben()]).await;
    let unrate = |update: &mut GameUpdate| {
        update.stored.kind = GameKind::Unrated;
        Ok(())
    };
    harness.service.games.commit(game, unrate).await.unwrap();
    harness.play_rounds(game, &[ada(), ben()], 2).await;
    harness.service.turns.ask_for_hint(&harness.awaited(game).await, game).await.unwrap();
    harness.service.turns.resign(&ben(), game).await.unwrap();
    assert_eq!(harness.record(&ada()).await, (1, 1, 0));
    assert_eq!(harness.service_events(game).await, []);
    let rematch = harness.service.lobbies.rematch(&ada(), game, "ludo").await.unwrap();
    assert_eq!(rematch.kind, GameKind::Unrated);
}

impl Harness {
    async fn awaited(&self, game: GameId) -> Caller {
        if self.get(game).await.waits_for(ada().id()) { ada() } else { ben() }
    }
}

#[tokio::test]
async fn a_hint_in_a_rated_game_is_told_once_in_a_turn_and_kept_with_the_result() {
    let mut harness = Harness::new().await;
    let game = harness.started(&[ada(), ben()]).await;
    let person = harness.awaited(game).await;
    let before = harness.get(game).await;
    let seat = before.seat_of(person.id()).unwrap();
    for _ in 0..2 {
        let after = harness.service.turns.ask_for_hint(&person, game).await.unwrap();
        assert_eq!(after.decision(seat), before.decision(seat), "its buttons still work");
    }
    assert_eq!(harness.service_events(game).await, [ServiceEvent::Hinted(seat)]);
    harness.play_rounds(game, &[ada(), ben()], 2).await;
    harness.service.turns.resign(&ben(), game).await.unwrap();
    assert_eq!(harness.result(game, &person).await.hints, 1);
}

#[tokio::test]
async fn a_profile_has_classes_and_rivals_and_outlives_the_games() {
    let mut harness = Harness::new().await;
    for (winner, loser) in [(ada(), ben()), (ben(), ada()), (ada(), ben()), (cy(), ada())] {
        harness.win(&winner, &loser).await;
    }
    harness.advance(DAY * 91);
    while harness.service.timers.prune().await.unwrap() {}
    assert_eq!(harness.service.store.all_games_of(ada().id()).await.unwrap(), []);

    let results = &harness.service.results;
    let profile = results.profile(&ben(), ada().id()).await.unwrap().unwrap();
    let rivals: Vec<_> = profile.rivals.iter().map(|r| (&r.name[..], r.ahead, r.behind)).collect();
    assert_eq!(rivals, [("Ben", 2, 1), ("Cy", 0, 1)]);
    let by_class = profile.classes.iter().fold((0, 0), |sum, c| (sum.0 + c.games, sum.1 + c.wins));
    assert_eq!((by_class, profile.turns_played, profile.standing.finished()), ((4, 2), 8, 2));
    let games = async |user| {
        let recent = results.recent(&ben(), user, 0).await.unwrap().games;
        Vec::from_iter(recent.iter().map(|rows| rows[0].game.0))
    };
    assert_eq!((games(None).await, games(Some(cy().id())).await), (vec![4, 3, 2, 1], vec![4]));
}

#[tokio::test]
async fn forgetting_reaches_the_ledger_and_a_seat_that_was_given_away() {
    let mut harness = Harness::new().await;
    let (first, second) = (harness.win(&cy(), &ben()).await, harness.win(&ben(), &ada()).await);
    let open = harness.started(&[ada(), ben()]).await;
    let computer = Holder::Computer(Level::Easy);
    harness.service.moderation.replace(&moderator(), open, Seat::Red, computer).await.unwrap();

    assert_eq!(harness.service.privacy.forget(ada().id()).await, Ok(0));
    assert!(harness.get(open).await.former_players.is_empty());
    let results = harness.service.results.of_game(second).await.unwrap();
    let kept: Vec<_> = results.iter().map(|result| (result.user, &result.name[..])).collect();
    assert_eq!(kept, [(Some(ben().id()), "Ben"), (None, "")]);
    // Ben's win over the forgotten person is still rated when ratings are computed again.
    harness.service.results.annul(&moderator(), first).await.unwrap();
    assert_eq!(harness.rating(&ben()).await, 1006.);
}

#[tokio::test]
async fn released_standings_carry_over_whole_and_their_game_enters_the_ledger_once() {
    let mut harness = Harness::restored(&released::formats().join("format-1.db")).await;
    // Pruning must wait for the game to be entered.
    harness.advance(DAY * 50);
    harness.service.store.prune(Moment(i64::MAX), 50).await.unwrap();
    for _ in 0..2 {
        harness.service.results.carry_over().await;
        let standings = harness.service.results.leaderboard(&ada(), 10).await.unwrap();
        let shown = standings.iter().map(|s| (&s.name[..], s.games, s.wins, s.rating as i32));
        let released =
            [("Ben", 1, 1, 1208), ("Di", 1, 0, 1103), ("Ada", 1, 0, 997), ("Cy", 1, 0, 892)];
        assert_eq!(Vec::from_iter(shown), released);
        let results = harness.service.results.of_game(GameId(1)).await.unwrap();
        let rows = results.iter().map(|row| (&row.name[..], row.place, row.edition));
        assert_eq!(
            Vec::from_iter(rows),
            [("Ben", 1, 1), ("Di", 2, 1), ("Ada", 3, 1), ("Cy", 4, 1)]
        );
        assert!(results.iter().all(|row| row.turns_played >= 7), "{results:?}");
        harness = harness.restart_after(MINUTE).await;
    }
    harness.service.results.annul(&moderator(), GameId(1)).await.unwrap();
    assert_eq!(harness.record(&ben()).await, (0, 0, 0));
}
