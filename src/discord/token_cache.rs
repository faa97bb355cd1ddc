//! A cache of the interaction tokens of recent clicks.
//!
//! An edit made with an interaction token is exempt from the bot's rate limits. After a miss, as
//! after a restart, the edit is made with the bot's own token.

use std::time::Duration;

use moka::policy::EvictionPolicy;
use moka::sync::Cache;
use serenity::all::{ApplicationId, Route};

use crate::service::MessageId;

/// Well within the 15 minutes for which Discord accepts a token.
const TIME_TO_LIVE: Duration = Duration::from_mins(10);
const CAPACITY: u64 = 4096;

/// The token of the latest click on each message.
pub(super) type TokenCache = Cache<MessageId, InteractionToken>;

pub(super) fn new() -> TokenCache {
    Cache::builder()
        .max_capacity(CAPACITY)
        .time_to_live(TIME_TO_LIVE)
        // The default policy may reject a new entry, but the newest token is the one needed next.
        .eviction_policy(EvictionPolicy::lru())
        .build()
}

/// An interaction token. It can edit the clicked message for 15 minutes.
#[derive(Clone)]
pub(super) struct InteractionToken {
    application_id: ApplicationId,
    token: String,
}

impl InteractionToken {
    pub fn new(application_id: ApplicationId, token: &str) -> Self {
        Self { application_id, token: token.to_owned() }
    }

    /// The route that edits the clicked message.
    pub fn edit_route(&self) -> Route<'_> {
        let (application_id, token) = (self.application_id, self.token.as_str());
        Route::WebhookOriginalInteractionResponse { application_id, token }
    }
}
