use strum::VariantArray;
use toml::Value;

use super::Rules;
use super::load::{load, merged};
use crate::rules::{
    Card, Class, CreatureKind, Dice, DiceSpec, Format, Game, Orders, Policy, Position, Seat, Spell,
    StructureKind, Weapon,
};

fn every_edition() -> impl Iterator<Item = Rules> {
    Rules::all().chain([Rules::starter(), Rules::made_up()])
}

/// One line for each value under `path`, leaving out the wording of cards, which may be improved.
fn list_values(path: &str, value: &Value, lines: &mut String) {
    match value {
        Value::Table(table) => {
            for (key, inner) in table.iter().filter(|(key, _)| *key != "text") {
                list_values(&format!("{path}.{key}"), inner, lines);
            }
        }
        _ => *lines += &format!("{} = {value}\n", &path[1..]),
    }
}

#[test]
fn the_numbers_of_the_first_edition_are_frozen() {
    assert_frozen(merged(&[]).unwrap(), include_str!("frozen-1.txt"));
}

#[test]
fn the_changes_of_the_second_edition_are_frozen() {
    assert_frozen(super::SECOND_EDITION.parse().unwrap(), include_str!("frozen-2.txt"));
}

#[test]
fn the_changes_of_the_starter_rules_are_frozen() {
    assert_frozen(super::STARTER_CHANGES.parse().unwrap(), include_str!("frozen-starter.txt"));
}

fn assert_frozen(table: toml::Table, frozen: &str) {
    let mut lines = String::new();
    list_values("", &Value::Table(table), &mut lines);
    let advice = "live games use these numbers, so change them in a new edition";
    for (now, released) in lines.lines().zip(frozen.lines()) {
        assert_eq!(now, released, "{advice}");
    }
    assert_eq!(lines.lines().count(), frozen.lines().count(), "{advice}");
}

#[test]
fn editions_are_numbered_from_1_and_the_last_is_the_newest() {
    for (rules, number) in Rules::all().zip(1..) {
        assert_eq!((rules.edition(), Rules::of_edition(number)), (number, Ok(rules)));
    }
    assert_eq!(Rules::all().last(), Some(Rules::newest()));
    assert!(Rules::of_edition(0).is_err());
    assert!(Rules::of_edition(Rules::newest().edition() + 1).is_err());
}

#[test]
fn names_schools_and_targets_are_the_same_in_every_edition() {
    for rules in every_edition() {
        for &spell in Spell::VARIANTS {
            let (info, first) = (spell.info(rules), spell.info(Rules::first()));
            assert_eq!(info.name, first.name);
            assert_eq!((info.school, info.targets), (first.school, first.targets), "{spell:?}");
        }
        for (meta, info) in &rules.content().meta_magic {
            assert_eq!(info.name, Card::Meta(meta).name());
        }
        assert!(Class::VARIANTS.iter().all(|it| it.info(rules).name == it.name()));
        assert!(Weapon::VARIANTS.iter().all(|it| it.info(rules).name == it.name()));
        assert!(StructureKind::VARIANTS.iter().all(|it| it.info(rules).name == it.name()));
        assert!(CreatureKind::VARIANTS.iter().all(|it| it.info(rules).name == it.name()));
    }
}

#[test]
fn every_text_gives_the_numbers_that_the_engine_uses() {
    let says = |text: &str, number: &dyn ToString| {
        let mut words = text.split([' ', ',', '.', ':']).map(|w| w.trim_start_matches('+'));
        assert!(words.any(|word| word == number.to_string()), "{text}");
    };
    for rules in every_edition() {
        for spell in rules.content().spells.values() {
            if spell.number > 0 {
                says(&spell.text, &spell.number);
            }
            if spell.damage != DiceSpec::default() {
                says(&spell.text, &spell.damage);
            }
        }
        for structure in rules.content().structures.values() {
            if let Some(gun) = structure.gun {
                says(&structure.text, &gun.damage);
                says(&structure.text, &gun.range);
            }
        }
        let pivotal = |class: Class| &class.info(rules).pivotal.text;
        says(pivotal(Class::Soldier), &rules.house().second_wind);
        says(pivotal(Class::Witch), &rules.house().ill_omen);
        says(pivotal(Class::Engineer), &rules.house().breakthrough);
    }
}

