//! Refuses an edition that the engine would not play as it is written.

use std::fmt::Display;
use std::ops::RangeInclusive;

use strum::VariantArray;

use super::content::{Content, Gun, House, SpellInfo};
use crate::rules::{
    DiceSpec, Few, Focus, Part, Score, Seat, Spell, StructureKind, Targets, Weapon,
};

/// The longest description that a Discord menu option can have.
const LONGEST_TEXT: usize = 100;
/// Modifiers are added up in an `i8`, so each must leave room for the others.
const MODIFIER: RangeInclusive<i8> = -20..=20;
/// The number that a roll must meet.
const GOAL: RangeInclusive<i8> = 1..=30;
/// A count of turns, spaces or points that must not be 0.
const COUNT: RangeInclusive<u8> = 1..=50;
/// An amount that may be 0.
const AMOUNT: RangeInclusive<u8> = 0..=50;
/// The most that one throw may total: doubled, on all five pieces of a party, it still fits a `u8`.
const LARGEST_THROW: u8 = 25;

/// A value that the engine cannot honour, and what it would need.
#[derive(Debug, thiserror::Error)]
#[error("{subject} {problem}")]
pub(super) struct BadContent {
    subject: String,
    problem: String,
}

type Checked = Result<(), BadContent>;

fn require(holds: bool, subject: impl Display, problem: impl Display) -> Checked {
    if holds {
        Ok(())
    } else {
        Err(BadContent { subject: subject.to_string(), problem: problem.to_string() })
    }
}

fn within<T: PartialOrd + Display>(
    value: T,
    range: RangeInclusive<T>,
    subject: impl Display,
) -> Checked {
    let problem = format!("is {value}, but must be from {} to {}", range.start(), range.end());
    require(range.contains(&value), subject, problem)
}

/// Checks that each of these fields of `$owner` is within `$range`.
macro_rules! fields_within {
    ($subject:expr, $owner:expr, $range:expr => $($field:ident)+) => {$(
        within($owner.$field, $range, format_args!("{}: {}", $subject, stringify!($field)))?;
    )+};
}

pub(super) fn check(content: &Content) -> Checked {
    check_book(content)?;
    check_house(content)?;
    check_tables(&content.house)?;
    for (spell, info) in &content.spells {
        check_spell(spell, info)?;
    }
    for meta in content.meta_magic.values() {
        check_text(&meta.text, &meta.name)?;
    }
    check_weapons(content)?;
    check_classes(content)?;
    check_structures(content)?;
    for creature in content.creatures.values() {
        fields_within!(creature.name, creature, COUNT => hp lasts);
        fields_within!(creature.name, creature, GOAL => armour_class);
        // Any further, and its moves either way would meet on the far side of the board.
        fields_within!(creature.name, creature, 0..=25 => moves);
        check_gun(creature.gun, &creature.name)?;
    }
    Ok(())
}

fn check_book(content: &Content) -> Checked {
    let book = &content.book;
    fields_within!("book", book, MODIFIER => prisoner_bonus foreign_tongue rizz_up);
    fields_within!("book", book, GOAL => trap_damage trap_goal fright_goal revive_goal spell_goal);
    fields_within!("book", book, GOAL => rizz_goal);
    fields_within!("book", book, COUNT => fright_range hack_range annustar_limit);
    fields_within!("book", book, 1..=4 => legendary_copies spell_copies meta_magic_copies);
    check_dice(book.shell, "book: shell")?;
    check_dice(book.critical, "book: critical")
}

