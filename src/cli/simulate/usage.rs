//! How often each part of the game was used.

use enum_map::{Enum, EnumArray, EnumMap};
use strum::IntoStaticStr;

use crate::rules::{
    Ambush, Attempt, Entity, Event, Means, Meta, NightAction, Order, Spell, StructureKind, Weapon,
};

/// An attack that takes a piece's action or reaction, by its name in the book.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Enum, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
enum Blow {
    WeaponAttack,
    DoubleShot,
    Punching,
    RunningPunch,
    Shoving,
    Grappling,
    ThrowingStones,
}

/// Anything else that is done to a rival. A reaction's attack also counts as a [`Blow`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Enum, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
enum Deed {
    SimpleAmbush,
    ComplexAmbush,
    Tackle,
    OpportunityAttack,
    Retaliation,
    Taunt,
    Hacking,
    StructureAttack,
    TankAttack,
    AntiTank,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Enum, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
enum Pastime {
    Sleep,
    RizzingThroughTheNight,
    AmbushingDuringTheNight,
}

/// Counts for one game, or for many.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Usage {
    spells: EnumMap<Spell, u64>,
    meta_magic: EnumMap<Meta, u64>,
    structures: EnumMap<StructureKind, u64>,
    blows: EnumMap<Blow, u64>,
    deeds: EnumMap<Deed, u64>,
    nights: EnumMap<Pastime, u64>,
}

impl Usage {
    pub fn count(&mut self, event: &Event) {
        match *event {
            Event::Cast { cast, .. } => {
                self.spells[cast.spell] += 1;
                if let Some(meta) = cast.meta {
                    self.meta_magic[meta] += 1;
                }
            }
            Event::Built { site, .. } => self.structures[site.kind] += 1,
            Event::Attacked { by: Entity::Creature(_), .. } => {}
            Event::Attacked { with, .. } => match with {
                Means::Weapon(Weapon::Stone) => self.blows[Blow::ThrowingStones] += 1,
                Means::Weapon(_) => self.blows[Blow::WeaponAttack] += 1,
                Means::DoubleShot(_) => self.blows[Blow::DoubleShot] += 1,
                Means::Punch => self.blows[Blow::Punching] += 1,
                Means::RunningPunch => self.blows[Blow::RunningPunch] += 1,
                Means::Shove => self.blows[Blow::Shoving] += 1,
                Means::Grapple => self.blows[Blow::Grappling] += 1,
                Means::Gun => self.deeds[Deed::StructureAttack] += 1,
            },
            Event::Ambushed { kind: Some(Ambush::Simple), .. } => {
                self.deeds[Deed::SimpleAmbush] += 1;
            }
            Event::Ambushed { kind: Some(Ambush::Complex), .. } => {
                self.deeds[Deed::ComplexAmbush] += 1;
            }
            Event::Tried { what: Attempt::Tackle, .. } => self.deeds[Deed::Tackle] += 1,
            Event::Tried { what: Attempt::Taunt, .. } => self.deeds[Deed::Taunt] += 1,
            Event::Tried { what: Attempt::Hack, .. } => self.deeds[Deed::Hacking] += 1,
            Event::Reacted { order: Order::OpportunityAttack, .. } => {
                self.deeds[Deed::OpportunityAttack] += 1;
            }
            Event::Reacted { order: Order::Retaliation, .. } => self.deeds[Deed::Retaliation] += 1,
            Event::TankFired { .. } => self.deeds[Deed::TankAttack] += 1,
            Event::TankDuelled { .. } => self.deeds[Deed::AntiTank] += 1,
            Event::SpentNight { action, .. } => {
                self.nights[match action {
                    NightAction::Sleep => Pastime::Sleep,
                    NightAction::Rizz(_) => Pastime::RizzingThroughTheNight,
                    NightAction::Ambush => Pastime::AmbushingDuringTheNight,
                }] += 1;
            }
            _ => {}
        }
    }

    pub fn add(&mut self, other: &Self) {
        add(&mut self.spells, &other.spells);
        add(&mut self.meta_magic, &other.meta_magic);
        add(&mut self.structures, &other.structures);
        add(&mut self.blows, &other.blows);
        add(&mut self.deeds, &other.deeds);
        add(&mut self.nights, &other.nights);
    }

    /// Spells cast, reactions among them.
    pub fn spells(&self) -> u64 {
        self.spells.values().sum()
    }

    /// Attacks that pieces made, not counting ambushes and tackles.
    pub fn attacks(&self) -> u64 {
        self.blows.values().sum()
    }

    /// Structures completed.
    pub fn structures(&self) -> u64 {
        self.structures.values().sum()
    }

    /// Every count, those of 0 too, by its name in kebab case.
    pub fn named(&self) -> impl Iterator<Item = (&'static str, u64)> {
        named(&self.spells)
            .chain(named(&self.meta_magic))
            .chain(named(&self.structures))
            .chain(named(&self.blows))
            .chain(named(&self.deeds))
            .chain(named(&self.nights))
    }
}

/// Adds `more` to `counts`, key by key.
pub(super) fn add<K: EnumArray<u64>>(counts: &mut EnumMap<K, u64>, more: &EnumMap<K, u64>) {
    counts.values_mut().zip(more.values()).for_each(|(count, more)| *count += more);
}

fn named<K>(counts: &EnumMap<K, u64>) -> impl Iterator<Item = (&'static str, u64)>
where
    K: EnumArray<u64> + Into<&'static str>,
{
    counts.iter().map(|(key, count)| (key.into(), *count))
}
