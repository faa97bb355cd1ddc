//! The sums over many games.

use std::collections::BTreeMap;

use enum_map::EnumMap;

use super::outcome::Outcome;
use super::parallel::Sum;
use super::rate::Rate;
use super::usage::{Usage, add};
use crate::rules::{Class, Seat};

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Totals {
    pub games: u64,
    pub decisions: u64,
    /// By entry of `--seats`.
    pub wins: [u64; 4],
    /// By place in the turn order.
    pub place_wins: [u64; 4],
    pub seat_wins: EnumMap<Seat, u64>,
    pub class_wins: EnumMap<Class, u64>,
    /// The finished games that each class was in.
    pub class_games: EnumMap<Class, u64>,
    /// The games in which a structure was completed.
    pub games_with_structure: u64,
    pub usage: Usage,
    pub uncastable_draws: Rate,
    pub turns_with_a_decision: Rate,
    /// Of the turns of `autopilot` players, those that autopilot played whole.
    pub skipped_turns: Rate,
    /// How many games were finished in each round.
    lengths: BTreeMap<u16, u64>,
}

impl Sum for Totals {
    fn add(&mut self, other: Self) {
        self.games += other.games;
        self.decisions += other.decisions;
        self.usage.add(&other.usage);
        self.games_with_structure += other.games_with_structure;
        self.wins = std::array::from_fn(|entry| self.wins[entry] + other.wins[entry]);
        self.place_wins =
            std::array::from_fn(|place| self.place_wins[place] + other.place_wins[place]);
        self.uncastable_draws.add(other.uncastable_draws);
        self.turns_with_a_decision.add(other.turns_with_a_decision);
        self.skipped_turns.add(other.skipped_turns);
        add(&mut self.seat_wins, &other.seat_wins);
        add(&mut self.class_wins, &other.class_wins);
        add(&mut self.class_games, &other.class_games);
        for (rounds, games) in other.lengths {
            *self.lengths.entry(rounds).or_default() += games;
        }
    }
}

impl Totals {
    pub fn record(&mut self, outcome: &Outcome) {
        self.games += 1;
        self.decisions += outcome.decisions;
        self.usage.add(&outcome.usage);
        self.uncastable_draws.add(outcome.uncastable_draws);
        self.turns_with_a_decision.add(outcome.turns_with_a_decision);
        self.skipped_turns.add(outcome.skipped_turns);
        self.games_with_structure += u64::from(outcome.usage.structures() > 0);
        if let Some(winner) = outcome.winner {
            self.wins[winner.player] += 1;
            self.place_wins[winner.place] += 1;
            self.seat_wins[winner.seat] += 1;
            self.class_wins[winner.class] += 1;
            outcome.classes.iter().for_each(|class| self.class_games[*class] += 1);
            *self.lengths.entry(outcome.rounds).or_default() += 1;
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let totals = Totals { lengths: [(10, 5), (20, 4), (90, 1)].into(), ..Totals::default() };
        assert_eq!([50, 51, 90, 91].map(|percent| totals.rounds(percent)), [10, 20, 20, 90]);
        assert_eq!(Totals::default().rounds(50), 0);
    }
}
