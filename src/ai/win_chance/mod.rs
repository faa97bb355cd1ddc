//! Each party's chance of winning, from a network that was trained on games among `normal` players.
//!
//! It judges a position in which someone is asked for their turn. `docs/review.md` has its accuracy.

mod formula;
mod inputs;
mod network;

use enum_map::EnumMap;

pub(crate) use formula::by_formula;
pub use inputs::Inputs;
pub use network::{HIDDEN, Network, Row, add_scaled};

use crate::rules::{Card, Game, Position, Seat, View};
use network::TRAINED;

/// A chance from 0 to 1 for each seat.
pub type Chances = EnumMap<Seat, f32>;

/// Everyone's chance, as a spectator would judge it.
pub(crate) fn public(position: &Position) -> Chances {
    result(position).unwrap_or_else(|| softmax(public_strengths(position)))
}

/// A seat's own chance, given its hand and no other.
pub(crate) fn own(view: View<'_>) -> f32 {
    let position = view.position();
    let hand = |seat| (seat == view.seat()).then(|| view.hand());
    let strengths = || EnumMap::from_fn(|seat| strength(position, seat, hand(seat)));
    result(position).unwrap_or_else(|| softmax(strengths()))[view.seat()]
}

/// [`own`] for every seat, scaled to add up to 1. Together these are secret.
pub(crate) fn each_own(game: &Game) -> Chances {
    let position = game.position();
    result(position).unwrap_or_else(|| {
        let public = public_strengths(position);
        shares(EnumMap::from_fn(|seat| {
            let mut strengths = public;
            strengths[seat] = strength(position, seat, Some(game.view(seat).hand()));
            softmax(strengths)[seat]
        }))
    })
}

/// 1 for the winner, once there is one.
fn result(position: &Position) -> Option<Chances> {
    let winner = position.winner()?;
    Some(EnumMap::from_fn(|seat| f32::from(seat == winner)))
}

fn public_strengths(position: &Position) -> EnumMap<Seat, Option<f32>> {
    EnumMap::from_fn(|seat| strength(position, seat, None))
}

fn strength(position: &Position, seat: Seat, hand: Option<&[Card]>) -> Option<f32> {
    position[seat].is_playing().then(|| {
        let inputs = Inputs::new(position, seat, hand);
        TRAINED.strength(&inputs, &TRAINED.hidden(&inputs))
    })
}

/// The chances that follow from the strengths of the seats that are playing.
pub fn softmax(strengths: EnumMap<Seat, Option<f32>>) -> Chances {
    shares(strengths.map(|_, strength| strength.map_or(0.0, f32::exp)))
}

fn shares(odds: EnumMap<Seat, f32>) -> Chances {
    let total: f32 = odds.values().sum();
    odds.map(|_, odds| odds / total)
}
