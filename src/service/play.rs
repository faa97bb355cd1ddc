//! Making choices, and taking them back.

use super::draft::Draft;
use super::people::Habit;
use super::player::TurnId;
use super::{
    Caller, Decision, GameId, Holder, Result, Service, ServiceError, ServiceEvent, StoredGame,
};
use crate::rules::{Choice, Event, Game, Order, Policy, Prompt, Seat};

/// How many choices in a row can be taken back.
const UNDO_DEPTH: usize = 8;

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

impl Service {
    /// Makes a choice, if `decision` is still the caller's to make.
    pub async fn choose(
        &self,
        caller: &Caller,
        game: GameId,
        decision: Decision,
        choice: Choice,
    ) -> Result<Applied> {
        self.play(caller, game, |draft, seat| draft.choose(seat, decision, choice)).await
    }

    /// Makes a choice and then, if the turn has nothing else to ask first, rolls.
    pub async fn choose_and_roll(
        &self,
        caller: &Caller,
        game: GameId,
        decision: Decision,
        choice: Choice,
    ) -> Result<Applied> {
        self.play(caller, game, |draft, seat| {
            let turn = draft.stored.turn();
            draft.choose(seat, decision, choice)?;
            let view = draft.game()?.view(seat);
            let may_roll = view.choices().contains(&Choice::Roll);
            if choice != Choice::Roll && may_roll && draft.stored.turn() == turn {
                draft.apply(seat, Choice::Roll)?;
            }
            Ok(())
        })
        .await
    }

    /// Takes back the caller's last choice. `decision` is the private one that came after it.
    pub async fn undo(&self, caller: &Caller, game: GameId, decision: Decision) -> Result<Applied> {
        self.play(caller, game, |draft, seat| draft.undo(seat, decision)).await
    }

    /// Has the computer play the rest of this turn, or answer this window. It is not a missed turn.
    pub async fn delegate(
        &self,
        caller: &Caller,
        game: GameId,
        decision: Decision,
    ) -> Result<Applied> {
        self.play(caller, game, |draft, seat| {
            draft.check_current(seat, decision)?;
            draft.cover(seat)?;
            draft.notes.push(ServiceEvent::Delegated(seat));
            Ok(())
        })
        .await
    }

    /// Takes the caller's party off the board, whoever's turn it is.
    pub async fn resign(&self, caller: &Caller, game: GameId) -> Result<StoredGame> {
        self.update(caller, game, |draft| {
            draft.stored.check_playing()?;
            let seat = draft.player_of(caller.id())?.seat;
            draft.events = draft.game()?.resign(seat)?;
            draft.stored.undo.clear();
            Ok(())
        })
        .await
    }

    /// Changes a standing order in this game, and for the games that the caller joins later.
    pub async fn set_order(
        &self,
        caller: &Caller,
        game: GameId,
        order: Order,
        policy: Policy,
    ) -> Result<StoredGame> {
        self.update(caller, game, |draft| {
            if !draft.stored.is_open() {
                return Err(ServiceError::Over);
            }
            let seat = draft.player_of(caller.id())?.seat;
            match draft.game() {
                Ok(game) => game.orders_mut(seat).set(order, policy)?,
                Err(_) => draft.player(seat)?.orders.get_or_insert_default().set(order, policy)?,
            }
            draft.habit = Some((caller.id(), Habit::Order(order, policy)));
            Ok(())
        })
        .await
    }

    /// Does something that only the person who is being asked may do.
    async fn play(
        &self,
        caller: &Caller,
        game: GameId,
        act: impl FnOnce(&mut Draft, Seat) -> Result<()>,
    ) -> Result<Applied> {
        let (stored, mut events) = self
            .commit(game, |draft| {
                draft.stored.admit(caller)?;
                let seat = draft.stored.check_asked(caller.id())?;
                let player = draft.player(seat)?;
                player.missed = 0;
                // A DM does not know the name that the server shows.
                if caller.server.is_some() {
                    player.holder = Holder::Person(caller.person.clone());
                }
                if player.absence.take().is_some() {
                    draft.notes.push(ServiceEvent::Back(seat));
                }
                act(draft, seat)
            })
            .await?;
        self.wake(game);
        let seat = stored.player_of(caller.id())?.seat;
        events.retain(|event| event.is_seen_by(Some(seat)));
        Ok(Applied { stored, seat, events })
    }
}

impl Draft {
    fn choose(&mut self, seat: Seat, decision: Decision, choice: Choice) -> Result<()> {
        let question = self.player(seat)?.question.ok_or(ServiceError::Stale)?;
        let public = decision == question.public && !leaves_open(question.prompt, choice);
        if decision != question.private && !public {
            return Err(ServiceError::Stale);
        }
        let entry = self.stored.entries;
        if question.turn.belongs_to(seat) {
            let player = self.player(seat)?;
            match player.last_turn.replace((question.turn, entry)) {
                Some((turn, entry)) if turn != question.turn => player.turn_before = entry,
                _ => {}
            }
        }
        self.apply(seat, choice)
    }

    /// Applies a person's or a computer's choice.
    pub fn apply(&mut self, seat: Seat, choice: Choice) -> Result<()> {
        let game = self.game()?;
        let before = game.clone();
        let events = game.apply(seat, choice)?;
        if is_reversible(&before, game, seat, &events) {
            let undo = &mut self.stored.undo;
            undo.push(before);
            undo.drain(..undo.len().saturating_sub(UNDO_DEPTH));
        } else {
            self.stored.undo.clear();
        }
        self.events.extend(events);
        if let Some(question) = &mut self.player(seat)?.question {
            question.private = Decision::random();
            if !leaves_open(question.prompt, choice) {
                // Should the same prompt come again, it is another question.
                question.public = Decision::random();
                question.lapsed = false;
            }
        }
        Ok(())
    }

    fn check_current(&self, seat: Seat, decision: Decision) -> Result<()> {
        (self.stored.decision(seat) == Some(decision)).then_some(()).ok_or(ServiceError::Stale)
    }

    fn undo(&mut self, seat: Seat, decision: Decision) -> Result<()> {
        self.check_current(seat, decision)?;
        let earlier = self.stored.can_undo(seat).then(|| self.stored.undo.pop()).flatten();
        let mut earlier = earlier.ok_or(ServiceError::NothingToUndo)?;
        let game = self.game()?;
        for seat in Seat::ALL {
            *earlier.orders_mut(seat) = *game.view(seat).orders();
        }
        *game = earlier;
        if let Some(question) = &mut self.player(seat)?.question {
            question.private = Decision::random();
        }
        self.notes.push(ServiceEvent::Undone(seat));
        Ok(())
    }
}

/// Whether `choice` can leave its question standing, and so could be clicked twice.
fn leaves_open(prompt: Prompt, choice: Choice) -> bool {
    matches!(choice, Choice::Discard(_)) || (prompt == Prompt::Turn && choice != Choice::Roll)
}

/// Whether a choice kept to the seat's own turn, and taught nobody anything.
fn is_reversible(before: &Game, after: &Game, seat: Seat, events: &[Event]) -> bool {
    let turn = TurnId::of(before.position());
    turn.belongs_to(seat)
        && turn == TurnId::of(after.position())
        && after.waiting().map(|(asked, _)| asked).eq([seat])
        && before.dice() == after.dice()
        && !events.iter().any(Event::reveals_something)
}
