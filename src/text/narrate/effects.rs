//! Outcomes: damage, healing, conditions and saves.

use std::iter;

use super::narrator::{Narrator, take};
use crate::rules::{
    Bearer, Cause, Condition, Contest, Cure, Entity, Event, Peril, Save, Seat, Spell, Test, Throw,
    Travel,
};
use crate::text::names::{Named, name_of, owner};
use crate::text::numbers;
use crate::text::prose::{count, list, paragraph};

/// The fields of [`Event::Damaged`].
#[derive(Clone, Copy)]
pub(super) struct Damage {
    pub target: Entity,
    pub amount: u8,
    pub throw: Throw,
    pub cause: Cause,
    pub left: u8,
}

impl Narrator<'_> {
    /// Takes the next event if it is damage to `victim` from `source`.
    pub(super) fn take_damage(&mut self, victim: Entity, source: Cause) -> Option<Damage> {
        take!(self, Event::Damaged { target, amount, throw, cause, left }
            if target == victim && cause == source => Damage { target, amount, throw, cause, left })
    }

    /// "5 (4 + 1; 7 HP left)".
    pub(super) fn amount(damage: Damage) -> String {
        let unit = if matches!(damage.target, Entity::Structure(_)) { "" } else { " HP" };
        let left = (damage.left > 0).then(|| format!("{}{unit} left", damage.left));
        let thrown = numbers::throw(damage.throw).map(|sum| {
            match damage.amount.cmp(&damage.throw.total()) {
                std::cmp::Ordering::Less => format!("half of {sum}"),
                std::cmp::Ordering::Equal => sum,
                std::cmp::Ordering::Greater => format!("double {sum}"),
            }
        });
        let notes: Vec<_> = thrown.into_iter().chain(left).collect();
        match notes[..] {
            [] => damage.amount.to_string(),
            _ => format!("{} ({})", damage.amount, notes.join("; ")),
        }
    }

    /// Ends `text` as a sentence, and adds a sentence for each later effect on those `involved`.
    pub(super) fn with_effects(&mut self, text: &str, involved: &[Bearer]) -> String {
        let mut clauses = vec![text.to_owned()];
        clauses.extend(iter::from_fn(|| self.effect(involved)));
        let subject = involved.first().map(|who| name_of(*who).to_string());
        paragraph(&clauses, subject.as_deref())
    }

    /// Writes `text` and the effects that follow it as one line.
    pub(super) fn add_line_with_effects(&mut self, text: &str, involved: &[Bearer]) {
        let line = self.with_effects(text, involved);
        self.add_line(&line);
    }

    /// Takes the next event if it affects one of those `involved`, and returns its clause.
    pub(super) fn effect(&mut self, involved: &[Bearer]) -> Option<String> {
        let concerns = |who: Bearer| {
            involved.iter().any(|one| match (*one, who) {
                (Bearer::Party(seat), other) | (other, Bearer::Party(seat)) => {
                    owner(other) == Some(seat)
                }
                _ => *one == who,
            })
        };
        if let Some((who, condition, turns)) = take!(self,
            Event::Gained { who, condition, turns } if concerns(who) => (who, condition, turns))
        {
            return Some(self.gained(who, condition, turns));
        }
        if let Some((piece, from, to, how)) = take!(self, Event::Moved { piece, from, to, how }
            if !matches!(how, Travel::Walked | Travel::Entangled) && concerns(piece.into()) => (piece, from, to, how))
        {
            return Some(format!("{} {}", name_of(piece), Self::travel(piece, from, to, how)));
        }
        if let Some((target, contest)) = take!(self, Event::Contest { test: Test::Stun, target: Some(target), contest, .. }
            if concerns(target.into()) => (target, contest))
        {
            return Some(self.stunned(target, contest));
        }
        self.take(|event| match event {
            Event::CreatureLeft { creature, slain: true } if concerns(creature.into()) => {
                Some(format!("{} is slain", name_of(creature)))
            }
            Event::Destroyed { site, by_owner: false } if concerns(site.plot.owner().into()) => {
                Some(format!("{} is destroyed", name_of(site.id())))
            }
            Event::Healed { seat, cause: Cure::Refill, hp, .. } if concerns(seat.into()) => {
                Some(refill(seat, hp))
            }
            _ => None,
        })
    }

    pub(super) fn damaged(&mut self, damage: Damage) {
        let (target, amount) = (name_of(damage.target), Self::amount(damage));
        let text = match damage.cause {
            Cause::Attack => format!("{target} takes {amount}"),
            Cause::Spell(Spell::Bonfire) => format!("the Bonfire burns {target} for {amount}"),
            Cause::Spell(spell) => format!("{} hits {target} for {amount}", spell.name()),
            Cause::Trap => format!("a trap hits {target} for {amount}"),
            Cause::Fire => format!("{target} burns for {amount}"),
            Cause::Curse => format!("the curse hurts {target} for {amount}"),
            Cause::Miscast => format!("the backlash hits {target} for {amount}"),
        };
        self.add_line_with_effects(&text, &[damage.target.into()]);
    }

    pub(super) fn healed(&mut self, seat: Seat, amount: u8, throw: Throw, cause: Cure, hp: u8) {
        let party = name_of(seat);
        let healing = healing(amount, throw, hp);
        match cause {
            Cure::Blessed if amount == 0 => {}
            Cure::Refill => self.add_line(&refill(seat, hp)),
            Cure::Wounded => {
                self.add_minor_line(&format!("{party} is low on HP, and so {healing}"));
            }
            Cure::Blessed => self.add_minor_line(&format!("{party} is blessed, and {healing}")),
            Cure::SecondWind | Cure::Spell(_) => self.add_line(&format!("{party} {healing}")),
        }
    }

    /// A clause that says who gained a condition, and what that means.
    pub(super) fn gained(
        &mut self,
        who: Bearer,
        condition: Condition,
        turns: Option<u8>,
    ) -> String {
        let lasts =
            turns.map_or_else(String::new, |turns| format!(" for {}", count(turns, "turn")));
        let state = match condition {
            Condition::Unconscious => {
                let refilled = take!(self, Event::Healed { seat, cause: Cure::Refill, hp, .. }
                    if owner(who) == Some(seat) => format!(", and {}", refill(seat, hp)));
                format!("is knocked out until it wakes{}", refilled.unwrap_or_default())
            }
            Condition::Prone => "is down on the ground, so its next move is halved".into(),
            Condition::Restrained => format!("is stuck{lasts}, and cannot move"),
            Condition::Grappled => "is held in the grapple, and cannot move".into(),
            Condition::OnFire => "catches fire, for 1 damage a turn".into(),
            Condition::Wet => "gets wet, and so moves 1 less".into(),
            Condition::Morphed => format!("turns into a frog{lasts}"),
            Condition::Dodging => {
                format!("dodges: +{} Defence until its next turn", self.rules.house().dodge_bonus)
            }
            Condition::Ready => "readies a second reaction".into(),
            Condition::Sneaking => "sneaks past rivals and hazards until its next turn".into(),
            Condition::Hypnotized => {
                "is hypnotized, so its party's next roll pushes it back".into()
            }
            Condition::Cursed => format!("is cursed{lasts}, at 1 damage a turn"),
            Condition::Blessed => format!("is blessed{lasts}, and heals 1 a turn"),
            Condition::Taunted => {
                format!("is taunted{lasts}: no spells, and no target but the taunter")
            }
            Condition::Airborne => format!("flies{lasts}, safe from ambushes"),
            Condition::Stunned | Condition::Exhausted | Condition::Hacked => {
                format!("is {}", condition.name())
            }
        };
        format!("{} {state}", name_of(who))
    }

    pub(super) fn lost(&mut self, who: Bearer, condition: Condition) {
        match condition {
            Condition::Unconscious => {
                self.add_line_with_effects(&format!("{} wakes", name_of(who)), &[who]);
            }
            // The line that began the stance said when it ends.
            Condition::Dodging | Condition::Ready | Condition::Sneaking => {}
            Condition::Prone => self.add_minor_line(&format!("{} gets up", name_of(who))),
            _ => {
                self.add_minor_line(&format!("{} is no longer {}", name_of(who), condition.name()));
            }
        }
    }

    /// Takes the conditions that end next, as a clause.
    pub(super) fn take_cures(&mut self) -> Option<String> {
        let ended = iter::from_fn(|| self.take_loss(|_, _| true));
        let clauses =
            list(ended.map(|(who, what)| format!("{} is no longer {}", name_of(who), what.name())));
        (!clauses.is_empty()).then_some(clauses)
    }

    /// Takes the events in which `sleeper` wakes prone, and says whether there were any.
    pub(super) fn take_waking(&mut self, sleeper: Bearer) -> bool {
        let woke = take!(self, Event::Lost { who, condition: Condition::Unconscious } if who == sleeper => ());
        take!(self, Event::Gained { who, condition: Condition::Prone, .. } if who == sleeper => ());
        woke.is_some()
    }

    pub(super) fn save(&mut self, who: Bearer, peril: Peril, save: Save) {
        let either = |yes: &str, no: &str| if save.succeeded() { yes } else { no }.to_owned();
        let outcome = match peril {
            Peril::Sixes => {
                either("keeps its run of 6s going", "loses that roll: too many 6s in a row")
            }
            Peril::Star => either("is saved by its star", "is not saved by its star"),
            Peril::Trap => either("slips out of the trap", "is caught in the trap"),
            Peril::Fright => either("keeps its nerve", "takes fright") + " at its fallen teammate",
            Peril::Wake if save.succeeded() && self.take_waking(who) => "wakes, lying down".into(),
            Peril::Wake => either("wakes", "fails to wake"),
            Peril::Spell(spell) => either("resists ", "fails to resist ") + spell.name(),
            Peril::Teleporter => either("stays awake in", "is overcome by") + " the Teleporter",
            Peril::Shockwave => either("stands firm in", "is caught by") + " the shockwave",
        };
        self.add_line_with_effects(
            &format!("{} {outcome} ({})", name_of(who), numbers::save(save)),
            &[who],
        );
    }

    /// A clause for a failed roll against a stun.
    pub(super) fn stunned(&mut self, target: Entity, contest: Contest) -> String {
        take!(self, Event::Gained { condition: Condition::Stunned, .. } => ());
        let dice = numbers::contest(contest);
        match target.piece() {
            Some(piece) => {
                format!(
                    "{} is stunned ({dice}): no action or reaction for a turn",
                    name_of(piece.seat)
                )
            }
            None => format!("{} is stunned ({dice})", name_of(target)),
        }
    }
}

/// "heals 7 (3 + 4; 12 HP)".
pub(super) fn healing(amount: u8, throw: Throw, hp: u8) -> String {
    let dice = numbers::throw(throw).map_or_else(String::new, |sum| format!("rolled {sum}; "));
    match amount {
        0 => format!("heals nothing ({dice}still {hp} HP)"),
        _ => format!("heals {amount} ({dice}now {hp} HP)"),
    }
}

pub(super) fn refill(seat: Seat, hp: u8) -> String {
    format!("{}'s other pieces go on with full HP ({hp})", name_of(seat))
}
