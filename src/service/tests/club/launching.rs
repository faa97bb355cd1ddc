use super::*;
use crate::service::launcher::{Entrant, Launcher, NewGame};

/// Makes `count` games of Ben as a Witch and Ada in one transaction, which it commits or drops.
async fn launch(harness: &Harness, count: usize, commit: bool) -> Vec<GameId> {
    let service = &harness.service;
    let launcher =
        Launcher::new(&service.clock, &service.metrics, Randomness::Seeded(1), Rules::first());
    let mut transaction = service.store.begin().await.unwrap();
    let mut games = Vec::new();
    for _ in 0..count {
        let new = NewGame {
            server: SERVER,
            channel: CLUB,
            in_thread: true,
            label: "#club".into(),
            format: Format::Quick,
            preset: None,
            pace: Pace::default(),
            entrants: vec![
                Entrant::Person(ben().person, Some(Class::Witch)),
                Entrant::Person(ada().person, None),
            ],
        };
        games.push(launcher.start(&mut transaction, new).await.unwrap());
    }
    if commit {
        transaction.commit().await.unwrap();
    }
    games
}

#[tokio::test]
async fn a_launched_game_exists_only_if_its_transaction_commits_and_gets_its_own_thread() {
    let mut harness = Harness::new().await;
    launch(&harness, 1, false).await;
    harness.settle().await;
    assert_eq!((harness.open_games().await.len(), harness.requests()), (0, 0));

    let game = launch(&harness, 1, true).await[0];
    harness.settle().await;
    let stored = harness.get(game).await;
    assert_eq!(stored.users(), [ben().id(), ada().id()]);
    assert_eq!(stored.players[0].sheet, Rules::first().ready_made(Class::Witch));
    assert_ne!(stored.location.channel, CLUB);
    assert_eq!(harness.thread_members(stored.location.channel), stored.users());
    assert_eq!(harness.pings(stored.location.channel).concat().len(), 1);
    harness.assert_shown(game).await;
}

#[tokio::test]
async fn many_games_begin_a_second_apart_and_no_deadline_runs_before_a_game_has_its_thread() {
    let mut harness = Harness::new().await;
    let games = launch(&harness, 30, true).await;
    let began = harness.service.clock.now();
    harness.run_pending_work().await;
    let seconds = harness.service.clock.now().since(began).as_secs() as usize;
    assert!(harness.fake.0.lock().threads.len() <= seconds + 10);

    harness.break_channel(CLUB, SendError::Retry);
    let last = games[29];
    for game in &games[1..29] {
        harness.service.moderation.end(&moderator(), *game).await.unwrap();
    }
    harness.run_after(DAY * 2).await;
    harness.repair_channels();
    harness.run_after(HOUR).await;
    harness.assert_shown(last).await;
    assert_eq!(harness.service_events(last).await, []);
    assert!(harness.fake.0.lock().threads.iter().all(|game| *game != games[28]));
}

#[tokio::test]
async fn a_thread_whose_answer_was_lost_is_found_after_a_restart() {
    let harness = Harness::new().await;
    let game = launch(&harness, 1, true).await[0];
    harness.fake.0.lock().unanswered.insert(CLUB);
    harness.run_pending_work().await;
    let mut harness = harness.restart_after(DAY).await;
    harness.settle().await;
    assert_eq!(harness.fake.0.lock().threads, [game]);
    harness.assert_shown(game).await;
}

#[tokio::test]
async fn without_threads_games_take_turns_in_the_channel_and_those_who_wait_are_told() {
    let mut harness = Harness::new().await;
    harness.fake.0.lock().refuses_threads = true;
    let games = launch(&harness, 2, true).await;
    harness.settle().await;
    assert_eq!(harness.service.games.in_channel(&ada(), CLUB).await.unwrap().id, games[0]);
    assert!(harness.get(games[1]).await.parked);
    assert_eq!(harness.notifications(dm(ada().id())), [Notification::Parked { user: ada().id() }]);

    harness.service.turns.resign(&ada(), games[0]).await.unwrap();
    harness.run_after(MINUTE * 10).await;
    let second = harness.service.games.in_channel(&ada(), CLUB).await.unwrap();
    assert_eq!((second.id, second.parked), (games[1], false));
}

#[tokio::test]
async fn nobody_is_added_to_a_thread_in_their_quiet_hours() {
    let mut harness = Harness::new().await;
    let hour = harness.service.clock.unix_millis() / 3_600_000;
    let [from, until] = [hour - 1, hour + 3].map(|hour| format!("{:02}:00", hour % 24));
    let people = &harness.service.people;
    people.set_quiet_hours(ada().id(), Some(&from), Some(&until), Some("UTC")).await.unwrap();
    let game = launch(&harness, 1, true).await[0];
    harness.settle().await;
    let thread = harness.get(game).await.location.channel;
    assert_eq!(harness.thread_members(thread), [ben().id()]);
    harness.run_after(HOUR * 3).await;
    assert_eq!(harness.thread_members(thread), [ben().id(), ada().id()]);
}
