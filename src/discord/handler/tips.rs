//! Picks the one tip that a reply may have.

use super::Handler;
use crate::rules::{Event, Seat};
use crate::service::StoredGame;
use crate::text::{self, Tip};

impl Handler<'_> {
    /// The tip for the reply to a choice that led to `events`, or an empty string.
    ///
    /// Someone who only rolls never opens Act, so the reply to a roll also covers the urgent tips
    /// about what happened to them since their turn before.
    pub(super) async fn tip_after_choice(
        &self,
        stored: &StoredGame,
        seat: Seat,
        events: &[Event],
    ) -> String {
        if !stored.is_open() {
            return String::new();
        }
        let mut tips = Vec::new();
        let has_rolled = events.iter().any(|event| matches!(event, Event::MovementRoll { .. }));
        if has_rolled || stored.waits_for(self.user()) && events.iter().any(ends_turn) {
            // The choice has been stored, so a failure here costs only a tip.
            let entries = self.service.history.since_turn_before(stored, seat).await;
            let missed = entries.unwrap_or_default().into_iter().flat_map(|entry| entry.events);
            tips = text::tips(stored.rules, &missed.collect::<Vec<_>>(), seat);
            tips.retain(Tip::is_urgent);
        }
        tips.extend(text::tips(stored.rules, events, seat));
        self.first_new_tip(&tips).await
    }

    /// The first of `tips` that is new to the user, or an empty string.
    pub(super) async fn first_new_tip(&self, tips: &[Tip]) -> String {
        let keys: Vec<_> = tips.iter().map(|tip| tip.key).collect();
        if keys.is_empty() {
            return String::new();
        }
        let new = self.service.people.new_tip(self.user(), &keys).await.unwrap_or_default();
        new.map_or_else(String::new, |index| {
            format!("💡 {}\n-# Tips can be turned off under More › Settings.", tips[index].text)
        })
    }
}

/// If the game waits for the same person after this, computers have played in between.
fn ends_turn(event: &Event) -> bool {
    matches!(event, Event::TurnBegan { .. })
}
