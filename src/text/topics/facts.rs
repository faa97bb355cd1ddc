//! Fills the `{key}` placeholders of a topic from the engine's data.

use strum::VariantArray;

use crate::rules::{
    Card, Class, CreatureKind, Feature, Format, Gun, Miscast, Part, Rules, Space, StructureKind,
    Weapon, Wind,
};
use crate::text::names::Named;
use crate::text::prose::{commas, count, list};
use crate::text::sheet::{self, format, score};
use crate::text::{Label, hand};

/// Replaces each `{key}` in a topic's text. An unknown key is left in, for a test to find.
pub(super) fn fill(rules: Rules, text: &str, topic: &str) -> String {
    let mut filled = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('{')
        && let Some((key, after)) = after.split_once('}')
    {
        filled += before;
        filled += &value(rules, key, topic).unwrap_or_else(|| format!("{{{key}}}"));
        rest = after;
    }
    filled + rest
}

fn value(rules: Rules, key: &str, topic: &str) -> Option<String> {
    macro_rules! numbers {
        ($table:expr, $prefix:literal: $($field:ident)+) => {$(
            if key == concat!($prefix, stringify!($field)) {
                return Some($table.$field.to_string());
            }
        )+};
    }
    numbers!(rules.house(), "":
        base_hp score_sum positive_score_sum cards_dealt base_hand pivotal_nights sixes_before_save
        sixes_goal star_goal trap_turns free_kick free_kick_in_strong_wind dodge_bonus taunt_range
        revive_range unconscious_turns wake_goal fire_turns wet_turns frog_move tank_hp fog_range
        relationship_start relationship_most exhaustion_most rizz_per_exhaustion hampered
        tank_shield hp_per_constitution);
    numbers!(rules.book(), "":
        prisoner_bonus trap_damage trap_goal fright_goal fright_range revive_goal shell critical
        spell_goal hack_range foreign_tongue rizz_goal rizz_up);
    numbers!(rules.house().breakers, "breakers.":
        ophanim_lead interruption_rounds shockwave_goal curse_turns);
    numbers!(rules.house().annustar, "annustar.": legendary summoning other meta_magic);

    numbers!(rules.house().drawing, "drawing.": duel_warp_round);
    if let Some(momentum) = &rules.house().momentum {
        numbers!(momentum, "momentum.": most start per_speed per_earlier_party per_spell per_fall);
    }
    if let Some(setback) = &rules.house().setback {
        numbers!(setback, "setback.": spaces per_adaptability);
    }

    let calendar = &rules.house().calendar;
    let spaces = |feature| list(Space::all().filter(|space| space.feature(rules) == Some(feature)));
    Some(match key {
        "facts" => facts(rules, Subject::named(topic)?),
        "annustar.limit" => rules.book().annustar_limit.to_string(),
        "goal.quick" => Format::Quick.info(rules).goal.to_string(),
        "goal.standard" => Format::Standard.info(rules).goal.to_string(),
        "goal.full" => Format::Full.info(rules).goal.to_string(),
        "deck" => rules.deck().count().to_string(),
        "miscasts" => d20_table(|face| miscast(rules, Miscast::rolled(rules, face))),
        "winds" => d20_table(|face| wind(Wind::rolled(face))),
        "days" => calendar.days.to_string(),
        "days.supply" => list(&calendar.supply),
        "days.rain" => list(&calendar.rain),
        "days.fog" => list(&calendar.fog),
        "days.storm" => list(&calendar.storm),
        "spaces.star" => spaces(Feature::Star),
        "spaces.trap" => spaces(Feature::Trap),
        "spaces.hoop" => spaces(Feature::Hoop),
        "spaces.artillery" => spaces(Feature::Artillery),
        "momentum.per_use" => {
            let earning = rules.house().momentum.as_ref()?.per_use.iter().filter(|(_, n)| **n > 0);
            commas(earning.map(|(kind, earned)| format!("{} {earned}", kind.name())))
        }
        "momentum.with_three" => {
            let seats = rules.house().momentum.as_ref()?.with_three.iter().filter(|(_, n)| **n > 0);
            list(seats.map(|(seat, more)| format!("{more} for {}", seat.name())))
        }
        "formats" => glossary(Format::VARIANTS, |one| format(rules, one)),
        "scores" => glossary(&Vec::from_iter(rules.scores()), |one| score(rules, one)),
        _ => return attribute(rules, key, topic),
    })
}

/// What each run of faces gives: "1 to 4: calm. 5 to 6: …".
fn d20_table(outcome: impl Fn(u8) -> String) -> String {
    let faces: Vec<_> = (1..=20).map(|face| (face, outcome(face))).collect();
    let rows = (faces.chunk_by(|a, b| a.1 == b.1))
        .map(|run| format!("{} to {}: {}.", run[0].0, run[run.len() - 1].0, run[0].1));
    rows.collect::<Vec<_>>().join(" ")
}

fn miscast(rules: Rules, miscast: Miscast) -> String {
    let table = &rules.house().miscast;
    match miscast {
        Miscast::Frog => format!("the caster is a frog for {}", count(table.frog_turns, "turn")),
        Miscast::Backlash => format!("the caster takes {}", table.backlash),
        Miscast::Stumble => "the caster falls prone".into(),
        Miscast::Fumble => "you discard a random card".into(),
        Miscast::Rift => format!("the Annustar takes {}", table.rift),
        Miscast::Harmless => "nothing".into(),
    }
}

fn wind(wind: Wind) -> String {
    match wind {
        Wind::Calm => "calm".into(),
        Wind::Light(toward) => format!("light {toward:?}").to_lowercase(),
        Wind::Strong(toward) => format!("strong {toward:?}").to_lowercase(),
    }
}

