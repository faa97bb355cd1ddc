//! Building, and using what is built.

use super::{Evaluator, POINTLESS, best};
use crate::rules::{
    Choice, Entity, Focus, PieceId, Prompt, Site, Space, Structure, StructureId, StructureKind,
    Weapon,
};

/// The steps that a party makes in a round, setbacks counted.
const PACE: f32 = 3.0;
const PACE_WITH_MOMENTUM: f32 = 9.0;
/// The rounds that pass for each action spent on building, as other things claim the rest.
const ROUNDS_PER_ACTION: f32 = 1.5;
/// What such an action could have done instead.
const LOST_ACTION: f32 = 0.15;
/// The actions that it usually takes to finish a structure.
const USUAL_ACTIONS: f32 = 4.0;
/// How often in a round a gun fires, for each space that it covers.
const GUN_USES: f32 = 0.035;
/// How often in a round a party rolls its Luck.
const IDOL_USES: f32 = 0.17;
/// How often in a round supplies come.
const BENCH_USES: f32 = 0.34;
/// A gun, for each round that it stands, space that it covers and damage that a shot can expect.
const GUN: f32 = 0.015;
/// The momentum that it earns for each of the same.
const GUN_MOMENTUM: f32 = 0.015;
/// How much more a gun gives a party that seldom has anything else to shoot.
const OUTRANGED: f32 = 2.2;
/// A Holy Idol, for each round that it stands.
const IDOL: f32 = 0.25;
/// The same, when a piece that fails to wake is only carried back.
const IDOL_WITH_SETBACK: f32 = 0.15;
/// A Work Bench, for each round that it stands and each extra shot in a supply.
const BENCH: f32 = 0.03;
/// The momentum that such a shot earns, for each point by which it outdoes a stone.
const BENCH_MOMENTUM: f32 = 0.04;
/// How often in a round a piece stands by a Teleporter on the start, where every piece enters.
const ENTRIES: f32 = 0.08;
/// How often in a round one goes through, when that earns momentum.
const TELEPORTS: f32 = 0.06;
/// A piece falling unconscious soon after its start.
const FAINTING: f32 = 9.0;
/// The part of a teleport's gain that a piece earns by waiting at the way in.
const AT_TELEPORTER: f32 = 0.4;
/// The chance that such a piece does go through, and so earns the momentum.
const TELEPORT_SOON: f32 = 0.7;
/// The part of that which it earns by waiting while the Teleporter is being built.
const WAITING: f32 = 0.9;
/// The part of a first teleport that is left once the long wait for it is paid for.
const FIRST_TRIP: f32 = 0.4;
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
        let actions = f32::from(left) / f32::from(points.max(1));
        let rounds = self.rounds_left() - ROUNDS_PER_ACTION * actions;
        let yields = per_round * rounds + self.yield_at_once(site);
        if rounds <= 0.0 {
            POINTLESS
        } else if begun.is_some() {
            yields * f32::from(points.min(left)) / f32::from(left.max(needed / 2))
        } else {
            // A party has one structure, so new sites compete by all that they yield.
            (yields - LOST_ACTION * actions) / USUAL_ACTIONS
        }
    }

    fn yield_per_round(&self, site: Site) -> f32 {
        let per_use = f32::from(self.position.momentum_per_use(self.me, site.kind));
        self.effect_per_round(site) + self.uses_per_round(site) * per_use * self.later_point()
    }

    /// How often a structure is used, less for a gun the attacks that firing it takes the place of.
    fn uses_per_round(&self, site: Site) -> f32 {
        match (site.kind, site.kind.info(self.rules).gun) {
            (_, Some(gun)) => GUN_USES * gun.covers(site.plot).count() as f32,
            (StructureKind::HolyIdol, _) => IDOL_USES,
            (StructureKind::WorkBench, _) if self.position.weapon(self.me).ammunition.is_some() => {
                BENCH_USES
            }
            (StructureKind::Teleporter, _) if site.plot.beside() == self.me.space(0) => TELEPORTS,
            _ => 0.0,
        }
    }

    /// Using a structure now, this party's own or a hacked one, for the momentum alone.
    pub(super) fn using_structure(&self, prompt: Prompt) -> f32 {
        let site = self.position.site_in_hand(self.me, prompt);
        let earned = site.map_or(0, |site| self.position.momentum_per_use(self.me, site.kind));
        self.earning(earned.into())
    }

    /// What a structure does in a round, apart from the momentum for using it.
    fn effect_per_round(&self, site: Site) -> f32 {
        let effectiveness = self.party().sheet.focus_bonus(Focus::IncreasedEffectiveness);
        match site.kind {
            StructureKind::Cannon | StructureKind::Turret => self.gun_yield(site, effectiveness),
            StructureKind::HolyIdol if self.position.setback(self.me).is_some() => {
                IDOL_WITH_SETBACK
            }
            StructureKind::HolyIdol => IDOL,
            StructureKind::WorkBench => self.bench_yield(effectiveness),
            StructureKind::Teleporter if site.plot.beside() == self.me.space(0) => {
                ENTRIES * self.shortcut(site)
            }
            StructureKind::Teleporter | StructureKind::Rails => 0.0,
        }
    }

    fn gun_yield(&self, site: Site, effectiveness: i8) -> f32 {
        let Some(gun) = site.kind.info(self.rules).gun else { return 0.0 };
        let aim = 0.5 + f32::from(gun.accuracy - 3) / 20.0;
        let shots = self.position.weapon(self.me).ammunition.map_or(0, |shots| shots.supply);
        let need = if shots <= 1 { OUTRANGED } else { 1.0 };
        let per_damage = need * GUN + GUN_MOMENTUM * self.later_point();
        let damage = gun.damage.plus(effectiveness.max(0)).mean();
        per_damage * gun.covers(site.plot).count() as f32 * aim * damage
    }

    fn bench_yield(&self, effectiveness: i8) -> f32 {
        let Some(shots) = self.position.weapon(self.me).ammunition else { return 0.0 };
        let extra = 1_u8.saturating_add_signed(effectiveness).clamp(1, shots.supply);
        let weapon = self.position.weapon(self.me).damage.mean();
        let over_a_stone = weapon - Weapon::Stone.info(self.rules).damage.mean();
        (BENCH + BENCH_MOMENTUM * over_a_stone * self.later_point()) * f32::from(extra)
    }

    /// Roughly how long the game has to run.
    fn rounds_left(&self) -> f32 {
        let pace = if self.position.most_momentum() > 0 { PACE_WITH_MOMENTUM } else { PACE };
        self.race.steps_to_win() / pace
    }

    /// Standing on `space`, if that is the way into this party's Teleporter. With momentum to earn,
    /// it is worth waiting there while the Teleporter is built.
    pub(super) fn at_teleporter(&self, space: Space) -> f32 {
        let Some(Structure { site, built, .. }) = self.party().structure() else { return 0.0 };
        if site.kind != StructureKind::Teleporter || site.plot.beside() != space {
            return 0.0;
        }
        let earned = self.first_teleport(*site);
        if *built { AT_TELEPORTER * self.shortcut(*site) + earned } else { WAITING * earned }
    }

    /// The momentum that a piece at the way in of `site` can expect to earn.
    fn first_teleport(&self, site: Site) -> f32 {
        let earned = f32::from(self.position.momentum_per_use(self.me, site.kind));
        TELEPORT_SOON * earned * self.later_point()
    }

    /// What `site` yields once, as soon as it is finished.
    fn yield_at_once(&self, site: Site) -> f32 {
        let has_passenger = self.team().any(|(_, space)| space == site.plot.beside());
        if site.kind == StructureKind::Teleporter && has_passenger && self.later_point() > 0.0 {
            FIRST_TRIP * (self.first_teleport(site) + self.shortcut(site))
        } else {
            0.0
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
        let earned = self.earning(self.position.momentum_per_use(self.me, id.kind).into());
        if shot > 0.0 { shot / 2.0 + earned } else { POINTLESS }
    }
}
