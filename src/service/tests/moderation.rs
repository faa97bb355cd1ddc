use super::*;

#[tokio::test]
async fn moderators_reach_only_their_own_servers_games() {
    let harness = Harness::new().await;
    let (service, game) = (&harness.service, harness.duel().await);
    let foreign = Caller { server: Some(ServerId(2)), ..moderator() };
    for (caller, error) in [
        (ada(), ServiceError::NotModerator),
        (foreign.clone(), ServiceError::NoSuchGame),
        (in_dm(moderator()), ServiceError::NotInServer),
    ] {
        let computer = Holder::Computer(Level::Easy);
        for outcome in [
            service.moderation.end(&caller, game).await.err(),
            service.moderation.pause(&caller, game).await.err(),
            service.moderation.resume(&caller, game).await.err(),
            service.moderation.skip(&caller, game).await.err(),
            service.moderation.replace(&caller, game, Seat::Red, computer).await.err(),
            service.moderation.export(&caller, game).await.err(),
        ] {
            assert_eq!(outcome, Some(error.clone()));
        }
    }
    assert!(service.moderation.list(&foreign, 1).await.unwrap().games.is_empty());
    assert_eq!(
        service.settings.change(&ada(), |_| {}).await.err(),
        Some(ServiceError::NotModerator)
    );
}

#[tokio::test]
async fn a_pause_stops_choices_and_keeps_the_time_that_was_left() {
    let mut harness = Harness::new().await;
    let game = harness.duel().await;
    harness.run_after(HOUR * 10).await;
    harness.service.moderation.pause(&moderator(), game).await.unwrap();
    assert_eq!(harness.choose(&ada(), game, Choice::Roll).await.err(), Some(ServiceError::Paused));
    harness.run_after(DAY * 5).await;
    harness.service.moderation.resume(&moderator(), game).await.unwrap();
    harness.run_after(HOUR * 9).await;

    let acts = [ServiceEvent::Paused, ServiceEvent::Resumed];
    assert_eq!(harness.service_events(game).await, acts);
    assert_eq!(
        harness.notifications(CHANNEL),
        acts.map(|act| Notification::Moderated { by: moderator().id(), act })
    );
    harness.run_after(HOUR * 5).await;
    assert!(harness.get(game).await.waits_for(ben().id()));
}

#[tokio::test]
async fn a_replacement_gets_the_hand_and_the_ping() {
    let harness = Harness::new().await;
    let game = harness.duel().await;
    let before = harness.get(game).await;
    let replace = async |seat, by: Caller| {
        harness
            .service
            .moderation
            .replace(&moderator(), game, seat, Holder::Person(by.person))
            .await
    };
    assert_eq!(replace(Seat::Red, ben()).await.err(), Some(ServiceError::TheyAreSeated));
    assert_eq!(replace(Seat::Blue, cy()).await.err(), Some(ServiceError::EmptySeat));

    let after = replace(Seat::Red, cy()).await.unwrap();
    harness.run_pending_work().await;
    assert_eq!(after.view(Seat::Red).unwrap().hand(), before.view(Seat::Red).unwrap().hand());
    assert_eq!(harness.pings(CHANNEL), [[ada().id()], [cy().id()]]);
    assert_eq!(
        harness.choose(&ada(), game, Choice::Roll).await.err(),
        Some(ServiceError::NotSeated)
    );
}

#[tokio::test]
async fn a_skip_is_no_missed_turn() {
    let harness = Harness::new().await;
    let game = harness.duel().await;
    harness.service.moderation.skip(&moderator(), game).await.unwrap();
    harness.run_pending_work().await;
    let stored = harness.get(game).await;
    assert!(stored.waits_for(ben().id()));
    assert_eq!(stored.players[0].missed, 0);
}

#[tokio::test]
async fn an_ended_game_counts_for_nobody_and_exports_no_card() {
    let harness = Harness::new().await;
    let game = harness.duel().await;
    assert_eq!(
        harness.service.moderation.export(&moderator(), game).await.err(),
        Some(ServiceError::NotOver)
    );
    harness.choose(&ada(), game, Choice::Discard(FIREBALL)).await.unwrap();
    harness.service.moderation.end(&moderator(), game).await.unwrap();
    harness.run_pending_work().await;
    harness.assert_shown(game).await;
    assert_eq!(harness.service.results.stats(&ada(), ada().id()).await, Ok(None));
    assert_eq!(
        harness.service.lobbies.rematch(&ada(), game, "ludo").await.err(),
        Some(ServiceError::MayNotStart)
    );

    let export =
        String::from_utf8(harness.service.moderation.export(&moderator(), game).await.unwrap())
            .unwrap();
    assert!(export.contains("turn-began") && export.contains("Ada"));
    assert!(!export.contains("fireball") && !export.contains("drew"), "{export}");
}

#[tokio::test]
async fn settings_say_who_may_start() {
    let harness = Harness::new().await;
    let with_role = Caller { roles: vec![RoleId(7)], ..ben() };
    for (starters, allowed) in [
        (Starters::Moderators, [true, false, false]),
        (Starters::Role(RoleId(7)), [true, true, false]),
        (Starters::Everyone, [true, true, true]),
    ] {
        harness.service.settings.change(&moderator(), |s| s.starters = starters).await.unwrap();
        for (caller, allowed) in [moderator(), with_role.clone(), ada()].iter().zip(allowed) {
            assert_eq!(
                harness.service.lobbies.may_open(caller).await.is_ok(),
                allowed,
                "{starters:?}"
            );
        }
    }
}
