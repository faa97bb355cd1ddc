//! Every public fact of a game.

use std::ops::{Index, IndexMut};

use enum_map::{Enum, EnumMap};
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::edition::{FormatInfo, WeaponInfo};
use super::{
    Bearer, Condition, Conditions, Creature, CreatureId, Entity, Feature, Letter, Party, Piece,
    PieceId, Place, Plot, Presence, Rules, School, Seat, Space, Structure, StructureId,
    StructureKind, Summoned, Turn, Weather, Wind,
};

/// How long a game is. As a `&str` it is its name in lower case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
#[derive(Enum, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// Two pieces begin on the pathway, and one home wins.
    #[default]
    Quick,
    /// Two pieces begin on the pathway, and two home win.
    Standard,
    /// All four begin in the yard, and all four home win.
    Full,
}

impl Format {
    /// How it begins and ends.
    pub(crate) fn info(self, rules: Rules) -> &'static FormatInfo {
        &rules.house().formats[self]
    }
}

/// Why a game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ending {
    /// The winner brought enough pieces home.
    Home,
    /// Everyone else resigned.
    LastParty,
    /// It was [called](super::Game::call) as it stood.
    Called,
}

/// A grapple that is being held (20.4).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grapple {
    /// Who began it. It ends by the first special rules of that party's next turn.
    pub offender: PieceId,
    /// The other end.
    pub defender: Entity,
    /// Whether the defender's critical success left only the offender restrained.
    pub backfired: bool,
    /// Whether it began in this turn.
    pub fresh: bool,
}

/// The public view of a game: all that a spectator may know, and nothing else.
///
/// To make one, begin with [`Position::opening`]. Index it by a [`Seat`] for a party, or by a
/// [`PieceId`] for a piece.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    #[serde(default = "Rules::first", skip_serializing_if = "Rules::is_first")]
    pub(crate) rules: Rules,
    /// How the game is won.
    pub format: Format,
    /// The parties, empty seats among them.
    pub(crate) parties: EnumMap<Seat, Party>,
    /// The creatures on the pathway.
    pub creatures: Vec<Creature>,
    /// The grapples being held.
    pub grapples: Vec<Grapple>,
    /// From 1 up. A night belongs to the round before it.
    pub round: u16,
    /// The seat that begins each round.
    pub first: Seat,
    /// The turn being played, or the last one at night.
    pub turn: Turn,
    /// Whether it is night.
    pub night: bool,
    /// Who holds the god token, and so moves the wild creatures.
    pub god: Seat,
    /// The day of the calendar, from 1 up.
    pub day: u8,
    /// The weather.
    pub weather: Weather,
    /// The wind.
    pub wind: Wind,
    /// The Annustar's damage, up to the limit at which it breaks.
    pub annustar: u8,
    /// The rounds that a Breaker's electronic interruption has left.
    pub interruption: u8,
    /// Why the game ended, once it has.
    pub ending: Option<Ending>,
}

impl Position {
    /// The rules that this game is played under.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The pieces that a party must bring home to win.
    pub(crate) fn goal(&self) -> usize {
        self.format.info(self.rules).goal
    }

    /// What `seat` adds against an attack now, with its dodge and its tank.
    pub fn defence(&self, seat: Seat) -> i8 {
        self[seat].defence_under(self.rules)
    }

    /// The most HP that `seat` can have.
    pub(crate) fn max_hp(&self, seat: Seat) -> u8 {
        self.rules.max_hp(&self[seat].sheet)
    }

    /// The most cards that `seat` draws up to.
    pub(crate) fn hand_limit(&self, seat: Seat) -> u8 {
        self.rules.hand_limit(&self[seat].sheet)
    }

    /// Whether `seat` can cast the spells of `school` without a Spark of Intelligence.
    pub(crate) fn knows(&self, seat: Seat, school: School) -> bool {
        self.rules.knows(self[seat].sheet.class, school)
    }

