//! Events as text: a section for each turn or night, and a line for each thing that happened.
//!
//! One line merges an attempt, its dice and its outcome. The caller's slice of events may begin or
//! end anywhere, so every event also has wording of its own.

mod cards;
mod combat;
mod effects;
mod magic;
mod movement;
mod narrator;
mod night;
mod opening;
mod structures;

use std::fmt;

use self::narrator::{LineGroup, Narrator};
use super::names::{Named, name_of};
use crate::rules::{Ending, Event, Part, Position, Presence, Rules, Seat};

/// What happened in one turn or night, or in the part of it that was given.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Section {
    pub period: Period,
    pub lines: Vec<StoryLine>,
}

/// The turn or night that a section covers. It displays as a heading.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Period {
    /// The deal and the roll to begin.
    Opening,
    Turn {
        seat: Seat,
        round: u16,
    },
    /// The night after `round`.
    Night {
        round: u16,
    },
    /// The events began part of the way through a turn or night. It has no heading.
    Continued,
}

impl Period {
    /// Whose turn it is.
    pub fn seat(self) -> Option<Seat> {
        match self {
            Self::Turn { seat, .. } => Some(seat),
            Self::Opening | Self::Night { .. } | Self::Continued => None,
        }
    }

    /// The period in which a run of events begins, as most begin in mid-turn. `next` is the first
    /// period that begins within the run, and the run ends at `position`.
    pub fn before(next: Option<Self>, position: &Position) -> Self {
        let turn_before = |seat, round| {
            // A party that has resigned may or may not have played that turn.
            let earlier = Seat::clockwise(seat).skip(1);
            match earlier.filter(|seat| position[*seat].presence != Presence::Empty).last() {
                Some(seat) if position[seat].is_playing() => Self::Turn { seat, round },
                _ => Self::Continued,
            }
        };
        match next {
            None if position.night => Self::Night { round: position.round },
            None => Self::Turn { seat: position.turn.seat, round: position.round },
            Some(Self::Night { round }) => turn_before(position.first, round),
            Some(Self::Turn { seat, round }) if Some(seat) != position.seats().next() => {
                turn_before(seat, round)
            }
            Some(Self::Turn { seat, round: round @ 2.. }) => {
                if position.rules().has(Part::Night) {
                    Self::Night { round: round - 1 }
                } else {
                    turn_before(seat, round - 1)
                }
            }
            Some(_) => Self::Continued,
        }
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Opening => f.write_str("The game begins"),
            Self::Turn { seat, round } => write!(f, "Round {round}: {}'s turn", seat.name()),
            Self::Night { round } => write!(f, "Night {round}"),
            Self::Continued => Ok(()),
        }
    }
}

/// One or a few sentences about one thing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct StoryLine {
    pub text: String,
    /// Whether only the viewer may read it.
    pub private: bool,
    /// Whether it can be left out when space is short.
    pub minor: bool,
}

/// Tells `events`, of a game under `rules`, to `viewer`, or to a spectator.
///
/// The public lines are the same whoever looks, and whatever private events are among them.
pub(crate) fn narrate(rules: Rules, events: &[Event], viewer: Option<Seat>) -> Vec<Section> {
    let seen: Vec<_> = events.iter().copied().filter(|event| event.is_seen_by(viewer)).collect();
    let mut narrator = Narrator::new(rules, &seen);
    while let Some(event) = narrator.advance() {
        narrator.tell(event);
    }
    narrator.finish()
}

