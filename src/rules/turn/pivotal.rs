//! Each class's pivotal moment.

use crate::rules::ask::ChoiceSink;
use crate::rules::step::Step;
use crate::rules::{Choice, Class, Condition, Cure, Event, Game, Part, Pivotal, Position, Seat};

const CLEANSABLE: [Condition; 4] =
    [Condition::Stunned, Condition::Taunted, Condition::Cursed, Condition::Exhausted];

impl Position {
    pub(super) fn pivotal_moments(&self, seat: Seat, offer: &mut impl ChoiceSink) {
        let party = &self[seat];
        if party.pivotal_in > 0 || !self.rules().has(Part::PivotalMoments) {
            return;
        }
        let mut offer = |pivotal| offer(Choice::Pivotal(pivotal));
        match party.sheet.class {
            Class::Archer => offer(Pivotal::TrueAim),
            Class::Soldier => offer(Pivotal::SecondWind),
            Class::Wizard => offer(Pivotal::DeepStudy),
            Class::Witch => offer(Pivotal::IllOmen),
            Class::Engineer => self.sites(seat, |site| offer(Pivotal::Breakthrough(site))),
            Class::Thief => {
                self.stances(seat).map(Pivotal::CunningStance).for_each(&mut offer);
                for piece in seat.pieces().filter(|piece| self.can_struggle(*piece)) {
                    offer(Pivotal::CunningStruggle(piece.letter));
                }
            }
            Class::Druid => {
                let wakes = !self.rules().house().cleansing_leaves_unconscious;
                let is_cleansable = |it: &Condition| wakes || *it != Condition::Unconscious;
                for condition in CLEANSABLE.into_iter().filter(|c| party.has(*c)) {
                    offer(Pivotal::Cleansing { piece: None, condition });
                }
                for (letter, piece) in &party.pieces {
                    for condition in piece.conditions.iter().filter(is_cleansable) {
                        offer(Pivotal::Cleansing { piece: Some(letter), condition });
                    }
                }
            }
        }
    }

    /// What the Witch's pivotal moment adds to the goal of a save that `seat` forces.
    pub(in crate::rules) fn ill_omen_bonus(&self, seat: Seat) -> i8 {
        if self.turn.ill_omen && self.is_turn_of(seat) { self.rules().house().ill_omen } else { 0 }
    }
}

impl Game {
    pub(super) fn pivotal_moment(&mut self, seat: Seat, pivotal: Pivotal) {
        self.position[seat].pivotal_in = self.rules().house().pivotal_nights;
        self.emit(Event::PivotalMoment { seat, class: self.position[seat].sheet.class });
        match pivotal {
            Pivotal::TrueAim => self.position.turn.true_aim = true,
            Pivotal::SecondWind => {
                let throw = self.dice.throw(self.rules().house().second_wind);
                self.heal(seat, throw, Cure::SecondWind);
            }
            Pivotal::CunningStance(stance) => self.take_stance(seat, stance),
            Pivotal::CunningStruggle(letter) => self.struggle(seat.piece(letter)),
            Pivotal::DeepStudy => self.schedule([Step::Draw(seat), Step::Draw(seat)]),
            Pivotal::Cleansing { piece: Some(letter), condition } => {
                self.lose(seat.piece(letter), condition);
            }
            Pivotal::Cleansing { piece: None, condition } => self.lose(seat, condition),
            Pivotal::IllOmen => self.position.turn.ill_omen = true,
            Pivotal::Breakthrough(site) => self.fortify(site, self.rules().house().breakthrough),
        }
    }
}
