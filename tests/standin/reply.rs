//! What a person sees after acting.

use std::pin::Pin;

use serde_json::Value;

use super::message::{Message, list, text};
use super::shared::Shared;
use super::world::World;

/// The bot's first response to an interaction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum First {
    Message,
    Deferred,
    DeferredUpdate,
    Update,
    Autocomplete,
}

#[derive(Debug)]
pub struct Reply {
    pub first: First,
    /// The messages that the bot has made or edited through this interaction, as they are now.
    pub messages: Vec<Message>,
    pub suggestions: Vec<Suggestion>,
    settled: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub name: String,
    pub value: String,
}

/// An act that has been sent. Awaiting it gives the settled reply: the first response, and after a
/// deferral what took its place.
///
/// Discord demands nothing after a deferred update, so that one settles at the first change to the
/// channel, whatever its cause. Where that is too early or would never come, use [`Self::until`].
#[must_use = "await the reply, or drop it on purpose"]
pub struct Pending {
    shared: Shared,
    token: String,
    what: String,
}

impl Reply {
    /// The last of [`Self::messages`].
    #[track_caller]
    pub fn message(&self) -> &Message {
        match self.messages.last() {
            Some(message) => message,
            None => panic!("the reply shows no message: {self:?}"),
        }
    }

    pub fn text(&self) -> String {
        let texts: Vec<_> = self.messages.iter().map(Message::text).collect();
        texts.join("\n")
    }

    /// Whether there is an answer, and nobody else can see any of it.
    pub fn is_private(&self) -> bool {
        !self.messages.is_empty() && self.messages.iter().all(|m| m.only_for.is_some())
    }

    fn so_far(world: &World, token: &str) -> Option<Self> {
        let interaction = &world.interactions[token];
        let response = interaction.response.as_ref()?;
        let channel = interaction.channel;
        let touched = interaction.touched.iter();
        let messages: Vec<_> =
            touched.filter_map(|&id| world.message(channel, id)).cloned().collect();
        let settled = match response.first {
            First::Deferred => messages.iter().all(|message| !message.loading),
            First::DeferredUpdate => {
                let changes = world.channels.get(&channel).map(|channel| channel.changes);
                changes != Some(interaction.changes_before)
            }
            _ => true,
        };
        Some(Self {
            first: response.first,
            messages,
            suggestions: list(&response.data["choices"]).iter().map(Suggestion::new).collect(),
            settled,
        })
    }
}

impl Suggestion {
    fn new(choice: &Value) -> Self {
        Self { name: text(&choice["name"]).to_owned(), value: text(&choice["value"]).to_owned() }
    }
}

impl Pending {
    pub(super) fn new(shared: Shared, token: String, what: String) -> Self {
        Self { shared, token, what }
    }

    /// Waits for the first response alone.
    pub async fn acknowledged(self) -> Reply {
        self.until(|_| true).await
    }

    /// Waits until the reply has been acknowledged and matches.
    pub async fn until(self, matches: impl Fn(&Reply) -> bool) -> Reply {
        let look = |world: &World| Reply::so_far(world, &self.token).filter(&matches);
        self.shared.wait(&self.what, look).await
    }
}

impl IntoFuture for Pending {
    type Output = Reply;
    type IntoFuture = Pin<Box<dyn Future<Output = Reply> + Send>>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(self.until(|reply| reply.settled))
    }
}
