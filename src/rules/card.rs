//! The cards of chapter 13.

use enum_map::Enum;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::DiceSpec;
use super::content::{META_MAGIC, SPELLS};

/// A school of magic (13.2).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum School {
    Legendary,
    Elemental,
    Enchantment,
    Healing,
    Hex,
    Psychic,
    Reaction,
    Summoning,
}

impl School {
    /// Whether a meta-magic card may go with its spells.
    pub(crate) fn takes_meta_magic(self) -> bool {
        !matches!(self, Self::Legendary | Self::Reaction)
    }
}

/// One of the 30 spells. As a `&str` it is its name in kebab case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Enum, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Spell {
    ExplosiveWarp,
    MagicMissile,
    Fireball,
    Splash,
    VineWhip,
    WindCharge,
    DoubleStep,
    PreciseMovement,
    SpellOfSpeed,
    WingsOfIcarus,
    HealAilments,
    HealingRemarks,
    Parasite,
    SpecialBlessings,
    CurseOfTheInitiate,
    CurseOfTheStable,
    ForcedPolymorph,
    MassHex,
    Hypnotize,
    MindBreak,
    MindReader,
    Terrify,
    AvoidAmbush,
    Counterspell,
    Revenge,
    Shield,
    AriseThePhantomKing,
    Bonfire,
    Fauna,
    SummoningSimulacrum,
}

impl Spell {
    /// What is printed on its card.
    pub(crate) fn info(self) -> &'static SpellInfo {
        &SPELLS[self]
    }

    /// Its school.
    pub fn school(self) -> School {
        self.info().school
    }
}

/// What a spell may be aimed at (13.5).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Targets {
    /// The caster's party, so that it does not matter which piece casts.
    Party,
    /// The casting piece.
    Own,
    /// The casting piece, with a number of steps.
    Steps,
    /// Another piece of the caster's.
    Teammate,
    /// The casting piece or another of the caster's, awake or not.
    OwnOrTeammate,
    /// An opposing piece.
    Opponent,
    /// An opposing piece or an enemy creature.
    OpponentOrCreature,
    /// An opposing piece, an opposing structure or an enemy creature.
    Entity,
    /// A teammate or an entity.
    TeammateOrEntity,
    /// Everything in one direction.
    Line,
    /// A free space.
    Space,
}

/// A spell's attributes.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SpellInfo {
    /// As in the book.
    pub name: String,
    /// Its school.
    pub school: School,
    /// What it may be aimed at.
    pub targets: Targets,
    /// Range bands: the first is free, and each further one costs 1 Magic.
    #[serde(default)]
    pub ranges: Vec<u8>,
    /// The dice of its damage or healing, or none.
    #[serde(default)]
    pub damage: DiceSpec,
    /// The darts, turns, spaces or bonus that its text names, before any Magic, or 0.
    #[serde(default)]
    pub number: u8,
    /// Whether it passes the first piece in its way.
    #[serde(default)]
    pub pierces: bool,
    /// Whether the wind changes its range.
    #[serde(default)]
    pub windblown: bool,
    /// What it does, in at most 100 characters.
    pub text: String,
}

/// One of the four meta-magic cards (13.17). As a `&str` it is its name in kebab case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Enum, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Meta {
    IncreasedPower,
    MaintainingFocus,
    QuickenedSpell,
    SparkOfIntelligence,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MetaInfo {
    pub name: String,
    pub text: String,
}

/// A card of the deck.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Card {
    /// A spell.
    Spell(Spell),
    /// A meta-magic card.
    Meta(Meta),
}

impl Card {
    /// The 34 different cards.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let spells = Spell::VARIANTS.iter().copied().map(Self::Spell);
        spells.chain(Meta::VARIANTS.iter().copied().map(Self::Meta))
    }

    /// The 104 cards of a whole deck, unshuffled.
    pub fn deck() -> impl Iterator<Item = Self> {
        Self::all().flat_map(|card| std::iter::repeat_n(card, card.copies()))
    }

    /// How many of it the deck holds (13.18).
    pub(crate) fn copies(self) -> usize {
        match self {
            Self::Spell(spell) if spell.school() == School::Legendary => 2,
            Self::Spell(_) => 3,
            Self::Meta(_) => 4,
        }
    }

    /// As in the book.
    pub fn name(self) -> &'static str {
        match self {
            Self::Spell(spell) => &spell.info().name,
            Self::Meta(meta) => &META_MAGIC[meta].name,
        }
    }

    /// What it does, in at most 100 characters.
    pub fn text(self) -> &'static str {
        match self {
            Self::Spell(spell) => &spell.info().text,
            Self::Meta(meta) => &META_MAGIC[meta].text,
        }
    }

    /// The spell, if it is one.
    pub fn spell(self) -> Option<Spell> {
        match self {
            Self::Spell(spell) => Some(spell),
            Self::Meta(_) => None,
        }
    }

    /// The meta-magic, if it is one.
    pub(crate) fn meta(self) -> Option<Meta> {
        match self {
            Self::Spell(_) => None,
            Self::Meta(meta) => Some(meta),
        }
    }
}

impl From<Spell> for Card {
    fn from(spell: Spell) -> Self {
        Self::Spell(spell)
    }
}

impl From<Meta> for Card {
    fn from(meta: Meta) -> Self {
        Self::Meta(meta)
    }
}
