//! Naming parties and pieces for one reader: "you", people's names and colours.

use enum_map::EnumMap;

use crate::rules::{Bearer, Entity, Seat};
use crate::text::names::{Named, name_of};
use crate::text::prose::capital;

/// Who reads a text, and what the other players are called.
#[derive(Debug, Clone, Default)]
pub(crate) struct Audience {
    /// The seat that is addressed as "you", if any.
    pub reader: Option<Seat>,
    /// People's names, already escaped for wherever the text is shown. A seat without one is called
    /// by its colour.
    pub names: EnumMap<Seat, Option<String>>,
}

impl Audience {
    pub fn is_reader(&self, seat: Seat) -> bool {
        self.reader == Some(seat)
    }

    /// "you", "Ada" or "Red".
    pub fn player(&self, seat: Seat) -> &str {
        if self.is_reader(seat) {
            return "you";
        }
        self.names[seat].as_deref().unwrap_or(seat.name())
    }

    /// `clause` as a sentence. A person's name at its start keeps its own case.
    pub fn sentence(&self, clause: &str) -> String {
        let starts_with_name = self.names.values().flatten().any(|name| {
            clause
                .strip_prefix(name.as_str())
                .is_some_and(|rest| rest.starts_with([' ', '\'', ',']))
        });
        let stop = if clause.ends_with('!') { "" } else { "." };
        if starts_with_name { format!("{clause}{stop}") } else { capital(clause) + stop }
    }
}

/// How things are named within one line.
#[derive(Clone, Copy)]
pub(super) struct Voice<'a> {
    pub audience: &'a Audience,
    /// The player whom the line is labelled with, and who therefore need not be named again.
    pub implied: Option<Seat>,
}

impl Voice<'_> {
    pub fn is_reader(self, seat: Seat) -> bool {
        self.audience.is_reader(seat)
    }

    pub fn is_readers(self, who: impl Into<Bearer>) -> bool {
        crate::text::names::owner(who.into()).is_some_and(|seat| self.is_reader(seat))
    }

    /// "you cast Shield", "Ada cast Shield", or in Ada's own line "cast Shield".
    pub fn did(self, seat: Seat, predicate: &str) -> String {
        if self.implied == Some(seat) {
            return predicate.into();
        }
        format!("{} {predicate}", self.audience.player(seat))
    }

    /// "your tank", "Ada's tank", or in Ada's own line "their tank".
    pub fn owned(self, seat: Seat, thing: &str) -> String {
        if self.is_reader(seat) {
            format!("your {thing}")
        } else if self.implied == Some(seat) {
            format!("their {thing}")
        } else {
            format!("{}'s {thing}", self.audience.player(seat))
        }
    }

    /// "your A", "Green C", "Ada's Cannon". Another's piece has its colour, as in the picture.
    pub fn name(self, who: impl Into<Bearer>) -> String {
        match who.into() {
            Bearer::Party(seat) => self.audience.player(seat).into(),
            Bearer::Entity(Entity::Piece(piece)) if self.implied == Some(piece.seat) => {
                piece.letter.name().into()
            }
            Bearer::Entity(Entity::Piece(piece)) if self.is_reader(piece.seat) => {
                self.owned(piece.seat, piece.letter.name())
            }
            Bearer::Entity(Entity::Piece(piece)) => name_of(piece).to_string(),
            Bearer::Entity(Entity::Structure(id)) => self.owned(id.plot.owner(), id.kind.name()),
            Bearer::Entity(Entity::Creature(id)) => match id.owner {
                Some(seat) => self.owned(seat, id.kind.name()),
                None => name_of(id).to_string(),
            },
        }
    }

    /// The same as [`Self::name`], except that a person's piece is "Ada's C": it says who did it.
    pub fn actor(self, who: impl Into<Entity>) -> String {
        match who.into() {
            Entity::Piece(piece)
                if self.implied != Some(piece.seat)
                    && self.audience.names[piece.seat].is_some() =>
            {
                self.owned(piece.seat, piece.letter.name())
            }
            other => self.name(other),
        }
    }

    /// The same as [`Self::name`], for a target. A bare letter would not be clear there.
    pub fn target(self, who: impl Into<Bearer>) -> String {
        self.explicit().name(who)
    }

    /// A voice that leaves no player implied.
    pub fn explicit(self) -> Self {
        Self { implied: None, ..self }
    }

    /// "were" after "you", and otherwise "was".
    pub fn was(self, who: Bearer) -> &'static str {
        match who {
            Bearer::Party(seat) if self.is_reader(seat) => "were",
            _ => "was",
        }
    }

    /// " (what it means)" if `who` belongs to the reader. Others' troubles need no explaining.
    pub fn explain(self, who: impl Into<Bearer>, meaning: &str) -> String {
        if self.is_readers(who) { format!(" ({meaning})") } else { String::new() }
    }
}
