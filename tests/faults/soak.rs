//! Several games at once, through one fault after another in a seeded order.
//!
//! After each fault, every game must have healed with nobody's help, nobody may have been timed
//! out, and whoever must act must have been notified exactly once.
//!
//! A damaged database, a deleted channel and a removed member need a person, so they are not here.
//! They have tests of their own, as do a wrong clock, one shard's outage and the global rate limit.

use std::io::Read;
use std::time::Duration;

use flate2::read::ZlibDecoder;
use ludicrous_ludo::rules::Seat;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::json;
use serenity::all::{ChannelId, Permissions};
use serenity::futures::future::join_all;
use sqlx::Connection;

use crate::bot::harness::{Harness, is_final_message, waits_for};
use crate::bot::notifications::{BY_DM, NOT_AT_ALL};
use crate::standin::{Fault, GatewayFault, Message, Route, test_seed};

/// The environment variable that sets how often each fault is injected. More rounds also mean more
/// games at once.
const ROUNDS: &str = "LUDO_SOAK";
const MINUTE: Duration = Duration::from_mins(1);
/// Three times the time for a turn.
const OUTAGE: Duration = Duration::from_hours(72);

#[derive(Debug, Clone, Copy)]
enum Trouble {
    /// No game's channel takes a post, for days.
    Posts(Fault),
    /// The bot may not send messages in any game's channel, for days.
    LockedChannels,
    /// Every upload is refused.
    Uploads(Fault),
    ClosedDms,
    FailingDms(Fault),
    /// The whole REST API fails for days, with the gateway up.
    Rest(Fault),
    /// Discord asks for a reconnection, and does not answer it for days.
    UnansweredReconnection,
    GatewayCloses(Option<u16>),
    /// The bot is killed in mid-delivery, and stays down for days.
    Kill,
    /// The same, and then the first requests of its start fail.
    Start(Fault),
    Restore,
}

const TROUBLES: [Trouble; 18] = [
    Trouble::Posts(Fault::ServerError),
    Trouble::Posts(Fault::RateLimit(MINUTE)),
    Trouble::Posts(Fault::HtmlForbidden),
    Trouble::LockedChannels,
    Trouble::Uploads(Fault::UploadsLimited),
    Trouble::Uploads(Fault::InvalidBody),
    Trouble::ClosedDms,
    Trouble::FailingDms(Fault::RateLimit(MINUTE)),
    Trouble::FailingDms(Fault::ServerError),
    Trouble::Rest(Fault::Unavailable),
    Trouble::Rest(Fault::HtmlRateLimit(Duration::from_secs(1))),
    Trouble::UnansweredReconnection,
    Trouble::GatewayCloses(Some(4003)),
    Trouble::GatewayCloses(None),
    Trouble::Kill,
    Trouble::Start(Fault::ServerError),
    Trouble::Start(Fault::RateLimit(Duration::from_secs(1))),
    Trouble::Restore,
];

#[tokio::test]
async fn every_game_heals_alone_and_nobody_loses_a_turn_or_is_told_twice() {
    let rounds: usize = std::env::var(ROUNDS).map_or(1, |rounds| rounds.parse().expect(ROUNDS));
    let mut random = ChaCha8Rng::seed_from_u64(test_seed());
    let mut soak = Soak::start(2 + rounds.min(20)).await;
    for _ in 0..rounds {
        let mut troubles = TROUBLES;
        troubles.shuffle(&mut random);
        for trouble in troubles {
            println!("{trouble:?}");
            soak.inject(trouble).await;
            soak.let_time_heal().await;
            soak.check(trouble).await;
        }
    }
}

/// Ada is pinged in the channel, Bob gets DMs, and Cy wants neither. All three play every game.
struct Soak {
    harness: Harness,
    channels: Vec<ChannelId>,
}

