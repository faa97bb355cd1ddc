//! The database is locked, full, read-only, damaged, or not one that this version may touch.

use std::fs;
use std::time::Duration;

use sqlx::Connection;

use crate::bot::player::press;
use crate::bot::scene::{Scene, says};

impl Scene {
    async fn execute(&self, statement: &'static str) {
        let mut database = self.connect().await;
        sqlx::query(statement).execute(&mut database).await.unwrap();
        database.close().await.unwrap();
    }

    /// Checks that the bot will not start, says why in one line, and leaves the file as it was.
    async fn refuses_to_start(&self, why: &str) {
        let before = fs::read(self.bot.database()).unwrap();
        let output = self.bot.command().output().await.unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        says(&error, "ludo.db");
        says(&error, why);
        assert_eq!((output.status.code(), error.lines().count()), (Some(1), 1), "{error}");
        assert!(fs::read(self.bot.database()).unwrap() == before, "the file changed");
    }
}

#[tokio::test]
async fn a_second_process_refuses_to_start() {
    let scene = Scene::duel().await;
    scene.refuses_to_start("another ludicrous-ludo process is using it").await;
    scene.turn(&scene.board().await).await;
}

#[tokio::test]
async fn a_file_that_cannot_be_used_is_refused_untouched() {
    let mut scene = Scene::duel().await;
    scene.bot.terminate().await;
    scene.execute("PRAGMA wal_checkpoint(TRUNCATE)").await;
    let (path, good) = (scene.bot.database(), fs::read(scene.bot.database()).unwrap());

    scene.execute("INSERT INTO _sqlx_migrations VALUES (999, 'later', 0, TRUE, x'00', 0)").await;
    scene.refuses_to_start("newer version").await;

    // SQLite will not write to a file whose header names a later write version. Unlike a file's
    // mode, that binds root too.
    let mut read_only = good.clone();
    read_only[18] = 3;
    fs::write(&path, read_only).unwrap();
    scene.refuses_to_start("read-only").await;

    fs::write(&path, "not a database, but somebody's notes").unwrap();
    scene.refuses_to_start("damaged, or is not a database").await;

    fs::write(&path, "").unwrap();
    scene.execute("CREATE TABLE recipes (name)").await;
    scene.refuses_to_start("not a ludicrous-ludo database").await;

    fs::write(&path, good).unwrap();
    scene.bot.restart().await;
    scene.turn(&scene.board().await).await;
}

#[tokio::test]
async fn a_click_on_a_locked_database_is_refused_and_works_later() {
    let scene = Scene::duel().await;
    let board = scene.board().await;
    let mut other_program = scene.connect().await;
    let lock = other_program.begin_with("BEGIN EXCLUSIVE").await.unwrap();
    says(scene.refused_roll(&board).await, "it is locked");
    lock.rollback().await.unwrap();
    scene.turn(&board).await;
}

/// Leaves the bot's files `room` to grow, or with none lets no write through, and then mends that.
async fn outlasts_its_disk(room: Option<u64>) {
    let mut scene = Scene::new(&["ada", "bob"]).await;
    scene.bot.expect_file_limits().restart().await;
    scene.start_in(scene.channel, &[], 0).await;
    scene.settled(scene.channel).await;
    let before = scene.stored_game(scene.channel).await;
    let log = fs::metadata(scene.bot.folder().join("ludo.db-wal")).unwrap().len();
    scene.bot.limit_files_to(Some(room.map_or(0, |room| log + room))).await;

    // Each repost and each heartbeat takes a little room, until not even a heartbeat fits.
    for reposts in 0.. {
        assert!(reposts < 500, "the disk never filled");
        scene.moderator.run(scene.channel, "ludo board", &[]).await;
        if scene.bot.log().contains("deadlines stand still") {
            break;
        }
        scene.advance(Duration::from_secs(5));
    }
    let board = scene.board().await;
    says(scene.refused_roll(&board).await, "disk is full or failing");
    scene.bot.wait_for_log("the database failed").await;
    says(press(scene.awaited(&board), &board, "Hand").await.text(), "Your hand");

    scene.bot.limit_files_to(None).await;
    scene.advance(Duration::from_secs(10));
    scene.bot.wait_for_log("can be written again").await;
    assert_eq!(scene.stored_game(scene.channel).await, before);
    scene.turn(&scene.settled(scene.channel).await).await;
    let check = sqlx::query_scalar::<_, String>("PRAGMA integrity_check");
    assert_eq!(check.fetch_one(&mut scene.connect().await).await.unwrap(), "ok");
}

#[tokio::test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs prlimit")]
async fn a_disk_that_fills_up_refuses_clicks_loses_nothing_and_needs_no_restart() {
    outlasts_its_disk(Some(100_000)).await;
}

/// A file system that turns read-only under open files fails their every write, as this does.
#[tokio::test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs prlimit")]
async fn so_does_a_disk_that_takes_no_write_at_all() {
    outlasts_its_disk(None).await;
}

#[tokio::test]
async fn one_corrupt_game_is_set_aside_alone() {
    let scene = Scene::duel().await;
    let (board, neighbour) = (scene.board().await, scene.neighbour().await);
    scene.execute("UPDATE games SET state = substr(state, 1, 100) WHERE id = 1").await;

    says(scene.refused_roll(&board).await, "Game 1 is damaged");
    scene.bot.wait_for_log("setting the game aside").await;
    scene.turn(&neighbour).await;
    scene.open_in(scene.channel, &[]).await;
    let kept = sqlx::query_scalar::<_, u32>("SELECT length(state) FROM games WHERE id = 1");
    assert_eq!(kept.fetch_one(&mut scene.connect().await).await.unwrap(), 100);
}
