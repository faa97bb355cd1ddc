//! One action with its effects, and whom it harmed.

use crate::rules::{Aim, Condition, Event, Miscast, Peril, Place, Seat, Spell, Travel};
use crate::text::names::owner;

/// An action and its effects. All of its events are public.
#[derive(Debug)]
pub(super) struct Fact {
    /// The action. If the history begins after the action, this is its first effect.
    pub head: Event,
    pub effects: Vec<Event>,
    /// Whether one of the reader's standing orders did it.
    pub by_order: bool,
}

impl Fact {
    /// Whether it left `seat` worse off.
    pub fn harms(&self, seat: Seat) -> bool {
        // Lying down by choice is the one bad condition that nothing caused.
        let lay_down = matches!(self.head, Event::Gained { condition: Condition::Prone, .. });
        !lay_down && [&self.head].into_iter().chain(&self.effects).any(|e| victim(*e) == Some(seat))
    }

    /// Whose small news it is, if it hardly matters to anyone else: it sets no piece back, and puts
    /// nothing new on the board. Whoever it harmed is told of it as harm.
    pub fn minor_news_of(&self) -> Option<Seat> {
        let is_decisive = self.effects.iter().any(|event| match event {
            Event::Gained { condition, .. } => *condition == Condition::Unconscious,
            Event::Moved { .. } | Event::Summoned { .. } | Event::Destroyed { .. } => true,
            _ => false,
        });
        match self.head {
            _ if is_decisive => None,
            Event::Cast { seat, .. } | Event::TankFired { seat, .. } => Some(seat),
            Event::Attacked { by, .. } => by.owner(),
            Event::Damaged { target, .. } => target.owner(),
            Event::Tried { by: piece, .. }
            | Event::Miscast { piece, .. }
            | Event::Dashed { piece, .. }
            | Event::Moved { piece, how: Travel::Freed, .. } => Some(piece.seat),
            Event::Save { who, .. } => owner(who),
            Event::Fortified { site, .. } => Some(site.plot.owner()),
            Event::Slid { structure, .. } => Some(structure.plot.owner()),
            Event::Contest { seat, .. } => seat,
            Event::TankDuelled { seat, .. }
            | Event::PivotalMoment { seat, .. }
            | Event::SpentNight { seat, .. } => Some(seat),
            _ => None,
        }
    }

    /// Whether its contest or save went the way of whoever rolled it, once that is known.
    pub fn roll_succeeded(&self) -> Option<bool> {
        self.effects.iter().find_map(|event| match event {
            Event::Contest { contest, .. } => Some(contest.succeeded()),
            Event::Save { save, .. } => Some(save.succeeded()),
            Event::Rolled { face, .. } => Some(*face > 1),
            _ => None,
        })
    }
}

/// The party that `event` leaves worse off.
fn victim(event: Event) -> Option<Seat> {
    match event {
        Event::Damaged { target, amount: 1.., .. } => target.owner(),
        Event::Gained { who, condition, .. } if is_harmful(condition) => owner(who),
        Event::Moved { piece, from, to, how } => {
            let progress = |place: Place| place.space().map(|at| piece.seat.progress(at));
            let set_back = match how {
                Travel::Stopped | Travel::Entangled | Travel::Imprisoned | Travel::Eliminated => {
                    true
                }
                Travel::Pushed | Travel::CarriedBack => progress(to) < progress(from),
                Travel::Walked | Travel::Warped | Travel::Freed => false,
            };
            set_back.then_some(piece.seat)
        }
        Event::Cast { cast, .. } => match (cast.spell, cast.aim) {
            (Spell::MindBreak, Aim::At(target)) => target.owner(),
            _ => None,
        },
        Event::Save { who, peril: Peril::Sixes | Peril::Spell(_), save } if !save.succeeded() => {
            owner(who)
        }
        Event::TurnSkipped { seat }
        | Event::TankDamaged { seat, .. }
        | Event::Countered { seat, .. } => Some(seat),
        Event::Miscast { piece, miscast: Miscast::Fumble, .. } => Some(piece.seat),
        Event::Relationship { seat, companion, .. } if companion.relationship == 0 => Some(seat),
        Event::Destroyed { site, by_owner: false } => Some(site.plot.owner()),
        Event::CreatureLeft { creature, slain: true } => creature.owner,
        _ => None,
    }
}

fn is_harmful(condition: Condition) -> bool {
    match condition {
        Condition::Unconscious
        | Condition::Prone
        | Condition::Restrained
        | Condition::Grappled
        | Condition::OnFire
        | Condition::Wet
        | Condition::Hypnotized
        | Condition::Morphed
        | Condition::Stunned
        | Condition::Taunted
        | Condition::Cursed
        | Condition::Exhausted
        | Condition::Hacked => true,
        Condition::Airborne
        | Condition::Blessed
        | Condition::Dodging
        | Condition::Ready
        | Condition::Sneaking => false,
    }
}
