use super::*;
use crate::rules::{IllegalSheet, Score};

#[tokio::test]
async fn a_lobby_refuses_what_makes_no_sense() {
    let club = Club::new().await;
    let table = &club.table;
    assert_eq!(table.sitting_in(&ada(), CHANNEL).await.err(), Some(Refusal::NoGameHere));
    assert_eq!(
        table.open(&ada(), venue(CHANNEL), None, None).await.err(),
        Some(Refusal::MayNotStart)
    );

    let game = club.lobby(CHANNEL, &[]).await;
    let second = table.open(&moderator(), venue(CHANNEL), None, None).await;
    assert_eq!(second.err(), Some(Refusal::ChannelTaken));
    assert_eq!(table.start(&moderator(), game).await.err(), Some(Refusal::NoPerson));
    assert_eq!(table.add_computer(&ada(), game, Level::Easy).await.err(), Some(Refusal::NotHost));

    table.join(&ada(), game).await.unwrap();
    assert_eq!(table.join(&ada(), game).await.err(), Some(Refusal::AlreadySeated));
    assert_eq!(table.start(&ada(), game).await.err(), Some(Refusal::TooFew));
    assert_eq!(table.remove_computer(&ada(), game, 0, 1).await.err(), Some(Refusal::NotComputer));
    assert_eq!(table.cancel(&ada(), game).await.err(), Some(Refusal::MayNotCancel));

    for _ in 0..3 {
        table.add_computer(&ada(), game, Level::Easy).await.unwrap();
    }
    assert_eq!(table.join(&ben(), game).await.err(), Some(Refusal::Full));
    table.remove_computer(&ada(), game, 1, 4).await.unwrap();
    assert_eq!(table.remove_computer(&ada(), game, 1, 4).await.err(), Some(Refusal::Stale));
    table.start(&ada(), game).await.unwrap();
    assert_eq!(table.start(&ada(), game).await.err(), Some(Refusal::Started));
}

#[tokio::test]
async fn seats_close_up_when_someone_leaves() {
    let club = Club::new().await;
    let game = club.lobby(CHANNEL, &[ada(), ben(), cy()]).await;
    let sitting = club.table.leave(&ada(), game).await.unwrap();
    assert_eq!(sitting.seat_of(ben().id()), Some(Seat::Red));
    assert_eq!(sitting.seat_of(cy().id()), Some(Seat::Yellow));
    assert!(club.table.games_of(ada().id()).await.unwrap().is_empty());
}

#[tokio::test]
async fn a_party_and_standing_orders_carry_over_to_the_next_game() {
    let club = Club::new().await;
    let first = club.lobby(CHANNEL, &[ada()]).await;
    let witch = Class::Witch.ready_made();
    club.table.set_party(&ada(), first, witch).await.unwrap();
    club.table.set_order(&ada(), first, Order::Tackle, Policy::Never).await.unwrap();

    let mut illegal = witch;
    illegal.scores[Score::Luck] = 3;
    let refusal = Refusal::Sheet(IllegalSheet::Score { score: Score::Luck, value: 3 });
    assert_eq!(club.table.set_party(&ada(), first, illegal).await.err(), Some(refusal));

    let second = club.lobby(ChannelId(101), &[ada(), ben()]).await;
    let sitting = club.table.start(&ada(), second).await.unwrap();
    let view = sitting.view(Seat::Red).unwrap();
    assert_eq!((view.party().sheet, view.orders().get(Order::Tackle)), (witch, Policy::Never));
}

#[tokio::test]
async fn limits_refuse_past_their_number() {
    let limits = Limits { games_per_server: 2, games_per_person: 1, clicks_per_minute: 2 };
    let mut club = Club::with(limits).await;
    let first = club.lobby(CHANNEL, &[ada()]).await;
    let second = club.lobby(ChannelId(101), &[]).await;
    assert_eq!(club.table.join(&ada(), second).await.err(), Some(Refusal::PersonLimit(1)));
    assert_eq!(club.table.may_open(&moderator()).await.err(), Some(Refusal::ServerLimit(2)));
    club.table.cancel(&moderator(), first).await.unwrap();
    club.table.join(&ada(), second).await.unwrap();
    club.table.may_open(&moderator()).await.unwrap();

    let clicks = [ada(), ada(), ada(), ben()].map(|caller| club.table.admit(caller.id()));
    assert_eq!(clicks, [Ok(()), Ok(()), Err(Refusal::TooFast), Ok(())]);
    club.advance(MINUTE);
    assert_eq!(club.table.admit(ada().id()), Ok(()));
}

#[tokio::test]
async fn two_clicks_on_rematch_fill_one_lobby() {
    let club = Club::new().await;
    let game = club.duel().await;
    let (ada, ben) = (ada(), ben());
    assert_eq!(club.table.rematch(&ada, game, "ludo").await.err(), Some(Refusal::NotOver));
    club.table.resign(&ben, game).await.unwrap();
    assert_eq!(club.table.rematch(&cy(), game, "ludo").await.err(), Some(Refusal::MayNotStart));

    let (one, other) = tokio::join!(
        club.table.rematch(&ada, game, "ludo"),
        club.table.rematch(&ben, game, "ludo")
    );
    assert_eq!(one.unwrap().id, other.unwrap().id);
    let lobby = club.table.sitting_in(&ada, CHANNEL).await.unwrap();
    assert_eq!((lobby.stage, lobby.players.len()), (Stage::Lobby, 2));
}

#[tokio::test]
async fn practice_has_no_deadline_and_no_audience() {
    let mut club = Club::new().await;
    let (ada, channel) = (in_dm(ada()), dm(ada().id()));
    let practise = async |table: &Table| {
        table.practice(&ada, channel, Format::Quick, None, &[Level::Easy]).await
    };
    let game = practise(&club.table).await.unwrap().id;
    assert_eq!(practise(&club.table).await.err(), Some(Refusal::Practising));

    club.pass(DAY * 30).await;
    let sitting = club.get(game).await;
    assert!(sitting.waits_for(ada.id()));
    assert_eq!(sitting.deadline(Seat::Red), None);
    assert_eq!(club.table.sitting(&moderator(), game).await.err(), Some(Refusal::NoSuchGame));
    club.assert_shown(game).await;
}

#[tokio::test]
async fn each_tip_comes_once_and_can_be_switched_off() {
    let club = Club::new().await;
    let tip = async |keys| club.table.new_tip(ada().id(), keys).await.unwrap();
    assert_eq!(tip(&["star", "trap"]).await, Some(0));
    assert_eq!(tip(&["star", "trap"]).await, Some(1));
    assert_eq!(tip(&["star", "trap"]).await, None);
    club.table.set_tips(ada().id(), false).await.unwrap();
    assert_eq!(tip(&["prison"]).await, None);
}

#[tokio::test]
async fn replays_are_rationed_however_they_are_asked_for() {
    let mut club = Club::new().await;
    let game = club.duel().await;
    club.table.resign(&ben(), game).await.unwrap();
    for _ in 0..10 {
        club.table.frames(&cy(), game).await.unwrap();
        club.table.show_board(&cy(), venue(CHANNEL)).await.unwrap();
    }
    assert_eq!(club.table.frames(&cy(), game).await.err(), Some(Refusal::TooFast));
    assert_eq!(club.table.show_board(&cy(), venue(CHANNEL)).await.err(), Some(Refusal::TooFast));
    club.table.frames(&ada(), game).await.unwrap();
    club.advance(MINUTE);
    club.table.frames(&cy(), game).await.unwrap();
}
