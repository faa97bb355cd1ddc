//! Attacks, stances, pivotal moments and the tank.

use super::damage::ACTION;
use super::moves::ROLL;
use super::{Evaluator, POINTLESS, best};
use crate::rules::{
    Attack, Choice, Condition, DiceSpec, Entity, Part, PieceId, Pivotal, Prompt, Score, Stance,
    TankMove,
};

/// One shot, when it is the last. With more in store each costs less.
const AMMUNITION: f32 = 0.15;
/// The momentum that the last shot would earn later, beyond what a stone would.
const SHOT_MOMENTUM: f32 = 0.5;
/// The steps that a prone piece loses.
const PRONE: f32 = 1.5;
/// The steps that a piece loses by being held for a turn, as another may move in its place.
const HELD: f32 = 2.0;
/// The HP that a dodge saves for each rival in range.
const DODGED: f32 = 0.15;
/// Keeping the pivotal moment for a better time.
const PIVOTAL: f32 = 0.3;
/// Two more cards.
const STUDY: f32 = 1.5;
/// What advantage adds to an attack, and a harder save to a spell, as a part of its worth.
const ADVANTAGE: f32 = 0.45;
/// The part of a shot's worth that the double shot after it has.
const SECOND_SHOT: f32 = 0.55;
/// The tank's +1 Defence for a round.
const SHIELDED: f32 = 0.1;
/// Keeping a companion who is about to leave.
const COMPANION: f32 = 0.2;

