use super::*;

impl Harness {
    async fn agree(&self, person: &Caller, fallback: Fallback) {
        self.service.club_queue.agree_to(person, fallback).await.unwrap();
    }
}

#[tokio::test]
async fn people_who_tap_at_once_are_each_seated_once_in_full_tables() {
    let mut harness = Harness::with_club(3).await;
    let people: Vec<_> = (20..27).map(|id| in_club(member(id, "Someone"))).collect();
    let taps = people.iter().chain(&people).cloned().map(|person| {
        let queue = harness.service.club_queue.clone();
        async move { queue.join(&person).await }
    });
    assert!(tokio::task::JoinSet::from_iter(taps).join_all().await.iter().all(Result::is_ok));
    harness = harness.restart_after(MINUTE).await;
    harness.settle().await;

    let games = harness.open_games().await;
    let mut seated: Vec<_> = games.iter().flat_map(StoredGame::users).collect();
    assert!(games.iter().all(|game| game.stage == Stage::Playing && game.players.len() == 3));
    seated.sort();
    seated.dedup();
    assert_eq!((games.len(), seated.len(), harness.waiting().await), (2, 6, 1));
}

#[tokio::test]
async fn a_club_game_has_the_clubs_terms_and_the_servers_rules() {
    let mut harness = Harness::with_club(2).await;
    let (format, pace) = (Some(Format::Standard), Some("2h".parse().unwrap()));
    harness.open_club(CLUB, ClubOptions { format, pace, ..Default::default() }).await;
    let starter = |settings: &mut ServerSettings| settings.preset = crate::rules::Preset::Starter;
    harness.service.settings.change(&moderator(), starter).await.unwrap();
    harness.find_game(&[ada(), ben()]).await;
    let game = &harness.open_games().await[0];
    assert_eq!((Some(game.format), game.pace), (format, pace));
    assert_eq!(game.rules.preset(), crate::rules::Preset::Starter);
}

#[tokio::test]
async fn an_entry_expires_unless_it_is_renewed() {
    let mut harness = Harness::with_club(4).await;
    harness.find_game(&[ada(), ben()]).await;
    harness.run_after(DAY).await;
    harness.find_game(&[ben()]).await;
    harness.run_after(DAY).await;
    assert_eq!(harness.waiting().await, 1);
    assert_eq!(harness.service.club_queue.leave(&ada()).await, refused(ClubError::NotInQueue));
    harness.service.club_queue.leave(&ben()).await.unwrap();
    assert_eq!((harness.waiting().await, harness.open_games().await.len()), (0, 0));
}

#[tokio::test]
async fn after_a_long_wait_only_those_who_agreed_start_short_or_with_a_computer() {
    let mut harness = Harness::with_club(4).await;
    harness.find_game(&[ada(), ben(), cy()]).await;
    harness.agree(&ada(), Fallback::FewerPeople).await;
    harness.agree(&cy(), Fallback::Computer).await;
    harness.run_after(HOUR * 11).await;
    assert!(harness.open_games().await.is_empty());
    harness.run_after(HOUR).await;
    let short = &harness.open_games().await[0];
    assert_eq!((short.users(), short.players.len()), (vec![ada().id(), cy().id()], 2));

    harness.agree(&ben(), Fallback::FewerPeople).await;
    harness.settle().await;
    assert_eq!(harness.waiting().await, 1);
    harness.agree(&ben(), Fallback::Computer).await;
    harness.settle().await;
    let alone = &harness.open_games().await[1];
    assert_eq!((alone.users(), alone.players.len()), (vec![ben().id()], 2));
}

#[tokio::test]
async fn whoever_is_barred_forgotten_or_gone_since_they_joined_is_not_seated() {
    let mut harness = Harness::with_club(4).await;
    harness.find_game(&[ada(), ben(), cy()]).await;
    harness.bar(&ada()).await;
    harness.fake.0.lock().departed.insert(ben().id());
    harness.service.privacy.forget(cy().id()).await.unwrap();
    assert!(harness.service.club_queue.join(&in_club(ada())).await.is_err());

    let others = [20, 21, 22, 23].map(|id| member(id, "Someone"));
    harness.find_game(&others).await;
    assert_eq!(harness.open_games().await[0].users(), others.map(|other| other.id()));
    assert_eq!(harness.waiting().await, 0);
}

#[tokio::test]
async fn a_newcomer_may_queue_into_two_games_and_finishing_one_makes_that_three() {
    let mut harness = Harness::with_club(2).await;
    for rival in [ben(), cy()] {
        harness.find_game(&[ada(), rival]).await;
    }
    let join = async |harness: &Harness| harness.service.club_queue.join(&in_club(ada())).await;
    assert_eq!(join(&harness).await, refused(ClubError::QueueLimit(2)));

    // Leaving a game is not finishing it.
    harness.win(&di(), &ada()).await;
    assert_eq!(join(&harness).await, refused(ClubError::QueueLimit(2)));
    harness.win(&ada(), &di()).await;
    harness.find_game(&[ada(), di()]).await;
    assert_eq!(join(&harness).await, refused(ClubError::QueueLimit(3)));
}

#[tokio::test]
async fn the_role_is_pinged_once_in_six_hours_however_often_people_join() {
    let mut harness = Harness::with_club(4).await;
    harness
        .open_club(CLUB, ClubOptions { role: Some(Some(RoleId(5))), ..Default::default() })
        .await;
    for (wait, pings) in [(MINUTE, 1), (HOUR * 5, 1), (HOUR, 2), (MINUTE, 2)] {
        harness.run_after(wait).await;
        harness.find_game(&[ada()]).await;
        harness.service.club_queue.leave(&ada()).await.unwrap();
        assert_eq!(harness.posts(CLUB, Post::QueuePing).len(), pings);
    }
}

#[tokio::test]
async fn forgetting_a_server_takes_its_club_queue_season_posts_and_jobs() {
    let mut harness = Harness::with_club(4).await;
    harness.service.seasons.start(&moderator(), None, None).await.unwrap();
    harness.find_game(&[ada()]).await;
    harness.service.privacy.erase_server(SERVER).await.unwrap();

    let store = &harness.service.store;
    assert!(harness.service.clubs.get(SERVER).await.unwrap().is_none());
    assert!(store.queue::<serde_json::Value>(SERVER).await.unwrap().is_empty());
    assert_eq!(store.seasons(SERVER).await.unwrap(), []);
    assert!(store.post::<serde_json::Value>(SERVER, &Post::Club).await.unwrap().is_none());
    assert!(store.due_jobs(Moment(i64::MAX), 10, &[]).await.unwrap().is_empty());
}
