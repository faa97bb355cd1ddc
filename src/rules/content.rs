//! The game's numbers and card texts, embedded from `assets/`.

use std::sync::LazyLock;

use enum_map::EnumMap;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::card::{MetaInfo, SpellInfo};
use super::creature::CreatureInfo;
use super::sheet::{ClassInfo, WeaponInfo};
use super::structure::StructureInfo;
use super::{Class, CreatureKind, DiceSpec, Meta, Miscast, Spell, StructureKind, Weapon};

macro_rules! embedded {
    ($file:literal) => {
        LazyLock::new(|| parse($file, include_str!(concat!("../../assets/", $file))))
    };
}

type Table<K, V> = LazyLock<EnumMap<K, V>>;

pub(super) static SPELLS: Table<Spell, SpellInfo> = embedded!("spells.toml");
pub(super) static META_MAGIC: Table<Meta, MetaInfo> = embedded!("meta-magic.toml");
pub(super) static WEAPONS: Table<Weapon, WeaponInfo> = embedded!("weapons.toml");
pub(super) static CLASSES: Table<Class, ClassInfo> = embedded!("classes.toml");
pub(super) static STRUCTURES: Table<StructureKind, StructureInfo> = embedded!("structures.toml");
pub(super) static CREATURES: Table<CreatureKind, CreatureInfo> = embedded!("creatures.toml");
pub(crate) static HOUSE: LazyLock<House> = embedded!("house.toml");
pub(crate) static BOOK: LazyLock<Book> = embedded!("book.toml");

/// The files are part of the binary and a test loads each, so a failure here is a broken build.
fn parse<T: DeserializeOwned>(file: &str, source: &str) -> T {
    toml::from_str(source).unwrap_or_else(|error| panic!("assets/{file}: {error}"))
}

/// How a structure or a creature attacks.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Gun {
    /// Added to its d20.
    pub accuracy: i8,
    /// In spaces.
    pub range: u8,
    /// What a hit deals.
    pub damage: DiceSpec,
    /// Added to the damage to give the number that a stun roll must meet.
    #[serde(default)]
    pub stun: i8,
}

/// The book's numbers.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Book {
    pub prisoner_bonus: i8,
    pub trap_damage: i8,
    pub trap_goal: i8,
    pub fright_goal: i8,
    pub fright_range: u8,
    pub revive_goal: i8,
    pub shell: DiceSpec,
    pub critical: DiceSpec,
    pub spell_goal: i8,
    pub hack_range: u8,
    pub foreign_tongue: i8,
    pub rizz_goal: i8,
    pub rizz_up: i8,
}

/// The tunable numbers of the house rules.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct House {
    pub base_hp: i8,
    pub score_sum: i8,
    pub positive_score_sum: i8,
    pub cards_dealt: u8,
    pub base_hand: u8,
    pub pivotal_nights: u8,
    pub second_wind: DiceSpec,
    pub ill_omen: i8,
    pub breakthrough: u8,
    pub sixes_before_save: u8,
    pub sixes_goal: i8,
    pub star_goal: i8,
    pub trap_turns: u8,
    pub free_kick: i8,
    pub free_kick_in_strong_wind: i8,
    pub dodge_bonus: i8,
    pub taunt_range: u8,
    pub revive_range: u8,
    pub unconscious_turns: u8,
    pub wake_goal: i8,
    pub fire_turns: u8,
    pub wet_turns: u8,
    pub frog_move: u8,
    pub hampered: i8,
    pub tank_hp: u8,
    pub tank_shield: i8,
    pub fog_range: u8,
    pub relationship_start: u8,
    pub relationship_most: u8,
    pub exhaustion_most: u8,
    pub rizz_per_exhaustion: u8,
    pub miscast: MiscastTable,
    pub breakers: Breakers,
    pub annustar: AnnustarCosts,
    pub calendar: Calendar,
}

/// What each face of a miscast's d20 does.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MiscastTable {
    /// Each row's highest face, in rising order.
    pub rows: Vec<(u8, Miscast)>,
    pub frog_turns: u8,
    pub backlash: DiceSpec,
    pub rift: u8,
}

/// The numbers of the Breakers.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Breakers {
    pub ophanim_lead: u8,
    pub interruption_rounds: u8,
    pub shockwave_goal: i8,
    pub curse_turns: u8,
}

/// The Annustar damage that each kind of card adds.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AnnustarCosts {
    pub legendary: u8,
    pub summoning: u8,
    pub other: u8,
    pub meta_magic: u8,
}

/// The length of the calendar's loop, and its special days.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Calendar {
    pub days: u8,
    pub supply: Vec<u8>,
    pub rain: Vec<u8>,
    pub fog: Vec<u8>,
    pub storm: Vec<u8>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_text_fits_a_menu_option() {
        let texts = (SPELLS.values().map(|spell| &spell.text))
            .chain(META_MAGIC.values().map(|meta| &meta.text))
            .chain(CLASSES.values().map(|class| &class.text))
            .chain(STRUCTURES.values().map(|structure| &structure.text));
        for text in texts {
            assert!((1..=100).contains(&text.chars().count()), "{text}");
        }
    }

    #[test]
    fn every_text_gives_the_numbers_that_the_engine_uses() {
        let says = |text: &str, number: &dyn ToString| {
            let mut words = text.split([' ', ',', '.', ':']).map(|w| w.trim_start_matches('+'));
            assert!(words.any(|word| word == number.to_string()), "{text}");
        };
        for spell in SPELLS.values() {
            if spell.number > 0 {
                says(&spell.text, &spell.number);
            }
            if spell.damage != DiceSpec::default() {
                says(&spell.text, &spell.damage);
            }
        }
        for structure in STRUCTURES.values() {
            if let Some(gun) = structure.gun {
                says(&structure.text, &gun.damage);
                says(&structure.text, &gun.range);
            }
        }
        let pivotal = |class: Class| &class.info().pivotal.text;
        says(pivotal(Class::Soldier), &HOUSE.second_wind);
        says(pivotal(Class::Witch), &HOUSE.ill_omen);
        says(pivotal(Class::Engineer), &HOUSE.breakthrough);
    }

    #[test]
    fn every_ready_made_party_is_legal() {
        for (class, _) in CLASSES.iter() {
            assert_eq!(class.ready_made().check(), Ok(()), "{class:?}");
        }
    }

    #[test]
    fn everything_that_attacks_has_a_range() {
        assert!(WEAPONS.values().all(|weapon| weapon.range > 0));
        assert!(CREATURES.values().all(|creature| creature.gun.range > 0));
    }

    #[test]
    fn no_day_has_two_kinds_of_weather() {
        let calendar = &HOUSE.calendar;
        for day in 1..=calendar.days {
            let kinds = [&calendar.rain, &calendar.fog, &calendar.storm];
            assert!(kinds.iter().filter(|days| days.contains(&day)).count() <= 1);
        }
    }
}
