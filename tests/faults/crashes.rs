//! The bot is killed with `kill -9`, and restarted.

use std::io::Read;
use std::time::{Duration, Instant};

use flate2::read::ZlibDecoder;
use ludicrous_ludo::rules::{Choice, Event, Prompt, Seat};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use serenity::all::ChannelId;
use sqlx::Connection;

use crate::bot::harness::{HOUR, Harness, is_final_message};
use crate::bot::player::{PlayStyle, click_and_read};
use crate::rules::prompts::games_at_every_prompt;
use crate::standin::{Fault, Route, test_seed};

/// The environment variable that sets the number of kills.
const KILLS: &str = "LUDO_KILLS";

/// The events of each stored change to the game in a channel.
async fn history(harness: &Harness, channel: ChannelId) -> Vec<Vec<Event>> {
    let mut database = harness.open_database().await;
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

/// The dice are stored with the game, so the test can compute each click's result with the engine.
#[tokio::test]
async fn whole_games_survive_being_killed_at_random_moments() {
    let mut kills: u32 = std::env::var(KILLS).map_or(8, |count| count.parse().expect(KILLS));
    let mut random = ChaCha8Rng::seed_from_u64(test_seed());
    let mut harness = Harness::new(&["ada", "bob"]).await;
    let mut click_duration = Duration::from_millis(100);
    let (mut games, mut clicks_lost) = (0, 0);
    while kills > 0 {
        let channel = harness.discord.channel(harness.server);
        harness.start_game(channel, &[], 1).await;
        games += 1;
        let mut turn = harness.delivered_turn_message(channel).await;
        let mut expected_pings = Vec::new();
        while !is_final_message(&turn) {
            let person = harness.awaited_person(&turn).clone();
            if expected_pings.last() != Some(&person.id) {
                expected_pings.push(person.id);
            }
            assert_eq!(harness.pings(channel), expected_pings, "one ping for each person's turn");

            let before = history(&harness, channel).await;
            let mut expected = harness.stored_game(channel).await;
            let (seat, _) = expected.waiting().next().unwrap();
            let button = turn.buttons()[0];
            let first = expected.view(seat).choices()[0];
            let events = expected.apply(seat, if button == "Roll" { Choice::Roll } else { first });

            let began = Instant::now();
            drop(person.click(&turn, button));
            let killing = kills > 0 && random.random_bool(0.5);
            if killing {
                tokio::time::sleep(click_duration.mul_f64(random.random::<f64>().powi(2))).await;
                harness.bot.kill().await;
                kills -= 1;
                let shown = harness.turn_message_in(channel, |_| true).await;
                harness.bot.restart().await;
                if history(&harness, channel).await.len() == before.len() {
                    assert_eq!((shown.id, shown.edits), (turn.id, turn.edits), "shown, but lost");
                    clicks_lost += 1;
                }
                // A player who saw no response clicks again, whether or not the first click was
                // stored.
                drop(person.click(&turn, button));
            }
            harness.turn_message_after(&turn).await;
            turn = harness.delivered_turn_message(channel).await;
            if !killing {
                click_duration = began.elapsed();
            }

            let after = history(&harness, channel).await;
            assert_eq!(after[..before.len()], before);
            assert_eq!(after[before.len()], events.unwrap());
            // Yellow is a computer player, and the test cannot predict its choices.
            if expected.waiting().all(|(seat, _)| seat != Seat::Yellow) {
                assert_eq!(harness.stored_game(channel).await, expected);
            }
        }
        let messages = harness.discord.messages(channel).len();
        assert_eq!(messages, 1 + expected_pings.len() + 1, "the lobby, the turns and the end");
        for person in &harness.people {
            assert_eq!(harness.discord.messages(person.dm()).len(), games, "one hand a game");
        }
    }
    println!("{games} games; {clicks_lost} kills came before their click was stored");
}

#[tokio::test]
async fn a_message_sent_just_before_a_crash_is_not_sent_again() {
    let mut harness = Harness::two_player_game().await;
    // Discord forgets a nonce within the hour.
    for outage in [Duration::ZERO, HOUR] {
        let pings = harness.pings(harness.channel).len();
        let last = harness.turn_message().await;
        harness.discord.fail_in(harness.channel, Route::CreateMessage, 1, Fault::ApplyThenHang);
        while harness.pings(harness.channel).len() == pings {
            harness.answer_question(&harness.turn_message().await, PlayStyle::RollOnly).await;
        }
        harness.bot.kill().await;
        harness.advance_clock(outage);
        harness.discord.advance_clock(outage);
        harness.bot.restart().await;
        assert_ne!(harness.delivered_turn_message(harness.channel).await.id, last.id);
        assert_eq!(harness.pings(harness.channel).len(), pings + 1);
    }
}

#[tokio::test]
async fn every_kind_of_reaction_window_and_its_buttons_survive_a_kill() {
    let mut harness = Harness::with_game(&["ada", "bob", "cy"], 0).await;
    for waiting in games_at_every_prompt() {
        let (seat, prompt) = waiting.asked();
        if prompt == Prompt::Turn {
            continue;
        }
        harness.wait_for_delivery(harness.channel).await;
        let turn = harness.replace_game(&waiting).await;
        let person = harness.awaited_person(&turn).clone();
        let panel = click_and_read(&person, &turn, "Act").await;
        let before = harness.stored_game(harness.channel).await;

        harness.bot.kill().await;
        harness.advance_clock(HOUR * 24 * 21);
        harness.bot.restart().await;
        click_and_read(&person, &panel, panel.buttons()[0]).await;

        let after = json!(harness.stored_game(harness.channel).await);
        let leads_there = |choice| {
            let mut game = before.clone();
            game.apply(seat, choice).is_ok() && json!(game) == after
        };
        assert!(before.view(seat).choices().into_iter().any(leads_there), "{prompt:?}");
    }
}