#[test]
fn content_that_the_engine_cannot_honour_is_refused_by_name() {
    for (change, reason) in [
        ("spells.fireball.damage = '6d4'", "Fireball throws 6d4, but a throw has at most 5 dice"),
        ("weapons.longbow.damage = '5d20'", "Longbow: the highest throw is 100"),
        ("spells.splash.damage = '0'", "Splash needs dice or an amount"),
        ("spells.terrify.damage = '1d4'", "Terrify deals no damage"),
        ("spells.bonfire.damage = '1d4'", "Bonfire deals a fixed amount"),
        ("spells.magic-missile.damage = '1d4+1'", "Magic Missile rolls one plain die"),
        ("spells.magic-missile.number = 4", "Magic Missile: number is 4"),
        ("spells.magic-missile.number = 2", "Magic Missile: number is 2"),
        ("spells.mind-reader.number = 6", "Mind Reader: number is 6"),
        ("spells.double-step.number = 2", "Double Step: number is 2"),
        ("spells.fireball.ranges = []", "Fireball needs ranges"),
        ("spells.fireball.ranges = [4, 3]", "ranges that rise"),
        ("spells.fireball.text = ''", "Fireball: the length of its text is 0"),
        ("weapons.longsword.range = 2", "Longsword needs ammunition"),
        ("weapons.spear.ammunition.start = 3", "Spear: start is 3"),
        ("structures.turret.gun.range = 0", "Turret: range is 0"),
        ("structures.rails.gun = { accuracy = 0, range = 1, damage = '1' }", "Rails has a gun"),
        ("structures.cannon.annustar = 1", "Cannon: annustar is 1"),
        ("creatures.zombie.lasts = 0", "Zombie: lasts is 0"),
        ("classes.archer.proficient = ['hex']", "Archer is proficient"),
        ("classes.archer.party.scores.magic = 2", "Archer's ready-made party"),
        ("house.base_hp = 4", "base_hp is 4"),
        ("house.cards_dealt = 4", "cards_dealt is 4"),
        ("house.formats.quick.goal = 5", "quick: goal is 5"),
        ("house.calendar.days = 0", "days is 0"),
        ("house.calendar.supply = [29]", "a day is 29"),
        ("house.calendar.fog = [4]", "only one kind of weather"),
        ("house.board.stars = [2]", "special in only one way"),
        ("house.miscast.rows = [[19, 'frog']]", "must rise from 1 to 20"),
        ("house.left_out = ['night']", "needs the night to bring ammunition"),
        ("house.base_hpp = 12", "unknown field `base_hpp`"),
    ] {
        let error = load(&[change]).expect_err(change).to_string();
        assert!(error.contains(reason), "{change}: {error}");
    }
}

fn opening(rules: Rules) -> Position {
    let parties = [Seat::Red, Seat::Yellow].map(|seat| (seat, rules.ready_made(Class::Archer)));
    Position::opening_with_rules(rules, Format::Quick, &parties)
}

#[test]
fn a_position_is_stored_with_its_edition_and_without_one_is_of_the_first() {
    for (rules, stored) in [(Rules::first(), "null"), (Rules::made_up(), r#"{"edition":999}"#)] {
        let json = serde_json::to_value(opening(rules)).unwrap();
        assert_eq!(json["rules"].to_string(), stored);
        assert_eq!(serde_json::from_value::<Position>(json).unwrap().rules(), rules);
    }
}

#[test]
fn rules_that_this_version_lacks_are_never_read_as_others() {
    for stored in [r#"{"edition":998}"#, r#"{"edition":1,"variant":"new"}"#, "{}"] {
        assert!(serde_json::from_str::<Rules>(stored).is_err(), "{stored}");
    }
}

#[test]
fn a_game_begins_with_the_numbers_of_its_own_edition() {
    let facts = |rules| {
        let position = opening(rules);
        let red = &position[Seat::Red];
        (red.hp, red.ammunition, position.defence(Seat::Red), position.on_pathway().count())
    };
    assert_eq!(facts(Rules::first()), (12, 5, 4, 4));
    assert_eq!(facts(Rules::made_up()), (31, 9, 3, 6));
}

#[test]
fn random_games_under_other_numbers_end_and_keep_to_them() {
    let rules = Rules::made_up();
    for seed in 0..20 {
        let classes = Class::VARIANTS.iter().cycle().skip(seed as usize).take(4);
        let sheets: Vec<_> = classes.map(|class| rules.ready_made(*class)).collect();
        let (mut game, _) =
            Game::with_rules(rules, Format::Quick, &sheets, Dice::seeded(seed)).unwrap();
        Seat::ALL.into_iter().for_each(|seat| *game.orders_mut(seat) = Orders::all(Policy::Ask));
        let (mut picks, mut list) = (Dice::seeded(seed), Vec::new());
        while let Some((seat, _)) = game.waiting().next() {
            game.apply_picked(seat, &mut list, |_, choices| picks.below(choices.len())).unwrap();
            let position = game.position();
            assert!(position.annustar <= 13 && position.day <= 20, "seed {seed}");
            assert!(position[seat].exhaustion <= 2 && position[seat].tank.hp <= 4, "seed {seed}");
        }
        let position = game.position();
        assert_eq!(position[position.winner().unwrap()].home(), 2, "seed {seed}");
        let held: usize = Seat::ALL.map(|seat| game.view(seat).hand().len()).iter().sum();
        assert_eq!(game.deck().len() + game.discards().len() + held, 100, "seed {seed}");
    }
}
