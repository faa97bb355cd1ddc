//! Behind a proxy or a stand-in that serves few routes, and sends no optional field.

use super::player::{Style, press};
use super::scene::{HOUR, Scene, says};
use super::setups::ask;
use crate::standin::{Bot, Discord, Message};

async fn bare() -> Scene {
    let mut scene = Scene::new(&["ada", "bob"]).await;
    scene.discord.serve_the_least();
    scene.bot.restart().await;
    scene
}

#[tokio::test]
async fn it_registers_its_commands_and_logs_its_invite_link() {
    let discord = Discord::start().await;
    discord.serve_the_least();
    Bot::start(&discord).await.wait_for_log("authorize?client_id=1000&").await;
}

#[tokio::test]
async fn a_token_that_only_the_gateway_rejects_is_explained_too() {
    let discord = Discord::start().await;
    discord.serve_the_least();
    let mut bot = Bot::new(&discord);
    let output = bot.env("DISCORD_TOKEN", "MTAwMA.wrong.token").command().output().await.unwrap();
    let log = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && !log.contains("wrong.token"), "{log}");
    says(log.lines().last().unwrap(), "error: Discord rejected the token");
}

#[tokio::test]
async fn a_game_with_a_reminder_and_a_replacement_is_played_to_its_end() {
    let mut scene = bare().await;
    let board = scene.start_in(scene.channel, &[], 0).await;
    scene.step(&board, Style::Keen).await;
    scene.advance(HOUR * 20);
    scene.discord.wait_for(scene.channel, |m| m.content.contains("still your turn")).await;

    let cy = scene.discord.member(scene.server, "cy");
    let options = [("seat", "red"), ("player", &cy.id.to_string())];
    says(
        ask(&scene.moderator, scene.channel, "ludo-mod replace", &options).await.text(),
        "now has",
    );
    scene.people[0] = cy;
    let board = scene.board_when(|board| board.text().contains("**Red** · cy")).await;
    says(scene.play_from(board, Style::Plain).await.0.content, " wins");
}

#[tokio::test]
async fn a_hand_that_cannot_be_deleted_is_emptied() {
    let scene = bare().await;
    let (ada, board) = (&scene.people[0], scene.start_in(scene.channel, &[], 0).await);
    let first = ada.wait_for(ada.dm(), |hand| hand.has_button("Act")).await;
    press(ada, &press(ada, &board, "Hand").await, "Send to my DMs").await;
    let emptied = |m: &Message| m.id == first.id && m.text() == "This hand is out of date.";
    let old = ada.wait_for(ada.dm(), emptied).await;
    assert!(old.rows.is_empty() && old.attachments.is_empty());
}
