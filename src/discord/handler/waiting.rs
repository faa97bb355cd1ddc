//! The commands and buttons that shorten or ease the wait between turns.

use super::{Handler, HandlerResult};
use crate::discord::page::Page;
use crate::discord::pages::waiting::{self, WaitingAction};
use crate::service::{GameId, LONGEST_HOLIDAY, StoredGame};

impl Handler<'_> {
    pub(super) async fn waiting_action(&self, action: WaitingAction) -> HandlerResult {
        match action {
            WaitingAction::Autopilot(on) => self.autopilot(on).await,
            WaitingAction::QuietHours => self.quiet_hours(None, None, None).await,
            WaitingAction::QuietHoursOff => self.quiet_hours_off().await,
            WaitingAction::AskOfferSeat(game) => {
                let stored = self.game_for_member(game).await?;
                Ok(waiting::confirm_offer(&stored, self.seat(&stored)?))
            }
            WaitingAction::OfferSeat(game, offered) => {
                self.game_for_member(game).await?;
                let stored = self.service.seats.offer(&self.caller, game, offered).await?;
                Ok(waiting::offer_changed(game, stored.player_of(self.user())?))
            }
            WaitingAction::LivePace(game, live) => {
                self.service.lobbies.set_live_pace(&self.caller, game, live).await?;
                Ok(Page::default())
            }
        }
    }

    /// Leaves the user's seat to the computer or takes it back, in `game` or else in all of theirs.
    pub async fn set_away(&self, game: Option<GameId>, away: bool) -> HandlerResult {
        let changed = self.service.seats.set_away(&self.caller, game, away).await?;
        Ok(waiting::absence_changed(game, changed, away, None))
    }

    /// Leaves it to the computer until the date or for the duration that was typed.
    pub async fn set_away_until(&self, game: Option<GameId>, typed: &str) -> HandlerResult {
        let until = self.service.people.parse_end(self.user(), typed, LONGEST_HOLIDAY).await?;
        let changed = self.service.seats.set_away_until(&self.caller, game, until).await?;
        Ok(waiting::absence_changed(game, changed, true, Some(until)))
    }

    /// Offers autopilot on `page`, the first time that the user ends a turn on a server.
    pub(super) async fn offer_autopilot(&self, page: Page, stored: &StoredGame) -> Page {
        let has_passed_on = stored.is_open() && !stored.waits_for(self.user());
        // The choice has been stored, so a failure here must not be reported as its failure.
        if has_passed_on
            && !stored.is_practice()
            && self.service.people.take_autopilot_offer(self.user()).await == Ok(true)
        {
            waiting::offer_autopilot(page)
        } else {
            page
        }
    }

    /// Turns autopilot on or off, or else only shows its page.
    pub async fn autopilot(&self, on: Option<bool>) -> HandlerResult {
        let people = &self.service.people;
        if let Some(on) = on {
            people.set_autopilot(self.user(), on).await?;
        }
        Ok(waiting::autopilot(people.preferences(self.user()).await?.wants_autopilot()))
    }

    /// Changes the parts of the user's quiet hours that were typed, and shows the result.
    pub async fn quiet_hours(
        &self,
        from: Option<&str>,
        until: Option<&str>,
        zone: Option<&str>,
    ) -> HandlerResult {
        let people = &self.service.people;
        let hours = match (from, until, zone) {
            (None, None, None) => people.preferences(self.user()).await?.quiet,
            (Some(from), ..) if from.trim().eq_ignore_ascii_case("off") => {
                return self.quiet_hours_off().await;
            }
            _ => Some(people.set_quiet_hours(self.user(), from, until, zone).await?),
        };
        Ok(waiting::quiet_hours(hours, people.unix_millis()))
    }

    async fn quiet_hours_off(&self) -> HandlerResult {
        self.service.people.clear_quiet_hours(self.user()).await?;
        Ok(waiting::quiet_hours(None, self.service.people.unix_millis()))
    }
}
