//! Leaving a server or a game, losing a channel, and asking for too much.

use super::harness::{Harness, assert_contains};
use super::player::{click_and_read, pick_and_read, run_and_read};
use super::positions::{face_to_face, game_from_position, start_with_dice};
use crate::rules::layout::*;
use crate::standin::{Message, Route};

/// Ada against Bob, waiting for Ada, with everything delivered.
async fn duel() -> (Harness, Message) {
    let (harness, turn) =
        game_from_position(&start_with_dice(face_to_face(Class::Archer), &[])).await;
    harness.wait_for_delivery(harness.channel).await;
    (harness, turn)
}

#[tokio::test]
async fn someone_removed_from_the_server_cannot_play_on_from_their_dms() {
    for uses_command in [true, false] {
        let (harness, _) = duel().await;
        let ada = &harness.people[0];
        let hand = ada.wait_for(ada.dm(), |message| message.has_button("Act")).await;
        assert!(click_and_read(ada, &hand, "Act").await.has_button("Roll"));

        ada.leave(harness.server);
        let reply = if uses_command {
            run_and_read(ada, ada.dm(), "ludo roll", &[]).await
        } else {
            click_and_read(ada, &hand, "Act").await
        };
        assert_contains(reply.text(), "no longer on");
        harness.turn_message_when(|turn| turn.has_button("Claim")).await;
    }
}

#[tokio::test]
async fn a_player_or_a_moderator_moves_a_game_as_soon_as_its_channel_is_deleted() {
    for is_moderator in [false, true] {
        let (harness, _) = duel().await;
        let mover = if is_moderator { &harness.moderator } else { &harness.people[1] };
        let elsewhere = harness.discord.channel(harness.server);
        let healthy = run_and_read(mover, elsewhere, "ludo board", &[]).await;
        assert_contains(healthy.text(), &format!("<#{}>", harness.channel));
        assert!(harness.discord.messages(elsewhere).is_empty());

        harness.discord.delete_channel(harness.channel);
        run_and_read(mover, elsewhere, "ludo board", &[]).await;
        harness.turn_message_in(elsewhere, |turn| turn.has_button("Roll")).await;
    }
}

#[tokio::test]
async fn only_a_moderator_moves_a_healthy_game() {
    let (harness, _) = duel().await;
    let (elsewhere, game) = (harness.discord.channel(harness.server), [("game", "1")]);
    let refused = run_and_read(&harness.people[0], elsewhere, "ludo board", &game).await;
    assert_contains(refused.text(), "moderator");
    run_and_read(&harness.moderator, elsewhere, "ludo board", &game).await;
    harness.turn_message_in(elsewhere, |turn| turn.has_button("Roll")).await;
}

#[tokio::test]
async fn a_rival_learns_by_dm_where_a_game_went_and_can_move_it_on() {
    let (harness, _) = duel().await;
    let [ada, bob] = &harness.people[..] else { unreachable!() };
    let [hidden, shared] = [(); 2].map(|()| harness.discord.channel(harness.server));
    harness.discord.delete_channel(harness.channel);
    run_and_read(bob, hidden, "ludo board", &[]).await;
    ada.wait_for(ada.dm(), |hand| hand.content.contains(&format!("moved to <#{hidden}>"))).await;
    run_and_read(ada, shared, "ludo board", &[]).await;
    harness.turn_message_in(shared, |turn| turn.has_button("Roll")).await;
}

#[tokio::test]
async fn resigning_lets_go_of_the_game_everywhere() {
    let harness = Harness::with_game(&["ada", "bob", "cy"], 0).await;
    let (cy, channel) = (&harness.people[2], harness.channel);
    let hand = cy.wait_for(cy.dm(), |message| message.has_button("Act")).await;
    click_and_read(cy, &run_and_read(cy, channel, "ludo resign", &[]).await, "Yes").await;
    cy.wait_for(cy.dm(), |message| message.id == hand.id && message.text().contains("resigned"))
        .await;
    assert!(
        !run_and_read(cy, channel, "ludo games", &[]).await.text().contains(&channel.to_string())
    );
    assert!(!run_and_read(cy, channel, "ludo hand", &[]).await.has_button("Act"));
}

#[tokio::test]
async fn a_moderator_frees_a_seat_in_a_lobby() {
    let harness = Harness::new(&["ada"]).await;
    let lobby = harness.open_lobby(harness.channel, &[]).await;
    harness.people[0].click(&lobby, "Join").acknowledged().await;
    let lobby = harness.lobby_showing(harness.channel, "** · ada").await;
    let question = click_and_read(&harness.moderator, &lobby, "Free a seat").await;
    pick_and_read(&harness.moderator, &question, "ada").await;
    harness.lobby_showing(harness.channel, "4 free seats").await;
}

#[tokio::test]
async fn a_spectator_who_keeps_asking_for_the_board_gets_it_privately() {
    let (harness, _) = duel().await;
    let fan = harness.discord.member(harness.server, "fan");
    let before = harness.discord.calls(Route::CreateMessage);
    let mut private_boards = 0;
    for _ in 0..12 {
        private_boards +=
            run_and_read(&fan, harness.channel, "ludo board", &[]).await.attachments.len();
        harness.wait_for_delivery(harness.channel).await;
    }
    let posted = harness.discord.calls(Route::CreateMessage) - before;
    assert!(posted < 6 && posted + private_boards == 12, "{posted} and {private_boards}");
}

#[tokio::test]
async fn a_lobby_that_is_refused_for_flooding_gets_no_thread() {
    let harness = Harness::new(&["ada"]).await;
    let (ada, channel) = (&harness.people[0], harness.channel);
    let options = [("starters", "everyone"), ("threads", "true")];
    run_and_read(&harness.moderator, channel, "ludo-mod settings", &options).await;
    let mut opened = 0;
    for _ in 0..20 {
        let reply = run_and_read(ada, channel, "ludo new", &[]).await;
        opened += usize::from(reply.text().contains("The lobby is open"));
    }
    assert!((1..20).contains(&opened), "{opened}");
    assert_eq!(harness.discord.threads(channel).len(), opened);
}

#[tokio::test]
async fn autocomplete_has_an_allowance_of_its_own() {
    let mut harness = Harness::new(&["ada"]).await;
    harness.bot.env("LUDO_CLICKS_PER_MINUTE", "2").restart().await;
    let (ada, mut answered) = (&harness.people[0], 0);
    for _ in 0..10 {
        let found = ada.autocomplete(harness.channel, "ludo rules", &[("topic", "fire")]).await;
        answered += usize::from(!found.is_empty());
    }
    assert!((1..5).contains(&answered), "{answered}");
    assert!(run_and_read(ada, harness.channel, "ludo help", &[]).await.has_button("Privacy"));
}
