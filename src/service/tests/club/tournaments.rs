use std::collections::BTreeSet;

use super::*;

fn entrants(count: u64) -> Vec<Caller> {
    (21..21 + count).map(|id| in_club(member(id, &format!("Person {id}")))).collect()
}

fn refused<T>(error: TournamentError) -> Result<T> {
    Err(error.into())
}

impl Harness {
    async fn open_tournament(&self, name: &str, options: TournamentOptions) -> Result<u32> {
        let (tournaments, moderator) = (&self.service.tournaments, moderator());
        Ok(tournaments.open(&moderator, location(CLUB), name.into(), options).await?.number)
    }

    async fn begin_tournament(&mut self, people: &[Caller]) {
        let options = TournamentOptions { spare_pace: Some(false), ..Default::default() };
        self.open_tournament("Cup", options).await.unwrap();
        for person in people {
            self.service.tournaments.enter(person, 1).await.unwrap();
        }
        self.service.tournaments.begin(&moderator(), 1).await.unwrap();
        self.run_pending_work().await;
        self.run_after(MINUTE * 2).await;
    }

    async fn tournament(&self) -> TournamentView {
        self.service.tournaments.view(SERVER, None).await.unwrap()
    }

    async fn with_status(&self, status: EntryStatus) -> Vec<UserId> {
        let scores = self.tournament().await.scores;
        scores.iter().filter(|it| it.entry.status == status).map(Score::user).collect()
    }

    /// Plays a round of every open game, and then lets the stage reach its end date while nobody's
    /// deadline runs. Returns the games as they ended.
    async fn play_stage(&mut self, people: &[Caller]) -> Vec<StoredGame> {
        let games: Vec<_> = self.open_games().await.iter().map(|stored| stored.id).collect();
        for &game in &games {
            self.play_rounds(game, people, 1).await;
            self.service.moderation.pause(&moderator(), game).await.unwrap();
        }
        self.run_after(self.tournament().await.tournament.terms.stage_length()).await;
        self.settle().await;
        let mut ended = Vec::new();
        for game in games {
            ended.push(self.get(game).await);
        }
        ended
    }
}

fn user_at(stored: &StoredGame, seat: Seat) -> UserId {
    stored.player(seat).unwrap().user().unwrap()
}

fn turn_order(stored: &StoredGame) -> Vec<UserId> {
    stored.position().unwrap().seats().map(|seat| user_at(stored, seat)).collect()
}

fn ranking(stored: &StoredGame) -> Vec<UserId> {
    stored.position().unwrap().ranking().into_iter().map(|seat| user_at(stored, seat)).collect()
}

#[tokio::test]
async fn five_people_rotate_through_the_turn_order_and_the_best_four_play_for_the_title() {
    let (mut harness, people) = (Harness::new().await, entrants(5));
    let mut own_party = Class::Archer.ready_made();
    own_party.scores[crate::rules::Score::Speed] -= 1;
    let lobby = harness.lobby(CHANNEL, &[]).await;
    harness.service.lobbies.set_party(&people[0], lobby, own_party).await.unwrap();
    harness.service.lobbies.cancel(&moderator(), lobby).await.unwrap();
    harness.begin_tournament(&people).await;

    let games = harness.open_games().await;
    for place in 0..4 {
        let users: BTreeSet<_> = games.iter().map(|stored| turn_order(stored)[place]).collect();
        assert_eq!((games.len(), users.len()), (5, 5));
    }
    for player in games.iter().flat_map(|stored| &stored.players) {
        assert_eq!(player.sheet, Rules::first().ready_made(player.sheet.class));
    }
    let first = people.iter().find(|person| games[0].waits_for(person.id())).unwrap();
    let hint = harness.service.turns.ask_for_hint(first, games[0].id).await;
    assert_eq!(hint.err(), Some(ResultsError::NoHints.into()));

    let qualifiers = harness.play_stage(&people).await;
    assert!(qualifiers.iter().all(|stored| stored.stage == Stage::Over(EndReason::StageEnded)));
    let scores = harness.tournament().await.scores;
    for score in &scores {
        let place = |stored| ranking(stored).iter().position(|user| *user == score.user());
        let points = qualifiers.iter().filter_map(place).map(|place| [6, 4, 2, 0][place]);
        assert_eq!(score.points, points.sum::<u32>());
    }
    assert!(scores.is_sorted_by(|a, b| (a.points, a.wins) >= (b.points, b.wins)));
    let best_four: Vec<_> = scores.iter().take(4).map(Score::user).collect();
    assert_eq!(turn_order(&harness.open_games().await[0]), best_four);

    let champion = ranking(&harness.play_stage(&people).await[0])[0];
    assert_eq!(harness.with_status(EntryStatus::Champion).await, [champion]);
    assert_eq!(harness.posts(CLUB, Post::TournamentChampion(1)).len(), 1);
    assert_eq!(harness.posts(CLUB, Post::Tournament(1)).len(), 1);
    assert_eq!(harness.service.tournaments.won_by(SERVER, champion).await, Ok(vec![1]));
    harness.service.privacy.forget(champion).await.unwrap();
    assert_eq!(harness.tournament().await.scores.len(), 4);
}

