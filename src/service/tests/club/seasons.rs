use super::*;

impl Harness {
    async fn start_season(&mut self, length: Duration) {
        let ends_at = self.service.clock.unix_millis() / 1000 + length.as_secs() as i64;
        self.service.seasons.start(&in_club(moderator()), None, Some(ends_at)).await.unwrap();
        self.settle().await;
    }

    async fn season(&self) -> SeasonView {
        self.service.seasons.view(SERVER, None).await.unwrap().unwrap()
    }

    async fn ladder(&self) -> Vec<UserId> {
        self.season().await.ladder.iter().map(|entry| entry.user).collect()
    }

    async fn champions(&self) -> Vec<UserId> {
        let champions = self.service.seasons.champions(SERVER).await.unwrap();
        champions.iter().map(|title| title.user).collect()
    }
}

#[tokio::test]
async fn a_season_counts_only_its_own_games_and_crowns_its_champion_once_on_the_date() {
    let mut harness = Harness::new().await;
    harness.win(&cy(), &di()).await;
    harness.advance(MINUTE);
    harness.start_season(DAY * 7).await;
    let game = harness.win(&ada(), &ben()).await;
    harness.settle().await;
    assert_eq!(harness.ladder().await, [ada().id(), ben().id()]);
    assert!(harness.posts(CLUB, Post::Season(1))[0].edits > 0);
    let class = harness.get(game).await.player_of(ada().id()).unwrap().sheet.class;
    let titles = harness.season().await.titles;
    let held: Vec<_> = titles.iter().map(|title| (title.class, title.user)).collect();
    assert_eq!(held, [(None, ada().id()), (Some(class), ada().id())]);
    assert_eq!(harness.champions().await, []);

    // The date passes while the bot is down.
    let mut harness = harness.restart_after(DAY * 8).await;
    harness.settle().await;
    harness.win(&ben(), &ada()).await;
    let mut harness = harness.restart_after(DAY).await;
    harness.settle().await;
    assert_eq!(harness.champions().await, [ada().id()]);
    assert_eq!(harness.season().await.ladder[0].games, 1);
    assert_eq!(harness.posts(CLUB, Post::Champion(1, false)).len(), 1);

    harness.start_season(DAY).await;
    assert_eq!((harness.season().await.season.number, harness.ladder().await), (2, vec![]));
    assert_eq!(harness.champions().await, [ada().id()]);
    harness.service.privacy.forget(ada().id()).await.unwrap();
    assert_eq!(harness.champions().await, []);
}

#[tokio::test]
async fn no_title_goes_to_someone_who_is_barred_or_has_left_and_annulling_revises_it() {
    let mut harness = Harness::new().await;
    harness.start_season(DAY * 7).await;
    let mut games = Vec::new();
    for (id, winner) in (20..).zip([ada(), ben(), cy(), di()]) {
        games.push(harness.win(&winner, &member(id, "Someone")).await);
    }
    // All four have the same points, so the order is that in which they got them.
    assert_eq!(harness.ladder().await[..4], [ada(), ben(), cy(), di()].map(|p| p.id()));
    harness.bar(&ada()).await;
    harness.fake.0.lock().departed.insert(ben().id());
    harness.service.seasons.stop(&moderator(), false).await.unwrap();
    harness.settle().await;
    assert_eq!(harness.champions().await, [cy().id()]);

    harness.service.results.annul(&moderator(), games[2]).await.unwrap();
    harness.settle().await;
    assert_eq!(harness.champions().await, [di().id()]);
    assert_eq!(harness.posts(CLUB, Post::Champion(1, true)).len(), 1);
}

#[tokio::test]
async fn only_a_moderator_runs_a_season_and_a_cancelled_one_has_no_champion() {
    let mut harness = Harness::new().await;
    let seasons = harness.service.seasons.clone();
    assert_eq!(seasons.start(&ada(), None, None).await, Err(ServiceError::NotModerator));
    assert_eq!(seasons.stop(&moderator(), false).await, refused(ClubError::NoSeason));
    harness.start_season(DAY).await;
    harness.start_season(DAY * 3).await;
    harness.win(&ada(), &ben()).await;
    harness.run_after(DAY * 2).await;
    assert_eq!(seasons.stop(&moderator(), true).await.unwrap().number, 1);
    harness.run_after(DAY * 2).await;
    assert_eq!(harness.champions().await, []);
    assert_eq!(harness.messages(CLUB).len(), 1);
}
