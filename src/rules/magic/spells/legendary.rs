//! Section 13.8.

use crate::rules::combat::PendingDamage;
use crate::rules::{Casting, Game, PieceId, Place, Position, Seat, Space, Throw, Travel};

pub fn explosive_warp(game: &mut Game, casting: Casting) {
    game.position.turn.free_roll = false;
    if let Some(space) = game.position.warp_space(casting.caster()) {
        game.relocate(casting.caster(), Place::Pathway(space), Travel::Warped);
    }
}

/// A party takes its darts as one sum, on the nearest of its pieces that was hit.
pub fn magic_missile(game: &mut Game, casting: Casting) {
    let mut hits: Vec<PendingDamage> = Vec::new();
    for target in game.position.covered(casting) {
        let target = game.position.hp_owner(target);
        let face = game.dice.roll(casting.dice(game.rules()).sides);
        let dart =
            casting.damage_to(target, Throw { faces: [face].into_iter().collect(), modifier: 0 });
        match hits.iter_mut().find(|earlier| earlier.pool() == dart.pool()) {
            Some(earlier) => {
                earlier.throw.faces = earlier.throw.faces.with(face);
                earlier.amount += face;
            }
            None => hits.push(dart),
        }
    }
    game.deal_spell_damage(casting, &hits);
}

impl Position {
    /// Where Explosive Warp would put `caster`: behind the enemy that is nearest along its own
    /// route, the one ahead on a tie.
    pub(in crate::rules) fn warp_space(&self, caster: PieceId) -> Option<Space> {
        let seat = caster.seat;
        let own = self[caster].space().filter(|_| self[caster].can_move())?;
        let here = seat.progress(own);
        let enemy = (self.on_pathway())
            .filter(|(piece, _)| piece.seat != seat)
            .map(|(_, space)| seat.progress(space))
            .filter(|progress| *progress <= Seat::DOOR)
            .min_by_key(|progress| (progress.abs_diff(here), *progress < here))?;
        let mut behind = (0..enemy).rev().map(|progress| seat.space(progress));
        behind.find(|space| *space == own || self.is_free(*space))
    }
}
