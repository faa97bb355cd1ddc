use super::*;
use crate::rules::{IllegalSheet, Score};

#[tokio::test]
async fn a_lobby_refuses_what_makes_no_sense() {
    let harness = Harness::new().await;
    let service = &harness.service;
    assert_eq!(
        service.games.in_channel(&ada(), CHANNEL).await.err(),
        Some(ServiceError::NoGameHere)
    );
    assert_eq!(
        service.lobbies.open(&ada(), location(CHANNEL), None, None).await.err(),
        Some(ServiceError::MayNotStart)
    );

    let game = harness.lobby(CHANNEL, &[]).await;
    let second = service.lobbies.open(&moderator(), location(CHANNEL), None, None).await;
    assert_eq!(second.err(), Some(ServiceError::ChannelTaken));
    assert_eq!(service.lobbies.start(&moderator(), game).await.err(), Some(ServiceError::NoPerson));
    assert_eq!(
        service.lobbies.add_computer(&ada(), game, Level::Easy).await.err(),
        Some(ServiceError::NotHost)
    );

    service.lobbies.join(&ada(), game).await.unwrap();
    assert_eq!(service.lobbies.join(&ada(), game).await.err(), Some(ServiceError::AlreadySeated));
    assert_eq!(service.lobbies.start(&ada(), game).await.err(), Some(ServiceError::TooFew));
    assert_eq!(
        service.lobbies.remove_computer(&ada(), game, 0, 1).await.err(),
        Some(ServiceError::NotComputer)
    );
    assert_eq!(service.lobbies.cancel(&ada(), game).await.err(), Some(ServiceError::MayNotCancel));

    for _ in 0..3 {
        service.lobbies.add_computer(&ada(), game, Level::Easy).await.unwrap();
    }
    assert_eq!(service.lobbies.join(&ben(), game).await.err(), Some(ServiceError::Full));
    service.lobbies.remove_computer(&ada(), game, 1, 4).await.unwrap();
    assert_eq!(
        service.lobbies.remove_computer(&ada(), game, 1, 4).await.err(),
        Some(ServiceError::Stale)
    );
    service.lobbies.start(&ada(), game).await.unwrap();
    assert_eq!(service.lobbies.start(&ada(), game).await.err(), Some(ServiceError::Started));
}

#[tokio::test]
async fn seats_close_up_when_someone_leaves() {
    let harness = Harness::new().await;
    let game = harness.lobby(CHANNEL, &[ada(), ben(), cy()]).await;
    let stored = harness.service.lobbies.leave(&ada(), game).await.unwrap();
    assert_eq!(stored.seat_of(ben().id()), Some(Seat::Red));
    assert_eq!(stored.seat_of(cy().id()), Some(Seat::Yellow));
    assert!(harness.service.games.of_user(ada().id()).await.unwrap().is_empty());
}

#[tokio::test]
async fn a_party_and_standing_orders_carry_over_to_the_next_game() {
    let harness = Harness::new().await;
    let first = harness.lobby(CHANNEL, &[ada()]).await;
    let witch = Class::Witch.ready_made();
    harness.service.lobbies.set_party(&ada(), first, witch).await.unwrap();
    harness.service.turns.set_order(&ada(), first, Order::Tackle, Policy::Never).await.unwrap();

    let mut illegal = witch;
    illegal.scores[Score::Luck] = 3;
    let error = ServiceError::Sheet(IllegalSheet::Score { score: Score::Luck, value: 3 });
    assert_eq!(harness.service.lobbies.set_party(&ada(), first, illegal).await.err(), Some(error));

    let second = harness.lobby(ChannelId(101), &[ada(), ben()]).await;
    let stored = harness.service.lobbies.start(&ada(), second).await.unwrap();
    let view = stored.view(Seat::Red).unwrap();
    assert_eq!((view.party().sheet, view.orders().get(Order::Tackle)), (witch, Policy::Never));
}

#[tokio::test]
async fn newcomers_get_classes_that_nobody_at_the_table_has() {
    let harness = Harness::new().await;
    for channel in 100..104 {
        let people = [1, 2, 3, 4].map(|index| member(channel * 10 + index, "Newcomer"));
        let game = harness.lobby(ChannelId(channel), &people).await;
        let players = harness.get(game).await.players;
        for (index, player) in players.iter().enumerate() {
            assert!(players[..index].iter().all(|other| other.sheet.class != player.sheet.class));
        }
    }
}