impl Narrator<'_> {
    /// Writes the line for `event`, consuming any later events that belong in the same line.
    fn tell(&mut self, event: Event) {
        match event {
            Event::Initiative { seat, roll } => self.initiative(seat, roll),
            Event::TurnBegan { seat, round } => self.begin(Period::Turn { seat, round }),
            Event::TurnSkipped { seat } => self.turn_skipped(seat),
            Event::Turned { piece, facing } => {
                self.add_minor_line(&format!("{} turns to face {}", name_of(piece), facing.name()));
            }
            Event::PivotalMoment { seat, class } => self.pivotal_moment(seat, class),
            Event::Reacted { seat, order } => self.reacted(seat, order),
            Event::Resigned { seat } => {
                self.add_line(&format!("{} resigns, and leaves the board", name_of(seat)));
            }
            Event::GameOver { winner, ending } => self.add_line(&match ending {
                Ending::Home => format!("{} wins!", name_of(winner)),
                Ending::LastParty => format!("{} wins, as the last party left!", name_of(winner)),
                Ending::Called => {
                    format!("the game is called, and {} wins from the lead!", name_of(winner))
                }
            }),

            Event::OrderFired { order, choice, .. } => self.order_fired(order, choice),
            Event::Lapsed { .. } => {
                self.add_private_line(
                    "what you chose was no longer possible, so you spent nothing on it",
                );
            }
            Event::Drew { card, .. } => self.drew(card),
            Event::HandFull { .. } => {
                self.add_private_line("your hand is full, so you draw nothing");
            }
            Event::Discarded { card, why, .. } => self.discarded(card, why),
            Event::Shown { by, cards, .. } => self.shown(by, cards),
            Event::DeckReset => {
                self.add_line("the deck runs out: every hand is discarded and shuffled in");
            }
            Event::Kept { seat, saved } => self.kept(seat, saved),

            Event::Contest { test, seat, target, contest } => {
                self.contest(test, seat, target, contest);
            }
            Event::Save { who, peril, save } => self.save(who, peril, save),
            Event::Rolled { seat, die, face } => self.rolled(seat, die, face),

            Event::MovementRoll { seat, roll } => self.movement_roll(seat, roll),
            Event::NoMove { seat } => {
                self.add_line(&format!("{} has no legal move", name_of(seat)));
            }
            Event::ForcedMove { seat } => {
                self.add_minor_line(&format!("{} has only one legal move", name_of(seat)));
            }
            Event::Moved { piece, from, to, how } => self.moved(piece, from, to, how),
            Event::GainedMomentum { seat, gained, total } => {
                let party = name_of(seat);
                self.add_minor_line(&format!("{party}'s momentum rises by {gained}, to {total}"));
            }
            Event::Dashed { piece, spent } => {
                self.add_line(&format!("{} dashes, spending {spent} momentum", name_of(piece)));
            }
            Event::Threatened { by, target } => self.threatened(by, target),
            Event::Ambushed { by, target, kind } => self.ambushed(by, target, kind),

            Event::Attacked { by, with, target } => self.attacked(by, with, target),
            Event::WoundUp { seat } => {
                self.add_line(&format!("{} winds up a running punch", name_of(seat)));
            }
            Event::Tried { by, what, target } => self.tried(by, what, target),
            Event::Damaged { target, amount, throw, cause, left } => {
                self.damaged(effects::Damage { target, amount, throw, cause, left });
            }
            Event::Healed { seat, amount, throw, cause, hp } => {
                self.healed(seat, amount, throw, cause, hp);
            }
            Event::Gained { who, condition, turns } => {
                let text = self.gained(who, condition, turns);
                self.add_line(&text);
            }
            Event::Lost { who, condition } => self.lost(who, condition),

            Event::TankMoved { seat, post } => self.tank_moved(seat, post),
            Event::TankIdle { seat } => {
                self.add_minor_line(&format!(
                    "{}'s tank is shut down, and does nothing this turn",
                    name_of(seat)
                ));
            }
            Event::TankFired { seat, target } => self.tank_fired(seat, target),
            Event::TankDuelled { seat, target } => self.tank_duelled(seat, target),
            Event::TankDamaged { seat, amount, left } => {
                let damage = Self::tank_damage(amount, left);
                self.add_line(&format!("{}'s tank is {damage}", name_of(seat)));
            }

            Event::Cast { seat, cast, magic } => self.cast(seat, cast, magic),
            Event::Countered { seat, spell } => self.countered(seat, spell),
            Event::Fizzled { seat, spell } => self.add_line(&magic::fizzled(seat, spell)),
            Event::Miscast { piece, face, miscast } => self.miscast(piece, face, miscast),
            Event::Summoned { seat, what, turns } => self.summoned(seat, what, turns),
            Event::Vanished { seat, what } => self.vanished(seat, what),
            Event::CreatureCame { creature, space } => {
                self.append(
                    LineGroup::Creatures,
                    &format!("{} appears on {space}", name_of(creature)),
                );
            }
            Event::CreatureMoved { creature, from, to } => self.creature_moved(creature, from, to),
            Event::CreatureLeft { creature, slain } => {
                let fate = if slain { "is slain" } else { "fades away" };
                self.append(LineGroup::Creatures, &format!("{} {fate}", name_of(creature)));
            }

            Event::Fortified { site, points, total } => self.fortified(site, points, total),
            Event::Built { site, hp } => self.built(site, hp),
            Event::Destroyed { site, by_owner } => self.destroyed(site, by_owner),
            Event::Slid { structure, to } => {
                self.add_line(&format!(
                    "{} slides along its rails to {}",
                    name_of(structure),
                    to.beside()
                ));
            }
            Event::IdolInvoked { seat, bonus } => {
                self.add_line(&format!("{} calls on its Holy Idol for {bonus:+}", name_of(seat)));
            }
            Event::Annustar { change, total } => self.annustar(change, total),

            Event::NightFell { round, god } => self.night_fell(round, god),
            Event::Relationship { seat, companion, change } => {
                self.relationship(seat, companion, change);
            }
            Event::Basketball { faces, hoop } => self.basketball(faces, hoop),
            Event::DayBroke { face, day, weather } => self.day_broke(face, day, weather),
            Event::Supplied { seat, gained, .. } => self.supplied(seat, gained),
            Event::WindSet { face, wind } => {
                self.append(
                    LineGroup::Weather,
                    &format!("{} (rolled {face})", super::names::wind(wind)),
                );
            }
            Event::Breaker(breaker) => self.breaker(breaker),
            Event::SpentNight { seat, action } => self.spent_night(seat, action),
            Event::Exhaustion { seat, level } => self.exhaustion(seat, level),
        }
    }
}
