//! The engine's data, as it is set into the topics.

use strum::VariantArray;

use crate::rules::{
    Card, Class, CreatureKind, Feature, Focus, Format, Gun, Miscast, Perk, Rules, Score, Space,
    StructureKind, Weapon, Wind,
};
use crate::text::names::Named;
use crate::text::prose::{commas, count, list};
use crate::text::sheet::{self, focus, format, perk, score};
use crate::text::{Label, hand};

/// Replaces each `{key}` in a topic's text. One that means nothing stays, for a test to find.
pub(super) fn fill(rules: Rules, text: &str, topic: &str) -> String {
    let mut parts = text.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let replaced =
            part.split_once('}').and_then(|(key, rest)| Some(value(rules, key, topic)? + rest));
        filled += &replaced.unwrap_or_else(|| format!("{{{part}"));
    }
    filled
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

    let calendar = &rules.house().calendar;
    let spaces = |feature| list(Space::all().filter(|space| space.feature(rules) == Some(feature)));
    Some(match key {
        "facts" => return facts(rules, topic),
        "annustar.limit" => rules.book().annustar_limit.to_string(),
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
        "formats" => glossary(Format::VARIANTS, |one| format(rules, one)),
        "scores" => glossary(Score::VARIANTS, |one| score(rules, one)),
        "focuses" => glossary(Focus::VARIANTS, focus),
        _ => return None,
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

/// The data of whatever has this name.
fn facts(rules: Rules, name: &str) -> Option<String> {
    fn among<T: VariantArray + Copy>(is: impl Fn(T) -> bool) -> Option<T> {
        T::VARIANTS.iter().copied().find(|one| is(*one))
    }
    (Card::all().find(|one| one.name() == name).map(|one| card(rules, one)))
        .or_else(|| among(|one: Class| one.name() == name).map(|one| class(rules, one)))
        .or_else(|| among(|one: Weapon| one.name() == name).map(|one| weapon(rules, one)))
        .or_else(|| among(|one: StructureKind| one.name() == name).map(|one| structure(rules, one)))
        .or_else(|| among(|one: CreatureKind| one.name() == name).map(|one| creature(rules, one)))
        .or_else(|| among(|one: Perk| one.name() == name).map(|one| perk(one).detail))
}

fn card(rules: Rules, card: Card) -> String {
    let aim = (card.spell().map(|spell| spell.info(rules)))
        .filter(|info| !info.ranges.is_empty())
        .map_or_else(String::new, |info| format!(" Aim at any {}.", hand::target(info.targets)));
    format!(
        "{}.{aim} {} in the deck.\n{}",
        hand::kind(rules, card),
        card.copies(rules),
        rules.card_text(card)
    )
}

fn class(rules: Rules, class: Class) -> String {
    let (info, party) = (class.info(rules), rules.ready_made(class));
    format!(
        "{}\n{}, accuracy {:+}, armour {}.\nSpells: {}.\n{} (pivotal moment): {}\n\
         Ready-made party: {}; {}; {}; speaks {}.",
        info.text,
        info.weapon.name(),
        info.accuracy,
        info.armour,
        sheet::schools(rules, class),
        info.pivotal.name,
        info.pivotal.text,
        sheet::scores(&party),
        party.perk.name(),
        list(party.focuses.iter().map(Named::name)),
        party.language.name(),
    )
}

fn weapon(rules: Rules, weapon: Weapon) -> String {
    let info = weapon.info(rules);
    let mut parts = vec![format!(
        "{} + Attack damage, range {}, stun factor {:+}.",
        info.damage, info.range, info.stun
    )];
    parts.extend(info.ammunition.map(|shots| {
        let start = count(shots.start, "shot");
        format!("Starts with {start}, holds {}, and gains {} a supply.", shots.most, shots.supply)
    }));
    let traits = [
        (info.melee && info.ammunition.is_some(), "At range 1 it needs no ammunition."),
        (info.slow, "Too slow for a double shot."),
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
    format!("{}.\n{}", commas(stats), info.text)
}

fn creature(rules: Rules, kind: CreatureKind) -> String {
    let info = kind.info(rules);
    let (origin, unit) = match kind {
        CreatureKind::PhantomKing => ("Summoned by a spell", "turn"),
        CreatureKind::Zombie | CreatureKind::Ophanim => ("Let in by a Breaker", "night"),
    };
    format!(
        "{origin}, for {}. {:?}, {} HP, armour class {}. Moves up to {}, then attacks: {}.",
        count(info.lasts, unit),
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
