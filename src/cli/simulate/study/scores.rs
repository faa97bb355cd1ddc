//! What a point of each score is worth.
//!
//! Every party gets independent random scores, whatever the limits on building one. A score's
//! worth is then the slope of winning against it.

use enum_map::EnumMap;
use rand::RngExt;

use super::{Findings, Regression, findings};
use crate::cli::simulate::parallel::{Sum, sum_games};
use crate::cli::simulate::party::name;
use crate::cli::simulate::play::Setup;
use crate::rules::{Class, Score};

/// For each class and score, winning against that score.
#[derive(Default)]
pub(super) struct ScoreLines(pub EnumMap<Class, EnumMap<Score, Regression>>);

impl Sum for ScoreLines {
    fn add(&mut self, other: Self) {
        for (class, lines) in other.0 {
            lines.into_iter().for_each(|(score, line)| self.0[class][score].add(line));
        }
    }
}

pub(super) fn measure(setup: &Setup, games: u32) -> anyhow::Result<ScoreLines> {
    sum_games(games, |number, sums: &mut ScoreLines| {
        let (mut lineup, mut rng) = (setup.lineup(number), setup.game_rng(number));
        for sheet in &mut lineup.sheets {
            for score in setup.rules.scores() {
                sheet[score] = rng.random_range(Score::LEAST..=Score::MOST);
            }
        }
        let (mut run, _) = setup.start(&lineup, rng)?;
        let winner = run.finish()?;
        for seat in run.game.position().seats() {
            let sheet = run.game.position()[seat].sheet;
            for (score, value) in sheet.scores {
                sums.0[sheet.class][score].record(value.into(), f64::from(winner == Some(seat)));
            }
        }
        Ok(())
    })
}

pub(super) fn study(setup: &Setup, games: u32) -> anyhow::Result<Findings> {
    let ScoreLines(by_class) = measure(setup, games)?;
    let table = |lines: EnumMap<Score, Regression>| {
        findings(
            "A point of",
            setup.rules.scores().map(|it| (name(it), lines[it].slope())).collect(),
        )
    };
    let mut all = EnumMap::<Score, Regression>::default();
    for (score, line) in by_class.values().flatten() {
        all[score].add(*line);
    }
    let all = table(all);
    let classes: serde_json::Value =
        by_class.into_iter().map(|(class, lines)| (name(class), table(lines).json)).collect();
    Ok(Findings {
        json: serde_json::json!({ "scores": all.json, "scores_by_class": classes }),
        text: all.text,
    })
}
