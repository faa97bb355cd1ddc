//! Chapter 21: building structures, moving them and tearing them down.

mod operate;

use strum::VariantArray;

use super::ask::ChoiceSink;
use super::{
    Choice, Conditions, Direction, Entity, Event, Focus, Game, Part, Perk, Place, Plot, Position,
    Seat, Site, Structure, StructureId, StructureKind,
};

impl Position {
    /// The work points that one Fortify action would add to `site`, before Overtime (21.2).
    pub fn work_rate(&self, site: Site) -> u8 {
        self[site.plot.owner()].hands_in_yard() + self.workers_beside(site)
    }

    fn workers_beside(&self, site: Site) -> u8 {
        let pieces = self[site.plot.owner()].pieces.values().filter(|piece| piece.is_up());
        pieces.filter(|piece| site.plots().any(|plot| piece.space() == Some(plot.beside()))).count()
            as u8
    }

    fn has_rails(&self, plot: Plot) -> bool {
        self.structure(StructureId { kind: StructureKind::Rails, plot })
            .is_some_and(|rails| rails.built)
    }

    /// Every site that `seat` could go on with, or begin.
    pub(super) fn sites(&self, seat: Seat, mut offer: impl FnMut(Site)) {
        if !self.rules().has(Part::Structures) {
            return;
        }
        let party = &self[seat];
        let unfinished = party.structures.iter().filter(|structure| !structure.built);
        unfinished.clone().for_each(|structure| offer(structure.site));

        let bare = seat.plots().filter(|plot| self.structure_on(*plot).is_none());
        if unfinished.clone().all(|structure| structure.site.kind != StructureKind::Rails) {
            bare.for_each(|plot| offer(Site { kind: StructureKind::Rails, plot, exit: None }));
        }
        if party.structure().is_some() {
            return;
        }
        let open =
            seat.plots().filter(|plot| unfinished.clone().all(|rails| !rails.site.takes(*plot)));
        for &kind in StructureKind::VARIANTS {
            for plot in open.clone() {
                match kind {
                    StructureKind::Rails => {}
                    StructureKind::Teleporter => (open.clone().filter(|exit| *exit > plot))
                        .for_each(|exit| offer(Site { kind, plot, exit: Some(exit) })),
                    _ => offer(Site { kind, plot, exit: None }),
                }
            }
        }
    }

    pub(super) fn fortify_choices(&self, seat: Seat, offer: &mut impl ChoiceSink) {
        let party = &self[seat];
        let has_workers_in_yard = party.hands_in_yard() > 0;
        self.sites(seat, |site| {
            if has_workers_in_yard || self.workers_beside(site) > 0 {
                offer(Choice::Fortify { site, overtime: false });
                if party.sheet.perk == Perk::Overtime {
                    offer(Choice::Fortify { site, overtime: true });
                }
            }
        });
    }

    /// Destroying one's own structure needs a piece in the yard or beside it (21.2).
    pub(super) fn demolish_choices(&self, seat: Seat, bonus: bool, offer: &mut impl ChoiceSink) {
        for Structure { site, .. } in &self[seat].structures {
            let has_piece_near =
                self[seat].count(Place::Yard) > 0 || self.workers_beside(*site) > 0;
            if has_piece_near && self.structure_on(site.plot) == Some(site.id()) {
                offer(Choice::Demolish { target: site.id(), bonus });
            }
        }
    }

    /// Offers every slide of `seat`'s structure along its rails (21.12).
    pub(super) fn slide_choices(&self, seat: Seat, offer: &mut impl ChoiceSink) {
        let Some(site) = self[seat].structure().map(|structure| structure.site) else { return };
        if !self.is_working(site.id()) {
            return;
        }
        for from in site.plots().filter(|plot| self.has_rails(*plot)) {
            for way in Direction::BOTH {
                std::iter::successors(from.neighbour(way), |plot| plot.neighbour(way))
                    .take_while(|plot| self.has_rails(*plot))
                    .filter(|to| !site.takes(*to))
                    .for_each(|to| offer(Choice::Slide { from, to }));
            }
        }
    }

    /// Whether that structure is finished and not shut down.
    pub(crate) fn is_working(&self, id: StructureId) -> bool {
        !self.is_interrupted() && self.structure(id).is_some_and(|structure| structure.built)
    }

    /// The structure of `kind` that works for `seat` now.
    pub(super) fn working(&self, seat: Seat, kind: StructureKind) -> Option<Entity> {
        let id = self[seat].structure()?.site.id();
        (id.kind == kind && self.is_working(id)).then_some(id.into())
    }
}

impl Game {
    pub(super) fn fortify(&mut self, site: Site, points: u8) {
        let info = site.kind.info(self.rules());
        let party = &mut self.position[site.plot.owner()];
        let index = party.structures.iter().position(|s| s.site == site).unwrap_or_else(|| {
            let conditions = Conditions::default();
            party.structures.push(Structure { site, built: false, points: 0, conditions });
            party.structures.len() - 1
        });
        let structure = &mut party.structures[index];
        let total = (structure.points + points).min(info.work);
        structure.points = total;
        self.events.push(Event::Fortified { site, points, total });
        if total == info.work {
            let hp =
                info.hp.saturating_add_signed(party.sheet.focus_bonus(Focus::IncreasedFortitude));
            (structure.built, structure.points) = (true, hp);
            self.emit(Event::Built { site, hp });
        }
    }

    pub(super) fn destroy(&mut self, id: StructureId, by_owner: bool) {
        let structures = &mut self.position[id.plot.owner()].structures;
        if let Some(index) = structures.iter().position(|structure| structure.site.is(id)) {
            let site = structures.remove(index).site;
            self.emit(Event::Destroyed { site, by_owner });
        }
    }

    pub(super) fn slide(&mut self, from: Plot, to: Plot) {
        let Some(id) = self.position.structure_on(from) else { return };
        let Some(Structure { site, .. }) = self.position.structure_mut(id) else { return };
        // A Teleporter's way in is whichever pad is now nearer the start.
        let stays = site.plots().find(|plot| *plot != from);
        site.plot = stays.map_or(to, |stays| stays.min(to));
        site.exit = stays.map(|stays| stays.max(to));
        self.emit(Event::Slid { structure: id, to });
    }
}