fn glossary<T: Copy>(all: &[T], describe: impl Fn(T) -> Label) -> String {
    let lines = all.iter().map(|one| describe(*one)).map(|l| format!("{}: {}", l.title, l.detail));
    lines.collect::<Vec<_>>().join("\n")
}

/// The thing in the game that a topic is named after.
#[derive(Clone, Copy)]
enum Subject {
    Card(Card),
    Class(Class),
    Weapon(Weapon),
    Structure(StructureKind),
    Creature(CreatureKind),
}

impl Subject {
    fn named(name: &str) -> Option<Self> {
        let mut all = (Card::all().map(|one| (one.name(), Self::Card(one))))
            .chain(Class::VARIANTS.iter().map(|&one| (one.name(), Self::Class(one))))
            .chain(Weapon::VARIANTS.iter().map(|&one| (one.name(), Self::Weapon(one))))
            .chain(StructureKind::VARIANTS.iter().map(|&one| (one.name(), Self::Structure(one))))
            .chain(CreatureKind::VARIANTS.iter().map(|&one| (one.name(), Self::Creature(one))));
        all.find(|(own, _)| *own == name).map(|(_, subject)| subject)
    }
}

/// A subject's attributes. The short text of a card or structure is left out: it mixes the book's
/// rules with house rules, and a topic must keep them apart.
fn facts(rules: Rules, subject: Subject) -> String {
    match subject {
        Subject::Card(card) => {
            format!("{}. {} in the deck.", hand::kind(rules, card), card.copies(rules))
        }
        Subject::Class(one) => class(rules, one),
        Subject::Weapon(one) => weapon(rules, one),
        Subject::Structure(kind) => structure(rules, kind),
        Subject::Creature(kind) => creature(rules, kind),
    }
}

/// One attribute of a topic's subject.
fn attribute(rules: Rules, key: &str, topic: &str) -> Option<String> {
    Some(match (Subject::named(topic)?, key) {
        (Subject::Card(card), "damage") => card.spell()?.info(rules).damage.to_string(),
        (Subject::Card(card), "number") => card.spell()?.info(rules).number.to_string(),
        (Subject::Class(class), "pivotal") => {
            let pivotal = &class.info(rules).pivotal;
            format!("{} (pivotal moment): {}", pivotal.name, pivotal.text)
        }
        (Subject::Weapon(weapon), _) => {
            let info = weapon.info(rules);
            match key {
                "damage" => info.damage.to_string(),
                "range" => info.range.to_string(),
                "stun" => format!("{:+}", info.stun),
                "shots.start" => info.ammunition?.start.to_string(),
                "shots.most" => info.ammunition?.most.to_string(),
                "shots.supply" => info.ammunition?.supply.to_string(),
                _ => return None,
            }
        }
        (Subject::Creature(kind), "lasts") => kind.info(rules).lasts.to_string(),
        _ => return None,
    })
}

fn class(rules: Rules, class: Class) -> String {
    let (info, party) = (class.info(rules), rules.ready_made(class));
    let mut ready_made = vec![sheet::scores(&party), party.perk.name().into()];
    if rules.has(Part::Structures) {
        ready_made.push(list(party.focuses.iter().map(Named::name)));
        ready_made.push(format!("speaks {}", party.language.name()));
    }
    format!(
        "{}\n{}, accuracy {:+}, armour {}.\nSpells: {}.\nReady-made party: {}.",
        info.text,
        info.weapon.name(),
        info.accuracy,
        info.armour,
        sheet::schools(rules, class),
        ready_made.join("; "),
    )
}

fn weapon(rules: Rules, weapon: Weapon) -> String {
    let info = weapon.info(rules);
    let mut parts = vec![format!(
        "{} + Attack damage, range {}, stun factor {:+}.",
        info.damage, info.range, info.stun
    )];
    let has_ammunition = rules.has(Part::Ammunition);
    let ammunition = info.ammunition.filter(|_| has_ammunition);
    parts.extend(ammunition.map(|shots| {
        let start = count(shots.start, "shot");
        format!("Starts with {start}, holds {}, and gains {} a supply.", shots.most, shots.supply)
    }));
    let traits = [
        (info.melee && ammunition.is_some(), "At range 1 it needs no ammunition."),
        (info.slow && has_ammunition, "Too slow for a double shot."),
        (info.pure, "Its damage is pure, so Shield fails against it."),
    ];
    parts.extend(traits.into_iter().filter(|(has, _)| *has).map(|(_, text)| text.into()));
    parts.join(" ")
}

fn structure(rules: Rules, kind: StructureKind) -> String {
    let info = kind.info(rules);
    let mut stats = vec![
        count(info.work, "work point"),
        format!("{} HP", info.hp),
        format!("armour class {}", info.armour_class),
    ];
    stats.extend(info.gun.map(gun));
    stats.extend((info.annustar > 0).then(|| format!("{} Annustar damage a use", info.annustar)));
    format!("{}.", commas(stats))
}

fn creature(rules: Rules, kind: CreatureKind) -> String {
    let info = kind.info(rules);
    format!(
        "{:?}, {} HP, armour class {}. Moves up to {}, then attacks: {}.",
        info.size,
        info.hp,
        info.armour_class,
        info.moves,
        gun(info.gun),
    )
}

fn gun(gun: Gun) -> String {
    let Gun { accuracy, range, damage, stun } = gun;
    format!("{damage} damage, accuracy {accuracy:+}, range {range}, stun factor {stun:+}")
}
