//! Gaining conditions, applying their effects, and losing them.

use super::PendingDamage;
use crate::rules::{Bearer, Cause, Condition, Curse, Entity, Event, Game, Position, Seat};

impl Position {
    fn is_immune(&self, who: Bearer, condition: Condition) -> bool {
        use Condition::{Cursed, Grappled, Hacked, OnFire, Prone, Stunned, Wet};
        match (who, condition) {
            (Bearer::Entity(Entity::Structure(_)), _) => {
                !matches!(condition, Cursed | Hacked | Stunned)
            }
            (Bearer::Entity(Entity::Piece(piece)), _) if self[piece].space().is_none() => true,
            (_, OnFire) => self.weather.is_wet() || self.has(who, Wet),
            (Bearer::Entity(Entity::Creature(_)), _) => !matches!(condition, Prone | Grappled),
            _ => false,
        }
    }

    /// Notes that a turn or a night is over, so that what began in it is no longer new.
    pub(in crate::rules) fn age_conditions(&mut self) {
        for party in self.parties.values_mut() {
            party.conditions.age();
            party.pieces.values_mut().for_each(|piece| piece.conditions.age());
            party.structures.iter_mut().for_each(|structure| structure.conditions.age());
        }
        self.creatures.iter_mut().for_each(|creature| creature.conditions.age());
        self.grapples.iter_mut().for_each(|grapple| grapple.fresh = false);
    }
}

impl Game {
    /// Gives a condition to `who`, unless it is immune or has left the board.
    pub(in crate::rules) fn gain(
        &mut self,
        who: impl Into<Bearer>,
        condition: Condition,
        turns: Option<u8>,
    ) {
        let who = who.into();
        if self.position.is_immune(who, condition) {
            return;
        }
        let Some(conditions) = self.position.conditions_mut(who) else { return };
        conditions.add(condition, turns);
        let turns = conditions.turns(condition);
        self.emit(Event::Gained { who, condition, turns });
        match condition {
            Condition::Wet => self.lose(who, Condition::OnFire),
            Condition::Blessed => self.lose(who, Condition::Cursed),
            _ => {}
        }
    }

    pub(in crate::rules) fn curse(&mut self, seat: Seat, curse: Curse) {
        self.position[seat].curses.push(curse);
        let (who, turns) = (seat.into(), curse.turns);
        self.emit(Event::Gained { who, condition: Condition::Cursed, turns });
        self.lose(seat, Condition::Blessed);
    }

    /// Ends a condition, if it is in force, and clears the state that goes with it.
    pub(in crate::rules) fn lose(&mut self, who: impl Into<Bearer>, condition: Condition) {
        let who = who.into();
        match (who, condition) {
            (Bearer::Party(seat), Condition::Cursed) => self.end_curses(seat, |_| true),
            (Bearer::Party(seat), Condition::Exhausted) => self.set_exhaustion(seat, 0),
            (Bearer::Party(seat), Condition::Taunted) => self.position[seat].taunted_by = None,
            (Bearer::Entity(entity), Condition::Grappled) => self.release(entity),
            (Bearer::Entity(Entity::Piece(piece)), Condition::Unconscious) => {
                let piece = &mut self.position[piece];
                (piece.overkill, piece.felled_by) = (0, None);
            }
            _ => {}
        }
        self.remove_condition(who, condition);
    }

    pub(super) fn remove_condition(&mut self, who: Bearer, condition: Condition) {
        if self.position.conditions_mut(who).is_some_and(|held| held.remove(condition)) {
            self.emit(Event::Lost { who, condition });
        }
    }

    pub(in crate::rules) fn end_curses(&mut self, seat: Seat, ends: impl Fn(&Curse) -> bool) {
        let curses = &mut self.position[seat].curses;
        if !curses.is_empty() {
            curses.retain(|curse| !ends(curse));
            if curses.is_empty() {
                self.emit(Event::Lost { who: seat.into(), condition: Condition::Cursed });
            }
        }
    }

    /// Lets an entity's timed conditions take effect, and counts them down.
    pub(in crate::rules) fn tick(&mut self, entity: Entity) {
        let Some(conditions) = self.position.conditions_mut(entity.into()) else { return };
        let before = *conditions;
        conditions.count_down();
        for (condition, cause) in
            [(Condition::OnFire, Cause::Fire), (Condition::Cursed, Cause::Curse)]
        {
            if before.is_due(condition) {
                self.apply_damage(PendingDamage::flat(entity, 1, cause));
            }
        }
    }

    /// Ends what has counted down to 0. An unconscious piece must save first, and is left alone.
    pub(in crate::rules) fn expire(&mut self, who: impl Into<Bearer>) {
        let who = who.into();
        let Some(&conditions) = self.position.conditions(who) else { return };
        for condition in conditions.spent().filter(|spent| *spent != Condition::Unconscious) {
            self.lose(who, condition);
        }
    }
}
