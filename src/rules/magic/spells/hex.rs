//! Section 13.12.

use crate::rules::{Casting, Condition, Curse, Entity, Game, Throw};

/// It also ends with a turn in which its victim takes neither action nor bonus action.
pub fn curse_of_the_initiate(game: &mut Game, casting: Casting) {
    curse(game, casting, casting.target(), Some(casting.count(game.rules())));
}

/// It ends when its piece leaves its space or falls.
pub fn curse_of_the_stable(game: &mut Game, casting: Casting) {
    curse(game, casting, casting.target(), None);
}

pub fn forced_polymorph(game: &mut Game, casting: Casting) {
    if game.target_fails_save(casting) {
        game.gain(casting.target(), Condition::Morphed, Some(casting.number(game.rules())));
    }
}

pub fn mass_hex(game: &mut Game, casting: Casting) {
    for target in game.position.covered(casting) {
        curse(game, casting, target, Some(1));
    }
    let targets = game.position.covered(casting).into_iter();
    let hits: Vec<_> = targets
        .map(|target| casting.damage_to(target, Throw::flat(casting.dice(game.rules()).modifier)))
        .collect();
    game.deal_spell_damage(casting, &hits);
}

fn curse(game: &mut Game, casting: Casting, target: Entity, turns: Option<u8>) {
    match target.piece() {
        Some(piece) => {
            game.curse(piece.seat, Curse { spell: casting.cast.spell, piece: piece.letter, turns });
        }
        None => game.gain(target, Condition::Cursed, turns),
    }
}
