//! What a review says of each player, on average. Luck should come to nothing, and better players'
//! choices should cost less.

use serde_json::json;

use super::{Effect, Findings};
use crate::cli::simulate::parallel::{Sum, sum_games};
use crate::cli::simulate::play::Setup;
use crate::review::{Change, Replay, Review};

/// For each entry of `--seats`, its luck and the cost of its choices.
type Totals = [[Samples; 2]; 4];

/// One figure for each game, in points.
#[derive(Default, Clone, Copy)]
struct Samples {
    count: f64,
    sum: f64,
    sum_of_squares: f64,
}

impl Samples {
    fn record(&mut self, points: f32) {
        let points = f64::from(points);
        self.add(Self { count: 1.0, sum: points, sum_of_squares: points * points });
    }

    fn add(&mut self, other: Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.sum_of_squares += other.sum_of_squares;
    }

    fn mean(self) -> Effect {
        let mean = self.sum / self.count;
        let variance = (self.sum_of_squares / self.count - mean * mean).max(0.0);
        Effect::new(mean / 100.0, variance / self.count / 10_000.0)
    }
}

impl Sum for Totals {
    fn add(&mut self, other: Self) {
        let pairs = self.iter_mut().flatten().zip(other.into_iter().flatten());
        pairs.for_each(|(sum, other)| sum.add(other));
    }
}

pub(super) fn study(setup: &Setup, games: u32) -> anyhow::Result<Findings> {
    let totals = sum_games(games, |number, totals| play(setup, number, totals))?;
    let mut lines =
        vec![format!("{:<12}{:>8}{:>8}{:>8}{:>8}", "Points", "Luck", "±95%", "Cost", "±95%")];
    let mut players = Vec::new();
    for (player, samples) in setup.players.iter().zip(totals) {
        let [luck, cost] = samples.map(Samples::mean);
        let columns = [luck, cost].map(|it| format!("{:>+8.1}{:>8.1}", it.points, it.margin));
        lines.push(format!("{player:<12}{}", columns.concat()));
        players.push(json!({ "player": player.to_string(), "luck": luck, "cost": cost }));
    }
    Ok(Findings { json: json!({ "players": players }), text: lines.join("\n") })
}

fn play(setup: &Setup, number: u32, totals: &mut Totals) -> anyhow::Result<()> {
    let (mut run, _) = setup.start(&setup.lineup(number), setup.game_rng(number))?;
    let mut replay = Replay { start: run.game.clone(), changes: Vec::new() };
    while let Some(seat) = run.next_seat() {
        let (before, choice) = (run.game.clone(), run.choose(seat));
        let events = run.apply(seat, choice)?;
        let (choice, after) = (Some((seat, choice)), run.game.clone());
        replay.changes.push(Change { before, choice, is_own: true, events, after });
    }
    let review = Review::of(&replay);
    for seat in run.game.position().seats() {
        let [luck, cost] = &mut totals[run.seated[seat]];
        luck.record(review.luck[seat]);
        cost.record(review.choices[seat].cost);
    }
    Ok(())
}
