//! The bot behind a proxy or stand-in that serves only the essential routes, and sends no optional
//! field.

use super::harness::{HOUR, Harness, assert_contains};
use super::player::{PlayStyle, click_and_read, run_and_read};
use crate::standin::{Bot, Discord, Message};

async fn minimal_api_harness() -> Harness {
    let mut harness = Harness::new(&["ada", "bob"]).await;
    harness.discord.serve_minimal_api();
    harness.bot.restart().await;
    harness
}

#[tokio::test]
async fn the_bot_comes_online_and_logs_its_invite_link_with_the_minimal_api() {
    let discord = Discord::start().await;
    discord.serve_minimal_api();
    Bot::start(&discord).await.wait_for_log("authorize?client_id=1000&").await;
}

#[tokio::test]
async fn a_token_rejected_only_by_the_gateway_is_explained() {
    let discord = Discord::start().await;
    discord.serve_minimal_api();
    let mut bot = Bot::new(&discord);
    let output = bot.env("DISCORD_TOKEN", "MTAwMA.wrong.token").command().output().await.unwrap();
    let log = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && !log.contains("wrong.token"), "{log}");
    assert_contains(log.lines().last().unwrap(), "error: Discord rejected the token");
}

#[tokio::test]
async fn a_game_with_a_reminder_and_a_replacement_is_played_to_its_end() {
    let mut harness = minimal_api_harness().await;
    let turn = harness.start_game(harness.channel, &[], 0).await;
    harness.answer_question(&turn, PlayStyle::ActPanel).await;
    harness.advance_clock(HOUR * 20);
    harness.discord.wait_for(harness.channel, |m| m.content.contains("still your turn")).await;

    let cy = harness.discord.member(harness.server, "cy");
    let options = [("seat", "red"), ("player", &cy.id.to_string())];
    assert_contains(
        run_and_read(&harness.moderator, harness.channel, "ludo-mod replace", &options)
            .await
            .text(),
        "now has",
    );
    harness.people[0] = cy;
    let turn = harness.turn_message_when(|message| message.alt_text().contains("Red, cy:")).await;
    assert_contains(harness.play_to_end_from(turn, PlayStyle::RollOnly).await.0.content, " wins");
}

#[tokio::test]
async fn a_hand_that_cannot_be_deleted_is_emptied() {
    let harness = minimal_api_harness().await;
    let (ada, turn) = (&harness.people[0], harness.start_game(harness.channel, &[], 0).await);
    let first = ada.wait_for(ada.dm(), |hand| hand.has_button("Act")).await;
    click_and_read(ada, &click_and_read(ada, &turn, "Hand").await, "Send to my DMs").await;
    let emptied = |m: &Message| m.id == first.id && m.text() == "This hand is out of date.";
    let old = ada.wait_for(ada.dm(), emptied).await;
    assert!(old.rows.is_empty() && old.attachments.is_empty());
}
