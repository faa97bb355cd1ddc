//! A courier that keeps its messages in memory, and fails on request.

use std::collections::{HashMap, HashSet};

use async_trait::async_trait;
use parking_lot::Mutex;

use crate::rules::{Card, Position};
use crate::service::{
    ChannelId, HandMessage, HistoryEntry, MessageId, MessageRef, Messenger, Nonce, Notification,
    SendError, ServerId, Stage, StoredGame, TurnMessage, UserId,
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
}

#[derive(Debug, Clone, PartialEq)]
pub struct Message {
    pub channel: ChannelId,
    pub content: Content,
    pub pinged: Vec<UserId>,
    pub edits: u32,
    pub retired: bool,
    pub deleted: bool,
}

#[derive(Default)]
pub struct World {
    /// A message's id is its index.
    pub messages: Vec<Message>,
    pub calls: usize,
    /// Every call to these channels fails so.
    pub broken: HashMap<ChannelId, SendError>,
    /// The next message to each of these channels arrives, but its answer does not.
    pub unanswered: HashSet<ChannelId>,
    pub departed: HashSet<UserId>,
    pub nonces: HashMap<Nonce, MessageId>,
}

#[derive(Default)]
pub struct Fake(pub Mutex<World>);

pub fn dm(user: UserId) -> ChannelId {
    ChannelId(9000 + user.0)
}

impl Fake {
    /// As if so many messages had been sent, and all deleted.
    pub fn after_deleted_messages(count: usize) -> Self {
        let (channel, content, pinged) = (ChannelId(0), Content::Hand(Vec::new()), Vec::new());
        let gone = Message { channel, content, pinged, edits: 0, retired: false, deleted: true };
        Self(Mutex::new(World { messages: vec![gone; count], ..World::default() }))
    }

    fn send(
        &self,
        channel: ChannelId,
        content: Content,
        pinged: &[UserId],
        nonce: Nonce,
    ) -> Result<MessageId, SendError> {
        let mut world = self.0.lock();
        world.reach(channel)?;
        let next = MessageId(world.messages.len() as u64);
        let id = *world.nonces.entry(nonce).or_insert(next);
        if id == next {
            let pinged = pinged.to_vec();
            let message =
                Message { channel, content, pinged, edits: 0, retired: false, deleted: false };
            world.messages.push(message);
        }
        if world.unanswered.remove(&channel) { Err(SendError::Retry) } else { Ok(id) }
    }

    fn alter(&self, spot: MessageRef, change: impl FnOnce(&mut Message)) -> Result<(), SendError> {
        let mut world = self.0.lock();
        world.reach(spot.channel)?;
        let message = &mut world.messages[spot.message.0 as usize];
        assert!(message.deleted || message.channel == spot.channel);
        (!message.deleted).then(|| change(message)).ok_or(SendError::Deleted)
    }

    fn edit(&self, spot: MessageRef, content: Content) -> Result<(), SendError> {
        self.alter(spot, |message| (message.content, message.edits) = (content, message.edits + 1))
    }
}

impl World {
    fn reach(&mut self, channel: ChannelId) -> Result<(), SendError> {
        self.calls += 1;
        self.broken.get(&channel).map_or(Ok(()), |why| Err(*why))
    }
}

fn shown(board: &TurnMessage<'_>) -> Content {
    Content::TurnMessage {
        stage: board.stored.stage,
        position: board.stored.position().cloned().map(Box::new),
        recent: board.recent.clone(),
        frames: board.frames.len(),
    }
}

#[async_trait]
impl Messenger for Fake {
    async fn post_board(
        &self,
        board: &TurnMessage<'_>,
        nonce: Nonce,
    ) -> Result<MessageId, SendError> {
        self.send(board.stored.location.channel, shown(board), &board.ping, nonce)
    }

    async fn find_board(&self, stored: &StoredGame) -> Result<Option<MessageId>, SendError> {
        let mut world = self.0.lock();
        world.reach(stored.location.channel)?;
        let found = world.messages.iter().rposition(|message| {
            let is_board = matches!(message.content, Content::TurnMessage { .. });
            is_board && message.channel == stored.location.channel && !message.deleted
        });
        Ok(found.map(|index| MessageId(index as u64)))
    }

    async fn edit_board(
        &self,
        board: &TurnMessage<'_>,
        message: MessageId,
    ) -> Result<(), SendError> {
        self.edit(MessageRef { channel: board.stored.location.channel, message }, shown(board))
    }

    async fn retire(&self, spot: MessageRef) -> Result<(), SendError> {
        self.alter(spot, |message| message.retired = true)
    }

    async fn open_dm(&self, user: UserId) -> Result<ChannelId, SendError> {
        self.0.lock().calls += 1;
        Ok(dm(user))
    }

    async fn send_hand(
        &self,
        hand: &HandMessage<'_>,
        dm: ChannelId,
        nonce: Nonce,
    ) -> Result<MessageId, SendError> {
        self.send(dm, Content::Hand(hand.view.hand().to_vec()), &[], nonce)
    }

    async fn edit_hand(&self, hand: &HandMessage<'_>, spot: MessageRef) -> Result<(), SendError> {
        self.edit(spot, Content::Hand(hand.view.hand().to_vec()))
    }

    async fn delete(&self, spot: MessageRef) -> Result<(), SendError> {
        self.alter(spot, |message| message.deleted = true)
    }

    async fn notify(
        &self,
        _: &StoredGame,
        notice: &Notification,
        channel: ChannelId,
        nonce: Nonce,
    ) -> Result<(), SendError> {
        self.send(channel, Content::Notification(*notice), &[], nonce).map(drop)
    }

    async fn is_member(&self, _: ServerId, user: UserId) -> Result<bool, SendError> {
        Ok(!self.0.lock().departed.contains(&user))
    }
}
