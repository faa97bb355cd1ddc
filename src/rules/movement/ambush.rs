//! Landing on an opposing piece.

use crate::rules::contest::Matchup;
use crate::rules::{
    Ambush, Choice, Direction, Event, Feature, Game, Journey, Peril, PieceId, Place, Position,
    Prompt, Score, Seat, Test, Travel,
};

impl Position {
    pub(in crate::rules) const AMBUSHES: [Choice; 2] =
        [Choice::Ambush(Ambush::Simple), Choice::Ambush(Ambush::Complex)];

    pub(in crate::rules) fn complex_ambush(&self, by: Seat, target: Seat) -> Matchup {
        self.score_matchup((by, Score::Intelligence), (target, Score::Adaptability))
    }

    /// Whether a simple ambush would find no free space behind `target`, and so eliminate it.
    pub(crate) fn leaves_no_room(&self, journey: Journey, target: PieceId) -> bool {
        let mut after = self.clone();
        after[journey.piece].place = journey.destination();
        after.push_destination(target.into(), Direction::Backward, 1).is_none()
    }
}

impl Game {
    pub(super) fn begin_ambush(&mut self, journey: Journey, target: PieceId) {
        let by = journey.piece;
        if self.position[target].is_up() {
            self.emit(Event::Threatened { by, target });
            self.ask(target.seat, Prompt::AvoidAmbush { journey, target });
        } else {
            self.emit(Event::Ambushed { by, target, kind: None });
            self.eliminate(target);
            self.complete_move(journey);
        }
    }

    /// Goes on once Avoid Ambush has had its chance: the star's save, and then the choice.
    pub(in crate::rules) fn resume_ambush(&mut self, journey: Journey, target: PieceId) {
        let seat = journey.piece.seat;
        let victim = self.position[target];
        if victim.place != journey.destination() || !victim.is_up() {
            return self.arrive(journey);
        }
        if victim.space().and_then(|space| self.position.feature(space)) == Some(Feature::Star) {
            let goal = self.rules().house().star_goal
                + self.position[seat].score(Score::Speed)
                + self.position.ill_omen_bonus(seat);
            if self.saves(target.into(), Peril::Star, Score::Dexterity, goal) {
                return self.stop(journey, Travel::Stopped);
            }
        }
        self.ask(seat, Prompt::Ambush { journey, target });
    }

    pub(in crate::rules) fn ambush(&mut self, journey: Journey, target: PieceId, kind: Ambush) {
        let by = journey.piece;
        self.emit(Event::Ambushed { by, target, kind: Some(kind) });
        match kind {
            Ambush::Simple => {
                self.fell(target, 0, Some(by.seat));
                self.refill(target.seat);
                // The ambusher moves first, so that the space it left can take the fallen piece.
                self.relocate(by, journey.destination(), Travel::Walked);
                match self.position.push_destination(target.into(), Direction::Backward, 1) {
                    Some(space) => self.relocate(target, Place::Pathway(space), Travel::Pushed),
                    None => self.eliminate(target),
                }
                self.complete_move(journey);
            }
            Ambush::Complex => {
                let matchup = self.position.complex_ambush(by.seat, target.seat);
                if self
                    .contest(Test::Ambush, Some(by.seat), Some(target.into()), matchup)
                    .succeeded()
                {
                    self.relocate(target, Place::Prison(by.seat), Travel::Imprisoned);
                    self.complete_move(journey);
                } else {
                    self.stop(journey, Travel::Stopped);
                }
            }
        }
    }
}
