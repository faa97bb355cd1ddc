//! Rolling contests, saves and single dice, and emitting their events.

use crate::rules::contest::{Matchup, Resistance, RollMode};
use crate::rules::{
    Attempt, Bearer, Condition, Contest, Die, Entity, Event, Focus, Game, Peril, PieceId, Position,
    Save, Score, Seat, Test,
};

impl Position {
    /// One party's score against another's.
    pub(in crate::rules) fn score_matchup(
        &self,
        offender: (Seat, Score),
        defender: (Seat, Score),
    ) -> Matchup {
        let modifier = |(seat, score): (Seat, Score)| self[seat].contests(score);
        Matchup::new(modifier(offender), Resistance::Rolls(modifier(defender)))
    }

    /// What an attack or an elemental spell must overcome (13.7, 21.4).
    pub(in crate::rules) fn resistance(&self, target: Entity) -> Resistance {
        match target {
            Entity::Piece(piece) => {
                let party = &self[piece.seat];
                Resistance::Rolls(party.less_exhaustion(self.defence(piece.seat)))
            }
            Entity::Creature(creature) => {
                Resistance::Fixed(creature.kind.info(self.rules()).armour_class)
            }
            Entity::Structure(structure) => {
                let bonus = self[structure.plot.owner()].sheet.focus_bonus(Focus::IncreasedArmor);
                Resistance::Fixed(structure.kind.info(self.rules()).armour_class + bonus)
            }
        }
    }

    /// An attack by a weapon, a structure or a creature, which a prone target makes easier up
    /// close and harder from afar.
    pub(in crate::rules) fn attack_matchup(
        &self,
        accuracy: i8,
        target: Entity,
        distance: u8,
    ) -> Matchup {
        let prone = self.has(target, Condition::Prone);
        let mode =
            RollMode { advantage: prone && distance == 1, disadvantage: prone && distance > 1 };
        Matchup { modifier: accuracy, mode, resistance: self.resistance(target) }
    }

    /// What `entity` adds to a save of `score`. Only pieces have scores.
    pub(in crate::rules) fn save_modifier(&self, entity: Entity, score: Score) -> i8 {
        entity.piece().map_or(0, |piece| self[piece.seat].score(score))
    }
}

impl Game {
    pub(in crate::rules) fn contest(
        &mut self,
        test: Test,
        seat: Option<Seat>,
        target: Option<Entity>,
        matchup: Matchup,
    ) -> Contest {
        let contest = matchup.roll(&mut self.dice);
        self.emit(Event::Contest { test, seat, target, contest });
        contest
    }

    /// Announces an attempt, and rolls its contest.
    pub(in crate::rules) fn roll_attempt(
        &mut self,
        by: PieceId,
        what: Attempt,
        target: Entity,
        matchup: Matchup,
    ) -> Contest {
        self.emit(Event::Tried { by, what, target: Some(target) });
        self.contest(Test::Attempt(what), Some(by.seat), Some(target), matchup)
    }

    /// Rolls a saving throw, and says whether it succeeded.
    pub(in crate::rules) fn save(
        &mut self,
        who: impl Into<Bearer>,
        peril: Peril,
        modifier: i8,
        goal: i8,
    ) -> bool {
        let save = Save { face: self.dice.roll(6), modifier, goal };
        self.emit(Event::Save { who: who.into(), peril, save });
        save.succeeded()
    }

    /// Like [`Game::save`], with nothing but a score added.
    pub(in crate::rules) fn saves(
        &mut self,
        who: Entity,
        peril: Peril,
        score: Score,
        goal: i8,
    ) -> bool {
        self.save(who, peril, self.position.save_modifier(who, score), goal)
    }

    pub(in crate::rules) fn roll(&mut self, seat: Seat, die: Die, sides: u8) -> u8 {
        let face = self.dice.roll(sides);
        self.emit(Event::Rolled { seat, die, face });
        face
    }
}
