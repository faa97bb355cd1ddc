//! A season's ladder, from its rows of the ledger. There is no I/O here.

use std::collections::BTreeMap;

use enum_map::EnumMap;
use strum::VariantArray;

use crate::rules::Class;
use crate::service::results::{FIRST_RATING, rate};
use crate::store::{GameResult, Title, UserId};

/// One person's season.
#[derive(Debug, Clone, PartialEq)]
pub struct LadderEntry {
    pub user: UserId,
    /// Raw text.
    pub name: String,
    /// What their rating would have gained if everyone had begun the season level.
    pub points: f64,
    pub games: u32,
    pub wins: u32,
    class_points: EnumMap<Class, f64>,
    /// Where their latest game is among the season's.
    latest_game: usize,
}

/// Everyone who has a rated game among `results`, best first, without those in `left_out`.
///
/// Ties go to more wins, then to fewer games, then to whoever had those points first.
pub(super) fn ladder(mut results: Vec<GameResult>, left_out: &[UserId]) -> Vec<LadderEntry> {
    results.retain(|result| result.rated && !result.tournament);
    let mut entries: BTreeMap<UserId, LadderEntry> = BTreeMap::new();
    for (index, game) in results.chunk_by_mut(|a, b| a.game == b.game).enumerate() {
        for result in game.iter_mut() {
            let entry = result.user.and_then(|user| entries.get(&user));
            result.rating_before = FIRST_RATING + entry.map_or(0., |entry| entry.points);
        }
        rate(game);
        for result in &*game {
            let Some(user) = result.user else { continue };
            let entry = entries.entry(user).or_insert_with(|| LadderEntry {
                user,
                name: result.name.clone(),
                points: 0.,
                games: 0,
                wins: 0,
                class_points: EnumMap::default(),
                latest_game: 0,
            });
            entry.points += result.rating_change;
            entry.class_points[result.class] += result.rating_change;
            entry.games += 1;
            entry.wins += u32::from(result.won);
            entry.latest_game = index;
        }
    }
    let mut ladder: Vec<_> = entries.into_values().collect();
    ladder.retain(|entry| !left_out.contains(&entry.user));
    ladder.sort_by(|a, b| {
        let tie_break = (b.wins, a.games, a.latest_game).cmp(&(a.wins, b.games, b.latest_game));
        b.points.total_cmp(&a.points).then(tie_break)
    });
    ladder
}

/// The champion, and for each class whoever has gained the most points with it. A title takes
/// points above zero, and a tie goes to the higher place on the ladder.
pub(super) fn titles(season: u32, ladder: &[LadderEntry]) -> Vec<Title> {
    let classes = Class::VARIANTS.iter().copied().map(Some);
    let title = |class: Option<Class>| {
        let points = |entry: &LadderEntry| class.map_or(entry.points, |c| entry.class_points[c]);
        // Of equal items `max_by` gives the last, hence the reversal.
        let best = ladder.iter().rev().max_by(|a, b| points(a).total_cmp(&points(b)))?;
        (points(best) > 0.).then(|| Title {
            season,
            class,
            user: best.user,
            name: best.name.clone(),
        })
    };
    [None].into_iter().chain(classes).filter_map(title).collect()
}
