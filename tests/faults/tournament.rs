//! Whole tournaments, with people who vanish and a bot that is killed.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serenity::all::ChannelId;
use sqlx::Connection;

use crate::bot::harness::{HOUR, Harness, assert_contains, is_final_message, waits_for};
use crate::bot::player::{PlayStyle, click_and_read, run_and_read};
use crate::standin::{Message, Ping, Route, test_seed};

impl Harness {
    async fn with_people(count: usize) -> Self {
        let names: Vec<_> = (0..count).map(|number| format!("player{number}")).collect();
        Self::new(&names.iter().map(String::as_str).collect::<Vec<_>>()).await
    }

    /// Opens a sign-up, enters everyone, and returns its message.
    async fn sign_up(&self, options: &[(&str, &str)]) -> Message {
        run_and_read(&self.moderator, self.channel, "ludo-mod tournament", options).await;
        let sign_up = self.discord.wait_for(self.channel, |it| it.has_button("Enter")).await;
        for person in &self.people {
            assert_contains(click_and_read(person, &sign_up, "Enter").await.text(), "have entered");
        }
        let entered = format!("Entered: {}", self.people.len());
        self.discord.wait_for(self.channel, |it| it.text().contains(&entered)).await
    }

    /// Kills the bot some time within the next `window`, and starts it again.
    async fn crash_within(&mut self, window: Duration, random: &mut ChaCha8Rng) {
        tokio::time::sleep(window.mul_f64(random.random())).await;
        self.bot.kill().await;
        self.bot.restart().await;
    }

    /// Plays a game up to the end of its first round, or until it waits for one of the first
    /// `vanished` people.
    async fn play_first_round(&self, thread: ChannelId, vanished: usize) {
        self.turn_message_in(thread, |_| true).await;
        loop {
            self.wait_for_delivery(thread).await;
            let turn = self.turn_message_in(thread, |_| true).await;
            if is_final_message(&turn)
                || self.people[..vanished].iter().any(|person| waits_for(&turn, person))
                || self.stored_game(thread).await.position().round > 1
            {
                return;
            }
            self.answer_question(&turn, PlayStyle::RollOnly).await;
        }
    }
}

#[tokio::test]
async fn sixteen_people_of_whom_three_vanish_reach_a_champion_across_kills() {
    let mut random = ChaCha8Rng::seed_from_u64(test_seed());
    let mut harness = Harness::with_people(16).await;
    let (channel, vanished) = (harness.channel, 3);
    let options = [("name", "@everyone *Cup*"), ("stage", "4 days"), ("spare", "false")];
    let sign_up = harness.sign_up(&options).await;
    assert_contains(sign_up.text(), "@\u{200B}everyone \\*Cup\\*");
    assert_contains(
        click_and_read(&harness.people[0], &sign_up, "Begin").await.text(),
        "Manage Messages",
    );
    click_and_read(&harness.moderator, &sign_up, "Begin").await;
    for _ in 0..3 {
        harness.crash_within(Duration::from_millis(500), &mut random).await;
    }

    harness.discord.wait_for_thread(channel, 15).await;
    let qualifiers = harness.discord.threads(channel);
    for &thread in &qualifiers {
        harness.play_first_round(thread, vanished).await;
    }
    let own = run_and_read(&harness.people[5], channel, "ludo-club tournament", &[]).await.text();
    assert_eq!(qualifiers.iter().filter(|it| own.contains(&format!("<#{it}>"))).count(), 4);
    harness.advance_clock(HOUR * 25);
    for &thread in &qualifiers {
        harness.play_first_round(thread, vanished).await;
    }
    harness.advance_clock(HOUR * 72);
    harness.wait_for_clock().await;
    for _ in 0..3 {
        harness.crash_within(Duration::from_millis(500), &mut random).await;
    }

    let last = harness.discord.wait_for_thread(channel, 16).await;
    harness.discord.wait_for(channel, |it| it.text().contains(&format!("in <#{last}>"))).await;
    let turn = harness.turn_message_in(last, |_| true).await;
    let (end, _) = harness.play_to_end_from(turn, PlayStyle::RollOnly).await;
    harness.crash_within(Duration::from_millis(300), &mut random).await;
    let announcement =
        harness.discord.wait_for(channel, |it| it.text().contains("**champion**")).await;
    let winner =
        harness.people.iter().find(|it| end.content.contains(&format!("{} wins", it.name)));
    assert_eq!(announcement.pings, [Ping::User(winner.expect("a winner").id)]);
    assert!(harness.people[..vanished].iter().all(|person| !waits_for(&end, person)));
    harness.discord.wait_for(channel, |it| it.has_button("All standings")).await;
    assert_eq!(harness.discord.messages(channel).len(), 3, "standings, final and champion");
    assert_contains(end.text(), "the tournament's final");
    assert_contains(harness.discord.transcript(qualifiers[0]), "Tournament points: player");
    assert_eq!(harness.discord.threads(channel).len(), 17);

    let mut database = harness.open_database().await;
    let query = sqlx::query_as("SELECT game, user FROM results");
    let rows: Vec<(i64, i64)> = query.fetch_all(&mut database).await.unwrap();
    database.close().await.unwrap();
    assert_eq!((rows.len(), BTreeSet::from_iter(&rows).len()), (17 * 4, 17 * 4));
    let mut qualifying_games = BTreeMap::<_, usize>::new();
    for (_, user) in rows.iter().filter(|(game, _)| *game <= 16) {
        *qualifying_games.entry(user).or_default() += 1;
    }
    assert_eq!(qualifying_games.into_values().collect::<Vec<_>>(), [4; 16]);
}

/// The stand-in refuses a late answer to a click, and counts each 429 as an invalid call.
#[tokio::test]
async fn beginning_one_of_64_stays_inside_the_rate_limit_while_another_game_is_played() {
    let mut harness = Harness::with_people(64).await;
    harness.bot.kill().await;
    harness.bot.env("LUDO_REQUESTS_PER_SECOND", "50").restart().await;
    let (channel, elsewhere) = (harness.channel, harness.discord.channel(harness.server));
    let lobby = harness.open_lobby(elsewhere, &[]).await;
    for person in &harness.people[..2] {
        person.click(&lobby, "Join").acknowledged().await;
    }
    harness.lobby_showing(elsewhere, "2 free seats").await;
    harness.moderator.click(&lobby, "Start").acknowledged().await;
    let turn = harness.turn_message_in(elsewhere, |_| true).await;
    let sign_up = harness.sign_up(&[("name", "Cup")]).await;

    harness.discord.enforce_time_limits();
    click_and_read(&harness.moderator, &sign_up, "Begin").await;
    harness.discord.wait_for_thread(channel, 0).await;
    harness.play_turn(&turn).await;
    assert!(harness.discord.calls(Route::CreateThread) < 64, "the other game waited for them all");

    // Without the second between two games, only the bot's rate limiter holds it back.
    harness.advance_clock(Duration::from_secs(64));
    harness.discord.wait_for_thread(channel, 63).await;
    for thread in harness.discord.threads(channel) {
        harness.turn_message_in(thread, |_| true).await;
    }
    // A busy machine can stall the stand-in, which then reads paced requests in a bunch. Unpaced,
    // the bot would send several hundred at once.
    assert!(harness.discord.invalid_calls() <= 5, "{}", harness.discord.invalid_calls());
    let standings = harness.discord.wait_for(channel, |it| it.has_button("My games")).await;
    assert_contains(&standings.content, "and 48 more");
    assert_contains(
        click_and_read(&harness.people[9], &standings, "My games").await.text(),
        "64. ",
    );
}
