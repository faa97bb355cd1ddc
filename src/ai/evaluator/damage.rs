//! Damage, falls and pushes. Harm to a rival comes out above 0, and harm to one's own below.

use super::{Evaluator, best};
use crate::rules::{Choice, Condition, DiceSpec, Direction, Entity, PieceId, Place, Seat};

/// The part of a fall that is paid for by taking a whole pool of HP without felling anything.
const HP_LOSS: f32 = 0.35;
/// A fall, beyond what it does to the race: a piece that cannot act, and fright.
const KNOCKOUT: f32 = 3.5;
/// What each point of the momentum that a fall earns takes off its cost.
const FALL_MOMENTUM: f32 = 0.5;
/// A turn's action and reaction, which a stun takes.
pub(super) const ACTION: f32 = 1.0;
/// One HP of a creature that is near enough to attack.
const CREATURE_HP: f32 = 0.05;
/// One HP or work point of a rival's structure.
const STRUCTURE_HP: f32 = 0.03;

impl Evaluator<'_> {
    /// An attack, by its forecast.
    pub(super) fn hit(&self, choice: Choice, target: Entity) -> f32 {
        let Some(forecast) = self.view.forecast(choice) else { return 0.0 };
        let lands = forecast.odds.win + forecast.odds.tie / 2.0;
        forecast.damage.map_or(0.0, |dice| lands * self.damage(target, dice))
    }

    /// Damage that this party is sure to deal, with the momentum that it earns.
    pub(super) fn damage(&self, target: Entity, dice: DiceSpec) -> f32 {
        let on_rival = target.piece().is_some_and(|piece| piece.seat != self.me);
        let earned = if on_rival { self.earning(dice.mean().max(1.0)) } else { 0.0 };
        self.harm(target, dice) + earned
    }

    /// What sure damage does to its target, whoever deals it.
    pub(super) fn harm(&self, target: Entity, dice: DiceSpec) -> f32 {
        let mean = dice.mean().max(1.0);
        match target {
            Entity::Piece(piece) => {
                let fells = reaches(dice, self.position[piece.seat].hp);
                let stuns = if mean > 1.0 { mean / 20.0 } else { 0.0 };
                let no_fall =
                    self.hp_loss(piece.seat, mean) - self.step_worth[piece.seat] * stuns * ACTION;
                fells * self.fall(piece) + (1.0 - fells) * no_fall
            }
            _ if target.owner() == Some(self.me) => -mean * CREATURE_HP,
            Entity::Creature(_) => mean * CREATURE_HP,
            Entity::Structure(_) => mean * STRUCTURE_HP,
        }
    }

    /// A party losing so many HP, which brings its next fall nearer.
    pub(super) fn hp_loss(&self, seat: Seat, hp: f32) -> f32 {
        let standing = seat.pieces().filter(|piece| self.position[*piece].is_up());
        let at_stake =
            best(standing.map(|piece| self.cost_of_fall(piece, self.position[piece].place)));
        -self.step_worth[seat] * HP_LOSS * at_stake * hp / f32::from(self.position.max_hp(seat))
    }

    /// This party regaining up to so many HP.
    pub(super) fn healing(&self, hp: f32) -> f32 {
        let missing = self.position.max_hp(self.me).saturating_sub(self.party().hp);
        -self.hp_loss(self.me, hp.min(missing.into()))
    }

    /// A piece falling unconscious where it stands.
    pub(super) fn fall(&self, piece: PieceId) -> f32 {
        -self.step_worth[piece.seat] * self.cost_of_fall(piece, self.position[piece].place)
    }

    /// What its own party loses if `piece`, standing at `place`, falls.
    pub(super) fn cost_of_fall(&self, piece: PieceId, place: Place) -> f32 {
        let ground = self.race.gain_at(piece, place) - self.race.gain_fallen(piece, place);
        KNOCKOUT + ground - FALL_MOMENTUM * f32::from(self.position.momentum_per_fall(piece.seat))
    }

    /// One of this party's fallen pieces getting up.
    pub(super) fn waking(&self, piece: PieceId) -> f32 {
        if !self.position[piece].has(Condition::Unconscious) {
            return 0.0;
        }
        self.cost_of_fall(piece, self.position[piece].place)
    }

    /// A piece being put at `place`, in good health.
    pub(super) fn sending(&self, piece: PieceId, place: Place) -> f32 {
        self.step_worth[piece.seat] * self.race.gain_at(piece, place)
    }

    /// A piece being pushed, never behind its start or past its door.
    pub(super) fn push(&self, piece: PieceId, direction: Direction, steps: u8) -> f32 {
        let Some(space) = self.position[piece].space() else { return 0.0 };
        let from = piece.seat.progress(space);
        let to = match direction {
            Direction::Forward => from.saturating_add(steps).min(Seat::DOOR),
            Direction::Backward => from.saturating_sub(steps),
        };
        self.sending(piece, Place::Pathway(piece.seat.space(to)))
            - self.sending(piece, Place::Pathway(space))
    }

    /// A piece losing so many steps of its coming moves.
    pub(super) fn delay(&self, piece: PieceId, steps: f32) -> f32 {
        let Some(space) = self.position[piece].space() else { return 0.0 };
        let next = match piece.seat.progress(space) {
            Seat::DOOR => Place::Pathway(space.step(Direction::Backward)),
            _ => Place::Pathway(space.step(Direction::Forward)),
        };
        let step = self.race.gain_at(piece, next) - self.race.gain_at(piece, Place::Pathway(space));
        -self.step_worth[piece.seat] * steps * step.abs()
    }
}

/// Roughly the chance that `dice` total at least `goal`. It is exact for one die or none.
fn reaches(dice: DiceSpec, goal: u8) -> f32 {
    let spread = (f32::from(dice.sides) * f32::from(dice.count).sqrt()).max(1.0);
    (0.5 + (dice.mean().max(1.0) + 0.5 - f32::from(goal)) / spread).clamp(0.0, 1.0)
}
