//! Building, and using what is built.

use super::{Evaluator, POINTLESS, best};
use crate::rules::{
    Choice, Entity, Focus, PieceId, Site, Space, Structure, StructureId, StructureKind,
};

/// The steps that a party makes in a round, setbacks counted.
const PACE: f32 = 3.0;
/// A gun, for each round that it stands and each space that it covers.
const GUN: f32 = 0.03;
/// How much more a gun gives a party that seldom has anything else to shoot.
const OUTRANGED: f32 = 2.2;
/// A Holy Idol, for each round that it stands.
const IDOL: f32 = 0.25;
/// A Work Bench, for each round that it stands and each extra shot in a supply.
const BENCH: f32 = 0.03;
/// How often in a round a piece stands by a Teleporter on the start, where every piece enters.
const ENTRIES: f32 = 0.08;
/// A piece falling unconscious soon after its start.
const FAINTING: f32 = 9.0;
/// The part of a teleport's gain that a piece earns by waiting at the way in.
const AT_TELEPORTER: f32 = 0.4;
/// What a teleport does to the Annustar.
const ANNUSTAR_COST: f32 = 0.2;

impl Evaluator<'_> {
    pub(super) fn fortify(&self, site: Site, overtime: bool) -> f32 {
        self.work(site, self.position.work_rate(site) + u8::from(overtime))
    }

    /// Adding work points to a site: their share of what it will yield once it is finished.
    pub(super) fn work(&self, site: Site, points: u8) -> f32 {
        let per_round = self.yield_per_round(site);
        if per_round <= 0.0 {
            return POINTLESS;
        }
        let needed = site.kind.info(self.rules).work;
        let begun = self.party().structures.iter().find(|structure| structure.site == site);
        let left = needed.saturating_sub(begun.map_or(0, |structure| structure.points)).max(1);
        // Other things will claim about every second action.
        let building = 2.0 * f32::from(left) / f32::from(points.max(1));
        let yields = per_round * (self.rounds_left() - building);
        if yields > 0.0 {
            yields * f32::from(points.min(left)) / f32::from(left.max(needed / 2))
        } else {
            POINTLESS
        }
    }

    fn yield_per_round(&self, site: Site) -> f32 {
        let sheet = &self.party().sheet;
        let effectiveness = sheet.focus_bonus(Focus::IncreasedEffectiveness);
        match (site.kind, site.kind.info(self.rules).gun) {
            (_, Some(gun)) => {
                let damage = gun.damage.plus(effectiveness);
                let aim = 0.5 + f32::from(gun.accuracy - 3) / 20.0;
                let shots =
                    self.position.weapon(self.me).ammunition.map_or(0, |shots| shots.supply);
                let need = if shots <= 1 { OUTRANGED } else { 1.0 };
                need * GUN * gun.covers(site.plot).count() as f32 * aim * damage.mean() / 2.0
            }
            (StructureKind::HolyIdol, _) => IDOL,
            (StructureKind::WorkBench, _) => {
                self.position.weapon(self.me).ammunition.map_or(0.0, |shots| {
                    BENCH
                        * f32::from(
                            1_u8.saturating_add_signed(effectiveness).clamp(1, shots.supply),
                        )
                })
            }
            (StructureKind::Teleporter, _) if site.plot.beside() == self.me.space(0) => {
                ENTRIES * self.shortcut(site)
            }
            _ => 0.0,
        }
    }

    /// Roughly how long the game has to run.
    fn rounds_left(&self) -> f32 {
        self.race.steps_to_win() / PACE
    }

    /// Standing on `space`, if that is the way into this party's Teleporter.
    pub(super) fn at_teleporter(&self, space: Space) -> f32 {
        let pad = self.party().structure().filter(|it| it.built && it.site.plot.beside() == space);
        match pad {
            Some(Structure { site: site @ Site { exit: Some(_), .. }, .. }) => {
                AT_TELEPORTER * self.shortcut(*site)
            }
            _ => 0.0,
        }
    }

    /// What going through a Teleporter gains.
    fn shortcut(&self, site: Site) -> f32 {
        let effectiveness = self.party().sheet.focus_bonus(Focus::IncreasedEffectiveness);
        let skipped = site.exit.map_or(0, |exit| site.plot.beside().steps_to(exit.beside()));
        let faints = f32::from((site.teleport_goal() - effectiveness - 1).clamp(0, 6)) / 6.0;
        f32::from(skipped) - faints * FAINTING
    }

    pub(super) fn teleport(&self, choice: Choice, piece: PieceId) -> f32 {
        let Some(landing) = self.view.landing(choice) else { return POINTLESS };
        let faints = (1.0 - self.chance(choice)) * self.cost_of_fall(piece, landing.to);
        let waiting = self.position[piece].space().map_or(0.0, |space| self.at_teleporter(space));
        self.relocation(piece, landing.to) + waiting - faints - ANNUSTAR_COST
    }

    /// The one use of a rival's structure that hacking it gives.
    pub(super) fn hacking(&self, id: StructureId) -> f32 {
        let Some(gun) = id.kind.info(self.rules).gun else { return POINTLESS };
        let in_range =
            self.rivals().filter(|(_, at)| gun.covers(id.plot).any(|space| space == *at));
        let shot = best(in_range.map(|(rival, _)| self.damage(Entity::Piece(rival), gun.damage)));
        if shot > 0.0 { shot / 2.0 } else { POINTLESS }
    }
}
