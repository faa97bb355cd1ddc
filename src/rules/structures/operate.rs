//! Using a finished structure (21.10), whether one's own or a hacked one (21.11).

use crate::rules::ask::ChoiceSink;
use crate::rules::contest::Matchup;
use crate::rules::{
    Attempt, Choice, Condition, Direction, Entity, Event, Focus, Game, Gun, LuckRoll, Peril,
    PieceId, Place, Plot, Position, Prompt, Score, Seat, Site, Space, StructureId, StructureKind,
    Travel,
};

impl Gun {
    /// The pathway spaces that it reaches from `plot` in clear weather.
    pub fn covers(self, plot: Plot) -> impl Iterator<Item = Space> {
        let beside = plot.beside();
        let along = |way| beside.straight(way).take(usize::from(self.range) - 1);
        along(Direction::Forward).chain(along(Direction::Backward)).chain([beside])
    }
}

impl Site {
    /// The goal of the save for going through this Teleporter.
    pub(crate) fn teleport_goal(self) -> i8 {
        let spaces = self.exit.map_or(0, |exit| self.plot.beside().steps_to(exit.beside()));
        (spaces as i8 / 2).max(1)
    }
}

impl Position {
    /// What Increased Effectiveness adds where the book says that it *may*: never a penalty.
    pub(in crate::rules) fn effectiveness(&self, seat: Seat) -> i8 {
        self[seat].sheet.focus_bonus(Focus::IncreasedEffectiveness).max(0)
    }

    /// A structure's gun as `seat` fires it, with that party's focus.
    pub(in crate::rules) fn gun(&self, seat: Seat, id: StructureId) -> Option<Gun> {
        let gun = id.kind.info(self.rules()).gun?;
        Some(Gun { damage: gun.damage.plus(self.effectiveness(seat)), ..gun })
    }

    /// The first piece or creature each way along a structure's straight, with its distance.
    pub(in crate::rules) fn line_of_fire(&self, id: StructureId) -> Vec<(Entity, u8)> {
        let beside = id.plot.beside();
        if let Some(occupant) = self.occupant(beside) {
            return vec![(occupant, 1)];
        }
        let first = |way| {
            (beside.straight(way).zip(2..)).find_map(|(at, far)| Some((self.occupant(at)?, far)))
        };
        Direction::BOTH.into_iter().filter_map(first).collect()
    }

    /// What `seat` could do with that structure as its action.
    pub(in crate::rules) fn structure_actions(
        &self,
        seat: Seat,
        id: StructureId,
        offer: &mut impl ChoiceSink,
    ) {
        let Some(site) = self.structure(id).filter(|_| self.is_working(id)).map(|s| s.site) else {
            return;
        };
        let mut pieces = self[seat].pieces.iter();
        if let Some(gun) = id.kind.info(self.rules()).gun {
            let manned = id.kind != StructureKind::Cannon
                || pieces.any(|(_, piece)| piece.can_act() || piece.place == Place::Yard);
            for (target, distance) in self.line_of_fire(id) {
                if manned && distance <= self.visible(gun.range) && self.is_foe(seat, target) {
                    offer(Choice::Fire(target));
                }
            }
        } else if site.exit.is_some()
            && let Some((letter, piece)) =
                pieces.find(|(_, p)| p.space() == Some(site.plot.beside()))
            && piece.can_act()
            && piece.can_move()
        {
            offer(Choice::Teleport(letter));
        }
    }

    /// What `seat` could do with a structure that it has hacked: its action or its bonus action (21.5).
    pub(in crate::rules) fn hacked_choices(
        &self,
        seat: Seat,
        id: StructureId,
        offer: &mut impl ChoiceSink,
    ) {
        self.structure_actions(seat, id, offer);
        self.slide_choices(id.plot.owner(), offer);
    }

    /// Where the Teleporter on `site` puts `piece`, which is pushed on if that space is taken.
    pub(in crate::rules) fn teleport_space(&self, piece: PieceId, site: Site) -> Option<Space> {
        let steps = site.plot.beside().steps_to(site.exit?.beside());
        self.push_destination(piece.into(), Direction::Forward, steps)
    }

