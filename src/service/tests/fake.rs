//! A messenger that keeps its messages in memory, and fails on request.

use std::collections::{HashMap, HashSet};

use async_trait::async_trait;
use parking_lot::Mutex;

use crate::rules::{Card, Position};
use crate::service::{
    ChannelId, GameId, HandMessage, HistoryEntry, MessageId, MessageRef, Messenger, Nonce,
    Notification, Post, PostMessenger, SendError, ServerId, Stage, StoredGame, TurnMessage, UserId,
};

#[derive(Debug, Clone, PartialEq)]
pub enum Content {
    TurnMessage {
        stage: Stage,
        position: Option<Box<Position>>,
        recent: Vec<HistoryEntry>,
        frames: usize,
    },
    Hand(Vec<Card>),
    Notification(Notification),
    Post(Post),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Message {
    pub channel: ChannelId,
    pub content: Content,
    pub pinged: Vec<UserId>,
    pub edits: u32,
    pub buttons_removed: bool,
    pub deleted: bool,
}

#[derive(Default)]
pub struct FakeDiscord {
    /// A message's id is its index.
    pub messages: Vec<Message>,
    pub requests: usize,
    /// Every request to these channels fails with that error.
    pub broken: HashMap<ChannelId, SendError>,
    /// The next message to each of these channels arrives, but its answer does not.
    pub unanswered: HashSet<ChannelId>,
    pub departed: HashSet<UserId>,
    pub busy: bool,
    pub nonces: HashMap<Nonce, MessageId>,
    /// The game of each thread that was opened.
    pub threads: Vec<GameId>,
    pub thread_members: Vec<(ChannelId, UserId)>,
    pub refuses_threads: bool,
}

#[derive(Default)]
pub struct FakeMessenger(pub Mutex<FakeDiscord>);

pub fn dm(user: UserId) -> ChannelId {
    ChannelId(9000 + user.0)
}

impl FakeMessenger {
    /// Starts as if `count` messages had been sent and then deleted.
    pub fn after_deleted_messages(count: usize) -> Self {
        let (channel, content, pinged) = (ChannelId(0), Content::Hand(Vec::new()), Vec::new());
        let gone =
            Message { channel, content, pinged, edits: 0, buttons_removed: false, deleted: true };
        Self(Mutex::new(FakeDiscord { messages: vec![gone; count], ..FakeDiscord::default() }))
    }

    fn send(
        &self,
        channel: ChannelId,
        content: Content,
        pinged: &[UserId],
        nonce: Nonce,
    ) -> Result<MessageId, SendError> {
        let mut discord = self.0.lock();
        discord.reach(channel)?;
        let next = MessageId(discord.messages.len() as u64);
        let id = *discord.nonces.entry(nonce).or_insert(next);
        if id == next {
            let pinged = pinged.to_vec();
            let message = Message {
                channel,
                content,
                pinged,
                edits: 0,
                buttons_removed: false,
                deleted: false,
            };
            discord.messages.push(message);
        }
        if discord.unanswered.remove(&channel) { Err(SendError::Retry) } else { Ok(id) }
    }

    fn alter(
        &self,
        target: MessageRef,
        change: impl FnOnce(&mut Message),
    ) -> Result<(), SendError> {
        let mut discord = self.0.lock();
        discord.reach(target.channel)?;
        let message = &mut discord.messages[target.message.0 as usize];
        assert!(message.deleted || message.channel == target.channel);
        (!message.deleted).then(|| change(message)).ok_or(SendError::Deleted)
    }

    fn edit(&self, target: MessageRef, content: Content) -> Result<(), SendError> {
        self.alter(target, |message| {
            (message.content, message.edits) = (content, message.edits + 1);
        })
    }
}

impl FakeDiscord {
    fn reach(&mut self, channel: ChannelId) -> Result<(), SendError> {
        self.requests += 1;
        self.broken.get(&channel).map_or(Ok(()), |why| Err(*why))
    }
}

fn shown(content: &TurnMessage<'_>) -> Content {
    Content::TurnMessage {
        stage: content.stored.stage,
        position: content.stored.position().cloned().map(Box::new),
        recent: content.recent.clone(),
        frames: content.frames.len(),
    }
}

#[async_trait]
impl Messenger for FakeMessenger {
    async fn post_turn_message(
        &self,
        content: &TurnMessage<'_>,
        nonce: Nonce,
    ) -> Result<MessageId, SendError> {
        self.send(content.stored.location.channel, shown(content), &content.ping, nonce)
    }

