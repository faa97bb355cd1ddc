//! Spells and summons.

use super::effects::healing;
use super::narrator::{Narrator, take};
use crate::rules::{
    Aim, Bearer, Card, Cast, Cause, Contest, Cure, Die, Entity, Event, Miscast, Peril, PieceId,
    Seat, Spell, Summoned, Targets, Test, Verdict,
};
use crate::text::label::tally;
use crate::text::names::{Named, the};
use crate::text::numbers;
use crate::text::party::summoned;
use crate::text::prose::count;

impl Narrator<'_> {
    pub(super) fn cast(&mut self, seat: Seat, cast: Cast, magic: i8) {
        let caster = seat.piece(cast.by);
        let head = declaration(seat, cast);
        let text = match self.spell_result(cast, magic) {
            Some(result) => format!("{head}: {result}"),
            None => head,
        };
        let mut involved: Vec<Bearer> = cast.aim.targets().iter().map(Bearer::from).collect();
        if involved.is_empty() {
            involved.push(caster.into());
        }
        self.conclude(&text, &involved);
    }

    /// What a spell did, as far as it fits on the line that declares it.
    fn spell_result(&mut self, cast: Cast, magic: i8) -> Option<String> {
        let spell = cast.spell;
        let aimed = cast.aim.targets();
        if let Some(only) = aimed.iter().next().filter(|first| aimed.iter().all(|t| t == *first)) {
            if let Some(contest) = take!(self, Event::Contest { test: Test::Spell(_), target, contest, .. }
                if target == Some(only) => contest)
            {
                return Some(self.spell_contest(spell, only, contest));
            }
            if let Some(damage) = self.take_damage(only, Cause::Spell(spell)) {
                return Some(format!("hit for {}", self.amount(damage, true)));
            }
        }
        let told = self.take(|event| match event {
            Event::Save { peril: Peril::Spell(own), save, .. } if own == spell => {
                let verdict = if save.succeeded() { "and resists" } else { "and fails" };
                Some(format!("it saves with {}, {verdict}", numbers::save(save)))
            }
            Event::Healed { seat, amount, throw, cause: Cure::Spell(_), hp } => {
                Some(format!("{} {}", the(seat), healing(amount, throw, hp)))
            }
            Event::Rolled { die: Die::VineWhip | Die::Escape, face, .. } => {
                let purpose =
                    if spell == Spell::VineWhip { "for its range" } else { "to get away" };
                Some(format!("{} {purpose}", numbers::sum(face, magic)))
            }
            Event::Summoned { what, turns, .. } => Some(match what {
                Summoned::Simulacrum => format!("a fifth piece, S, for {}", count(turns, "round")),
                _ => format!("it lasts {}", count(turns, "turn")),
            }),
            Event::Countered { seat, spell: other } if spell == Spell::Counterspell => {
                Some(cancelled(seat, other))
            }
            Event::Fizzled { spell: own, .. } if own == spell => {
                Some(format!("it fails, {}", why_fizzled(spell)))
            }
            _ => None,
        });
        told.or_else(|| {
            Some(match spell {
                Spell::DoubleStep => "an extra movement roll".into(),
                Spell::SpellOfSpeed => format!("{:+} on its movement roll", 4 + magic),
                Spell::Shield => "+4 Defence against the attack".into(),
                Spell::MindBreak => "unless it saves then, it loses its next turn".into(),
                _ => return None,
            })
        })
    }

    /// "14 + 2 against 9 + 3, hit for 7 (3 + 4; 5 HP left)".
    pub(super) fn spell_contest(
        &mut self,
        spell: Spell,
        target: Entity,
        contest: Contest,
    ) -> String {
        let dice = numbers::contest(contest);
        let damage = self.take_damage(target, Cause::Spell(spell));
        let amount = damage.map(|damage| self.amount(damage, true));
        match (contest.verdict(), amount) {
            (Verdict::Win, Some(amount)) => format!("{dice}, hit for {amount}"),
            (Verdict::Tie, Some(amount)) => format!("{dice}, graze for {amount}"),
            (Verdict::Loss, Some(amount)) => {
                format!("{dice}, resisted, but it still takes {amount}")
            }
            (Verdict::Win, None) => format!("{dice}, hit"),
            (Verdict::Tie, None) => format!("{dice}, graze"),
            (Verdict::Loss, None) => format!("{dice}, resisted"),
        }
    }

    pub(super) fn countered(&mut self, seat: Seat, spell: Spell) {
        self.say(&cancelled(seat, spell));
    }

    pub(super) fn miscast(&mut self, piece: PieceId, face: u8, miscast: Miscast) {
        let result = match miscast {
            Miscast::Frog => "the spell turns on its caster",
            Miscast::Backlash => "a backlash",
            Miscast::Stumble => "it stumbles",
            Miscast::Fumble => "it loses a random card",
            Miscast::Rift => "a rift damages the Annustar",
            Miscast::Harmless => "no harm done",
        };
        self.conclude(
            &format!("{} rolls {face} for a miscast: {result}", the(piece)),
            &[piece.into()],
        );
    }

    pub(super) fn summoned(&mut self, seat: Seat, what: Summoned, turns: u8) {
        self.say(&format!("{}'s {} lasts {}", the(seat), summoned(what), count(turns, "turn")));
    }

    pub(super) fn vanished(&mut self, seat: Seat, what: Summoned) {
        self.say(&format!("{}'s {} vanishes", the(seat), summoned(what)));
    }
}

/// "Red A casts Fireball at Green C, with Increased Power".
fn declaration(seat: Seat, cast: Cast) -> String {
    let info = cast.spell.info();
    let caster = if info.targets == Targets::Party { the(seat) } else { the(seat.piece(cast.by)) };
    let aim = match cast.aim {
        Aim::Own => String::new(),
        Aim::Steps(steps) => format!(", to move {steps}"),
        Aim::At(target) if target.owner() == Some(seat) => format!(" on {}", the(target)),
        Aim::At(target) => format!(" at {}", the(target)),
        Aim::Several(targets) => {
            format!(" at {}", tally(targets, |target| the(target).to_string()))
        }
        Aim::Toward(direction) => format!(" {}", direction.name()),
        Aim::Space(space) => format!(" on {space}"),
    };
    let meta =
        cast.meta.map_or_else(String::new, |meta| format!(", with {}", Card::from(meta).name()));
    format!("{caster} casts {}{aim}{meta}", info.name)
}

fn cancelled(seat: Seat, spell: Spell) -> String {
    format!("{}'s {} is cancelled", the(seat), spell.info().name)
}

pub(super) fn fizzled(seat: Seat, spell: Spell) -> String {
    format!("{}'s {} fails, {}", the(seat), spell.info().name, why_fizzled(spell))
}

fn why_fizzled(spell: Spell) -> &'static str {
    match spell {
        Spell::Shield => "as the damage is pure",
        Spell::AvoidAmbush => "as the piece cannot land there",
        _ => "and has no effect",
    }
}
