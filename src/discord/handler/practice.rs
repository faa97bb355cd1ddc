//! Starting a practice game, which is played in a DM.

use super::{Handler, HandlerError, HandlerResult};
use crate::ai::Level;
use crate::discord::custom_id::{CustomId, UserAction};
use crate::discord::messenger::Alert;
use crate::discord::page::{Control, Page};
use crate::discord::pages;
use crate::rules::{Class, Format, Preset};
use crate::service::{ChannelId, Messenger, Nonce, SendError};

impl Handler<'_> {
    /// Starts a game against computers in this person's DM.
    pub async fn start_practice(
        &self,
        class: Option<Class>,
        level: Level,
        opponents: usize,
        preset: Option<Preset>,
    ) -> HandlerResult {
        self.service.lobbies.may_practise(&self.caller).await?;
        let dm = match self.greet_in_dm().await {
            Ok(dm) => dm,
            Err(SendError::Retry | SendError::RateLimited(_)) => {
                return Err(HandlerError::message("I could not reach your DMs. Try again soon."));
            }
            Err(_) => return Err(HandlerError::page(self.closed_dms_page().await)),
        };
        let levels = vec![level; opponents];
        let lobbies = &self.service.lobbies;
        let game =
            lobbies.practice_with(&self.caller, dm, Format::Quick, class, &levels, preset).await?;
        let rules = if game.rules.is_starter() { " It has the starter rules." } else { "" };
        Ok(match self.caller.server {
            None => Page::message(format!("Your practice game has begun.{rules}")),
            Some(_) => Page::message(format!("Your practice game is in your DMs.{rules}"))
                .link("Go to the game", pages::channel_url(&game)),
        })
    }

    /// Discord opens a DM with anyone, so only a message shows whether they take DMs.
    async fn greet_in_dm(&self) -> Result<ChannelId, SendError> {
        let dm = match self.caller.server {
            None => self.interaction.location().channel,
            Some(_) => self.bot.open_dm(self.user()).await?,
        };
        let greeting =
            Page::message("🎲 Practice is played here. There is no deadline, so take your time.");
        self.bot.post(dm, greeting, Nonce::random(), Alert::Silent).await?;
        Ok(dm)
    }

    /// Says that no game was started, and where else to play.
    async fn closed_dms_page(&self) -> Page {
        let problem = "📭 I cannot send you DMs, so no practice game was started. Allow direct \
            messages in the server's Privacy Settings, and try again.";
        let retry = Control::new("Try again", CustomId::User(UserAction::Practice));
        if self.service.lobbies.may_open(&self.caller).await.is_err() {
            return Page::message(format!(
                "{problem}\nOr play in a channel, which needs no DMs: press **Join** in any lobby, \
                 or ask a moderator to open one with `/ludo new`. **Add computer** fills its seats."
            ))
            .buttons([retry]);
        }
        let here = Control::new("Play in this channel", CustomId::User(UserAction::OpenLobby));
        Page::message(format!(
            "{problem}\nOr play in this channel: open a lobby, then press **Join** and **Add \
             computer**."
        ))
        .buttons([here.success(), retry])
    }
}
