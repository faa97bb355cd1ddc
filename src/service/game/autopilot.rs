//! Autopilot: playing those of a person's turns that hold no decision.

use serde::{Deserialize, Serialize};

use super::history::ServiceEvent;
use super::player::TurnId;
use super::stored_game::StoredGame;
use super::update::GameUpdate;
use crate::ai;
use crate::rules::{Choice, Game, Seat};

/// What autopilot has done for one seat.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Autopilot {
    /// The seat's latest turn.
    turn: Option<TurnId>,
    /// Whether autopilot has made a choice in that turn.
    has_played: bool,
    /// Whether the rest of that turn is the person's.
    has_stopped: bool,
    /// The whole turns that it played in a row before that one.
    turns_in_a_row: u8,
    /// The choice that it is about to make.
    pub(in crate::service) choice: Option<Choice>,
}

impl Autopilot {
    fn begin_turn(&mut self, turn: TurnId, is_on: bool) {
        let played_whole_turn = self.has_played && !self.has_stopped;
        let turns_in_a_row = if played_whole_turn { self.turns_in_a_row + 1 } else { 0 };
        *self = Self { turn: Some(turn), has_stopped: !is_on, turns_in_a_row, ..Self::default() };
    }
}

impl StoredGame {
    /// Whether autopilot began the current turn for `seat`.
    pub fn autopilot_began_turn(&self, seat: Seat) -> bool {
        self.player(seat).is_some_and(|player| {
            player.autopilot.has_played && player.autopilot.turn == self.turn()
        })
    }
}

impl GameUpdate {
    /// Decides, for whoever has the turn, whether autopilot answers their question. In a practice
    /// game no preferences are read, so there it never does.
    pub(super) fn plan_autopilot(&mut self) {
        let stored = &mut self.stored;
        let Some(game) = &stored.game else { return };
        for player in &mut stored.players {
            player.autopilot.choice = None;
            let Some(question) = player.question.filter(|asked| asked.turn.belongs_to(player.seat))
            else {
                continue;
            };
            // Someone who missed their last turn must come back for the next, or miss that too.
            let is_present = player.absence.is_none() && player.missed == 0;
            if player.autopilot.turn != Some(question.turn) {
                let chosen = player.user().and_then(|user| self.preferences.get(&user));
                let is_on = chosen.is_some_and(|preferences| preferences.wants_autopilot());
                player.autopilot.begin_turn(question.turn, is_on);
            }
            let autopilot = &mut player.autopilot;
            if is_present && !autopilot.has_stopped {
                let view = game.view(player.seat);
                autopilot.choice = ai::autopilot::choose(view, autopilot.turns_in_a_row)
                    .filter(|choice| !ends_the_game(game, player.seat, *choice));
            }
            autopilot.has_stopped = autopilot.choice.is_none();
        }
    }

    /// Records the choice that is about to be applied for `seat`, if it is autopilot's.
    pub fn record_autopilot_choice(&mut self, seat: Seat) {
        let has_company =
            self.stored.people().filter(|player| player.absence.is_none()).count() > 1;
        let Ok(player) = self.player(seat) else { return };
        if player.autopilot.choice.is_none() || player.autopilot.has_played {
            return;
        }
        player.autopilot.has_played = true;
        self.service_events.push(ServiceEvent::Autopilot(seat));
        // The turn may come straight back to whoever played last, who does not expect that.
        self.stored.turn_message.force_ping |= has_company;
    }
}

/// Whether the game would be over after `choice`, as by a run of sixes or at the round cap.
fn ends_the_game(game: &Game, seat: Seat, choice: Choice) -> bool {
    let mut copy = game.clone();
    // An illegal choice must not be planned either, or the game would stop at it.
    let Ok(_) = copy.apply(seat, choice) else { return true };
    let position = copy.position();
    position.ending.is_some() || position.round > position.format.info(position.rules()).round_cap
}
