//! Monte Carlo search: plays a few choices out in sampled games, and compares the chances of winning
//! that they lead to.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::evaluator::POINTLESS;
use super::plan::Plan;
use super::{CommonDice, Ranked, win_chance};
use crate::rules::{Choice, Cost, Game, Orders, Prompt, Seat, View};

/// How many other choices may challenge the favourite.
const CHALLENGERS: usize = 6;
/// The standard errors behind the favourite at which a challenger is dropped.
const ERRORS_TO_DROP: f32 = 1.5;
/// The standard errors by which a challenger must lead, to be chosen.
const ERRORS_TO_CHOOSE: f32 = 0.5;

/// How long a search goes on. It is counted and never timed, so a seed always gives the same answer.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// The sampled games that are played in any case. No choice is dropped before twice as many.
    pub least_games: u32,
    /// After those, it stops once it has applied this many choices in all its games together.
    pub budget: usize,
}

impl Effort {
    pub(super) const HARD: Self = Self { least_games: 8, budget: 3_000 };
    /// Enough that each chance is right to about a point.
    pub(super) const HINT: Self = Self { least_games: 100, ..Self::HARD };
}

/// A comparison of one choice, the favourite, with the few others that may be better.
pub(crate) struct Search {
    favourite: Choice,
    /// The favourite's chance of winning.
    chance: Mean,
    challengers: Vec<Challenger>,
}

struct Challenger {
    choice: Choice,
    /// How much better than the favourite it has done.
    lead: Mean,
}

impl Challenger {
    /// Whether it is worth more games.
    fn may_be_better(&self, effort: Effort) -> bool {
        self.lead.count < 2 * effort.least_games || self.lead.plus_errors(ERRORS_TO_DROP) > 0.0
    }

    /// How far it is ahead, less what may be chance.
    fn sure_lead(&self) -> f32 {
        self.lead.plus_errors(-ERRORS_TO_CHOOSE)
    }
}

impl Search {
    /// Searches among `choices`, which are the view's and not empty. The favourite is what
    /// `normal` would do, unless one is given.
    pub fn new(
        view: View<'_>,
        choices: &[Choice],
        favourite: Option<Choice>,
        effort: Effort,
        seed: u64,
    ) -> Self {
        let plan = Plan::new(view, choices);
        let favourite = favourite.unwrap_or_else(|| choices[plan.best()]);
        let challenger = |choice| Challenger { choice, lead: Mean::default() };
        let mut challengers: Vec<_> =
            challengers(&plan, favourite).into_iter().map(challenger).collect();
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let (mut chance, mut steps) = (Mean::default(), 0);
        while chance.count < effort.least_games
            || steps < effort.budget && challengers.iter().any(|it| it.may_be_better(effort))
        {
            let sample = SampledGame::new(view, rng.random());
            let baseline = sample.play(favourite, &mut steps);
            chance.record(baseline);
            for challenger in challengers.iter_mut().filter(|it| it.may_be_better(effort)) {
                challenger.lead.record(sample.play(challenger.choice, &mut steps) - baseline);
            }
        }
        Self { favourite, chance, challengers }
    }

    /// The choice that fared best.
    pub fn best(&self) -> Choice {
        let ahead = self.challengers.iter().filter(|it| it.sure_lead() > 0.0);
        let best = ahead.max_by(|a, b| a.sure_lead().total_cmp(&b.sure_lead()));
        best.map_or(self.favourite, |challenger| challenger.choice)
    }

    /// The chance of winning after each choice: its pick first, and then from the highest down.
    pub(super) fn chances(&self) -> Vec<(Choice, f32)> {
        let leads = self.challengers.iter().map(|it| (it.choice, it.lead.value()));
        let mut chances: Vec<_> = (leads.chain([(self.favourite, 0.0)]))
            .map(|(choice, lead)| (choice, (self.chance.value() + lead).clamp(0.0, 1.0)))
            .collect();
        let best = self.best();
        chances.sort_by(|a, b| (b.0 == best).cmp(&(a.0 == best)).then(b.1.total_cmp(&a.1)));
        chances
    }
}

