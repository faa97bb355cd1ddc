//! Ratings: Elo's method, applied to each pair of people in a game.

use skillratings::elo::{EloRating, expected_score};

use super::placing::beats;
use crate::store::GameResult;

pub const FIRST_RATING: f64 = 1000.;
/// The most that one rival can win or cost in one game. The tests below fit it.
const K_FACTOR: f64 = 12.;
/// Each rated game between the same two within this many seconds lessens the next.
pub(super) const REPEAT_WINDOW: i64 = 30 * 24 * 60 * 60;
/// What each of those games multiplies the stake by.
const REPEAT_FACTOR: f64 = 0.75;

/// Sets the rating change of one game's rows, from their places, earlier ratings and repeats.
pub fn rate(results: &mut [GameResult]) {
    let rows = results.to_vec();
    let stake = |winner: &GameResult, loser: &GameResult| {
        if !beats(winner, loser) {
            return 0.;
        }
        let weight = REPEAT_FACTOR.powi(winner.repeats[loser.seat as usize].into());
        weight * gain(K_FACTOR, winner.rating_before, loser.rating_before)
    };
    for result in results {
        let changes = rows.iter().map(|other| stake(result, other) - stake(other, result));
        result.rating_change = changes.sum();
    }
}

/// What the winner takes from the loser.
fn gain(k_factor: f64, winner: f64, loser: f64) -> f64 {
    k_factor * expected_score(&EloRating { rating: loser }, &EloRating { rating: winner }).0
}

/// A model of a server, in which no game is played: places are drawn from measured win rates.
#[cfg(test)]
mod tests {
    use rand::seq::index::sample;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// How often `easy`, `normal` and `hard` win against three `normal`, from docs/balance.md.
    const WIN_RATES: [f64; 3] = [0.117, 0.25, 0.368];
    const PEOPLE: usize = 24;
    const GAMES_EACH: usize = 50;
    const SERVERS: usize = 40;

    /// What the ratings of [`SERVERS`] servers came to.
    struct Outcome {
        /// The root mean square error of the chances that the ratings gave, over all games.
        error: f64,
        /// The mean last rating of each level.
        means: Vec<f64>,
        /// The root mean square distance of the last ratings from the first.
        spread: f64,
    }

    /// Plays games of four among people who are evenly shared among levels with these win rates.
    fn simulate(k_factor: f64, win_rates: &[f64]) -> Outcome {
        // Whoever is left takes the next place in proportion to their strength.
        let strength = |person: usize| {
            let rate = win_rates[person % win_rates.len()];
            rate / (1. - rate)
        };
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let (mut errors, mut last) = (Vec::new(), Vec::new());
        for _ in 0..SERVERS {
            let mut ratings = [FIRST_RATING; PEOPLE];
            for _ in 0..PEOPLE * GAMES_EACH / 4 {
                let table = sample(&mut rng, PEOPLE, 4).into_iter();
                let mut table: Vec<_> =
                    table.map(|who| (-rng.random::<f64>().ln() / strength(who), who)).collect();
                table.sort_by(|a, b| a.0.total_cmp(&b.0));
                let before = ratings;
                for (place, &(_, winner)) in table.iter().enumerate() {
                    for &(_, loser) in &table[place + 1..] {
                        let upset = gain(1., before[winner], before[loser]);
                        let truth = strength(loser) / (strength(winner) + strength(loser));
                        errors.push(upset - truth);
                        ratings[winner] += k_factor * upset;
                        ratings[loser] -= k_factor * upset;
                    }
                }
            }
            last.extend(ratings.map(|rating| rating - FIRST_RATING));
        }
        let rms = |all: &[f64]| (all.iter().map(|x| x * x).sum::<f64>() / all.len() as f64).sqrt();
        let levels = win_rates.len();
        let mean = |level: usize| {
            let sum: f64 = last.iter().skip(level).step_by(levels).sum();
            FIRST_RATING + sum / (last.len() / levels) as f64
        };
        Outcome { error: rms(&errors), means: (0..levels).map(mean).collect(), spread: rms(&last) }
    }

    #[test]
    fn the_k_factor_is_the_smallest_that_predicts_within_5_percent_of_the_best() {
        let errors = [4., 6., 8., 12., 16., 32.].map(|k_factor| {
            let (mixed, equals) = (simulate(k_factor, &WIN_RATES), simulate(k_factor, &[0.25]));
            println!(
                "K {k_factor}: error {:.4}; easy, normal, hard {:.0?}; spread among equals {:.0}",
                mixed.error, mixed.means, equals.spread
            );
            (k_factor, mixed.error)
        });
        let best = errors.iter().map(|(_, error)| *error).fold(f64::MAX, f64::min);
        let smallest = errors.iter().find(|(_, error)| *error <= best * 1.05);
        assert_eq!(smallest.map(|(k_factor, _)| *k_factor), Some(K_FACTOR));
    }

    #[test]
    fn ratings_order_the_levels_and_equals_stay_closer_than_easy_is_to_normal() {
        let [easy, normal, hard] = simulate(K_FACTOR, &WIN_RATES).means[..] else { panic!() };
        assert!(easy < normal && normal < hard, "{easy} {normal} {hard}");
        assert!(simulate(K_FACTOR, &[0.25]).spread < (normal - easy) / 3.);
    }
}
