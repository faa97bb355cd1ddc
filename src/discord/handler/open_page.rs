//! Opens ephemeral pages about a game. Nothing here changes the game.

use super::{Handler, HandlerResult};
use crate::discord::custom_id::OpenPage;
use crate::discord::page::Page;
use crate::discord::pages::{self, ActPanel};
use crate::rules::{Event, Seat};
use crate::service::{ServiceError, StoredGame};
use crate::text;

impl Handler<'_> {
    /// Shows a page about the game that a command means.
    pub async fn open_page_here(&self, page: OpenPage) -> HandlerResult {
        self.open_page_in_queue(self.game_here(page).await?, page).await
    }

    pub(super) async fn open_page(&self, stored: StoredGame, page: OpenPage) -> HandlerResult {
        let (game, render_pool) = (stored.id, &self.bot.render_pool);
        let viewer = stored.seat_of(self.user());
        let position = || stored.position().cloned().ok_or(ServiceError::NotStarted);
        Ok(match page {
            OpenPage::Act | OpenPage::Branch(_) | OpenPage::Card(_) | OpenPage::Hint => {
                match stored.check_asked(self.user()) {
                    Ok(seat) => self.act_panel(stored, seat, page).await?,
                    Err(error) => self.refuse(stored, error).await?,
                }
            }
            OpenPage::Hand => {
                let seat = self.seat(&stored)?;
                let recent = self.service.history.recap(&self.caller, game).await?;
                render_pool.run(move || pages::ephemeral_hand(&stored, seat, &recent)).await?
            }
            OpenPage::More => pages::more(&stored, self.user()),
            OpenPage::Board => {
                let position = position()?;
                render_pool.run(move || pages::board(&stored, &position)).await?
            }
            OpenPage::Party(seat) => {
                let player = match seat.or(viewer) {
                    Some(seat) => stored.player(seat),
                    None => stored.players.first(),
                };
                pages::party(&stored, player.ok_or(ServiceError::EmptySeat)?)
            }
            OpenPage::Orders(_) if !stored.is_open() => return Err(ServiceError::Over.into()),
            OpenPage::Orders(open) => {
                pages::orders(&stored, viewer.ok_or(ServiceError::NotSeated)?, open)
            }
            OpenPage::Recap => {
                let (position, entries) =
                    (position()?, self.service.history.recap(&self.caller, game).await?);
                render_pool.run(move || pages::recap(&stored, &position, viewer, &entries)).await?
            }
            OpenPage::Details(number) => {
                let (position, entries) =
                    (position()?, self.service.history.details(&self.caller, game).await?);
                render_pool
                    .run(move || pages::details(game, &position, viewer, &entries, number))
                    .await?
            }
            OpenPage::InWords(seat) => {
                pages::board_in_words(&stored, &position()?, seat.or(viewer))
            }
            OpenPage::Log(number) => {
                let (position, entries) =
                    (position()?, self.service.history.log(&self.caller, game).await?);
                render_pool
                    .run(move || pages::log(game, &position, viewer, &entries, number))
                    .await?
            }
            OpenPage::Replay => {
                let (position, frames) =
                    (position()?, self.service.history.frames(&self.caller, game).await?);
                let replay = render_pool
                    .run_requested_replay(move || pages::replay(&stored, &position, &frames));
                replay.await?.note("The game so far.")
            }
            OpenPage::Legend => pages::topic(stored.rules, text::legend(stored.rules), &[]),
            OpenPage::Review => {
                let review = self.service.reviews.get(&self.caller, game).await?;
                render_pool.run(move || pages::review(&stored, &review, viewer)).await?
            }
            OpenPage::ReviewTurn(turn) => self.review_turn(stored, turn.into()).await?,
            OpenPage::Resign => pages::confirm_resign(&stored, self.seat(&stored)?),
        })
    }

    async fn review_turn(&self, stored: StoredGame, turn: usize) -> Result<Page, ServiceError> {
        let (service, caller, game) = (self.service, &self.caller, stored.id);
        let review = service.reviews.get(caller, game).await?;
        if !review.swings.contains(&turn) {
            return Err(ServiceError::Stale);
        }
        let after = service.reviews.position(caller, game, review.turn_after(turn)).await?;
        let log = service.history.log(caller, game).await?;
        let page = move || pages::review_turn(&stored, &review, turn, &after, &log);
        self.bot.render_pool.run(page).await
    }

    async fn act_panel(
        &self,
        stored: StoredGame,
        seat: Seat,
        page: OpenPage,
    ) -> Result<Page, ServiceError> {
        match page {
            OpenPage::Branch(fingerprint) => {
                self.panel(stored, seat, move |panel| panel.branch(fingerprint)).await
            }
            OpenPage::Card(card) => self.panel(stored, seat, move |panel| panel.card(card)).await,
            OpenPage::Hint => {
                let stored = self.service.turns.ask_for_hint(&self.caller, stored.id).await?;
                let hint = move || ActPanel::new(&stored, seat).map(|panel| panel.hint());
                self.service.computer.run_search(hint).await?.ok_or(ServiceError::Stale)
            }
            _ => {
                let missed = self.service.history.recap(&self.caller, stored.id).await?;
                let missed: Vec<Event> =
                    missed.into_iter().flat_map(|entry| entry.events).collect();
                let rules = stored.rules;
                let secrets = pages::secrets(rules, &missed, seat).join("\n");
                let panel = self.panel(stored, seat, |panel| panel.first_page()).await?;
                let tip = self.first_new_tip(&text::tips(rules, &missed, seat)).await;
                Ok(panel.note(tip).note(secrets))
            }
        }
    }
}
