//! The chance of winning by a formula. The network starts from its odds for the race, and is measured
//! against the whole of it.
//!
//! The race and HP are fitted to the results of games between four `normal` players. The smaller
//! terms are estimates.

use crate::ai::evaluator::card_value;
use crate::rules::{Condition, Game, Piece, Place, Position, Seat};

/// The steps that it costs to get out of the yard.
const YARD: f32 = 7.0;
/// The steps that it costs to get from the door to safety.
const LAST_STEP: f32 = 3.0;
/// The part of its progress that an unconscious piece keeps.
const KEPT: f32 = 0.72;
/// The same, when a piece that fails to wake is only carried back.
const KEPT_WITH_SETBACK: f32 = 0.82;
/// Added to the steps that a party still needs: even on its door it has not won yet.
const MARGIN: f32 = 13.0;
/// A party's odds fall with this power of the steps that it still needs.
const STEEPNESS: i32 = 4;

// What each of these adds to the logarithm of a party's odds.
const ONE_HP: f32 = 0.025;
const CARD_VALUE: f32 = 0.05;
const EXHAUSTION: f32 = -0.015;
const COMPANION: f32 = 0.03;
const STRUCTURE: f32 = 0.06;

/// The chance that `seat` wins `game`, for simulations only: it reads every hand.
pub(crate) fn by_formula(game: &Game, seat: Seat) -> f32 {
    let position = game.position();
    if let Some(winner) = position.winner() {
        return f32::from(winner == seat);
    }
    let odds = |seat: Seat| {
        let party = &position[seat];
        let hand = game
            .view(seat)
            .hand()
            .iter()
            .map(|card| card_value(position.rules(), party.sheet.class, *card));
        let extras = CARD_VALUE * hand.sum::<f32>() + party_bonus(position, seat);
        race_odds(position, seat) * extras.exp()
    };
    odds(seat) / position.seats().map(odds).sum::<f32>()
}

/// The odds of each set of pieces that would win by getting home, added up.
pub(super) fn race_odds(position: &Position, seat: Seat) -> f32 {
    let (goal, party) = (position.goal(), &position[seat]);
    let kept = if position.setback(seat).is_some() { KEPT_WITH_SETBACK } else { KEPT };
    let margin = MARGIN - f32::from(party.momentum);
    let needs: [f32; 4] =
        std::array::from_fn(|index| steps_left(seat, &party.pieces.as_array()[index], kept));
    let sets = (0_u8..16).filter(|set| set.count_ones() as usize == goal);
    let steps = |set: u8| {
        (0..4).filter(|index| set >> index & 1 == 1).map(|index| needs[index]).sum::<f32>()
    };
    sets.map(|set| (margin + steps(set)).max(1.0).powi(-STEEPNESS)).sum()
}

fn steps_left(seat: Seat, piece: &Piece, kept_if_fallen: f32) -> f32 {
    let whole_way = YARD + f32::from(Seat::DOOR) + LAST_STEP;
    let kept = if piece.has(Condition::Unconscious) { kept_if_fallen } else { 1.0 };
    match piece.place {
        Place::Home => 0.0,
        Place::Pathway(space) => {
            whole_way - kept * (YARD + f32::from(seat.progress(space))) + steps_lost(piece)
        }
        _ => whole_way,
    }
}

/// The steps that a piece's conditions are about to cost it.
fn steps_lost(piece: &Piece) -> f32 {
    let cost = |condition| match condition {
        Condition::Hypnotized => 7.0,
        Condition::Morphed => 3.0,
        Condition::Restrained | Condition::Grappled => 2.5,
        Condition::Prone => 1.5,
        Condition::Wet => 1.0,
        Condition::Airborne => -1.0,
        Condition::Unconscious
        | Condition::OnFire
        | Condition::Stunned
        | Condition::Taunted
        | Condition::Cursed
        | Condition::Blessed
        | Condition::Exhausted
        | Condition::Hacked
        | Condition::Dodging
        | Condition::Ready
        | Condition::Sneaking => 0.0,
    };
    piece.conditions.iter().map(cost).sum()
}

/// What HP, structures, exhaustion and a companion add to the logarithm of a party's odds.
fn party_bonus(position: &Position, seat: Seat) -> f32 {
    let party = &position[seat];
    let wounds = f32::from(position.max_hp(seat)) - f32::from(party.hp);
    let built = party.structure().map_or(0.0, |it| {
        if it.built {
            1.0
        } else {
            f32::from(it.points) / f32::from(it.site.kind.info(position.rules()).work)
        }
    });
    STRUCTURE * built - ONE_HP * wounds
        + EXHAUSTION * f32::from(party.exhaustion)
        + COMPANION * f32::from(party.companion.is_some())
}
