//! What a server's finished games say about the length of its next.

use async_trait::async_trait;

use super::Result;
use super::game::{Pace, ServerWait, StoredGame};
use super::games::GameEndListener;
use crate::store::{ServerId, Store, Transaction};

/// How many of a server's games an estimate needs, and how many it uses.
const FEWEST_GAMES: usize = 3;
const MOST_GAMES: u32 = 20;

/// The median wait of the server's latest games at paces from half to twice `pace`.
pub(super) async fn server_wait(
    store: &Store,
    server: ServerId,
    pace: Pace,
) -> Result<Option<ServerWait>> {
    let paces = pace.seconds() / 2..=pace.seconds() * 2;
    let mut waits = store.latest_waits(server, paces, MOST_GAMES).await?;
    waits.sort_unstable();
    let games = waits.len();
    Ok((games >= FEWEST_GAMES).then(|| ServerWait { seconds: waits[games / 2], games }))
}

/// Records the wait of each game that is played to its end.
pub(super) struct LengthRecorder;

#[async_trait]
impl GameEndListener for LengthRecorder {
    async fn game_ended(&self, transaction: &mut Transaction, stored: &StoredGame) -> Result<()> {
        if let (Some(server), Some(pace), Some(wait)) =
            (stored.location.server, stored.pace, stored.measured_wait())
        {
            let wait = wait.as_secs().try_into().unwrap_or(u32::MAX);
            transaction.save_length(stored.id, server, pace.seconds(), wait).await?;
        }
        Ok(())
    }
}
