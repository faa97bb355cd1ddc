//! Entering a game in the ledger, and striking it out. Both keep the standings in step.

use std::collections::BTreeMap;

use super::rating::{self, FIRST_RATING, REPEAT_WINDOW};
use crate::service::Result;
use crate::store::{Departure, GameId, GameResult, ServerId, Standing, Transaction, UserId};

/// How many rated games a person needs to be listed in the standings.
pub const ESTABLISHED_AFTER: u32 = 5;

/// Rates one game's rows, stores them, and adds them to their people's standings.
pub(super) async fn enter(
    transaction: &mut Transaction,
    server: ServerId,
    mut results: Vec<GameResult>,
) -> Result<()> {
    let rated: Vec<_> =
        results.iter().filter(|row| row.rated).filter_map(|r| Some((r.seat, r.user?))).collect();
    let mut standings = Vec::new();
    for result in &mut results {
        let Some(user) = result.user else { return Ok(()) };
        let standing = transaction.standing(server, user).await?.unwrap_or_else(|| newcomer(user));
        result.rating_before = standing.rating;
        for &(seat, rival) in rated.iter().filter(|(_, rival)| result.rated && *rival != user) {
            let since = result.ended_at - REPEAT_WINDOW;
            let meetings = transaction.count_meetings(server, [user, rival], since).await?;
            result.repeats[seat as usize] = meetings.try_into().unwrap_or(u8::MAX);
        }
        standings.push(standing);
    }
    rating::rate(&mut results);
    for (result, mut standing) in results.iter().zip(standings) {
        add(&mut standing, result, 1);
        standing.name.clone_from(&result.name);
        standing.rating += result.rating_change;
        standing.left_server = result.departure == Some(Departure::LeftServer);
        if result.rated {
            standing.last_rated_at = result.ended_at;
        }
        transaction.insert_result(server, result).await?;
        transaction.save_standing(server, &standing).await?;
    }
    Ok(())
}

/// Takes the rows of `game` out of the standings, and rates every later game again without it.
pub(super) async fn strike(
    transaction: &mut Transaction,
    server: ServerId,
    game: GameId,
    struck: &[GameResult],
) -> Result<()> {
    for result in struck {
        let Some(user) = result.user else { continue };
        if let Some(mut standing) = transaction.standing(server, user).await? {
            add(&mut standing, result, -1);
            if result.rated {
                standing.last_rated_at =
                    transaction.last_rated_at(server, user).await?.unwrap_or(0);
            }
            transaction.save_standing(server, &standing).await?;
        }
    }
    // The new rating of everyone whom the change has reached so far.
    let mut ratings: BTreeMap<UserId, f64> = (struck.iter().filter(|result| result.rated))
        .filter_map(|result| Some((result.user?, result.rating_before)))
        .collect();
    if ratings.is_empty() {
        return Ok(());
    }
    let mut later = transaction.rated_results_after(server, game).await?;
    for results in later.chunk_by_mut(|a, b| a.game == b.game) {
        if !results.iter().filter_map(|row| row.user).any(|user| ratings.contains_key(&user)) {
            continue;
        }
        forget_meeting(results, struck);
        for result in results.iter_mut() {
            if let Some(rating) = result.user.and_then(|user| ratings.get(&user)) {
                result.rating_before = *rating;
            }
        }
        rating::rate(results);
        for result in &*results {
            let rating = result.rating_before + result.rating_change;
            ratings.extend(result.user.map(|user| (user, rating)));
            transaction.update_rating(result).await?;
        }
    }
    for (user, rating) in ratings {
        if let Some(standing) = transaction.standing(server, user).await? {
            transaction.save_standing(server, &Standing { rating, ..standing }).await?;
        }
    }
    Ok(())
}

/// Takes the struck game out of the repeats of a later game's rows.
fn forget_meeting(results: &mut [GameResult], struck: &[GameResult]) {
    let was_there = |result: &GameResult| {
        struck.iter().any(|earlier| {
            let is_recent = earlier.ended_at > result.ended_at - REPEAT_WINDOW;
            earlier.rated && is_recent && earlier.user.is_some() && earlier.user == result.user
        })
    };
    let seats: Vec<_> = results.iter().filter(|row| was_there(row)).map(|row| row.seat).collect();
    for result in results.iter_mut().filter(|result| seats.contains(&result.seat)) {
        for &seat in &seats {
            let repeats = &mut result.repeats[seat as usize];
            *repeats = repeats.saturating_sub(1);
        }
    }
}

/// Adds a result to a standing's totals or, if `sign` is -1, takes it out.
fn add(standing: &mut Standing, result: &GameResult, sign: i32) {
    let has_left = result.counted && result.departure.is_some() && !result.carried_over;
    for (total, applies) in [
        (&mut standing.games, result.counted),
        (&mut standing.wins, result.won),
        (&mut standing.games_left, has_left),
        (&mut standing.rated_games, result.rated),
    ] {
        if applies {
            *total = total.saturating_add_signed(sign);
        }
    }
    standing.established = standing.listed_before || standing.rated_games >= ESTABLISHED_AFTER;
}

fn newcomer(user: UserId) -> Standing {
    Standing {
        user,
        name: String::new(),
        games: 0,
        wins: 0,
        games_left: 0,
        rated_games: 0,
        rating: FIRST_RATING,
        listed_before: false,
        established: false,
        last_rated_at: 0,
        left_server: false,
        checked_at: 0,
    }
}
