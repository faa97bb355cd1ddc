use super::*;

impl Harness {
    async fn challenge(&mut self, host: &Caller, people: &[Caller]) -> Result<GameId> {
        let people = people.iter().map(Caller::id).collect();
        let (location, format, pace) = (location(CHANNEL), None, None);
        let challenge = Challenge { people, location, has_threads: true, format, pace };
        let (game, _) = self.service.challenges.open(host, challenge).await?;
        self.settle().await;
        Ok(game)
    }
}

#[tokio::test]
async fn a_challenge_keeps_its_seats_and_starts_when_the_last_person_accepts() {
    let mut harness = Harness::with_club(4).await;
    let game = harness.challenge(&ada(), &[ben(), ada(), cy(), ben()]).await.unwrap();
    let thread = harness.get(game).await.location.channel;
    assert_eq!(harness.pings(thread), [[ben().id(), cy().id()]]);

    let lobbies = &harness.service.lobbies;
    assert_eq!(lobbies.join(&di(), game).await.map(drop), refused(ClubError::Reserved));
    assert_eq!(lobbies.accept(&di(), game).await.map(drop), refused(ClubError::NotChallenged));
    lobbies.add_computer(&ada(), game, Level::Easy).await.unwrap();
    let second_computer = lobbies.add_computer(&ada(), game, Level::Easy).await;
    assert_eq!(second_computer.map(drop), refused(ClubError::Reserved));

    lobbies.set_party(&cy(), game, Class::Witch.ready_made()).await.unwrap();
    assert_eq!(lobbies.accept(&ben(), game).await.unwrap().stage, Stage::Lobby);
    let early = lobbies.start(&ben(), game).await;
    assert!(matches!(early, Err(ServiceError::Club(ClubError::HostStarts(..)))));
    let stored = lobbies.accept(&cy(), game).await.unwrap();
    assert_eq!((stored.stage, stored.players.len()), (Stage::Playing, 4));
}

#[tokio::test]
async fn a_challenge_closes_when_all_decline_and_expires_after_a_day_whatever_happens_in_it() {
    let mut harness = Harness::with_club(4).await;
    let declined = harness.challenge(&ada(), &[ben(), cy()]).await.unwrap();
    let thread = harness.get(declined).await.location.channel;
    harness.service.lobbies.leave(&ben(), declined).await.unwrap();
    harness.settle().await;
    assert_eq!(harness.turn_messages(thread)[0].edits, 1);
    let stored = harness.service.lobbies.unseat(&ada(), declined, cy().id()).await.unwrap();
    assert_eq!(stored.stage, Stage::Over(EndReason::Deserted));

    let ignored = harness.challenge(&ada(), &[ben(), cy()]).await.unwrap();
    harness.run_after(HOUR * 23).await;
    harness.service.lobbies.accept(&ben(), ignored).await.unwrap();
    harness.run_after(HOUR).await;
    assert_eq!(harness.get(ignored).await.stage, Stage::Over(EndReason::Expired));
}

#[tokio::test]
async fn without_a_club_only_those_who_may_start_games_challenge_and_the_channel_is_used() {
    let mut harness = Harness::new().await;
    assert_eq!(harness.challenge(&ada(), &[ben()]).await, Err(ServiceError::MayNotStart));
    let game = harness.challenge(&moderator(), &[ben()]).await.unwrap();
    assert_eq!(harness.service.games.in_channel(&ben(), CHANNEL).await.unwrap().id, game);
}

#[tokio::test]
async fn nobody_is_challenged_who_refuses_or_is_barred_and_challenges_are_rationed() {
    let mut harness = Harness::with_club(4).await;
    harness.service.people.set_challenges(ben().id(), false).await.unwrap();
    harness.bar(&cy()).await;
    for (rival, error) in [
        (ben(), ClubError::RefusesChallenges(ben().id())),
        (cy(), ClubError::CannotPlay(cy().id())),
    ] {
        assert_eq!(harness.challenge(&ada(), &[di(), rival]).await, refused(error));
    }
    assert_eq!(harness.challenge(&ada(), &[ada()]).await, refused(ClubError::NobodyChallenged));
    assert!(harness.challenge(&cy(), &[di()]).await.is_err());
    assert!(harness.open_games().await.is_empty());

    for _ in 0..5 {
        let game = harness.challenge(&ada(), &[di()]).await.unwrap();
        harness.service.lobbies.cancel(&ada(), game).await.unwrap();
    }
    assert_eq!(harness.challenge(&ada(), &[di()]).await, refused(ClubError::TooManyChallenges));
}

#[tokio::test]
async fn someone_barred_after_the_challenge_cannot_accept_it() {
    let mut harness = Harness::with_club(4).await;
    let game = harness.challenge(&ada(), &[ben()]).await.unwrap();
    harness.bar(&ben()).await;
    assert!(harness.service.lobbies.accept(&ben(), game).await.is_err());
    assert_eq!(harness.get(game).await.users(), [ada().id()]);
}

#[tokio::test]
async fn someone_who_has_just_walked_in_cannot_start_over_the_head_of_a_host_who_plays() {
    let mut harness = Harness::new().await;
    let everyone = |settings: &mut ServerSettings| settings.starters = Starters::Everyone;
    harness.service.settings.change(&moderator(), everyone).await.unwrap();
    let lobbies = harness.service.lobbies.clone();
    let members = lobbies.open(&ada(), location(CHANNEL), None, None).await.unwrap().id;
    let moderators = harness.lobby(ChannelId(101), &[moderator()]).await;
    for game in [members, moderators] {
        lobbies.join(&ben(), game).await.unwrap();
        lobbies.add_computer(&ben(), game, Level::Easy).await.unwrap();
        let start = lobbies.start(&ben(), game).await;
        assert!(matches!(start, Err(ServiceError::Club(ClubError::HostStarts(..)))));
    }
    lobbies.start(&moderator(), moderators).await.unwrap();
    harness.advance(HOUR);
    lobbies.start(&ben(), members).await.unwrap();
}
