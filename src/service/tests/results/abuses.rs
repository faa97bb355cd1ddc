//! Ways to get a rating without playing, or to escape a loss. None works.

use super::*;
use crate::rules::{Letter, Place};

#[tokio::test]
async fn resigning_at_once_and_rematching_eight_times_counts_for_nobody() {
    let harness = Harness::new().await;
    let mut game = harness.started(&[ada(), ben()]).await;
    for _ in 0..8 {
        harness.service.turns.resign(&ben(), game).await.unwrap();
        assert_eq!(harness.result(game, &ben()).await.departure, Some(Departure::Resigned));
        let lobby = harness.service.lobbies.rematch(&ada(), game, "ludo").await.unwrap().id;
        harness.service.lobbies.rematch(&ben(), game, "ludo").await.unwrap();
        game = harness.service.lobbies.start(&ada(), lobby).await.unwrap().id;
    }
    for person in [ada(), ben()] {
        assert_eq!(harness.record(&person).await, (0, 0, 0));
        assert_eq!(harness.rating(&person).await, 1000.);
    }
    assert!(harness.service.results.recent(&ada(), None, 0).await.unwrap().games.is_empty());
}

#[tokio::test]
async fn one_round_is_too_little_for_a_game_to_count() {
    let mut harness = Harness::new().await;
    let game = harness.started(&[ada(), ben()]).await;
    harness.play_rounds(game, &[ada(), ben()], 1).await;
    harness.service.turns.resign(&ben(), game).await.unwrap();
    assert_eq!([harness.record(&ada()).await, harness.record(&ben()).await], [(0, 0, 0); 2]);
}

impl Harness {
    /// Puts a piece of `person` where any roll brings it home.
    async fn put_at_the_door(&self, game: GameId, person: &Caller) {
        let stored = self.get(game).await;
        let seat = stored.seat_of(person.id()).unwrap();
        let mut scenario = Scenario::new(stored.position().unwrap().clone());
        let door = Place::Pathway(seat.space(Seat::DOOR));
        scenario.position[seat.piece(Letter::A)].place = door;
        let staged = self.service.games.commit(game, |update| {
            update.stored.game = Some(scenario.start().unwrap().0);
            Ok(())
        });
        staged.await.unwrap();
    }

    /// Lets `person` win on the board while only `active` click.
    async fn bring_home(&mut self, game: GameId, person: &Caller, active: &[Caller]) {
        self.put_at_the_door(game, person).await;
        self.play_until(game, active, |_| false).await;
        let stored = self.get(game).await;
        assert_eq!(stored.position().unwrap().winner(), stored.seat_of(person.id()));
    }
}

#[tokio::test]
async fn the_computers_win_for_someone_who_is_away_earns_nothing_and_costs_nobody() {
    for rounds_played in [0, 2] {
        let mut harness = Harness::new().await;
        let game = harness.started(&[ada(), ben()]).await;
        harness.play_rounds(game, &[ada(), ben()], rounds_played).await;
        harness.service.seats.set_away(&ada(), Some(game), true).await.unwrap();
        harness.play_rounds(game, &[ben()], 3).await;
        harness.bring_home(game, &ada(), &[ben()]).await;
        for person in [ada(), ben()] {
            assert_eq!(harness.record(&person).await, (1, 0, 0));
            assert_eq!(harness.rating(&person).await, 1000.);
        }
    }
}

#[tokio::test]
async fn having_the_computer_play_every_turn_earns_nothing() {
    let mut harness = Harness::new().await;
    let game = harness.started(&[ada(), ben()]).await;
    for _ in 0..3 {
        harness.play_until(game, &[ben()], |stored| stored.waits_for(ada().id())).await;
        let decision = harness.get(game).await.decision(Seat::Red).unwrap();
        harness.service.turns.delegate(&ada(), game, decision).await.unwrap();
    }
    harness.run_pending_work().await;
    harness.service.turns.resign(&ben(), game).await.unwrap();
    let result = harness.result(game, &ada()).await;
    assert_eq!((result.computer_turns, result.turns_missed, result.won), (3, 0, false));
    assert_eq!(harness.rating(&ada()).await, 1000.);
}

