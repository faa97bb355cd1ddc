//! The rolls of Luck: the free kick and two saves, each of which a Holy Idol can help.

use crate::rules::contest::{Matchup, Resistance};
use crate::rules::{
    Condition, Direction, Game, LuckRoll, Peril, Perk, PieceId, Place, Position, Prompt, Score,
    Seat, Test, Travel, Wind,
};

impl Position {
    pub(in crate::rules) fn free_kick(&self, seat: Seat, bonus: i8) -> Matchup {
        let goal = match self.wind {
            Wind::Strong(_) => self.rules().house().free_kick_in_strong_wind,
            _ => self.rules().house().free_kick,
        };
        Matchup::new(self[seat].contests(Score::Luck) + bonus, Resistance::Fixed(goal))
    }

    pub(in crate::rules) fn can_retake_kick(&self, seat: Seat) -> bool {
        self[seat].sheet.perk == Perk::Athletic && self[seat].can_react()
    }

    /// How far back a piece of `seat` is carried if it fails to wake, or `None` if it is eliminated.
    pub(crate) fn setback(&self, seat: Seat) -> Option<u8> {
        let setback = self.rules().house().setback.as_ref()?;
        let spared = setback.per_adaptability * self[seat].score(Score::Adaptability);
        Some(setback.spaces.saturating_add_signed(-spared))
    }

    /// Whether the roll still has to be made.
    pub(in crate::rules) fn is_roll_pending(&self, seat: Seat, roll: LuckRoll) -> bool {
        match roll {
            LuckRoll::FreeKick | LuckRoll::RetakenKick => true,
            LuckRoll::Wake(letter) => self[seat.piece(letter)].has(Condition::Unconscious),
            LuckRoll::Shockwave(letter) => self[seat.piece(letter)].space().is_some(),
        }
    }
}

impl Game {
    pub(in crate::rules) fn roll_luck(&mut self, seat: Seat, roll: LuckRoll, with_idol: bool) {
        if !self.position.is_roll_pending(seat, roll) {
            return;
        }
        let bonus = if with_idol { self.invoke_idol(seat, roll) } else { 0 };
        let luck = self.position[seat].score(Score::Luck) + bonus;
        match roll {
            LuckRoll::FreeKick | LuckRoll::RetakenKick => {
                let matchup = self.position.free_kick(seat, bonus);
                if self.contest(Test::FreeKick, Some(seat), None, matchup).succeeded() {
                    self.position.turn.extra_rolls += 1;
                } else if roll == LuckRoll::FreeKick {
                    self.ask(seat, Prompt::Athletic);
                }
            }
            LuckRoll::Wake(letter) => {
                let piece = seat.piece(letter);
                if self.save(piece, Peril::Wake, luck, self.rules().house().wake_goal) {
                    self.wake(piece);
                } else if let Some(spaces) = self.position.setback(seat) {
                    self.carry_back(piece, spaces);
                    self.wake(piece);
                } else {
                    self.eliminate(piece);
                }
            }
            LuckRoll::Shockwave(letter) => {
                let piece = seat.piece(letter);
                if !self.save(
                    piece,
                    Peril::Shockwave,
                    luck,
                    self.rules().house().breakers.shockwave_goal,
                ) {
                    self.push_by_die(seat, piece.into(), Direction::Backward, 6);
                }
            }
        }
    }

    /// It ends where a push would, so never behind its own start.
    fn carry_back(&mut self, piece: PieceId, spaces: u8) {
        if let Some(to) = self.position.push_destination(piece.into(), Direction::Backward, spaces)
        {
            self.relocate(piece, Place::Pathway(to), Travel::CarriedBack);
        }
    }

    pub(in crate::rules) fn retake_kick(&mut self, seat: Seat) {
        self.react(seat, Prompt::Athletic);
        self.ask(seat, Prompt::HolyIdol(LuckRoll::RetakenKick));
    }

    pub(in crate::rules) fn wake(&mut self, piece: PieceId) {
        self.lose(piece, Condition::Unconscious);
        self.gain(piece, Condition::Prone, None);
    }
}
