use super::*;
use crate::rules::{self, Letter, Stance};

const DODGE: Choice = Choice::Stance(Stance::Dodge);

#[tokio::test]
async fn of_two_clicks_at_once_exactly_one_applies() {
    let harness = Harness::new().await;
    let (game, ada) = (harness.duel().await, ada());
    for choice in [Choice::Discard(FIREBALL), Choice::Roll] {
        let before = harness.get(game).await;
        let click = || {
            harness.service.turns.choose(&ada, game, before.decision(Seat::Red).unwrap(), choice)
        };
        let (one, other) = tokio::join!(click(), click());
        assert!(one.is_ok() != other.is_ok());
        assert_eq!(harness.get(game).await.version, before.version + 1);
    }
}

#[tokio::test]
async fn the_public_roll_outlasts_other_choices_and_applies_once() {
    let harness = Harness::new().await;
    let game = harness.duel().await;
    let roll = harness.get(game).await.public_decision(Seat::Red).unwrap();
    let click = async |choice| harness.service.turns.choose(&ada(), game, roll, choice).await.err();
    assert_eq!(click(DODGE).await, Some(ServiceError::Stale));

    harness.choose(&ada(), game, Choice::Discard(FIREBALL)).await.unwrap();
    harness.choose(&ada(), game, Choice::Turn(Letter::A)).await.unwrap();
    harness.service.turns.set_order(&ada(), game, Order::Shield, Policy::Never).await.unwrap();
    harness.script(game, &[2]).await;
    assert_eq!(click(Choice::Roll).await, None);
    assert_eq!(click(Choice::Roll).await, Some(ServiceError::Stale));
}

#[tokio::test]
async fn a_refused_choice_stores_nothing() {
    let harness = Harness::new().await;
    let game = harness.duel().await;
    let version = harness.get(game).await.version;
    let elsewhere = Caller { server: Some(ServerId(2)), ..ada() };
    for (caller, choice, error) in [
        (ben(), Choice::Roll, ServiceError::NotYourTurn(Seat::Red, Some(ada().id()))),
        (cy(), Choice::Roll, ServiceError::NotSeated),
        (in_dm(cy()), Choice::Roll, ServiceError::NotSeated),
        (elsewhere, Choice::Roll, ServiceError::NoSuchGame),
        (ada(), Choice::Move(Letter::A), ServiceError::Rules(rules::Refusal::Illegal)),
    ] {
        assert_eq!(harness.choose(&caller, game, choice).await.err(), Some(error));
    }
    assert_eq!(harness.get(game).await.version, version);
    harness.choose(&in_dm(ada()), game, Choice::Roll).await.unwrap();
}

#[tokio::test]
async fn a_decision_of_one_game_is_stale_in_another() {
    let harness = Harness::new().await;
    let (one, other) =
        (harness.duel().await, harness.game_in(ChannelId(101), &[ada(), ben()], 0).await);
    let decision = harness.get(one).await.decision(Seat::Red).unwrap();
    let crossed = harness.service.turns.choose(&in_dm(ada()), other, decision, Choice::Roll).await;
    assert_eq!(crossed.err(), Some(ServiceError::Stale));
}

#[tokio::test]
async fn a_choice_and_its_roll_are_one_change() {
    let harness = Harness::new().await;
    let game = harness.duel().await;
    let before = harness.get(game).await;
    let decision = before.decision(Seat::Red).unwrap();
    let applied =
        harness.service.turns.choose_and_roll(&ada(), game, decision, DODGE).await.unwrap();
    assert!(applied.events.iter().any(|event| matches!(event, Event::MovementRoll { .. })));
    assert_eq!(applied.stored.version, before.version + 1);
}

#[tokio::test]
async fn undo_takes_back_choices_but_never_a_die() {
    let harness = Harness::new().await;
    let game = harness.duel().await;
    let undo = async || {
        let decision = harness.get(game).await.decision(Seat::Red).unwrap();
        harness.service.turns.undo(&ada(), game, decision).await
    };
    let opening = harness.get(game).await;
    let opening_log = harness.service.history.log(&ada(), game).await.unwrap();
    assert_eq!(undo().await.err(), Some(ServiceError::NothingToUndo));

    harness.choose(&ada(), game, Choice::Discard(FIREBALL)).await.unwrap();
    harness.choose(&ada(), game, Choice::Turn(Letter::A)).await.unwrap();
    undo().await.unwrap();
    assert_eq!(undo().await.unwrap().stored.game, opening.game);
    // Neither the choices nor their undoing are in the story.
    let log = harness.service.history.log(&ada(), game).await.unwrap();
    assert_eq!(log, opening_log);

    harness.choose(&ada(), game, Choice::Turn(Letter::A)).await.unwrap();
    harness.service.turns.set_order(&ben(), game, Order::Tackle, Policy::Never).await.unwrap();
    let undone = undo().await.unwrap().stored;
    assert_eq!(undone.view(Seat::Yellow).unwrap().orders().get(Order::Tackle), Policy::Never);

    harness.choose(&ada(), game, Choice::Discard(FIREBALL)).await.unwrap();
    harness.script(game, &[2]).await;
    harness.choose(&ada(), game, Choice::Roll).await.unwrap();
    assert_eq!(undo().await.err(), Some(ServiceError::NothingToUndo));
}

