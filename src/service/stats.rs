//! Wins and ratings, kept for each server.

use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

use super::{Caller, EndReason, Result, Service, Stage, Standing, StoredGame, UserId};
use crate::store::Transaction;

impl Service {
    /// A person's results on the caller's server, if they have finished a game there.
    pub async fn stats(&self, caller: &Caller, user: UserId) -> Result<Option<Standing>> {
        Ok(self.0.store.standing(caller.in_server()?, user).await?)
    }

    /// The `most` best rated people of the caller's server, best first.
    pub async fn leaderboard(&self, caller: &Caller, most: u32) -> Result<Vec<Standing>> {
        Ok(self.0.store.leaders(caller.in_server()?, most).await?)
    }
}

/// Counts a game that has just ended. People are rated by their order among themselves.
pub(super) async fn record(transaction: &mut Transaction, stored: &StoredGame) -> Result<()> {
    let (Some(server), Some(position)) = (stored.location.server, stored.position()) else {
        return Ok(());
    };
    if matches!(stored.stage, Stage::Over(EndReason::Stopped | EndReason::Expired)) {
        return Ok(());
    }
    let mut standings = Vec::new();
    for (place, seat) in position.ranking().into_iter().enumerate() {
        let Some(person) = stored.player(seat).and_then(|player| player.person()) else {
            continue;
        };
        let known = transaction.standing(server, person.id).await?;
        let mut standing = known.unwrap_or_else(|| unrated(person.id));
        standing.name.clone_from(&person.name);
        standing.games += 1;
        standing.wins += u32::from(place == 0);
        standings.push(standing);
    }
    if standings.len() > 1 {
        rate(&mut standings);
    }
    for standing in &standings {
        transaction.save_standing(server, standing).await?;
    }
    Ok(())
}

fn unrated(user: UserId) -> Standing {
    let start = WengLinRating::new();
    Standing {
        user,
        name: String::new(),
        games: 0,
        wins: 0,
        rated_games: 0,
        skill: start.rating,
        uncertainty: start.uncertainty,
        rating: shown(start),
    }
}

/// `standings` are in the order in which they finished.
fn rate(standings: &mut [Standing]) {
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
        standing.rating = shown(rating);
    }
}

/// A cautious estimate, so that one lucky game tops no leaderboard. A newcomer has 1000.
fn shown(rating: WengLinRating) -> i32 {
    (1000.0 + 20.0 * (rating.rating - 3.0 * rating.uncertainty)).round() as i32
}
