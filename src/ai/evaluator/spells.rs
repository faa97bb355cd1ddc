//! The spells of chapter 13.

use super::damage::ACTION;
use super::moves::ROLL;
use super::{Evaluator, POINTLESS, best};
use crate::rules::{
    Aim, Cast, Casting, Choice, Condition, CreatureKind, DiceSpec, Direction, Entity, Meta,
    PieceId, Seat, Space, Spell,
};

/// The risk of a miscast.
const MISCAST: f32 = 0.8;
/// The part of a spell's worth that having it back in the hand is worth.
const SECOND_CAST: f32 = 0.7;
/// The steps that a frog loses.
const FROG: f32 = 4.0;
/// The steps that a wet piece loses.
const WET: f32 = 1.5;
/// A look at three cards.
const PEEK: f32 = 0.02;
/// A fifth piece, to cast and fight from.
const SIMULACRUM: f32 = 0.3;
/// The attacks that the Phantom King lands on a rival that begins within his reach.
const KINGS_HITS: f32 = 0.5;

/// Whether its target may save against it.
pub(super) fn forces_save(spell: Spell) -> bool {
    matches!(spell, Spell::ForcedPolymorph | Spell::Hypnotize | Spell::MindBreak | Spell::Terrify)
}

impl Evaluator<'_> {
    /// A casting: its effect, less the cards that it uses up.
    pub(super) fn cast(&self, cast: Cast) -> f32 {
        let effect = self.effect(cast) + self.earning(self.momentum_for(cast));
        let meta = cast.meta.map_or(0.0, |meta| self.spending(meta.into()));
        let known = self.position.knows(self.me, cast.spell.school());
        match cast.meta {
            Some(Meta::MaintainingFocus) => {
                effect + SECOND_CAST * effect.clamp(0.0, ROLL)
                    - meta
                    - self.spending(cast.spell.into())
            }
            _ if !known => effect - meta - MISCAST,
            _ => effect - meta - self.spending(cast.spell.into()),
        }
    }

    fn momentum_for(&self, cast: Cast) -> f32 {
        if self.position.most_momentum() == 0 {
            return 0.0;
        }
        let earned = |magic, reach| {
            f32::from(self.position.momentum_for(Casting { seat: self.me, cast, magic, reach }))
        };
        if cast.spell != Spell::VineWhip {
            return earned(0, 0);
        }
        let magic = self.position.magic_for(self.me, cast);
        let faces = (1..=6_u8).map(|face| earned(magic, face.saturating_add_signed(magic).max(1)));
        faces.sum::<f32>() / 6.0
    }

    /// There is no catch-all arm, so a new spell does not compile until it has a worth.
    fn effect(&self, cast: Cast) -> f32 {
        let (choice, caster) = (Choice::Cast(cast), self.mine(cast.by));
        let info = cast.spell.info(self.rules);
        let magic = || self.position.magic_for(self.me, cast);
        let number = || info.number.saturating_add_signed(magic());
        let target = cast.aim.targets().iter().next().unwrap_or(caster.into());
        // Against a creature or a structure, only a spell's damage counts.
        let on_piece = |worth: &dyn Fn(PieceId) -> f32| match target {
            Entity::Piece(piece) => worth(piece),
            Entity::Creature(_) | Entity::Structure(_) => self.hit(choice, target),
        };
        match cast.spell {
            Spell::ExplosiveWarp | Spell::PreciseMovement => self.walk(choice, caster) - ROLL,
            Spell::MagicMissile => self.darts(cast.aim),
            Spell::Fireball => self.fireball(target, info.damage.plus(1)),
            Spell::Splash => on_piece(&|piece| self.hit(choice, target) + self.delay(piece, WET)),
            Spell::VineWhip => self.vine_whip(caster, cast.aim, magic()),
            Spell::WindCharge => on_piece(&|piece| self.wind_charge(choice, caster, piece)),
            Spell::DoubleStep => ROLL,
            Spell::SpellOfSpeed => number().into(),
            Spell::WingsOfIcarus => {
                self.position[caster].space().map_or(0.0, |at| self.exposure(caster, at))
            }
            Spell::HealAilments => on_piece(&|piece| self.cleansing(piece)),
            Spell::HealingRemarks => self.healing(self.amount(choice).mean()),
            Spell::Parasite => self.damage(target, info.damage) + self.healing(info.damage.mean()),
            Spell::SpecialBlessings => self.blessing(number()),
            Spell::CurseOfTheInitiate => on_piece(&|piece| self.curse(piece, number() as i8 - 1)),
            Spell::CurseOfTheStable => on_piece(&|piece| self.curse(piece, 2)),
            Spell::ForcedPolymorph => on_piece(&|piece| {
                self.unless(
                    piece,
                    Condition::Morphed,
                    self.chance(choice) * self.delay(piece, FROG),
                )
            }),
            // Its damage, and as much again from its curse.
            Spell::MassHex => {
                let hit = |at| self.harm(at, DiceSpec::flat(2));
                let pieces = cast.aim.targets().iter().filter_map(Entity::piece).count();
                cast.aim.targets().iter().map(hit).sum::<f32>() + self.earning(pieces as f32)
            }
            Spell::Hypnotize => on_piece(&|piece| {
                let lost =
                    self.push(piece, Direction::Backward, 3) - self.step_worth[piece.seat] * ROLL;
                self.unless(piece, Condition::Hypnotized, self.chance(choice) * lost)
            }),
            Spell::MindBreak => on_piece(&|piece| {
                self.chance(choice) * -self.step_worth[piece.seat] * (ROLL + ACTION)
            }),
            Spell::MindReader => PEEK,
            Spell::Terrify => on_piece(&|piece| {
                self.chance(choice) * self.push(piece, Direction::Backward, number())
            }),
            // These are cast by accepting a prompt, never on one's own turn.
            Spell::AvoidAmbush | Spell::Counterspell | Spell::Revenge | Spell::Shield => POINTLESS,
            Spell::AriseThePhantomKing | Spell::Bonfire | Spell::Fauna => match cast.aim {
                Aim::Space(space) => self.summoning(self.summon_on(cast.spell, space)),
                _ => POINTLESS,
            },
            Spell::SummoningSimulacrum => self.summoning(SIMULACRUM),
        }
    }

    fn wind_charge(&self, choice: Choice, caster: PieceId, target: PieceId) -> f32 {
        let away = self.away_from(caster, target);
        let blown = (self.push(target, away, 2) + self.push(target, away, 3)) / 2.0;
        if target.seat == self.me { blown } else { blown + self.hit(choice, target.into()) }
    }

    fn blessing(&self, turns: u8) -> f32 {
        let is_cursed = self.party().has(Condition::Cursed);
        let lifted = if is_cursed { self.cure(None, Condition::Cursed) } else { 0.0 };
        self.healing(turns.into()) + lifted
    }

    /// `worth`, but for a piece that already has the condition.
    fn unless(&self, piece: PieceId, condition: Condition, worth: f32) -> f32 {
        if self.position.has(piece, condition) { POINTLESS } else { worth }
    }

    fn curse(&self, piece: PieceId, turns: i8) -> f32 {
        if self.position[piece.seat].has(Condition::Cursed) {
            return POINTLESS;
        }
        self.harm(piece.into(), DiceSpec::flat(turns))
    }

    /// The way from `caster` to `target`.
    fn away_from(&self, caster: PieceId, target: PieceId) -> Direction {
        match self.position[caster].space().zip(self.position[target].space()) {
            Some((from, to)) if from.steps_to(to) > to.steps_to(from) => Direction::Backward,
            _ => Direction::Forward,
        }
    }

    /// Heal Ailments: the end of everything on a piece and its party.
    fn cleansing(&self, piece: PieceId) -> f32 {
        let own = self.position[piece].conditions.iter().map(|held| self.cure(Some(piece), held));
        let shared = [Condition::Cursed, Condition::Blessed].into_iter();
        own.chain(shared.filter(|held| self.party().has(*held)).map(|held| self.cure(None, held)))
            .sum()
    }

    /// Magic Missile. A party takes its darts as one sum, on the nearest piece hit.
    fn darts(&self, aim: Aim) -> f32 {
        let side = |target: Entity| target.piece().map(|piece| piece.seat).ok_or(target);
        let targets = aim.targets();
        let volleys = targets.iter().enumerate().filter(|(index, target)| {
            !targets.iter().take(*index).any(|earlier| side(earlier) == side(*target))
        });
        let volley = |(_, target)| {
            let darts = targets.iter().filter(|other| side(*other) == side(target)).count();
            self.damage(
                target,
                DiceSpec { count: darts as u8, ..Spell::MagicMissile.info(self.rules).damage },
            )
        };
        volleys.map(volley).sum()
    }

    fn fireball(&self, target: Entity, dice: DiceSpec) -> f32 {
        let Some(centre) = self.position.locate(target) else { return POINTLESS };
        let scorched = (self.rivals().chain(self.team()))
            .filter(|(piece, at)| at.apart(centre) <= 1 && target != Entity::Piece(*piece));
        let blast: f32 = scorched.map(|(piece, _)| self.damage(piece.into(), dice)).sum();
        self.damage(target, dice) + blast
    }

    fn vine_whip(&self, caster: PieceId, aim: Aim, magic: i8) -> f32 {
        let (Some(mut space), Aim::Toward(direction)) = (self.position[caster].space(), aim) else {
            return POINTLESS;
        };
        let magic = magic + self.position.wind.boost(space.heading(direction));
        let mut worth = 0.0;
        for distance in 1..=(6 + magic).max(1) {
            if space.faces_divide(direction) {
                break;
            }
            space = space.step(direction);
            if let Some(target) = self.position.occupant(space)
                && target.piece().is_none_or(|piece| self.position[piece].is_up())
            {
                let reaches = (f32::from(7 + magic - distance) / 6.0).clamp(0.0, 1.0);
                let full = Spell::VineWhip.info(self.rules).damage;
                // One die with the same highest total stands for the halved damage.
                let full_or_half = [full, DiceSpec::new(1, full.most() / 2)];
                worth += reaches
                    * full_or_half.map(|dice| self.damage(target, dice) / 2.0).iter().sum::<f32>();
            }
        }
        worth
    }

    /// A summon of that `worth`, which would end the one that is out.
    fn summoning(&self, worth: f32) -> f32 {
        if self.party().summon.is_some() { POINTLESS } else { worth }
    }

    fn summon_on(&self, spell: Spell, space: Space) -> f32 {
        if spell == Spell::AriseThePhantomKing {
            let king = CreatureKind::PhantomKing.info(self.rules);
            let reached =
                self.rivals().filter(|(_, at)| at.apart(space) <= king.moves + king.gun.range);
            let blows = reached.map(|(rival, _)| self.damage(rival.into(), king.gun.damage));
            return KINGS_HITS * best(blows);
        }
        // The nearer a piece is, the likelier it is to meet the obstacle while that lasts.
        let approaching = self.rivals().chain(self.team()).filter_map(|(piece, at)| {
            let steps = at.steps_to(space);
            let on_its_way = piece.seat.progress(at) + steps <= Seat::DOOR;
            (on_its_way && steps <= 10).then(|| (piece, 1.0 - f32::from(steps) / 12.0))
        });
        let meeting = |piece: PieceId| match spell {
            Spell::Bonfire => self.damage(piece.into(), spell.info(self.rules).damage),
            _ => self.delay(piece, ROLL / 2.0),
        };
        approaching.map(|(piece, chance)| chance * meeting(piece)).sum()
    }
}