/// How much more likely a win is after `other` than after `choice`.
pub(crate) fn lead(view: View<'_>, other: Choice, choice: Choice, games: u32, seed: u64) -> Mean {
    let (mut rng, mut lead) = (ChaCha8Rng::seed_from_u64(seed), Mean::default());
    for _ in 0..games {
        let sample = SampledGame::new(view, rng.random());
        lead.record(sample.play(other, &mut 0) - sample.play(choice, &mut 0));
    }
    lead
}

/// The next best choices, without those that are much like a better one.
fn challengers(plan: &Plan<'_>, favourite: Choice) -> Vec<Choice> {
    let mut kept: Vec<Ranked> = Vec::new();
    for (_, ranked) in plan.ranking() {
        let is_new = ranked.choice != favourite && !kept.iter().any(|it| are_alike(it, &ranked));
        if is_new && kept.len() < CHALLENGERS && is_plausible(&ranked, favourite) {
            kept.push(ranked);
        }
    }
    kept.into_iter().map(|it| it.choice).collect()
}

fn are_alike(one: &Ranked, other: &Ranked) -> bool {
    match (one.choice, other.choice) {
        (Choice::Fortify { site: a, overtime: x }, Choice::Fortify { site: b, overtime: y }) => {
            a.kind == b.kind && x == y
        }
        (Choice::Cast(a), Choice::Cast(b)) => a.spell == b.spell && one.worth == other.worth,
        _ => false,
    }
}

/// Whether a choice may be better than it looks. A spell is marked down for its card, and a search
/// can tell whether this is the moment to spend it.
fn is_plausible(ranked: &Ranked, favourite: Choice) -> bool {
    use Choice::{Cast, Discard, DropProne, Pivotal, Tank, Turn};
    match (ranked.choice, favourite) {
        (Cast(_), _) => ranked.worth > POINTLESS,
        (Tank(_), Tank(_)) | (Discard(_), Discard(_)) => true,
        (Pivotal(_) | Turn(_) | Discard(_) | DropProne(_), _) => ranked.useful,
        (choice, _) => ranked.useful || matches!(choice.cost(), Cost::Free | Cost::Rest),
    }
}

/// The mean of some samples, with its standard error.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Mean {
    count: u32,
    sum: f32,
    sum_of_squares: f32,
}

impl Mean {
    pub fn record(&mut self, sample: f32) {
        self.count += 1;
        self.sum += sample;
        self.sum_of_squares += sample * sample;
    }

    pub fn value(self) -> f32 {
        self.sum / self.count.max(1) as f32
    }

    /// The mean, with so many standard errors added.
    pub fn plus_errors(self, errors: f32) -> f32 {
        let (count, mean) = (self.count.max(1) as f32, self.value());
        let variance = (self.sum_of_squares / count - mean * mean).max(0.0);
        mean + errors * (variance / count).sqrt()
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
        let turns = game.position().seats().count();
        let (mut dice, mut choices) = (CommonDice::new(self.seed), Vec::with_capacity(128));
        let mut next = Some((self.seat, first));
        while let Some((seat, choice)) = next {
            *steps += 1;
            *game.dice_mut() = dice.for_choice(choice);
            let Ok(events) = game.apply_listed(seat, choice) else { break };
            dice.observe(&events);
            // The network judges only a position in which someone is asked for their turn.
            let asked = game.waiting().next();
            let asked = asked.filter(|(_, prompt)| dice.turns() < turns || *prompt != Prompt::Turn);
            next = asked.map(|(seat, _)| {
                game.view(seat).list(&mut choices);
                (seat, choices[Plan::new(game.view(seat), &choices).best_but_turning()])
            });
        }
        win_chance::own(game.view(self.seat))
    }
}