#[tokio::test]
async fn limits_refuse_past_their_number() {
    let limits = Limits { games_per_server: 2, games_per_person: 1, clicks_per_minute: 2 };
    let mut harness = Harness::with(limits).await;
    let first = harness.lobby(CHANNEL, &[ada()]).await;
    let second = harness.lobby(ChannelId(101), &[]).await;
    assert_eq!(
        harness.service.lobbies.join(&ada(), second).await.err(),
        Some(ServiceError::PersonLimit(1))
    );
    assert_eq!(
        harness.service.lobbies.may_open(&moderator()).await.err(),
        Some(ServiceError::ServerLimit(2))
    );
    harness.service.lobbies.cancel(&moderator(), first).await.unwrap();
    harness.service.lobbies.join(&ada(), second).await.unwrap();
    harness.service.lobbies.may_open(&moderator()).await.unwrap();

    let clicks = [ada(), ada(), ada(), ben()]
        .map(|caller| harness.service.limiter.check_click_rate(caller.id()));
    assert_eq!(clicks, [Ok(()), Ok(()), Err(ServiceError::TooFast), Ok(())]);
    harness.advance(MINUTE);
    assert_eq!(harness.service.limiter.check_click_rate(ada().id()), Ok(()));
}

#[tokio::test]
async fn two_clicks_on_rematch_fill_one_lobby() {
    let harness = Harness::new().await;
    let game = harness.duel().await;
    let (ada, ben) = (ada(), ben());
    assert_eq!(
        harness.service.lobbies.rematch(&ada, game, "ludo").await.err(),
        Some(ServiceError::NotOver)
    );
    harness.service.turns.resign(&ben, game).await.unwrap();
    assert_eq!(
        harness.service.lobbies.rematch(&cy(), game, "ludo").await.err(),
        Some(ServiceError::MayNotStart)
    );

    let (one, other) = tokio::join!(
        harness.service.lobbies.rematch(&ada, game, "ludo"),
        harness.service.lobbies.rematch(&ben, game, "ludo")
    );
    assert_eq!(one.unwrap().id, other.unwrap().id);
    let lobby = harness.service.games.in_channel(&ada, CHANNEL).await.unwrap();
    assert_eq!((lobby.stage, lobby.players.len()), (Stage::Lobby, 2));
}

#[tokio::test]
async fn practice_has_no_deadline_and_no_audience() {
    let mut harness = Harness::new().await;
    let (ada, channel) = (in_dm(ada()), dm(ada().id()));
    let practise = async |service: &Service| {
        service.lobbies.practice(&ada, channel, Format::Quick, None, &[Level::Easy]).await
    };
    let game = practise(&harness.service).await.unwrap().id;
    assert_eq!(practise(&harness.service).await.err(), Some(ServiceError::Practising));

    harness.run_after(DAY * 30).await;
    let stored = harness.get(game).await;
    assert!(stored.waits_for(ada.id()));
    assert_eq!(stored.deadline(Seat::Red), None);
    assert_eq!(
        harness.service.games.get(&moderator(), game).await.err(),
        Some(ServiceError::NoSuchGame)
    );
    harness.assert_shown(game).await;
}

#[tokio::test]
async fn each_tip_comes_once_and_can_be_switched_off() {
    let harness = Harness::new().await;
    let tip = async |keys| harness.service.people.new_tip(ada().id(), keys).await.unwrap();
    assert_eq!(tip(&["star", "trap"]).await, Some(0));
    assert_eq!(tip(&["star", "trap"]).await, Some(1));
    assert_eq!(tip(&["star", "trap"]).await, None);
    harness.service.people.set_tips(ada().id(), false).await.unwrap();
    assert_eq!(tip(&["prison"]).await, None);
}

#[tokio::test]
async fn replays_are_rate_limited_however_they_are_asked_for() {
    let mut harness = Harness::new().await;
    let game = harness.duel().await;
    harness.service.turns.resign(&ben(), game).await.unwrap();
    // The allowance refills while this runs, so it may take more than twenty to use it up.
    let mut allowed = 0;
    while allowed < 100 {
        let outcome = match allowed {
            0 => harness.service.resend.turn_message(&cy(), location(CHANNEL)).await.map(drop),
            _ => harness.service.history.frames(&cy(), game).await.map(drop),
        };
        if outcome == Err(ServiceError::TooFast) {
            break;
        }
        outcome.unwrap();
        allowed += 1;
    }
    assert!((20..40).contains(&allowed), "{allowed}");
    harness.service.history.frames(&ada(), game).await.unwrap();
    harness.advance(MINUTE);
    harness.service.history.frames(&cy(), game).await.unwrap();
}
