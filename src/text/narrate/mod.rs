//! Events as a story: a passage for each turn or night, and a line for each thing that happened.
//!
//! One line merges an attempt, its dice and its outcome. A slice may begin or end anywhere, so
//! every event can also be told alone.

mod cards;
mod combat;
mod effects;
mod magic;
mod movement;
mod narrator;
mod night;
mod structures;

use std::fmt;

use self::narrator::{Narrator, Thread};
use super::names::{Named, the};
use super::numbers;
use crate::rules::{Ending, Event, Rules, Seat};

/// What happened in one turn or night, or in the part of it that was given.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Passage {
    pub scene: Scene,
    pub lines: Vec<Line>,
}

/// When a passage takes place. It displays as a heading.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scene {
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
    /// The events began part of the way through a scene. It has no heading.
    Continued,
}

impl fmt::Display for Scene {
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
pub(crate) struct Line {
    pub text: String,
    /// Whether only the viewer may read it.
    pub private: bool,
    /// Whether the story holds together without it.
    pub minor: bool,
    /// The parties that it set back.
    pub hurt: Vec<Seat>,
}

/// Tells `events`, of a game under `rules`, to `viewer`, or to a spectator.
///
/// The public lines are the same whoever looks, and whatever private events are among them.
pub(crate) fn narrate(rules: Rules, events: &[Event], viewer: Option<Seat>) -> Vec<Passage> {
    let seen: Vec<_> = events.iter().copied().filter(|event| event.is_seen_by(viewer)).collect();
    let mut narrator = Narrator::new(rules, &seen);
    while let Some(event) = narrator.advance() {
        narrator.tell(event);
    }
    narrator.finish()
}

impl Narrator<'_> {
    /// Tells `event`, and with it those that follow from it.
    fn tell(&mut self, event: Event) {
        match event {
            Event::Initiative { seat, roll } => {
                self.name_scene(Scene::Opening);
                let lead =
                    if self.is_on(Thread::Initiative) { "" } else { "Highest roll begins: " };
                self.join(
                    Thread::Initiative,
                    &format!("{lead}{} {}", the(seat), numbers::roll(roll)),
                );
            }
            Event::TurnBegan { seat, round } => self.begin(Scene::Turn { seat, round }),
            Event::TurnSkipped { seat } => self.turn_skipped(seat),
            Event::Turned { piece, facing } => {
                self.mutter(&format!("{} turns to face {}", the(piece), facing.name()));
            }
            Event::PivotalMoment { seat, class } => self.pivotal_moment(seat, class),
            Event::Reacted { seat, order } => self.reacted(seat, order),
            Event::Resigned { seat } => {
                self.say(&format!("{} resigns, and leaves the board", the(seat)));
            }
            Event::GameOver { winner, ending } => self.say(&match ending {
                Ending::Home => format!("{} wins!", the(winner)),
                Ending::LastParty => format!("{} wins, as the last party left!", the(winner)),
                Ending::Called => {
                    format!("the game is called, and {} wins from the lead!", the(winner))
                }
            }),

            Event::OrderFired { order, choice, .. } => self.order_fired(order, choice),
            Event::Lapsed { .. } => {
                self.confide("what you chose was no longer possible, so you spent nothing on it");
            }
            Event::Drew { card, .. } => self.drew(card),
            Event::HandFull { .. } => self.confide("your hand is full, so you draw nothing"),
            Event::Discarded { card, why, .. } => self.discarded(card, why),
            Event::Shown { by, cards, .. } => self.shown(by, cards),
            Event::DeckReset => {
                self.say("the deck runs out: every hand is discarded and shuffled in");
            }
            Event::Kept { seat, saved } => self.kept(seat, saved),

            Event::Contest { test, seat, target, contest } => {
                self.contest(test, seat, target, contest);
            }
            Event::Save { who, peril, save } => self.save(who, peril, save),
            Event::Rolled { seat, die, face } => self.rolled(seat, die, face),

            Event::MovementRoll { seat, roll } => self.movement_roll(seat, roll),
            Event::NoMove { seat } => self.say(&format!("{} has no legal move", the(seat))),
            Event::ForcedMove { seat } => {
                self.mutter(&format!("{} has only one legal move", the(seat)));
            }
            Event::Moved { piece, from, to, how } => self.moved(piece, from, to, how),
            Event::Threatened { by, target } => self.threatened(by, target),
            Event::Ambushed { by, target, kind } => self.ambushed(by, target, kind),

            Event::Attacked { by, with, target } => self.attacked(by, with, target),
            Event::WoundUp { seat } => self.say(&format!("{} winds up a running punch", the(seat))),
            Event::Tried { by, what, target } => self.tried(by, what, target),
            Event::Damaged { target, amount, throw, cause, left } => {
                self.damaged(effects::Damage { target, amount, throw, cause, left });
            }
            Event::Healed { seat, amount, throw, cause, hp } => {
                self.healed(seat, amount, throw, cause, hp);
            }
            Event::Gained { who, condition, turns } => {
                let text = self.gained(who, condition, turns);
                self.say(&text);
            }
            Event::Lost { who, condition } => self.lost(who, condition),

            Event::TankMoved { seat, post } => self.tank_moved(seat, post),
            Event::TankIdle { seat } => {
                self.mutter(&format!(
                    "{}'s tank is shut down, and does nothing this turn",
                    the(seat)
                ));
            }
            Event::TankFired { seat, target } => self.tank_fired(seat, target),
            Event::TankDuelled { seat, target } => self.tank_duelled(seat, target),
            Event::TankDamaged { seat, amount, left } => {
                let damage = self.tank_damage(seat, amount, left);
                self.say(&format!("{}'s tank is {damage}", the(seat)));
            }

            Event::Cast { seat, cast, magic } => self.cast(seat, cast, magic),
            Event::Countered { seat, spell } => self.countered(seat, spell),
            Event::Fizzled { seat, spell } => self.say(&magic::fizzled(seat, spell)),
            Event::Miscast { piece, face, miscast } => self.miscast(piece, face, miscast),
            Event::Summoned { seat, what, turns } => self.summoned(seat, what, turns),
            Event::Vanished { seat, what } => self.vanished(seat, what),
            Event::CreatureCame { creature, space } => {
                self.join(Thread::Creatures, &format!("{} appears on {space}", the(creature)));
            }
            Event::CreatureMoved { creature, from, to } => self.creature_moved(creature, from, to),
            Event::CreatureLeft { creature, slain } => {
                let fate = if slain { "is slain" } else { "fades away" };
                self.join(Thread::Creatures, &format!("{} {fate}", the(creature)));
            }

            Event::Fortified { site, points, total } => self.fortified(site, points, total),
            Event::Built { site, hp } => self.built(site, hp),
            Event::Destroyed { site, by_owner } => self.destroyed(site, by_owner),
            Event::Slid { structure, to } => {
                self.say(&format!("{} slides along its rails to {}", the(structure), to.beside()));
            }
            Event::IdolInvoked { seat, bonus } => {
                self.say(&format!("{} calls on its Holy Idol for {bonus:+}", the(seat)));
            }
            Event::Annustar { change, total } => self.annustar(change, total),

            Event::NightFell { round, god } => self.night_fell(round, god),
            Event::Relationship { seat, companion, change } => {
                self.relationship(seat, companion, change);
            }
            Event::Basketball { faces, hoop } => self.basketball(faces, hoop),
            Event::DayBroke { face, day, weather } => self.day_broke(face, day, weather),
            Event::Supplied { seat, gained, .. } => self.supplied(seat, gained),
            Event::WindSet { wind, .. } => self.join(Thread::Sky, &super::names::wind(wind)),
            Event::Breaker(breaker) => self.breaker(breaker),
            Event::SpentNight { seat, action } => self.spent_night(seat, action),
            Event::Exhaustion { seat, level } => self.exhaustion(seat, level),
        }
    }
}
