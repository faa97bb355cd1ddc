//! Lets someone who plays against computers alone go on from the panel that they are looking at.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::Handler;
use crate::discord::pages;
use crate::rules::Seat;
use crate::service::{ServiceError, StoredGame};

/// How long a reply waits for the computers. After that the panel's Act button shows the turn.
const MAX_WAIT: Duration = Duration::from_secs(8);
/// The first pause between two looks at the game. Each is twice the last, up to the longest.
const FIRST_PAUSE: Duration = Duration::from_millis(25);
const LONGEST_PAUSE: Duration = Duration::from_millis(400);

impl Handler<'_> {
    /// If the game waits for a computer and no other person plays, waits until the computers have
    /// played. Returns the game as it then is, and the story from the user's choice on.
    pub(super) async fn after_computers(
        &self,
        stored: &StoredGame,
        seat: Seat,
    ) -> Option<(StoredGame, String)> {
        let plays_alone = stored.players.iter().all(|player| {
            let is_absent = player.user().is_none() || player.absence.is_some();
            player.seat == seat || is_absent || !stored.is_playing(player)
        });
        if !plays_alone || !stored.waits_for_computer() {
            return None;
        }
        // The user's choice has been stored, so a failure here must not be reported as its failure.
        self.wait_for_computers(stored, seat).await.ok()
    }

    async fn wait_for_computers(
        &self,
        before: &StoredGame,
        seat: Seat,
    ) -> Result<(StoredGame, String), ServiceError> {
        let (deadline, mut pause) = (Instant::now() + MAX_WAIT, FIRST_PAUSE);
        let after = loop {
            sleep(pause).await;
            let stored = self.game(before.id).await?;
            if !stored.waits_for_computer() || Instant::now() >= deadline {
                break stored;
            }
            pause = (pause * 2).min(LONGEST_PAUSE);
        };
        let entries = self.service.history.since_last_change(before, &after, seat).await?;
        let story = pages::meanwhile(&after, seat, &entries);
        Ok((after, story))
    }
}
