//! The two special rules phases, in which nobody chooses anything.

use crate::rules::combat::PendingDamage;
use crate::rules::contest::{Matchup, Resistance};
use crate::rules::{Cause, Condition, Cure, Game, Phase, Place, Seat, Test, Throw, Travel};

impl Game {
    pub(in crate::rules) fn first_special_rules(&mut self) {
        let seat = self.position.turn.seat;
        self.position.turn.phase = Phase::FirstSpecialRules;
        self.release_overdue_grapples(seat);
        self.frighten_for(seat);
        self.apply_conditions(seat);
        if self.position[seat].hp <= self.position.max_hp(seat) / 2 {
            self.heal(seat, Throw::flat(1), Cure::Wounded);
        }
        self.roll_prison_escapes(seat);
        self.position.turn.phase = Phase::BonusAction;
    }

    pub(in crate::rules) fn second_special_rules(&mut self) {
        let seat = self.position.turn.seat;
        self.position.turn.phase = Phase::SecondSpecialRules;
        self.count_down_summon(seat);
        self.position.turn.phase = Phase::Tank;
    }

    fn apply_conditions(&mut self, seat: Seat) {
        for piece in seat.pieces() {
            self.tick(piece.into());
        }
        let curses = &self.position[seat].curses;
        let victims = curses.iter().map(|curse| seat.piece(curse.piece));
        if let Some(victim) = victims.min_by_key(|piece| !self.position[*piece].is_up()) {
            self.apply_damage(PendingDamage::flat(victim, 1, Cause::Curse));
        }
        let party = &mut self.position[seat];
        for turns in party.curses.iter_mut().filter_map(|curse| curse.turns.as_mut()) {
            *turns = turns.saturating_sub(1);
        }
        let blessed = party.conditions.is_due(Condition::Blessed);
        party.conditions.count_down();
        let structures: Vec<_> = party.structures.iter().map(|s| s.site.id()).collect();
        if blessed {
            self.heal(seat, Throw::flat(1), Cure::Blessed);
        }
        for structure in structures {
            self.tick(structure.into());
        }
    }

    fn roll_prison_escapes(&mut self, seat: Seat) {
        for piece in seat.pieces() {
            let Place::Prison(jailer) = self.position[piece].place else { continue };
            let jailer = &self.position[jailer];
            let matchup = Matchup::new(
                self.position[seat].less_exhaustion(
                    self.rules()
                        .book()
                        .prisoner_bonus
                        .saturating_sub_unsigned(jailer.hands_in_yard()),
                ),
                Resistance::Rolls(jailer.less_exhaustion(0)),
            );
            if self.contest(Test::Prison, Some(seat), Some(piece.into()), matchup).succeeded() {
                self.relocate(piece, Place::Yard, Travel::Freed);
            }
        }
    }
}
