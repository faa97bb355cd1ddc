//! Moves, ambushes, and the danger of standing somewhere.

use super::{Evaluator, POINTLESS};
use crate::rules::{
    Ambush, Choice, Condition, DiceSpec, Direction, Feature, PieceId, Place, Seat, Space, Spell,
};

/// A movement roll, with the rolls that its 6s earn and the choice of a piece.
pub(super) const ROLL: f32 = 5.2;
/// The move that wins the game.
const VICTORY: f32 = 1000.0;
/// How much an ambush hurts, compared with a plain fall: it may end in prison.
const AMBUSHED: f32 = 0.7;
/// The chance that a rival's tank hits a piece that waits on its artillery space.
const SHELLED: f32 = 0.1;
/// The steps lost in a trap, on average.
const TRAPPED: f32 = 1.0;
/// The part of a possible ambush that a piece earns by standing within a roll of it.
const IN_AMBUSH_RANGE: f32 = 0.08;
/// Facing a rival that is about to pass, and so being able to tackle it.
const WATCHING: f32 = 0.05;

impl Evaluator<'_> {
    /// A choice that moves `piece`, by where it lands.
    pub(super) fn walk(&self, choice: Choice, piece: PieceId) -> f32 {
        let Some(landing) = self.view.landing(choice) else { return 0.0 };
        let mut worth = self.relocation(piece, landing.to);
        if let Some(target) = landing.ambush {
            worth += self.landing_on(target);
        }
        if landing.trap {
            worth += self.damage(piece.into(), DiceSpec::flat(self.rules.book().trap_damage))
                + self.delay(piece, TRAPPED);
        }
        if landing.bonfire {
            worth += self.damage(piece.into(), Spell::Bonfire.info(self.rules).damage);
        }
        worth
    }

    /// One of this party's pieces standing at `to`, compared with standing where it is.
    pub(super) fn relocation(&self, piece: PieceId, to: Place) -> f32 {
        let from = self.position[piece].place;
        let progress = self.race.gain_at(piece, to);
        let wins = self.position.needs_one_more(self.me);
        match to {
            Place::Home if progress > 0.0 && wins => VICTORY,
            _ => progress + self.space_worth(piece, to) - self.space_worth(piece, from),
        }
    }

    /// What the coming round holds for `piece` at `place`: rivals to ambush or a Teleporter, less danger.
    fn space_worth(&self, piece: PieceId, place: Place) -> f32 {
        let Some(space) = place.space() else { return 0.0 };
        let reach = (Seat::DOOR - self.me.progress(space).min(Seat::DOOR)).min(6);
        let targets = self.rivals().filter(|(_, at)| (1..=reach).contains(&space.steps_to(*at)));
        let prospects: f32 = targets.map(|(target, _)| IN_AMBUSH_RANGE * self.fall(target)).sum();
        prospects + self.at_teleporter(space)
            - self.exposure(piece, space)
            - self.shelling(piece, space)
    }

    /// What `piece` can expect to lose to ambushes on `space` before its party's next turn.
    pub(super) fn exposure(&self, piece: PieceId, space: Space) -> f32 {
        if self.position[piece].has(Condition::Airborne) {
            return 0.0;
        }
        AMBUSHED * self.ambush_risk(space) * self.cost_of_fall(piece, Place::Pathway(space))
    }

    /// What `piece` can expect to lose to a tank on `space` before its party's next turn.
    pub(super) fn shelling(&self, piece: PieceId, space: Space) -> f32 {
        let gunner = space.quarter();
        if gunner == self.me
            || self.position.feature(space) != Some(Feature::Artillery)
            || !self.position[gunner].tank.is_ready()
        {
            return 0.0;
        }
        let of_a_fall =
            (self.rules.book().shell.mean() / f32::from(self.party().hp.max(1))).min(1.0);
        SHELLED * of_a_fall * self.cost_of_fall(piece, Place::Pathway(space))
    }

    /// The chance that a rival lands on `space` in the coming round.
    fn ambush_risk(&self, space: Space) -> f32 {
        let mut faces = self.pursuers(space).count();
        let feature = self.position.feature(space);
        if feature == Some(Feature::Start) && space.quarter() != self.me {
            faces += usize::from(self.position[space.quarter()].hands_in_yard() > 0);
        }
        let sheltered = if feature == Some(Feature::Star) { 0.5 } else { 1.0 };
        sheltered * faces as f32 / 6.0
    }

    /// The rivals that one roll could bring to `space`.
    pub(super) fn pursuers(&self, space: Space) -> impl Iterator<Item = PieceId> {
        self.rivals().filter_map(move |(rival, at)| {
            let steps = at.steps_to(space);
            let on_its_way = rival.seat.progress(at) + steps <= Seat::DOOR;
            ((1..=6).contains(&steps) && on_its_way && self.position[rival].can_move())
                .then_some(rival)
        })
    }

    /// Ending a move on a rival's piece.
    fn landing_on(&self, target: PieceId) -> f32 {
        let piece = &self.position[target];
        if piece.has(Condition::Unconscious) {
            return self.sending(target, Place::Yard);
        }
        let on_star = piece.space().and_then(|at| self.position.feature(at)) == Some(Feature::Star);
        self.fall(target) * if on_star { 0.5 } else { 1.0 }
    }

    /// One way to ambush, of which only the complex one needs its `chance`.
    pub(super) fn ambush(&self, kind: Ambush, by: PieceId, target: PieceId, chance: f32) -> f32 {
        let victim = &self.position[target.seat];
        match kind {
            Ambush::Simple => {
                let refilled = self.position.max_hp(target.seat).saturating_sub(victim.hp);
                self.fall(target) - self.hp_loss(target.seat, refilled.into())
            }
            Ambush::Complex => {
                chance * self.sending(target, Place::Prison(self.me))
                    + (1.0 - chance) * self.delay(by, 1.0)
            }
        }
    }

    /// Turning a piece round. It only ever turns to watch its back: attacks and moves turn it
    /// forward again by themselves.
    pub(super) fn turning(&self, piece: PieceId) -> f32 {
        let state = &self.position[piece];
        let followed = state.space().is_some_and(|space| self.pursuers(space).next().is_some());
        if state.facing == Direction::Forward && state.can_act() && followed {
            WATCHING
        } else {
            POINTLESS
        }
    }
}
