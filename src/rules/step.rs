//! The stack of pending steps, which lets any action be interrupted, stored and resumed.

use serde::{Deserialize, Serialize};

use super::{Choice, CreatureId, Event, Game, Journey, PieceId, Prompt, Seat};

/// Something that the game has yet to do.
///
/// The board may change between a step's being pushed and its being run, so each checks that
/// those it concerns are still there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Step {
    Ask(Seat, Prompt),

    BeginTurn(Seat),
    OpenTurn,
    FirstSpecialRules,
    SecondSpecialRules,
    /// Makes a choice that had to wait for the phases before its own.
    Attempt(Choice),
    TankPhase,
    NextRoll,
    EndTurn,
    PassTurn,

    Draw(Seat),
    Reshuffle,

    /// Sets off, now that the opportunity attacks are over.
    Depart(Journey),
    /// Goes on with an ambush, now that its target has tried to escape.
    Pounce(Journey, PieceId),

    Rouse(CreatureId),
    Rest(CreatureId),

    Midnight,
    AskNightActions,
    NightAction(Seat),
    Tire(Seat),
    Dawn,
}

impl Step {
    /// The party whose move it continues.
    pub fn traveller(self) -> Option<Seat> {
        match self {
            Self::Depart(journey)
            | Self::Pounce(journey, _)
            | Self::Ask(
                _,
                Prompt::Ambush { journey, .. }
                | Prompt::Tackle { journey, .. }
                | Prompt::AvoidAmbush { journey, .. },
            ) => Some(journey.piece.seat),
            _ => None,
        }
    }
}

impl Game {
    /// Schedules `steps`, in the order given, ahead of everything that is already pending.
    pub(super) fn then(&mut self, steps: impl IntoIterator<Item = Step>) {
        let pending = self.steps.len();
        self.steps.extend(steps);
        self.steps[pending..].reverse();
    }

    /// Runs steps until someone must decide or the game is over, and returns what happened.
    pub(super) fn run(&mut self) -> Vec<Event> {
        while self.prompts.values().all(Option::is_none)
            && let Some(step) = self.steps.pop()
        {
            self.perform(step);
        }
        // Copying them out keeps the buffer, which would otherwise grow afresh in every call.
        self.events.drain(..).collect()
    }

    fn perform(&mut self, step: Step) {
        match step {
            Step::Ask(seat, prompt) => self.ask(seat, prompt),
            Step::BeginTurn(seat) => self.begin_turn(seat),
            Step::OpenTurn => self.open_turn(),
            Step::FirstSpecialRules => self.first_special_rules(),
            Step::SecondSpecialRules => self.second_special_rules(),
            Step::Attempt(choice) => self.attempt(choice),
            Step::TankPhase => self.tank_phase(),
            Step::NextRoll => self.next_roll(),
            Step::EndTurn => self.end_turn(),
            Step::PassTurn => self.pass_turn(),
            Step::Draw(seat) => self.draw(seat),
            Step::Reshuffle => self.reshuffle(),
            Step::Depart(journey) => self.depart(journey),
            Step::Pounce(journey, target) => self.pounce(journey, target),
            Step::Rouse(creature) => self.rouse(creature),
            Step::Rest(creature) => self.rest(creature),
            Step::Midnight => self.midnight(),
            Step::AskNightActions => self.ask_night_actions(),
            Step::NightAction(seat) => self.night_action(seat),
            Step::Tire(seat) => self.tire(seat),
            Step::Dawn => self.dawn(),
        }
    }
}
