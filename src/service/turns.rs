//! What a player can do in a running game: choose, undo, delegate, resign and set standing orders.

use std::sync::Arc;

use super::game::{Caller, Decision, GameKind, GameUpdate, Holder, ServiceEvent, StoredGame};
use super::games::{Committed, Games};
use super::preferences::PreferenceChange;
use super::results::ResultsError;
use super::{Result, ServiceError};
use crate::rules::{Choice, Event, Order, Policy, Seat, View};
use crate::store::GameId;

/// A choice that has been stored.
#[derive(Debug)]
pub struct Applied {
    /// The game after it.
    pub stored: StoredGame,
    /// Who made it.
    pub seat: Seat,
    /// What came of it, as far as that seat may know.
    pub events: Vec<Event>,
}

pub struct Turns {
    games: Arc<Games>,
}

impl Turns {
    pub(super) fn new(games: &Arc<Games>) -> Arc<Self> {
        Arc::new(Self { games: games.clone() })
    }

    /// Makes a choice, if `decision` is still the caller's to make.
    pub async fn choose(
        &self,
        caller: &Caller,
        game: GameId,
        decision: Decision,
        choice: Choice,
    ) -> Result<Applied> {
        self.play(caller, game, |update, seat| update.choose(seat, decision, choice)).await
    }

    /// Makes a choice and then, if the turn has nothing else to ask first, rolls.
    pub async fn choose_and_roll(
        &self,
        caller: &Caller,
        game: GameId,
        decision: Decision,
        choice: Choice,
    ) -> Result<Applied> {
        self.play(caller, game, |update, seat| {
            let turn = update.stored.turn();
            update.choose(seat, decision, choice)?;
            let choices = update.stored.view(seat).map(View::choices).unwrap_or_default();
            let may_roll = choices.contains(&Choice::Roll);
            if choice != Choice::Roll && may_roll && update.stored.turn() == turn {
                update.apply_own(seat, Choice::Roll)?;
            }
            Ok(())
        })
        .await
    }

    /// Takes back the caller's last choice. `decision` is the private one that came after it.
    pub async fn undo(&self, caller: &Caller, game: GameId, decision: Decision) -> Result<Applied> {
        self.play(caller, game, |update, seat| update.undo(seat, decision)).await
    }

    /// Has the computer play the rest of this turn, or answer this window. It is not a missed turn.
    pub async fn delegate(
        &self,
        caller: &Caller,
        game: GameId,
        decision: Decision,
    ) -> Result<Applied> {
        self.play(caller, game, |update, seat| {
            // A reminder is public, so its button has the public id.
            if update.stored.public_decision(seat) != Some(decision) {
                update.check_current(seat, decision)?;
            }
            update.hand_to_computer(seat)?;
            update.service_events.push(ServiceEvent::Delegated(seat));
            Ok(())
        })
        .await
    }

    /// Checks that the caller may have a hint now. In a rated game, the others are told of it.
    pub async fn ask_for_hint(&self, caller: &Caller, game: GameId) -> Result<StoredGame> {
        let stored = self.games.get(caller, game).await?;
        let seat = stored.check_asked(caller.id())?;
        if stored.kind == GameKind::Tournament {
            return Err(ResultsError::NoHints.into());
        }
        if !stored.is_rated() || stored.player_of(caller.id())?.hinted == stored.turn() {
            return Ok(stored);
        }
        self.games
            .update(caller, game, |update| {
                update.stored.check_asked(caller.id())?;
                update.record_hint(seat)
            })
            .await
    }

    /// Takes the caller's party off the board, whoever's turn it is.
    pub async fn resign(&self, caller: &Caller, game: GameId) -> Result<StoredGame> {
        self.games.update(caller, game, |update| update.resign(caller.id())).await
    }

    /// Changes a standing order in this game, and for the games that the caller joins later.
    pub async fn set_order(
        &self,
        caller: &Caller,
        game: GameId,
        order: Order,
        policy: Policy,
    ) -> Result<StoredGame> {
        self.games
            .update(caller, game, |update| {
                if !update.stored.is_open() {
                    return Err(ServiceError::Over);
                }
                let seat = update.player_of(caller.id())?.seat;
                if let Some(mut orders) = update.stored.view(seat).map(|view| *view.orders()) {
                    orders.set(order, policy)?;
                    update.set_orders(seat, orders)?;
                } else {
                    update.player(seat)?.orders.get_or_insert_default().set(order, policy)?;
                }
                update.preference_change =
                    Some((caller.id(), PreferenceChange::Order(order, policy)));
                Ok(())
            })
            .await
    }

    /// Commits `act` if the game is waiting for the caller, and counts them as present.
    async fn play(
        &self,
        caller: &Caller,
        game: GameId,
        act: impl FnOnce(&mut GameUpdate, Seat) -> Result<()>,
    ) -> Result<Applied> {
        let Committed { stored, mut events } = self
            .games
            .commit_and_wake(game, |update| {
                update.stored.check_access(caller)?;
                let seat = update.stored.check_asked(caller.id())?;
                let is_in_its_channel = caller.channel == update.stored.location.channel;
                let player = update.player(seat)?;
                player.missed = 0;
                if is_in_its_channel {
                    player.left_behind = false;
                }
                // Refresh their name, except from a DM, which lacks their server nickname.
                if caller.server.is_some() {
                    player.holder = Holder::Person(caller.person.clone());
                }
                if player.absence.take().is_some() {
                    update.service_events.push(ServiceEvent::Back(seat));
                }
                act(update, seat)
            })
            .await?;
        let seat = stored.player_of(caller.id())?.seat;
        events.retain(|event| event.is_seen_by(Some(seat)));
        Ok(Applied { stored, seat, events })
    }
}
