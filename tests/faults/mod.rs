//! The real binary, while it is killed and while Discord or its database fails.

mod busy;
mod crashes;
mod database;
mod limits;
mod operating;
mod outages;
mod stopping;

use serenity::all::{ChannelId, UserId};
use sqlx::Connection;

use crate::bot::player::Style;
use crate::bot::scene::{Scene, is_end};
use crate::standin::{Message, Reply};

/// As many as one person may ask for at once. They are drawn one at a time.
const REPLAYS: usize = 20;

fn is_replay(message: &Message) -> bool {
    message.attachments.iter().any(|file| file.bytes.starts_with(b"GIF89a"))
}

impl Scene {
    /// A game between two people, once all that its start owes has been delivered.
    async fn duel() -> Self {
        let scene = Self::playing(&["ada", "bob"], 0).await;
        scene.settled(scene.channel).await;
        scene
    }

    /// A second game between the same people, in a channel of its own.
    async fn neighbour(&self) -> Message {
        let channel = self.discord.channel(self.server);
        self.start_in(channel, &[], 0).await;
        self.settled(channel).await
    }

    /// Waits until the bot owes nothing to the games of a channel.
    async fn owes_nothing(&self, channel: ChannelId) {
        let mut database = self.connect().await;
        for _ in 0..6000 {
            let owed = sqlx::query_scalar("SELECT count(owed_at) FROM games WHERE channel = ?");
            let owed = owed.bind(channel.get().cast_signed()).fetch_one(&mut database);
            if matches!(owed.await, Ok(0i64)) {
                return database.close().await.expect("a clean close");
            }
            tokio::time::sleep(std::time::Duration::from_millis(10)).await;
        }
        panic!("delivery never ended:\n{}", self.bot.log());
    }

    /// The one message of a channel that has buttons, once the bot owes it nothing.
    async fn settled(&self, channel: ChannelId) -> Message {
        self.owes_nothing(channel).await;
        let mut live = self.discord.messages(channel);
        live.retain(|message| !message.buttons().is_empty());
        assert_eq!(live.len(), 1, "{}", self.discord.transcript(channel));
        live.remove(0)
    }

    /// Plays the awaited person's turn, and gives the next person's message.
    async fn turn(&self, board: &Message) -> Message {
        let mut next = self.step(board, Style::Plain).await;
        while next.id == board.id && !is_end(&next) {
            next = self.step(&next, Style::Plain).await;
        }
        next
    }

    /// Has the computer play the awaited person's turn, which then owes a new turn message.
    async fn skip(&self, channel: ChannelId) {
        self.moderator.run(channel, "ludo-mod skip", &[]).await;
    }

    /// One person's game against computers, long enough for its replay to take a while to draw.
    async fn long_game() -> Self {
        let scene = Self::new(&["ada"]).await;
        let mut board = scene.start_in(scene.channel, &[("format", "full")], 3).await;
        for _ in 0..10 {
            scene.skip(scene.channel).await;
            board = scene.board_after(&board).await;
        }
        scene
    }

    /// Asks for [`REPLAYS`], and returns once one has been drawn and the next has been begun.
    async fn queue_replays(&self) {
        for _ in 0..REPLAYS {
            drop(self.moderator.run(self.channel, "ludo replay", &[]));
        }
        self.moderator.wait_for(self.channel, is_replay).await;
    }

    /// Clicks Roll where that will be refused, and gives the refusal.
    async fn refused_roll(&self, board: &Message) -> String {
        let answered = |reply: &Reply| reply.messages.iter().any(|m| m.only_for.is_some());
        self.awaited(board).click(board, "Roll").until(answered).await.text()
    }

    /// Whom the channel's messages have pinged, in order.
    fn pings(&self, channel: ChannelId) -> Vec<UserId> {
        let messages = self.discord.messages(channel);
        let pinged = |message: &Message| self.people.iter().find(|p| message.pinged(p.id));
        messages.iter().filter_map(pinged).map(|person| person.id).collect()
    }
}
