//! Showing a game to one person. Nothing here changes it.

use super::{Guest, Reply};
use crate::discord::click::Look;
use crate::discord::page::Page;
use crate::discord::pages::{self, Panel};
use crate::rules::{Card, Choice, Event, Seat};
use crate::table::{Refusal, Sitting};

impl Guest<'_> {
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
        self.table.show_board(&self.caller, self.visit.venue()).await?;
        Ok(Page::say("Here it comes, below."))
    }

    pub(super) async fn look(&self, sitting: Sitting, look: Look) -> Reply {
        let (game, studio) = (sitting.id, &self.bot.studio);
        let viewer = sitting.seat_of(self.user());
        let position = || sitting.position().cloned().ok_or(Refusal::NotStarted);
        Ok(match look {
            Look::Act | Look::Branch(_) | Look::Card(_) | Look::Hint => {
                match sitting.check_asked(self.user()) {
                    Ok(seat) => self.act(sitting, seat, look).await?,
                    Err(refusal) => self.redraw(sitting, refusal).await?,
                }
            }
            Look::Hand => {
                let seat = self.seat(&sitting)?;
                let recent = self.table.recap(&self.caller, game).await?;
                studio.make(move || pages::hand_in_private(&sitting, seat, &recent)).await?
            }
            Look::More => pages::more(&sitting, self.user()),
            Look::Board => {
                let position = position()?;
                studio.make(move || pages::board(&sitting, &position)).await?
            }
            Look::Party(seat) => {
                let player = match seat.or(viewer) {
                    Some(seat) => sitting.player(seat),
                    None => sitting.players.first(),
                };
                pages::party(&sitting, player.ok_or(Refusal::EmptySeat)?)
            }
            Look::Orders(_) if !sitting.is_open() => return Err(Refusal::Over.into()),
            Look::Orders(open) => pages::orders(&sitting, viewer.ok_or(Refusal::NotSeated)?, open),
            Look::Recap => {
                let (position, entries) =
                    (position()?, self.table.recap(&self.caller, game).await?);
                studio.make(move || pages::recap(game, &position, viewer, &entries)).await?
            }
            Look::Log(page) => {
                let (position, entries) = (position()?, self.table.log(&self.caller, game).await?);
                studio.make(move || pages::log(game, &position, viewer, &entries, page)).await?
            }
            Look::Replay => {
                let (position, frames) =
                    (position()?, self.table.frames(&self.caller, game).await?);
                let replay = studio.film(move || pages::replay(&sitting, &position, &frames));
                replay.await?.note("The game so far.")
            }
            Look::Resign => pages::confirm_resign(&sitting, self.seat(&sitting)?),
        })
    }

    async fn act(&self, sitting: Sitting, seat: Seat, look: Look) -> Result<Page, Refusal> {
        match look {
            Look::Branch(print) => {
                self.panel(sitting, seat, move |panel| panel.branch(print)).await
            }
            Look::Card(card) => {
                self.panel(sitting, seat, move |panel| panel.among(|c| plays(c, card))).await
            }
            Look::Hint => {
                let hint = move || Panel::new(&sitting, seat).map(|panel| panel.hint());
                self.table.think(hint).await?.ok_or(Refusal::Stale)
            }
            _ => {
                let missed = self.table.recap(&self.caller, sitting.id).await?;
                let missed: Vec<Event> =
                    missed.into_iter().flat_map(|entry| entry.events).collect();
                let page = self.panel(sitting, seat, |panel| panel.front()).await?;
                let tip = self.tip(&missed, seat).await;
                Ok(page.note(tip).note(pages::secrets(&missed, seat).join("\n")))
            }
        }
    }
}

fn plays(choice: Choice, card: Card) -> bool {
    matches!(choice, Choice::Cast(cast)
        if card == cast.spell.into() || cast.meta.is_some_and(|meta| card == meta.into()))
}
