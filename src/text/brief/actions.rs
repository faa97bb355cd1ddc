//! One clause for each fact: who did what, and what came of it.

use super::effects::{self, amount};
use super::fact::Fact;
use super::voice::Voice;
use super::{nights, spells};
use crate::rules::{
    Attempt, Bearer, Cause, Condition, Entity, Event, Means, Order, Peril, PieceId, Post, Rules,
    Seat, Site, Test, Travel, Weapon,
};
use crate::text::names::{self, Named, kept, whereabouts};

/// The clause for `fact`, or `None` if it changed too little to tell this reader.
///
/// Readers always hear what came of their own actions, even if it was nothing.
pub(super) fn describe(rules: Rules, voice: Voice<'_>, fact: &Fact) -> Option<String> {
    let writer = FactWriter { rules, voice, fact };
    let if_own =
        |seat: Seat, predicate: &str| voice.is_reader(seat).then(|| voice.did(seat, predicate));
    match fact.head {
        Event::Attacked { by, with, target } => {
            writer.attack(&voice.actor(by), by.owner(), attack_verb(with), target)
        }
        Event::TankFired { seat, target } => {
            writer.attack(&voice.owned(seat, "tank"), Some(seat), "shot", target.into())
        }
        Event::TankDuelled { seat, target } => writer.tank_duel(seat, target),
        Event::TankDamaged { seat, amount, left } => {
            Some(format!("{} took {}", voice.owned(seat, "tank"), tank_damage(amount, left)))
        }
        Event::TankMoved { seat, post } => if_own(
            seat,
            match post {
                Post::Shield => "moved the tank to guard",
                Post::Attack | Post::AntiTank => "aimed the tank",
            },
        ),
        Event::Tried { by, what, target } => writer.attempt(by, what, target),
        Event::Ambushed { by, target, .. } => Some(writer.ambush(by, target)),
        Event::Save { who, peril, save } => writer.save(who, peril, save.succeeded()),
        // The same small loss comes every turn, and the picture shows it.
        Event::Damaged { target, cause: Cause::Curse | Cause::Fire, .. }
            if fact.effects.is_empty() && !voice.is_readers(target) =>
        {
            None
        }
        Event::Damaged { target, amount: lost @ 1.., cause, left, .. } => {
            let (source, name) = (damage_source(cause), voice.target(target));
            let text = format!("{source} hit {name} for {}", amount(lost, left));
            Some(writer.with_effects(text, &fact.effects, Some(target.into())))
        }
        Event::Moved { piece, from, to, how } => {
            let slowed =
                matches!(fact.effects[..], [Event::Lost { .. }, ..]) && how == Travel::Walked;
            let note =
                if slowed { voice.explain(piece, "halved by getting up") } else { String::new() };
            let text = format!(
                "{} {}{note}",
                voice.name(piece),
                effects::moved(voice, piece, from, to, how)
            );
            Some(writer.with_effects(text, &fact.effects, Some(piece.into())))
        }
        Event::GainedMomentum { seat, gained, .. } => {
            if_own(seat, &format!("earned {gained} momentum"))
        }
        Event::Dashed { piece, spent } => Some(voice.did(piece.seat, &format!("dashed +{spent}"))),
        Event::NoMove { seat } => Some(
            voice.did(seat, "could not move")
                + &voice.explain(seat, "every piece was stuck or blocked"),
        ),
        Event::Contest { test: Test::FreeKick, seat: Some(seat), contest, .. } => {
            if contest.succeeded() {
                Some(voice.did(seat, "scored the free kick, for another roll"))
            } else {
                if_own(seat, "missed the free kick for another roll")
            }
        }

        Event::Cast { seat, cast, magic } => spells::cast(rules, voice, fact, seat, cast, magic),
        Event::Miscast { piece, miscast, .. } => {
            spells::miscast(rules, voice, fact, piece, miscast)
        }
        Event::Countered { seat, spell } => {
            Some(format!("{} was cancelled", voice.owned(seat, spell.name())))
        }
        Event::Vanished { seat, what } => voice
            .is_reader(seat)
            .then(|| format!("{} vanished", voice.owned(seat, spells::summon_name(what)))),
        Event::TurnSkipped { seat } => Some(voice.did(seat, "lost a whole turn to Mind-break")),
        Event::DeckReset => Some("the deck ran out, so every hand was discarded".into()),
        Event::Kept { seat, saved } => if_own(seat, &format!("kept {}", kept(saved)?)),

        Event::Fortified { site, points, total } => writer.building(site, points, total),
        Event::Built { site, .. } => Some(
            voice.did(site.plot.owner(), &format!("finished {}", names::a_structure(site.kind))),
        ),
        Event::Destroyed { site, by_owner: true } => {
            Some(voice.did(site.plot.owner(), &format!("pulled down the {}", site.kind.name())))
        }
        Event::Slid { structure, to } => {
            Some(format!("{} slid along to space {}", voice.name(structure), to.beside()))
        }
        Event::IdolInvoked { seat, bonus } => {
            if_own(seat, &format!("used the Holy Idol ({bonus:+})"))
        }

        Event::PivotalMoment { seat, class } => {
            let is_told = voice.is_reader(seat) || !fact.effects.is_empty();
            let text = voice.did(seat, &format!("used {}", class.info(rules).pivotal.name));
            let healed = effects::describe(rules, voice, &fact.effects, None);
            is_told.then(|| if healed.is_empty() { text } else { format!("{text}: {healed}") })
        }
        Event::Reacted { seat, order: Order::Athletic } => if_own(seat, "retook the free kick"),
        Event::Reacted { seat, .. } => if_own(seat, "recovered at once"),
        Event::WoundUp { seat } => if_own(seat, "wound up a running punch"),
        Event::Turned { piece, facing } => voice
            .is_reader(piece.seat)
            .then(|| format!("{} turned to face {}", voice.name(piece), facing.name())),
        Event::Gained { who, condition: Condition::Prone, .. } => {
            voice.is_readers(who).then(|| format!("{} lay down", voice.name(who)))
        }
        Event::Gained {
            who,
            condition: Condition::Dodging | Condition::Ready | Condition::Sneaking,
            ..
        } if !voice.is_readers(who) => None,
        Event::Resigned { seat } => Some(voice.did(seat, "resigned")),

        Event::SpentNight { .. }
        | Event::Relationship { .. }
        | Event::Basketball { .. }
        | Event::DayBroke { .. }
        | Event::Supplied { .. }
        | Event::Annustar { .. }
        | Event::Breaker(_)
        | Event::CreatureLeft { slain: false, .. } => nights::describe(rules, voice, fact),

        // The history began after the action, so only its effects are left to tell.
        _ => {
            let events = [&[fact.head], &fact.effects[..]].concat();
            Some(effects::describe(rules, voice, &events, None)).filter(|text| !text.is_empty())
        }
    }
}

