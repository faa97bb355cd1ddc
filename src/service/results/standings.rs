//! The standings: a server's established, active members, by rating.

use std::time::Duration;

use tokio::time::{Instant, timeout_at};

use super::Results;
use crate::service::Result;
use crate::service::delivery::Messenger;
use crate::service::game::Caller;
use crate::store::Standing;

/// A person is listed for this many days after their last rated game.
pub const ACTIVE_DAYS: i64 = 60;
/// For how many seconds Discord's word that someone is on the server is trusted.
const MEMBERSHIP_LASTS: i64 = 10 * 60;
/// How long one reading waits for Discord. Whoever is left unchecked stays listed.
const CHECK_TIMEOUT: Duration = Duration::from_secs(3);

impl Results {
    /// The `most` best rated people of the caller's server, best first.
    pub async fn leaderboard(&self, caller: &Caller, most: u32) -> Result<Vec<Standing>> {
        let now = self.now();
        let active_since = now - ACTIVE_DAYS * 24 * 60 * 60;
        Ok(self.store.leaders(caller.in_server()?, active_since, now, most).await?)
    }

    /// Like [`Results::leaderboard`], after asking Discord whether those people are still on the
    /// server. Someone who has come back to it is listed again once they call this, or finish a game.
    pub async fn standings(
        &self,
        caller: &Caller,
        most: u32,
        messenger: &dyn Messenger,
    ) -> Result<Vec<Standing>> {
        let (server, now) = (caller.in_server()?, self.now());
        if self.store.standing(server, caller.id()).await?.is_some_and(|own| own.left_server) {
            self.store.record_membership(server, &[(caller.id(), true)], now).await?;
        }
        let deadline = Instant::now() + CHECK_TIMEOUT;
        loop {
            let leaders = self.leaderboard(caller, most).await?;
            let mut answers = Vec::new();
            for leader in leaders.iter().filter(|l| (now - l.checked_at).abs() >= MEMBERSHIP_LASTS)
            {
                match timeout_at(deadline, messenger.is_member(server, leader.user)).await {
                    Ok(Ok(is_member)) => answers.push((leader.user, is_member)),
                    Ok(Err(_)) | Err(_) => break,
                }
            }
            if !answers.is_empty() {
                self.store.record_membership(server, &answers, now).await?;
            }
            if answers.iter().all(|(_, is_member)| *is_member) {
                return Ok(leaders);
            }
        }
    }
}
