//! Whom a game's messages speak to, and where in its history their story begins.

use super::player::Player;
use super::stored_game::StoredGame;
use crate::rules::Seat;

/// The most entries in [`StoredGame::recap_from`]. A round takes about a dozen. Without a limit, each
/// round would reread all that has happened since an absent player last chose.
const MAX_RECENT_ENTRIES: u32 = 64;

impl StoredGame {
    /// The seat that the turn message speaks to: that of the awaited person, if there is just one.
    pub fn addressee(&self) -> Option<Seat> {
        let mut awaited =
            self.players.iter().filter(|p| p.question.is_some() && p.user().is_some());
        match (awaited.next(), awaited.next()) {
            (Some(only), None) => Some(only.seat),
            _ => None,
        }
    }

    /// Where the recent history that goes with a player's messages starts.
    pub(in crate::service) fn recap_from(&self, player: &Player) -> u32 {
        self.last_choice_of(player).max(self.entries.saturating_sub(MAX_RECENT_ENTRIES))
    }

    /// The entry of a player's last choice before the current turn.
    pub(in crate::service) fn last_choice_of(&self, player: &Player) -> u32 {
        match player.last_turn {
            Some((turn, entry)) if Some(turn) != self.turn() => entry,
            _ => player.turn_before,
        }
    }
}
