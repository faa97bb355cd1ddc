//! The one live message in a game's channel.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Delivery, Step, digest};
use crate::service::{
    ChannelId, MessageId, MessageRef, Nonce, Notify, SendError, StoredGame, TurnMessage, UserId,
};

/// People who are told this late that they must act get their whole time again.
const LATE: Duration = Duration::from_secs(60);
/// Discord remembers a nonce for "a few minutes". An older attempt is looked for in the channel.
const NONCE_LIFE_MS: i64 = 60_000;

/// What one message showed.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct PostedVersion {
    pub calls: u32,
    reposts: u32,
    /// `None` if it is not known.
    look: Option<u64>,
    /// The first entry that it told, and the first that the next message must.
    from: u32,
    next_from: u32,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Attempt {
    nonce: Nonce,
    /// In Unix milliseconds, as Discord's clock does not stop when ours does.
    begun: i64,
    channel: ChannelId,
    edition: PostedVersion,
}

impl PostedVersion {
    /// The message that `stored` calls for, given the one before.
    fn after(last: Option<Self>, stored: &StoredGame) -> Self {
        let bulletin = &stored.bulletin;
        // Entries whose message never went out are told by this one.
        let untold = last.map_or(0, |last| {
            if last.next_from == bulletin.next_from { last.from } else { last.next_from }
        });
        Self {
            calls: bulletin.calls,
            reposts: bulletin.reposts,
            look: Some(look(stored)),
            from: bulletin.from.min(untold),
            next_from: bulletin.next_from,
        }
    }

    fn is_same_post(self, other: Self) -> bool {
        (self.calls, self.reposts) == (other.calls, other.reposts)
    }
}

/// Covers all that is public, and nothing else.
fn look(stored: &StoredGame) -> u64 {
    // A finished game's message is left alone, whoever is forgotten later.
    if !stored.is_open() {
        return digest(&stored.stage);
    }
    let players: Vec<_> = (stored.players.iter())
        .map(|player| {
            let question = player.question.map(|question| (question.prompt, question.public));
            (&player.holder, player.sheet, player.absence, question, stored.deadline(player.seat))
        })
        .collect();
    digest(&(stored.paused, stored.position(), players, stored.bulletin.public_entries))
}

impl<'a> Delivery<'a> {
    pub(super) async fn board(&mut self) -> Step {
        if let Some(attempt) = self.outbox.posting {
            if attempt.channel == self.stored.location.channel {
                self.post(attempt).await?;
            }
            self.outbox.posting = None;
        }
        let edition = PostedVersion::after(self.outbox.posted.map(|(_, shown)| shown), self.stored);
        if let Some((spot, shown)) = self.outbox.posted.filter(|(_, e)| e.is_same_post(edition)) {
            if shown.look == edition.look {
                return Ok(());
            }
            let in_doubt = shown.look.is_none();
            let board = TurnMessage { in_doubt, ..self.compose(edition, Vec::new()).await };
            match self.call(self.messenger.edit_board(&board, spot.message)).await {
                Err(SendError::Deleted) => {}
                outcome => {
                    outcome?;
                    self.outbox.posted = Some((spot, edition));
                    return Ok(());
                }
            }
        }
        let (begun, channel) = (self.service.0.clock.unix_millis(), self.stored.location.channel);
        self.post(Attempt { nonce: Nonce::random(), begun, channel, edition }).await
    }

    /// The message of an attempt that arrived, if that is too long ago to trust its nonce.
    async fn trace(&self, attempt: Attempt) -> Step<Option<MessageId>> {
        if self.service.0.clock.unix_millis() - attempt.begun < NONCE_LIFE_MS {
            return Ok(None);
        }
        match self.call(self.messenger.find_board(self.stored)).await {
            Ok(found) => Ok(found.filter(|found| Some(*found) > self.stored.message())),
            Err(why) if why.is_final() => Ok(None),
            Err(why) => Err(why.into()),
        }
    }

    /// Makes or repeats an attempt. If an earlier one arrived, Discord answers with that message.
    async fn post(&mut self, attempt: Attempt) -> Step {
        let last = self.outbox.posted;
        let latest = PostedVersion::after(last.map(|(_, shown)| shown), self.stored);
        let is_call = last.is_none_or(|(_, shown)| shown.calls != latest.calls);
        // An attempt that the game has overtaken is only being traced. Its successor pings.
        let pings = is_call && attempt.edition.calls == latest.calls;
        let ping = if pings { self.to_ping().await } else { Vec::new() };

        self.outbox.posting = Some(attempt);
        self.save().await?;
        let outcome = match self.trace(attempt).await? {
            Some(message) => Ok(message),
            None => {
                let board = self.compose(latest, ping).await;
                self.call(self.messenger.post_board(&board, attempt.nonce)).await
            }
        };
        self.outbox.posting.take_if(|_| outcome.err().is_none_or(SendError::is_final));
        let spot = MessageRef { channel: attempt.channel, message: outcome? };

        let mut edition = attempt.edition;
        edition.look.take_if(|look| Some(*look) != latest.look);
        if edition.calls == latest.calls {
            edition.reposts = latest.reposts;
        }
        self.outbox.posted = Some((spot, edition));
        self.outbox.to_retire.extend(last.map(|(spot, _)| spot));

        let now = self.service.0.clock.now();
        if pings && self.outbox.trouble.is_some_and(|trouble| now.since(trouble.since) > LATE) {
            self.outbox.trouble = None;
            return self
                .change(|draft| {
                    draft.restart_timers();
                    Ok(())
                })
                .await;
        }
        self.save().await
    }

    async fn compose(&self, edition: PostedVersion, ping: Vec<UserId>) -> TurnMessage<'a> {
        let stored = self.stored;
        let recent = self.entries(edition.from, None).await;
        let mut board = TurnMessage {
            stored,
            recent,
            ping,
            history: Vec::new(),
            frames: Vec::new(),
            in_doubt: false,
        };
        if !stored.is_open() {
            board.history = self.entries(0, None).await;
            board.frames = self.service.0.store.frames(stored.id).await.unwrap_or_default();
        }
        board
    }

    async fn to_ping(&self) -> Vec<UserId> {
        let mut users = Vec::new();
        for user in self.stored.users() {
            if self.is_called(user) && self.route(user).await == Notify::Channel {
                users.push(user);
            }
        }
        users
    }

    /// Whether `user` must act, and has not said that they are away.
    pub(super) fn is_called(&self, user: UserId) -> bool {
        let present = self.stored.player_of(user).is_ok_and(|player| player.absence.is_none());
        present && self.stored.waits_for(user)
    }

    /// How `user` can be told of their turn in this game.
    pub(super) async fn route(&self, user: UserId) -> Notify {
        let unreachable = self.stored.is_practice() || !self.outbox.can_dm(user);
        match self.service.preferences(user).await.unwrap_or_default().notify {
            Notify::Dm if unreachable => Notify::Channel,
            notify => notify,
        }
    }
}
