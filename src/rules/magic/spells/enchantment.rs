//! Section 13.10.

use crate::rules::{Aim, Casting, Condition, Game};

pub fn double_step(game: &mut Game, _: Casting) {
    game.position.turn.extra_rolls += 1;
}

pub fn precise_movement(game: &mut Game, casting: Casting) {
    if let Aim::Steps(steps) = casting.cast.aim {
        game.position.turn.precise = Some((casting.cast.by, steps));
        game.position.turn.free_roll = false;
    }
}

pub fn spell_of_speed(game: &mut Game, casting: Casting) {
    game.position.turn.speed = casting.count(game.rules());
}

pub fn wings_of_icarus(game: &mut Game, casting: Casting) {
    game.gain(casting.caster(), Condition::Airborne, Some(casting.number(game.rules())));
}
