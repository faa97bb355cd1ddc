//! Section 13.11.

use crate::rules::{Casting, Condition, Cure, Game, Spell};

/// Stances are actions and not ailments, so they stay, and so does exhaustion.
pub fn heal_ailments(game: &mut Game, casting: Casting) {
    let Some(piece) = casting.target().piece() else { return };
    for condition in game.position[piece].conditions.iter() {
        game.lose(piece, condition);
    }
    for condition in [Condition::Stunned, Condition::Taunted, Condition::Cursed, Condition::Blessed]
    {
        game.lose(piece.seat, condition);
    }
}

pub fn healing_remarks(game: &mut Game, casting: Casting) {
    let throw = game.dice.throw(casting.dice(game.rules()));
    game.heal(casting.seat, throw, Cure::Spell(Spell::HealingRemarks));
}

pub fn parasite(game: &mut Game, casting: Casting) {
    let throw = game.dice.throw(casting.dice(game.rules()));
    game.deal_spell_damage(casting, &[casting.damage_to(casting.target(), throw)]);
    game.heal(casting.seat, throw, Cure::Spell(Spell::Parasite));
}

pub fn special_blessings(game: &mut Game, casting: Casting) {
    game.gain(casting.seat, Condition::Blessed, Some(casting.count(game.rules())));
}
