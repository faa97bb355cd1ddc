//! `kill -9`.

use std::io::Read;
use std::time::{Duration, Instant};

use flate2::read::ZlibDecoder;
use ludicrous_ludo::rules::{Choice, Event, Prompt, Seat};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use serenity::all::ChannelId;
use sqlx::Connection;

use crate::bot::player::{Style, press};
use crate::bot::scene::{HOUR, Scene, is_end};
use crate::rules::prompts::games_at_every_prompt;
use crate::standin::{Fault, Route};

/// Set this for a longer run.
const KILLS: &str = "LUDO_KILLS";

/// The events of each stored change to the game in a channel.
async fn history(scene: &Scene, channel: ChannelId) -> Vec<Vec<Event>> {
    let mut database = scene.connect().await;
    let query = sqlx::query_scalar(
        "SELECT entries FROM history JOIN games ON id = game WHERE channel = ? ORDER BY last",
    );
    let query = query.bind(channel.get().cast_signed());
    let blobs: Vec<Vec<u8>> = query.fetch_all(&mut database).await.unwrap();
    database.close().await.unwrap();
    let mut lines = String::new();
    for blob in blobs {
        ZlibDecoder::new(&blob[..]).read_to_string(&mut lines).unwrap();
    }
    let events = |line| serde_json::from_str::<Value>(line).unwrap()[1]["events"].take();
    lines.lines().map(|line| serde_json::from_value(events(line)).unwrap()).collect()
}

/// The dice are stored with a game, so the rules alone say what each click must lead to.
#[tokio::test]
async fn whole_games_survive_being_killed_at_random_moments() {
    let mut kills: u32 = std::env::var(KILLS).map_or(8, |count| count.parse().expect(KILLS));
    let mut random = ChaCha8Rng::seed_from_u64(9);
    let mut scene = Scene::new(&["ada", "bob"]).await;
    let mut busy_for = Duration::from_millis(100);
    let (mut games, mut clicks_lost) = (0, 0);
    while kills > 0 {
        let channel = scene.discord.channel(scene.server);
        scene.start_in(channel, &[], 1).await;
        games += 1;
        let mut board = scene.settled(channel).await;
        let mut called = Vec::new();
        while !is_end(&board) {
            let person = scene.awaited(&board).clone();
            called.extend((called.last() != Some(&person.id)).then_some(person.id));
            assert_eq!(scene.pings(channel), called, "one ping for each person's turn");

            let before = history(&scene, channel).await;
            let mut expected = scene.stored_game(channel).await;
            let (seat, _) = expected.waiting().next().unwrap();
            let button = board.buttons()[0];
            let first = expected.view(seat).choices()[0];
            let events = expected.apply(seat, if button == "Roll" { Choice::Roll } else { first });

            let began = Instant::now();
            drop(person.click(&board, button));
            let killing = kills > 0 && random.random_bool(0.5);
            if killing {
                tokio::time::sleep(busy_for.mul_f64(random.random::<f64>().powi(2))).await;
                scene.bot.kill().await;
                kills -= 1;
                let shown = scene.board_in(channel, |_| true).await;
                scene.bot.restart().await;
                if history(&scene, channel).await.len() == before.len() {
                    assert_eq!((shown.id, shown.edits), (board.id, board.edits), "shown, but lost");
                    clicks_lost += 1;
                }
                // Whoever saw no answer clicks again, whether or not the first click counted.
                drop(person.click(&board, button));
            }
            scene.board_after(&board).await;
            board = scene.settled(channel).await;
            if !killing {
                busy_for = began.elapsed();
            }

            let after = history(&scene, channel).await;
            assert_eq!(after[..before.len()], before);
            assert_eq!(after[before.len()], events.unwrap());
            // The computer is Yellow, and nobody can say what it will do.
            if expected.waiting().all(|(seat, _)| seat != Seat::Yellow) {
                assert_eq!(scene.stored_game(channel).await, expected);
            }
        }
        let messages = scene.discord.messages(channel).len();
        assert_eq!(messages, 1 + called.len() + 1, "the lobby, the turns and the end");
        for person in &scene.people {
            assert_eq!(scene.discord.messages(person.dm()).len(), games, "one hand a game");
        }
    }
    println!("{games} games; {clicks_lost} kills came before their click was stored");
}

#[tokio::test]
async fn a_message_sent_just_before_a_crash_is_not_sent_again() {
    let mut scene = Scene::duel().await;
    // Discord forgets a nonce within the hour.
    for outage in [Duration::ZERO, HOUR] {
        let pings = scene.pings(scene.channel).len();
        let last = scene.board().await;
        scene.discord.fail_in(scene.channel, Route::CreateMessage, 1, Fault::ApplyThenHang);
        while scene.pings(scene.channel).len() == pings {
            scene.step(&scene.board().await, Style::Plain).await;
        }
        scene.bot.kill().await;
        scene.advance(outage);
        scene.discord.advance(outage);
        scene.bot.restart().await;
        assert_ne!(scene.settled(scene.channel).await.id, last.id);
        assert_eq!(scene.pings(scene.channel).len(), pings + 1);
    }
}

#[tokio::test]
async fn every_kind_of_window_and_its_buttons_survive_a_kill() {
    let mut scene = Scene::playing(&["ada", "bob", "cy"], 0).await;
    for waiting in
        games_at_every_prompt().iter().filter(|waiting| waiting.asked().1 != Prompt::Turn)
    {
        let (seat, prompt) = waiting.asked();
        scene.owes_nothing(scene.channel).await;
        let board = scene.rig(waiting).await;
        let person = scene.awaited(&board).clone();
        let panel = press(&person, &board, "Act").await;
        let before = scene.stored_game(scene.channel).await;

        scene.bot.kill().await;
        scene.advance(HOUR * 24 * 21);
        scene.bot.restart().await;
        press(&person, &panel, panel.buttons()[0]).await;

        let after = json!(scene.stored_game(scene.channel).await);
        let leads_there = |choice| {
            let mut game = before.clone();
            game.apply(seat, choice).is_ok() && json!(game) == after
        };
        assert!(before.view(seat).choices().into_iter().any(leads_there), "{prompt:?}");
    }
}
