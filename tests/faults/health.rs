//! While people cannot play, `/health` says so and no deadline runs.

use std::fs;
use std::time::Duration;

use serenity::all::ChannelId;
use sqlx::Connection;

use crate::bot::harness::{HOUR, Harness, assert_contains};
use crate::standin::{Fault, Message, Route};

const DAY: Duration = Duration::from_hours(24);

impl Harness {
    /// Like [`Self::without_spare_pace`], with `/health` and `/metrics` served.
    pub(super) async fn monitored(prepare: impl FnOnce(&Self)) -> Self {
        let mut harness = Self::offline(&["ada", "bob"]).await;
        prepare(&harness);
        let bot = harness.bot.env("LUDO_CLOCK_FILE", "clock");
        bot.env("LUDO_METRICS_ADDRESS", "127.0.0.1:0").restart().await;
        harness.bot.wait_for_health(200).await;
        harness.turn_off_spare_pace().await;
        harness
    }

    /// A monitored bot with a game at the default pace of 24 hours, and its turn message.
    pub(super) async fn monitored_game() -> (Self, Message) {
        let harness = Self::monitored(|_| {}).await;
        harness.start_game(harness.channel, &[], 0).await;
        let turn = harness.delivered_turn_message(harness.channel).await;
        (harness, turn)
    }

    /// Checks that the turn has lost little of its 24 hours: it lasts 18 more, but not 25.
    pub(super) async fn assert_turn_kept_its_time(&self, turn: &Message) {
        self.bot.wait_for_health(200).await;
        self.advance_clock(HOUR * 18);
        self.wait_for_timers(turn.channel).await;
        assert_eq!(self.delivered_turn_message(turn.channel).await.id, turn.id, "it timed out");
        self.advance_clock(HOUR * 7);
        self.turn_message_in(turn.channel, |next| next.id > turn.id).await;
    }

    /// Waits until the bot has seen the clock's time, and dealt with the channel's due timer.
    async fn wait_for_timers(&self, channel: ChannelId) {
        self.wait_for_clock().await;
        let query = "SELECT due_at > heartbeat - downtime FROM games, clock WHERE channel = ?";
        self.wait_for_database(query, channel.get().cast_signed()).await;
    }

    /// Waits until the bot has stored the clock's time. After that, a jump is not taken for downtime.
    pub(super) async fn wait_for_clock(&self) {
        let ahead = fs::read_to_string(self.bot.folder().join("clock")).unwrap().parse().unwrap();
        let query = "SELECT heartbeat / 1000 > unixepoch() + ? - 600 FROM clock";
        self.wait_for_database(query, ahead).await;
    }

