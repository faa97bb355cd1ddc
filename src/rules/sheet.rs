//! What a party is before the game begins: its class, scores, perk, focuses and language.

use std::ops::{Index, IndexMut};

use enum_map::{Enum, EnumMap};
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::content::{CLASSES, HOUSE, WEAPONS};
use super::{DiceSpec, Few, School};

/// One of a party's ten scores.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Enum, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Score {
    Attack,
    Constitution,
    Speed,
    Magic,
    Dexterity,
    Intelligence,
    Engineering,
    Luck,
    Neuroticism,
    Adaptability,
}

/// A party's one special talent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Perk {
    /// After fortifying, the bonus action adds 1 work point.
    Overtime,
    /// A reaction retakes a missed free kick.
    Athletic,
    /// Intelligence replaces Magic for psychic spells.
    MagicMind,
}

/// What a party's Engineering improves in its structures (21.8).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Focus {
    /// Their armour class.
    IncreasedArmor,
    /// What each one does.
    IncreasedEffectiveness,
    /// Their HP.
    IncreasedFortitude,
}

/// What a party speaks. Hacking is harder across languages (21.11).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Language {
    Common,
    Runic,
    Sylvan,
}

/// A class's weapon, or the stone that anyone can pick up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[derive(Enum, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Weapon {
    Longbow,
    Crossbow,
    Longsword,
    Spear,
    Daggers,
    Wand,
    Stone,
}

impl Weapon {
    /// Its attributes.
    pub(crate) fn info(self) -> &'static WeaponInfo {
        &WEAPONS[self]
    }
}

/// A weapon's attributes.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WeaponInfo {
    /// Its name.
    pub name: String,
    /// What a hit deals, before Attack is added.
    pub damage: DiceSpec,
    /// In spaces.
    pub range: u8,
    /// Whether it strikes at range 1 without ammunition.
    #[serde(default)]
    pub melee: bool,
    /// What it shoots, if it shoots anything that is carried.
    pub ammunition: Option<Ammunition>,
    /// Added to the damage to give the number that a stun roll must meet.
    #[serde(default)]
    pub stun: i8,
    /// Whether it is too slow for a double shot.
    #[serde(default)]
    pub slow: bool,
    /// Whether its damage is pure, against which Shield fails.
    #[serde(default)]
    pub pure: bool,
}

/// How much a weapon carries.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ammunition {
    /// At the start of the game.
    pub start: u8,
    /// At most.
    pub most: u8,
    /// Gained from each supply.
    pub supply: u8,
}

/// A party's class. As a `&str` it is its name in lower case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Enum, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Class {
    Archer,
    Soldier,
    Thief,
    Wizard,
    Druid,
    Witch,
    Engineer,
}

impl Class {
    /// Its attributes.
    pub(crate) fn info(self) -> &'static ClassInfo {
        &CLASSES[self]
    }

    /// The party for those who would rather not build one.
    pub fn ready_made(self) -> Sheet {
        let party = &self.info().party;
        Sheet {
            class: self,
            scores: EnumMap::from_fn(|score| party.scores.get(&score).copied().unwrap_or(0)),
            perk: party.perk,
            focuses: party.focuses,
            language: party.language,
        }
    }

    /// Whether it can cast the spells of `school`.
    pub fn knows(self, school: School) -> bool {
        matches!(school, School::Legendary | School::Reaction)
            || self.info().schools.contains(&school)
    }

    /// Whether it can cast them as a bonus action (13.4).
    pub fn is_proficient(self, school: School) -> bool {
        self.info().proficient.contains(&school)
    }
}

/// A class's attributes.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ClassInfo {
    /// Its name.
    pub name: String,
    /// How it plays, in at most 100 characters.
    pub text: String,
    /// Added to Dexterity to give Offence.
    pub accuracy: i8,
    /// Added to Dexterity to give Defence.
    pub armour: i8,
    /// The schools that it knows beside Legendary and Reaction.
    pub schools: Vec<School>,
    /// Those of them in which it is proficient.
    #[serde(default)]
    pub proficient: Vec<School>,
    /// How many engineering focuses it may have.
    #[serde(default = "one")]
    pub focuses: usize,
    /// Its weapon.
    pub weapon: Weapon,
    /// Its pivotal moment.
    pub pivotal: PivotalInfo,
    party: ReadyMade,
}

fn one() -> usize {
    1
}