    pub(in crate::rules) fn can_hack(&self, seat: Seat, target: StructureId) -> bool {
        use StructureKind::{Cannon, Teleporter, Turret};
        target.plot.owner() != seat
            && matches!(target.kind, Cannon | Teleporter | Turret)
            && self.is_working(target)
    }

    pub(in crate::rules) fn hack_matchup(&self, seat: Seat, owner: Seat) -> Matchup {
        let mut matchup =
            self.score_matchup((seat, Score::Intelligence), (owner, Score::Engineering));
        if self[seat].sheet.language != self[owner].sheet.language {
            matchup.modifier += self.rules().book().foreign_tongue;
        }
        matchup
    }

    pub(in crate::rules) fn can_invoke_idol(&self, seat: Seat, roll: LuckRoll) -> bool {
        self.working(seat, StructureKind::HolyIdol).is_some() && self.is_roll_pending(seat, roll)
    }

    /// What `seat`'s Holy Idol would add to `roll`.
    pub(crate) fn idol_bonus(&self, seat: Seat, roll: LuckRoll) -> i8 {
        match roll {
            LuckRoll::FreeKick | LuckRoll::RetakenKick => {
                2 + self[seat].sheet.focus_bonus(Focus::IncreasedEffectiveness)
            }
            LuckRoll::Wake(_) | LuckRoll::Shockwave(_) => 1,
        }
    }

    /// What a Work Bench adds to a supply of `supply`.
    pub(in crate::rules) fn bench_bonus(&self, seat: Seat, supply: u8) -> u8 {
        match self.working(seat, StructureKind::WorkBench) {
            Some(bench) if !self.has(bench, Condition::Stunned) => {
                let bonus = self[seat].sheet.focus_bonus(Focus::IncreasedEffectiveness);
                1_u8.saturating_add_signed(bonus).min(supply).max(1)
            }
            _ => 0,
        }
    }
}

impl Game {
    /// Carries out one of [`Position::hacked_choices`], or the same choice for one's own structure.
    pub(in crate::rules) fn use_structure(&mut self, seat: Seat, id: StructureId, choice: Choice) {
        match choice {
            Choice::Fire(target) => {
                let aim = self.position.line_of_fire(id).into_iter().find(|(at, _)| *at == target);
                if let (Some(gun), Some((_, distance))) = (self.position.gun(seat, id), aim) {
                    self.fire(Some(seat), id.into(), gun, target, distance);
                    self.reward_use(seat, id.kind);
                }
            }
            Choice::Slide { from, to } => self.slide(from, to),
            Choice::Teleport(letter) => {
                if let Some(structure) = self.position.structure(id) {
                    self.teleport(seat.piece(letter), structure.site);
                    self.reward_use(seat, id.kind);
                }
            }
            _ => {}
        }
    }

    fn teleport(&mut self, piece: PieceId, site: Site) {
        let space = self.position.teleport_space(piece, site).unwrap_or(site.plot.beside());
        self.relocate(piece, Place::Pathway(space), Travel::Warped);
        self.damage_annustar(site.kind.info(self.rules()).annustar);
        let modifier = self.position.effectiveness(piece.seat);
        if !self.save(piece, Peril::Teleporter, modifier, site.teleport_goal()) {
            self.fell(piece, 0, None);
        }
    }

    pub(in crate::rules) fn hack(&mut self, by: PieceId, target: StructureId) {
        let matchup = self.position.hack_matchup(by.seat, target.plot.owner());
        if self.roll_attempt(by, Attempt::Hack, target.into(), matchup).succeeded() {
            self.gain(target, Condition::Hacked, Some(1));
            self.ask(by.seat, Prompt::Hacked(target));
        }
    }

    /// Calls on the Holy Idol, and returns what it adds to `roll`.
    pub(in crate::rules) fn invoke_idol(&mut self, seat: Seat, roll: LuckRoll) -> i8 {
        let bonus = self.position.idol_bonus(seat, roll);
        self.emit(Event::IdolInvoked { seat, bonus });
        self.damage_annustar(StructureKind::HolyIdol.info(self.rules()).annustar);
        self.reward_use(seat, StructureKind::HolyIdol);
        bonus
    }
}
