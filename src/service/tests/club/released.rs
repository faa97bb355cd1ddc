//! What the database fixtures hold from format 2 on.

use super::*;
use crate::rules::Preset;

/// The first game after those that every format has.
const REVIEWED: GameId = GameId(6);

fn members() -> [Caller; 4] {
    [21, 22, 23, 24].map(|id| in_club(member(id, &format!("Member {id}"))))
}

impl Harness {
    /// Stores a starter game with its result and review, a season, a tournament under way, a club with
    /// someone waiting, a bar, quiet hours and autopilot.
    pub(in crate::service::tests) async fn populate_club(&self) {
        let (service, members) = (&self.service, members());
        let set = |format, preset| {
            move |settings: &mut ServerSettings| {
                (settings.format, settings.preset) = (format, preset);
            }
        };
        let format = service.settings.get(&moderator()).await.unwrap().format;
        service.settings.change(&moderator(), set(Format::Quick, Preset::Starter)).await.unwrap();
        service.seasons.start(&in_club(moderator()), Some("Winter".into()), None).await.unwrap();

        let game = self.lobby(ChannelId(201), &members[..2]).await;
        service.lobbies.start(&moderator(), game).await.unwrap();
        self.play_out(game, &members).await;
        service.reviews.get(&members[0], game).await.unwrap();

        let options = TournamentOptions::default();
        service
            .tournaments
            .open(&moderator(), location(CLUB), "Cup".into(), options)
            .await
            .unwrap();
        for person in &members {
            service.tournaments.enter(person, 1).await.unwrap();
        }
        service.tournaments.begin(&moderator(), 1).await.unwrap();
        service.clubs.open(&moderator(), location(CLUB), true, Default::default()).await.unwrap();
        service.club_queue.join(&members[3]).await.unwrap();
        self.bar(&member(25, "Barred")).await;
        let (people, user) = (&service.people, members[2].id());
        people.set_quiet_hours(user, Some("23:00"), Some("7am"), Some("Berlin")).await.unwrap();
        people.set_autopilot(user, true).await.unwrap();
        self.run_pending_work().await;
        service.settings.change(&moderator(), set(format, Preset::Complete)).await.unwrap();
    }

    pub(in crate::service::tests) async fn assert_club_populated(&self) {
        let (service, members) = (&self.service, members());
        assert_eq!(self.get(REVIEWED).await.rules, Rules::starter());
        assert_eq!(service.results.of_game(REVIEWED).await.unwrap().len(), 2);
        let review: crate::review::Review = service.store.review(REVIEWED).await.unwrap().unwrap();
        assert_eq!(review.swings.len(), 3);

        let season = service.seasons.view(SERVER, None).await.unwrap().unwrap();
        assert_eq!(season.season.name.as_deref(), Some("Winter"));
        assert!(season.ladder.iter().any(|entry| entry.user == members[0].id()));
        let tournament = service.tournaments.view(SERVER, None).await.unwrap();
        assert_eq!((&*tournament.tournament.name, tournament.scores.len()), ("Cup", 4));
        let games = self.open_games().await;
        assert_eq!(games.iter().filter(|game| game.kind == GameKind::Tournament).count(), 4);
        assert_eq!(self.waiting().await, 1);
        assert!(service.results.check_not_barred(SERVER, UserId(25)).await.is_err());
        let preferences = service.people.preferences(members[2].id()).await.unwrap();
        assert!(preferences.wants_autopilot() && preferences.quiet.is_some());
    }
}
