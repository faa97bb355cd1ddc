//! Section 13.9.

use crate::rules::combat::PendingDamage;
use crate::rules::contest::Matchup;
use crate::rules::{
    Casting, Condition, Contest, Entity, Event, Game, Position, Roll, Test, Verdict,
};

pub fn fireball(game: &mut Game, casting: Casting) {
    let contests = contest_all(game, casting);
    deal_area_damage(game, casting, &contests, |contest, damage| contest.scale(damage).max(damage));
    for (target, _) in contests.into_iter().filter(|(_, contest)| contest.succeeded()) {
        game.gain(target, Condition::OnFire, Some(game.rules().house().fire_turns));
    }
}

pub fn splash(game: &mut Game, casting: Casting) {
    let mut contests = contest_all(game, casting);
    game.gain(casting.target(), Condition::Wet, Some(game.rules().house().wet_turns));
    contests.retain(|(_, contest)| contest.succeeded());
    deal_area_damage(game, casting, &contests, Contest::scale);
}

pub fn vine_whip(game: &mut Game, casting: Casting) {
    let contests = contest_all(game, casting);
    deal_area_damage(game, casting, &contests, |contest, damage| match contest.verdict() {
        Verdict::Loss => damage / 2,
        _ => contest.scale(damage),
    });
}

pub fn wind_charge(game: &mut Game, casting: Casting) {
    let target = casting.target();
    let hostile = game.position.is_foe(casting.seat, target);
    let mut contests = if hostile { contest_all(game, casting) } else { Vec::new() };
    if !matches!(target, Entity::Structure(_)) {
        game.push_by_die(casting.seat, target, game.position[casting.caster()].facing, 4);
    }
    contests.retain(|(_, contest)| contest.succeeded());
    deal_area_damage(game, casting, &contests, Contest::scale);
}

/// The caster rolls once, and each one that the spell covers answers that roll (13.2).
fn contest_all(game: &mut Game, casting: Casting) -> Vec<(Entity, Contest)> {
    let (mut face, mut contests) = (None, Vec::new());
    for target in game.position.covered(casting) {
        let matchup = game.position.spell_matchup(casting, target);
        let face = *face.get_or_insert_with(|| game.dice.roll(20));
        let offence = Roll::plain(face, matchup.modifier);
        let contest = Contest { offence, against: matchup.resistance.roll(&mut game.dice) };
        let (test, seat) = (Test::Spell(casting.cast.spell), Some(casting.seat));
        game.emit(Event::Contest { test, seat, target: Some(target), contest });
        contests.push((target, contest));
    }
    contests
}

/// Rolls the damage once, if anyone is hit, and deals each its `share` of it.
fn deal_area_damage(
    game: &mut Game,
    casting: Casting,
    contests: &[(Entity, Contest)],
    share: fn(Contest, u8) -> u8,
) {
    if contests.is_empty() {
        return;
    }
    let throw = game.dice.throw(casting.dice(game.rules()));
    let hit = |&(target, contest): &(Entity, Contest)| PendingDamage {
        amount: share(contest, throw.total()),
        ..casting.damage_to(target, throw)
    };
    game.deal_spell_damage(casting, &contests.iter().map(hit).collect::<Vec<_>>());
}

impl Position {
    /// Section 13.7.
    pub(super) fn spell_matchup(&self, casting: Casting, target: Entity) -> Matchup {
        Matchup::new(self[casting.seat].less_exhaustion(casting.magic), self.resistance(target))
    }
}
