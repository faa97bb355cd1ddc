//! Groups events into facts: an action with all that came of it.

use std::mem;

use super::fact::Fact;
use crate::rules::{
    Bearer, Cause, Condition, Cure, Die, Event, Means, Order, Peril, Seat, Spell, Test, Travel,
};
use crate::text::narrate::Period;

/// The facts of one turn or night.
pub(super) struct Turn {
    pub period: Period,
    pub facts: Vec<Fact>,
}

/// Groups `events` by turn. The first turn is [`Period::Continued`], and may be empty.
///
/// Private events are dropped here. The reader's [`Event::OrderFired`] only sets
/// [`Fact::by_order`] on the public action that follows. That reveals nothing: everyone can see
/// that the game did not stop to ask.
pub(super) fn group(events: &[Event], reader: Option<Seat>) -> Vec<Turn> {
    let mut turns = Vec::new();
    let mut grouper = Grouper::new(Period::Continued, reader);
    for &event in events {
        let period = match event {
            Event::TurnBegan { seat, round } => Period::Turn { seat, round },
            Event::NightFell { round, .. } => Period::Night { round },
            _ => {
                grouper.add(event);
                continue;
            }
        };
        turns.push(mem::replace(&mut grouper, Grouper::new(period, reader)).turn);
    }
    turns.push(grouper.turn);
    turns
}

struct Grouper {
    turn: Turn,
    reader: Option<Seat>,
    /// The index of the fact that the last event went into.
    current: Option<usize>,
    /// Whether a standing order chose the next action.
    order_pending: bool,
    /// Whether a standing order chose how the reader spends this night.
    night_by_order: bool,
    /// Whether the reader's night action is being carried out.
    in_readers_night: bool,
    /// The event in which a piece got up, if it came just now.
    got_up: Option<Event>,
}

impl Grouper {
    fn new(period: Period, reader: Option<Seat>) -> Self {
        Self {
            turn: Turn { period, facts: Vec::new() },
            reader,
            current: None,
            order_pending: false,
            night_by_order: false,
            in_readers_night: false,
            got_up: None,
        }
    }

