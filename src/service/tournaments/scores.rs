//! A tournament's standings, from its games' rows of the ledger. There is no I/O here.

use std::cmp::Reverse;

use super::tournament::{Entry, EntryStatus};
use crate::store::{GameResult, UserId};

/// The points for each place at a table of four, and at a smaller one. Both give 3 on average.
pub const POINTS: [u32; 4] = [6, 4, 2, 0];
const POINTS_AMONG_THREE: [u32; 3] = [6, 3, 0];

/// One person's line in the standings.
#[derive(Debug, Clone)]
pub struct Score {
    pub entry: Entry,
    pub points: u32,
    pub wins: u32,
    /// Their qualifying games that have a result.
    pub games: u32,
    /// Those of them that they played themselves, to the end.
    pub games_played: u32,
    pub turns_missed: u32,
}

impl Score {
    pub fn user(&self) -> UserId {
        self.entry.person.id
    }

    pub fn has_withdrawn(&self) -> bool {
        self.entry.status == EntryStatus::Withdrawn
    }
}

/// The rows of one game that can score, best first. Those who left, substitutes and those for whom
/// the computer played score nothing, and take no place from anyone.
pub(super) fn scorers(game: &[GameResult]) -> impl Iterator<Item = &GameResult> {
    game.iter()
        .filter(|row| row.own_play && row.turns_played > 0 && !row.substitute && !row.annulled)
}

/// Those who score in one qualifying game, best first, each with their points.
pub fn qualifying_points(game: &[GameResult]) -> impl Iterator<Item = (&GameResult, u32)> {
    let is_small = game.iter().any(|row| row.seats < 4);
    let points: &[u32] = if is_small { &POINTS_AMONG_THREE } else { &POINTS };
    scorers(game).zip(points.iter().copied())
}

/// Everyone's score, best first. Ties go to more wins, then to fewer missed turns, and then to the
/// draw. Those who have withdrawn come last.
pub(super) fn scores(entries: Vec<Entry>, games: &[Vec<GameResult>]) -> Vec<Score> {
    let mut scores: Vec<_> = entries.into_iter().map(|entry| score(entry, games)).collect();
    scores.sort_by_key(|score| {
        let Score { points, wins, turns_missed, .. } = *score;
        (score.has_withdrawn(), Reverse((points, wins)), turns_missed, score.entry.draw)
    });
    scores
}

fn score(entry: Entry, games: &[Vec<GameResult>]) -> Score {
    let user = Some(entry.person.id);
    let mut score = Score { entry, points: 0, wins: 0, games: 0, games_played: 0, turns_missed: 0 };
    for game in games {
        let Some(own) = game.iter().find(|row| row.user == user && !row.substitute) else {
            continue;
        };
        score.games += 1;
        score.turns_missed += if own.annulled { 0 } else { own.turns_missed };
        if let Some((place, (_, points))) =
            qualifying_points(game).enumerate().find(|(_, (row, _))| row.user == user)
        {
            score.points += points;
            score.wins += u32::from(place == 0);
            score.games_played += 1;
        }
    }
    score
}
