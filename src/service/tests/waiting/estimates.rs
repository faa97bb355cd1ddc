use super::*;
use crate::rules::{Letter, Place};

/// Ada beats Ben after `length`.
async fn finish_a_game(harness: &mut Harness, length: Duration) {
    let game = harness.duel().await;
    harness.advance(length);
    let door = Seat::Red.space(Seat::DOOR);
    let about_to_win = |scenario: &mut Scenario| {
        scenario.position[Seat::Red].pieces[Letter::A].place = Place::Pathway(door);
        scenario.position[Seat::Red].pieces[Letter::B].place = Place::Yard;
    };
    harness.replace_game(game, about_to_win).await;
    harness.script(game, &[1]).await;
    harness.play_turn(&ada(), game).await;
    assert_eq!(harness.get(game).await.stage, Stage::Over(EndReason::Played));
}

#[tokio::test]
async fn from_three_games_on_the_estimate_is_the_median_of_the_servers_own_at_a_similar_pace() {
    let mut harness = Harness::new().await;
    for (channel, days) in (200..).zip([30, 2, 9]) {
        let lobby = harness.lobby(ChannelId(channel), &[]).await;
        assert_eq!(harness.get(lobby).await.server_wait, None);
        finish_a_game(&mut harness, DAY * days).await;
    }
    let lobby = harness.lobby(CHANNEL, &[]).await;
    let stored = harness.get(lobby).await;
    assert_eq!(stored.server_wait.map(|wait| wait.games), Some(3));
    assert_eq!([2, 4].map(|people| stored.likely_length(people)), [Some(DAY * 9), Some(DAY * 18)]);

    let lobbies = &harness.service.lobbies;
    let refused = lobbies.set_live_pace(&ada(), lobby, true).await;
    assert_eq!(refused.err(), Some(ServiceError::MayNotSetPace));
    let live = lobbies.set_live_pace(&moderator(), lobby, true).await.unwrap();
    assert_eq!((live.pace, live.server_wait), (Some(Pace::LIVE), None));
    let slow = lobbies.set_live_pace(&moderator(), lobby, false).await.unwrap();
    assert_eq!((slow.pace, slow.server_wait), (stored.pace, stored.server_wait));
}

#[tokio::test]
async fn the_live_pace_is_refused_if_someone_joined_a_while_ago() {
    let mut harness = Harness::new().await;
    let lobby = harness.lobby(CHANNEL, &[ada()]).await;
    harness.advance(HOUR);
    let refused = harness.service.lobbies.set_live_pace(&moderator(), lobby, true).await;
    assert_eq!(refused.err(), Some(ServiceError::MayBeOffline(ada().id())));
}