    /// This match has no catch-all arm, so a new event must be given its place in the story.
    fn add(&mut self, event: Event) {
        match event {
            Event::OrderFired { seat, order, .. } if Some(seat) == self.reader => match order {
                Order::Night => self.night_by_order = true,
                // What these two chose is secret, or is told together with everyone else's choice.
                Order::MindReader | Order::DeckReset => {}
                _ => self.order_pending = true,
            },

            // Actions that a standing order can take.
            Event::Attacked { .. }
            | Event::Tried { .. }
            | Event::Cast { .. }
            | Event::TankFired { .. }
            | Event::TankDuelled { .. }
            | Event::IdolInvoked { .. }
            | Event::Reacted { order: Order::Recover | Order::Athletic, .. } => {
                let by_order = mem::take(&mut self.order_pending);
                self.begin(event).by_order = by_order;
            }
            Event::SpentNight { seat, .. } => {
                self.in_readers_night = Some(seat) == self.reader;
                let by_order = self.in_readers_night && self.night_by_order;
                self.begin(event).by_order = by_order;
            }
            Event::Ambushed { .. } => {
                let by_order = self.in_readers_night && self.night_by_order;
                self.begin(event).by_order = by_order;
            }

            Event::Contest { test, .. } => match test {
                Test::Attack => self.attach_to(event, is_attack),
                Test::Spell(spell) => self.attach_to(event, |head| is_cast(head, spell)),
                Test::Ambush | Test::Attempt(_) | Test::Rizz => self.attach(event),
                Test::FreeKick => _ = self.begin(event),
                // If one of these changes anything, another event says so.
                Test::Stun | Test::Prison => {}
            },
            Event::Save { peril, .. } => match peril {
                Peril::Spell(Spell::MindBreak) | Peril::Trap | Peril::Teleporter => {}
                Peril::Spell(spell) => self.attach_to(event, |head| is_cast(head, spell)),
                Peril::Sixes | Peril::Star | Peril::Fright | Peril::Wake | Peril::Shockwave => {
                    self.begin(event);
                }
            },
            Event::Rolled { die: Die::Punch, .. } => self.attach_to(event, is_attack),
            Event::Damaged { cause, .. } => match cause {
                Cause::Attack => self.attach_to(event, is_attack),
                Cause::Spell(Spell::Bonfire) | Cause::Trap | Cause::Fire | Cause::Curse => {
                    self.begin(event);
                }
                Cause::Spell(spell) => self.attach_to(event, |head| is_cast(head, spell)),
                Cause::Miscast => self.attach(event),
            },
            Event::Healed { cause, .. } => match cause {
                Cure::Spell(_) | Cure::SecondWind => self.attach(event),
                // These happen by themselves, and the picture shows the HP.
                Cure::Refill | Cure::Wounded | Cure::Blessed => {}
            },
            Event::Gained { condition, .. } => self.gained(event, condition),
            Event::Lost { condition: Condition::Unconscious, .. } => self.attach(event),
            Event::Lost { condition: Condition::Prone, .. } => self.got_up = Some(event),
            Event::Moved { .. } => self.moved(event),
            Event::Countered { spell, .. } => {
                // The Counterspell's fact names the spell, which did nothing.
                let facts = &mut self.turn.facts;
                if let Some(index) = facts.iter().rposition(|fact| is_cast(fact.head, spell)) {
                    facts.remove(index);
                }
                self.attach_to(event, |head| is_cast(head, Spell::Counterspell));
            }
            Event::Exhaustion { seat, level: 1.. } => self.attach_to(
                event,
                |head| matches!(head, Event::SpentNight { seat: own, .. } if own == seat),
            ),
            Event::Summoned { what, .. } => {
                self.attach_to(event, |head| is_cast(head, what.spell()));
            }
            Event::TankDamaged { .. }
            | Event::Fizzled { .. }
            | Event::CreatureLeft { slain: true, .. }
            | Event::Destroyed { by_owner: false, .. } => self.attach(event),
            Event::Built { .. } => {
                self.turn.facts.pop_if(|fact| matches!(fact.head, Event::Fortified { .. }));
                self.begin(event);
            }
            Event::Vanished { .. } | Event::Annustar { change: 1.., .. } => {
                // These can come in the middle of a spell, whose effects then go on.
                let current = self.current;
                self.begin(event);
                self.current = current;
            }

            Event::GainedMomentum { seat, .. } => {
                if Some(seat) == self.reader {
                    self.add_momentum(event);
                }
            }

            Event::Initiative { .. }
            | Event::Dashed { .. }
            | Event::TurnSkipped { .. }
            | Event::Turned { .. }
            | Event::PivotalMoment { .. }
            | Event::Resigned { .. }
            | Event::DeckReset
            | Event::Kept { .. }
            | Event::MovementRoll { .. }
            | Event::NoMove { .. }
            | Event::WoundUp { .. }
            | Event::TankMoved { .. }
            | Event::Miscast { .. }
            | Event::CreatureLeft { slain: false, .. }
            | Event::Fortified { .. }
            | Event::Destroyed { by_owner: true, .. }
            | Event::Slid { .. }
            | Event::Basketball { hoop: Some(_), .. }
            | Event::DayBroke { .. }
            | Event::Supplied { .. }
            | Event::Breaker(_) => _ = self.begin(event),
            // A new companion is told with the night action that found it.
            Event::Relationship { companion, change, .. } => {
                if companion.relationship == 0 || change.unsigned_abs() < companion.relationship {
                    self.begin(event);
                }
            }

            // Private events.
            Event::OrderFired { .. }
            | Event::Lapsed { .. }
            | Event::Drew { .. }
            | Event::HandFull { .. }
            | Event::Discarded { .. }
            | Event::Shown { .. } => {}
            // Events that change nothing, or whose result another event or the picture shows.
            Event::TurnBegan { .. }
            | Event::NightFell { .. }
            | Event::GameOver { .. }
            | Event::Reacted { .. }
            | Event::Rolled { .. }
            | Event::ForcedMove { .. }
            | Event::Threatened { .. }
            | Event::Lost { .. }
            | Event::TankIdle { .. }
            | Event::CreatureCame { .. }
            | Event::CreatureMoved { .. }
            | Event::Annustar { .. }
            | Event::Basketball { hoop: None, .. }
            | Event::WindSet { .. }
            | Event::Exhaustion { level: 0, .. } => {}
        }
    }

