//! The sums over many games. They are whole numbers, so the order of adding makes no difference.

use std::collections::BTreeMap;

use enum_map::EnumMap;

use super::play::Outcome;
use super::usage::{Usage, add};
use crate::rules::Class;

/// The standard deviations that hold 95% of a normal distribution.
const Z_95: f64 = 1.96;

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Totals {
    pub games: u64,
    pub decisions: u64,
    /// By entry of `--seats`.
    pub wins: [u64; 4],
    /// By place in the turn order.
    pub place_wins: [u64; 4],
    pub class_wins: EnumMap<Class, u64>,
    /// The finished games that each class was in.
    pub class_games: EnumMap<Class, u64>,
    /// The games in which a structure was completed.
    pub games_with_structure: u64,
    pub usage: Usage,
    /// How many games were finished in each round.
    lengths: BTreeMap<u16, u64>,
}

impl Totals {
    pub fn add(&mut self, outcome: &Outcome) {
        self.games += 1;
        self.decisions += outcome.decisions;
        self.usage.add(&outcome.usage);
        self.games_with_structure += u64::from(outcome.usage.structures() > 0);
        if let Some(winner) = outcome.winner {
            self.wins[winner.player] += 1;
            self.place_wins[winner.place] += 1;
            self.class_wins[winner.class] += 1;
            outcome.classes.iter().for_each(|class| self.class_games[*class] += 1);
            *self.lengths.entry(outcome.rounds).or_default() += 1;
        }
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.games += other.games;
        self.decisions += other.decisions;
        self.usage.add(&other.usage);
        self.games_with_structure += other.games_with_structure;
        self.wins = std::array::from_fn(|entry| self.wins[entry] + other.wins[entry]);
        self.place_wins =
            std::array::from_fn(|place| self.place_wins[place] + other.place_wins[place]);
        add(&mut self.class_wins, &other.class_wins);
        add(&mut self.class_games, &other.class_games);
        for (rounds, games) in other.lengths {
            *self.lengths.entry(rounds).or_default() += games;
        }
        self
    }

    pub fn finished(&self) -> u64 {
        self.lengths.values().sum()
    }

    /// The fewest rounds within which so many percent of the finished games ended, or 0.
    pub fn rounds(&self, percent: u64) -> u16 {
        let wanted = (self.finished() * percent).div_ceil(100);
        let mut ended = 0;
        let reached = self.lengths.iter().find(|(_, games)| {
            ended += *games;
            ended >= wanted
        });
        reached.map_or(0, |(rounds, _)| *rounds)
    }

    /// The win rate of each class that finished a game.
    pub fn classes(&self) -> impl Iterator<Item = (Class, Rate)> {
        (self.class_games.iter().filter(|(_, games)| **games > 0))
            .map(|(class, games)| (class, Rate { hits: self.class_wins[class], of: *games }))
    }
}

/// How often something happened.
#[derive(Debug, Clone, Copy)]
pub(super) struct Rate {
    pub hits: u64,
    pub of: u64,
}

impl Rate {
    pub fn fraction(self) -> f64 {
        self.hits as f64 / self.of.max(1) as f64
    }

    /// Wilson's 95% confidence interval, which holds up for few games and for rates near 0 or 1.
    pub fn interval(self) -> (f64, f64) {
        let (hits, z2) = (self.hits as f64, Z_95 * Z_95);
        let margin = Z_95 * (hits * (1.0 - self.fraction()) + z2 / 4.0).sqrt();
        let bound =
            |margin: f64| ((hits + z2 / 2.0 + margin) / (self.of as f64 + z2)).clamp(0.0, 1.0);
        (bound(-margin), bound(margin))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let totals = Totals { lengths: [(10, 5), (20, 4), (90, 1)].into(), ..Totals::default() };
        assert_eq!([50, 51, 90, 91].map(|percent| totals.rounds(percent)), [10, 20, 20, 90]);
        assert_eq!(Totals::default().rounds(50), 0);
    }

    #[test]
    fn intervals_are_wilsons() {
        let percent = |hits, of| {
            let (low, high) = Rate { hits, of }.interval();
            format!("{:.1} {:.1}", 100.0 * low, 100.0 * high)
        };
        assert_eq!(percent(50, 100), "40.4 59.6");
        assert_eq!(percent(0, 10), "0.0 27.8");
    }
}
