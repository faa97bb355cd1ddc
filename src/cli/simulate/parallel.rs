//! Plays games on every core.

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

/// Games are summed in batches of this many, and the batches in order, so that even sums of floats
/// are the same on any number of cores.
const BATCH: u32 = 8;
/// The batches whose sums are held in memory at once.
const BATCHES_AT_ONCE: usize = 1024;

/// A sum over games, whose default is the sum over none.
pub(super) trait Sum: Default + Send {
    fn add(&mut self, other: Self);
}

/// Calls `play` with each game's number, from 0, and a sum to add that game to.
pub(super) fn sum_games<T: Sum>(
    games: u32,
    play: impl Fn(u32, &mut T) -> anyhow::Result<()> + Sync,
) -> anyhow::Result<T> {
    // It draws on standard error, and only if that is a terminal.
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left")?;
    let progress = ProgressBar::new(games.into()).with_style(style);
    let play_batch = |first: u32| {
        let mut sum = T::default();
        for number in first..first.saturating_add(BATCH).min(games) {
            play(number, &mut sum)?;
            progress.inc(1);
        }
        anyhow::Ok(sum)
    };
    let mut firsts = (0..games).step_by(BATCH as usize).peekable();
    let mut total = T::default();
    while firsts.peek().is_some() {
        let some: Vec<_> = firsts.by_ref().take(BATCHES_AT_ONCE).collect();
        let sums: anyhow::Result<Vec<_>> = some.into_par_iter().map(play_batch).collect();
        sums.inspect_err(|_| progress.finish_and_clear())?.into_iter().for_each(|it| total.add(it));
    }
    progress.finish_and_clear();
    Ok(total)
}