#[tokio::test]
async fn whoever_withdraws_is_barred_or_leaves_the_server_gives_up_their_place_in_the_final() {
    let (mut harness, people) = (Harness::new().await, entrants(6));
    harness.begin_tournament(&people).await;
    harness.service.tournaments.withdraw(&people[0], 1).await.unwrap();
    harness.settle().await;
    assert!(harness.open_games().await.iter().all(|stored| !stored.includes(people[0].id())));
    let again = harness.service.tournaments.enter(&people[0], 1).await;
    assert_eq!(again, refused(TournamentError::HasBegun));

    harness.bar(&people[1]).await;
    harness.fake.0.lock().departed.insert(people[2].id());
    harness.play_stage(&people).await;
    let finalists = BTreeSet::from_iter(harness.open_games().await[0].users());
    assert_eq!(finalists, people[3..].iter().map(Caller::id).collect());

    // A final that a moderator ends has no result, so the standings decide.
    let best = harness.with_status(EntryStatus::Finalist).await[0];
    harness.service.moderation.end(&moderator(), harness.open_games().await[0].id).await.unwrap();
    harness.settle().await;
    assert_eq!(harness.with_status(EntryStatus::Champion).await, [best]);
}

#[tokio::test]
async fn if_nobody_plays_it_ends_by_itself_with_no_champion() {
    let mut harness = Harness::new().await;
    harness.begin_tournament(&entrants(4)).await;
    harness.run_after(DAY * 100).await;
    harness.settle().await;
    assert_eq!(harness.tournament().await.tournament.stage, TournamentStage::Over);
    assert_eq!(harness.with_status(EntryStatus::Champion).await, []);
    assert!(harness.open_games().await.is_empty());
}

#[tokio::test]
async fn a_game_whose_thread_is_deleted_goes_on_in_a_new_one() {
    let (mut harness, people) = (Harness::new().await, entrants(4));
    harness.begin_tournament(&people).await;
    let stored = harness.open_games().await.remove(0);
    harness.break_channel(stored.location.channel, SendError::Lost);
    harness.service.moderation.skip(&moderator(), stored.id).await.unwrap();
    for _ in 0..4 {
        harness.run_after(MINUTE * 11).await;
    }
    let moved = harness.get(stored.id).await;
    assert!(!moved.parked && ![CLUB, stored.location.channel].contains(&moved.location.channel));
    assert_eq!(harness.thread_members(moved.location.channel).len(), 4);
    harness.assert_shown(stored.id).await;
}

#[tokio::test]
async fn cancelling_ends_its_games_with_no_result_and_makes_way_for_the_next() {
    let (mut harness, people) = (Harness::new().await, entrants(4));
    harness.begin_tournament(&people).await;
    let game = harness.open_games().await[0].id;
    harness.play_rounds(game, &people, 2).await;
    let another = harness.open_tournament("Shield", TournamentOptions::default()).await;
    assert_eq!(another, refused(TournamentError::AnotherIsOpen("Cup".into(), CLUB)));
    let tournaments = harness.service.tournaments.clone();
    assert_eq!(tournaments.cancel(&people[0], 1).await, Err(ServiceError::NotModerator));
    tournaments.cancel(&moderator(), 1).await.unwrap();
    assert_eq!(harness.open_tournament("Shield", TournamentOptions::default()).await, Ok(2));
    harness.settle().await;
    assert!(harness.open_games().await.is_empty());
    assert_eq!(harness.service.results.of_game(game).await, Ok(vec![]));
}

#[tokio::test]
async fn the_sign_up_takes_4_to_64_people_who_may_play_and_only_a_moderator_begins() {
    let (harness, people) = (Harness::new().await, entrants(65));
    let tournaments = &harness.service.tournaments;
    let too_short = TournamentOptions { stage_length: Some(DAY), ..Default::default() };
    let error = TournamentError::StageLength(DAY * 4, DAY * 90);
    assert_eq!(harness.open_tournament("Cup", too_short).await, refused(error));
    harness.open_tournament("Cup", TournamentOptions::default()).await.unwrap();
    assert_eq!(tournaments.enter(&ada(), 1).await, refused(TournamentError::Elsewhere(CLUB)));

    for person in [&people[0]].into_iter().chain(&people[..4]) {
        tournaments.enter(person, 1).await.unwrap();
    }
    harness.bar(&people[0]).await;
    assert_eq!(tournaments.begin(&people[1], 1).await, Err(ServiceError::NotModerator));
    assert_eq!(tournaments.begin(&moderator(), 1).await, refused(TournamentError::TooFew(3)));
    for person in &people[4..64] {
        tournaments.enter(person, 1).await.unwrap();
    }
    assert_eq!(tournaments.enter(&people[64], 1).await, refused(TournamentError::Full));
    tournaments.withdraw(&people[0], 1).await.unwrap();
    assert!(matches!(tournaments.enter(&people[0], 1).await, Err(ServiceError::Results(_))));
    tournaments.enter(&people[64], 1).await.unwrap();
    tournaments.begin(&moderator(), 1).await.unwrap();
    assert_eq!(tournaments.begin(&moderator(), 1).await, refused(TournamentError::HasBegun));
}

#[tokio::test]
async fn a_sign_up_that_moves_to_another_channel_must_be_entered_again() {
    let harness = Harness::new().await;
    harness.open_tournament("Cup", Default::default()).await.unwrap();
    let tournaments = &harness.service.tournaments;
    tournaments.enter(&entrants(1)[0], 1).await.unwrap();
    harness.open_tournament("Cup", Default::default()).await.unwrap();
    assert_eq!(harness.tournament().await.scores.len(), 1);
    tournaments
        .open(&moderator(), location(CHANNEL), "cup".into(), Default::default())
        .await
        .unwrap();
    assert_eq!(harness.tournament().await.scores.len(), 0);
}
