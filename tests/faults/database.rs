//! The database is locked, full, read-only, damaged, or not one that this version may touch.

use std::fs;
use std::time::Duration;

use sqlx::Connection;

use crate::bot::harness::{Harness, assert_contains};
use crate::bot::player::click_and_read;
use crate::standin::SEED_VARIABLE;

impl Harness {
    async fn execute(&self, statement: &'static str) {
        let mut database = self.open_database().await;
        sqlx::query(statement).execute(&mut database).await.unwrap();
        database.close().await.unwrap();
    }

    /// Its standard output if it succeeds, or else its standard error.
    async fn run_subcommand(&self, args: &[&str]) -> Result<String, String> {
        let output = self.bot.command().args(args).output().await.unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    }

    /// Checks that the bot will not start, says why in one line, and leaves the file as it was.
    async fn assert_refuses_to_start(&self, why: &str) {
        let before = fs::read(self.bot.database()).unwrap();
        // Without the seed, whose warning would be a second line.
        let output = self.bot.command().env_remove(SEED_VARIABLE).output().await.unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert_contains(&error, "ludo.db");
        assert_contains(&error, why);
        assert_eq!((output.status.code(), error.lines().count()), (Some(1), 1), "{error}");
        assert!(fs::read(self.bot.database()).unwrap() == before, "the file changed");
    }
}

#[tokio::test]
async fn a_second_process_on_the_same_database_refuses_to_start() {
    let harness = Harness::two_player_game().await;
    harness.assert_refuses_to_start("another ludicrous-ludo process is using it").await;
    harness.play_turn(&harness.turn_message().await).await;
}

#[tokio::test]
async fn an_unusable_database_file_is_refused_and_left_unchanged() {
    let mut harness = Harness::two_player_game().await;
    harness.bot.terminate().await;
    harness.execute("PRAGMA wal_checkpoint(TRUNCATE)").await;
    let (path, good) = (harness.bot.database(), fs::read(harness.bot.database()).unwrap());

    let later_migration = "INSERT INTO _sqlx_migrations
        (version, description, success, checksum, execution_time)
        VALUES (999, 'later', TRUE, x'00', 0)";
    harness.execute(later_migration).await;
    harness.assert_refuses_to_start("newer version").await;

    // SQLite treats a file as read-only if byte 18 of its header is an unknown write version.
    // Unlike file permissions, this also applies to root.
    let mut read_only = good.clone();
    read_only[18] = 3;
    fs::write(&path, read_only).unwrap();
    harness.assert_refuses_to_start("read-only").await;

    fs::write(&path, "not a database, but somebody's notes").unwrap();
    harness.assert_refuses_to_start("damaged, or is not a database").await;

    fs::write(&path, "").unwrap();
    harness.execute("CREATE TABLE recipes (name)").await;
    harness.assert_refuses_to_start("not a ludicrous-ludo database").await;

    fs::write(&path, good).unwrap();
    harness.bot.restart().await;
    harness.play_turn(&harness.turn_message().await).await;
}

#[tokio::test]
async fn a_click_on_a_locked_database_is_refused_and_works_later() {
    let harness = Harness::two_player_game().await;
    let turn = harness.turn_message().await;
    let mut other_program = harness.open_database().await;
    let lock = other_program.begin_with("BEGIN EXCLUSIVE").await.unwrap();
    assert_contains(harness.refused_roll(&turn).await, "it is locked");
    lock.rollback().await.unwrap();
    harness.play_turn(&turn).await;
}

