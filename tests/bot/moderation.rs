//! `/ludo-mod`.

use serde_json::{Value, json};
use serenity::all::Permissions;

use super::harness::{HOUR, Harness, assert_contains, is_final_message, waits_for};
use super::player::{PlayStyle, click_and_read, run_and_read};
use super::positions::{face_to_face, game_from_position, start_with_dice};
use crate::rules::layout::*;
use crate::standin::Message;

fn red_holds_counterspell() -> Game {
    start_with_dice(face_to_face(Class::Archer).hand(Red, [Spell::Counterspell]), &[])
}

async fn assert_announced(harness: &Harness, words: &str) {
    let by = format!("<@{}>", harness.moderator.id);
    let told = |m: &Message| m.content.contains(words) && m.content.contains(&by);
    assert!(harness.discord.wait_for(harness.channel, told).await.pings.is_empty());
}

#[tokio::test]
async fn permission_is_checked_whenever_a_command_or_its_confirmation_runs() {
    let (harness, _) = game_from_position(&red_holds_counterspell()).await;
    let (ada, channel) = (&harness.people[0], harness.channel);
    for command in ["end", "pause", "resume", "skip", "list", "export", "settings"] {
        assert_contains(
            run_and_read(ada, channel, &format!("ludo-mod {command}"), &[]).await.text(),
            "Manage Messages",
        );
    }
    let replace = run_and_read(ada, channel, "ludo-mod replace", &[("seat", "yellow")]).await;
    assert_contains(replace.text(), "Manage Messages");

    let question = run_and_read(&harness.moderator, channel, "ludo-mod end", &[]).await;
    harness.moderator.set_permissions(harness.server, Permissions::VIEW_CHANNEL);
    assert_contains(
        click_and_read(&harness.moderator, &question, "Yes").await.text(),
        "Manage Messages",
    );
    assert_eq!(harness.stored_game(channel).await, red_holds_counterspell());
}

#[tokio::test]
async fn a_pause_stops_clicks_and_deadlines_and_is_announced() {
    let (harness, turn) = game_from_position(&red_holds_counterspell()).await;
    let (ada, moderator) = (&harness.people[0], &harness.moderator);
    run_and_read(moderator, harness.channel, "ludo-mod pause", &[]).await;
    assert_announced(&harness, "paused the game").await;
    harness
        .turn_message_when(|message| {
            message.content.contains("Paused") && !message.has_button("Roll")
        })
        .await;
    assert_contains(click_and_read(ada, &turn, "Roll").await.text(), "paused");

    harness.advance_clock(HOUR * 24 * 7);
    let elsewhere = harness.discord.channel(harness.server);
    assert_contains(
        run_and_read(moderator, elsewhere, "ludo-mod list", &[]).await.text(),
        "paused",
    );
    run_and_read(moderator, elsewhere, "ludo-mod resume", &[("game", "1")]).await;
    assert_announced(&harness, "resumed the game").await;
    assert!(harness.turn_message_when(|message| message.has_button("Roll")).await.pinged(ada.id));
    assert_eq!(harness.stored_game(harness.channel).await, red_holds_counterspell());
    harness.bot.wait_for_log("a moderator acted").await;
}

#[tokio::test]
async fn a_skip_moves_the_game_on_and_is_announced_once() {
    let (harness, turn) = game_from_position(&red_holds_counterspell()).await;
    run_and_read(&harness.moderator, harness.channel, "ludo-mod skip", &[]).await;
    assert_announced(&harness, "skipped the wait for Red").await;
    assert!(waits_for(&harness.turn_message_after(&turn).await, &harness.people[1]));
    assert_eq!(harness.discord.transcript(harness.channel).matches("skipped the wait").count(), 1);
    for command in ["ludo recap", "ludo log"] {
        assert_contains(
            run_and_read(&harness.people[0], harness.channel, command, &[]).await.text(),
            "skipped the wait",
        );
    }
}

#[tokio::test]
async fn a_replacement_player_gets_the_seats_hand_and_no_moderator_sees_it() {
    let (harness, _) = game_from_position(&red_holds_counterspell()).await;
    let (moderator, channel) = (&harness.moderator, harness.channel);
    let cy = harness.discord.member(harness.server, "cy");
    let replace = async |seat: &str, id: String| {
        run_and_read(moderator, channel, "ludo-mod replace", &[("seat", seat), ("player", &id)])
            .await
            .text()
    };
    assert_contains(replace("red", harness.people[1].id.to_string()).await, "already has a seat");
    assert_contains(replace("red", "1000".into()).await, "only go to a person");
    let outsider = harness.discord.member(harness.discord.server(), "di");
    assert_contains(replace("red", outsider.id.to_string()).await, "only go to a person");
    assert_contains(replace("green", cy.id.to_string()).await, "Nobody is playing");
    replace("red", cy.id.to_string()).await;
    assert_announced(
        &harness,
        &format!("replaced Red's player: <@{}> takes over from <@{}>", cy.id, harness.people[0].id),
    )
    .await;
    cy.wait_for(cy.dm(), |hand| hand.text().contains("Counterspell")).await;
    harness.turn_message_when(|message| message.pinged(cy.id)).await;

    run_and_read(moderator, channel, "ludo-mod replace", &[("seat", "yellow"), ("level", "easy")])
        .await;
    harness
        .turn_message_when(|message| message.alt_text().contains("Yellow, Computer (easy):"))
        .await;
    assert!(moderator.messages(channel).iter().all(|m| !m.text().contains("Counterspell")));
}

