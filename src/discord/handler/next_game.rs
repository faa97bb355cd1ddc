//! **Next game**: after a turn, the way to another game that waits for the same person.

use super::{Handler, HandlerResult};
use crate::discord::custom_id::{CustomId, UserAction};
use crate::discord::page::{Control, Page};
use crate::discord::pages;
use crate::service::{GameFilter, GameId, ServiceError, StoredGame};

impl Handler<'_> {
    /// Adds **Next game** to `page`, if `stored` no longer waits for the user and another game does.
    pub(super) async fn offer_next_game(&self, page: Page, stored: &StoredGame) -> Page {
        if stored.waits_for(self.user()) {
            return page;
        }
        // The choice has been stored, so a failure here must not be reported as its failure.
        if !matches!(self.other_waiting_game(stored.id).await, Ok(Some(_))) {
            return page;
        }
        let next = Control::new("Next game", CustomId::User(UserAction::NextGame(stored.id)));
        page.note("-# Another game is waiting for you.").buttons([next.emoji("⏭️").primary()])
    }

    /// Shows the turn that is due soonest, in any game but `after`.
    pub(super) async fn next_game(&self, after: GameId) -> HandlerResult {
        let Some(stored) = self.other_waiting_game(after).await? else {
            return Ok(Page::message("No other game is waiting for you now."));
        };
        let headline = format!("**Your turn** in {}.", pages::channel_mention(&stored));
        if !pages::is_playable_from(&stored, self.caller.server) {
            return Ok(Page::message(format!("{headline} That is on another server."))
                .link("Go to the game", pages::channel_url(&stored)));
        }
        self.check_membership(&stored).await?;
        let seat = self.seat(&stored)?;
        let own = self.service.history.recap(&self.caller, stored.id).await?;
        let catch_up = self.service.history.catch_up(&stored).await?;
        let page = self.bot.render_pool.run(move || {
            let turn = pages::turn(&stored, &own, &catch_up, None);
            pages::turn_in_dm(turn, &stored, seat, &own)
        });
        Ok(page.await?)
    }

    /// A practice game keeps nobody waiting, so it does not count.
    async fn other_waiting_game(&self, except: GameId) -> Result<Option<StoredGame>, ServiceError> {
        // Of any three, one is neither `except` nor the user's one practice game.
        let games = self.service.games.first_of_user(self.user(), GameFilter::Waiting, 3).await?;
        Ok(games.into_iter().find(|game| game.id != except && !game.is_practice()))
    }
}
