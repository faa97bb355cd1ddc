//! What a party is before the game begins: its class, scores, perk, focuses and language.

use std::ops::{Index, IndexMut};

use enum_map::{Enum, EnumMap};
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::edition::{ClassInfo, House, WeaponInfo};
use super::{Few, Part, Rules, School};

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

impl Score {
    /// The least that any score can be.
    pub(crate) const LEAST: i8 = -2;
    /// The most that any score can be.
    pub(crate) const MOST: i8 = 2;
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
    pub(crate) fn info(self, rules: Rules) -> &'static WeaponInfo {
        &rules.content().weapons[self]
    }

    /// Its name, which is the same in every edition.
    pub(crate) fn name(self) -> &'static str {
        &self.info(Rules::first()).name
    }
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
    pub(crate) fn info(self, rules: Rules) -> &'static ClassInfo {
        &rules.content().classes[self]
    }

    /// Its name, which is the same in every edition.
    pub(crate) fn name(self) -> &'static str {
        &self.info(Rules::first()).name
    }

    /// Its ready-made party in the first edition. See [`Rules::ready_made`].
    pub fn ready_made(self) -> Sheet {
        Rules::first().ready_made(self)
    }

    /// Whether it can cast the spells of `school` in the first edition. See [`Rules::knows`].
    pub fn knows(self, school: School) -> bool {
        Rules::first().knows(self, school)
    }

    /// Whether it is proficient in `school` in the first edition. See [`Rules::is_proficient`].
    pub fn is_proficient(self, school: School) -> bool {
        Rules::first().is_proficient(self, school)
    }
}

/// Everything that is chosen about a party. All of it is public.
///
/// Begin with [`Rules::ready_made`], and change what you like. Index it by a [`Score`].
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
    #[error("these rules have no structures, and so no Engineering and no Overtime")]
    NoStructures,
}

impl Rules {
    /// The party of `class` for those who would rather not build one.
    pub fn ready_made(self, class: Class) -> Sheet {
        class.info(self).ready_made(class)
    }

    /// Whether `class` can cast the spells of `school`.
    pub fn knows(self, class: Class, school: School) -> bool {
        matches!(school, School::Legendary | School::Reaction)
            || class.info(self).schools.contains(&school)
    }

    /// Whether `class` can cast the spells of `school` as a bonus action (13.4).
    pub fn is_proficient(self, class: Class, school: School) -> bool {
        class.info(self).proficient.contains(&school)
    }

    /// Checks the limits on building a party.
    ///
    /// # Errors
    ///
    /// The first limit that `sheet` breaks.
    pub fn check(self, sheet: &Sheet) -> Result<(), IllegalSheet> {
        sheet.check_limits(self.house(), sheet.class.info(self))
    }

    /// The most HP that a party can have.
    pub fn max_hp(self, sheet: &Sheet) -> u8 {
        let house = self.house();
        let bonus = sheet[Score::Constitution].saturating_mul(house.hp_per_constitution);
        house.base_hp.saturating_add(bonus).unsigned_abs()
    }

    /// The most cards that a party draws up to.
    pub fn hand_limit(self, sheet: &Sheet) -> u8 {
        self.house().base_hand.saturating_add_signed(sheet[Score::Intelligence])
    }

    /// What a party adds to a weapon attack.
    pub fn offence(self, sheet: &Sheet) -> i8 {
        sheet[Score::Dexterity] + sheet.class.info(self).accuracy
    }

    /// What a party adds against an attack, before any dodge or tank.
    pub fn defence(self, sheet: &Sheet) -> i8 {
        sheet[Score::Dexterity] + sheet.class.info(self).armour
    }
}

impl Sheet {
    /// Checks the first edition's limits on building a party. See [`Rules::check`].
    pub fn check(&self) -> Result<(), IllegalSheet> {
        Rules::first().check(self)
    }

    pub(super) fn check_limits(
        &self,
        house: &House,
        class: &ClassInfo,
    ) -> Result<(), IllegalSheet> {
        self.check_scores()?;
        let builds = self.scores[Score::Engineering] != 0 || self.perk == Perk::Overtime;
        if builds && !house.has(Part::Structures) {
            return Err(IllegalSheet::NoStructures);
        }
        let (sum, most) = (self.scores.values().sum(), house.score_sum);
        if sum > most {
            return Err(IllegalSheet::Sum { sum, most });
        }
        let sum = self.scores.values().filter(|value| **value > 0).sum();
        let most = house.positive_score_sum;
        if sum > most {
            return Err(IllegalSheet::PositiveSum { sum, most });
        }
        let different = Focus::VARIANTS.iter().filter(|focus| self.has(**focus));
        match (self.focuses.len(), class.focuses) {
            (0, _) => Err(IllegalSheet::NoFocus),
            (count, most) if count > most => Err(IllegalSheet::Focuses { count, most }),
            (count, _) if count > different.count() => Err(IllegalSheet::RepeatedFocus),
            _ => Ok(()),
        }
    }

    pub(super) fn check_scores(&self) -> Result<(), IllegalSheet> {
        match self.scores.iter().find(|(_, n)| !(Score::LEAST..=Score::MOST).contains(*n)) {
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
    pub(crate) fn weapon(&self, rules: Rules) -> Weapon {
        self.class.info(rules).weapon
    }

    /// Its most HP in the first edition. See [`Rules::max_hp`].
    pub fn max_hp(&self) -> u8 {
        Rules::first().max_hp(self)
    }

    /// Its hand's limit in the first edition. See [`Rules::hand_limit`].
    pub fn hand_limit(&self) -> u8 {
        Rules::first().hand_limit(self)
    }

    /// Its Offence in the first edition. See [`Rules::offence`].
    pub fn offence(&self) -> i8 {
        Rules::first().offence(self)
    }

    /// Its Defence in the first edition. See [`Rules::defence`].
    pub fn defence(&self) -> i8 {
        Rules::first().defence(self)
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
