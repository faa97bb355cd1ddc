//! A search for the strongest legal party, against ready-made ones.
//!
//! The study of scores suggests candidates for each class. They then play in rounds, and the worse
//! half drops out after each (successive halving). The last one's win rate is measured afresh, as
//! the games that picked it flatter it.

use enum_map::EnumMap;
use rand::RngExt;
use rand::seq::IndexedRandom;
use strum::VariantArray;

use super::{Effect, Findings, scores};
use crate::cli::simulate::parallel::{Sum, sum_games};
use crate::cli::simulate::party;
use crate::cli::simulate::play::Setup;
use crate::cli::simulate::rate::Rate;
use crate::cli::simulate::report::{interval, percent};
use crate::rules::{Focus, Rules, Score, Sheet};

/// The candidates that are made for each class, beside its ready-made party.
const CANDIDATES: usize = 12;

pub(super) fn study(setup: &Setup, games: u32) -> anyhow::Result<Findings> {
    let mut candidates: Vec<_> =
        candidates(setup, games)?.into_iter().map(|sheet| (sheet, Rate::default())).collect();
    let mut seed = setup.seed;
    let mut next_seed = || {
        seed = seed.wrapping_add(1);
        seed
    };
    while candidates.len() > 1 {
        // The candidates of one round all get the same dice.
        let (seed, each) = (next_seed(), games.div_ceil(candidates.len() as u32));
        for (sheet, rate) in &mut candidates {
            rate.add(win_rate(setup, *sheet, seed, each)?);
        }
        candidates.sort_by(|a, b| b.1.fraction().total_cmp(&a.1.fraction()));
        candidates.truncate(candidates.len().div_ceil(2));
    }
    let (best, _) = candidates[0];
    let rate = win_rate(setup, best, next_seed(), games)?;
    let party = party::write(&best);
    Ok(Findings {
        json: serde_json::json!({ "party": party, "win_rate": rate.fraction() }),
        text: format!(
            "The best party found is {party}.\nIt wins {} of {games} fresh games ({}).",
            percent(rate.fraction()),
            interval(rate)
        ),
    })
}

/// Each class's ready-made party, and its best parties for several guesses at what each score is
/// worth, within the margins that were measured.
fn candidates(setup: &Setup, games: u32) -> anyhow::Result<Vec<Sheet>> {
    let (rules, mut rng) = (setup.rules, setup.game_rng(0));
    let perks: Vec<_> = rules.perks().collect();
    let mut sheets = Vec::new();
    for (class, lines) in scores::measure(setup, games)?.0 {
        let ready_made = rules.ready_made(class);
        sheets.push(ready_made);
        for nth in 0..CANDIDATES {
            let worths = lines.map(|_, line| {
                let Effect { points, margin } = line.slope();
                points + margin * rng.random_range(-0.5..0.5)
            });
            let mut sheet = with_best_scores(rules, ready_made, worths);
            sheet.perk = perks[nth % perks.len()];
            if nth >= CANDIDATES / 2 {
                let most = class.info(rules).focuses;
                sheet.focuses = Focus::VARIANTS.sample(&mut rng, most).copied().collect();
            }
            if !sheets.contains(&sheet) {
                sheets.push(sheet);
            }
        }
    }
    Ok(sheets)
}

/// Moves one point at a time for as long as that leaves `sheet` legal and worth more.
fn with_best_scores(rules: Rules, mut sheet: Sheet, worths: EnumMap<Score, f64>) -> Sheet {
    let worth = |sheet: &Sheet| -> f64 {
        worths.iter().map(|(score, worth)| worth * f64::from(sheet[score])).sum()
    };
    let score_or_none = || Score::VARIANTS.iter().copied().map(Some).chain([None]);
    loop {
        let moves = score_or_none().flat_map(|up| score_or_none().map(move |down| (up, down)));
        let changed = moves.map(|(up, down)| {
            let mut next = sheet;
            up.into_iter().for_each(|score| next[score] += 1);
            down.into_iter().for_each(|score| next[score] -= 1);
            next
        });
        let legal = changed.filter(|next| rules.check(next).is_ok());
        match legal.max_by(|a, b| worth(a).total_cmp(&worth(b))) {
            Some(next) if worth(&next) > worth(&sheet) => sheet = next,
            _ => return sheet,
        }
    }
}

fn win_rate(setup: &Setup, sheet: Sheet, seed: u64, games: u32) -> anyhow::Result<Rate> {
    let setup = Setup { first_party: Some(sheet), seed, ..setup.clone() };
    sum_games(games, |number, rate: &mut Rate| {
        let (mut run, _) = setup.start(&setup.lineup(number), setup.game_rng(number))?;
        let winner = run.finish()?;
        rate.record(winner.is_some_and(|seat| run.seated[seat] == 0));
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Class;

    #[test]
    fn the_best_scores_fill_the_limits_from_the_least_useful() {
        let rules = Rules::first();
        let worths = EnumMap::from_array([10.0, 9.0, 8.0, 7.0, 6.0, 5.0, 4.0, 3.0, 2.0, 1.0]);
        let sheet = with_best_scores(rules, rules.ready_made(Class::Druid), worths);
        assert_eq!(sheet.scores.into_array(), [2, 2, 2, 0, 0, 0, 0, 0, -1, -2]);
    }
}
