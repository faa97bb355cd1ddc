//! Combat: who can hit what, with what, and what it does.

mod brawl;
mod conditions;
mod damage;
mod morale;
mod rolls;
mod sight;
mod tank;
mod weapons;

pub(super) use damage::PendingDamage;
pub(super) use sight::{Actor, Sight};

use super::ask::ChoiceSink;
use super::edition::Size;
use super::{Attack, Choice, Condition, Entity, Game, PieceId, Position, Prompt, Seat, Weapon};

impl Position {
    /// Whether `seat` may attack `target`: it is not its own, and not lying unconscious.
    pub(crate) fn is_foe(&self, seat: Seat, target: Entity) -> bool {
        target.owner() != Some(seat) && target.piece().is_none_or(|piece| self[piece].is_up())
    }

    /// Offers those of `attacks` that `by` can make on what it sees.
    pub(super) fn offer_attacks(
        &self,
        by: PieceId,
        sight: Sight,
        attacks: &[Attack],
        offer: &mut impl ChoiceSink,
    ) {
        if sight.blocked || !self.is_foe(by.seat, sight.target) {
            return;
        }
        for &with in attacks.iter().filter(|with| self.reaches(by.seat, **with, sight)) {
            offer(Choice::Attack { by: by.letter, with, target: sight.target });
        }
    }

    fn reaches(&self, seat: Seat, attack: Attack, sight: Sight) -> bool {
        let party = &self[seat];
        let weapon = self.weapon(seat);
        let in_range = |range| sight.distance <= self.visible(range);
        let in_melee = || sight.is_adjacent() && !self.has(sight.target, Condition::Airborne);
        match attack {
            Attack::Weapon if weapon.melee && sight.is_adjacent() => in_melee(),
            Attack::DoubleShot if weapon.melee && sight.is_adjacent() => false,
            Attack::Weapon | Attack::DoubleShot => party.ammunition > 0 && in_range(weapon.range),
            Attack::AimedStone | Attack::SnatchedStone => {
                in_range(Weapon::Stone.info(self.rules()).range)
            }
            Attack::Punch => in_melee(),
            Attack::Shove | Attack::Grapple => match sight.target {
                Entity::Piece(_) => in_melee(),
                // 20.3, 20.4: at most one size larger than a piece, which is Medium.
                Entity::Creature(creature) => {
                    creature.kind.info(self.rules()).size <= Size::Large && in_melee()
                }
                Entity::Structure(_) => false,
            },
        }
    }

    /// The attacks that answer a prompt to strike out of turn, or for free.
    pub(super) fn reaction_attacks(&self, seat: Seat, prompt: Prompt, offer: &mut impl ChoiceSink) {
        const ARMED: &[Attack] = &[Attack::Weapon, Attack::SnatchedStone];
        let mut strike = |piece: PieceId, target: Entity, attacks, must_face: bool| {
            if self[piece].can_act()
                && let Some(sight) = self.sight(piece, target)
                && (!must_face || sight.is_in_direction(self[piece].facing))
            {
                self.offer_attacks(piece, sight, attacks, offer);
            }
        };
        match prompt {
            Prompt::OpportunityAttack { target } if !self[target.seat].has(Condition::Sneaking) => {
                let Some(space) = self[target].space() else { return };
                for piece in seat.pieces() {
                    if self[piece].space().map(|at| at.step(self[piece].facing)) == Some(space) {
                        strike(piece, target.into(), ARMED, true);
                    }
                }
            }
            Prompt::Retaliation { piece, target } => strike(piece, target.into(), ARMED, true),
            // 20.2: the tackle brought the two together, so neither a great divide nor where the
            // runner was stopped matters.
            Prompt::CounterPunch { piece, target } => {
                let in_melee = self[target].is_up() && !self[target].has(Condition::Airborne);
                if in_melee && self[piece].can_act() {
                    let (by, target) = (piece.letter, target.into());
                    offer(Choice::Attack { by, with: Attack::Punch, target });
                }
            }
            Prompt::FollowUp { piece, target, struggled: true } => {
                strike(piece, target, &[Attack::Punch, Attack::Shove, Attack::Grapple], true);
            }
            // 20.4 puts no condition on the answer to a fumble, so the defender need not face.
            Prompt::FollowUp { piece, target, struggled: false } => {
                strike(piece, target, &[Attack::Punch, Attack::Grapple], false);
            }
            _ => {}
        }
    }
}

impl Game {
    pub(super) fn attack(&mut self, by: PieceId, with: Attack, target: Entity) {
        match with {
            Attack::Punch => self.punch(by, target),
            Attack::Shove => self.shove(by, target),
            Attack::Grapple => self.grapple(by, target),
            Attack::Weapon | Attack::DoubleShot | Attack::AimedStone | Attack::SnatchedStone => {
                if let Some(strike) = self.position.strike(by, with, target) {
                    self.declare_strike(strike);
                }
            }
        }
    }
}
