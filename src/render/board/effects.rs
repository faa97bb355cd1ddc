//! The badges of a party's panel: one for each thing that differs from how the party began.

use super::badge::Badge;
use super::{pieces, structures};
use crate::render::icons;
use crate::rules::{Condition, Part, Party, Position, Post, Rules, Seat, Spell};

/// The most urgent come first.
pub(super) fn badges(position: &Position, seat: Seat) -> Vec<Badge> {
    let party = &position[seat];
    let mut badges = Vec::from_iter(momentum(party));
    badges.extend(conditions(party));
    badges.extend(spells(party));
    badges.extend(structures::badges(position, seat));
    badges.extend(tank(position.rules(), party));
    badges.extend(companion(position.rules(), party));
    badges.extend(supplies(position, seat));
    badges.extend(god_token(position, seat));
    badges
}

fn momentum(party: &Party) -> Option<Badge> {
    (party.momentum > 0).then(|| Badge::icon(icons::MOMENTUM).with_text(party.momentum))
}

fn conditions(party: &Party) -> Vec<Badge> {
    let mut badges = Vec::new();
    for (badge, condition) in
        Badge::conditions(&party.conditions).into_iter().zip(party.conditions.iter())
    {
        let taunter = if condition == Condition::Taunted { party.taunted_by } else { None };
        badges.push(badge.with_seat(taunter));
    }
    if party.exhaustion > 0 {
        badges.push(Badge::condition(Condition::Exhausted).with_text(party.exhaustion));
    }
    badges
}

/// Curses, Mind-breaks, the summon, and the cards that were kept at a deck reset.
fn spells(party: &Party) -> Vec<Badge> {
    let mut badges = Vec::new();
    for curse in &party.curses {
        let turns = curse.turns.map(|turns| turns.to_string()).unwrap_or_default();
        let text = format!("{}{turns}", pieces::letter(curse.piece));
        badges.push(Badge::card(curse.spell).with_text(text));
    }
    badges.extend(party.mind_breaks.iter().map(|_| Badge::card(Spell::MindBreak)));
    if let Some(summon) = party.summon {
        badges.push(Badge::card(summon.what.spell()).with_text(summon.turns));
    }
    badges.extend(party.saved.spell.map(|spell| Badge::card(spell).with_text("!")));
    badges.extend(party.saved.meta.map(|meta| Badge::card(meta).with_text("!")));
    badges
}

/// Nothing for an unharmed tank on its shield space.
fn tank(rules: Rules, party: &Party) -> Option<Badge> {
    let tank = party.tank;
    let is_damaged = tank.hp < rules.house().tank_hp;
    if !rules.has(Part::Tanks) || (tank.post == Post::Shield && !is_damaged && !tank.shut_down) {
        return None;
    }
    let mut badge = Badge::icon(icons::TANK);
    if tank.hp == 0 {
        return Some(badge.with_icon(icons::WRECK));
    }
    badge = badge.with_icon(icons::post(tank.post));
    if tank.shut_down {
        badge = badge.with_icon(icons::SHUT_DOWN);
    }
    Some(if is_damaged { badge.with_text(tank.hp) } else { badge })
}

/// The relationship matters only where a companion can leave.
fn companion(rules: Rules, party: &Party) -> Option<Badge> {
    let (companion, badge) = (party.companion?, Badge::icon(icons::COMPANION));
    Some(if rules.house().companion_stays {
        badge
    } else {
        badge.with_text(companion.relationship)
    })
}

/// What the party is short of: ammunition, cards, or its pivotal moment.
fn supplies(position: &Position, seat: Seat) -> Vec<Badge> {
    let party = &position[seat];
    let mut badges = Vec::new();
    if position.weapon(seat).ammunition.is_some_and(|full| party.ammunition < full.start) {
        badges.push(Badge::icon(icons::AMMUNITION).with_text(party.ammunition));
    }
    if party.cards == 0 {
        badges.push(Badge::icon(icons::CARDS).with_text(0));
    }
    if party.pivotal_in > 0 {
        badges.push(Badge::icon(icons::PIVOTAL).with_text(party.pivotal_in));
    }
    badges
}

/// The god token matters only while there are wild creatures to move.
fn god_token(position: &Position, seat: Seat) -> Option<Badge> {
    let any_wild = position.creatures.iter().any(|creature| creature.id.owner.is_none());
    (any_wild && position.god == seat).then(|| Badge::icon(icons::GOD))
}
