//! The stack of pending steps, which lets any action be interrupted, stored and resumed.

use serde::{Deserialize, Serialize};

use super::{Choice, CreatureId, Event, Game, Journey, PieceId, Prompt, Seat};

/// Something that the game has yet to do.
///
/// The board may change before a step runs, so each step checks that its pieces and parties are
/// still there. Steps are stored with the game, so a variant keeps its serialized name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Step {
    Ask(Seat, Prompt),

    BeginTurn(Seat),
    OpenTurn,
    FirstSpecialRules,
    SecondSpecialRules,
    /// Makes a choice that had to wait for the phases before its own.
    #[serde(rename = "attempt")]
    DelayedChoice(Choice),
    TankPhase,
    NextRoll,
    EndTurn,
    PassTurn,

    Draw(Seat),
    Reshuffle,

    /// Starts moving, now that the opportunity attacks are over.
    Depart(Journey),
    /// Goes on with an ambush, now that its target has tried to escape.
    #[serde(rename = "pounce")]
    ResumeAmbush(Journey, PieceId),

    #[serde(rename = "rouse")]
    ActivateCreature(CreatureId),
    #[serde(rename = "rest")]
    EndCreatureTurn(CreatureId),

    /// The part of the night between the creatures and the night actions.
    #[serde(rename = "midnight")]
    NightEvents,
    AskNightActions,
    NightAction(Seat),
    #[serde(rename = "tire")]
    GainExhaustion(Seat),
    #[serde(rename = "dawn")]
    EndNight,
}

impl Step {
    /// The party whose move this step continues, if it is part of a move.
    pub fn moving_seat(self) -> Option<Seat> {
        match self {
            Self::Depart(journey)
            | Self::ResumeAmbush(journey, _)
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
    pub(super) fn schedule(&mut self, steps: impl IntoIterator<Item = Step>) {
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
        let events = self.events.clone();
        self.events.clear();
        events
    }

    fn perform(&mut self, step: Step) {
        match step {
            Step::Ask(seat, prompt) => self.ask(seat, prompt),
            Step::BeginTurn(seat) => self.begin_turn(seat),
            Step::OpenTurn => self.open_turn(),
            Step::FirstSpecialRules => self.first_special_rules(),
            Step::SecondSpecialRules => self.second_special_rules(),
            Step::DelayedChoice(choice) => self.make_delayed_choice(choice),
            Step::TankPhase => self.tank_phase(),
            Step::NextRoll => self.next_roll(),
            Step::EndTurn => self.end_turn(),
            Step::PassTurn => self.pass_turn(),
            Step::Draw(seat) => self.draw(seat),
            Step::Reshuffle => self.reshuffle(),
            Step::Depart(journey) => self.depart(journey),
            Step::ResumeAmbush(journey, target) => self.resume_ambush(journey, target),
            Step::ActivateCreature(creature) => self.activate_creature(creature),
            Step::EndCreatureTurn(creature) => self.end_creature_turn(creature),
            Step::NightEvents => self.night_events(),
            Step::AskNightActions => self.ask_night_actions(),
            Step::NightAction(seat) => self.night_action(seat),
            Step::GainExhaustion(seat) => self.gain_exhaustion(seat),
            Step::EndNight => self.end_night(),
        }
    }
}
