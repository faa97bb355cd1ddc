//! The position that a lesson begins from.

use std::collections::HashMap;

use serde::Deserialize;

use super::{LEARNER, Lesson, RIVAL};
use crate::rules::{
    Card, Class, Conditions, Format, Letter, Order, Place, Plot, Policy, Position, Scenario, Seat,
    Site, Space, Structure, StructureKind,
};

/// Any round but the first, whose turn message has advice of its own.
const ROUND: u16 = 4;

/// How one party differs from its class's ready-made one, with no momentum and no cards.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PartySetup {
    class: Option<Class>,
    /// The pieces on the pathway. The others are in the yard.
    pieces: HashMap<Letter, Space>,
    hp: Option<u8>,
    #[serde(default)]
    hand: Vec<Card>,
    #[serde(default)]
    orders: HashMap<Order, Policy>,
    building: Option<Building>,
}

/// An unfinished structure.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Building {
    kind: StructureKind,
    beside: Plot,
    points: u8,
}

impl Lesson {
    pub(super) fn scenario(&self) -> anyhow::Result<Scenario> {
        let rules = self.rules();
        let parties = [(LEARNER, &self.red, Class::Archer), (RIVAL, &self.yellow, Class::Wizard)];
        let sheets = parties
            .map(|(seat, party, usual)| (seat, rules.ready_made(party.class.unwrap_or(usual))));
        let mut position = Position::opening_with_rules(rules, Format::Quick, &sheets);
        position.round = ROUND;
        position.first = self.first.unwrap_or(LEARNER);
        position.turn.seat = self.turn.unwrap_or(LEARNER);
        let mut scenario = Scenario::new(position);
        scenario.draws.clone_from(&self.draws);
        for (seat, party, _) in parties {
            party.apply(seat, &mut scenario)?;
        }
        Ok(scenario)
    }
}

impl PartySetup {
    fn apply(&self, seat: Seat, scenario: &mut Scenario) -> anyhow::Result<()> {
        for letter in [Letter::A, Letter::B, Letter::C, Letter::D] {
            scenario.position[seat.piece(letter)].place =
                self.pieces.get(&letter).map_or(Place::Yard, |space| Place::Pathway(*space));
        }
        let party = &mut scenario.position[seat];
        party.momentum = 0;
        party.hp = self.hp.unwrap_or(party.hp);
        if let Some(Building { kind, beside, points }) = self.building {
            let (site, conditions) =
                (Site { kind, plot: beside, exit: None }, Conditions::default());
            party.structures.push(Structure { site, built: false, points, conditions });
        }
        scenario.hand_mut(seat).clone_from(&self.hand);
        for (order, policy) in &self.orders {
            scenario.orders_mut(seat).set(*order, *policy)?;
        }
        Ok(())
    }
}
