//! `/ludo-mod`.

use serde_json::{Value, json};
use serenity::all::Permissions;

use super::player::{Style, press};
use super::scene::{HOUR, Scene, awaits, is_end, says};
use super::setups::{ask, begin, duel, facing};
use crate::rules::layout::*;
use crate::standin::Message;

fn with_a_secret() -> Game {
    begin(facing(Class::Archer).hand(Red, [Spell::Counterspell]), &[])
}

async fn announced(scene: &Scene, words: &str) {
    let by = format!("<@{}>", scene.moderator.id);
    let told = |m: &Message| m.content.contains(words) && m.content.contains(&by);
    assert!(scene.discord.wait_for(scene.channel, told).await.pings.is_empty());
}

#[tokio::test]
async fn permission_is_checked_whenever_a_command_or_its_confirmation_runs() {
    let (scene, _) = duel(&with_a_secret()).await;
    let (ada, channel) = (&scene.people[0], scene.channel);
    for command in ["end", "pause", "resume", "skip", "list", "export", "settings"] {
        says(
            ask(ada, channel, &format!("ludo-mod {command}"), &[]).await.text(),
            "Manage Messages",
        );
    }
    let replace = ask(ada, channel, "ludo-mod replace", &[("seat", "yellow")]).await;
    says(replace.text(), "Manage Messages");

    let question = ask(&scene.moderator, channel, "ludo-mod end", &[]).await;
    scene.moderator.set_permissions(scene.server, Permissions::VIEW_CHANNEL);
    says(press(&scene.moderator, &question, "Yes").await.text(), "Manage Messages");
    assert_eq!(scene.stored_game(channel).await, with_a_secret());
}

#[tokio::test]
async fn a_pause_stops_clicks_and_deadlines_and_is_announced() {
    let (scene, board) = duel(&with_a_secret()).await;
    let (ada, moderator) = (&scene.people[0], &scene.moderator);
    ask(moderator, scene.channel, "ludo-mod pause", &[]).await;
    announced(&scene, "paused the game").await;
    scene.board_when(|board| board.content.contains("Paused") && !board.has_button("Roll")).await;
    says(press(ada, &board, "Roll").await.text(), "paused");

    scene.advance(HOUR * 24 * 7);
    let elsewhere = scene.discord.channel(scene.server);
    says(ask(moderator, elsewhere, "ludo-mod list", &[]).await.text(), "paused");
    ask(moderator, elsewhere, "ludo-mod resume", &[("game", "1")]).await;
    announced(&scene, "resumed the game").await;
    assert!(scene.board_when(|board| board.has_button("Roll")).await.pinged(ada.id));
    assert_eq!(scene.stored_game(scene.channel).await, with_a_secret());
    scene.bot.wait_for_log("a moderator acted").await;
}

#[tokio::test]
async fn a_skip_moves_the_game_on_and_the_channel_hears_of_it_once() {
    let (scene, board) = duel(&with_a_secret()).await;
    ask(&scene.moderator, scene.channel, "ludo-mod skip", &[]).await;
    announced(&scene, "skipped the wait for Red").await;
    assert!(awaits(&scene.board_after(&board).await, &scene.people[1]));
    assert_eq!(scene.discord.transcript(scene.channel).matches("skipped the wait").count(), 1);
    for command in ["ludo recap", "ludo log"] {
        says(ask(&scene.people[0], scene.channel, command, &[]).await.text(), "skipped the wait");
    }
}

#[tokio::test]
async fn a_replaced_seat_takes_its_hand_along_and_no_moderator_sees_it() {
    let (scene, _) = duel(&with_a_secret()).await;
    let (moderator, channel) = (&scene.moderator, scene.channel);
    let cy = scene.discord.member(scene.server, "cy");
    let replace = async |seat: &str, id: String| {
        ask(moderator, channel, "ludo-mod replace", &[("seat", seat), ("player", &id)]).await.text()
    };
    says(replace("red", scene.people[1].id.to_string()).await, "already has a seat");
    says(replace("red", "1000".into()).await, "only go to a person");
    let outsider = scene.discord.member(scene.discord.server(), "di");
    says(replace("red", outsider.id.to_string()).await, "only go to a person");
    says(replace("green", cy.id.to_string()).await, "Nobody is playing");
    replace("red", cy.id.to_string()).await;
    announced(&scene, "replaced Red's player").await;
    cy.wait_for(cy.dm(), |hand| hand.text().contains("Counterspell")).await;
    scene.board_when(|board| board.pinged(cy.id)).await;

    ask(moderator, channel, "ludo-mod replace", &[("seat", "yellow"), ("level", "easy")]).await;
    scene.board_when(|board| board.text().contains("**Yellow** · Computer (easy)")).await;
    assert!(moderator.messages(channel).iter().all(|m| !m.text().contains("Counterspell")));
}

