//! Ratings, by the Weng-Lin method.

use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

use crate::store::{Standing, UserId};

/// The standing of someone who has finished no game.
pub(super) fn unrated(user: UserId) -> Standing {
    let start = WengLinRating::new();
    Standing {
        user,
        name: String::new(),
        games: 0,
        wins: 0,
        rated_games: 0,
        skill: start.rating,
        uncertainty: start.uncertainty,
        rating: displayed_rating(start),
    }
}

/// Updates the ratings of one game's people, who must be in their finishing order.
pub(super) fn rate(standings: &mut [Standing]) {
    let before: Vec<_> = (standings.iter())
        .map(|standing| {
            [WengLinRating { rating: standing.skill, uncertainty: standing.uncertainty }]
        })
        .collect();
    let teams: Vec<_> = before
        .iter()
        .zip(1..)
        .map(|(team, place)| (&team[..], MultiTeamOutcome::new(place)))
        .collect();
    let after = weng_lin_multi_team(&teams, &WengLinConfig::new());
    for (standing, rating) in standings.iter_mut().zip(after.into_iter().flatten()) {
        standing.rated_games += 1;
        standing.skill = rating.rating;
        standing.uncertainty = rating.uncertainty;
        standing.rating = displayed_rating(rating);
    }
}

/// A cautious estimate, so that one lucky game tops no leaderboard. A newcomer has 1000.
fn displayed_rating(rating: WengLinRating) -> i32 {
    (1000.0 + 20.0 * (rating.rating - 3.0 * rating.uncertainty)).round() as i32
}