    fn gained(&mut self, event: Event, condition: Condition) {
        let current = self.current.and_then(|index| self.turn.facts.get(index));
        let just_woke = current.is_some_and(|fact| {
            let last = fact.effects.last().unwrap_or(&fact.head);
            matches!(last, Event::Lost { condition: Condition::Unconscious, .. })
        });
        let was_floored = matches!(
            current.map(|fact| fact.head),
            Some(Event::Attacked { with: Means::Shove, .. } | Event::Miscast { .. })
        );
        match condition {
            // A piece always wakes prone.
            Condition::Prone if just_woke => {}
            Condition::Prone if was_floored => self.attach(event),
            Condition::Prone | Condition::Dodging | Condition::Ready | Condition::Sneaking => {
                self.begin(event);
            }
            _ => self.attach(event),
        }
    }

    fn moved(&mut self, event: Event) {
        let Event::Moved { piece, how, .. } = event else { return };
        let got_up = self.got_up.take();
        let head = self.current.and_then(|index| self.turn.facts.get(index)).map(|fact| fact.head);
        let is_effect = match (how, head) {
            (Travel::Walked, Some(Event::Ambushed { by, .. })) => {
                by == piece && !self.has_moved(event)
            }
            (Travel::Walked, Some(Event::Cast { seat, cast, .. })) => {
                cast.spell == Spell::AvoidAmbush && seat == piece.seat
            }
            (Travel::Walked | Travel::Entangled | Travel::Freed, _) => false,
            (Travel::Warped, head) => head.is_some_and(|head| is_cast(head, Spell::ExplosiveWarp)),
            (Travel::Pushed, Some(Event::MovementRoll { .. } | Event::Moved { .. })) => false,
            (Travel::Stopped | Travel::Pushed | Travel::CarriedBack, _)
            | (Travel::Imprisoned | Travel::Eliminated, _) => true,
        };
        if is_effect {
            return self.attach(event);
        }
        let is_own =
            |lost: &Event| matches!(lost, Event::Lost { who, .. } if *who == Bearer::from(piece));
        self.begin(event).effects.extend(got_up.filter(is_own));
    }

    /// All the momentum that the reader earns in one turn is one fact, which interrupts no other.
    fn add_momentum(&mut self, event: Event) {
        let Event::GainedMomentum { gained: more, total: now, .. } = event else { return };
        for fact in &mut self.turn.facts {
            if let Event::GainedMomentum { gained, total, .. } = &mut fact.head {
                (*gained, *total) = (gained.saturating_add(more), now);
                return;
            }
        }
        self.turn.facts.push(Fact { head: event, effects: Vec::new(), by_order: false });
    }

    /// Whether the current fact already has a move by the piece that moves in `event`.
    fn has_moved(&self, event: Event) -> bool {
        let piece_of = |event: &Event| match event {
            Event::Moved { piece, .. } => Some(*piece),
            _ => None,
        };
        let current = self.current.and_then(|index| self.turn.facts.get(index));
        current.is_some_and(|fact| fact.effects.iter().any(|e| piece_of(e) == piece_of(&event)))
    }

    fn begin(&mut self, head: Event) -> &mut Fact {
        let index = self.turn.facts.len();
        self.turn.facts.push(Fact { head, effects: Vec::new(), by_order: false });
        self.current = Some(index);
        &mut self.turn.facts[index]
    }

    /// Adds `event` to the current fact, or begins one if there is none.
    fn attach(&mut self, event: Event) {
        match self.current.and_then(|index| self.turn.facts.get_mut(index)) {
            Some(fact) => fact.effects.push(event),
            None => _ = self.begin(event),
        }
    }

    /// Adds `event` to the latest fact with such a head. A reaction may have come in between.
    fn attach_to(&mut self, event: Event, is_cause: impl Fn(Event) -> bool) {
        self.current = self.turn.facts.iter().rposition(|fact| is_cause(fact.head));
        self.attach(event);
    }
}

fn is_attack(head: Event) -> bool {
    matches!(head, Event::Attacked { .. } | Event::TankFired { .. } | Event::TankDuelled { .. })
}

fn is_cast(head: Event, spell: Spell) -> bool {
    matches!(head, Event::Cast { cast, .. } if cast.spell == spell)
}
