//! How well the chance of winning foretells the winner.

use serde_json::json;

use super::Findings;
use crate::ai::win_chance::{self, Chances};
use crate::cli::simulate::parallel::{Sum, sum_games};
use crate::cli::simulate::play::Setup;
use crate::rules::{Event, Prompt, Seat};

/// The predictions of one kind, over many positions.
#[derive(Default, Clone, Copy)]
struct Accuracy {
    positions: f64,
    log_loss: f64,
    tenths: [Tenth; 10],
}

/// The predictions that fell in one tenth of the range.
#[derive(Default, Clone, Copy)]
struct Tenth {
    count: f64,
    predicted: f64,
    won: f64,
}

/// The ways to predict: the network without any hand and with the seat's own, and the baseline.
const KINDS: [&str; 3] = ["public", "own", "formula"];

impl Sum for [Accuracy; 3] {
    fn add(&mut self, other: Self) {
        for (sum, other) in self.iter_mut().zip(other) {
            sum.positions += other.positions;
            sum.log_loss += other.log_loss;
            for (sum, other) in sum.tenths.iter_mut().zip(other.tenths) {
                sum.count += other.count;
                sum.predicted += other.predicted;
                sum.won += other.won;
            }
        }
    }
}

impl Accuracy {
    fn record(&mut self, chances: Chances, winner: Seat) {
        self.positions += 1.0;
        self.log_loss -= f64::from(chances[winner] / chances.values().sum::<f32>()).ln();
        for (seat, chance) in chances.into_iter().filter(|(_, chance)| *chance > 0.0) {
            let tenth = &mut self.tenths[((chance * 10.0) as usize).min(9)];
            tenth.count += 1.0;
            tenth.predicted += f64::from(chance);
            tenth.won += f64::from(seat == winner);
        }
    }

    fn mean_log_loss(&self) -> f64 {
        self.log_loss / self.positions.max(1.0)
    }

    /// For each tenth, the real win rate less the predicted one, in points.
    fn errors(&self) -> [f64; 10] {
        self.tenths.map(|tenth| 100.0 * (tenth.won - tenth.predicted) / tenth.count.max(1.0))
    }
}

pub(super) fn study(setup: &Setup, games: u32) -> anyhow::Result<Findings> {
    let sums = sum_games(games, |number, sums| play(setup, number, sums))?;
    let mut lines =
        vec!["Log loss, and by tenth the real win rate less the predicted, in points".into()];
    let mut fields = serde_json::Map::new();
    for (kind, accuracy) in KINDS.into_iter().zip(sums) {
        let (log_loss, errors) = (accuracy.mean_log_loss(), accuracy.errors());
        let columns = errors.map(|error| format!("{error:>+6.1}")).concat();
        lines.push(format!("{kind:<8}{log_loss:>7.3} {columns}"));
        fields.insert(kind.into(), json!({ "log_loss": log_loss, "errors": errors }));
    }
    Ok(Findings { json: fields.into(), text: lines.join("\n") })
}

/// Predicts the winner as each turn begins.
fn play(setup: &Setup, number: u32, sums: &mut [Accuracy; 3]) -> anyhow::Result<()> {
    let (mut run, mut events) = setup.start(&setup.lineup(number), setup.game_rng(number))?;
    let mut predictions = Vec::new();
    while let Some(seat) = run.next_seat() {
        let game = &run.game;
        let has_begun = events.iter().any(|event| matches!(event, Event::TurnBegan { .. }));
        if has_begun && game.view(seat).prompt() == Some(Prompt::Turn) {
            let (mut own, mut formula) = (Chances::default(), Chances::default());
            for seat in game.position().seats() {
                own[seat] = win_chance::own(game.view(seat));
                formula[seat] = win_chance::by_formula(game, seat);
            }
            predictions.push([win_chance::public(game.position()), own, formula]);
        }
        events = run.play(seat)?;
    }
    let Some(winner) = run.game.position().winner() else { return Ok(()) };
    for kinds in predictions {
        sums.iter_mut().zip(kinds).for_each(|(sum, chances)| sum.record(chances, winner));
    }
    Ok(())
}