    async fn find_turn_message(&self, stored: &StoredGame) -> Result<Option<MessageId>, SendError> {
        let mut discord = self.0.lock();
        discord.reach(stored.location.channel)?;
        let found = discord.messages.iter().rposition(|message| {
            let is_turn_message = matches!(message.content, Content::TurnMessage { .. });
            is_turn_message && message.channel == stored.location.channel && !message.deleted
        });
        Ok(found.map(|index| MessageId(index as u64)))
    }

    async fn edit_turn_message(
        &self,
        content: &TurnMessage<'_>,
        message: MessageId,
    ) -> Result<(), SendError> {
        self.edit(MessageRef { channel: content.stored.location.channel, message }, shown(content))
    }

    async fn remove_buttons(&self, target: MessageRef) -> Result<(), SendError> {
        self.alter(target, |message| message.buttons_removed = true)
    }

    async fn mark_parked(&self, _: &StoredGame, target: MessageRef) -> Result<(), SendError> {
        self.alter(target, |message| message.edits += 1)
    }

    async fn open_dm(&self, user: UserId) -> Result<ChannelId, SendError> {
        self.0.lock().requests += 1;
        Ok(dm(user))
    }

    async fn send_hand(
        &self,
        hand: &HandMessage<'_>,
        dm: ChannelId,
        nonce: Nonce,
    ) -> Result<MessageId, SendError> {
        let user = hand.stored.player(hand.view.seat()).and_then(|player| player.user());
        let pinged = user.filter(|_| hand.notifies);
        self.send(dm, Content::Hand(hand.view.hand().to_vec()), pinged.as_slice(), nonce)
    }

    async fn edit_hand(&self, hand: &HandMessage<'_>, target: MessageRef) -> Result<(), SendError> {
        self.edit(target, Content::Hand(hand.view.hand().to_vec()))
    }

    async fn delete(&self, target: MessageRef) -> Result<(), SendError> {
        self.alter(target, |message| message.deleted = true)
    }

    async fn notify(
        &self,
        _: &StoredGame,
        notification: &Notification,
        channel: ChannelId,
        nonce: Nonce,
    ) -> Result<(), SendError> {
        self.send(channel, Content::Notification(*notification), &[], nonce).map(drop)
    }

    fn is_busy(&self) -> bool {
        self.0.lock().busy
    }

    async fn is_member(&self, _: ServerId, user: UserId) -> Result<bool, SendError> {
        Ok(!self.0.lock().departed.contains(&user))
    }
}

/// The id of the thread that was opened after `earlier` others.
fn thread_id(earlier: usize) -> ChannelId {
    ChannelId(5000 + earlier as u64)
}

#[async_trait]
impl PostMessenger for FakeMessenger {
    async fn send_post(
        &self,
        _: ServerId,
        post: Post,
        channel: ChannelId,
        nonce: Nonce,
    ) -> Result<Option<MessageId>, SendError> {
        self.send(channel, Content::Post(post), &[], nonce).map(Some)
    }

    async fn edit_post(
        &self,
        _: ServerId,
        post: Post,
        target: MessageRef,
    ) -> Result<(), SendError> {
        self.edit(target, Content::Post(post))
    }

    async fn find_post(
        &self,
        _: ServerId,
        post: Post,
        channel: ChannelId,
    ) -> Result<Option<MessageId>, SendError> {
        let mut discord = self.0.lock();
        discord.reach(channel)?;
        let shows_it =
            |m: &Message| m.content == Content::Post(post) && m.channel == channel && !m.deleted;
        Ok(discord.messages.iter().rposition(shows_it).map(|index| MessageId(index as u64)))
    }

    async fn create_thread(&self, stored: &StoredGame) -> Result<ChannelId, SendError> {
        let (mut discord, channel) = (self.0.lock(), stored.location.channel);
        discord.reach(channel)?;
        if discord.refuses_threads {
            return Err(SendError::Lost);
        }
        discord.threads.push(stored.id);
        if discord.unanswered.remove(&channel) {
            Err(SendError::Retry)
        } else {
            Ok(thread_id(discord.threads.len() - 1))
        }
    }

    async fn find_thread(&self, stored: &StoredGame) -> Result<Option<ChannelId>, SendError> {
        let discord = self.0.lock();
        let latest = discord.threads.iter().rposition(|game| *game == stored.id).map(thread_id);
        Ok(latest.filter(|thread| !discord.broken.contains_key(thread)))
    }

    async fn add_to_thread(&self, thread: ChannelId, user: UserId) -> Result<(), SendError> {
        let mut discord = self.0.lock();
        discord.reach(thread)?;
        if !discord.thread_members.contains(&(thread, user)) {
            discord.thread_members.push((thread, user));
        }
        Ok(())
    }
}
