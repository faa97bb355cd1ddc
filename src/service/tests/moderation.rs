use super::*;

#[tokio::test]
async fn moderators_reach_only_their_own_servers_games() {
    let club = Club::new().await;
    let (service, game) = (&club.service, club.duel().await);
    let foreign = Caller { server: Some(ServerId(2)), ..moderator() };
    for (caller, refusal) in [
        (ada(), ServiceError::NotModerator),
        (foreign.clone(), ServiceError::NoSuchGame),
        (in_dm(moderator()), ServiceError::NotInServer),
    ] {
        let computer = Holder::Computer(Level::Easy);
        for outcome in [
            service.end(&caller, game).await.err(),
            service.pause(&caller, game).await.err(),
            service.resume(&caller, game).await.err(),
            service.skip(&caller, game).await.err(),
            service.replace(&caller, game, Seat::Red, computer).await.err(),
            service.export(&caller, game).await.err(),
        ] {
            assert_eq!(outcome, Some(refusal.clone()));
        }
    }
    assert!(service.list(&foreign).await.unwrap().is_empty());
    assert_eq!(
        service.change_settings(&ada(), |_| {}).await.err(),
        Some(ServiceError::NotModerator)
    );
}

#[tokio::test]
async fn a_pause_stops_choices_and_keeps_the_time_that_was_left() {
    let mut club = Club::new().await;
    let game = club.duel().await;
    club.pass(HOUR * 10).await;
    club.service.pause(&moderator(), game).await.unwrap();
    assert_eq!(club.choose(&ada(), game, Choice::Roll).await.err(), Some(ServiceError::Paused));
    club.pass(DAY * 5).await;
    club.service.resume(&moderator(), game).await.unwrap();
    club.pass(HOUR * 9).await;

    let acts = [ServiceEvent::Paused, ServiceEvent::Resumed];
    assert_eq!(club.notes(game).await, acts);
    assert_eq!(
        club.notices(CHANNEL),
        acts.map(|act| Notification::Moderated { by: moderator().id(), act })
    );
    club.pass(HOUR * 5).await;
    assert!(club.get(game).await.waits_for(ben().id()));
}

#[tokio::test]
async fn a_replacement_gets_the_hand_and_the_call() {
    let club = Club::new().await;
    let game = club.duel().await;
    let before = club.get(game).await;
    let replace = async |seat, by: Caller| {
        club.service.replace(&moderator(), game, seat, Holder::Person(by.person)).await
    };
    assert_eq!(replace(Seat::Red, ben()).await.err(), Some(ServiceError::TheyAreSeated));
    assert_eq!(replace(Seat::Blue, cy()).await.err(), Some(ServiceError::EmptySeat));

    let after = replace(Seat::Red, cy()).await.unwrap();
    club.settle().await;
    assert_eq!(after.view(Seat::Red).unwrap().hand(), before.view(Seat::Red).unwrap().hand());
    assert_eq!(club.pings(CHANNEL), [[ada().id()], [cy().id()]]);
    assert_eq!(club.choose(&ada(), game, Choice::Roll).await.err(), Some(ServiceError::NotSeated));
}

#[tokio::test]
async fn a_skip_is_no_missed_turn() {
    let club = Club::new().await;
    let game = club.duel().await;
    club.service.skip(&moderator(), game).await.unwrap();
    club.settle().await;
    let stored = club.get(game).await;
    assert!(stored.waits_for(ben().id()));
    assert_eq!(stored.players[0].missed, 0);
}

#[tokio::test]
async fn an_ended_game_counts_for_nobody_and_exports_no_card() {
    let club = Club::new().await;
    let game = club.duel().await;
    assert_eq!(club.service.export(&moderator(), game).await.err(), Some(ServiceError::NotOver));
    club.choose(&ada(), game, Choice::Discard(FIREBALL)).await.unwrap();
    club.service.end(&moderator(), game).await.unwrap();
    club.settle().await;
    club.assert_shown(game).await;
    assert_eq!(club.service.stats(&ada(), ada().id()).await, Ok(None));
    assert_eq!(
        club.service.rematch(&ada(), game, "ludo").await.err(),
        Some(ServiceError::MayNotStart)
    );

    let export = String::from_utf8(club.service.export(&moderator(), game).await.unwrap()).unwrap();
    assert!(export.contains("turn-began") && export.contains("Ada"));
    assert!(!export.contains("fireball") && !export.contains("drew"), "{export}");
}

#[tokio::test]
async fn settings_say_who_may_start() {
    let club = Club::new().await;
    let with_role = Caller { roles: vec![RoleId(7)], ..ben() };
    for (starters, allowed) in [
        (Starters::Moderators, [true, false, false]),
        (Starters::Role(RoleId(7)), [true, true, false]),
        (Starters::Everyone, [true, true, true]),
    ] {
        club.service.change_settings(&moderator(), |s| s.starters = starters).await.unwrap();
        for (caller, allowed) in [moderator(), with_role.clone(), ada()].iter().zip(allowed) {
            assert_eq!(club.service.may_open(caller).await.is_ok(), allowed, "{starters:?}");
        }
    }
}
