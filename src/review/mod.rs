//! The review of a finished game: how the chances moved, who was lucky, and which choices cost most.
//!
//! A game is recorded as [`Step`]s. They are played again into a [`Replay`], and [`Review::of`] judges
//! that. `docs/review.md` has the method.

mod choices;
mod dice;
mod luck;
mod replay;
#[cfg(test)]
mod tests;
pub(crate) mod words;

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

pub use choices::CostlyChoice;
pub use dice::DiceCount;
pub use replay::{Change, Replay, Step};

use crate::ai::win_chance;
use crate::render::{self, Names};
use crate::rules::{Ending, Event, Position, Seat};

/// How many turns a review names as those on which the game swung.
const SWINGS: usize = 3;

/// What decided one game. It is stored, so a new field needs a serde default.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Review {
    /// The start of each turn, and last the end of the game.
    pub turns: Vec<TurnStart>,
    /// The indexes in `turns` of those on which the game swung most, in the order of play.
    pub swings: Vec<usize>,
    /// In points: what all the game's dice and draws did to each seat's chance of winning.
    pub luck: EnumMap<Seat, f32>,
    pub dice: EnumMap<Seat, DiceCount>,
    /// Each seat's is for its player alone.
    pub choices: EnumMap<Seat, Choices>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct TurnStart {
    pub round: u16,
    pub seat: Seat,
    /// Everyone's chance of winning in percent, as a spectator would have judged it.
    pub chances: [u8; 4],
}

/// How the choices fared that a seat's player made themselves.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    /// How many had an alternative.
    pub judged: u32,
    /// In points of winning chance, for all of them together.
    pub cost: f32,
    /// The costliest first.
    pub costliest: Vec<CostlyChoice>,
}

impl Review {
    /// This keeps a core busy for about a second. The same replay always gives the same review.
    pub fn of(replay: &Replay) -> Self {
        let moves_on =
            |event: &Event| matches!(event, Event::TurnBegan { .. } | Event::GameOver { .. });
        let later = replay.changes.iter().filter(|change| change.events.iter().any(moves_on));
        let positions = [&replay.start].into_iter().chain(later.map(|change| &change.after));
        let turns: Vec<_> = positions.map(|game| TurnStart::at(game.position())).collect();
        // A game that was cut short has a last step that no turn caused.
        let is_cut_short = replay.game().position().ending != Some(Ending::Home);
        Self {
            swings: swings(&turns[..turns.len() - usize::from(is_cut_short)]),
            turns,
            luck: luck::luck(replay),
            dice: dice::count(replay.changes.iter().flat_map(|change| &change.events)),
            choices: choices::judge(replay),
        }
    }

    /// The start of the turn after the one with this index, unless the game ended first.
    pub fn turn_after(&self, turn: usize) -> Option<TurnStart> {
        self.turns.get(turn + 1).copied().filter(|_| turn + 2 < self.turns.len())
    }

    /// The part of a game's `events` from the start of the turn with this index to that of the next.
    pub fn events_of<'a>(&self, turn: usize, events: &'a [Event]) -> &'a [Event] {
        let start_of = |TurnStart { seat, round, .. }| {
            events.iter().position(|event| *event == Event::TurnBegan { seat, round })
        };
        let from = self.turns.get(turn).copied().and_then(start_of).unwrap_or(0);
        let to = self.turn_after(turn).and_then(start_of).unwrap_or(events.len());
        events.get(from..to).unwrap_or_default()
    }

    /// A graph of the chances, as a PNG.
    pub fn graph(&self, names: &Names) -> Result<Vec<u8>, render::Error> {
        let points: Vec<_> = self.turns.iter().map(|turn| (turn.round, turn.chances)).collect();
        render::chance_graph(&points, &self.swings, names)
    }
}

impl TurnStart {
    fn at(position: &Position) -> Self {
        let chances = win_chance::public(position).into_array();
        let chances = chances.map(|chance| (100.0 * chance).round() as u8);
        Self { round: position.round, seat: position.turn.seat, chances }
    }

    pub fn chance(self, seat: Seat) -> u8 {
        self.chances[seat as usize]
    }
}

/// The turns that moved the most chance from some players to others.
fn swings(turns: &[TurnStart]) -> Vec<usize> {
    let moved = |pair: &[TurnStart]| -> u32 {
        Seat::ALL
            .map(|seat| u32::from(pair[0].chance(seat).abs_diff(pair[1].chance(seat))))
            .iter()
            .sum()
    };
    let mut sizes: Vec<_> = turns.windows(2).map(moved).enumerate().collect();
    sizes.sort_by_key(|&(_, size)| std::cmp::Reverse(size));
    let largest = sizes.into_iter().filter(|&(_, size)| size > 0).take(SWINGS);
    let mut swings: Vec<_> = largest.map(|(index, _)| index).collect();
    swings.sort_unstable();
    swings
}
