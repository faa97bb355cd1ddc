//! The lobby: joining a game, and choosing a party.

use super::harness::{Harness, assert_contains};
use super::player::{click_and_read, pick_and_read, run_and_read};
use super::positions::{game_from_position, red_about_to_win};
use crate::rules::layout::*;

#[tokio::test]
async fn a_lobby_shows_its_settings_and_each_click_fills_one_seat() {
    let harness = Harness::new(&["ada", "bob"]).await;
    let [ada, bob] = &harness.people[..] else { unreachable!() };
    let lobby =
        harness.open_lobby(harness.channel, &[("format", "standard"), ("pace", "1d 12h")]).await;
    for words in ["Standard game", "1 day 12 hours", "Expected length", "4 free seats"] {
        assert_contains(lobby.text(), words);
    }
    assert_contains(click_and_read(bob, &lobby, "Start").await.text(), "Join first");

    ada.pick(&lobby, &["Witch"]).acknowledged().await;
    harness.lobby_showing(harness.channel, "ada · Witch").await;
    assert_contains(click_and_read(ada, &lobby, "Join").await.text(), "already have a seat");
    assert_contains(click_and_read(ada, &lobby, "Start").await.text(), "at least two");
    for free in ["2 free seats", "1 free seat", "**Blue**"] {
        ada.click(&lobby, "Add computer").acknowledged().await;
        harness.lobby_showing(harness.channel, free).await;
    }
    assert_contains(click_and_read(bob, &lobby, "Join").await.text(), "seats are taken");

    let green = click_and_read(
        ada,
        &harness.lobby_showing(harness.channel, "**Blue**").await,
        "Set up computers",
    )
    .await;
    let green = click_and_read(ada, &green, "Easy").await;
    let green = pick_and_read(ada, &green, "Witch").await;
    harness.lobby_showing(harness.channel, "**Green** · Computer (easy) · Witch").await;
    let blue = click_and_read(ada, &green, "Set up Blue").await;
    click_and_read(ada, &blue, "Remove").await;
    harness.lobby_showing(harness.channel, "1 free seat").await;

    ada.click(&lobby, "Start").acknowledged().await;
    harness.turn_message().await;
    assert_contains(click_and_read(bob, &lobby, "Join").await.text(), "already started");
    let game = harness.stored_game(harness.channel).await;
    assert_eq!((game.position().format, game.position().seats().count()), (Format::Standard, 3));
}

#[tokio::test]
async fn the_party_builder_explains_an_illegal_party_and_remembers_a_saved_one() {
    let harness = Harness::new(&["ada"]).await;
    let ada = &harness.people[0];
    let lobby = harness.open_lobby(harness.channel, &[]).await;
    ada.pick(&lobby, &["Archer"]).acknowledged().await;
    harness.lobby_showing(harness.channel, "ada · Archer").await;

    // The ready-made Archer's scores already add up to the most that is allowed.
    let builder = click_and_read(ada, &lobby, "Build my party").await;
    let builder = pick_and_read(ada, &builder, "Magic: +0 → +1").await;
    assert_contains(builder.text(), "add up to +4, but the most is +3");
    assert!(!builder.has_button("Save"));
    let builder = pick_and_read(ada, &builder, "Luck: +1 → +0").await;
    let builder = pick_and_read(ada, &builder, "Overtime").await;
    let builder = click_and_read(ada, &builder, "Speak Runic").await;
    click_and_read(ada, &builder, "Save").await;
    harness.lobby_showing(harness.channel, "Archer, own build").await;

    let elsewhere = harness.discord.channel(harness.server);
    harness.start_game(elsewhere, &[], 1).await;
    let sheet = harness.stored_game(elsewhere).await.position()[Red].sheet;
    assert_eq!((sheet[Score::Magic], sheet[Score::Luck]), (1, 0));
    assert_eq!((sheet.perk, sheet.language), (Perk::Overtime, Language::Runic));
    let seen = run_and_read(&harness.moderator, elsewhere, "ludo party", &[("seat", "red")]).await;
    assert_contains(seen.text(), "Overtime");
}

#[tokio::test]
async fn the_lobby_warns_that_a_full_game_does_not_suit_play_by_the_day() {
    let harness = Harness::new(&["ada"]).await;
    for (format, pace, warns) in
        [("full", "24h", true), ("full", "10m", false), ("standard", "24h", false)]
    {
        let channel = harness.discord.channel(harness.server);
        let lobby = harness.open_lobby(channel, &[("format", format), ("pace", pace)]).await;
        assert_eq!(lobby.text().contains("does not suit play by the day"), warns, "{format}");
    }
}

#[tokio::test]
async fn the_builder_works_for_every_class() {
    let harness = Harness::new(&["ada"]).await;
    let ada = &harness.people[0];
    let lobby = harness.open_lobby(harness.channel, &[]).await;
    for class in lobby.options() {
        ada.pick(&lobby, &[class]).acknowledged().await;
        harness.lobby_showing(harness.channel, &format!("ada · {class}")).await;
        let builder = click_and_read(ada, &lobby, "Build my party").await;
        let pairs = builder.options().iter().filter(|option| option.contains(" and ")).count();
        assert_eq!(pairs, if class == "Engineer" { 3 } else { 0 }, "{builder:?}");
    }
}

#[tokio::test]
async fn standing_orders_can_be_given_before_the_start() {
    let harness = Harness::new(&["ada"]).await;
    let (ada, channel) = (&harness.people[0], harness.channel);
    let lobby = harness.open_lobby(channel, &[]).await;
    assert_contains(run_and_read(ada, channel, "ludo orders", &[]).await.text(), "no seat");
    for (button, free) in [("Join", "3 free seats"), ("Add computer", "2 free seats")] {
        ada.click(&lobby, button).acknowledged().await;
        harness.lobby_showing(harness.channel, free).await;
    }
    let shield =
        pick_and_read(ada, &run_and_read(ada, channel, "ludo orders", &[]).await, "Shield").await;
    let orders = click_and_read(ada, &click_and_read(ada, &shield, "Ask me").await, "Back").await;
    assert_contains(orders.text(), "**Shield: Ask me**");

    ada.click(&lobby, "Start").acknowledged().await;
    harness.turn_message().await;
    assert_eq!(
        harness.stored_game(channel).await.view(Red).orders().get(Order::Shield),
        Policy::Ask
    );
}

#[tokio::test]
async fn a_closed_lobby_frees_its_channel() {
    let harness = Harness::new(&["ada"]).await;
    let lobby = harness.open_lobby(harness.channel, &[]).await;
    assert_contains(
        click_and_read(&harness.people[0], &lobby, "Close lobby").await.text(),
        "Only a moderator",
    );
    harness.moderator.click(&lobby, "Close lobby").acknowledged().await;
    harness.discord.wait_for(harness.channel, |m| m.text().contains("was closed")).await;
    assert_ne!(harness.open_lobby(harness.channel, &[]).await.id, lobby.id);
}

#[tokio::test]
async fn rematch_gathers_the_same_people_in_one_lobby() {
    let (harness, turn) = game_from_position(&red_about_to_win()).await;
    harness.people[0].click(&turn, "Roll").acknowledged().await;
    let end = harness.turn_message_after(&turn).await;
    for person in &harness.people {
        assert_contains(click_and_read(person, &end, "Rematch").await.text(), "in the rematch");
    }
    let lobby = harness.lobby_showing(harness.channel, "2 free seats").await;
    assert!(lobby.id > end.id);
}
