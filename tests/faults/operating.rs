//! What an operator relies on: backups, settings, pruning, the log, health and metrics.

use std::fs;

use serde_json::Value;

use crate::bot::player::press;
use crate::bot::scene::{HOUR, Scene, says};
use crate::bot::setups::{ask, duel, last_step};
use crate::standin::{Fault, Route, TOKEN};

#[tokio::test]
async fn a_backup_of_a_running_bot_restores_its_games() {
    let mut scene = Scene::duel().await;
    let (board, saved) = (scene.board().await, scene.stored_game(scene.channel).await);
    let backup = async || scene.bot.command().args(["backup", "copy's.db"]).output().await.unwrap();
    fs::write(scene.bot.folder().join("copy's.db"), "").unwrap();
    assert!(backup().await.status.success());
    scene.turn(&board).await;
    let again = backup().await;
    assert!(!again.status.success());
    says(String::from_utf8(again.stderr).unwrap(), "already exists");

    // The steps of docs/operating.md.
    scene.bot.kill().await;
    for file in ["ludo.db", "ludo.db-wal", "ludo.db-shm"] {
        fs::remove_file(scene.bot.folder().join(file)).unwrap();
    }
    fs::copy(scene.bot.folder().join("copy's.db"), scene.bot.database()).unwrap();
    scene.bot.restart().await;
    assert_eq!(scene.stored_game(scene.channel).await, saved);
    scene.moderator.run(scene.channel, "ludo board", &[]).await;
    scene.owes_nothing(scene.channel).await;
    scene.turn(&scene.board().await).await;
}

#[tokio::test]
async fn files_saved_on_windows_are_checked_offline_and_then_bring_the_bot_online() {
    let mut scene = Scene::offline(&["ada"]).await;
    fs::write(scene.bot.folder().join("token.txt"), format!("\u{feff}Bot {TOKEN} \r\n")).unwrap();
    scene.bot.env("DISCORD_TOKEN", "").config("\u{feff}# Ours\r\ntoken_file = 'token.txt'\r\n");
    assert!(scene.bot.command().arg("check").output().await.unwrap().status.success());
    assert_eq!(scene.discord.global_calls(), 0);

    scene.bot.restart().await;
    scene.open_in(scene.channel, &[]).await;
}

#[tokio::test]
async fn a_finished_game_is_pruned_after_the_set_time_and_its_results_stay() {
    let (mut scene, board) = duel(&last_step()).await;
    scene.bot.env("LUDO_KEEP_FINISHED_DAYS", "2").restart().await;
    scene.turn(&board).await;
    scene.owes_nothing(scene.channel).await;
    let answer = async |command| ask(&scene.people[0], scene.channel, command, &[]).await.text();
    scene.advance(HOUR * 47);
    says(answer("ludo log").await, "Red wins");

    scene.advance(HOUR * 2);
    scene.bot.wait_for_log("pruned finished games").await;
    says(answer("ludo log").await, "no game");
    says(answer("ludo stats").await, "1 win in 1 game");
    let end = scene.board().await;
    says(press(&scene.people[0], &end, "Whole log").await.text(), "no longer kept");
    let rows = sqlx::query_scalar::<_, u32>("SELECT count(*) FROM history");
    assert_eq!(rows.fetch_one(&mut scene.connect().await).await.unwrap(), 0);
}

#[tokio::test]
async fn the_fullest_json_log_names_games_and_no_secret() {
    let mut scene = Scene::new(&["ada", "bob"]).await;
    scene.bot.kill().await;
    let earlier = scene.bot.log().len();
    scene.bot.config("log_format = 'json'\nlog_level = 'debug'");
    scene.bot.env("DISCORD_TOKEN", &format!(" \"Bot {TOKEN}\" ")).restart().await;
    scene.turn(&scene.start_in(scene.channel, &[], 0).await).await;
    let game = scene.stored_game(scene.channel).await;
    scene.bot.terminate().await;

    let log = &scene.bot.log()[earlier..];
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
async fn a_warning_names_its_game_in_the_quietest_log_that_shows_it() {
    let mut scene = Scene::duel().await;
    scene.bot.env("LUDO_LOG_LEVEL", "warn").restart().await;
    scene.discord.fail(Route::CreateMessage, 1, Fault::ServerError);
    scene.skip(scene.channel).await;
    scene.bot.wait_for_log("worker{game=1}: delivery failed").await;
}

#[tokio::test]
async fn the_optional_port_serves_health_and_metrics() {
    let mut scene = Scene::new(&["ada", "bob"]).await;
    assert!(!scene.bot.log().contains("/metrics"));
    scene.bot.env("LUDO_METRICS_ADDRESS", "127.0.0.1:0").restart().await;
    scene.bot.wait_for_log("/metrics on ").await;
    let log = scene.bot.log();
    let address = log.lines().find_map(|line| line.split_once("/metrics on ")).unwrap().1;
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    let get = async |path| {
        let response = client.get(format!("http://{address}/{path}")).send().await.unwrap();
        (response.status().as_u16(), response.text().await.unwrap())
    };
    let health_becomes = async |status| {
        for _ in 0..1200 {
            match get("health").await {
                (found, text) if found == status => return text,
                _ => tokio::time::sleep(std::time::Duration::from_millis(50)).await,
            }
        }
        panic!("health never became {status}");
    };

    scene.open_in(scene.channel, &[]).await;
    says(get("metrics").await.1, "ludo_games_opened_total 1\n");
    health_becomes(200).await;
    let mut other_program = scene.connect().await;
    sqlx::query("BEGIN EXCLUSIVE").execute(&mut other_program).await.unwrap();
    says(health_becomes(503).await, "the database cannot be written");
    sqlx::query("ROLLBACK").execute(&mut other_program).await.unwrap();
    health_becomes(200).await;
}