#[tokio::test]
async fn an_end_is_confirmed_first_and_the_game_can_then_be_exported() {
    let (scene, board) = duel(&with_a_secret()).await;
    let (moderator, channel) = (&scene.moderator, scene.channel);
    let board = scene.step(&board, Style::Plain).await;
    let question = ask(moderator, channel, "ludo-mod end", &[]).await;
    says(ask(moderator, channel, "ludo-mod export", &[]).await.text(), "not over yet");
    assert!(!is_end(&board));

    press(moderator, &question, "Yes, end the game").await;
    announced(&scene, "ended the game").await;
    says(scene.board_when(is_end).await.content, "as things stand");
    let export = ask(moderator, channel, "ludo-mod export", &[]).await;
    let json: Value = serde_json::from_slice(&export.attachments[0].bytes).unwrap();
    assert_eq!(json["players"].as_array().map(Vec::len), Some(2));
    let ada = json!({ "id": scene.people[0].id.to_string(), "name": "ada", "username": "ada" });
    assert_eq!((&json["players"][0]["person"], &json["players"][0]["seat"]), (&ada, &json!("red")));
    assert_eq!((&json["ended"], &json["pace_seconds"]), (&json!("stopped"), &json!(86_400)));
    assert!(!json.to_string().contains("counterspell"));
    scene.open_in(channel, &[]).await;
}

#[tokio::test]
async fn settings_decide_who_starts_games_and_how_they_begin() {
    let scene = Scene::new(&["ada", "bob"]).await;
    let ([ada, bob], channel) = (&scene.people[..], scene.channel) else { unreachable!() };
    let role = scene.discord.role("gamers");
    ada.set_roles(scene.server, &[role]);
    let role = role.to_string();
    let options = [("role", &*role), ("format", "full"), ("pace", "90 min"), ("threads", "true")];
    let settings = ask(&scene.moderator, channel, "ludo-mod settings", &options).await;
    says(settings.text(), &format!("<@&{role}>"));

    says(ask(bob, channel, "ludo new", &[]).await.text(), "a role");
    ask(ada, channel, "ludo new", &[]).await;
    ask(&scene.moderator, channel, "ludo-mod settings", &[("starters", "everyone")]).await;
    ask(bob, channel, "ludo new", &[]).await;

    let threads = scene.discord.threads(channel);
    assert_eq!(threads.len(), 2);
    for thread in threads {
        let lobby = scene.discord.wait_for(thread, |lobby| lobby.has_button("Join")).await;
        says(lobby.text(), "Full game");
        says(lobby.text(), "1 hour 30 minutes");
    }
}

#[tokio::test]
async fn a_changed_setting_is_announced_and_a_look_at_them_is_not() {
    let scene = Scene::new(&[]).await;
    let settings = async |options: &[(&str, &str)]| {
        ask(&scene.moderator, scene.channel, "ludo-mod settings", options).await.text()
    };
    says(settings(&[]).await, "1 day a turn");
    says(settings(&[("pace", "24h")]).await, "1 day a turn");
    assert!(scene.discord.messages(scene.channel).is_empty());

    settings(&[("pace", "2h"), ("role", &scene.discord.role("gamers").to_string())]).await;
    announced(&scene, "changed the settings").await;
    says(scene.discord.messages(scene.channel)[0].text(), "2 hours a turn");
    scene.bot.wait_for_log("a moderator changed settings").await;

    scene.discord.deny_bot(scene.channel, Permissions::SEND_MESSAGES);
    says(settings(&[("pace", "3h")]).await, "could not announce");
    says(settings(&[]).await, "3 hours a turn");
    assert_eq!(scene.discord.invalid_calls(), 0);
}
