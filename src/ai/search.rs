//! Monte Carlo search: tests the plan's first choice against the next best, in sampled games.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::evaluator::POINTLESS;
use super::plan::Plan;
use super::win_chance::win_chance;
use super::{CommonDice, Ranked};
use crate::rules::{Choice, Cost, Game, Orders, Seat, View};

/// The choices applied for one decision, in all its sampled games together. The last of those
/// games is played out, so a search may go a little over.
const CHOICE_BUDGET: usize = 10_000;
/// How many other choices may challenge the favourite.
const CHALLENGERS: usize = 4;
/// How far ahead a sampled game is played, in rounds.
const ROUNDS: usize = 1;
/// The games that a challenger gets before it can be dropped.
const LEAST_GAMES: u32 = 16;
/// The standard errors behind the favourite at which a challenger is dropped.
const ERRORS_TO_DROP: f32 = 1.5;
/// The standard errors by which a challenger must lead, to be chosen.
const ERRORS_TO_CHOOSE: f32 = 0.4;

/// The index of the choice that fares best.
pub(super) fn best(view: View<'_>, choices: &[Choice], seed: u64) -> usize {
    let plan = Plan::new(view, choices);
    let favourite = plan.best();
    if !is_searchable(choices[favourite]) {
        return favourite;
    }
    let mut challengers = challengers(&plan, favourite);
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut steps = 0;
    while steps < CHOICE_BUDGET && !challengers.is_empty() {
        let sample = SampledGame::new(view, rng.random());
        let baseline = sample.play(choices[favourite], &mut steps);
        for challenger in &mut challengers {
            challenger.record(sample.play(choices[challenger.index], &mut steps) - baseline);
        }
        challengers.retain(|it| it.games < LEAST_GAMES || it.lead(ERRORS_TO_DROP) > 0.0);
    }
    let leads = challengers.iter().map(|it| (it.index, it.lead(-ERRORS_TO_CHOOSE)));
    let best = leads.filter(|(_, lead)| *lead > 0.0).max_by(|a, b| a.1.total_cmp(&b.1));
    best.map_or(favourite, |(index, _)| index)
}

/// Whether a choice does enough within a round for sampled games to judge it.
fn is_searchable(choice: Choice) -> bool {
    use Choice::{Demolish, Discard, DropProne, Keep, Rizz, Show, Slide, Tank, Turn};
    !matches!(
        choice,
        Turn(_)
            | DropProne(_)
            | Discard(_)
            | Demolish { .. }
            | Slide { .. }
            | Rizz
            | Tank(_)
            | Show(_)
            | Keep(_)
    )
}

/// The next best choices. Those of one kind and one worth are taken to be the same choice.
fn challengers(plan: &Plan<'_>, favourite: usize) -> Vec<Challenger> {
    let mut ranking = plan.ranking();
    ranking.retain(|(_, ranked)| is_searchable(ranked.choice));
    ranking.dedup_by(|(_, a), (_, b)| match (a.choice, b.choice) {
        (Choice::Fortify { .. }, Choice::Fortify { .. }) => true,
        (Choice::Cast(one), Choice::Cast(other)) => one.spell == other.spell && a.worth == b.worth,
        _ => false,
    });
    let plausible =
        ranking.into_iter().filter(|(index, it)| *index != favourite && is_plausible(it));
    plausible
        .take(CHALLENGERS)
        .map(|(index, _)| Challenger { index, ..Challenger::default() })
        .collect()
}

/// Whether a choice may be better than it looks. A spell is marked down for its card, and a search
/// can tell whether this is the moment to spend it.
fn is_plausible(ranked: &Ranked) -> bool {
    match ranked.choice {
        Choice::Cast(_) => ranked.worth > POINTLESS,
        Choice::Pivotal(_) => ranked.useful,
        choice => ranked.useful || matches!(choice.cost(), Cost::Free | Cost::Rest),
    }
}

/// A choice, and how it has fared beside the favourite.
#[derive(Default)]
struct Challenger {
    index: usize,
    games: u32,
    sum: f32,
    sum_of_squares: f32,
}

impl Challenger {
    fn record(&mut self, lead: f32) {
        self.games += 1;
        self.sum += lead;
        self.sum_of_squares += lead * lead;
    }

    /// Its average lead, with so many standard errors added.
    fn lead(&self, errors: f32) -> f32 {
        let games = self.games as f32;
        let mean = self.sum / games;
        let variance = (self.sum_of_squares / games - mean * mean).max(0.0);
        mean + errors * (variance / games).sqrt()
    }
}

/// One guess at the hidden cards and the coming dice (a determinization). Every choice is tried
/// against the same guess, so that luck cancels out.
struct SampledGame {
    game: Game,
    seat: Seat,
    seed: u64,
}

impl SampledGame {
    fn new(view: View<'_>, seed: u64) -> Self {
        let mut game = view.imagine(seed);
        *game.orders_mut(view.seat()) = Orders::default();
        Self { game, seat: view.seat(), seed }
    }

    /// The chance of winning after `first`, once everyone has played a turn as `normal` would.
    fn play(&self, first: Choice, steps: &mut usize) -> f32 {
        let mut game = self.game.clone();
        let turns = ROUNDS * game.position().seats().count();
        let (mut dice, mut choices) = (CommonDice::new(self.seed), Vec::with_capacity(128));
        let mut next = Some((self.seat, first));
        while let Some((seat, choice)) = next {
            *steps += 1;
            *game.dice_mut() = dice.for_choice(choice);
            let Ok(events) = game.apply_listed(seat, choice) else { break };
            dice.observe(&events);
            next = game.waiting().next().filter(|_| dice.turns() < turns).map(|(seat, _)| {
                game.view(seat).list(&mut choices);
                (seat, choices[Plan::new(game.view(seat), &choices).best_but_turning()])
            });
        }
        win_chance(&game, self.seat)
    }
}
