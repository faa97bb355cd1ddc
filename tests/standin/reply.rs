//! The bot's reply to an interaction.

use std::pin::Pin;

use serde_json::Value;

use super::message::{Message, list, text};
use super::shared::SharedState;
use super::state::DiscordState;

/// The type of the bot's initial response to an interaction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResponseType {
    Message,
    Deferred,
    DeferredUpdate,
    Update,
    Autocomplete,
}

#[derive(Debug)]
pub struct Reply {
    pub response_type: ResponseType,
    /// The messages that the bot has made or edited through this interaction, as they are now.
    pub messages: Vec<Message>,
    pub suggestions: Vec<Suggestion>,
    complete: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub name: String,
    pub value: String,
}

/// An interaction that has been sent. Awaiting it returns the complete reply: the initial response
/// or, if that was a deferral, the message that replaced it.
///
/// A bot need not send anything after a deferred update, so that reply counts as complete at the
/// next change to the channel, whatever caused it. If that is too early or never happens, use
/// [`Self::until`].
#[must_use = "await the reply, or drop it on purpose"]
pub struct PendingReply {
    shared: SharedState,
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

    /// Whether the reply has at least one message, and all of them are ephemeral.
    pub fn is_private(&self) -> bool {
        !self.messages.is_empty() && self.messages.iter().all(|m| m.only_for.is_some())
    }

    fn current(state: &DiscordState, token: &str) -> Option<Self> {
        let interaction = &state.interactions[token];
        let response = interaction.response.as_ref()?;
        let channel = interaction.channel;
        let ids = interaction.message_ids.iter();
        let messages: Vec<_> = ids.filter_map(|&id| state.message(channel, id)).cloned().collect();
        let complete = match response.response_type {
            ResponseType::Deferred => messages.iter().all(|message| !message.loading),
            ResponseType::DeferredUpdate => {
                let changes = state.channels.get(&channel).map(|channel| channel.changes);
                changes != Some(interaction.changes_before)
            }
            _ => true,
        };
        Some(Self {
            response_type: response.response_type,
            messages,
            suggestions: list(&response.data["choices"]).iter().map(Suggestion::new).collect(),
            complete,
        })
    }
}

impl Suggestion {
    fn new(choice: &Value) -> Self {
        Self { name: text(&choice["name"]).to_owned(), value: text(&choice["value"]).to_owned() }
    }
}

impl PendingReply {
    pub(super) fn new(shared: SharedState, token: String, what: String) -> Self {
        Self { shared, token, what }
    }

    /// Waits only for the initial response.
    pub async fn acknowledged(self) -> Reply {
        self.until(|_| true).await
    }

    /// Waits until the reply has been acknowledged and matches.
    pub async fn until(self, matches: impl Fn(&Reply) -> bool) -> Reply {
        let find = |state: &DiscordState| Reply::current(state, &self.token).filter(&matches);
        self.shared.wait(&self.what, find).await
    }
}

impl IntoFuture for PendingReply {
    type Output = Reply;
    type IntoFuture = Pin<Box<dyn Future<Output = Reply> + Send>>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(self.until(|reply| reply.complete))
    }
}
