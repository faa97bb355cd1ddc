//! Monte Carlo search: plays the most promising choices out in imagined games.

use super::plan::Plan;
use super::race::Race;
use crate::rules::{Choice, Game, Seat, View};

/// The most choices applied, in all imagined games together, for one decision.
const STEPS: usize = 2000;
/// How many choices are played out.
const CANDIDATES: usize = 4;

/// The index of the choice that fares best.
pub(super) fn best(view: View<'_>, choices: &[Choice], seed: u64) -> usize {
    let plan = Plan::new(view, choices);
    if matches!(choices[plan.best()], Choice::Turn(_)) {
        return plan.best();
    }
    let mut trials: Vec<_> = (plan.order().into_iter().take(CANDIDATES))
        .filter(|index| plan.ranked(*index).worth >= 0.0 || *index == plan.best())
        .map(|index| (index, 0.0))
        .collect();
    let mut playout = Playout { seat: view.seat(), list: Vec::new(), steps: 0 };
    let mut seed = seed;
    while trials.len() > 1 && playout.steps < STEPS {
        // Every candidate meets the same hands and dice, so that luck cancels out.
        let world = view.imagine(seed);
        seed = seed.wrapping_add(1);
        for (index, score) in &mut trials {
            *score += playout.run(world.clone(), choices[*index]);
        }
    }
    trials.into_iter().min_by(|a, b| f32::total_cmp(&b.1, &a.1)).map_or(0, |(index, _)| index)
}

struct Playout {
    seat: Seat,
    list: Vec<Choice>,
    steps: usize,
}

impl Playout {
    /// The chance of winning after `choice` and a round of `normal` play.
    fn run(&mut self, mut game: Game, choice: Choice) -> f32 {
        let round = game.position().round;
        self.steps += 1;
        let mut applied = game.apply(self.seat, choice);
        while applied.is_ok()
            && let Some((seat, _)) = game.waiting().next()
            && (game.position().round, game.position().turn.seat) != (round + 1, self.seat)
            && game.position().round <= round + 1
        {
            self.steps += 1;
            applied =
                game.apply_picked(seat, &mut self.list, |view, list| Plan::new(view, list).best());
        }
        let position = game.position();
        if let Some(winner) = position.winner() {
            return f32::from(winner == self.seat);
        }
        let odds = Race::new(position).odds(position);
        odds[self.seat] / odds.values().sum::<f32>()
    }
}
