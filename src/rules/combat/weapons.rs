//! Weapon attacks and stones (20.5), and the attacks of structures and creatures.

use super::PendingDamage;
use crate::rules::contest::Matchup;
use crate::rules::{
    Attack, Cause, DiceSpec, Entity, Event, Game, Gun, Means, Part, PieceId, Position, Prompt,
    Score, Seat, Strike, Test, Weapon,
};

impl Position {
    pub(in crate::rules) fn strike(
        &self,
        by: PieceId,
        with: Attack,
        target: Entity,
    ) -> Option<Strike> {
        let sight = self.sight(by, target)?;
        Some(Strike { by, with, target, distance: sight.distance, across: sight.across })
    }

    /// What `strike` is made with.
    pub(crate) fn weapon_of(&self, strike: Strike) -> Weapon {
        match strike.with {
            Attack::AimedStone | Attack::SnatchedStone => Weapon::Stone,
            _ => self[strike.by.seat].sheet.weapon(self.rules()),
        }
    }

    pub(in crate::rules) fn strike_matchup(&self, strike: Strike) -> Matchup {
        let party = &self[strike.by.seat];
        let score = if strike.across { Score::Intelligence } else { Score::Dexterity };
        let accuracy = party.contests(score) + party.sheet.class.info(self.rules()).accuracy;
        let mut matchup = self.attack_matchup(accuracy, strike.target, strike.distance);
        matchup.mode.advantage |= self.has_true_aim(strike.by.seat);
        matchup.mode.disadvantage |=
            matches!(strike.with, Attack::DoubleShot | Attack::SnatchedStone);
        matchup
    }

    pub(in crate::rules) fn strike_damage(&self, strike: Strike) -> DiceSpec {
        self.weapon_of(strike)
            .info(self.rules())
            .damage
            .plus(self[strike.by.seat].score(Score::Attack))
    }

    fn spends_ammunition(&self, strike: Strike) -> bool {
        let info = self.weapon_of(strike).info(self.rules());
        let in_melee = info.melee && strike.distance == 1 && !strike.across;
        info.ammunition.is_some() && !in_melee && self.rules().has(Part::Ammunition)
    }

    /// Whether a double shot may follow this attack, when it is the turn's action.
    pub(in crate::rules) fn allows_double_shot(
        &self,
        by: PieceId,
        with: Attack,
        target: Entity,
    ) -> bool {
        with == Attack::Weapon
            && !self.weapon(by.seat).slow
            && self.strike(by, with, target).is_some_and(|strike| self.spends_ammunition(strike))
    }

    pub(super) fn has_true_aim(&self, seat: Seat) -> bool {
        self.turn.true_aim && self.is_turn_of(seat)
    }
}

impl Game {
    /// Spends the shot, and gives the target its chance to cast Shield.
    pub(super) fn declare_strike(&mut self, strike: Strike) {
        let Strike { by, with, target, .. } = strike;
        let weapon = self.position.weapon_of(strike);
        if self.position.spends_ammunition(strike) {
            self.position[by.seat].ammunition -= 1;
        }
        let with = match with {
            Attack::DoubleShot => Means::DoubleShot(weapon),
            _ => Means::Weapon(weapon),
        };
        self.emit(Event::Attacked { by: by.into(), with, target });
        match target.piece() {
            Some(piece) => self.ask(piece.seat, Prompt::Shield(strike)),
            None => self.resolve_strike(strike, 0),
        }
    }

    /// Rolls a declared strike, with `shield` added to the target's Defence.
    pub(in crate::rules) fn resolve_strike(&mut self, strike: Strike, shield: i8) {
        let Strike { by, target, .. } = strike;
        if !self.position[by].is_up() || self.position.locate(target).is_none() {
            return;
        }
        let mut matchup = self.position.strike_matchup(strike);
        matchup.resistance = matchup.resistance.plus(shield);
        let shot = Shot {
            seat: Some(by.seat),
            source: Some(by.into()),
            target,
            matchup,
            damage: self.position.strike_damage(strike),
            stun: self.position.weapon_of(strike).info(self.rules()).stun,
        };
        if !self.shoot(shot)
            && let Some(piece) = target.piece()
        {
            self.ask(piece.seat, Prompt::Retaliation { piece, target: by });
        }
    }

    /// An attack by a structure or a creature, made on `seat`'s behalf.
    pub(in crate::rules) fn fire(
        &mut self,
        seat: Option<Seat>,
        by: Entity,
        gun: Gun,
        target: Entity,
        distance: u8,
    ) {
        self.emit(Event::Attacked { by, with: Means::Gun, target });
        let matchup = self.position.attack_matchup(gun.accuracy, target, distance);
        let (damage, stun) = (gun.damage, gun.stun);
        self.shoot(Shot { seat, source: Some(by), target, matchup, damage, stun });
    }

    /// Rolls to hit and then for damage, and says whether it hit or grazed.
    pub(super) fn shoot(&mut self, shot: Shot) -> bool {
        let contest = self.contest(Test::Attack, shot.seat, Some(shot.target), shot.matchup);
        if contest.succeeded() {
            let throw = self.dice.throw(shot.damage);
            let hit = PendingDamage {
                amount: contest.scale(throw.total()),
                stun: shot.stun,
                ..PendingDamage::new(shot.target, throw, Cause::Attack).dealt_by(shot.seat)
            };
            self.deal_damage(&[hit], shot.source);
        }
        contest.succeeded()
    }
}

/// Any attack that is a contest followed by damage.
pub(super) struct Shot {
    pub seat: Option<Seat>,
    /// What Revenge could strike back at.
    pub source: Option<Entity>,
    pub target: Entity,
    pub matchup: Matchup,
    pub damage: DiceSpec,
    pub stun: i8,
}
