//! A game stays with the people who belong in it.

use super::*;
use crate::rules::Prompt;

const HIDDEN: ChannelId = ChannelId(101);

impl Harness {
    /// A game of Ada and Ben that waits for Ben, and is parked although its channel works again.
    async fn parked_duel(&self) -> GameId {
        let game = self.duel().await;
        self.break_channel(CHANNEL, SendError::Lost);
        self.play_turn(&ada(), game).await;
        self.run_pending_work().await;
        self.repair_channels();
        assert!(self.get(game).await.parked);
        game
    }

    async fn move_game(&self, caller: &Caller, game: GameId, to: ChannelId) -> Result<()> {
        self.service.moves.move_game(caller, game, location(to), None).await?;
        self.run_pending_work().await;
        Ok(())
    }

    async fn games_of(&self, caller: &Caller) -> Vec<GameId> {
        let games = self.service.games.of_user(caller.id()).await.unwrap();
        games.iter().map(|stored| stored.id).collect()
    }
}

#[tokio::test]
async fn someone_who_left_loses_all_that_servers_games_until_they_come_back_there() {
    let harness = Harness::new().await;
    let (game, lobby) = (harness.duel().await, harness.lobby(HIDDEN, &[ada(), ben()]).await);
    let seats = &harness.service.seats;
    seats.mark_left_server(SERVER, ada().id()).await.unwrap();

    assert_eq!(harness.games_of(&ada()).await, []);
    assert_eq!(harness.get(lobby).await.users(), [ben().id()]);
    assert_eq!(
        seats.set_away(&in_dm(ada()), Some(game), false).await,
        Err(ServiceError::LeftServer)
    );
    assert_eq!(seats.set_away(&in_dm(ada()), None, false).await, Ok(0));
    let claimed = seats.claim(&in_dm(ada()), game, Seat::Red).await;
    assert_eq!(claimed.err(), Some(ServiceError::LeftServer));

    assert_eq!(seats.set_away(&ada(), Some(game), false).await, Ok(1));
    assert_eq!(harness.games_of(&ada()).await, [game]);
}

#[tokio::test]
async fn a_servers_lobby_cannot_be_changed_or_opened_from_a_dm() {
    let harness = Harness::new().await;
    let (game, lobby) = (harness.duel().await, harness.lobby(HIDDEN, &[ada(), ben()]).await);
    harness.service.turns.resign(&ben(), game).await.unwrap();
    let lobbies = &harness.service.lobbies;
    assert_eq!(lobbies.start(&in_dm(ada()), lobby).await.err(), Some(ServiceError::NotInServer));
    let rematch = lobbies.rematch(&in_dm(ada()), game, "ludo").await;
    assert_eq!(rematch.err(), Some(ServiceError::NotInServer));
}

#[tokio::test]
async fn a_rival_is_told_of_a_move_and_can_undo_it_until_they_play_there() {
    let harness = Harness::new().await;
    let game = harness.parked_duel().await;
    assert_eq!(harness.move_game(&cy(), game, HIDDEN).await, Err(ServiceError::MayNotMove));
    let sent_to_ben = async || harness.service.store.dm_record(ben().id()).await.unwrap().sent;
    let before = sent_to_ben().await;
    harness.move_game(&ada(), game, HIDDEN).await.unwrap();
    assert_eq!(sent_to_ben().await, before + 1);

    // Playing from a DM does not show that he sees the new channel.
    harness.play_turn(&in_dm(ben()), game).await;
    harness.move_game(&ben(), game, CHANNEL).await.unwrap();
    harness.assert_shown(game).await;
    assert_eq!(harness.move_game(&ben(), game, HIDDEN).await, Err(ServiceError::MayNotMove));
    harness.play_turn(&ada(), game).await;
    assert_eq!(harness.move_game(&ada(), game, HIDDEN).await, Err(ServiceError::MayNotMove));
}

