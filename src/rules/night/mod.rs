//! The night that follows every round, in the order of Appendix A.

mod actions;
mod annustar;
mod creatures;

use super::step::Step;
use super::{Condition, Entity, Event, Game, Seat, Summoned, Weather, Wind};
use crate::rules::StructureKind;

/// Whose hoop each face of the d4 names.
const HOOPS: [Seat; 4] = [Seat::Red, Seat::Yellow, Seat::Green, Seat::Blue];

impl Game {
    pub(super) fn begin_night(&mut self) {
        let position = &mut self.position;
        position.age_conditions();
        position.night = true;
        let god = position.god;
        position.god = position.seats_from(god).find(|seat| *seat != god).unwrap_or(god);
        let (round, god) = (position.round, position.god);
        let wild = position.creatures.iter().filter(|creature| creature.id.owner.is_none());
        let activations: Vec<_> =
            wild.map(|creature| Step::ActivateCreature(creature.id)).collect();
        self.emit(Event::NightFell { round, god });
        self.schedule(activations.into_iter().chain([
            Step::NightEvents,
            Step::AskNightActions,
            Step::EndNight,
        ]));
    }

    /// Everything between the creatures and the night actions.
    pub(super) fn night_events(&mut self) {
        for seat in self.position.seats() {
            self.change_relationship(seat, -1);
        }
        self.roll_basketball();
        self.position.interruption = self.position.interruption.saturating_sub(1);
        self.advance_calendar();
        let face = self.dice.roll(20);
        self.position.wind = Wind::rolled(face);
        self.emit(Event::WindSet { face, wind: self.position.wind });
        self.check_annustar();
    }

    pub(super) fn end_night(&mut self) {
        let position = &mut self.position;
        position.night = false;
        position.round = position.round.saturating_add(1);
        for party in position.parties.values_mut() {
            party.pivotal_in = party.pivotal_in.saturating_sub(1);
        }
        let first = position.seats_from(position.first).next();
        self.schedule(first.map(Step::BeginTurn));
    }

    fn roll_basketball(&mut self) {
        let faces = [self.dice.roll(20), self.dice.roll(20)];
        let offset = self.rules().house().board.hoop;
        let hoop =
            (faces == [20, 20]).then(|| HOOPS[usize::from(self.dice.roll(4) - 1)].space(offset));
        self.emit(Event::Basketball { faces, hoop });
        // An empty seat's hoop is a plain space, and the ball hits nobody.
        let hoop = hoop.filter(|hoop| self.position.feature(*hoop).is_some());
        if let Some(Entity::Piece(piece)) = hoop.and_then(|hoop| self.position.occupant(hoop)) {
            self.eliminate(piece);
        }
    }

    fn advance_calendar(&mut self) {
        let calendar = &self.rules().house().calendar;
        let face = self.dice.roll(4);
        let mut supplied = false;
        for _ in 0..face {
            self.position.day = self.position.day % calendar.days + 1;
            supplied |= calendar.supply.contains(&self.position.day);
        }
        let (day, weather) = (self.position.day, Weather::on(self.rules(), self.position.day));
        self.position.weather = weather;
        self.emit(Event::DayBroke { face, day, weather });
        if weather.is_wet() {
            self.put_out_fires();
        }
        if supplied {
            self.position.seats().for_each(|seat| self.supply(seat));
        }
    }

    fn put_out_fires(&mut self) {
        for seat in self.position.seats() {
            seat.pieces().for_each(|piece| self.lose(piece, Condition::OnFire));
            if self.position[seat].summon.is_some_and(|s| matches!(s.what, Summoned::Bonfire(_))) {
                self.dismiss_summon(seat);
            }
        }
        for index in 0..self.position.creatures.len() {
            self.lose(self.position.creatures[index].id, Condition::OnFire);
        }
    }

    fn supply(&mut self, seat: Seat) {
        let Some(ammunition) = self.position.weapon(seat).ammunition else { return };
        let from_bench = self.position.bench_bonus(seat, ammunition.supply);
        let offered = ammunition.supply + from_bench;
        let party = &mut self.position[seat];
        let gained = offered.min(ammunition.most.saturating_sub(party.ammunition));
        party.ammunition += gained;
        let total = party.ammunition;
        self.emit(Event::Supplied { seat, gained, total });
        if from_bench > 0 {
            self.reward_use(seat, StructureKind::WorkBench);
        }
    }
}
