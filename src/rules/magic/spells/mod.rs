//! What each spell does: one short function apiece, in a file for each school.

mod elemental;
mod enchantment;
mod healing;
mod hex;
mod legendary;
mod psychic;
mod reaction;
mod summoning;

use crate::rules::combat::PendingDamage;
use crate::rules::{
    Aim, Cast, Casting, Cause, DiceSpec, Entity, Forecast, Game, Odds, Peril, Position, Rules,
    School, Score, Seat, Spell, Throw,
};

pub(super) fn effect(spell: Spell) -> fn(&mut Game, Casting) {
    match spell {
        Spell::ExplosiveWarp => legendary::explosive_warp,
        Spell::MagicMissile => legendary::magic_missile,
        Spell::Fireball => elemental::fireball,
        Spell::Splash => elemental::splash,
        Spell::VineWhip => elemental::vine_whip,
        Spell::WindCharge => elemental::wind_charge,
        Spell::DoubleStep => enchantment::double_step,
        Spell::PreciseMovement => enchantment::precise_movement,
        Spell::SpellOfSpeed => enchantment::spell_of_speed,
        Spell::WingsOfIcarus => enchantment::wings_of_icarus,
        Spell::HealAilments => healing::heal_ailments,
        Spell::HealingRemarks => healing::healing_remarks,
        Spell::Parasite => healing::parasite,
        Spell::SpecialBlessings => healing::special_blessings,
        Spell::CurseOfTheInitiate => hex::curse_of_the_initiate,
        Spell::CurseOfTheStable => hex::curse_of_the_stable,
        Spell::ForcedPolymorph => hex::forced_polymorph,
        Spell::MassHex => hex::mass_hex,
        Spell::Hypnotize => psychic::hypnotize,
        Spell::MindBreak => psychic::mind_break,
        Spell::MindReader => psychic::mind_reader,
        Spell::Terrify => psychic::terrify,
        Spell::Revenge => reaction::revenge,
        // These change the action that they interrupt, so their prompts carry them out.
        Spell::AvoidAmbush | Spell::Counterspell | Spell::Shield => |_, _| {},
        Spell::AriseThePhantomKing => summoning::arise_the_phantom_king,
        Spell::Bonfire => summoning::bonfire,
        Spell::Fauna => summoning::fauna,
        Spell::SummoningSimulacrum => summoning::summoning_simulacrum,
    }
}

impl Casting {
    /// The dice on its card.
    fn dice(self, rules: Rules) -> DiceSpec {
        let dice = self.cast.spell.info(rules).damage;
        match self.cast.spell {
            Spell::HealingRemarks | Spell::Revenge => dice.plus(self.magic),
            _ => dice,
        }
    }

    fn damage_to(self, target: Entity, throw: Throw) -> PendingDamage {
        PendingDamage::new(target, throw, Cause::Spell(self.cast.spell)).dealt_by(Some(self.seat))
    }
}

impl Position {
    fn save_goal(&self, casting: Casting) -> i8 {
        self.rules().book().spell_goal + casting.magic + self.ill_omen_bonus(casting.seat)
    }

    pub(in crate::rules) fn forecast_cast(&self, seat: Seat, cast: Cast) -> Option<Forecast> {
        let mut casting = Casting { seat, cast, magic: self.magic_for(seat, cast), reach: 0 };
        let mut target = casting.target();
        let mut in_reach = 1.0;
        if let Aim::Toward(way) = cast.aim {
            let first_foe =
                |casting| self.covered(casting).into_iter().find(|e| self.is_foe(seat, *e));
            let nearest: Vec<_> = (1..=6)
                .filter_map(|face| {
                    casting.reach = self.whip_range(casting.caster(), way, casting.magic, face);
                    first_foe(casting)
                })
                .collect();
            (target, in_reach) = (*nearest.first()?, nearest.len() as f32 / 6.0);
        }
        let mut damage = Some(casting.dice(self.rules())).filter(|dice| dice.count > 0);
        let odds = match (cast.spell, cast.spell.school()) {
            (Spell::WindCharge, _) if !self.is_foe(seat, target) => return None,
            (_, School::Elemental) => {
                let odds = self.spell_matchup(casting, target).odds();
                Odds { win: odds.win * in_reach, tie: odds.tie * in_reach }
            }
            (Spell::ForcedPolymorph, _) | (_, School::Psychic) => {
                let modifier = self.save_modifier(target, Score::Constitution);
                Odds::of_failed_save(modifier, self.save_goal(casting))
            }
            (Spell::MagicMissile, _) => {
                let count = cast.aim.targets().len() as u8;
                damage = damage.map(|dart| DiceSpec { count, ..dart });
                Odds::CERTAIN
            }
            (Spell::MassHex, _) => {
                damage = Some(casting.dice(self.rules()));
                Odds::CERTAIN
            }
            _ => damage.map(|_| Odds::CERTAIN)?,
        };
        Some(Forecast { odds, damage })
    }
}

impl Game {
    /// Has the target save with Constitution, and says whether it failed.
    fn target_fails_save(&mut self, casting: Casting) -> bool {
        let (peril, goal) = (Peril::Spell(casting.cast.spell), self.position.save_goal(casting));
        !self.saves(casting.target(), peril, Score::Constitution, goal)
    }

    fn deal_spell_damage(&mut self, casting: Casting, hits: &[PendingDamage]) {
        self.deal_damage(hits, Some(casting.caster().into()));
    }
}
