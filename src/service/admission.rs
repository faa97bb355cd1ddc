//! The one check that every way into a seat passes: Join, a party picked in a lobby, a rematch, a
//! claim, a moderator's replacement, the queue and a challenge.
//!
//! Whether someone can see the game is known only to the Discord layer (`handler/sight.rs`).

use std::sync::Arc;

use super::limits::Limiter;
use super::people::People;
use super::preferences::Preferences;
use super::results::Results;
use super::{Result, ServiceError};
use crate::store::{ServerId, UserId};

pub(super) struct Admission {
    results: Arc<Results>,
    limiter: Arc<Limiter>,
    people: Arc<People>,
}

impl Admission {
    pub fn new(results: &Arc<Results>, limiter: &Arc<Limiter>, people: &Arc<People>) -> Arc<Self> {
        let (results, limiter, people) = (results.clone(), limiter.clone(), people.clone());
        Arc::new(Self { results, limiter, people })
    }

    /// Checks that `user` may take one more seat on `server`, or with none in a practice game.
    /// Returns the preferences to seat them with.
    pub async fn check(&self, server: Option<ServerId>, user: UserId) -> Result<Preferences> {
        if let Some(server) = server {
            self.results.check_not_barred(server, user).await?;
        }
        self.limiter.check_person_games(user).await?;
        self.people.preferences(user).await
    }

    /// Like [`Self::check`], for someone who is not there to be told why. It fails only if the
    /// check could not be made.
    pub async fn allows(&self, server: ServerId, user: UserId) -> Result<bool> {
        match self.check(Some(server), user).await {
            Err(error @ ServiceError::Storage(_)) => Err(error),
            outcome => Ok(outcome.is_ok()),
        }
    }
}
