use super::*;
use crate::rules::{Letter, Place, Prompt};

const PLAYED: ServiceEvent = ServiceEvent::Autopilot(Seat::Yellow);

/// Ada is to play, and Ben has autopilot on. Nobody holds a card that could be cast, no piece is near
/// a rival, and every die shows 1.
async fn quiet_duel(harness: &Harness, arrange: impl FnOnce(&mut Scenario)) -> GameId {
    harness.service.people.set_autopilot(ben().id(), true).await.unwrap();
    let game = harness.duel().await;
    let arrange = |scenario: &mut Scenario| {
        let rules = scenario.position.rules();
        let is_foreign = |spell: Spell| !rules.knows(Class::Archer, spell.school());
        scenario.draws = rules.deck().filter(|card| card.spell().is_some_and(is_foreign)).collect();
        for seat in [Seat::Red, Seat::Yellow] {
            scenario.position[seat].pieces[Letter::B].place = Place::Yard;
        }
        arrange(scenario);
    };
    harness.replace_game(game, arrange).await;
    harness.script(game, &[1; 60]).await;
    harness.run_pending_work().await;
    game
}

/// Ada plays a turn, and this returns whether the game then waits for Ben.
async fn ben_is_asked_after_adas_turn(harness: &Harness, game: GameId) -> bool {
    harness.play_turn(&ada(), game).await;
    harness.run_pending_work().await;
    harness.get(game).await.waits_for(ben().id())
}

#[tokio::test]
async fn it_plays_three_empty_turns_without_a_ping_and_stops_for_the_fourth() {
    let harness = Harness::new().await;
    let game = quiet_duel(&harness, |_| {}).await;
    let first = harness.message_count();
    for _ in 0..3 {
        assert!(!ben_is_asked_after_adas_turn(&harness, game).await);
    }
    assert_eq!(harness.notified_since(first), [ada().id(); 3]);
    assert_eq!(harness.service_events(game).await, [PLAYED; 3]);

    assert!(ben_is_asked_after_adas_turn(&harness, game).await);
    assert_eq!(harness.notified_since(first).last(), Some(&ben().id()));
    harness.play_turn(&ben(), game).await;
    assert!(!ben_is_asked_after_adas_turn(&harness, game).await);
}

#[tokio::test]
async fn someone_who_has_vanished_misses_every_turn_from_the_fourth() {
    let mut harness = Harness::new().await;
    let game = quiet_duel(&harness, |_| {}).await;
    for _ in 0..6 {
        if ben_is_asked_after_adas_turn(&harness, game).await {
            harness.run_after(DAY).await;
        }
    }
    let missed = ServiceEvent::TimedOut(Seat::Yellow);
    let gone = ServiceEvent::Absent(Seat::Yellow, Absence::Missing);
    assert_eq!(
        harness.service_events(game).await,
        [PLAYED, PLAYED, PLAYED, missed, missed, missed, gone]
    );
}

#[tokio::test]
async fn it_leaves_the_winning_roll_to_the_person() {
    let harness = Harness::new().await;
    let near_home = |scenario: &mut Scenario| {
        let door = Seat::Yellow.space(Seat::DOOR);
        scenario.position[Seat::Yellow].pieces[Letter::A].place = Place::Pathway(door);
    };
    let game = quiet_duel(&harness, near_home).await;
    assert!(ben_is_asked_after_adas_turn(&harness, game).await);
    assert!(harness.get(game).await.awaited().eq([(Seat::Yellow, Prompt::Turn)]));
    assert_eq!(harness.service_events(game).await, []);
}

#[tokio::test]
async fn it_leaves_the_last_turn_before_the_round_cap_to_the_person() {
    let harness = Harness::new().await;
    let last_round = |scenario: &mut Scenario| {
        scenario.position.round = Format::Quick.info(scenario.position.rules()).round_cap;
    };
    let game = quiet_duel(&harness, last_round).await;
    assert!(ben_is_asked_after_adas_turn(&harness, game).await);
}

#[tokio::test]
async fn a_change_applies_from_the_next_turn() {
    let harness = Harness::new().await;
    let game = quiet_duel(&harness, |_| {}).await;
    harness.service.people.set_autopilot(ben().id(), false).await.unwrap();
    assert!(ben_is_asked_after_adas_turn(&harness, game).await);

    harness.service.people.set_autopilot(ben().id(), true).await.unwrap();
    harness.script(game, &[1; 10]).await;
    harness.run_pending_work().await;
    harness.play_turn(&ben(), game).await;
    assert!(!ben_is_asked_after_adas_turn(&harness, game).await);
}

#[tokio::test]
async fn it_is_offered_once_and_never_to_someone_who_has_chosen() {
    let harness = Harness::new().await;
    let people = &harness.service.people;
    people.set_autopilot(ben().id(), true).await.unwrap();
    for (person, is_offered) in [(ada(), true), (ada(), false), (ben(), false)] {
        assert_eq!(people.take_autopilot_offer(person.id()).await, Ok(is_offered));
    }
    assert!(!people.preferences(ada().id()).await.unwrap().wants_autopilot());
    assert!(people.preferences(ben().id()).await.unwrap().wants_autopilot());
}
