//! Rolls, moves and ambushes.

use super::effects::refill;
use super::narrator::{Narrator, take};
use crate::rules::{
    Ambush, Cause, Condition, CreatureId, Cure, Event, Means, MovementRoll, PieceId, Place, Seat,
    Space, Spell, Test, Travel,
};
use crate::text::names::{Named, destination, name_of, whereabouts};
use crate::text::numbers;

impl Narrator<'_> {
    pub(super) fn movement_roll(&mut self, seat: Seat, roll: MovementRoll) {
        let again = if roll.free { "" } else { " again and gets" };
        let head = format!("{} rolls{again} {}", name_of(seat), numbers::movement(roll));
        if take!(self, Event::NoMove { .. } => ()).is_some() {
            return self.add_line(&format!("{head}, but has no legal move"));
        }
        let forced = take!(self, Event::ForcedMove { .. } => ()).is_some();
        let rising = matches!(self.peek(), Some(Event::Moved { how: Travel::Walked, .. }))
            && self.take_loss(|_, condition| condition == Condition::Prone).is_some();
        let moved = take!(self, Event::Moved { piece, from, to, how } if piece.seat == seat => (piece, from, to, how));
        let Some((piece, from, to, how)) = moved else {
            return self.add_line(&if forced {
                format!("{head}, and has only one move")
            } else {
                head
            });
        };
        let covered = from.space().zip(to.space()).map(|(from, to)| from.steps_to(to));
        // A Bonfire or a running punch explains a short move by itself.
        let explained = matches!(
            self.peek(),
            Some(
                Event::Damaged { cause: Cause::Spell(Spell::Bonfire), .. }
                    | Event::Attacked { with: Means::RunningPunch, .. }
            )
        );
        let (subject, note) = match how {
            Travel::Pushed => ("the hypnotized ", ""),
            Travel::Walked if rising => ("", ", getting up at half speed"),
            Travel::Walked if covered.is_some_and(|steps| steps < roll.total()) && !explained => {
                ("", ", slowed down")
            }
            _ => ("", ""),
        };
        let travel = Self::travel(piece, from, to, how);
        let forced = if forced { " (the only move)" } else { "" };
        self.add_line(&format!("{head}: {subject}{} {travel}{note}{forced}", piece.letter.name()));
    }

    pub(super) fn moved(&mut self, piece: PieceId, from: Place, to: Place, how: Travel) {
        let travel = Self::travel(piece, from, to, how);
        self.add_line(&format!("{} {travel}", name_of(piece)));
    }

    /// What a piece did, with no subject: "moves from 3 to 7".
    pub(super) fn travel(piece: PieceId, from: Place, to: Place, how: Travel) -> String {
        let progress = |place: Place| place.space().map(|space| piece.seat.progress(space));
        let back = progress(to) < progress(from);
        let origin = from.space().map_or_else(String::new, |space| format!("from {space} "));
        let (route, place) = (format!("{origin}{}", destination(to)), whereabouts(to));
        match (how, from, to) {
            (Travel::Walked, Place::Pathway(space), Place::Home) => {
                format!("comes home from {space}")
            }
            (Travel::Walked, Place::Yard, _) => format!("comes out {place}"),
            (Travel::Walked | Travel::Pushed | Travel::CarriedBack, ..) if from == to => {
                format!("stays {place}")
            }
            (Travel::Walked, ..) => format!("moves {route}"),
            (Travel::Stopped, ..) => format!("is stopped {place}"),
            (Travel::Entangled, ..) => format!("is stopped {place} by Fauna"),
            (Travel::Pushed, ..) => format!("is pushed {}{route}", if back { "back " } else { "" }),
            (Travel::CarriedBack, ..) => format!("is carried back {route}"),
            (Travel::Warped, ..) => format!("teleports {route}"),
            (Travel::Imprisoned, ..) => format!("goes {}", destination(to)),
            (Travel::Freed, ..) => "is freed from prison, and returns to its yard".into(),
            (Travel::Eliminated, _, Place::Absent) => "leaves the board".into(),
            (Travel::Eliminated, ..) => "goes back to its yard".into(),
        }
    }

    pub(super) fn threatened(&mut self, by: PieceId, target: PieceId) {
        // If the ambush follows at once, its line is enough.
        if !matches!(self.peek(), Some(Event::Ambushed { .. })) {
            self.add_line(&format!("{} is about to ambush {}", name_of(by), name_of(target)));
        }
    }

    pub(super) fn ambushed(&mut self, by: PieceId, target: PieceId, kind: Option<Ambush>) {
        let (attacker, victim) = (name_of(by), name_of(target));
        let text = match kind {
            None => format!("{attacker} lands on the knocked-out {victim}"),
            Some(Ambush::Simple) => return self.simple_ambush(by, target),
            Some(Ambush::Complex) => {
                let head = format!("{attacker} tries a complex ambush, to imprison {victim}");
                self.take_contest(Test::Ambush).map_or(head.clone(), |contest| {
                    let verdict = if contest.succeeded() { "and wins" } else { "and loses" };
                    format!("{head}: {}, {verdict}", numbers::contest(contest))
                })
            }
        };
        let line = self.with_effects(&text, &[by.into(), target.into()]);
        match self.take_walk(by) {
            Some(walk) => self.add_line(&format!("{line} {attacker} {walk}")),
            None => self.add_line(&line),
        }
    }

    fn simple_ambush(&mut self, by: PieceId, target: PieceId) {
        take!(self, Event::Gained { condition: Condition::Unconscious, .. } => ());
        let refill =
            take!(self, Event::Healed { seat, cause: Cure::Refill, hp, .. } => refill(seat, hp));
        let walk = self.take_walk(by).map_or_else(String::new, |walk| format!("{walk} and "));
        let fall = take!(self, Event::Moved { piece, to, how, .. } if piece == target => match how {
            Travel::Eliminated => "goes back to its yard, as no space behind it is free".into(),
            _ => format!("is knocked out {}", whereabouts(to)),
        });
        let fall = fall.unwrap_or_else(|| "is knocked out".into());
        let refill = refill.map_or_else(String::new, |refill| format!(". {refill}"));
        self.add_line(&format!(
            "{} {walk}ambushes {}, which {fall}{refill}",
            name_of(by),
            name_of(target)
        ));
    }

    fn take_walk(&mut self, walker: PieceId) -> Option<String> {
        let (from, to) = take!(self, Event::Moved { piece, from, to, how: Travel::Walked } if piece == walker => (from, to))?;
        Some(Self::travel(walker, from, to, Travel::Walked))
    }

    pub(super) fn creature_moved(&mut self, creature: CreatureId, from: Space, to: Space) {
        self.add_minor_line(&format!("{} moves from {from} to {to}", name_of(creature)));
    }
}