fn check_house(content: &Content) -> Checked {
    let house = &content.house;
    fields_within!("house", house, MODIFIER => score_sum positive_score_sum ill_omen dodge_bonus);
    fields_within!("house", house, MODIFIER => hampered tank_shield hp_per_constitution);
    fields_within!("house", house, GOAL => sixes_goal star_goal wake_goal free_kick);
    fields_within!("house", house, GOAL => free_kick_in_strong_wind);
    fields_within!("house", house, COUNT => pivotal_nights breakthrough sixes_before_save);
    fields_within!("house", house, COUNT => trap_turns unconscious_turns fire_turns wet_turns);
    fields_within!("house", house, COUNT => taunt_range revive_range frog_move fog_range tank_hp);
    fields_within!("house", house, COUNT => relationship_most exhaustion_most);
    fields_within!("house", house, 1..=house.relationship_most => relationship_start);
    fields_within!("house", house, AMOUNT => rizz_per_exhaustion);
    fields_within!("house.miscast", house.miscast, COUNT => frog_turns rift);
    fields_within!("house.breakers", house.breakers, COUNT => ophanim_lead interruption_rounds);
    fields_within!("house.breakers", house.breakers, COUNT => curse_turns);
    fields_within!("house.breakers", house.breakers, GOAL => shockwave_goal);
    fields_within!("house.annustar", house.annustar, AMOUNT => legendary summoning other);
    fields_within!("house.annustar", house.annustar, AMOUNT => meta_magic);
    check_dice(house.second_wind, "house: second_wind")?;
    check_dice(house.miscast.backlash, "house.miscast: backlash")?;

    // Whatever its scores, a party must have some HP and room for a card.
    let spread = Score::MOST * house.hp_per_constitution.abs();
    fields_within!("house", house, spread + 1..=60 => base_hp);
    let smallest_hand = 1 + Score::LEAST.unsigned_abs();
    fields_within!("house", house, smallest_hand..=8 => base_hand);
    fields_within!("house", house, 0..=house.base_hand + 1 - smallest_hand => cards_dealt);

    let needs_nights = house.has(Part::Ammunition) || house.has(Part::PivotalMoments);
    let problem = "needs the night to bring ammunition and pivotal moments back";
    require(house.has(Part::Night) || !needs_nights, "house: left_out", problem)?;

    if let Some(momentum) = &house.momentum {
        fields_within!("house.momentum", momentum, COUNT => most);
        fields_within!("house.momentum", momentum, 0..=momentum.most => start per_spell per_fall);
        fields_within!("house.momentum", momentum, 0..=10 => per_earlier_party);
        fields_within!("house.momentum", momentum, MODIFIER => per_speed);
        for earned in momentum.per_use.values() {
            within(*earned, 0..=momentum.most, "house.momentum: per_use")?;
        }
        within(momentum.per_use[StructureKind::Rails], 0..=0, "house.momentum: per_use.rails")?;
        for head_start in momentum.with_three.values() {
            within(*head_start, 0..=momentum.most, "house.momentum: with_three")?;
        }
    }
    if let Some(setback) = &house.setback {
        fields_within!("house.setback", setback, MODIFIER => per_adaptability);
        let least = 1 + (Score::MOST * setback.per_adaptability).unsigned_abs();
        fields_within!("house.setback", setback, least..=Seat::DOOR => spaces);
    }
    for (format, info) in &house.formats {
        let subject = format!("house.formats.{}", <&str>::from(format));
        fields_within!(subject, info, 1..=4 => goal);
        fields_within!(subject, info, 0..=4 => pieces_out);
        fields_within!(subject, info, 1..=info.round_cap => typical_rounds);
    }
    Ok(())
}

fn check_tables(house: &House) -> Checked {
    let faces: Vec<_> = house.miscast.rows.iter().map(|(highest, _)| *highest).collect();
    let covers_d20 = faces.is_sorted_by(|a, b| a < b) && faces.last() == Some(&20);
    require(covers_d20 && faces[0] > 0, "house.miscast: rows", "must rise from 1 to 20")?;

    let calendar = &house.calendar;
    // The picture lays the days out in four sides of seven.
    fields_within!("house.calendar", calendar, 4..=28 => days);
    let weather = [&calendar.rain[..], &calendar.fog, &calendar.storm].concat();
    for day in weather.iter().chain(&calendar.supply) {
        within(*day, 1..=calendar.days, "house.calendar: a day")?;
    }
    require(all_differ(&weather), "house.calendar:", "a day may have only one kind of weather")?;

    let board = &house.board;
    let special = [&board.traps[..], &board.artillery, &board.stars, &[board.hoop]].concat();
    for offset in &special {
        within(*offset, 1..=Seat::QUARTER - 1, "house.board: a space")?;
    }
    require(all_differ(&special), "house.board:", "a space may be special in only one way")
}

fn check_spell(spell: Spell, info: &SpellInfo) -> Checked {
    let name = &info.name;
    check_text(&info.text, name)?;
    let rising = info.ranges.is_sorted_by(|a, b| a < b) && info.ranges.first() != Some(&0);
    require(rising && info.ranges.len() <= 10, name, "needs up to ten ranges that rise from 1")?;
    let is_aimed =
        !matches!(info.targets, Targets::Party | Targets::Own | Targets::Steps | Targets::Line);
    require(is_aimed != info.ranges.is_empty(), name, "needs ranges exactly if it is aimed")?;

    let DiceSpec { count, modifier, .. } = info.damage;
    let most = Few::<u8>::CAPACITY as u8;
    match spell.damage_kind() {
        DamageKind::None => require((count, modifier) == (0, 0), name, "deals no damage")?,
        DamageKind::Any => check_dice(info.damage, name)?,
        DamageKind::Fixed => {
            require(count == 0, name, "deals a fixed amount, and rolls no dice")?;
            check_dice(info.damage, name)?;
        }
        DamageKind::OneDie => {
            require((count, modifier) == (1, 0), name, "rolls one plain die for each dart")?;
            check_dice(info.damage, name)?;
        }
    }
    // A count of darts, turns or spaces must stay above 0 at the least Magic.
    let with_magic = 1 + Score::LEAST.unsigned_abs();
    let numbers = match spell.number_kind() {
        NumberKind::None => 0..=0,
        NumberKind::Plain => 1..=20,
        NumberKind::PlusMagic => with_magic..=20,
        NumberKind::Listed => 1..=most,
        NumberKind::ListedPlusMagic => with_magic..=most - Score::MOST.unsigned_abs(),
    };
    fields_within!(name, info, numbers => number);
    Ok(())
}

