//! Building, and using what is built.

use super::{Judge, POINTLESS, best};
use crate::rules::{
    Choice, Direction, Entity, Focus, Gun, PieceId, Plot, Site, Space, StructureId, StructureKind,
};

/// The steps that a party makes in a round, setbacks counted.
const PACE: f32 = 3.0;
/// A gun, for each round that it stands and each space that it covers.
const GUN: f32 = 0.03;
/// A Holy Idol, for each round that it stands.
const IDOL: f32 = 0.05;
/// A Work Bench, for each round that it stands, to a party that shoots.
const BENCH: f32 = 0.03;
/// A Teleporter, for each round that it stands and each space that it skips.
const TELEPORTER: f32 = 0.005;
/// What a teleport does to the Annustar.
const RIFT: f32 = 0.2;

impl Judge<'_> {
    pub(super) fn fortify(&self, site: Site, overtime: bool) -> f32 {
        self.work(site, self.position.work_rate(site) + u8::from(overtime))
    }

    /// Adding work points to a site: their share of what it will yield once it is finished.
    pub(super) fn work(&self, site: Site, points: u8) -> f32 {
        let needed = site.kind.info().work;
        let begun = self.party().structures.iter().find(|structure| structure.site == site);
        let left = needed.saturating_sub(begun.map_or(0, |structure| structure.points)).max(1);
        // Other things will claim about every second action.
        let building = 2.0 * f32::from(left) / f32::from(points.max(1));
        let yields = self.yield_per_round(site) * (self.rounds_left() - building);
        if yields > 0.0 {
            yields * f32::from(points.min(left)) / f32::from(left.max(needed / 2))
        } else {
            POINTLESS
        }
    }

    fn yield_per_round(&self, site: Site) -> f32 {
        let sheet = &self.party().sheet;
        let along = |plot: Plot| f32::from(self.me.progress(plot.beside()));
        match (site.kind, site.kind.info().gun) {
            (_, Some(gun)) => {
                let damage = gun.damage.plus(sheet.focus_bonus(Focus::IncreasedEffectiveness));
                let aim = 0.5 + f32::from(gun.accuracy - 3) / 20.0;
                GUN * field_of_fire(site.plot, gun).count() as f32 * aim * damage.mean() / 2.0
            }
            (StructureKind::HolyIdol, _) => IDOL,
            (StructureKind::WorkBench, _) if sheet.weapon().info().ammunition.is_some() => BENCH,
            (StructureKind::Teleporter, _) => {
                TELEPORTER * site.exit.map_or(0.0, |exit| along(exit) - along(site.plot))
            }
            _ => 0.0,
        }
    }

    /// Roughly how long the game has to run.
    fn rounds_left(&self) -> f32 {
        self.race.steps_to_win() / PACE
    }

    pub(super) fn teleport(&self, choice: Choice, piece: PieceId) -> f32 {
        let Some(landing) = self.view.landing(choice) else { return POINTLESS };
        let faints = (1.0 - self.chance(choice)) * self.cost_of_fall(piece, landing.to);
        self.relocation(piece, landing.to) - faints - RIFT
    }

    /// The one use of a rival's structure that hacking it gives.
    pub(super) fn borrowing(&self, id: StructureId) -> f32 {
        let Some(gun) = id.kind.info().gun else { return POINTLESS };
        let in_range =
            self.rivals().filter(|(_, at)| field_of_fire(id.plot, gun).any(|space| space == *at));
        let shot = best(in_range.map(|(rival, _)| self.damage(Entity::Piece(rival), gun.damage)));
        if shot > 0.0 { shot / 2.0 } else { POINTLESS }
    }
}

/// The spaces that `gun` reaches from `plot`.
fn field_of_fire(plot: Plot, gun: Gun) -> impl Iterator<Item = Space> {
    let post = plot.beside();
    let along = |direction| post.straight(direction).take(usize::from(gun.range) - 1);
    along(Direction::Forward).chain(along(Direction::Backward)).chain([post])
}