#[tokio::test]
async fn undo_never_passes_a_draw_or_a_cast() {
    let harness = Harness::new().await;
    let game = harness.lobby(CHANNEL, &[ada(), ben()]).await;
    harness.service.lobbies.start(&ada(), game).await.unwrap();
    let study = |choice: &Choice| *choice == Choice::Pivotal(rules::Pivotal::DeepStudy);
    let cast = |choice: &Choice| matches!(choice, Choice::Cast(c) if c.spell == Spell::DoubleStep);
    for wanted in [study, cast] {
        let wizard = |scenario: &mut Scenario| {
            scenario.position[Seat::Red].sheet = Class::Wizard.ready_made();
            scenario.position[Seat::Red].hp = 1;
            scenario.hands[Seat::Red] = vec![Card::Spell(Spell::DoubleStep)];
        };
        harness.replace_game(game, wizard).await;
        let choices = harness.get(game).await.view(Seat::Red).unwrap().choices();
        let applied = harness.choose(&ada(), game, choices.into_iter().find(wanted).unwrap()).await;
        assert!(!applied.unwrap().stored.can_undo(Seat::Red));
    }
}

#[tokio::test]
async fn a_recap_begins_where_the_last_turn_ended_and_keeps_secrets() {
    let harness = Harness::new().await;
    let game = harness.duel().await;
    for person in [ada(), ben(), ada(), ben()] {
        harness.play_turn(&person, game).await;
    }
    harness.choose(&ada(), game, Choice::Turn(Letter::A)).await.unwrap();
    let recap = harness.service.history.recap(&ada(), game).await.unwrap();
    let events: Vec<_> = recap.into_iter().flat_map(|entry| entry.events).collect();
    let turns = events.iter().filter_map(|event| match *event {
        Event::TurnBegan { seat, round } => Some((seat, round)),
        _ => None,
    });
    assert_eq!(turns.collect::<Vec<_>>(), [(Seat::Yellow, 2), (Seat::Red, 3)]);

    for (caller, seat) in [(ada(), Some(Seat::Red)), (moderator(), None)] {
        let log = harness.service.history.log(&caller, game).await.unwrap();
        let mut events = log.iter().flat_map(|entry| &entry.events);
        assert!(events.clone().all(|event| event.is_seen_by(seat)));
        assert_eq!(events.any(|event| matches!(event, Event::Drew { .. })), seat.is_some());
    }
}

#[tokio::test]
async fn games_that_wait_for_me_come_first() {
    let harness = Harness::new().await;
    let (first, second) =
        (harness.duel().await, harness.game_in(ChannelId(101), &[ada(), ben()], 0).await);
    harness.play_turn(&ada(), first).await;
    let games = harness.service.games.of_user(ada().id()).await.unwrap();
    assert_eq!(games.iter().map(|stored| stored.id).collect::<Vec<_>>(), [second, first]);
}

#[tokio::test]
async fn a_game_against_a_computer_counts_but_is_not_rated() {
    let mut harness = Harness::new().await;
    let game = harness.game_in(CHANNEL, &[cy()], 1).await;
    harness.play_rounds(game, &[cy()], 3).await;
    harness.service.turns.resign(&cy(), game).await.unwrap();
    let own = harness.service.results.stats(&cy(), cy().id()).await.unwrap().unwrap();
    assert_eq!((own.games, own.wins, own.rated_games, own.rating), (1, 0, 0, 1000.));
}

#[tokio::test]
async fn searches_leave_a_core_free_and_hold_up_no_click() {
    let harness = Harness::new().await;
    let game = harness.duel().await;
    let cores = std::thread::available_parallelism().unwrap().get();
    let permits = harness.service.computer.search_permits.available_permits();
    assert!(permits < cores.max(2));

    let ada = ada();
    let all_busy =
        harness.service.computer.search_permits.acquire_many(permits as u32).await.unwrap();
    let mut search =
        std::pin::pin!(harness.service.computer.run_search(|| std::thread::current().id()));
    tokio::select! {
        biased;
        _ = &mut search => panic!("one search too many ran"),
        () = harness.play_turn(&ada, game) => drop(all_busy),
    }
    assert_ne!(search.await.unwrap(), std::thread::current().id());
}