impl Evaluator<'_> {
    pub(super) fn attack(&self, choice: Choice, by: PieceId, with: Attack, target: Entity) -> f32 {
        match (with, target) {
            (Attack::Shove, Entity::Piece(piece))
                if !self.position.has(piece, Condition::Prone) =>
            {
                self.chance(choice) * self.delay(piece, PRONE)
            }
            (Attack::Grapple, Entity::Piece(piece)) if self.position[piece].can_move() => {
                self.chance(choice) * (self.delay(piece, HELD) + self.delay(by, HELD))
            }
            (Attack::Shove | Attack::Grapple, _) => POINTLESS,
            (Attack::Weapon | Attack::DoubleShot, _) if self.is_shot(by, target) => {
                self.hit(choice, target) - self.spending_a_shot()
            }
            _ => self.hit(choice, target),
        }
    }

    fn spending_a_shot(&self) -> f32 {
        (AMMUNITION + SHOT_MOMENTUM * self.later_point())
            / f32::from(self.party().ammunition.max(1))
    }

    /// Whether a weapon attack spends ammunition.
    fn is_shot(&self, by: PieceId, target: Entity) -> bool {
        let spaces = self.position[by].space().zip(self.position.locate(target));
        let adjacent = spaces.is_some_and(|(from, to)| from.apart(to) <= 1);
        self.rules.has(Part::Ammunition) && !(adjacent && self.position.weapon(self.me).melee)
    }

    /// The double shot that an action of that `worth` would allow.
    pub fn double_shot_after(&self, action: Choice, worth: f32) -> f32 {
        let Choice::Attack { by, with: Attack::Weapon, target } = action else { return 0.0 };
        let allowed = self.is_shot(self.mine(by), target)
            && self.party().ammunition > 1
            && !self.position.weapon(self.me).slow;
        if allowed { SECOND_SHOT * worth } else { 0.0 }
    }

    /// The running punch: what stopping to land it would add to each face of the roll.
    pub(super) fn winding_up(&self) -> f32 {
        let attack = self.party().score(Score::Attack);
        let mut faces = [0.0_f32; 6];
        for (piece, from) in self.team().filter(|(piece, _)| self.position[*piece].can_move()) {
            for (target, at) in self.rivals() {
                let run = usize::from(from.steps_to(at)).saturating_sub(1);
                if !(1..=6).contains(&run) {
                    continue;
                }
                let punch = self.damage(target.into(), DiceSpec::flat(run as i8).plus(attack));
                let steps = -self.delay(piece, run as f32);
                for (index, face) in faces.iter_mut().enumerate().skip(run - 1) {
                    *face = face.max(punch + steps - (index + 1) as f32);
                }
            }
        }
        let worth = faces.iter().sum::<f32>() / 6.0;
        if worth > 0.0 { worth } else { POINTLESS }
    }

    pub(super) fn struggle(&self, piece: PieceId) -> f32 {
        -self.delay(piece, HELD)
    }

    pub(super) fn stance(&self, stance: Stance) -> f32 {
        if self.party().has(stance.condition()) {
            return POINTLESS;
        }
        let worth = match stance {
            Stance::Dodge => {
                let near = |at| self.team().any(|(_, own)| own.apart(at) <= 4);
                let threats = self.rivals().filter(|(_, at)| near(*at)).count();
                -self.hp_loss(self.me, DODGED * threats as f32)
            }
            Stance::Sneak => best(self.team().map(|(piece, from)| {
                let ahead = (1..=4).map(|steps| self.me.space(self.me.progress(from) + steps));
                let blocked = ahead.filter(|space| self.position.obstacle(*space).is_some());
                -self.delay(piece, ROLL / 4.0 * blocked.count() as f32)
            })),
            Stance::Ready => 0.0,
        };
        if worth > 0.0 { worth } else { POINTLESS }
    }

    /// Whoever loses the contest cannot cast for a turn.
    pub(super) fn taunt(&self, choice: Choice, target: PieceId) -> f32 {
        let chance = self.chance(choice);
        ACTION * (chance * -self.step_worth[target.seat] - (1.0 - chance))
    }

    /// A pivotal moment by itself. See also [`Evaluator::pivotal_boost`].
    pub(super) fn pivotal(&self, pivotal: Pivotal) -> f32 {
        let worth = match pivotal {
            Pivotal::TrueAim | Pivotal::IllOmen => 0.0,
            Pivotal::SecondWind if self.party().hp + 4 > self.position.max_hp(self.me) => 0.0,
            Pivotal::SecondWind => self.healing(self.rules.house().second_wind.mean()),
            Pivotal::CunningStance(stance) => self.stance(stance),
            Pivotal::CunningStruggle(letter) => self.struggle(self.mine(letter)),
            Pivotal::DeepStudy => {
                let room = self.position.hand_limit(self.me).saturating_sub(self.party().cards);
                if room >= 2 { STUDY } else { 0.0 }
            }
            Pivotal::Cleansing { piece, condition } => {
                self.cure(piece.map(|letter| self.mine(letter)), condition)
            }
            Pivotal::Breakthrough(site) => {
                PIVOTAL + self.work(site, self.rules.house().breakthrough)
            }
        };
        worth - PIVOTAL
    }

    /// What a pivotal moment adds to a later choice of that `worth`.
    pub fn pivotal_boost(pivotal: Pivotal, choice: Choice, worth: f32) -> f32 {
        let helps = match (pivotal, choice) {
            (Pivotal::TrueAim, Choice::Attack { with, .. }) => with != Attack::Punch,
            (Pivotal::IllOmen, Choice::Cast(cast)) => super::spells::forces_save(cast.spell),
            _ => false,
        };
        if helps { ADVANTAGE * worth } else { 0.0 }
    }

    /// Ending a condition of one of this party's pieces, or of the party.
    pub(super) fn cure(&self, piece: Option<PieceId>, condition: Condition) -> f32 {
        let slowed = |steps| piece.map_or(0.0, |piece| -self.delay(piece, steps));
        match condition {
            Condition::Unconscious => piece.map_or(0.0, |piece| self.waking(piece)),
            Condition::Hypnotized => slowed(2.0 * ROLL),
            Condition::Morphed => slowed(ROLL),
            Condition::Restrained | Condition::Grappled => slowed(HELD),
            Condition::Prone | Condition::Wet => slowed(PRONE),
            Condition::OnFire | Condition::Cursed => -self.hp_loss(self.me, 2.0),
            Condition::Stunned | Condition::Taunted => ACTION,
            Condition::Blessed | Condition::Airborne => POINTLESS,
            Condition::Exhausted
            | Condition::Hacked
            | Condition::Dodging
            | Condition::Ready
            | Condition::Sneaking => 0.0,
        }
    }

    /// During a turn, Roll leaves the tank to its standing order, so only a shot is worth naming.
    pub(super) fn tank(&self, prompt: Prompt, tank: TankMove) -> f32 {
        match tank {
            TankMove::Attack(Some(target)) => self.hit(Choice::Tank(tank), target.into()),
            TankMove::Shield if prompt == Prompt::Tank => SHIELDED,
            TankMove::Shield => 0.0,
            TankMove::AntiTank(Some(seat)) => {
                let shelled = self.team().filter(|(_, space)| space.quarter() == seat);
                let risk = best(shelled.map(|(piece, space)| self.shelling(piece, space)));
                risk / 4.0 - SHIELDED
            }
            TankMove::Attack(None) | TankMove::AntiTank(None) => POINTLESS,
        }
    }

    pub(super) fn rizz(&self) -> f32 {
        match self.party().companion {
            _ if self.rules.house().companion_stays => POINTLESS,
            Some(companion) if companion.relationship <= 3 => COMPANION,
            _ => 0.0,
        }
    }
}