impl Soak {
    async fn start(games: usize) -> Self {
        let mut harness = Harness::offline(&["ada", "bob", "cy"]).await;
        harness.bot.env("LUDO_CLOCK_FILE", "clock").env("LUDO_METRICS_ADDRESS", "127.0.0.1:0");
        harness.bot.restart().await;
        harness.discord.rewrite_interactions(|interaction| {
            if let Some(member) = interaction.get_mut("member") {
                member["user"]["avatar_decoration_data"] =
                    json!({ "asset": "0123456789abcdef".repeat(2), "sku_id": null });
            }
        });
        harness.choose_way(&harness.people[1], BY_DM).await;
        harness.choose_way(&harness.people[2], NOT_AT_ALL).await;
        let mut soak = Self { harness, channels: Vec::new() };
        soak.start_games(games).await;
        soak
    }

    async fn start_games(&mut self, count: usize) {
        for _ in 0..count {
            let channel = self.harness.discord.channel(self.harness.server);
            self.harness.start_game(channel, &[("format", "full")], 0).await;
            self.harness.wait_for_delivery(channel).await;
            self.channels.push(channel);
        }
        self.harness.take_notifications().await;
    }

    /// Moves every game on by one turn while `trouble` lasts, or just before it begins.
    async fn inject(&mut self, trouble: Trouble) {
        let Harness { discord, bot, people, .. } = &self.harness;
        match trouble {
            Trouble::Posts(fault) => {
                for &channel in &self.channels {
                    discord.fail_in(channel, Route::CreateMessage, usize::MAX, fault);
                }
                self.next_turns().await;
                self.wait_until_no_game("outbox ->> '$[1].trouble' IS NULL").await;
                self.harness.advance_clock(OUTAGE);
                self.wait_until_no_game("outbox ->> '$[1].trouble.failures' < 2").await;
            }
            Trouble::LockedChannels => {
                let deny = |denied| self.channels.iter().for_each(|&c| discord.deny_bot(c, denied));
                deny(Permissions::SEND_MESSAGES);
                self.next_turns().await;
                self.wait_until_no_game("outbox ->> '$[1].parked.message_marked' IS NOT 1").await;
                self.harness.advance_clock(OUTAGE);
                self.wait_until_no_game("outbox ->> '$[1].parked.failures' < 2").await;
                deny(Permissions::empty());
            }
            Trouble::Uploads(fault) => {
                discord.fail_uploads(fault);
                self.next_turns().await;
                self.let_time_heal().await;
            }
            Trouble::ClosedDms => {
                people[1].set_dms_closed(true);
                self.next_turns().await;
                self.let_time_heal().await;
                people[1].set_dms_closed(false);
            }
            Trouble::FailingDms(fault) => {
                discord.fail_in(people[1].dm(), Route::CreateMessage, usize::MAX, fault);
                let current = |&channel| self.harness.delivered_turn_message(channel);
                let turns = join_all(self.channels.iter().map(current)).await;
                self.next_turns().await;
                // Everyone is told while the fault still lasts.
                for before in turns {
                    self.harness.turn_message_in(before.channel, |turn| turn.id > before.id).await;
                }
                self.wait_until_no_game("outbox ->> '$[1].pings' != '[]'").await;
            }
            Trouble::Rest(fault) => {
                self.next_turns().await;
                self.let_time_heal().await;
                discord.fail_everything(fault);
                self.harness.advance_clock(OUTAGE);
                bot.wait_for_health(503).await;
            }
            Trouble::UnansweredReconnection => {
                self.next_turns().await;
                self.let_time_heal().await;
                discord.fail_gateway(GatewayFault::NoUpgrade);
                discord.request_reconnect();
                bot.wait_for_health(503).await;
                self.harness.advance_clock(OUTAGE);
            }
            Trouble::GatewayCloses(code) => {
                self.next_turns().await;
                discord.close_gateway(code);
            }
            Trouble::Kill | Trouble::Start(_) => {
                self.next_turns().await;
                self.harness.bot.kill().await;
                self.harness.advance_clock(OUTAGE);
                if let Trouble::Start(fault) = trouble {
                    self.harness.discord.fail(Route::GatewayBot, 3, fault);
                }
                self.harness.bot.restart().await;
            }
            Trouble::Restore => {
                let copy = bot.folder().join("copy.db");
                let backup = bot.command().arg("backup").arg(&copy).output().await.unwrap();
                assert!(backup.status.success());
                self.next_turns().await;
                self.let_time_heal().await;
                self.harness.take_notifications().await;
                self.harness.restore_database(&copy).await;
                std::fs::remove_file(copy).unwrap();
            }
        }
        self.harness.discord.clear_faults();
        self.harness.discord.wait_online().await;
    }