#[tokio::test]
async fn ending_a_game_needs_confirmation_and_then_it_can_be_exported() {
    let (harness, turn) = game_from_position(&red_holds_counterspell()).await;
    let (moderator, channel) = (&harness.moderator, harness.channel);
    let turn = harness.answer_question(&turn, PlayStyle::RollOnly).await;
    let question = run_and_read(moderator, channel, "ludo-mod end", &[]).await;
    assert_contains(
        run_and_read(moderator, channel, "ludo-mod export", &[]).await.text(),
        "not over yet",
    );
    assert!(!is_final_message(&turn));

    click_and_read(moderator, &question, "Yes, end the game").await;
    assert_announced(&harness, "ended the game").await;
    assert_contains(harness.turn_message_when(is_final_message).await.content, "as things stand");
    let export = run_and_read(moderator, channel, "ludo-mod export", &[]).await;
    let json: Value = serde_json::from_slice(&export.attachments[0].bytes).unwrap();
    assert_eq!(json["players"].as_array().map(Vec::len), Some(2));
    let ada = json!({ "id": harness.people[0].id.to_string(), "name": "ada", "username": "ada" });
    assert_eq!((&json["players"][0]["person"], &json["players"][0]["seat"]), (&ada, &json!("red")));
    assert_eq!((&json["ended"], &json["pace_seconds"]), (&json!("stopped"), &json!(86_400)));
    assert!(!json.to_string().contains("counterspell"));
    harness.open_lobby(channel, &[]).await;
}

#[tokio::test]
async fn settings_decide_who_starts_games_and_how_they_begin() {
    let harness = Harness::new(&["ada", "bob"]).await;
    let ([ada, bob], channel) = (&harness.people[..], harness.channel) else { unreachable!() };
    let role = harness.discord.role("gamers");
    ada.set_roles(harness.server, &[role]);
    let role = role.to_string();
    let options = [("role", &*role), ("format", "full"), ("pace", "90 min"), ("threads", "true")];
    let settings = run_and_read(&harness.moderator, channel, "ludo-mod settings", &options).await;
    assert_contains(settings.text(), &format!("<@&{role}>"));

    assert_contains(run_and_read(bob, channel, "ludo new", &[]).await.text(), "a role");
    run_and_read(ada, channel, "ludo new", &[]).await;
    run_and_read(&harness.moderator, channel, "ludo-mod settings", &[("starters", "everyone")])
        .await;
    run_and_read(bob, channel, "ludo new", &[]).await;

    let threads = harness.discord.threads(channel);
    assert_eq!(threads.len(), 2);
    for thread in threads {
        let lobby = harness.discord.wait_for(thread, |lobby| lobby.has_button("Join")).await;
        assert_contains(lobby.text(), "Full game");
        assert_contains(lobby.text(), "1 hour 30 minutes");
    }
}

#[tokio::test]
async fn changing_settings_is_announced_and_viewing_them_is_not() {
    let harness = Harness::new(&[]).await;
    let settings = async |options: &[(&str, &str)]| {
        run_and_read(&harness.moderator, harness.channel, "ludo-mod settings", options).await.text()
    };
    assert_contains(settings(&[]).await, "1 day a turn");
    assert_contains(settings(&[("pace", "24h")]).await, "1 day a turn");
    assert!(harness.discord.messages(harness.channel).is_empty());

    settings(&[("pace", "2h"), ("role", &harness.discord.role("gamers").to_string())]).await;
    assert_announced(&harness, "changed the settings").await;
    assert_contains(harness.discord.messages(harness.channel)[0].text(), "2 hours a turn");
    harness.bot.wait_for_log("a moderator changed settings").await;

    harness.discord.deny_bot(harness.channel, Permissions::SEND_MESSAGES);
    assert_contains(settings(&[("pace", "3h")]).await, "could not announce");
    assert_contains(settings(&[]).await, "3 hours a turn");
    assert_eq!(harness.discord.invalid_calls(), 0);
}
