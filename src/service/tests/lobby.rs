use super::*;
use crate::rules::{IllegalSheet, Score};

#[tokio::test]
async fn a_lobby_refuses_what_makes_no_sense() {
    let club = Club::new().await;
    let service = &club.service;
    assert_eq!(service.game_in(&ada(), CHANNEL).await.err(), Some(ServiceError::NoGameHere));
    assert_eq!(
        service.open(&ada(), location(CHANNEL), None, None).await.err(),
        Some(ServiceError::MayNotStart)
    );

    let game = club.lobby(CHANNEL, &[]).await;
    let second = service.open(&moderator(), location(CHANNEL), None, None).await;
    assert_eq!(second.err(), Some(ServiceError::ChannelTaken));
    assert_eq!(service.start(&moderator(), game).await.err(), Some(ServiceError::NoPerson));
    assert_eq!(
        service.add_computer(&ada(), game, Level::Easy).await.err(),
        Some(ServiceError::NotHost)
    );

    service.join(&ada(), game).await.unwrap();
    assert_eq!(service.join(&ada(), game).await.err(), Some(ServiceError::AlreadySeated));
    assert_eq!(service.start(&ada(), game).await.err(), Some(ServiceError::TooFew));
    assert_eq!(
        service.remove_computer(&ada(), game, 0, 1).await.err(),
        Some(ServiceError::NotComputer)
    );
    assert_eq!(service.cancel(&ada(), game).await.err(), Some(ServiceError::MayNotCancel));

    for _ in 0..3 {
        service.add_computer(&ada(), game, Level::Easy).await.unwrap();
    }
    assert_eq!(service.join(&ben(), game).await.err(), Some(ServiceError::Full));
    service.remove_computer(&ada(), game, 1, 4).await.unwrap();
    assert_eq!(service.remove_computer(&ada(), game, 1, 4).await.err(), Some(ServiceError::Stale));
    service.start(&ada(), game).await.unwrap();
    assert_eq!(service.start(&ada(), game).await.err(), Some(ServiceError::Started));
}

#[tokio::test]
async fn seats_close_up_when_someone_leaves() {
    let club = Club::new().await;
    let game = club.lobby(CHANNEL, &[ada(), ben(), cy()]).await;
    let stored = club.service.leave(&ada(), game).await.unwrap();
    assert_eq!(stored.seat_of(ben().id()), Some(Seat::Red));
    assert_eq!(stored.seat_of(cy().id()), Some(Seat::Yellow));
    assert!(club.service.games_of(ada().id()).await.unwrap().is_empty());
}

#[tokio::test]
async fn a_party_and_standing_orders_carry_over_to_the_next_game() {
    let club = Club::new().await;
    let first = club.lobby(CHANNEL, &[ada()]).await;
    let witch = Class::Witch.ready_made();
    club.service.set_party(&ada(), first, witch).await.unwrap();
    club.service.set_order(&ada(), first, Order::Tackle, Policy::Never).await.unwrap();

    let mut illegal = witch;
    illegal.scores[Score::Luck] = 3;
    let refusal = ServiceError::Sheet(IllegalSheet::Score { score: Score::Luck, value: 3 });
    assert_eq!(club.service.set_party(&ada(), first, illegal).await.err(), Some(refusal));

    let second = club.lobby(ChannelId(101), &[ada(), ben()]).await;
    let stored = club.service.start(&ada(), second).await.unwrap();
    let view = stored.view(Seat::Red).unwrap();
    assert_eq!((view.party().sheet, view.orders().get(Order::Tackle)), (witch, Policy::Never));
}

#[tokio::test]
async fn limits_refuse_past_their_number() {
    let limits = Limits { games_per_server: 2, games_per_person: 1, clicks_per_minute: 2 };
    let mut club = Club::with(limits).await;
    let first = club.lobby(CHANNEL, &[ada()]).await;
    let second = club.lobby(ChannelId(101), &[]).await;
    assert_eq!(club.service.join(&ada(), second).await.err(), Some(ServiceError::PersonLimit(1)));
    assert_eq!(club.service.may_open(&moderator()).await.err(), Some(ServiceError::ServerLimit(2)));
    club.service.cancel(&moderator(), first).await.unwrap();
    club.service.join(&ada(), second).await.unwrap();
    club.service.may_open(&moderator()).await.unwrap();

    let clicks = [ada(), ada(), ada(), ben()].map(|caller| club.service.admit(caller.id()));
    assert_eq!(clicks, [Ok(()), Ok(()), Err(ServiceError::TooFast), Ok(())]);
    club.advance(MINUTE);
    assert_eq!(club.service.admit(ada().id()), Ok(()));
}

#[tokio::test]
async fn two_clicks_on_rematch_fill_one_lobby() {
    let club = Club::new().await;
    let game = club.duel().await;
    let (ada, ben) = (ada(), ben());
    assert_eq!(club.service.rematch(&ada, game, "ludo").await.err(), Some(ServiceError::NotOver));
    club.service.resign(&ben, game).await.unwrap();
    assert_eq!(
        club.service.rematch(&cy(), game, "ludo").await.err(),
        Some(ServiceError::MayNotStart)
    );

    let (one, other) = tokio::join!(
        club.service.rematch(&ada, game, "ludo"),
        club.service.rematch(&ben, game, "ludo")
    );
    assert_eq!(one.unwrap().id, other.unwrap().id);
    let lobby = club.service.game_in(&ada, CHANNEL).await.unwrap();
    assert_eq!((lobby.stage, lobby.players.len()), (Stage::Lobby, 2));
}

#[tokio::test]
async fn practice_has_no_deadline_and_no_audience() {
    let mut club = Club::new().await;
    let (ada, channel) = (in_dm(ada()), dm(ada().id()));
    let practise = async |service: &Service| {
        service.practice(&ada, channel, Format::Quick, None, &[Level::Easy]).await
    };
    let game = practise(&club.service).await.unwrap().id;
    assert_eq!(practise(&club.service).await.err(), Some(ServiceError::Practising));

    club.pass(DAY * 30).await;
    let stored = club.get(game).await;
    assert!(stored.waits_for(ada.id()));
    assert_eq!(stored.deadline(Seat::Red), None);
    assert_eq!(club.service.game(&moderator(), game).await.err(), Some(ServiceError::NoSuchGame));
    club.assert_shown(game).await;
}

#[tokio::test]
async fn each_tip_comes_once_and_can_be_switched_off() {
    let club = Club::new().await;
    let tip = async |keys| club.service.new_tip(ada().id(), keys).await.unwrap();
    assert_eq!(tip(&["star", "trap"]).await, Some(0));
    assert_eq!(tip(&["star", "trap"]).await, Some(1));
    assert_eq!(tip(&["star", "trap"]).await, None);
    club.service.set_tips(ada().id(), false).await.unwrap();
    assert_eq!(tip(&["prison"]).await, None);
}

#[tokio::test]
async fn replays_are_rationed_however_they_are_asked_for() {
    let mut club = Club::new().await;
    let game = club.duel().await;
    club.service.resign(&ben(), game).await.unwrap();
    for _ in 0..10 {
        club.service.frames(&cy(), game).await.unwrap();
        club.service.show_board(&cy(), location(CHANNEL)).await.unwrap();
    }
    assert_eq!(club.service.frames(&cy(), game).await.err(), Some(ServiceError::TooFast));
    assert_eq!(
        club.service.show_board(&cy(), location(CHANNEL)).await.err(),
        Some(ServiceError::TooFast)
    );
    club.service.frames(&ada(), game).await.unwrap();
    club.advance(MINUTE);
    club.service.frames(&cy(), game).await.unwrap();
}