/// What a spell's function makes of the `damage` on its card.
enum DamageKind {
    None,
    Any,
    Fixed,
    OneDie,
}

/// What a spell's function makes of the `number` on its card.
enum NumberKind {
    None,
    Plain,
    PlusMagic,
    /// It counts targets or cards, which a choice lists in a [`Few`].
    Listed,
    ListedPlusMagic,
}

impl Spell {
    fn damage_kind(self) -> DamageKind {
        use Spell::*;
        match self {
            Fireball | Splash | VineWhip | WindCharge | HealingRemarks | Parasite | Revenge => {
                DamageKind::Any
            }
            MassHex | Bonfire => DamageKind::Fixed,
            MagicMissile => DamageKind::OneDie,
            _ => DamageKind::None,
        }
    }

    fn number_kind(self) -> NumberKind {
        use Spell::*;
        match self {
            WingsOfIcarus | ForcedPolymorph | Shield | Bonfire => NumberKind::Plain,
            SpellOfSpeed | SpecialBlessings | CurseOfTheInitiate | Terrify | Fauna
            | SummoningSimulacrum => NumberKind::PlusMagic,
            MassHex | MindReader => NumberKind::Listed,
            MagicMissile => NumberKind::ListedPlusMagic,
            _ => NumberKind::None,
        }
    }
}

fn check_weapons(content: &Content) -> Checked {
    for (weapon, info) in &content.weapons {
        let name = &info.name;
        check_dice(info.damage, name)?;
        fields_within!(name, info, COUNT => range);
        fields_within!(name, info, MODIFIER => stun);
        if weapon == Weapon::Stone {
            require(!info.melee && info.ammunition.is_none(), name, "is picked up and thrown")?;
        } else if let Some(ammunition) = info.ammunition {
            fields_within!(name, ammunition, COUNT => most supply);
            fields_within!(name, ammunition, 0..=ammunition.most => start);
        } else {
            require(info.melee && info.range == 1, name, "needs ammunition to reach beyond 1")?;
        }
    }
    Ok(())
}

fn check_classes(content: &Content) -> Checked {
    for (class, info) in &content.classes {
        let name = &info.name;
        check_text(&info.text, name)?;
        check_text(&info.pivotal.text, &info.pivotal.name)?;
        fields_within!(name, info, MODIFIER => accuracy armour);
        fields_within!(name, info, 1..=Focus::VARIANTS.len() => focuses);
        require(info.weapon != Weapon::Stone, name, "cannot carry a stone as its weapon")?;
        let knows_them = info.proficient.iter().all(|school| info.schools.contains(school));
        require(knows_them, name, "is proficient in a school that it does not know")?;
        if let Err(why) = info.ready_made(class).check_limits(&content.house, info) {
            require(false, format_args!("{name}'s ready-made party:"), why)?;
        }
    }
    Ok(())
}

fn check_structures(content: &Content) -> Checked {
    for (kind, info) in &content.structures {
        let name = &info.name;
        check_text(&info.text, name)?;
        fields_within!(name, info, COUNT => work);
        // Increased Fortitude with the least Engineering must leave it some HP.
        fields_within!(name, info, 1 + Score::LEAST.unsigned_abs()..=50 => hp);
        fields_within!(name, info, GOAL => armour_class);
        let strains = matches!(kind, StructureKind::HolyIdol | StructureKind::Teleporter);
        fields_within!(name, info, if strains { AMOUNT } else { 0..=0 } => annustar);
        let fires = matches!(kind, StructureKind::Cannon | StructureKind::Turret);
        require(
            fires == info.gun.is_some(),
            name,
            "has a gun exactly if it is a Cannon or Turret",
        )?;
        if let Some(gun) = info.gun {
            check_gun(gun, name)?;
        }
    }
    Ok(())
}

fn check_gun(gun: Gun, name: &str) -> Checked {
    fields_within!(name, gun, COUNT => range);
    fields_within!(name, gun, MODIFIER => accuracy stun);
    check_dice(gun.damage, name)
}

fn check_dice(dice: DiceSpec, subject: &str) -> Checked {
    let most = Few::<u8>::CAPACITY;
    let problem = format!("throws {dice}, but a throw has at most {most} dice");
    require(usize::from(dice.count) <= most, subject, problem)?;
    require(dice.count > 0 || dice.modifier > 0, subject, "needs dice or an amount")?;
    within(dice.most(), 1..=LARGEST_THROW, format_args!("{subject}: the highest throw"))
}

fn check_text(text: &str, name: &str) -> Checked {
    within(text.chars().count(), 1..=LONGEST_TEXT, format_args!("{name}: the length of its text"))
}

fn all_differ(numbers: &[u8]) -> bool {
    numbers.iter().enumerate().all(|(index, number)| !numbers[..index].contains(number))
}
