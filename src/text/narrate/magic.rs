//! Spells and summons.

use std::iter;

use super::effects::{Damage, healing};
use super::narrator::{Narrator, take};
use crate::rules::{
    Aim, Bearer, Card, Cast, Cause, Contest, Cure, Die, Entity, Event, Miscast, Peril, PieceId,
    Rules, School, Seat, Spell, Summoned, Targets, Test, Verdict,
};
use crate::text::names::{Named, count_targets, name_of};
use crate::text::numbers;
use crate::text::party::summoned;
use crate::text::prose::{count, paragraph};

/// What a spell did to one of those that it reached.
struct Hit {
    target: Entity,
    contest: Option<Contest>,
    amount: Option<String>,
}

impl Hit {
    /// "14 + 2 against 9 + 3, hit for 7 (3 + 4; 5 HP left)".
    fn result(&self) -> String {
        let dice =
            self.contest.map_or_else(String::new, |contest| numbers::contest(contest) + ", ");
        let verdict = match (self.contest.map(Contest::verdict), &self.amount) {
            (None | Some(Verdict::Win), _) => "hit",
            (Some(Verdict::Tie), _) => "a tie, so half a hit",
            (Some(Verdict::Loss), None) => "resisted",
            (Some(Verdict::Loss), Some(_)) => "resisted, but still hit",
        };
        let amount =
            self.amount.as_ref().map_or_else(String::new, |amount| format!(" for {amount}"));
        format!("{dice}{verdict}{amount}")
    }
}

impl Narrator<'_> {
    pub(super) fn cast(&mut self, seat: Seat, cast: Cast, magic: i8) {
        let mut head = declaration(self.rules, seat, cast);
        if let Some(result) = self.spell_result(cast, magic) {
            head = format!("{head}: {result}");
        }
        let aim = if cast.aim == Aim::Own { Aim::At(seat.piece(cast.by).into()) } else { cast.aim };
        self.add_spell_line(&head, cast.spell, aim, Vec::new());
    }

    /// Writes `head` and the spell's contests, damage and conditions as one line.
    ///
    /// A spell rolls all of its contests before it deals any damage, so they are matched up here.
    pub(super) fn add_spell_line(
        &mut self,
        head: &str,
        spell: Spell,
        aim: Aim,
        mut contests: Vec<(Entity, Contest)>,
    ) {
        contests.extend(iter::from_fn(|| {
            take!(self, Event::Contest { test: Test::Spell(_), target: Some(target), contest, .. } => (target, contest))
        }));
        let mut hits: Vec<_> = (contests.into_iter())
            .map(|(target, contest)| Hit { target, contest: Some(contest), amount: None })
            .collect();
        let named = aim.targets().iter();
        let involved: Vec<_> =
            named.clone().chain(hits.iter().map(|hit| hit.target)).map(Bearer::from).collect();
        let mut effects = Vec::new();
        loop {
            let damage = take!(self, Event::Damaged { target, amount, throw, cause, left }
                if cause == Cause::Spell(spell) && spell != Spell::Bonfire => Damage { target, amount, throw, cause, left });
            if let Some(damage) = damage {
                let amount = Some(Self::amount(damage));
                match hits.iter_mut().find(|hit| hit.target == damage.target) {
                    Some(hit) => hit.amount = amount,
                    None => hits.push(Hit { target: damage.target, contest: None, amount }),
                }
            } else if let Some(effect) = self.effect(&involved).or_else(|| self.spell_healing()) {
                effects.push(effect);
            } else {
                break;
            }
        }
        let mut sentences = match &hits[..] {
            [only] if named.clone().count() > 0 && named.clone().all(|one| one == only.target) => {
                vec![format!("{head}: {}", only.result())]
            }
            _ => iter::once(head.into())
                .chain(hits.iter().map(|hit| format!("{}: {}", name_of(hit.target), hit.result())))
                .collect(),
        };
        sentences.extend(effects);
        let subject = involved.first().map(|who| name_of(*who).to_string());
        self.add_line(&paragraph(&sentences, subject.as_deref()));
    }

    fn spell_healing(&mut self) -> Option<String> {
        take!(self, Event::Healed { seat, amount, throw, cause: Cure::Spell(_), hp }
            => format!("{} {}", name_of(seat), healing(amount, throw, hp)))
    }

    /// What a spell did besides contests, damage and conditions.
    fn spell_result(&mut self, cast: Cast, magic: i8) -> Option<String> {
        let spell = cast.spell;
        if spell == Spell::HealAilments {
            return self.take_cures();
        }
        if spell.school() == School::Summoning {
            return self.summoning();
        }
        let told = self.take(|event| match event {
            Event::Save { peril: Peril::Spell(own), save, .. } if own == spell => {
                let verdict = if save.succeeded() { "it resists" } else { "it fails to resist" };
                Some(format!("{verdict} ({})", numbers::save(save)))
            }
            Event::Rolled { die: Die::VineWhip | Die::Escape, face, .. } => {
                let purpose =
                    if spell == Spell::VineWhip { "for its range" } else { "to get away" };
                Some(format!("{} {purpose}", numbers::sum(face, magic)))
            }
            Event::Countered { seat, spell: other } if spell == Spell::Counterspell => {
                Some(cancelled(seat, other))
            }
            Event::Fizzled { spell: own, .. } if own == spell => {
                Some(format!("it fails, {}", why_fizzled(spell)))
            }
            _ => None,
        });
        let number = spell.info(self.rules).number.cast_signed();
        told.or_else(|| {
            Some(match spell {
                Spell::DoubleStep => "an extra movement roll".into(),
                Spell::SpellOfSpeed => format!("{:+} on its movement roll", number + magic),
                Spell::Shield => format!("{number:+} Defence against the attack"),
                Spell::MindBreak => "its party may lose its next turn".into(),
                _ => return None,
            })
        })
    }

    /// How long a new summon lasts, and which summon it replaced.
    fn summoning(&mut self) -> Option<String> {
        let gone =
            iter::from_fn(|| take!(self, Event::Vanished { seat, what } => vanishes(seat, what)));
        let mut clauses: Vec<_> = gone.collect();
        let came = take!(self, Event::Summoned { what, turns, .. } => match what {
            Summoned::Simulacrum => format!("a fifth piece, S, joins for {}", count(turns, "round")),
            Summoned::PhantomKing => format!("he stays for {}", count(turns, "turn")),
            Summoned::Bonfire(_) => format!("it burns all who pass for {}", count(turns, "turn")),
            Summoned::Fauna(_) => format!("it stops the first to pass within {}", count(turns, "turn")),
        });
        take!(self, Event::CreatureCame { .. } => ());
        if let Some(came) = came {
            clauses.insert(0, came);
        }
        (!clauses.is_empty()).then(|| clauses.join(", and "))
    }

    pub(super) fn countered(&mut self, seat: Seat, spell: Spell) {
        self.add_line(&cancelled(seat, spell));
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
        self.add_line_with_effects(
            &format!(
                "{} rolls {face} for casting a spell that its class does not know: {result}",
                name_of(piece)
            ),
            &[piece.into()],
        );
    }

    pub(super) fn summoned(&mut self, seat: Seat, what: Summoned, turns: u8) {
        self.add_line(&format!(
            "{}'s {} lasts {}",
            name_of(seat),
            summoned(what),
            count(turns, "turn")
        ));
    }

    pub(super) fn vanished(&mut self, seat: Seat, what: Summoned) {
        self.add_line(&vanishes(seat, what));
    }
}

