//! Fright, reviving and taunting.

use crate::rules::contest::{Matchup, Resistance};
use crate::rules::{
    Attempt, Condition, Direction, Entity, Game, Peril, Piece, PieceId, Position, Score, Seat,
};

impl Position {
    pub(in crate::rules) fn revive_matchup(&self, target: PieceId) -> Matchup {
        let goal = self.rules().book().revive_goal.saturating_add_unsigned(self[target].overkill);
        Matchup::new(self[target.seat].contests(Score::Neuroticism), Resistance::Fixed(goal))
    }

    pub(in crate::rules) fn taunt_matchup(&self, by: Seat, target: Seat) -> Matchup {
        self.score_matchup((by, Score::Intelligence), (target, Score::Neuroticism))
    }

    /// The teammates who watch `fallen` from behind, nearest first, each with its distance.
    fn witnesses(&self, fallen: PieceId) -> Vec<(PieceId, u8)> {
        let witness = |distance| {
            let space = self[fallen].space()?.steps(Direction::Backward, distance);
            let piece = self.occupant(space).and_then(Entity::piece)?;
            let watching = self[piece].is_up() && self[piece].facing == Direction::Forward;
            (piece.seat == fallen.seat && watching).then_some((piece, distance))
        };
        (1..=self.rules().book().fright_range).filter_map(witness).collect()
    }
}

impl Game {
    /// Frightens those who saw a teammate felled by `seat`.
    pub(in crate::rules) fn frighten_for(&mut self, seat: Seat) {
        let felled = |piece: &Piece| piece.felled_by == Some(seat);
        if !self.position.parties.values().any(|party| party.pieces.values().any(felled)) {
            return;
        }
        for fallen in Seat::ALL.into_iter().flat_map(Seat::pieces) {
            if self.position[fallen].felled_by != Some(seat) {
                continue;
            }
            self.position[fallen].felled_by = None;
            for (piece, distance) in self.position.witnesses(fallen) {
                let goal = self.rules().book().fright_goal - distance as i8
                    + self.position.ill_omen_bonus(seat);
                if !self.saves(piece.into(), Peril::Fright, Score::Neuroticism, goal) {
                    self.push_by_die(piece.seat, piece.into(), Direction::Backward, 6);
                }
            }
        }
    }

    pub(in crate::rules) fn revive(&mut self, by: PieceId, target: PieceId) {
        let matchup = self.position.revive_matchup(target);
        if self.roll_attempt(by, Attempt::Revive, target.into(), matchup).succeeded() {
            self.wake(target);
        }
    }

    pub(in crate::rules) fn taunt(&mut self, by: PieceId, target: PieceId) {
        let matchup = self.position.taunt_matchup(by.seat, target.seat);
        let won = self.roll_attempt(by, Attempt::Taunt, target.into(), matchup).succeeded();
        let (winner, loser) = if won { (by.seat, target.seat) } else { (target.seat, by.seat) };
        self.position[loser].taunted_by = Some(winner);
        self.gain(loser, Condition::Taunted, Some(1));
    }
}