    async fn wait_for_database(&self, condition: &'static str, parameter: i64) {
        let mut database = self.open_database().await;
        for _ in 0..1200 {
            let query = sqlx::query_scalar(condition).bind(parameter);
            if matches!(query.fetch_one(&mut database).await, Ok(true)) {
                return;
            }
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
        panic!("never true: {condition}\n{}", self.bot.log());
    }
}

#[tokio::test]
async fn a_rest_outage_with_the_gateway_up_fails_health_and_costs_no_time() {
    let limit = Fault::HtmlRateLimit(Duration::from_secs(1));
    for fault in [Fault::Unavailable, limit, Fault::HtmlForbidden] {
        let (harness, turn) = Harness::monitored_game().await;
        harness.discord.fail_everything(fault);
        drop(harness.awaited_person(&turn).click(&turn, "Roll"));
        harness.bot.wait_for_log("an interaction went unanswered").await;
        harness.bot.wait_for_log("REST API is failing").await;
        assert_contains(harness.bot.wait_for_health(503).await, "REST API");
        harness.advance_clock(DAY * 3);
        harness.discord.clear_faults();
        harness.assert_turn_kept_its_time(&turn).await;
    }
}

#[tokio::test]
async fn an_outage_that_no_click_revealed_is_noticed_before_a_turn_times_out() {
    let (harness, turn) = Harness::monitored_game().await;
    harness.discord.fail_everything(Fault::BadGateway);
    harness.advance_clock(DAY * 3);
    harness.bot.wait_for_health(503).await;
    harness.discord.clear_faults();
    harness.assert_turn_kept_its_time(&turn).await;
}

#[tokio::test]
async fn deadlines_stand_still_while_only_acknowledgements_fail() {
    let (harness, turn) = Harness::monitored_game().await;
    harness.discord.fail(Route::Callback, 1000, Fault::Unavailable);
    drop(harness.awaited_person(&turn).click(&turn, "Roll"));
    harness.bot.wait_for_log("an interaction went unanswered").await;
    assert_contains(harness.bot.wait_for_health(503).await, "clicks");
    harness.advance_clock(DAY * 3);
    harness.discord.clear_faults();
    harness.moderator.run(harness.channel, "ludo help", &[]).await;
    harness.assert_turn_kept_its_time(&turn).await;
}

#[tokio::test]
async fn the_time_that_an_outage_took_is_still_given_back_after_a_restart() {
    let (mut harness, turn) = Harness::monitored_game().await;
    harness.discord.fail_everything(Fault::Unavailable);
    harness.advance_clock(DAY * 3);
    harness.bot.wait_for_health(503).await;
    harness.bot.terminate().await;
    harness.discord.clear_faults();
    harness.bot.restart().await;
    harness.assert_turn_kept_its_time(&turn).await;
}

#[tokio::test]
async fn a_start_with_the_clock_a_year_behind_leaves_a_turn_its_24_hours() {
    let mut harness = Harness::monitored(|harness| harness.advance_clock(DAY * 365)).await;
    harness.start_game(harness.channel, &[], 0).await;
    let turn = harness.delivered_turn_message(harness.channel).await;
    harness.bot.terminate().await;

    fs::write(harness.bot.folder().join("clock"), "0").unwrap();
    harness.bot.restart().await;
    harness.bot.wait_for_log("the machine's clock went back").await;
    harness.bot.terminate().await;

    harness.advance_clock(Duration::ZERO);
    harness.bot.restart().await;
    harness.assert_turn_kept_its_time(&turn).await;
}

#[tokio::test]
async fn a_zeroed_index_page_fails_health_and_the_doctor() {
    // The timers read the first index several times a second. Nothing reads the second here.
    for index in ["games_by_due", "standings_by_user"] {
        let (mut harness, _) = Harness::monitored_game().await;
        harness.bot.terminate().await;
        let mut database = harness.open_database().await;
        let query =
            "SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = ?";
        let (page, size): (u32, u32) =
            sqlx::query_as(query).bind(index).fetch_one(&mut database).await.unwrap();
        database.close().await.unwrap();
        let mut bytes = fs::read(harness.bot.database()).unwrap();
        bytes[((page - 1) * size) as usize..][..size as usize].fill(0);
        fs::write(harness.bot.database(), bytes).unwrap();

        harness.bot.restart().await;
        harness.bot.wait_for_log("the database is damaged").await;
        assert_contains(harness.bot.wait_for_health(503).await, "restore a backup");
        let doctor = harness.bot.command().arg("doctor").output().await.unwrap();
        assert_contains(String::from_utf8(doctor.stdout).unwrap(), "FAIL  database");
    }
}

/// Opens this many lobbies, each in a new channel that will hang on the bot's next requests.
async fn open_hanging_lobbies(harness: &Harness, count: usize) {
    for _ in 0..count {
        let channel = harness.discord.channel(harness.server);
        harness.discord.fail_in(channel, Route::CreateMessage, 1000, Fault::Hang);
        harness.moderator.run(channel, "ludo new", &[]).await;
    }
}

#[tokio::test]
async fn many_games_that_wait_for_discord_hold_up_no_other_deadline_or_retry() {
    let (harness, turn) = Harness::monitored_game().await;
    open_hanging_lobbies(&harness, 70).await;
    harness.discord.fail_in(harness.channel, Route::CreateMessage, 1, Fault::ServerError);
    harness.advance_clock(DAY + HOUR);
    let next = harness.turn_message_when(|next| next.id > turn.id).await;
    assert!(next.pinged(harness.awaited_person(&next).id));
    harness.bot.wait_for_health(200).await;
}

#[tokio::test]
async fn requests_that_were_queued_before_a_global_429_are_not_sent() {
    let mut harness = Harness::new(&[]).await;
    harness.bot.env("LUDO_REQUESTS_PER_SECOND", "1").restart().await;
    harness.bot.wait_for_log("the commands are up to date").await;
    // The first post takes the free slot, so that the others queue behind it.
    let channels = [(); 4].map(|()| harness.discord.channel(harness.server));
    harness.discord.fail(Route::CreateMessage, 1, Fault::ServerError);
    harness.discord.fail(Route::CreateMessage, 1, Fault::GlobalLimit(HOUR));
    let replies = channels.map(|channel| harness.moderator.run(channel, "ludo new", &[]));
    for reply in replies {
        reply.await;
    }
    for game in 1..=4 {
        harness.bot.wait_for_log(&format!("worker{{game={game}}}: delivery failed")).await;
    }
    assert_eq!(harness.discord.calls(Route::CreateMessage), 2);
}