/// How a pivotal moment is described.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PivotalInfo {
    /// Its name.
    pub name: String,
    /// What it does.
    pub text: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct ReadyMade {
    scores: std::collections::HashMap<Score, i8>,
    perk: Perk,
    focuses: Few<Focus>,
    language: Language,
}

/// Everything that is chosen about a party. All of it is public.
///
/// Begin with [`Class::ready_made`], and change what you like. Index it by a [`Score`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sheet {
    /// Its class.
    pub class: Class,
    /// Its ten scores.
    pub(crate) scores: EnumMap<Score, i8>,
    /// Its perk.
    pub perk: Perk,
    /// Its engineering focuses.
    pub focuses: Few<Focus>,
    /// Its language.
    pub language: Language,
}

/// The limit that a sheet breaks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum IllegalSheet {
    #[error("{score:?} is {value:+}, but a score runs from -2 to +2")]
    Score { score: Score, value: i8 },
    #[error("the scores add up to {sum:+}, but the most is {most:+}")]
    Sum { sum: i8, most: i8 },
    #[error("the positive scores add up to {sum:+}, but the most is {most:+}")]
    PositiveSum { sum: i8, most: i8 },
    #[error("a party needs an engineering focus")]
    NoFocus,
    #[error("that is {count} engineering focuses, but this class may have {most}")]
    Focuses { count: usize, most: usize },
    #[error("an engineering focus may be taken only once")]
    RepeatedFocus,
}

impl Sheet {
    /// Checks the limits on building a party.
    pub fn check(&self) -> Result<(), IllegalSheet> {
        self.check_scores()?;
        let (sum, most) = (self.scores.values().sum(), HOUSE.score_sum);
        if sum > most {
            return Err(IllegalSheet::Sum { sum, most });
        }
        let sum = self.scores.values().filter(|value| **value > 0).sum();
        let most = HOUSE.positive_score_sum;
        if sum > most {
            return Err(IllegalSheet::PositiveSum { sum, most });
        }
        let different = Focus::VARIANTS.iter().filter(|focus| self.has(**focus));
        match (self.focuses.len(), self.class.info().focuses) {
            (0, _) => Err(IllegalSheet::NoFocus),
            (count, most) if count > most => Err(IllegalSheet::Focuses { count, most }),
            (count, _) if count > different.count() => Err(IllegalSheet::RepeatedFocus),
            _ => Ok(()),
        }
    }

    pub(super) fn check_scores(&self) -> Result<(), IllegalSheet> {
        match self.scores.iter().find(|(_, n)| !(-2..=2).contains(*n)) {
            Some((score, &value)) => Err(IllegalSheet::Score { score, value }),
            None => Ok(()),
        }
    }

    /// Whether it has this focus.
    pub(crate) fn has(&self, focus: Focus) -> bool {
        self.focuses.iter().any(|own| own == focus)
    }

    /// Its Engineering if it has this focus, and otherwise 0.
    pub(crate) fn focus_bonus(&self, focus: Focus) -> i8 {
        self.scores[Score::Engineering] * i8::from(self.has(focus))
    }

    /// Its class's weapon.
    pub(crate) fn weapon(&self) -> Weapon {
        self.class.info().weapon
    }

    /// The most HP that it can have.
    pub fn max_hp(&self) -> u8 {
        let constitution = self.scores[Score::Constitution];
        HOUSE.base_hp.saturating_add(constitution.saturating_mul(2)).unsigned_abs()
    }

    /// The most cards that it draws up to.
    pub fn hand_limit(&self) -> u8 {
        (HOUSE.base_hand).saturating_add_signed(self.scores[Score::Intelligence])
    }

    /// What it adds to a weapon attack.
    pub fn offence(&self) -> i8 {
        self.scores[Score::Dexterity] + self.class.info().accuracy
    }

    /// What it adds against an attack, before any dodge or tank.
    pub fn defence(&self) -> i8 {
        self.scores[Score::Dexterity] + self.class.info().armour
    }

    /// The modifier for spells of `school` (13.3).
    pub(crate) fn magic(&self, school: School) -> i8 {
        match (school, self.perk) {
            (School::Psychic, Perk::MagicMind) => self.scores[Score::Intelligence],
            _ => self.scores[Score::Magic],
        }
    }
}

impl Index<Score> for Sheet {
    type Output = i8;

    fn index(&self, score: Score) -> &i8 {
        &self.scores[score]
    }
}

impl IndexMut<Score> for Sheet {
    fn index_mut(&mut self, score: Score) -> &mut i8 {
        &mut self.scores[score]
    }
}
