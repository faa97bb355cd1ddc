//! The commands and buttons that shorten or ease the wait between turns.

use super::{Handler, HandlerResult};
use crate::discord::pages::waiting::{self, WaitingAction};

impl Handler<'_> {
    pub(super) async fn waiting_action(&self, action: WaitingAction) -> HandlerResult {
        match action {
            WaitingAction::Autopilot(on) => self.autopilot(on).await,
            WaitingAction::QuietHours => self.quiet_hours(None, None, None).await,
            WaitingAction::QuietHoursOff => self.quiet_hours_off().await,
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
