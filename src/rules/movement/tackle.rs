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
            && !self.ignores_obstacles(journey.piece)
    }

    pub(in crate::rules) fn tackle_matchup(&self, tackler: Seat, runner: Seat) -> Matchup {
        self.score_matchup((tackler, Score::Attack), (runner, Score::Speed))
    }
}

impl Game {
    pub(in crate::rules) fn tackle(&mut self, mut journey: Journey, tackler: PieceId) {
        let runner = journey.piece;
        self.react(tackler.seat, Prompt::Tackle { journey, tackler });
        let matchup = self.position.tackle_matchup(tackler.seat, runner.seat);
        let contest = self.roll_attempt(tackler, Attempt::Tackle, runner.into(), matchup);

        // 20.2: even a failed tackle spoils a running punch. A successful one may be punched back.
        let running = matches!(journey.kind, JourneyKind::Running(_));
        if running {
            journey.kind = JourneyKind::Running(None);
        }
        if !contest.succeeded() {
            return self.advance(journey);
        }
        self.stop(journey, Travel::Stopped);
        let critical =
            contest.offender_natural() == Some(20) || contest.defender_natural() == Some(1);
        if running && !critical {
            self.ask(runner.seat, Prompt::CounterPunch { piece: runner, target: tackler });
        }
    }
}
