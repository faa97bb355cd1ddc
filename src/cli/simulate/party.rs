//! A party as `--first-party` writes it: `druid,constitution=2,luck=2,engineering=-2,athletic`.

use anyhow::{Context, bail, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::rules::{Class, Focus, Perk, Rules, Score, Sheet};

/// Reads a class, then any scores, a perk and focuses. Scores that are not named are 0, and a perk
/// or focuses that are not named are the ready-made party's.
pub(super) fn parse(rules: Rules, text: &str) -> anyhow::Result<Sheet> {
    let mut parts = text.split(',').map(str::trim).filter(|part| !part.is_empty());
    let first = parts.next().unwrap_or_default();
    let class: Class = named(first).with_context(|| format!("`{first}` is not a class"))?;
    let mut sheet = Sheet { scores: Default::default(), ..rules.ready_made(class) };
    let (mut scores, mut focuses) = (Vec::new(), Vec::new());
    for part in parts {
        if let Some((name, value)) = part.split_once('=') {
            let (name, value) = (name.trim(), value.trim());
            let score: Score = named(name).with_context(|| format!("`{name}` is not a score"))?;
            ensure!(!scores.contains(&score), "{name} is given twice");
            scores.push(score);
            sheet[score] = value.parse().with_context(|| format!("`{value}` is not a number"))?;
        } else if let Some(perk) = named::<Perk>(part) {
            sheet.perk = perk;
        } else if let Some(focus) = named::<Focus>(part) {
            focuses.push(focus);
        } else {
            bail!("`{part}` is not a perk, a focus or a score such as luck=2");
        }
    }
    if !focuses.is_empty() {
        sheet.focuses = focuses.into_iter().collect();
    }
    rules.check(&sheet)?;
    Ok(sheet)
}

/// The text that [`parse`] reads as `sheet`.
pub(super) fn write(sheet: &Sheet) -> String {
    let mut parts = vec![name(sheet.class)];
    let scores = sheet.scores.iter().filter(|(_, value)| **value != 0);
    parts.extend(scores.map(|(score, value)| format!("{}={value}", name(score))));
    parts.push(name(sheet.perk));
    parts.extend(sheet.focuses.iter().map(name));
    parts.join(",")
}

/// A variant's serialized name, which is in kebab case.
pub(super) fn name(variant: impl Serialize) -> String {
    match serde_json::to_value(variant) {
        Ok(Value::String(name)) => name,
        _ => String::new(),
    }
}

fn named<T: DeserializeOwned>(name: &str) -> Option<T> {
    serde_json::from_value(name.to_lowercase().replace([' ', '_'], "-").into()).ok()
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn scores_that_are_not_named_are_0() {
        let sheet =
            parse(Rules::first(), "Druid, constitution=2,luck=+2,engineering = -2").unwrap();
        assert_eq!(sheet.class, Class::Druid);
        assert_eq!(sheet.scores.into_array(), [0, 2, 0, 0, 0, 0, -2, 2, 0, 0]);
    }

    #[test]
    fn a_written_party_reads_back() {
        let rules = Rules::newest();
        for sheet in Class::VARIANTS.iter().map(|class| rules.ready_made(*class)) {
            assert_eq!(parse(rules, &write(&sheet)).unwrap(), sheet);
        }
    }

    #[test]
    fn a_mistake_is_named() {
        for (text, cause) in [
            ("bard", "`bard` is not a class"),
            ("druid,charm=1", "`charm` is not a score"),
            ("druid,luck=two", "`two` is not a number"),
            ("druid,luck=1,luck=2", "luck is given twice"),
            ("druid,luck", "`luck` is not a perk"),
            ("druid,luck=3", "from -2 to +2"),
            ("druid,luck=2,magic=2", "add up to +4"),
        ] {
            let error = parse(Rules::first(), text).unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
