//! The tokens of recent clicks. An edit made with one is exempt from the bot's rate limits.
//!
//! They only save calls: without one, as after a restart, the bot's own token does the same.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use serenity::all::{ApplicationId, Route};

use crate::service::MessageId;

/// Discord honours a token for 15 minutes.
const LIFE: Duration = Duration::from_secs(10 * 60);
/// When this many are held, all are dropped.
const MOST: usize = 4096;

/// Leave to edit the message that was clicked.
#[derive(Clone)]
pub(super) struct Ticket {
    application_id: ApplicationId,
    token: String,
    issued: Instant,
}

impl Ticket {
    pub fn new(application_id: ApplicationId, token: &str) -> Self {
        Self { application_id, token: token.to_owned(), issued: Instant::now() }
    }

    pub fn route(&self) -> Route<'_> {
        let (application_id, token) = (self.application_id, self.token.as_str());
        Route::WebhookOriginalInteractionResponse { application_id, token }
    }
}

#[derive(Default)]
pub(super) struct Tickets(Mutex<HashMap<MessageId, Ticket>>);

impl Tickets {
    pub fn keep(&self, message: MessageId, ticket: Ticket) {
        let mut tickets = self.0.lock();
        if tickets.len() == MOST {
            tickets.clear();
        }
        tickets.insert(message, ticket);
    }

    pub fn get(&self, message: MessageId) -> Option<Ticket> {
        self.0.lock().get(&message).filter(|ticket| ticket.issued.elapsed() < LIFE).cloned()
    }

    pub fn forget(&self, message: MessageId) {
        self.0.lock().remove(&message);
    }
}
