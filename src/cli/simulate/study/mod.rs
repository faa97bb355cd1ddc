//! `--study`: experiments that measure what one part of the game is worth.

mod cards;
mod chance;
mod party;
mod review;
mod scores;

use serde::Serialize;

use super::play::Setup;
use super::rate::Z_95;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Study {
    /// What drawing each card adds to a player's win rate
    Cards,
    /// What a point of each score adds to it
    Scores,
    /// A search for the strongest legal party. It plays about nine times --games
    Party,
    /// How well the chance of winning foretells the winner
    Chance,
    /// Each player's mean luck and cost of choices, as a review finds them
    Review,
}

/// What a study found: one object for `--json`, and the same as text.
pub(super) struct Findings {
    pub json: serde_json::Value,
    pub text: String,
}

impl Study {
    pub fn run(self, setup: &Setup, games: u32) -> anyhow::Result<Findings> {
        match self {
            Self::Cards => cards::study(setup, games),
            Self::Scores => scores::study(setup, games),
            Self::Party => party::study(setup, games),
            Self::Chance => chance::study(setup, games),
            Self::Review => review::study(setup, games),
        }
    }
}

/// An effect on a win rate, in percentage points.
#[derive(Debug, Clone, Copy, Serialize)]
struct Effect {
    points: f64,
    /// Half the width of its 95% confidence interval.
    margin: f64,
}

impl Effect {
    /// From an effect and its variance, both as fractions of 1.
    fn new(effect: f64, variance: f64) -> Self {
        Self { points: 100.0 * effect, margin: 100.0 * Z_95 * variance.sqrt() }
    }

    fn is_measurably_good(self) -> bool {
        self.points > self.margin
    }
}

/// Named effects as a table, the greatest first, and as an object.
fn findings(heading: &str, mut effects: Vec<(String, Effect)>) -> Findings {
    effects.sort_by(|a, b| b.1.points.total_cmp(&a.1.points));
    let mut lines = vec![format!("{heading:<28}{:>8}{:>8}", "Points", "±95%")];
    for (name, Effect { points, margin }) in &effects {
        lines.push(format!("{name:<28}{points:>+8.2}{margin:>8.2}"));
    }
    let fields = effects.into_iter().map(|(name, effect)| (name, serde_json::json!(effect)));
    Findings { json: fields.collect(), text: lines.join("\n") }
}

/// The least-squares line through some points, kept as sums.
#[derive(Debug, Clone, Copy, Default)]
struct Regression {
    count: f64,
    x: f64,
    y: f64,
    xx: f64,
    xy: f64,
    yy: f64,
}

impl Regression {
    fn record(&mut self, x: f64, y: f64) {
        self.add(Self { count: 1.0, x, y, xx: x * x, xy: x * y, yy: y * y });
    }

    fn add(&mut self, other: Self) {
        self.count += other.count;
        self.x += other.x;
        self.y += other.y;
        self.xx += other.xx;
        self.xy += other.xy;
        self.yy += other.yy;
    }

    /// What one more of `x` adds to `y`. With too few points to tell, it is 0 give or take all.
    fn slope(self) -> Effect {
        let Self { count, x, y, xx, xy, yy } = self;
        let spread = xx - x * x / count;
        if count < 3.0 || spread <= 0.0 {
            return Effect { points: 0.0, margin: 100.0 };
        }
        let slope = (xy - x * y / count) / spread;
        let unexplained = (yy - y * y / count - slope * slope * spread).max(0.0);
        Effect::new(slope, unexplained / (count - 2.0) / spread)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slope_and_its_margin_are_those_of_least_squares() {
        // The means are 0.25 and 0.75, and the pooled variance is 1.5 / 6.
        let mut line = Regression::default();
        for (x, wins) in [(0.0, [0.0, 0.0, 0.0, 1.0]), (1.0, [1.0, 1.0, 1.0, 0.0])] {
            wins.into_iter().for_each(|won| line.record(x, won));
        }
        let Effect { points, margin } = line.slope();
        assert_eq!(format!("{points:.1} {margin:.1}"), "50.0 69.3");
        assert!(!Regression::default().slope().is_measurably_good());
    }
}
