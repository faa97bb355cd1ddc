use super::*;
use crate::service::recovery::RestoreError;

impl Harness {
    /// Stores `state` in place of the game's snapshot, with a valid checksum.
    async fn overwrite(&self, game: GameId, state: &impl serde::Serialize) {
        let stored = self.get(game).await;
        let mut transaction = self.service.store.begin().await.unwrap();
        let now = self.service.clock.now();
        transaction.update_game(game, stored.version, stored.index(), state, now).await.unwrap();
        transaction.commit().await.unwrap();
    }

    async fn set_aside(&self, game: GameId) {
        self.service.store.set_aside(game, self.service.clock.now()).await.unwrap();
    }

    async fn prune_after_a_year(&mut self) {
        self.advance(DAY * 365);
        while self.service.timers.prune().await.unwrap() {}
    }
}

#[tokio::test]
async fn a_damaged_game_is_set_aside_alone_kept_and_restored_from_a_backup() {
    let mut harness = Harness::new().await;
    let (bad, good) =
        (harness.duel().await, harness.game_in(ChannelId(101), &[ada(), ben()], 0).await);
    let backup = harness.folder.path().join("backup.db");
    store::backup(&harness.folder.path().join("ludo.db"), &backup).await.unwrap();
    let backed_up = harness.get(bad).await;
    harness.play_turn(&ada(), bad).await;
    harness.run_pending_work().await;
    harness.service.store.damage(bad).await;

    let here = harness.service.games.in_channel(&ada(), CHANNEL).await;
    assert_eq!(here.err(), Some(ServiceError::SetAside(bad)));
    assert_eq!(harness.service.games.of_user(ada().id()).await.unwrap().len(), 1);
    harness.play_turn(&ada(), good).await;
    harness.prune_after_a_year().await;

    let recovery = &harness.service.recovery;
    assert!(matches!(recovery.restore(bad, None, None).await, Err(RestoreError::Unreadable(_))));
    let running = recovery.restore(good, None, Some(&backup)).await;
    assert!(matches!(running, Err(RestoreError::NotSetAside)));
    recovery.restore(bad, None, Some(&backup)).await.unwrap();
    harness.run_pending_work().await;
    assert_eq!(harness.get(bad).await.game, backed_up.game);
    assert_eq!(harness.pings(CHANNEL), [[ada().id()], [ben().id()], [ada().id()]]);
    harness.assert_shown(bad).await;
    assert_eq!(recovery.list().await.unwrap(), []);
    harness.play_turn(&ada(), bad).await;
}

#[tokio::test]
async fn a_game_whose_channel_was_taken_is_restored_in_another_with_its_full_time() {
    let mut harness = Harness::new().await;
    let game = harness.duel().await;
    harness.set_aside(game).await;
    harness.prune_after_a_year().await;
    let newer = harness.lobby(CHANNEL, &[]).await;

    let recovery = &harness.service.recovery;
    assert_eq!(recovery.list().await.unwrap()[0].channel_taken_by, Some(newer));
    let in_place = recovery.restore(game, None, None).await;
    assert!(matches!(in_place, Err(RestoreError::ChannelTaken(other)) if other == newer));
    recovery.restore(game, Some(ChannelId(101)), None).await.unwrap();
    harness.run_after(HOUR * 23).await;
    assert_eq!(harness.pings(ChannelId(101)), [[ada().id()]]);
    assert_eq!(harness.service_events(game).await, []);
    harness.run_after(HOUR).await;
    assert_eq!(harness.service_events(game).await, [ServiceEvent::TimedOut(Seat::Red)]);
}

#[tokio::test]
async fn a_game_that_version_0_1_0_set_aside_outlives_its_finished_games() {
    let mut harness = Harness::new().await;
    let (game, over) =
        (harness.duel().await, harness.game_in(ChannelId(101), &[ada(), ben()], 0).await);
    harness.service.turns.resign(&ada(), over).await.unwrap();
    harness.set_aside(game).await;
    harness.service.store.undo_second_migration().await;
    harness = harness.restart_after(MINUTE).await;
    assert_eq!(harness.service.privacy.forget(ada().id()).await, Ok(1));

    harness.prune_after_a_year().await;
    assert_eq!(harness.service.games.load(over).await.err(), Some(ServiceError::NoSuchGame));
    let listed = harness.service.recovery.list().await.unwrap();
    assert!(
        matches!(listed[..], [SetAsideGame { id, state: Ok(Stage::Playing), .. }] if id == game)
    );
    harness.service.recovery.restore(game, None, None).await.unwrap();
    harness.play_turn(&ada(), game).await;
}

#[tokio::test]
async fn asking_for_the_turn_message_restores_a_game_that_can_be_read_again() {
    let harness = Harness::new().await;
    let game = harness.duel().await;
    harness.set_aside(game).await;
    assert_eq!(harness.service.games.of_user(ada().id()).await.unwrap().len(), 0);

    harness.service.resend.turn_message(&ada(), location(CHANNEL)).await.unwrap();
    assert_eq!(harness.service.games.of_user(ada().id()).await.unwrap().len(), 1);
    assert_eq!(harness.service.recovery.list().await.unwrap(), []);
}

#[tokio::test]
async fn only_a_game_that_is_set_aside_can_be_deleted() {
    let harness = Harness::new().await;
    let game = harness.duel().await;
    assert!(matches!(harness.service.recovery.delete(game).await, Err(RestoreError::NotSetAside)));
    harness.set_aside(game).await;
    harness.service.recovery.delete(game).await.unwrap();
    assert_eq!(harness.service.games.load(game).await.err(), Some(ServiceError::NoSuchGame));
}

#[tokio::test]
async fn a_game_of_an_unknown_edition_keeps_its_channel_and_is_never_deleted() {
    let mut harness = Harness::new().await;
    let game = harness.duel().await;
    let mut state = serde_json::to_value(harness.get(game).await).unwrap();
    state["rules"] = serde_json::json!({ "edition": 500 });
    harness.overwrite(game, &state).await;

    let newer = Some(ServiceError::NeedsNewerVersion(game));
    assert_eq!(harness.service.games.in_channel(&ada(), CHANNEL).await.err(), newer);
    assert_eq!(harness.service.privacy.forget(ada().id()).await, Ok(1));
    harness.prune_after_a_year().await;
    assert_eq!(harness.service.games.load(game).await.err(), newer);
    assert_eq!(harness.service.store.open_game_in(CHANNEL).await.unwrap(), Some(game));
}