#[tokio::test]
async fn going_away_does_not_escape_a_loss() {
    let mut harness = Harness::new().await;
    let game = harness.started(&[ada(), ben()]).await;
    harness.play_rounds(game, &[ada(), ben()], 2).await;
    harness.service.seats.set_away(&ada(), Some(game), true).await.unwrap();
    harness.play_rounds(game, &[ben()], 4).await;
    harness.bring_home(game, &ben(), &[ben()]).await;
    assert_eq!([harness.rating(&ada()).await, harness.rating(&ben()).await], [994., 1006.]);
}

#[tokio::test]
async fn two_people_who_never_click_are_not_rated() {
    let mut harness = Harness::new().await;
    let game = harness.started(&[ada(), ben()]).await;
    harness.play_until(game, &[], |_| false).await;
    for person in [ada(), ben()] {
        assert_eq!(harness.record(&person).await, (0, 0, 0));
        let result = harness.result(game, &person).await;
        assert_eq!((result.turns_played, result.turns_missed), (0, 3));
    }
}

#[tokio::test]
async fn a_deserter_takes_the_loss_and_the_substitute_risks_nothing() {
    for substitute_wins in [false, true] {
        let mut harness = Harness::new().await;
        // A quick game could be won before anyone resigns.
        let full = |settings: &mut ServerSettings| settings.format = Format::Full;
        harness.service.settings.change(&moderator(), full).await.unwrap();
        let game = harness.started(&[ada(), ben()]).await;
        harness.play_rounds(game, &[ada(), ben()], 2).await;
        let is_open = |stored: &StoredGame| stored.players.iter().any(Player::is_claimable);
        harness.play_until(game, &[ben()], is_open).await;
        harness.service.seats.claim(&cy(), game, Seat::Red).await.unwrap();
        let round = harness.get(game).await.position().unwrap().round;
        harness.play_rounds(game, &[ben(), cy()], round + 2).await;
        let resigner = if substitute_wins { ben() } else { cy() };
        harness.service.turns.resign(&resigner, game).await.unwrap();

        let deserter = harness.result(game, &ada()).await;
        assert_eq!((deserter.place, deserter.departure), (2, Some(Departure::Deserted)));
        assert_eq!((deserter.turns_played, deserter.turns_missed), (2, 3));
        assert_eq!(harness.rating(&cy()).await, 1000.);
        if substitute_wins {
            assert_eq!(harness.record(&cy()).await, (1, 1, 0));
            assert_eq!(harness.record(&ada()).await.0, 1);
        } else {
            assert_eq!(harness.record(&cy()).await, (0, 0, 0));
            assert_eq!([harness.rating(&ada()).await, harness.rating(&ben()).await], [994., 1006.]);
        }
    }
}

#[tokio::test]
async fn someone_who_leaves_the_server_ranks_last_although_their_seat_wins() {
    let mut harness = Harness::new().await;
    let game = harness.started(&[ada(), ben()]).await;
    harness.play_rounds(game, &[ada(), ben()], 2).await;
    harness.service.seats.mark_left_server(SERVER, ada().id()).await.unwrap();
    harness.bring_home(game, &ada(), &[ben()]).await;
    assert_eq!(
        [harness.record(&ada()).await, harness.record(&ben()).await],
        [(1, 0, 1), (1, 1, 1)]
    );
}

#[tokio::test]
async fn repeated_games_between_the_same_two_gain_less_and_less_until_a_month_has_passed() {
    let mut harness = Harness::new().await;
    let mut gains = Vec::new();
    for pause in [0, 0, 0, 31] {
        harness.advance(DAY * pause);
        let game = harness.win(&ada(), &ben()).await;
        gains.push(harness.result(game, &ada()).await.rating_change);
    }
    assert_eq!(gains[0], 6.);
    assert!(gains[1] < gains[0] * 0.75 && gains[2] < gains[1] * 0.75, "{gains:?}");
    assert!(gains[3] > 5.4, "{gains:?}");
}

