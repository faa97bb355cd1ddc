//! The buttons that change a game in progress, and the reply to a choice.

use super::{Handler, HandlerResult};
use crate::discord::custom_id::{Fingerprint, OpenPage, PlayAction};
use crate::discord::interaction::ReplyMode;
use crate::discord::page::Page;
use crate::discord::pages::{self, ActPanel};
use crate::rules::{Choice, Refusal, Seat, View};
use crate::service::{Applied, Decision, GameId, ServiceError, StoredGame};

impl Handler<'_> {
    pub(super) async fn play_action(&self, game: GameId, action: PlayAction) -> HandlerResult {
        let (service, caller) = (self.service, &self.caller);
        let applied = match action {
            PlayAction::Choose(decision, fingerprint) => {
                Box::pin(self.choose(game, decision, fingerprint, false)).await
            }
            PlayAction::ChooseAndRoll(decision, fingerprint) => {
                Box::pin(self.choose(game, decision, fingerprint, true)).await
            }
            PlayAction::Undo(decision) => service.turns.undo(caller, game, decision).await,
            PlayAction::Delegate(decision) => {
                let stored = service.turns.delegate(caller, game, decision).await?.stored;
                let page = Page::message("The computer is playing this one for you.");
                return Ok(self.offer_next_game(page, &stored).await);
            }
            PlayAction::Order(order, policy) => {
                let stored = service.turns.set_order(caller, game, order, policy).await?;
                return self.open_page(stored, OpenPage::Orders(Some(order))).await;
            }
            PlayAction::Away(away) => return self.set_away(Some(game), away).await,
            PlayAction::Claim(seat) => {
                let hand =
                    self.open_page(service.seats.claim(caller, game, seat).await?, OpenPage::Hand);
                return Ok(hand.await?.note("The seat is yours, and so are these cards."));
            }
            PlayAction::Resend => {
                service.resend.hand(caller, game).await?;
                return Ok(Page::message("Your hand is on its way, if your DMs are open to me."));
            }
            PlayAction::Resign => {
                service.turns.resign(caller, game).await?;
                return Ok(Page::message("You have resigned. Thanks for playing."));
            }
            PlayAction::End => {
                service.moderation.end(caller, game).await?;
                return Ok(Page::message("The game has been ended."));
            }
        };
        match applied {
            Ok(applied) => self.show_result(applied).await,
            Err(error) => self.refuse(self.game(game).await?, error).await,
        }
    }

    /// Builds a page of the Act panel on the render pool, or says that the user has nothing to
    /// decide.
    pub(super) async fn panel(
        &self,
        stored: StoredGame,
        seat: Seat,
        page: impl FnOnce(&ActPanel<'_>) -> Page + Send + 'static,
    ) -> Result<Page, ServiceError> {
        let asked = stored.check_asked(self.user()).is_ok();
        let draw = move || {
            if asked && let Some(panel) = ActPanel::new(&stored, seat) {
                page(&panel)
            } else {
                pages::nothing_to_decide(&stored, seat)
            }
        };
        self.bot.render_pool.run(draw).await
    }

    /// Reports `error`. If the click was on an ephemeral panel, refreshes that panel and shows the
    /// error above it. If a kept spell blocks the roll, shows the panel that can cast it.
    pub(super) async fn refuse(&self, stored: StoredGame, error: ServiceError) -> HandlerResult {
        match stored.seat_of(self.user()) {
            Some(seat) if matches!(error, ServiceError::Rules(Refusal::MustCast(_))) => {
                Ok(self.panel(stored, seat, |panel| panel.first_page()).await?)
            }
            Some(seat) if self.interaction.reply_mode == ReplyMode::EditEphemeral => {
                let page = self.panel(stored, seat, |panel| panel.first_page()).await?;
                Ok(page.note(pages::error_message(&error)))
            }
            _ => Err(error.into()),
        }
    }

    async fn choose(
        &self,
        game: GameId,
        decision: Decision,
        fingerprint: Fingerprint,
        then_roll: bool,
    ) -> Result<Applied, ServiceError> {
        let stored = self.game(game).await?;
        let seat = stored.check_asked(self.user())?;
        // The public Roll button is shown even while a saved spell must be cast first. Let that
        // click through, so that the user gets the panel that casts it, and not "stale".
        let roll = (stored.public_decision(seat) == Some(decision)).then_some(Choice::Roll);
        let legal = stored.view(seat).map(View::choices).unwrap_or_default();
        let choice =
            legal.into_iter().chain(roll).find(|choice| Fingerprint::of(choice) == fingerprint);
        let choice = choice.ok_or(ServiceError::Stale)?;
        if then_roll {
            self.service.turns.choose_and_roll(&self.caller, game, decision, choice).await
        } else {
            self.service.turns.choose(&self.caller, game, decision, choice).await
        }
    }

    /// The reply to a choice: its result, and the next prompt if there is one.
    pub(super) async fn show_result(
        &self,
        Applied { stored, seat, events }: Applied,
    ) -> HandlerResult {
        let outcome = pages::outcome(stored.rules, &events, seat);
        if self.interaction.reply_mode != ReplyMode::FollowUp {
            let later = self.after_computers(&stored, seat).await;
            let (stored, story) = later.unwrap_or((stored, outcome));
            let tip = self.tip_after_choice(&stored, seat, &events).await;
            let panel = self.panel(stored.clone(), seat, |panel| panel.first_page()).await?;
            let page = panel.note(tip).note(story);
            let page = self.offer_autopilot(page, &stored).await;
            return Ok(self.offer_next_game(page, &stored).await);
        }
        let mut page = Page::message(self.tip_after_choice(&stored, seat, &events).await);
        if self.caller.server != stored.location.server && !stored.waits_for(self.user()) {
            // The DM that was clicked goes back to the hand, so it will not show how the turn ended.
            page = page.note(outcome);
        }
        let page = self.offer_autopilot(page, &stored).await;
        Ok(self.offer_next_game(page, &stored).await)
    }
}
