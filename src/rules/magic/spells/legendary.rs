//! Section 13.8.

use crate::rules::combat::Blow;
use crate::rules::{Casting, Entity, Game, PieceId, Place, Position, Seat, Space, Throw, Travel};

pub fn explosive_warp(game: &mut Game, casting: Casting) {
    game.position.turn.free_roll = false;
    if let Some(space) = game.position.warp_space(casting.caster()) {
        game.relocate(casting.caster(), Place::Pathway(space), Travel::Warped);
    }
}

/// A party takes its darts as one sum, on the nearest of its pieces that was hit.
pub fn magic_missile(game: &mut Game, casting: Casting) {
    let mut blows: Vec<Blow> = Vec::new();
    for target in game.position.covered(casting) {
        let target = game.position.pool_of(target);
        let face = game.dice.roll(casting.dice(game.rules()).sides);
        let party = |entity: Entity| entity.piece().map(|piece| piece.seat).ok_or(entity);
        match blows.iter_mut().find(|blow| party(blow.target) == party(target)) {
            Some(blow) => {
                blow.throw.faces = blow.throw.faces.with(face);
                blow.amount += face;
            }
            None => blows.push(
                casting.blow(target, Throw { faces: [face].into_iter().collect(), modifier: 0 }),
            ),
        }
    }
    game.hit_with(casting, &blows);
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
