//! A server with the bot and some people in it, and one channel for their game.
//!
//! ```text
//! let scene = Scene::playing(&["ada", "bob"], 1).await;
//! let board = scene.board().await;
//! scene.awaited(&board).click(&board, "Roll").await;
//! let (end, tally) = scene.play_out(Style::Plain).await;
//! ```

use std::io::{Read, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use ludicrous_ludo::rules::Game;
use serde_json::{Value, json};
use serenity::all::{ChannelId, GuildId};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{Connection, SqliteConnection};

use crate::standin::{Bot, Discord, Message, Person};

pub const HOUR: Duration = Duration::from_secs(60 * 60);

/// The first of the `people` to join is Red. With two players the other is Yellow.
pub struct Scene {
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

/// Setting up.
impl Scene {
    /// The bot is online, and there is no game yet.
    pub async fn new(names: &[&str]) -> Self {
        let mut scene = Self::offline(names).await;
        scene.bot.env("LUDO_CLOCK_FILE", "clock").env("LUDO_CLICKS_PER_MINUTE", "1000000");
        scene.bot.restart().await;
        scene
    }

    /// The bot has the default settings, and has yet to be started.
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

    /// A quick game has begun between these people and that many computers.
    pub async fn playing(names: &[&str], computers: usize) -> Self {
        let scene = Self::new(names).await;
        scene.start_in(scene.channel, &[], computers).await;
        scene
    }

    /// Runs `/ludo new` with these options, and gives the lobby.
    pub async fn open_in(&self, channel: ChannelId, options: &[(&str, &str)]) -> Message {
        let reply = self.moderator.run(channel, "ludo new", options).await;
        assert!(reply.text().contains("lobby is open"), "{reply:?}");
        self.discord.wait_for(channel, |message| message.has_button("Join")).await
    }

    /// Opens a lobby, seats everyone and that many computers, and gives the first turn message.
    pub async fn start_in(
        &self,
        channel: ChannelId,
        options: &[(&str, &str)],
        computers: usize,
    ) -> Message {
        let lobby = self.open_in(channel, options).await;
        let joins = self.people.iter().map(|person| (person, "Join"));
        let adds = std::iter::repeat_n((&self.moderator, "Add computer"), computers);
        for (seated, (person, button)) in (1..).zip(joins.chain(adds)) {
            person.click(&lobby, button).acknowledged().await;
            let filled =
                |m: &Message| m.id == lobby.id && m.text().matches("** · ").count() == seated;
            self.discord.wait_for(channel, filled).await;
        }
        self.moderator.click(&lobby, "Start").acknowledged().await;
        self.board_in(channel, |board| board.id > lobby.id).await
    }

    /// Swaps the game in the channel for `game`, which has the same seats, and gives its board.
    pub async fn rig(&self, game: &Game) -> Message {
        self.rig_in(self.channel, game).await
    }

    pub async fn rig_in(&self, channel: ChannelId, game: &Game) -> Message {
        let before = self.board_in(channel, |_| true).await;
        let (mut database, mut stored) = self.load(channel).await;
        let sitting = &mut stored[1];
        sitting["game"] = json!(game);
        // The next message pings, and tells nothing of the game that was there before.
        let entries = sitting["entries"].clone();
        let bulletin = &mut sitting["bulletin"];
        (bulletin["from"], bulletin["next_from"]) = (entries.clone(), entries.clone());
        bulletin["call_anyway"] = json!(true);
        for player in sitting["players"].as_array_mut().expect("players") {
            let seat = serde_json::from_value(player["seat"].clone()).expect("a seat");
            player["sheet"] = json!(game.view(seat).party().sheet);
            player["turn_before"] = entries.clone();
            (player["question"], player["timer"]) = (Value::Null, Value::Null);
        }
        let mut blob = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
        writeln!(blob, "{stored}").expect("memory takes it");
        sqlx::query("UPDATE games SET state = ? WHERE channel = ? AND open")
            .bind(blob.finish().expect("memory takes it"))
            .bind(channel.get().cast_signed())
            .execute(&mut database)
            .await
            .expect("the game is replaced");
        // Any change makes the table ask whoever the new game waits for.
        self.moderator.run(channel, "ludo board", &[]).await;
        self.board_in(channel, |board| board.id > before.id).await
    }

    /// The channel's latest game as it is stored, secrets and all.
    pub async fn stored_game(&self, channel: ChannelId) -> Game {
        let (_, stored) = self.load(channel).await;
        serde_json::from_value(stored[1]["game"].clone()).expect("a game that has begun")
    }

    /// Opens the bot's database, as another program would.
    pub async fn connect(&self) -> SqliteConnection {
        let options = SqliteConnectOptions::new().filename(self.bot.database());
        SqliteConnection::connect_with(&options).await.expect("the database")
    }

    async fn load(&self, channel: ChannelId) -> (SqliteConnection, Value) {
        let mut database = self.connect().await;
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

    /// Moves the bot's clock on. While the bot is down, that counts as downtime.
    pub fn advance(&self, time: Duration) {
        let ahead =
            self.seconds_ahead.fetch_add(time.as_secs(), Ordering::Relaxed) + time.as_secs();
        std::fs::write(self.bot.folder().join("clock"), ahead.to_string())
            .expect("a writable clock");
    }
}

/// Watching.
impl Scene {
    /// The channel's live turn message, or its last message once the game is over.
    pub async fn board(&self) -> Message {
        self.board_in(self.channel, |_| true).await
    }

    /// The same, once it matches.
    pub async fn board_when(&self, matches: impl Fn(&Message) -> bool) -> Message {
        self.board_in(self.channel, matches).await
    }

    pub async fn board_in(
        &self,
        channel: ChannelId,
        matches: impl Fn(&Message) -> bool,
    ) -> Message {
        let latest = |messages: &[&Message]| {
            let board = messages.iter().rfind(|m| m.has_button("More") || is_end(m))?;
            matches(board).then(|| (*board).clone())
        };
        self.discord.wait_until(channel, "the board", latest).await
    }

    /// The board, once it asks something other than `before` did.
    pub async fn board_after(&self, before: &Message) -> Message {
        // A turn's edits keep its Roll button. A window has no button of its own to tell it by.
        let question = |board: &Message| match board.buttons()[0] {
            "Act" | "Hand" => (board.id, board.edits.to_string()),
            first => (board.id, board.button(first).unwrap_or_default().to_owned()),
        };
        self.board_in(before.channel, |board| question(board) != question(before)).await
    }

    /// The first person whom a turn message waits for.
    #[track_caller]
    pub fn awaited(&self, board: &Message) -> &Person {
        let named = self.people.iter().find(|person| awaits(board, person));
        named.unwrap_or_else(|| panic!("nobody is awaited by:\n{board:?}"))
    }

    /// The first person whom it does not wait for.
    #[track_caller]
    pub fn idle(&self, board: &Message) -> &Person {
        self.people.iter().find(|person| !awaits(board, person)).expect("someone who is idle")
    }
}

pub fn awaits(board: &Message, person: &Person) -> bool {
    board.content.contains(&format!("<@{}>", person.id))
}

/// Whether it is the last message of a game.
pub fn is_end(message: &Message) -> bool {
    message.has_button("Rematch")
}

/// Asserts that `text` holds `words`.
#[track_caller]
pub fn says(text: impl AsRef<str>, words: &str) {
    assert!(text.as_ref().contains(words), "no {words:?} in:\n{}", text.as_ref());
}