#[tokio::test]
async fn one_game_of_four_equals_moves_nobody_by_more_than_eighteen() {
    let mut harness = Harness::new().await;
    let people = [ada(), ben(), cy(), member(14, "Di")];
    let game = harness.started(&people).await;
    harness.play_rounds(game, &people, 2).await;
    harness.bring_home(game, &cy(), &people).await;
    let results = harness.service.results.of_game(game).await.unwrap();
    assert_eq!(results[0].user, Some(cy().id()));
    assert_eq!(Vec::from_iter(results.iter().map(|row| row.rating_change)), [18., 6., -6., -18.]);
}

#[tokio::test]
async fn only_established_active_members_who_are_not_barred_are_listed() {
    let mut harness = Harness::new().await;
    for _ in 0..5 {
        assert_eq!(harness.listed().await, []);
        harness.win(&ada(), &ben()).await;
    }
    let (both, only_ben) = ([ada().id(), ben().id()], [ben().id()]);
    assert_eq!(harness.listed().await, both);
    let elsewhere = Caller { server: Some(ServerId(2)), ..ada() };
    assert_eq!(harness.service.results.leaderboard(&elsewhere, 10).await.unwrap(), []);

    let results = harness.service.results.clone();
    let bar = Some(Bar { until: Some(results.now() + 3600) });
    assert_eq!(results.set_bar(&ben(), ada().id(), bar).await, Err(ServiceError::NotModerator));
    results.set_bar(&moderator(), ada().id(), bar).await.unwrap();
    assert_eq!(harness.listed().await, only_ben);
    harness.advance(HOUR * 2);
    assert_eq!(harness.listed().await, both);

    harness.fake.0.lock().departed.insert(ada().id());
    harness.advance(HOUR);
    assert_eq!(harness.listed().await, only_ben);
    harness.fake.0.lock().departed.clear();
    results.standings(&ada(), 15, &harness.fake).await.unwrap();
    assert_eq!(harness.listed().await, both);

    harness.advance(DAY * 60);
    assert_eq!(harness.listed().await, []);
}

#[tokio::test]
async fn asking_to_be_forgotten_does_not_lift_a_bar() {
    let harness = Harness::new().await;
    let (results, user) = (&harness.service.results, ada().id());
    results.set_bar(&moderator(), user, Some(Bar { until: None })).await.unwrap();
    harness.service.privacy.forget(user).await.unwrap();
    let barred = Err(ResultsError::Barred { user, until: None }.into());
    assert_eq!(results.check_not_barred(SERVER, user).await, barred);
    assert_eq!(results.check_not_barred(ServerId(2), user).await, Ok(()));
    harness.service.privacy.erase_person(user).await.unwrap();
    assert_eq!(results.check_not_barred(SERVER, user).await, Ok(()));
}

#[tokio::test]
async fn watching_the_computer_play_ones_opening_and_then_resigning_is_a_loss() {
    let mut harness = Harness::new().await;
    let game = harness.started(&[ada(), ben()]).await;
    harness.service.seats.set_away(&ada(), Some(game), true).await.unwrap();
    harness.play_rounds(game, &[ben()], 3).await;
    harness.service.turns.resign(&ada(), game).await.unwrap();
    assert_eq!([harness.rating(&ada()).await, harness.rating(&ben()).await], [994., 1006.]);
}

#[tokio::test]
async fn a_rival_who_is_forgotten_after_each_game_is_still_the_same_rival() {
    let mut harness = Harness::new().await;
    harness.win(&ada(), &ben()).await;
    harness.service.privacy.forget(ben().id()).await.unwrap();
    let game = harness.win(&ada(), &ben()).await;
    assert!(harness.result(game, &ada()).await.rating_change < 6. * 0.75);
}

#[tokio::test]
async fn an_annulled_game_does_not_keep_anyone_active() {
    let mut harness = Harness::new().await;
    let first = harness.win(&ada(), &ben()).await;
    harness.advance(DAY * 70);
    let game = harness.win(&ada(), &ben()).await;
    harness.service.results.annul(&moderator(), game).await.unwrap();
    let standing = harness.service.store.standing(SERVER, ada().id()).await.unwrap().unwrap();
    assert_eq!(standing.last_rated_at, harness.result(first, &ada()).await.ended_at);
}
