//! Gathering players, and choosing parties.

use super::player::{pick, press};
use super::scene::{Scene, says};
use super::setups::{ask, duel, last_step};
use crate::rules::layout::*;
use crate::standin::Message;

async fn lobby_says(scene: &Scene, words: &str) -> Message {
    scene
        .discord
        .wait_for(scene.channel, |m| m.has_button("Join") && m.text().contains(words))
        .await
}

#[tokio::test]
async fn a_lobby_shows_its_terms_and_fills_one_click_at_a_time() {
    let scene = Scene::new(&["ada", "bob"]).await;
    let [ada, bob] = &scene.people[..] else { unreachable!() };
    let lobby = scene.open_in(scene.channel, &[("format", "standard"), ("pace", "1d 12h")]).await;
    for words in ["Standard game", "1 day 12 hours", "Expected length", "4 free seats"] {
        says(lobby.text(), words);
    }
    says(press(bob, &lobby, "Start").await.text(), "Join first");

    ada.pick(&lobby, &["Witch"]).acknowledged().await;
    lobby_says(&scene, "ada · Witch").await;
    says(press(ada, &lobby, "Join").await.text(), "already have a seat");
    says(press(ada, &lobby, "Start").await.text(), "at least two");
    for free in ["2 free seats", "1 free seat", "**Blue**"] {
        ada.click(&lobby, "Add computer").acknowledged().await;
        lobby_says(&scene, free).await;
    }
    says(press(bob, &lobby, "Join").await.text(), "seats are taken");

    let green = press(ada, &lobby_says(&scene, "**Blue**").await, "Set up computers").await;
    let green = press(ada, &green, "Easy").await;
    let green = pick(ada, &green, "Witch").await;
    lobby_says(&scene, "**Green** · Computer (easy) · Witch").await;
    let blue = press(ada, &green, "Set up Blue").await;
    press(ada, &blue, "Remove").await;
    lobby_says(&scene, "1 free seat").await;

    ada.click(&lobby, "Start").acknowledged().await;
    scene.board().await;
    says(press(bob, &lobby, "Join").await.text(), "already started");
    let game = scene.stored_game(scene.channel).await;
    assert_eq!((game.position().format, game.position().seats().count()), (Format::Standard, 3));
}

#[tokio::test]
async fn an_illegal_build_names_its_limit_and_a_saved_one_comes_back() {
    let scene = Scene::new(&["ada"]).await;
    let ada = &scene.people[0];
    let lobby = scene.open_in(scene.channel, &[]).await;
    ada.pick(&lobby, &["Archer"]).acknowledged().await;
    lobby_says(&scene, "ada · Archer").await;

    // The ready-made Archer's scores already add up to the most that is allowed.
    let builder = press(ada, &lobby, "Build my party").await;
    let builder = pick(ada, &builder, "Magic: +0 → +1").await;
    says(builder.text(), "add up to +4, but the most is +3");
    assert!(!builder.has_button("Save"));
    let builder = pick(ada, &builder, "Luck: +1 → +0").await;
    let builder = pick(ada, &builder, "Overtime").await;
    let builder = press(ada, &builder, "Speak Runic").await;
    press(ada, &builder, "Save").await;
    lobby_says(&scene, "Archer, own build").await;

    let elsewhere = scene.discord.channel(scene.server);
    scene.start_in(elsewhere, &[], 1).await;
    let sheet = scene.stored_game(elsewhere).await.position()[Red].sheet;
    assert_eq!((sheet[Score::Magic], sheet[Score::Luck]), (1, 0));
    assert_eq!((sheet.perk, sheet.language), (Perk::Overtime, Language::Runic));
    let seen = ask(&scene.moderator, elsewhere, "ludo party", &[("seat", "red")]).await;
    says(seen.text(), "Overtime");
}

#[tokio::test]
async fn the_builder_works_for_every_class() {
    let scene = Scene::new(&["ada"]).await;
    let ada = &scene.people[0];
    let lobby = scene.open_in(scene.channel, &[]).await;
    for class in lobby.options() {
        ada.pick(&lobby, &[class]).acknowledged().await;
        lobby_says(&scene, &format!("ada · {class}")).await;
        let builder = press(ada, &lobby, "Build my party").await;
        let pairs = builder.options().iter().filter(|option| option.contains(" and ")).count();
        assert_eq!(pairs, if class == "Engineer" { 3 } else { 0 }, "{builder:?}");
    }
}

#[tokio::test]
async fn standing_orders_can_be_given_before_the_start() {
    let scene = Scene::new(&["ada"]).await;
    let (ada, channel) = (&scene.people[0], scene.channel);
    let lobby = scene.open_in(channel, &[]).await;
    says(ask(ada, channel, "ludo orders", &[]).await.text(), "no seat");
    for (button, free) in [("Join", "3 free seats"), ("Add computer", "2 free seats")] {
        ada.click(&lobby, button).acknowledged().await;
        lobby_says(&scene, free).await;
    }
    let shield = pick(ada, &ask(ada, channel, "ludo orders", &[]).await, "Shield").await;
    let orders = press(ada, &press(ada, &shield, "Ask me").await, "Back").await;
    says(orders.text(), "**Shield: Ask me**");

    ada.click(&lobby, "Start").acknowledged().await;
    scene.board().await;
    assert_eq!(scene.stored_game(channel).await.view(Red).orders().get(Order::Shield), Policy::Ask);
}

#[tokio::test]
async fn a_closed_lobby_frees_its_channel() {
    let scene = Scene::new(&["ada"]).await;
    let lobby = scene.open_in(scene.channel, &[]).await;
    says(press(&scene.people[0], &lobby, "Close lobby").await.text(), "Only a moderator");
    scene.moderator.click(&lobby, "Close lobby").acknowledged().await;
    scene.discord.wait_for(scene.channel, |m| m.text().contains("was closed")).await;
    assert_ne!(scene.open_in(scene.channel, &[]).await.id, lobby.id);
}

#[tokio::test]
async fn rematch_gathers_the_same_people_in_one_lobby() {
    let (scene, board) = duel(&last_step()).await;
    scene.people[0].click(&board, "Roll").acknowledged().await;
    let end = scene.board_after(&board).await;
    for person in &scene.people {
        says(press(person, &end, "Rematch").await.text(), "in the rematch");
    }
    let lobby = lobby_says(&scene, "2 free seats").await;
    assert!(lobby.id > end.id);
}
