//! Stopping a piece that tries to pass.

use crate::rules::contest::Matchup;
use crate::rules::{
    Attempt, Condition, Direction, Game, Journey, JourneyKind, PieceId, Position, Prompt, Score,
    Seat, Travel,
};

impl Position {
    pub(in crate::rules) fn can_tackle(&self, tackler: PieceId, journey: Journey) -> bool {
        let piece = &self[tackler];
        tackler.seat != journey.piece.seat
            && piece.facing == Direction::Backward
            && piece.can_act()
            && !piece.has(Condition::Prone)
            && self[tackler.seat].can_react()
            && journey.kind != JourneyKind::Escape
            && !self.is_elusive(journey.piece)
    }

    pub(in crate::rules) fn tackle_matchup(&self, tackler: Seat, runner: Seat) -> Matchup {
        self.duel((tackler, Score::Attack), (runner, Score::Speed))
    }
}

impl Game {
    pub(in crate::rules) fn tackle(&mut self, mut journey: Journey, tackler: PieceId) {
        let runner = journey.piece;
        self.react(tackler.seat, Prompt::Tackle { journey, tackler });
        let matchup = self.position.tackle_matchup(tackler.seat, runner.seat);
        let contest = self.try_to(tackler, Attempt::Tackle, runner.into(), matchup);

        // 20.2: the mere attempt spoils a running punch, but being stopped may earn a plain one.
        let running = matches!(journey.kind, JourneyKind::Running(_));
        if running {
            journey.kind = JourneyKind::Running(None);
        }
        if !contest.succeeded() {
            return self.advance(journey);
        }
        self.stop(journey, Travel::Stopped);
        let floored =
            contest.offender_natural() == Some(20) || contest.defender_natural() == Some(1);
        if running && !floored {
            self.ask(runner.seat, Prompt::CounterPunch { piece: runner, target: tackler });
        }
    }
}
