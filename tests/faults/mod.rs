//! The real binary, while it is killed and while Discord or its database fails.

mod crashes;
mod database;
mod doctor;
mod gateway;
mod healing;
mod health;
mod limits;
mod operating;
mod outages;
mod shutdown;
mod slow_work;
mod soak;
mod starting;
mod tournament;

use serenity::all::{ChannelId, UserId};

use crate::bot::harness::{Harness, is_final_message};
use crate::bot::player::PlayStyle;
use crate::standin::{Message, Reply};

/// The most replays that one person may request at once. The bot renders them one at a time.
const REPLAYS: usize = 20;

fn is_replay(message: &Message) -> bool {
    message.attachments.iter().any(|file| file.bytes.starts_with(b"GIF89a"))
}

impl Harness {
    /// Starts a game between two people, and waits until its first messages are delivered.
    async fn two_player_game() -> Self {
        let harness = Self::without_spare_pace(&["ada", "bob"]).await;
        harness.start_game(harness.channel, &[], 0).await;
        harness.delivered_turn_message(harness.channel).await;
        harness
    }

    /// Starts a second game between the same people in a new channel, and returns its turn message.
    async fn start_second_game(&self) -> Message {
        let channel = self.discord.channel(self.server);
        self.start_game(channel, &[], 0).await;
        self.delivered_turn_message(channel).await
    }

    /// Waits for delivery, asserts that exactly one message in the channel has buttons, and returns
    /// it.
    async fn delivered_turn_message(&self, channel: ChannelId) -> Message {
        self.wait_for_delivery(channel).await;
        let mut live = self.discord.messages(channel);
        // A reminder has a single button, which works on any turn.
        live.retain(|message| message.buttons().len() > 1);
        assert_eq!(live.len(), 1, "{}", self.discord.transcript(channel));
        live.remove(0)
    }

    /// Plays the current turn, and returns the next turn's message.
    async fn play_turn(&self, turn: &Message) -> Message {
        let mut next = self.answer_question(turn, PlayStyle::RollOnly).await;
        while next.id == turn.id && !is_final_message(&next) {
            next = self.answer_question(&next, PlayStyle::RollOnly).await;
        }
        next
    }

    /// Has a moderator skip the current turn, so that the bot must post a new turn message.
    async fn skip_turn(&self, channel: ChannelId) {
        self.moderator.run(channel, "ludo-mod skip", &[]).await;
    }

    /// One person's game against computers, long enough for its replay to take a while to draw.
    async fn long_game() -> Self {
        let harness = Self::new(&["ada"]).await;
        let mut turn = harness.start_game(harness.channel, &[("format", "full")], 3).await;
        for _ in 0..10 {
            harness.skip_turn(harness.channel).await;
            turn = harness.turn_message_after(&turn).await;
        }
        harness
    }

    /// Requests [`REPLAYS`] replays, and returns when the first has arrived and the rest are
    /// queued.
    async fn queue_replays(&self) {
        for _ in 0..REPLAYS {
            drop(self.moderator.run(self.channel, "ludo replay", &[]));
        }
        self.moderator.wait_for(self.channel, is_replay).await;
    }

    /// Clicks Roll, expecting a refusal, and returns the refusal's text.
    async fn refused_roll(&self, turn: &Message) -> String {
        let answered = |reply: &Reply| reply.messages.iter().any(|m| m.only_for.is_some());
        self.awaited_person(turn).click(turn, "Roll").until(answered).await.text()
    }

    /// Whom the channel's messages have pinged, in order, before the game's end.
    fn pings(&self, channel: ChannelId) -> Vec<UserId> {
        let messages = self.discord.messages(channel);
        let pinged = |message: &Message| self.people.iter().find(|p| message.pinged(p.id));
        messages
            .iter()
            .filter(|m| !is_final_message(m))
            .filter_map(pinged)
            .map(|person| person.id)
            .collect()
    }
}
