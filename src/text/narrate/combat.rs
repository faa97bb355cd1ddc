//! Attacks, contests and tanks.

use super::narrator::{Narrator, take};
use crate::rules::{
    Aim, Attempt, Bearer, Cause, Class, Contest, Cure, Die, Entity, Event, Means, Order, PieceId,
    Post, Seat, Test, Travel, Verdict,
};
use crate::text::names::{Named, name_of};
use crate::text::{numbers, orders};

impl Narrator<'_> {
    pub(super) fn pivotal_moment(&mut self, seat: Seat, class: Class) {
        let pivotal = &class.info(self.rules).pivotal;
        let head = format!("{} uses {}", name_of(seat), pivotal.name);
        let healed = take!(self, Event::Healed { amount, throw, cause: Cure::SecondWind, hp, .. }
            => super::effects::healing(amount, throw, hp));
        match (healed, class) {
            (Some(healed), _) => self.add_line(&format!("{head}, and {healed}")),
            (None, Class::Archer) => {
                self.add_line(&format!("{head}: advantage on this turn's attacks"));
            }
            (None, Class::Wizard) => self.add_line(&format!("{head}, and draws two cards")),
            (None, Class::Witch) => {
                self.add_line(&format!("{head}: saves against it are harder this turn"));
            }
            (None, Class::Engineer) => self.add_line(&format!("{head}, to build for free")),
            (None, Class::Druid) => match self.take_cures() {
                Some(cured) => self.add_line(&format!("{head}: {cured}")),
                None => self.add_line(&head),
            },
            (None, Class::Soldier | Class::Thief) => {
                self.add_line_with_effects(&head, &[seat.into()]);
            }
        }
    }

    pub(super) fn reacted(&mut self, seat: Seat, order: Order) {
        let name = orders::order(order).title;
        if let Some((by, with, target)) =
            take!(self, Event::Attacked { by, with, target } => (by, with, target))
        {
            return self.attack(&format!("{name}! {}", attack(by, with, target)), by, with, target);
        }
        match order {
            Order::Athletic => {
                self.add_line(&format!("{} is Athletic, and retakes the kick", name_of(seat)));
            }
            Order::Recover => {
                self.add_line(&format!("{} spends its reaction to recover", name_of(seat)));
            }
            // The line for the tackle or the spell follows, and is enough.
            _ if matches!(self.peek(), Some(Event::Tried { .. } | Event::Cast { .. })) => {}
            _ => self.add_minor_line(&format!("{} spends a reaction: {name}", name_of(seat))),
        }
    }

    pub(super) fn attacked(&mut self, by: Entity, with: Means, target: Entity) {
        self.attack(&attack(by, with, target), by, with, target);
    }

    fn attack(&mut self, head: &str, by: Entity, with: Means, target: Entity) {
        let result = if let Some(contest) = self.take_contest(Test::Attack) {
            match with {
                Means::Shove | Means::Grapple => self.shove_or_grapple_result(contest, target),
                _ => self.attack_result(contest, target),
            }
        } else if let Some(face) = take!(self, Event::Rolled { die: Die::Punch, face, .. } => face)
        {
            let word = match face {
                1 => "miss",
                6 => "critical hit",
                _ => "hit",
            };
            format!("rolls {face}, {word}{}", self.damage_dealt(target))
        } else if with == Means::RunningPunch {
            format!("hit{}", self.damage_dealt(target))
        } else {
            // A reaction interrupted the attack, so its dice get a line of their own later.
            return self.add_line(&match with {
                Means::Weapon(_) | Means::DoubleShot(_) => {
                    format!("{} takes aim at {}", name_of(by), name_of(target))
                }
                _ => head.into(),
            });
        };
        self.add_line_with_effects(&format!("{head}: {result}"), &[target.into(), by.into()]);
    }

    pub(super) fn take_contest(&mut self, wanted: Test) -> Option<Contest> {
        take!(self, Event::Contest { test, contest, .. } if test == wanted => contest)
    }

    /// "14 + 4 against 9 + 3, hit for 5 (7 HP left)".
    fn attack_result(&mut self, contest: Contest, target: Entity) -> String {
        format!(
            "{}, {}{}",
            numbers::contest(contest),
            hit_or_miss(contest),
            self.damage_dealt(target)
        )
    }

    fn shove_or_grapple_result(&mut self, contest: Contest, target: Entity) -> String {
        let verdict = match contest.verdict() {
            Verdict::Win => "won",
            Verdict::Tie => "a tie",
            Verdict::Loss => "lost",
        };
        format!("{}, {verdict}{}", numbers::contest(contest), self.damage_dealt(target))
    }

    fn damage_dealt(&mut self, target: Entity) -> String {
        let damage = self.take_damage(target, Cause::Attack);
        damage.map_or_else(String::new, |damage| format!(" for {}", Self::amount(damage)))
    }

    pub(super) fn tried(&mut self, by: PieceId, what: Attempt, target: Option<Entity>) {
        let object = target.map_or_else(|| "it".into(), |target| name_of(target).to_string());
        let head = match what {
            Attempt::Struggle => return self.struggled(by),
            Attempt::Tackle => format!("{} tries to tackle {object}", name_of(by)),
            Attempt::Taunt => format!("{} taunts {object}", name_of(by)),
            Attempt::Revive => format!("{} tries to revive {object}", name_of(by)),
            Attempt::Hack => format!("{} tries to hack {object}", name_of(by)),
        };
        let Some(contest) = self.take_contest(Test::Attempt(what)) else {
            return self.add_line(&head);
        };
        let target = target.unwrap_or(by.into()).into();
        let verdict = match (what, contest.succeeded()) {
            (Attempt::Revive, true) if self.take_waking(target) => "and it wakes, lying down",
            (Attempt::Tackle, false) => "and it slips past",
            (Attempt::Taunt, false) => "and it backfires",
            (_, true) => "and succeeds",
            (_, false) => "and fails",
        };
        let text = format!("{head}: {}, {verdict}", numbers::contest(contest));
        self.add_line_with_effects(&text, &[target, by.into()]);
    }

    fn struggled(&mut self, by: PieceId) {
        self.take_cures();
        let die = take!(self, Event::Rolled { die: Die::Struggle, face, .. } => format!(", and {}", struggle(face)));
        self.add_line(&format!("{} struggles free{}", name_of(by), die.unwrap_or_default()));
    }

    /// A contest that was not merged into an earlier line.
    pub(super) fn contest(
        &mut self,
        test: Test,
        seat: Option<Seat>,
        target: Option<Entity>,
        contest: Contest,
    ) {
        let party = seat.map_or("a creature", Named::name);
        let subject = target.map_or_else(|| party.into(), |target| name_of(target).to_string());
        let (dice, won) = (numbers::contest(contest), contest.succeeded());
        let either = |yes, no| if won { yes } else { no };
        let text = match (test, target) {
            (Test::Attack, Some(target)) => {
                format!("the attack on {subject}: {}", self.attack_result(contest, target))
            }
            (Test::Spell(spell), Some(target)) => {
                return self.add_spell_line(spell.name(), spell, Aim::Own, vec![(target, contest)]);
            }
            (Test::Attack | Test::Spell(_), None) => {
                format!("{party}'s shot: {dice}, {}", hit_or_miss(contest))
            }
            (Test::Ambush, _) => {
                format!("{party}'s complex ambush: {dice}, {}", either("won", "lost"))
            }
            (Test::Attempt(_), _) => {
                format!("{party}'s attempt: {dice}, {}", either("won", "lost"))
            }
            (Test::Stun, _) if won => {
                return self.add_minor_line(&format!("{subject} is not stunned: {dice}"));
            }
            (Test::Stun, Some(target)) => self.stunned(target, contest),
            (Test::Stun, None) => format!("{party} is stunned: {dice}"),
            (Test::Prison, _) if !won => {
                return self.add_minor_line(&format!("{subject} stays in prison: {dice}"));
            }
            (Test::Prison, _) => {
                take!(self, Event::Moved { how: Travel::Freed, .. } => ());
                format!("{subject} breaks out of prison, back to its yard: {dice}")
            }
            (Test::FreeKick, _) => {
                format!(
                    "{party}'s free kick, for getting a piece home: {dice}, {}",
                    either("goal! That earns another roll", "wide")
                )
            }
            (Test::Rizz, _) => {
                format!("{party} looks for company: {dice}, {}", either("and finds it", "no luck"))
            }
        };
        self.add_line_with_effects(&text, target.map(Bearer::from).as_slice());
    }

    /// A single die that was not merged into an earlier line.
    pub(super) fn rolled(&mut self, seat: Seat, die: Die, face: u8) {
        let party = name_of(seat);
        match die {
            Die::Punch => self.add_line(&format!("{party}'s punch rolls {face}")),
            Die::Struggle => self.add_line(&format!("{party} {}", struggle(face))),
            Die::Push => self.add_minor_line(&format!("the push rolls {face}")),
            Die::Nosebleed if face == 1 => {
                self.add_minor_line(&format!(
                    "{party}'s caster rolls 1, and gets a harmless nosebleed"
                ));
            }
            Die::Nosebleed => {
                self.add_minor_line(&format!(
                    "{party}'s caster rolls {face}, and gets no nosebleed"
                ));
            }
            Die::VineWhip => {
                self.add_line(&format!("{party}'s Vine Whip rolls {face} for its range"));
            }
            Die::Escape => self.add_line(&format!("{party} rolls {face} to get away")),
            Die::NightAmbush => self.add_line(&format!("{party} rolls {face} in the dark")),
        }
    }

    pub(super) fn turn_skipped(&mut self, seat: Seat) {
        self.add_line(&format!("{} loses this whole turn to Mind-break", name_of(seat)));
    }

    pub(super) fn tank_moved(&mut self, seat: Seat, post: Post) {
        // If the tank fires, the shot's line is enough.
        if !matches!(self.peek(), Some(Event::TankFired { .. } | Event::TankDuelled { .. })) {
            self.add_minor_line(&format!("{}'s tank moves to {}", name_of(seat), post.name()));
        }
    }

    pub(super) fn tank_fired(&mut self, seat: Seat, target: PieceId) {
        let head = format!("{}'s tank fires at {}", name_of(seat), name_of(target));
        let Some(contest) = self.take_contest(Test::Attack) else { return self.add_line(&head) };
        let result = self.attack_result(contest, target.into());
        self.add_line_with_effects(&format!("{head}: {result}"), &[target.into()]);
    }

    pub(super) fn tank_duelled(&mut self, seat: Seat, target: Seat) {
        let head = format!("{}'s tank fires at {}'s tank", name_of(seat), name_of(target));
        let Some(contest) = self.take_contest(Test::Attack) else { return self.add_line(&head) };
        let result = match take!(self, Event::TankDamaged { amount, left, .. } => (amount, left)) {
            Some((amount, left)) => Self::tank_damage(amount, left),
            None => hit_or_miss(contest).into(),
        };
        self.add_line(&format!("{head}: {}, {result}", numbers::contest(contest)));
    }

    pub(super) fn tank_damage(amount: u8, left: u8) -> String {
        match left {
            0 => format!("hit for {amount} and wrecked for good"),
            _ => format!("hit for {amount} ({left} HP left) and shut down for a turn"),
        }
    }
}

fn attack(by: Entity, with: Means, target: Entity) -> String {
    let (by, target) = (name_of(by), name_of(target));
    match with {
        Means::Weapon(weapon) => {
            format!("{by}'s {} at {target}", weapon.name().to_lowercase())
        }
        Means::DoubleShot(_) => format!("{by}'s second shot at {target}"),
        Means::Punch => format!("{by} punches {target}"),
        Means::RunningPunch => format!("{by}'s running punch at {target}"),
        Means::Shove => format!("{by} shoves {target}"),
        Means::Grapple => format!("{by} grapples {target}"),
        Means::Gun => format!("{by} attacks {target}"),
    }
}

fn hit_or_miss(contest: Contest) -> &'static str {
    match contest.verdict() {
        Verdict::Win if contest.offender_natural() == Some(20) => "critical hit",
        Verdict::Win => "hit",
        Verdict::Tie => "a tie, so half a hit",
        Verdict::Loss => "miss",
    }
}

fn struggle(face: u8) -> String {
    format!("rolls {face}{}", if face == 6 { ": a free attack!" } else { ", so no free attack" })
}
