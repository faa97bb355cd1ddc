//! How often each part of the game was used.

use enum_map::{Enum, EnumArray, EnumMap};
use strum::IntoStaticStr;

use crate::rules::{
    Ambush, Attempt, Entity, Event, Means, Meta, NightAction, Order, Spell, StructureKind, Weapon,
};

/// An attack that takes a piece's action or reaction, by its name in the book.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Enum, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
enum PieceAttack {
    WeaponAttack,
    DoubleShot,
    Punching,
    RunningPunch,
    Shoving,
    Grappling,
    ThrowingStones,
}

/// Anything else that is done to a rival. A reaction's attack also counts as a [`PieceAttack`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Enum, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
enum OtherAttack {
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
enum NightUse {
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
    piece_attacks: EnumMap<PieceAttack, u64>,
    other_attacks: EnumMap<OtherAttack, u64>,
    nights: EnumMap<NightUse, u64>,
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
                Means::Weapon(Weapon::Stone) => {
                    self.piece_attacks[PieceAttack::ThrowingStones] += 1;
                }
                Means::Weapon(_) => self.piece_attacks[PieceAttack::WeaponAttack] += 1,
                Means::DoubleShot(_) => self.piece_attacks[PieceAttack::DoubleShot] += 1,
                Means::Punch => self.piece_attacks[PieceAttack::Punching] += 1,
                Means::RunningPunch => self.piece_attacks[PieceAttack::RunningPunch] += 1,
                Means::Shove => self.piece_attacks[PieceAttack::Shoving] += 1,
                Means::Grapple => self.piece_attacks[PieceAttack::Grappling] += 1,
                Means::Gun => self.other_attacks[OtherAttack::StructureAttack] += 1,
            },
            Event::Ambushed { kind: Some(Ambush::Simple), .. } => {
                self.other_attacks[OtherAttack::SimpleAmbush] += 1;
            }
            Event::Ambushed { kind: Some(Ambush::Complex), .. } => {
                self.other_attacks[OtherAttack::ComplexAmbush] += 1;
            }
            Event::Tried { what: Attempt::Tackle, .. } => {
                self.other_attacks[OtherAttack::Tackle] += 1;
            }
            Event::Tried { what: Attempt::Taunt, .. } => {
                self.other_attacks[OtherAttack::Taunt] += 1;
            }
            Event::Tried { what: Attempt::Hack, .. } => {
                self.other_attacks[OtherAttack::Hacking] += 1;
            }
            Event::Reacted { order: Order::OpportunityAttack, .. } => {
                self.other_attacks[OtherAttack::OpportunityAttack] += 1;
            }
            Event::Reacted { order: Order::Retaliation, .. } => {
                self.other_attacks[OtherAttack::Retaliation] += 1;
            }
            Event::TankFired { .. } => self.other_attacks[OtherAttack::TankAttack] += 1,
            Event::TankDuelled { .. } => self.other_attacks[OtherAttack::AntiTank] += 1,
            Event::SpentNight { action, .. } => {
                self.nights[match action {
                    NightAction::Sleep => NightUse::Sleep,
                    NightAction::Rizz(_) => NightUse::RizzingThroughTheNight,
                    NightAction::Ambush => NightUse::AmbushingDuringTheNight,
                }] += 1;
            }
            _ => {}
        }
    }

    pub fn add(&mut self, other: &Self) {
        add(&mut self.spells, &other.spells);
        add(&mut self.meta_magic, &other.meta_magic);
        add(&mut self.structures, &other.structures);
        add(&mut self.piece_attacks, &other.piece_attacks);
        add(&mut self.other_attacks, &other.other_attacks);
        add(&mut self.nights, &other.nights);
    }

    /// Spells cast, reactions among them.
    pub fn spells(&self) -> u64 {
        self.spells.values().sum()
    }

    /// Attacks that pieces made, not counting ambushes and tackles.
    pub fn attacks(&self) -> u64 {
        self.piece_attacks.values().sum()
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
            .chain(named(&self.piece_attacks))
            .chain(named(&self.other_attacks))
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