#[tokio::test]
async fn a_move_by_a_moderator_with_no_seat_is_announced_and_final() {
    let harness = Harness::new().await;
    let game = harness.parked_duel().await;
    harness.move_game(&ada(), game, HIDDEN).await.unwrap();
    harness.move_game(&moderator(), game, CHANNEL).await.unwrap();
    let announcement = Notification::Moderated { by: moderator().id(), act: ServiceEvent::Moved };
    assert!(harness.notifications(CHANNEL).contains(&announcement));
    for player in [ada(), ben()] {
        assert_eq!(harness.move_game(&player, game, HIDDEN).await, Err(ServiceError::MayNotMove));
    }
}

#[tokio::test]
async fn resigning_frees_a_place_under_the_limit_and_ends_the_hand() {
    let harness = Harness::with(Limits { games_per_person: 1, ..Limits::default() }).await;
    let game = harness.game_in(CHANNEL, &[ada(), ben(), cy()], 0).await;
    harness.service.turns.resign(&cy(), game).await.unwrap();
    harness.run_pending_work().await;
    assert_eq!(harness.messages(dm(cy().id()))[0].edits, 1);
    let next = harness.lobby(HIDDEN, &[cy()]).await;
    assert_eq!(harness.games_of(&cy()).await, [next]);
    assert_eq!(harness.games_of(&ada()).await, [game]);
}

#[tokio::test]
async fn a_resignation_under_version_0_1_0_also_lets_go_of_the_game() {
    let harness = Harness::new().await;
    let game = harness.game_in(CHANNEL, &[ada(), ben(), cy()], 0).await;
    harness.service.turns.resign(&cy(), game).await.unwrap();
    harness.service.store.undo_second_migration().await;
    let harness = harness.restart_after(MINUTE).await;
    assert_eq!(harness.games_of(&cy()).await, []);
    assert_eq!(harness.service.store.count_open_games_of(cy().id()).await.unwrap(), 0);
    for (person, waiting) in [(ada(), 1), (ben(), 0)] {
        let games = harness.service.games.first_of_user(person.id(), GameFilter::Waiting, 5);
        assert_eq!(games.await.unwrap().len(), waiting);
    }
}

#[tokio::test]
async fn picking_a_class_seats_a_newcomer_in_one_change() {
    let harness = Harness::new().await;
    let game = harness.lobby(CHANNEL, &[ada()]).await;
    let (before, witch) = (harness.get(game).await.version, Class::Witch.ready_made());
    let stored = harness.service.lobbies.set_party(&ben(), game, witch).await.unwrap();
    assert_eq!((stored.version, stored.player_of(ben().id()).unwrap().sheet), (before + 1, witch));
}

#[tokio::test]
async fn only_the_host_or_a_moderator_frees_a_seat() {
    let harness = Harness::new().await;
    let game = harness.lobby(CHANNEL, &[ada(), ben()]).await;
    let lobbies = &harness.service.lobbies;
    let refused = lobbies.unseat(&ada(), game, ben().id()).await;
    assert_eq!(refused.err(), Some(ServiceError::MayNotCancel));
    let host = Caller { moderator: false, ..moderator() };
    assert_eq!(lobbies.unseat(&host, game, ada().id()).await.unwrap().users(), [ben().id()]);
    assert_eq!(lobbies.unseat(&host, game, ada().id()).await.err(), Some(ServiceError::Stale));
}

#[tokio::test]
async fn a_window_that_comes_again_has_its_whole_time_again() {
    let mut harness = Harness::new().await;
    let game = harness.duel().await;
    harness.service.turns.set_order(&ada(), game, Order::Night, Policy::Ask).await.unwrap();
    for person in [ada(), ben()] {
        harness.play_turn(&person, game).await;
        harness.run_pending_work().await;
    }
    let first = harness.get(game).await;
    assert!(first.awaited().eq([(Seat::Red, Prompt::Night)]));

    harness.advance(HOUR);
    let repeat = harness.service.games.commit(game, |update| {
        update.apply_own(Seat::Red, Choice::Night(crate::rules::NightAction::Sleep))?;
        // As when a second attack opens the same window as the first.
        update.stored.game.clone_from(&first.game);
        Ok(())
    });
    let second = repeat.await.unwrap().stored;
    assert!(
        second.deadline(Seat::Red).unwrap() >= first.deadline(Seat::Red).unwrap() + HOUR.as_secs()
    );
}