/// Lets the bot's files grow by only `room` bytes, or with `None` fails every write. Then lifts the
/// limit, and asserts that the bot recovers without a restart and has lost nothing.
async fn assert_survives_failing_disk(room: Option<u64>) {
    let mut harness = Harness::new(&["ada", "bob"]).await;
    harness.bot.ignore_file_size_signal().restart().await;
    harness.start_game(harness.channel, &[], 0).await;
    harness.delivered_turn_message(harness.channel).await;
    let before = harness.stored_game(harness.channel).await;
    let wal_size = fs::metadata(harness.bot.folder().join("ludo.db-wal")).unwrap().len();
    let limit = match room {
        Some(room) => wal_size + room,
        None => 0,
    };
    harness.bot.limit_files_to(Some(limit)).await;

    // Each repost and each heartbeat grows the WAL file, until even a heartbeat fails.
    for reposts in 0.. {
        assert!(reposts < 500, "the disk never filled");
        harness.moderator.run(harness.channel, "ludo board", &[]).await;
        if harness.bot.log().contains("deadlines stand still") {
            break;
        }
        harness.advance_clock(Duration::from_secs(5));
    }
    let turn = harness.turn_message().await;
    assert_contains(harness.refused_roll(&turn).await, "disk is full or failing");
    harness.bot.wait_for_log("the database failed").await;
    assert_contains(
        click_and_read(harness.awaited_person(&turn), &turn, "Hand").await.text(),
        "Your hand",
    );

    harness.bot.limit_files_to(None).await;
    harness.advance_clock(Duration::from_secs(10));
    harness.bot.wait_for_log("can be written again").await;
    assert_eq!(harness.stored_game(harness.channel).await, before);
    harness.play_turn(&harness.delivered_turn_message(harness.channel).await).await;
    let check = sqlx::query_scalar::<_, String>("PRAGMA integrity_check");
    assert_eq!(check.fetch_one(&mut harness.open_database().await).await.unwrap(), "ok");
}

#[tokio::test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs prlimit")]
async fn a_disk_that_fills_up_refuses_clicks_loses_nothing_and_needs_no_restart() {
    assert_survives_failing_disk(Some(100_000)).await;
}

/// Simulates a file system that is remounted read-only: every write to an open file fails.
#[tokio::test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs prlimit")]
async fn a_read_only_disk_refuses_clicks_loses_nothing_and_needs_no_restart() {
    assert_survives_failing_disk(None).await;
}

#[tokio::test]
async fn a_corrupt_game_is_set_aside_and_other_games_go_on() {
    let harness = Harness::two_player_game().await;
    let (turn, second_game) = (harness.turn_message().await, harness.start_second_game().await);
    harness.execute("UPDATE games SET state = substr(state, 1, 100) WHERE id = 1").await;

    assert_contains(harness.refused_roll(&turn).await, "Game 1 is damaged");
    harness.bot.wait_for_log("setting the game aside").await;
    harness.play_turn(&second_game).await;
    harness.open_lobby(harness.channel, &[]).await;
    let kept = sqlx::query_scalar::<_, u32>("SELECT length(state) FROM games WHERE id = 1");
    assert_eq!(kept.fetch_one(&mut harness.open_database().await).await.unwrap(), 100);
}

#[tokio::test]
async fn an_operator_restores_a_corrupt_game_from_a_backup() {
    let mut harness = Harness::two_player_game().await;
    let turn = harness.turn_message().await;
    let backup = harness.bot.folder().join("backup.db");
    let backup = backup.to_str().unwrap();
    harness.run_subcommand(&["backup", backup]).await.unwrap();
    harness.execute("UPDATE games SET state = substr(state, 1, 100) WHERE id = 1").await;
    assert_contains(harness.refused_roll(&turn).await, "Game 1 is damaged");
    assert_contains(harness.run_subcommand(&["set-aside"]).await.unwrap_err(), "stop that one");
    harness.bot.terminate().await;

    assert_contains(harness.run_subcommand(&["set-aside"]).await.unwrap(), "needs a backup");
    let without_backup = harness.run_subcommand(&["set-aside", "restore", "1"]).await;
    assert_contains(without_backup.unwrap_err(), "--from");
    harness.run_subcommand(&["set-aside", "restore", "1", "--from", backup]).await.unwrap();
    assert_contains(harness.run_subcommand(&["set-aside"]).await.unwrap(), "No game");
    harness.bot.restart().await;
    harness.play_turn(&harness.delivered_turn_message(harness.channel).await).await;
}
