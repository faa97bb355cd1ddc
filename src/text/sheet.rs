//! What is chosen before a game: a party's sheet, and the format.

use strum::VariantArray;

use super::Label;
use super::names::Named;
use super::prose::{commas, count, list};
use crate::rules::{Class, Focus, Format, Part, Perk, Rules, Score, Sheet, Weapon};

/// A party's sheet, a line for each part.
pub(crate) fn sheet(rules: Rules, sheet: &Sheet) -> Vec<String> {
    let class = sheet.class.info(rules);
    let perk = perk(sheet.perk);
    let mut lines = vec![
        format!("{}: {}", class.name, class.text),
        format!(
            "{} HP, Offence {:+}, Defence {:+}, holds {}",
            rules.max_hp(sheet),
            rules.offence(sheet),
            rules.defence(sheet),
            count(rules.hand_limit(sheet), "card"),
        ),
        format!("Scores: {}", scores(sheet)),
        format!(
            "{}: {}",
            class.weapon.name(),
            weapon(rules, class.weapon, sheet.scores[Score::Attack])
        ),
        format!("Spells: {}", schools(rules, sheet.class)),
    ];
    if rules.has(Part::PivotalMoments) {
        lines.push(format!("{} (pivotal moment): {}", class.pivotal.name, class.pivotal.text));
    }
    lines.push(format!("{} (perk): {}", perk.title, perk.detail));
    if rules.has(Part::Structures) {
        lines.push(format!("Engineering focus: {}", list(sheet.focuses.iter().map(Named::name))));
        lines.push(format!("Language: {}", sheet.language.name()));
    }
    lines
}

pub(super) fn scores(sheet: &Sheet) -> String {
    let mut notable: Vec<_> = sheet.scores.iter().filter(|(_, value)| **value != 0).collect();
    if notable.is_empty() {
        return "all 0".into();
    }
    notable.sort_by_key(|(_, value)| -**value);
    commas(notable.into_iter().map(|(score, value)| format!("{} {value:+}", score.name())))
}

fn weapon(rules: Rules, weapon: Weapon, attack: i8) -> String {
    let info = weapon.info(rules);
    let reach = match info.ammunition {
        Some(_) if info.melee => format!("up close, or thrown up to {}", info.range),
        Some(_) => format!("range {}", info.range),
        None => "up close".into(),
    };
    format!("{} damage, {reach}", info.damage.plus(attack))
}

pub(super) fn schools(rules: Rules, class: Class) -> String {
    let own =
        class.info(rules).schools.iter().map(|&school| match rules.is_proficient(class, school) {
            true => format!("{} (also as a bonus action)", school.name()),
            false => school.name().into(),
        });
    list(own.chain(["Legendary".into(), "Reaction".into()]))
}

/// A perk's name, and what it does.
pub(crate) fn perk(perk: Perk) -> Label {
    let detail = match perk {
        Perk::Overtime => "After building, your bonus action can add 1 more work point.",
        Perk::Athletic => "Your reaction can retake a missed free kick.",
        Perk::MagicMind => "Psychic spells use your Intelligence in place of your Magic.",
    };
    Label::new(perk.name(), detail)
}

/// An engineering focus's name, and what it does.
pub(crate) fn focus(focus: Focus) -> Label {
    let detail = match focus {
        Focus::IncreasedArmor => "Adds your Engineering to your structures' armour class.",
        Focus::IncreasedEffectiveness => "Adds your Engineering to what each structure does.",
        Focus::IncreasedFortitude => "Adds your Engineering to your structures' HP.",
    };
    Label::new(focus.name(), detail)
}

/// A score's name, and what it is for.
pub(crate) fn score(rules: Rules, score: Score) -> Label {
    let (has_momentum, has_setback) =
        (rules.house().momentum.is_some(), rules.house().setback.is_some());
    let detail = match score {
        Score::Speed if has_momentum => {
            "More momentum at the start. Helps you slip tackles and ambush on stars."
        }
        Score::Engineering if has_momentum => {
            "More momentum from each use of a structure. Improves your trap, and resists hacking."
        }
        Score::Neuroticism if has_momentum => {
            "More momentum when your piece is knocked out. Resists fright, and revives teammates."
        }
        Score::Adaptability if has_setback => {
            "Keeps you out of prison, and a piece that fails to wake loses less ground."
        }
        Score::Intelligence if !rules.has(Part::Night) => {
            "A larger hand, and better complex ambushes and taunts."
        }
        Score::Luck if !rules.has(Part::Night) => "Helps free kicks, and waking up.",
        Score::Attack => "Adds to weapon and punch damage, and to shoves, grapples and tackles.",
        Score::Constitution => &format!(
            "Each point is {} HP. Resists stuns, frogs and psychic spells.",
            rules.house().hp_per_constitution
        ),
        Score::Speed => "Helps you go first, slip tackles, keep a run of 6s and ambush on stars.",
        Score::Magic => "Makes spells stronger and harder to resist, and lets them reach further.",
        Score::Dexterity => "Adds to Offence and Defence, and resists traps, shoves and grapples.",
        Score::Intelligence => {
            "A larger hand, better complex ambushes, taunts and hacks, and companions come easier."
        }
        Score::Engineering => "Improves your structures and your trap, and resists hacking.",
        Score::Luck => "Helps free kicks, waking up and standing firm in a shockwave.",
        Score::Neuroticism => "Resists fright and taunts, and revives teammates.",
        Score::Adaptability => "Resists complex ambushes, and so keeps you out of prison.",
    };
    Label::new(score.name(), detail)
}

/// A format's name, and how it is won.
pub(crate) fn format(rules: Rules, format: Format) -> Label {
    let info = format.info(rules);
    let start = match info.pieces_out {
        0 => "Every piece begins in the yard.",
        1 => "One piece begins on the pathway.",
        2 => "Two pieces begin on the pathway.",
        3 => "Three pieces begin on the pathway.",
        4.. => "Every piece begins on the pathway.",
    };
    let goal = count(info.goal, "piece");
    Label::new(format.name(), format!("{start} The first to bring {goal} home wins."))
}

/// A warning if `sheet` is much weaker than its class's ready-made party, with the likeliest cure.
pub(crate) fn weak_party_warning(rules: Rules, sheet: &Sheet) -> Option<String> {
    /// In points of win rate, where a fair share among four is 25.
    const MUCH_WEAKER: f32 = 5.0;
    let ready_made = rules.ready_made(sheet.class);
    let loss = |score: Score| {
        let worth = rules.house().score_worth.get(&score).copied().unwrap_or(0.0);
        worth * f32::from(ready_made[score] - sheet[score])
    };
    let scores = Score::VARIANTS.iter().copied();
    let worst = scores.clone().max_by(|a, b| loss(*a).total_cmp(&loss(*b)))?;
    (scores.map(loss).sum::<f32>() >= MUCH_WEAKER).then(|| {
        format!(
            "This party is much weaker than the ready-made {}, judging by games between \
             computers. More {} would help most.",
            sheet.class.name(),
            worst.name(),
        )
    })
}
