//! The buttons that concern the user and no particular game, such as their settings.

use super::{Handler, HandlerResult};
use crate::ai::Level;
use crate::discord::custom_id::UserAction;
use crate::discord::page::Page;
use crate::discord::pages;
use crate::service::GameKind;
use crate::text::count;

impl Handler<'_> {
    pub async fn user_action(&self, action: UserAction) -> HandlerResult {
        let (service, user) = (self.service, self.user());
        match action {
            UserAction::Help => return Ok(self.help().await),
            UserAction::Topic(fingerprint) => return Ok(self.open_topic(fingerprint).await),
            UserAction::Practice => return self.start_practice(None, Level::Easy, 1, None).await,
            UserAction::Privacy => return Ok(pages::privacy(service.privacy.retention())),
            UserAction::NextGame(after) => return Box::pin(self.next_game(after)).await,
            UserAction::OpenLobby => {
                return Box::pin(self.open_lobby(None, None, None, GameKind::Rated)).await;
            }
            UserAction::Forget => return self.forget().await,
            UserAction::Dismiss => return Ok(Page::message("All right: nothing was changed.")),
            UserAction::Notify(notify) => service.people.set_notify(user, notify).await?,
            UserAction::Tips(tips) => service.people.set_tips(user, tips).await?,
            UserAction::Settings => {}
        }
        Ok(pages::settings(&service.people.preferences(user).await?))
    }

    async fn forget(&self) -> HandlerResult {
        let done =
            "Done: your results and settings are gone, and your finished games no longer name you.";
        Ok(Page::message(match self.service.privacy.forget(self.user()).await? {
            0 => done.to_owned(),
            open => format!(
                "{done} You still have a seat in {}. Run this again once that is over.",
                count(open, "open game"),
            ),
        }))
    }
}
