//! One person cannot flood a channel, and no request costs more as games grow in number or length.

use super::*;

impl Harness {
    /// How many snapshots `work` decodes.
    async fn games_read_by<T>(&self, work: impl Future<Output = T>) -> (u64, T) {
        let before = self.service.metrics.games_read.get();
        let outcome = work.await;
        (self.service.metrics.games_read.get() - before, outcome)
    }
}

#[tokio::test]
async fn spectators_share_a_few_reposts_and_cannot_use_up_a_players() {
    let mut harness = Harness::new().await;
    harness.duel().await;
    for id in 100..160 {
        harness.service.resend.turn_message(&member(id, "Fan"), location(CHANNEL)).await.ok();
        harness.run_pending_work().await;
    }
    // One more is allowed for each minute that this takes.
    let reposts = harness.turn_messages(CHANNEL).len() - 1;
    assert!((3..6).contains(&reposts), "{reposts}");
    harness.service.resend.turn_message(&ada(), location(CHANNEL)).await.unwrap();
    harness.advance(MINUTE);
    harness.service.resend.turn_message(&cy(), location(CHANNEL)).await.unwrap();
}

#[tokio::test]
async fn opening_and_closing_rematches_is_rate_limited() {
    let harness = Harness::new().await;
    let game = harness.duel().await;
    harness.service.turns.resign(&ben(), game).await.unwrap();
    let lobbies = &harness.service.lobbies;
    let mut opened = 0;
    while let Ok(lobby) = lobbies.rematch(&ben(), game, "ludo").await {
        lobbies.cancel(&ben(), lobby.id).await.unwrap();
        opened += 1;
        assert!(opened < 30);
    }
    assert!(opened >= 10, "{opened}");
}

#[tokio::test]
async fn going_away_and_coming_back_is_rate_limited() {
    let harness = Harness::new().await;
    let game = harness.duel().await;
    let mut changes = 0;
    while harness.service.seats.set_away(&ben(), Some(game), changes % 2 == 0).await.is_ok() {
        changes += 1;
        assert!(changes < 30);
    }
    assert!(changes >= 10, "{changes}");
}

#[tokio::test]
async fn finding_the_servers_of_a_person_decodes_no_game() {
    let harness = Harness::new().await;
    for channel in 200..203 {
        harness.lobby(ChannelId(channel), &[ada()]).await;
    }
    let search = harness.service.games.servers_of_user(ada().id());
    let (read, servers) = harness.games_read_by(search).await;
    assert_eq!((read, servers.unwrap()), (0, vec![SERVER]));
}

#[tokio::test]
async fn attempts_to_practise_are_rate_limited() {
    let harness = Harness::new().await;
    let mut attempts = 0;
    while harness.service.lobbies.may_practise(&ada()).await.is_ok() {
        attempts += 1;
        assert!(attempts < 60);
    }
    assert!(attempts >= 20, "{attempts}");
}

#[tokio::test]
async fn lists_and_searches_decode_only_the_games_that_they_return() {
    let harness = Harness::new().await;
    let mut all = Vec::new();
    for channel in 200..240 {
        all.push(harness.lobby(ChannelId(channel), &[ada()]).await);
    }
    let waits_for_ben = harness.game_in(ChannelId(300), &[ben(), ada()], 0).await;
    let waits_for_ada = harness.duel().await;
    all.extend([waits_for_ben, waits_for_ada]);

    let (moderator, mut listed) = (moderator(), Vec::new());
    for page in 1..=4 {
        let (read, list) =
            harness.games_read_by(harness.service.moderation.list(&moderator, page)).await;
        let list = list.unwrap();
        assert_eq!((read, list.pages, list.total), (list.games.len() as u64, 4, 42));
        listed.extend(list.games.iter().map(|stored| stored.id));
    }
    assert_eq!(listed, all);

    for (filter, most, expected) in [
        (GameFilter::Waiting, 3, vec![waits_for_ada]),
        (GameFilter::Started, 3, vec![waits_for_ada, waits_for_ben]),
        (GameFilter::All, 1, vec![waits_for_ada]),
        (GameFilter::OnServer(ServerId(2)), 3, vec![]),
        (GameFilter::Practice, 3, vec![]),
    ] {
        let search = harness.service.games.first_of_user(ada().id(), filter, most);
        let (read, found) = harness.games_read_by(search).await;
        let found: Vec<_> = found.unwrap().iter().map(|stored| stored.id).collect();
        assert_eq!((read, found), (expected.len() as u64, expected), "{filter:?}");
    }
}

#[tokio::test]
async fn the_history_read_for_an_absent_player_stops_growing() {
    let harness = Harness::new().await;
    let game = harness.duel().await;
    let mut sizes = Vec::new();
    for _ in 0..2 {
        for _ in 0..260 {
            let pass_time = harness.service.games.commit(game, |update| {
                update.service_events.push(ServiceEvent::Undone(Seat::Red));
                Ok(())
            });
            pass_time.await.unwrap();
        }
        let stored = harness.get(game).await;
        let for_messages = stored.entries - stored.recap_from(&stored.players[1]);
        sizes
            .push((for_messages, harness.service.history.recap(&ben(), game).await.unwrap().len()));
    }
    assert_eq!(sizes[0], sizes[1]);
}
