//! The test harness: the stand-in, the bot, and one server with some people and a channel.
//!
//! ```text
//! let harness = Harness::with_game(&["ada", "bob"], 1).await;
//! let turn = harness.turn_message().await;
//! harness.awaited_person(&turn).click(&turn, "Roll").await;
//! let (end, clicks) = harness.play_to_end(PlayStyle::RollOnly).await;
//! ```

use std::io::{Read, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use ludicrous_ludo::rules::Game;
use serde_json::{Value, json};
use serenity::all::{ChannelId, GuildId};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{Connection, SqliteConnection};

use crate::standin::{Bot, Discord, Message, Person, WAIT_TIMEOUT};

pub const HOUR: Duration = Duration::from_secs(60 * 60);

/// Everything that an end-to-end test needs. The first of `people` to join a game plays Red. In a
/// game of two, the other plays Yellow.
pub struct Harness {
    // Before `discord`, so that the bot never outlives its stand-in.
    pub bot: Bot,
    pub discord: Discord,
    pub server: GuildId,
    pub channel: ChannelId,
    /// A moderator, who does not play.
    pub moderator: Person,
    pub people: Vec<Person>,
    seconds_ahead: AtomicU64,
}

/// Setup.
impl Harness {
    /// Starts the bot with a clock that the test controls and no practical limit on clicks. There
    /// is no game yet.
    pub async fn new(names: &[&str]) -> Self {
        let mut harness = Self::offline(names).await;
        harness.bot.env("LUDO_CLOCK_FILE", "clock").env("LUDO_CLICKS_PER_MINUTE", "1000000");
        harness.bot.restart().await;
        harness
    }

    /// Creates the server and its people, but does not start the bot, which has its default
    /// settings.
    pub async fn offline(names: &[&str]) -> Self {
        let discord = Discord::start().await;
        let server = discord.server();
        Self {
            bot: Bot::new(&discord),
            server,
            channel: discord.channel(server),
            moderator: discord.moderator(server, "mod"),
            people: names.iter().map(|name| discord.member(server, name)).collect(),
            discord,
            seconds_ahead: AtomicU64::new(0),
        }
    }

    /// Like [`Self::new`], on a server whose games have no spare pace, so that every deadline counts.
    pub async fn without_spare_pace(names: &[&str]) -> Self {
        let harness = Self::new(names).await;
        harness.turn_off_spare_pace().await;
        harness
    }

    pub async fn turn_off_spare_pace(&self) {
        // The change is announced in the channel where it is made.
        let elsewhere = self.discord.channel(self.server);
        self.moderator.run(elsewhere, "ludo-mod settings", &[("spare", "false")]).await;
    }

    /// Starts the bot, and a quick game between these people and that many computer players.
    pub async fn with_game(names: &[&str], computers: usize) -> Self {
        let harness = Self::new(names).await;
        harness.start_game(harness.channel, &[], computers).await;
        harness
    }

    /// Runs `/ludo new` with these options, and returns the lobby message.
    pub async fn open_lobby(&self, channel: ChannelId, options: &[(&str, &str)]) -> Message {
        let reply = self.moderator.run(channel, "ludo new", options).await;
        assert!(reply.text().contains("lobby is open"), "{reply:?}");
        self.discord.wait_for(channel, |message| message.has_button("Join")).await
    }

    /// Opens a lobby, seats everyone and that many computer players, and starts the game. Returns
    /// the first turn message.
    pub async fn start_game(
        &self,
        channel: ChannelId,
        options: &[(&str, &str)],
        computers: usize,
    ) -> Message {
        let lobby = self.open_lobby(channel, options).await;
        let joins = self.people.iter().map(|person| (person, "Join"));
        let adds = std::iter::repeat_n((&self.moderator, "Add computer"), computers);
        for (seated, (person, button)) in (1..).zip(joins.chain(adds)) {
            person.click(&lobby, button).acknowledged().await;
            let filled =
                |m: &Message| m.id == lobby.id && m.text().matches("** · ").count() == seated;
            self.discord.wait_for(channel, filled).await;
        }
        self.moderator.click(&lobby, "Start").acknowledged().await;
        self.turn_message_in(channel, |message| message.id > lobby.id).await
    }

    /// Overwrites the channel's game in the database with `game`, which must have the same seats.
    /// Returns the new turn message.
    pub async fn replace_game(&self, game: &Game) -> Message {
        self.replace_game_in(self.channel, game).await
    }

    pub async fn replace_game_in(&self, channel: ChannelId, game: &Game) -> Message {
        let before = self.turn_message_in(channel, |_| true).await;
        let (mut database, mut stored) = self.load(channel).await;
        // A stored document is `[format, value]`.
        let record = &mut stored[1];
        record["game"] = json!(game);
        // Make the next turn message ping, and leave out the events of the replaced game. The keys
        // are the names in the stored format.
        let history_length = record["entries"].clone();
        record["bulletin"]["from"] = history_length.clone();
        record["bulletin"]["next_from"] = history_length.clone();
        record["bulletin"]["call_anyway"] = json!(true);
        for player in record["players"].as_array_mut().expect("players") {
            let seat = serde_json::from_value(player["seat"].clone()).expect("a seat");
            player["sheet"] = json!(game.view(seat).party().sheet);
            player["turn_before"] = history_length.clone();
            player["question"] = Value::Null;
            player["timer"] = Value::Null;
        }
        let mut blob = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
        writeln!(blob, "{stored}").expect("writing to memory cannot fail");
        sqlx::query("UPDATE games SET state = ? WHERE channel = ? AND open")
            .bind(blob.finish().expect("writing to memory cannot fail"))
            .bind(channel.get().cast_signed())
            .execute(&mut database)
            .await
            .expect("the game is replaced");
        // Any change to the game makes the bot prompt whoever the new game waits for.
        let practising = self.people.iter().find(|person| person.dm() == channel);
        practising.unwrap_or(&self.moderator).run(channel, "ludo board", &[]).await;
        self.turn_message_in(channel, |message| message.id > before.id).await
    }

    /// Reads the channel's latest game from the database, including hidden hands and dice.
    pub async fn stored_game(&self, channel: ChannelId) -> Game {
        let (_, stored) = self.load(channel).await;
        serde_json::from_value(stored[1]["game"].clone()).expect("a game that has begun")
    }

    /// Opens the bot's database, as another program would.
    pub async fn open_database(&self) -> SqliteConnection {
        let options = SqliteConnectOptions::new().filename(self.bot.database());
        SqliteConnection::connect_with(&options).await.expect("the database")
    }

    /// Waits until the bot has delivered every pending message of the games in a channel.
    pub async fn wait_for_delivery(&self, channel: ChannelId) {
        // A parked game's next try of its channel does not count as pending.
        const PENDING: &str = "SELECT count(owed_at) FROM games WHERE channel = ?
            AND owed_at IS NOT iif(json_valid(outbox), outbox ->> '$[1].parked.retry_at', NULL)";
        let mut database = self.open_database().await;
        let deadline = Instant::now() + WAIT_TIMEOUT;
        while Instant::now() < deadline {
            let pending = sqlx::query_scalar(PENDING)
                .bind(channel.get().cast_signed())
                .fetch_one(&mut database)
                .await;
            if matches!(pending, Ok(0i64)) {
                database.close().await.expect("a clean close");
                return;
            }
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        panic!("delivery never ended:\n{}", self.bot.log());
    }

    /// Opens the database, and decodes the stored document of the channel's latest game.
    async fn load(&self, channel: ChannelId) -> (SqliteConnection, Value) {
        let mut database = self.open_database().await;
        let blob: Vec<u8> =
            sqlx::query_scalar("SELECT state FROM games WHERE channel = ? ORDER BY id DESC")
                .bind(channel.get().cast_signed())
                .fetch_one(&mut database)
                .await
                .expect("a game in that channel");
        let mut json = String::new();
        ZlibDecoder::new(&blob[..]).read_to_string(&mut json).expect("a whole blob");
        (database, serde_json::from_str(&json).expect("JSON"))
    }

    /// Moves the bot's clock forward. If the bot is not running, it counts the jump as downtime.
    pub fn advance_clock(&self, time: Duration) {
        let ahead =
            self.seconds_ahead.fetch_add(time.as_secs(), Ordering::Relaxed) + time.as_secs();
        std::fs::write(self.bot.folder().join("clock"), ahead.to_string())
            .expect("a writable clock");
    }
}

/// Reading messages.
impl Harness {
    /// The channel's current turn message, or the final message once the game is over.
    pub async fn turn_message(&self) -> Message {
        self.turn_message_in(self.channel, |_| true).await
    }

    /// Waits until the current turn message matches, and returns it.
    pub async fn turn_message_when(&self, matches: impl Fn(&Message) -> bool) -> Message {
        self.turn_message_in(self.channel, matches).await
    }

    /// Like [`Self::turn_message_when`], in any channel.
    pub async fn turn_message_in(
        &self,
        channel: ChannelId,
        matches: impl Fn(&Message) -> bool,
    ) -> Message {
        let latest = |messages: &[&Message]| {
            let turn = messages.iter().rfind(|m| m.has_button("More") || is_final_message(m))?;
            matches(turn).then(|| (*turn).clone())
        };
        self.discord.wait_until(channel, "the turn message", latest).await
    }

    /// Waits until the turn message asks a different question than `before` did, and returns it.
    pub async fn turn_message_after(&self, before: &Message) -> Message {
        // The first button's custom id identifies the question, and survives edits that leave the
        // question open. A reaction window has no such button, so there any edit counts as a
        // change.
        let question = |turn: &Message| match turn.buttons()[0] {
            "Act" | "Hand" => (turn.id, turn.edits.to_string()),
            first => (turn.id, turn.button(first).unwrap_or_default().to_owned()),
        };
        self.turn_message_in(before.channel, |turn| question(turn) != question(before)).await
    }

    /// Waits until the channel's lobby message contains `words`, and returns it.
    pub async fn lobby_showing(&self, channel: ChannelId, words: &str) -> Message {
        self.discord.wait_for(channel, |m| m.has_button("Join") && m.text().contains(words)).await
    }

    /// The first person whom a turn message waits for.
    #[track_caller]
    pub fn awaited_person(&self, turn: &Message) -> &Person {
        let named = self.people.iter().find(|person| waits_for(turn, person));
        named.unwrap_or_else(|| panic!("nobody is awaited by:\n{turn:?}"))
    }

    /// The first person whom a turn message does not wait for.
    #[track_caller]
    pub fn idle_person(&self, turn: &Message) -> &Person {
        self.people.iter().find(|person| !waits_for(turn, person)).expect("someone who is idle")
    }
}

/// Whether a turn message waits for this person, which it shows by mentioning them.
pub fn waits_for(turn: &Message, person: &Person) -> bool {
    turn.content.contains(&format!("<@{}>", person.id))
}

/// Whether it is the last message of a game.
pub fn is_final_message(message: &Message) -> bool {
    message.has_button("Rematch")
}

/// Asserts that `text` contains `words`.
#[track_caller]
pub fn assert_contains(text: impl AsRef<str>, words: &str) {
    assert!(text.as_ref().contains(words), "no {words:?} in:\n{}", text.as_ref());
}