    /// The weapon that `seat`'s pieces carry.
    pub(crate) fn weapon(&self, seat: Seat) -> &'static WeaponInfo {
        self[seat].sheet.weapon(self.rules).info(self.rules)
    }

    /// The seats still playing, in turn order.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        self.seats_from(self.first)
    }

    /// The seats still playing, clockwise from `seat` itself.
    pub(crate) fn seats_from(&self, seat: Seat) -> impl Iterator<Item = Seat> + Clone + use<> {
        let playing = EnumMap::from_fn(|seat: Seat| self[seat].is_playing());
        seat.clockwise().filter(move |seat| playing[*seat])
    }

    /// Every piece on the pathway, with its space.
    pub fn on_pathway(&self) -> impl Iterator<Item = (PieceId, Space)> + Clone {
        (Seat::ALL.into_iter().flat_map(Seat::pieces))
            .filter_map(|piece| Some((piece, self[piece].space()?)))
    }

    /// The piece or creature on `space`.
    pub fn occupant(&self, space: Space) -> Option<Entity> {
        for seat in Seat::ALL {
            for letter in Letter::ALL {
                if self[seat].pieces[letter].place == Place::Pathway(space) {
                    return Some(seat.piece(letter).into());
                }
            }
        }
        let creature = self.creatures.iter().find(|c| c.space == space)?;
        Some(creature.id.into())
    }

    /// The space that `entity` stands on, or beside if it is a structure.
    pub(crate) fn locate(&self, entity: Entity) -> Option<Space> {
        match entity {
            Entity::Piece(piece) => self[piece].space(),
            Entity::Creature(id) => Some(self.creature(id)?.space),
            Entity::Structure(id) => self.structure(id).map(|_| id.plot.beside()),
        }
    }

    /// What is special about `space` in this game. Of an empty seat's, only the star counts.
    pub fn feature(&self, space: Space) -> Option<Feature> {
        (space.feature(self.rules))
            .filter(|feature| *feature == Feature::Star || self[space.quarter()].is_playing())
    }

    /// The Bonfire or Fauna on `space`, and whose it is.
    pub fn obstacle(&self, space: Space) -> Option<(Seat, Summoned)> {
        self.parties.iter().find_map(|(seat, party)| {
            let what = party.summon?.what;
            matches!(what, Summoned::Bonfire(at) | Summoned::Fauna(at) if at == space)
                .then_some((seat, what))
        })
    }

    /// That creature, if it is still here.
    pub fn creature(&self, id: CreatureId) -> Option<&Creature> {
        self.creatures.iter().find(|creature| creature.id == id)
    }

    pub(super) fn creature_mut(&mut self, id: CreatureId) -> Option<&mut Creature> {
        self.creatures.iter_mut().find(|creature| creature.id == id)
    }

    /// That structure, if it still stands.
    pub fn structure(&self, id: StructureId) -> Option<&Structure> {
        let structures = &self[id.plot.owner()].structures;
        structures.iter().find(|structure| structure.site.is(id))
    }

    pub(super) fn structure_mut(&mut self, id: StructureId) -> Option<&mut Structure> {
        let structures = &mut self[id.plot.owner()].structures;
        structures.iter_mut().find(|s| s.site.is(id))
    }

    /// What stands uppermost on `plot`: rails only if nothing is on them (21.12).
    pub(crate) fn structure_on(&self, plot: Plot) -> Option<StructureId> {
        (self[plot.owner()].structures.iter())
            .filter(|structure| structure.site.takes(plot))
            .map(|structure| structure.site.kind)
            .min_by_key(|kind| *kind == StructureKind::Rails)
            .map(|kind| StructureId { kind, plot })
    }

    /// Whether there is an electronic interruption: no hacking, and structures are shut down.
    pub fn is_interrupted(&self) -> bool {
        self.interruption > 0 || self.weather == Weather::Storm
    }

    /// Whether `bearer` is on the board and has `condition`.
    pub fn has(&self, bearer: impl Into<Bearer>, condition: Condition) -> bool {
        match bearer.into() {
            Bearer::Party(seat) => self[seat].has(condition),
            bearer => self.conditions(bearer).is_some_and(|c| c.has(condition)),
        }
    }

    pub(super) fn conditions(&self, bearer: Bearer) -> Option<&Conditions> {
        Some(match bearer {
            Bearer::Party(seat) => &self[seat].conditions,
            Bearer::Entity(Entity::Piece(piece)) => &self[piece].conditions,
            Bearer::Entity(Entity::Creature(id)) => &self.creature(id)?.conditions,
            Bearer::Entity(Entity::Structure(id)) => &self.structure(id)?.conditions,
        })
    }

    pub(super) fn conditions_mut(&mut self, bearer: Bearer) -> Option<&mut Conditions> {
        Some(match bearer {
            Bearer::Party(seat) => &mut self[seat].conditions,
            Bearer::Entity(Entity::Piece(piece)) => &mut self[piece].conditions,
            Bearer::Entity(Entity::Creature(id)) => &mut self.creature_mut(id)?.conditions,
            Bearer::Entity(Entity::Structure(id)) => &mut self.structure_mut(id)?.conditions,
        })
    }

    /// The steps that a party's four pieces have made from the yard, all told.
    pub(crate) fn progress(&self, seat: Seat) -> u16 {
        (seat.pieces().filter(|piece| piece.letter != Letter::S))
            .map(|piece| match self[piece].place {
                Place::Pathway(space) => u16::from(seat.progress(space)) + 1,
                Place::Home => u16::from(Seat::DOOR) + 2,
                _ => 0,
            })
            .sum()
    }

    /// Whether the next piece that `seat` brings home wins the game.
    pub(crate) fn needs_one_more(&self, seat: Seat) -> bool {
        self[seat].home() + 1 >= self.goal()
    }

    /// Everyone who took part, best first: by pieces home, then by progress, then by turn order.
    /// Those who resigned come last, the first to go at the very end.
    pub fn ranking(&self) -> Vec<Seat> {
        let mut seats: Vec<_> = (self.first.clockwise())
            .filter(|seat| self[*seat].presence != Presence::Empty)
            .collect();
        seats.sort_by_key(|&seat| {
            let stayed = match self[seat].presence {
                Presence::Resigned(order) => order,
                _ => u8::MAX,
            };
            std::cmp::Reverse((stayed, self[seat].home(), self.progress(seat)))
        });
        seats
    }

    /// Who won, once the game is over.
    pub fn winner(&self) -> Option<Seat> {
        self.ending.and_then(|_| self.ranking().first().copied())
    }
}

impl Index<Seat> for Position {
    type Output = Party;

    fn index(&self, seat: Seat) -> &Party {
        &self.parties[seat]
    }
}

impl IndexMut<Seat> for Position {
    fn index_mut(&mut self, seat: Seat) -> &mut Party {
        &mut self.parties[seat]
    }
}

impl Index<PieceId> for Position {
    type Output = Piece;

    fn index(&self, piece: PieceId) -> &Piece {
        &self.parties[piece.seat].pieces[piece.letter]
    }
}

impl IndexMut<PieceId> for Position {
    fn index_mut(&mut self, piece: PieceId) -> &mut Piece {
        &mut self.parties[piece.seat].pieces[piece.letter]
    }
}
