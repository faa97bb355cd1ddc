//! What is counted in one game of an ordinary run.

use super::play::Setup;
use super::rate::Rate;
use super::usage::Usage;
use crate::ai;
use crate::rules::{Class, Event, Position, Seat};

/// How one game went.
#[derive(Default)]
pub(super) struct Outcome {
    pub classes: Vec<Class>,
    /// Nobody, if the game was given up.
    pub winner: Option<Winner>,
    pub rounds: u16,
    pub decisions: u64,
    pub usage: Usage,
    /// Of the cards dealt and drawn, the spells of a school that the party does not know.
    pub uncastable_draws: Rate,
    pub turns_with_a_decision: Rate,
    pub skipped_turns: Rate,
}

/// Who won, in each of the ways that wins are counted.
#[derive(Clone, Copy)]
pub(super) struct Winner {
    /// Its index in [`Setup::players`].
    pub player: usize,
    /// Its place in the turn order, from 0.
    pub place: usize,
    pub seat: Seat,
    pub class: Class,
}

impl Outcome {
    /// Plays the game with this number, which with the seed decides everything about it. `observe`
    /// sees the opening, and what comes of each choice.
    pub fn of_game(
        setup: &Setup,
        number: u32,
        mut observe: impl FnMut(&Position, &[Event]) -> anyhow::Result<()>,
    ) -> anyhow::Result<Self> {
        let lineup = setup.lineup(number);
        let (mut run, mut events) = setup.start(&lineup, setup.game_rng(number))?;
        let classes = lineup.sheets.iter().map(|sheet| sheet.class).collect();
        let mut outcome = Self { classes, ..Self::default() };
        // The last turn that was counted as holding a decision.
        let mut counted_turn = 0;
        loop {
            observe(run.game.position(), &events)?;
            events.iter().for_each(|event| outcome.count(run.game.position(), event));
            let Some(seat) = run.next_seat() else { break };
            let turn = outcome.turns_with_a_decision.of;
            if counted_turn != turn && ai::has_decision(run.game.view(seat), &run.choices) {
                counted_turn = turn;
                outcome.turns_with_a_decision.hits += 1;
            }
            events = run.play(seat)?;
        }

        let position = run.game.position();
        outcome.winner = position.winner().map(|winner| Winner {
            player: run.seated[winner],
            place: position.seats().take_while(|seat| *seat != winner).count(),
            seat: winner,
            class: position[winner].sheet.class,
        });
        outcome.skipped_turns = run.autopilots.skipped_turns;
        Ok(Self { rounds: position.round, decisions: run.decisions, ..outcome })
    }

    fn count(&mut self, position: &Position, event: &Event) {
        self.usage.count(event);
        match *event {
            Event::TurnBegan { .. } => self.turns_with_a_decision.of += 1,
            Event::Drew { seat, card } => {
                let unknown = card.spell().is_some_and(|it| !position.knows(seat, it.school()));
                self.uncastable_draws.record(unknown);
            }
            _ => {}
        }
    }
}
