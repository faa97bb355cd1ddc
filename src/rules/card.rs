//! The cards of chapter 13.

use enum_map::Enum;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::edition::SpellInfo;
use super::{Part, Rules};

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
    pub(crate) fn info(self, rules: Rules) -> &'static SpellInfo {
        &rules.content().spells[self]
    }

    /// Its name, which is the same in every edition.
    pub(crate) fn name(self) -> &'static str {
        &self.info(Rules::first()).name
    }

    /// Its school, which is the same in every edition.
    pub fn school(self) -> School {
        self.info(Rules::first()).school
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

    /// The 104 cards of a whole deck in the first edition, unshuffled. See [`Rules::deck`].
    pub fn deck() -> impl Iterator<Item = Self> {
        Rules::first().deck()
    }

    /// How many of it the deck holds (13.18).
    pub(crate) fn copies(self, rules: Rules) -> usize {
        let book = rules.book();
        usize::from(match self {
            Self::Spell(spell) if spell.school() == School::Legendary => book.legendary_copies,
            Self::Spell(_) => book.spell_copies,
            Self::Meta(_) if rules.has(Part::MetaMagic) => book.meta_magic_copies,
            Self::Meta(_) => 0,
        })
    }

    /// Its name, as in the book.
    pub fn name(self) -> &'static str {
        match self {
            Self::Spell(spell) => spell.name(),
            Self::Meta(meta) => &Rules::first().content().meta_magic[meta].name,
        }
    }

    /// What it does in the first edition. See [`Rules::card_text`].
    pub fn text(self) -> &'static str {
        Rules::first().card_text(self)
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

impl Rules {
    /// The cards of a whole deck, unshuffled.
    pub fn deck(self) -> impl Iterator<Item = Card> {
        Card::all().flat_map(move |card| std::iter::repeat_n(card, card.copies(self)))
    }

    /// What `card` does, in at most 100 characters.
    pub fn card_text(self, card: Card) -> &'static str {
        match card {
            Card::Spell(spell) => &spell.info(self).text,
            Card::Meta(meta) => &self.content().meta_magic[meta].text,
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
