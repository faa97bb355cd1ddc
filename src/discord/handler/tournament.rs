//! A tournament's command and buttons.

use serde::{Deserialize, Serialize};

use super::{Handler, HandlerError, HandlerResult};
use crate::discord::markup::single_line;
use crate::discord::page::Page;
use crate::discord::pages::tournament as pages;
use crate::service::{
    GameFilter, ServiceError, TournamentError, TournamentOptions, TournamentStage, TournamentView,
};

/// A click that concerns one tournament. It is part of a custom id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(in crate::discord) enum TournamentAction {
    Enter,
    Begin,
    /// Show the user's own place and games.
    Show,
    /// Leave the sign-up or, once the tournament has begun, ask whether to withdraw.
    AskWithdraw,
    Withdraw,
    AskCancel,
    Cancel,
}

impl Handler<'_> {
    pub async fn open_tournament(&self, name: &str, options: TournamentOptions) -> HandlerResult {
        let name = single_line(name);
        if name.is_empty() {
            return Err(HandlerError::message("Give the tournament a name, such as `Spring Cup`."));
        }
        if !self.is_text_channel() {
            return Err(HandlerError::message(
                "Each game of a tournament gets a thread, so run this in a text channel.",
            ));
        }
        self.check_permissions(true)?;
        let location = self.interaction.location();
        let opened = self.service.tournaments.open(&self.caller, location, name, options).await?;
        Ok(pages::opened(&self.tournament_view(Some(opened.number)).await?))
    }

    pub(super) async fn tournament_action(
        &self,
        number: u32,
        action: TournamentAction,
    ) -> HandlerResult {
        let (tournaments, caller) = (&self.service.tournaments, &self.caller);
        match action {
            TournamentAction::Enter => {
                tournaments.enter(caller, number).await?;
                Ok(pages::entered())
            }
            TournamentAction::Begin => {
                tournaments.begin(caller, number).await?;
                Ok(Page::message(
                    "The tournament has begun. I am opening its games, one a second, and it needs \
                     nothing more from you.",
                ))
            }
            TournamentAction::Show => self.tournament(Some(number)).await,
            TournamentAction::AskWithdraw => {
                let view = self.tournament_view(Some(number)).await?;
                if !view.scores.iter().any(|it| it.user() == self.user() && !it.has_withdrawn()) {
                    return Err(ServiceError::from(TournamentError::NotEntered).into());
                }
                match view.tournament.stage {
                    TournamentStage::Qualifying(_) | TournamentStage::Final(_) => {
                        Ok(pages::confirm_withdraw(number))
                    }
                    _ => self.withdraw(number).await,
                }
            }
            TournamentAction::Withdraw => self.withdraw(number).await,
            TournamentAction::AskCancel if caller.moderator => Ok(pages::confirm_cancel(number)),
            TournamentAction::AskCancel | TournamentAction::Cancel => {
                tournaments.cancel(caller, number).await?;
                Ok(Page::message("The tournament is cancelled."))
            }
        }
    }

    /// The tournament with that number, or else the latest, with the user's own place and games.
    pub async fn tournament(&self, number: Option<u32>) -> HandlerResult {
        let view = self.tournament_view(number).await?;
        let server = self.caller.server.ok_or(ServiceError::NotInServer)?;
        let filter = GameFilter::OnServer(server);
        let mut games = self.service.games.first_of_user(self.user(), filter, usize::MAX).await?;
        games.retain(|stored| view.open_games.iter().any(|(game, _)| *game == stored.id));
        Ok(pages::own_view(&view, self.user(), &games, self.caller.moderator))
    }

    async fn withdraw(&self, number: u32) -> HandlerResult {
        self.service.tournaments.withdraw(&self.caller, number).await?;
        Ok(Page::message("You have withdrawn from the tournament."))
    }

    async fn tournament_view(&self, number: Option<u32>) -> Result<TournamentView, ServiceError> {
        let server = self.caller.server.ok_or(ServiceError::NotInServer)?;
        self.in_page_queue(self.service.tournaments.view(server, number)).await
    }
}