struct FactWriter<'a> {
    rules: Rules,
    voice: Voice<'a>,
    fact: &'a Fact,
}

impl FactWriter<'_> {
    /// `text`, followed by the effects among `events` if there are any.
    fn with_effects(&self, text: String, events: &[Event], topic: Option<Bearer>) -> String {
        let effects = effects::describe(self.rules, self.voice.explicit(), events, topic);
        if effects.is_empty() { text } else { format!("{text}: {effects}") }
    }

    fn is_own(&self, seat: Option<Seat>) -> bool {
        self.fact.by_order || seat.is_some_and(|seat| self.voice.is_reader(seat))
    }

    /// "Your A shot Yellow B for 7 (9 left)".
    fn attack(
        &self,
        attacker: &str,
        seat: Option<Seat>,
        verb: &str,
        target: Entity,
    ) -> Option<String> {
        let name = self.voice.target(target);
        let mut events = self.fact.effects.clone();
        let damage =
            events.iter().position(|event| matches!(event, Event::Damaged { amount: 1.., .. }));
        if let Some(Event::Damaged { amount: lost, left, .. }) = damage.map(|at| events.remove(at))
        {
            let concerns_reader = self.is_own(seat) || self.voice.is_readers(target);
            let lost = if concerns_reader { amount(lost, left) } else { lost.to_string() };
            let text = format!("{attacker} {verb} {name} for {lost}");
            return Some(self.with_effects(text, &events, Some(target.into())));
        }
        if events.iter().any(|event| matches!(event, Event::Gained { .. })) {
            let text = format!("{attacker} {verb} {name}");
            return Some(self.with_effects(text, &events, Some(target.into())));
        }
        // Without a roll, the attack waits for a reaction, which the question describes.
        let hit = self.fact.roll_succeeded()?;
        let outcome = if hit { "did no harm to" } else { "missed" };
        self.is_own(seat).then(|| format!("{attacker} {outcome} {name}"))
    }

    fn tank_duel(&self, seat: Seat, target: Seat) -> Option<String> {
        let (attacker, name) = (self.voice.owned(seat, "tank"), self.voice.owned(target, "tank"));
        match self.fact.effects.last() {
            Some(&Event::TankDamaged { amount, left, .. }) => {
                Some(format!("{attacker} hit {name} for {}", tank_damage(amount, left)))
            }
            _ => self.is_own(Some(seat)).then(|| format!("{attacker} missed {name}")),
        }
    }

    fn attempt(&self, by: PieceId, what: Attempt, target: Option<Entity>) -> Option<String> {
        let actor = self.voice.actor(by);
        let (verb, past) = match what {
            Attempt::Struggle => return Some(format!("{actor} struggled free")),
            Attempt::Tackle => ("tackle", "tackled"),
            Attempt::Taunt => ("taunt", "taunted"),
            Attempt::Revive => ("wake", "woke"),
            Attempt::Hack => ("hack", "hacked"),
        };
        let (name, topic) = (self.voice.target(target?), target.map(Bearer::from));
        let effects = &self.fact.effects;
        if !self.fact.roll_succeeded()? {
            // A failed taunt turns on whoever tried it.
            let is_told = self.is_own(Some(by.seat)) || what == Attempt::Taunt;
            let text = format!("{actor} failed to {verb} {name}");
            return is_told.then(|| self.with_effects(text, effects, None));
        }
        let text = format!("{actor} {past} {name}");
        Some(match what {
            Attempt::Tackle => self.with_effects(text, effects, topic),
            Attempt::Taunt => text + &self.voice.explain(topic?, "for a turn, attack only them"),
            Attempt::Revive | Attempt::Hack | Attempt::Struggle => text,
        })
    }

    fn ambush(&self, by: PieceId, target: PieceId) -> String {
        let (actor, name) = (self.voice.actor(by), self.voice.target(target));
        let (mut place, mut events) = (String::new(), Vec::new());
        for &event in &self.fact.effects {
            match event {
                Event::Moved { piece, to, how: Travel::Stopped, .. } if piece == by => {
                    return format!(
                        "{actor} failed to ambush {name}, and stopped {}",
                        whereabouts(to)
                    );
                }
                Event::Moved { piece, to, .. } if piece == by => {
                    place = format!(" {}", whereabouts(to));
                }
                // It falls just behind the ambusher, which the picture shows.
                Event::Moved { how: Travel::Pushed, .. } => {}
                _ => events.push(event),
            }
        }
        if events.iter().any(|event| matches!(event, Event::Moved { how: Travel::Eliminated, .. }))
        {
            // It is awake again in its yard.
            events.retain(|event| !matches!(event, Event::Gained { .. }));
        }
        if self.voice.is_reader(by.seat) || self.voice.is_reader(target.seat) {
            let text = format!("{actor} ambushed {name}{place}");
            return self.with_effects(text, &events, Some(target.into()));
        }
        match events.last() {
            Some(Event::Moved { how: Travel::Eliminated, .. }) => {
                format!("{actor} sent {name} to its yard")
            }
            Some(Event::Moved { how: Travel::Imprisoned, .. }) => {
                format!("{actor} sent {name} to prison")
            }
            _ => format!("{actor} ambushed {name}{place}"),
        }
    }

    fn save(&self, who: Bearer, peril: Peril, saved: bool) -> Option<String> {
        let (name, effects) = (self.voice.target(who), &self.fact.effects);
        let text = match (peril, saved) {
            (Peril::Sixes, false) => format!("{name} lost a roll for too many 6s in a row"),
            (Peril::Star, true) => format!("a star saved {name} from an ambush"),
            (Peril::Wake, true) => return Some(format!("{name} woke up")),
            (Peril::Wake, false) if !self.voice.is_readers(who) => {
                let fate = effects::describe(self.rules, self.voice.explicit(), effects, None);
                return (!fate.is_empty()).then_some(fate);
            }
            (Peril::Wake, false) => format!("{name} did not wake in time"),
            (Peril::Fright, false) if !effects.is_empty() => {
                format!("a teammate's fall scared {name}")
            }
            (Peril::Shockwave, false) if !effects.is_empty() => format!("the shockwave hit {name}"),
            (Peril::Spell(spell), false) => format!("{} worked on {name}", spell.name()),
            _ => return None,
        };
        Some(self.with_effects(text, effects, Some(who)))
    }

    /// Others hear when a structure is started and when it is finished, but not of the work between.
    fn building(&self, site: Site, points: u8, total: u8) -> Option<String> {
        let (seat, kind) = (site.plot.owner(), site.kind.name());
        let progress = format!("{total} of {} built", site.kind.info(self.rules).work);
        let progress = self.voice.explain(seat, &progress);
        if points == total {
            return Some(
                self.voice
                    .did(seat, &format!("started {}{progress}", names::a_structure(site.kind))),
            );
        }
        self.voice
            .is_reader(seat)
            .then(|| self.voice.did(seat, &format!("worked on the {kind}{progress}")))
    }
}

fn attack_verb(with: Means) -> &'static str {
    match with {
        Means::Weapon(weapon) | Means::DoubleShot(weapon) => match weapon {
            Weapon::Longbow | Weapon::Crossbow => "shot",
            Weapon::Wand => "zapped",
            Weapon::Longsword | Weapon::Spear | Weapon::Daggers | Weapon::Stone => "hit",
        },
        Means::Punch | Means::RunningPunch => "punched",
        Means::Shove => "shoved",
        Means::Grapple => "grappled",
        Means::Gun => "hit",
    }
}

fn damage_source(cause: Cause) -> &'static str {
    match cause {
        Cause::Attack => "an attack",
        Cause::Spell(spell) => spell.name(),
        Cause::Trap => "a trap",
        Cause::Fire => "fire",
        Cause::Curse => "a curse",
        Cause::Miscast => "a botched spell",
    }
}

fn tank_damage(amount: u8, left: u8) -> String {
    if left == 0 { format!("{amount} (wrecked)") } else { format!("{amount} (it skips a turn)") }
}