    /// Has the computer play the current turn of every game, so that someone else must be told.
    async fn next_turns(&self) {
        join_all(self.channels.iter().map(|&channel| self.harness.skip_turn(channel))).await;
    }

    /// Lets up to ten hours pass, too few for a reminder, until nothing is left to deliver.
    async fn let_time_heal(&self) {
        for _ in 0..600 {
            if self.count_games("owed_at IS NOT NULL").await == 0 {
                return;
            }
            self.harness.advance_clock(MINUTE);
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        panic!("a game did not heal:\n{}", self.harness.bot.log());
    }

    async fn check(&mut self, trouble: Trouble) {
        let harness = &self.harness;
        harness.bot.wait_for_health(200).await;
        let history = self.history().await;
        assert!(history.contains("turn-began"), "the history is stored in another form");
        assert!(!history.contains("timed-out"), "{trouble:?} cost a turn");

        let notified = harness.take_notifications().await;
        let mut finished = Vec::new();
        for &channel in &self.channels {
            let turn = harness.delivered_turn_message(channel).await;
            let game = harness.stored_game(channel).await;
            let is_about_it = |message: &&Message| {
                message.channel == channel || message.content.contains(&format!("<#{channel}>"))
            };
            for (index, seat) in [Seat::Red, Seat::Green, Seat::Yellow].into_iter().enumerate() {
                let person = &harness.people[index];
                let is_due = game.is_over() || game.view(seat).prompt().is_some();
                assert_eq!(waits_for(&turn, person), is_due, "{trouble:?}:\n{turn:?}");

                let (notices, pings): (Vec<_>, Vec<_>) = (notified[index].iter())
                    .filter(is_about_it)
                    .partition(|message| message.content.contains("is parked"));
                let wants_any = person.name != "cy";
                let context = format!("{trouble:?}, {}: {pings:?} {notices:?}", person.name);
                assert_eq!(pings.len(), usize::from(is_due && wants_any), "{context}");
                let was_parked = matches!(trouble, Trouble::LockedChannels);
                let is_notified = was_parked && wants_any;
                // A game that ended in this turn may have had nothing left to park.
                if !(is_notified && game.is_over()) {
                    assert_eq!(notices.len(), usize::from(is_notified), "{context}");
                }
            }
            if is_final_message(&turn) {
                finished.push(channel);
            }
        }
        self.channels.retain(|channel| !finished.contains(channel));
        self.start_games(finished.len()).await;
    }

    async fn wait_until_no_game(&self, condition: &'static str) {
        for _ in 0..1200 {
            if self.count_games(&format!("open AND ({condition})")).await == 0 {
                return;
            }
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
        panic!("some game still has {condition}:\n{}", self.harness.bot.log());
    }

    async fn count_games(&self, condition: &str) -> i64 {
        let mut database = self.harness.open_database().await;
        let query = sqlx::AssertSqlSafe(format!("SELECT count(*) FROM games WHERE {condition}"));
        let count = sqlx::query_scalar(query).fetch_one(&mut database).await.unwrap();
        database.close().await.unwrap();
        count
    }

    /// Every game's history, as the JSON that is stored.
    async fn history(&self) -> String {
        let mut database = self.harness.open_database().await;
        let query = sqlx::query_scalar("SELECT entries FROM history");
        let blobs: Vec<Vec<u8>> = query.fetch_all(&mut database).await.unwrap();
        database.close().await.unwrap();
        let mut json = String::new();
        for blob in blobs {
            ZlibDecoder::new(&blob[..]).read_to_string(&mut json).unwrap();
        }
        json
    }
}
