//! What an operator relies on: backups, settings, pruning, the log, health and metrics.

use std::fs;

use serde_json::Value;

use crate::bot::harness::{HOUR, Harness, assert_contains};
use crate::bot::player::{click_and_read, run_and_read};
use crate::bot::positions::{game_from_position, red_about_to_win};
use crate::standin::{Fault, Route, TOKEN};

#[tokio::test]
async fn a_backup_of_a_running_bot_restores_its_games() {
    let mut harness = Harness::two_player_game().await;
    let (turn, saved) = (harness.turn_message().await, harness.stored_game(harness.channel).await);
    let backup =
        async || harness.bot.command().args(["backup", "copy's.db"]).output().await.unwrap();
    fs::write(harness.bot.folder().join("copy's.db"), "").unwrap();
    assert!(backup().await.status.success());
    harness.play_turn(&turn).await;
    let again = backup().await;
    assert!(!again.status.success());
    assert_contains(String::from_utf8(again.stderr).unwrap(), "already exists");

    // The steps of docs/operating.md.
    harness.bot.kill().await;
    for file in ["ludo.db", "ludo.db-wal", "ludo.db-shm"] {
        fs::remove_file(harness.bot.folder().join(file)).unwrap();
    }
    fs::copy(harness.bot.folder().join("copy's.db"), harness.bot.database()).unwrap();
    harness.bot.restart().await;
    assert_eq!(harness.stored_game(harness.channel).await, saved);
    harness.moderator.run(harness.channel, "ludo board", &[]).await;
    harness.wait_for_delivery(harness.channel).await;
    harness.play_turn(&harness.turn_message().await).await;
}

#[tokio::test]
async fn files_saved_on_windows_are_checked_offline_and_then_bring_the_bot_online() {
    let mut harness = Harness::offline(&["ada"]).await;
    fs::write(harness.bot.folder().join("token.txt"), format!("\u{feff}Bot {TOKEN} \r\n")).unwrap();
    harness.bot.env("DISCORD_TOKEN", "").config("\u{feff}# Ours\r\ntoken_file = 'token.txt'\r\n");
    assert!(harness.bot.command().arg("check").output().await.unwrap().status.success());
    assert_eq!(harness.discord.global_calls(), 0);

    harness.bot.restart().await;
    harness.open_lobby(harness.channel, &[]).await;
}

#[tokio::test]
async fn a_finished_game_is_pruned_after_the_set_time_and_its_results_stay() {
    let (mut harness, turn) = game_from_position(&red_about_to_win()).await;
    harness.bot.env("LUDO_KEEP_FINISHED_DAYS", "2").restart().await;
    harness.play_turn(&turn).await;
    harness.wait_for_delivery(harness.channel).await;
    let answer = async |command| {
        run_and_read(&harness.people[0], harness.channel, command, &[]).await.text()
    };
    harness.advance_clock(HOUR * 47);
    assert_contains(answer("ludo log").await, "Red wins");

    harness.advance_clock(HOUR * 2);
    harness.bot.wait_for_log("pruned finished games").await;
    assert_contains(answer("ludo log").await, "no game");
    assert_contains(answer("ludo stats").await, "1 win in 1 game");
    let end = harness.turn_message().await;
    assert_contains(
        click_and_read(&harness.people[0], &end, "Whole log").await.text(),
        "no longer kept",
    );
    let rows = sqlx::query_scalar::<_, u32>("SELECT count(*) FROM history");
    assert_eq!(rows.fetch_one(&mut harness.open_database().await).await.unwrap(), 0);
}

#[tokio::test]
async fn the_debug_json_log_has_game_ids_and_no_token_or_card() {
    let mut harness = Harness::new(&["ada", "bob"]).await;
    harness.bot.kill().await;
    let earlier = harness.bot.log().len();
    harness.bot.config("log_format = 'json'\nlog_level = 'debug'");
    harness.bot.env("DISCORD_TOKEN", &format!(" \"Bot {TOKEN}\" ")).restart().await;
    harness.play_turn(&harness.start_game(harness.channel, &[], 0).await).await;
    let game = harness.stored_game(harness.channel).await;
    harness.bot.terminate().await;

    let log = &harness.bot.log()[earlier..];
    let lines: Vec<Value> =
        log.lines().map(|line| serde_json::from_str(line).expect(line)).collect();
    assert!(lines.iter().any(|line| line["message"] == "the game started" && line["game"] == "1"));
    assert!(!log.contains(TOKEN));
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    for card in game.position().seats().flat_map(|seat| game.view(seat).hand()) {
        assert!(!letters(log).contains(&letters(card.name())), "{log}");
    }
}

#[tokio::test]
async fn a_warning_has_its_game_id_at_log_level_warn() {
    let mut harness = Harness::two_player_game().await;
    harness.bot.env("LUDO_LOG_LEVEL", "warn").restart().await;
    harness.discord.fail(Route::CreateMessage, 1, Fault::ServerError);
    harness.skip_turn(harness.channel).await;
    harness.bot.wait_for_log("worker{game=1}: delivery failed").await;
}

#[tokio::test]
async fn the_optional_port_serves_health_and_metrics() {
    let mut harness = Harness::new(&["ada", "bob"]).await;
    assert!(!harness.bot.log().contains("/metrics"));
    harness.bot.env("LUDO_METRICS_ADDRESS", "127.0.0.1:0").restart().await;
    harness.bot.wait_for_log("/metrics on ").await;
    let log = harness.bot.log();
    let address = log.lines().find_map(|line| line.split_once("/metrics on ")).unwrap().1;

    let health_command_succeeds = async || {
        let mut command = harness.bot.command();
        command.env("LUDO_METRICS_ADDRESS", address).arg("health");
        command.output().await.unwrap().status.success()
    };

    harness.open_lobby(harness.channel, &[]).await;
    assert_contains(harness.bot.get("/metrics").await.1, "ludo_games_opened_total 1\n");
    harness.bot.wait_for_health(200).await;
    assert!(health_command_succeeds().await);
    let mut other_program = harness.open_database().await;
    sqlx::query("BEGIN EXCLUSIVE").execute(&mut other_program).await.unwrap();
    assert_contains(harness.bot.wait_for_health(503).await, "the database cannot be written");
    assert!(!health_command_succeeds().await);
    sqlx::query("ROLLBACK").execute(&mut other_program).await.unwrap();
    harness.bot.wait_for_health(200).await;
}
