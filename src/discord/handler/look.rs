//! Showing a game to one person. Nothing here changes it.

use super::{Handler, Reply};
use crate::discord::click::Look;
use crate::discord::page::Page;
use crate::discord::pages::{self, Panel};
use crate::rules::{Card, Choice, Event, Seat};
use crate::service::{ServiceError, StoredGame};

impl Handler<'_> {
    /// Shows a page about the game that a command means.
    pub async fn look_here(&self, look: Look) -> Reply {
        self.look(self.game_here(look).await?, look).await
    }

    /// `/ludo board`: posts a channel's board anew, or shows a server's game in a DM.
    pub async fn board(&self) -> Reply {
        if self.caller.server.is_some() {
            self.check_permissions(false)?;
        } else if !self.game_in_channel().await.is_ok_and(|practice| practice.is_open()) {
            return self.look_here(Look::Board).await;
        }
        self.service.resend.turn_message(&self.caller, self.visit.location()).await?;
        Ok(Page::say("Here it comes, below."))
    }

    pub(super) async fn look(&self, stored: StoredGame, look: Look) -> Reply {
        let (game, studio) = (stored.id, &self.bot.studio);
        let viewer = stored.seat_of(self.user());
        let position = || stored.position().cloned().ok_or(ServiceError::NotStarted);
        Ok(match look {
            Look::Act | Look::Branch(_) | Look::Card(_) | Look::Hint => {
                match stored.check_asked(self.user()) {
                    Ok(seat) => self.act(stored, seat, look).await?,
                    Err(refusal) => self.redraw(stored, refusal).await?,
                }
            }
            Look::Hand => {
                let seat = self.seat(&stored)?;
                let recent = self.service.history.recap(&self.caller, game).await?;
                studio.make(move || pages::hand_in_private(&stored, seat, &recent)).await?
            }
            Look::More => pages::more(&stored, self.user()),
            Look::Board => {
                let position = position()?;
                studio.make(move || pages::board(&stored, &position)).await?
            }
            Look::Party(seat) => {
                let player = match seat.or(viewer) {
                    Some(seat) => stored.player(seat),
                    None => stored.players.first(),
                };
                pages::party(&stored, player.ok_or(ServiceError::EmptySeat)?)
            }
            Look::Orders(_) if !stored.is_open() => return Err(ServiceError::Over.into()),
            Look::Orders(open) => {
                pages::orders(&stored, viewer.ok_or(ServiceError::NotSeated)?, open)
            }
            Look::Recap => {
                let (position, entries) =
                    (position()?, self.service.history.recap(&self.caller, game).await?);
                studio.make(move || pages::recap(game, &position, viewer, &entries)).await?
            }
            Look::Log(page) => {
                let (position, entries) =
                    (position()?, self.service.history.log(&self.caller, game).await?);
                studio.make(move || pages::log(game, &position, viewer, &entries, page)).await?
            }
            Look::Replay => {
                let (position, frames) =
                    (position()?, self.service.history.frames(&self.caller, game).await?);
                let replay = studio.film(move || pages::replay(&stored, &position, &frames));
                replay.await?.note("The game so far.")
            }
            Look::Resign => pages::confirm_resign(&stored, self.seat(&stored)?),
        })
    }

    async fn act(&self, stored: StoredGame, seat: Seat, look: Look) -> Result<Page, ServiceError> {
        match look {
            Look::Branch(print) => self.panel(stored, seat, move |panel| panel.branch(print)).await,
            Look::Card(card) => {
                self.panel(stored, seat, move |panel| panel.among(|c| plays(c, card))).await
            }
            Look::Hint => {
                let hint = move || Panel::new(&stored, seat).map(|panel| panel.hint());
                self.service.computer.run_search(hint).await?.ok_or(ServiceError::Stale)
            }
            _ => {
                let missed = self.service.history.recap(&self.caller, stored.id).await?;
                let missed: Vec<Event> =
                    missed.into_iter().flat_map(|entry| entry.events).collect();
                let secrets = pages::secrets(stored.rules, &missed, seat).join("\n");
                let page = self.panel(stored, seat, |panel| panel.front()).await?;
                let tip = self.tip(&missed, seat).await;
                Ok(page.note(tip).note(secrets))
            }
        }
    }
}

fn plays(choice: Choice, card: Card) -> bool {
    matches!(choice, Choice::Cast(cast)
        if card == cast.spell.into() || cast.meta.is_some_and(|meta| card == meta.into()))
}