/// "Red A casts Fireball at Green C, with Increased Power".
fn declaration(rules: Rules, seat: Seat, cast: Cast) -> String {
    let info = cast.spell.info(rules);
    let caster =
        if info.targets == Targets::Party { name_of(seat) } else { name_of(seat.piece(cast.by)) };
    let aim = match cast.aim {
        Aim::Own => String::new(),
        Aim::Steps(steps) => format!(", to move {steps}"),
        Aim::At(target) if target.owner() == Some(seat) => format!(" on {}", name_of(target)),
        Aim::At(target) => format!(" at {}", name_of(target)),
        Aim::Several(targets) => {
            format!(" at {}", count_targets(targets, name_of))
        }
        Aim::Toward(direction) => format!(" {}", direction.name()),
        Aim::Space(space) => format!(" on {space}"),
    };
    let meta =
        cast.meta.map_or_else(String::new, |meta| format!(", with {}", Card::from(meta).name()));
    format!("{caster} casts {}{aim}{meta}", info.name)
}

fn vanishes(seat: Seat, what: Summoned) -> String {
    format!("{}'s {} vanishes", name_of(seat), summoned(what))
}

fn cancelled(seat: Seat, spell: Spell) -> String {
    format!("{}'s {} is cancelled", name_of(seat), spell.name())
}

pub(super) fn fizzled(seat: Seat, spell: Spell) -> String {
    format!("{}'s {} fails, {}", name_of(seat), spell.name(), why_fizzled(spell))
}

fn why_fizzled(spell: Spell) -> &'static str {
    match spell {
        Spell::Shield => "as it cannot stop a Wand",
        Spell::AvoidAmbush => "as the piece cannot land there",
        _ => "and has no effect",
    }
}
