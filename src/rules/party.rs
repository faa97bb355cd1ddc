//! One party's public state.

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use super::{
    Condition, Conditions, Letter, Meta, Part, Piece, Place, Rules, Score, Seat, Sheet, Space,
    Spell, Structure, StructureKind,
};

/// Whether a seat takes part.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Presence {
    /// Nobody ever sat here. The rest of the party means nothing.
    Empty,
    /// It is in the game.
    Playing,
    /// It resigned, after so many others had.
    Resigned(u8),
}

/// A party's pieces and everything that they share.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Party {
    /// Whether it takes part.
    pub presence: Presence,
    /// What was chosen about it.
    pub sheet: Sheet,
    /// Its pieces.
    pub(crate) pieces: EnumMap<Letter, Piece>,
    /// The one pool of HP.
    pub hp: u8,
    /// Shots left for its weapon.
    pub ammunition: u8,
    /// How many cards it holds. The engine keeps this true.
    pub cards: u8,
    /// Reactions left until its next turn.
    pub reactions: u8,
    /// Nights until its pivotal moment returns, or 0 if it is ready.
    pub pivotal_in: u8,
    /// Its party conditions, but for curses and exhaustion: [`Party::has`] knows of all.
    pub conditions: Conditions,
    /// The curses on it, each with its own ending.
    pub curses: Vec<Curse>,
    /// Whom it must attack while it is taunted.
    pub taunted_by: Option<Seat>,
    /// The goal of each Mind-break save that it owes as its next turn starts.
    pub mind_breaks: Vec<i8>,
    /// Its level of exhaustion.
    pub exhaustion: u8,
    /// Its companion.
    pub companion: Option<Companion>,
    /// Its tank. Under rules with no tanks it has 0 HP, and so never acts or shields.
    pub tank: Tank,
    /// Its one summon.
    pub summon: Option<Summon>,
    /// Its rails, and at most one other structure.
    pub structures: Vec<Structure>,
    /// The cards that it showed and kept at a deck reset, and must cast next.
    pub saved: Saved,
    /// The steps that it has earned and can add to a roll. The first edition has none.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub momentum: u8,
}

fn is_zero(number: &u8) -> bool {
    *number == 0
}

impl Party {
    /// A party of the first edition at full strength, with its four pieces in the yard.
    pub fn new(sheet: Sheet) -> Self {
        Self::with_rules(Rules::first(), sheet)
    }

    /// A party at full strength under `rules`, with its four pieces in the yard.
    pub fn with_rules(rules: Rules, sheet: Sheet) -> Self {
        let place = |letter| match letter {
            Letter::S => Place::Absent,
            _ => Place::Yard,
        };
        let tank_hp = if rules.has(Part::Tanks) { rules.house().tank_hp } else { 0 };
        Self {
            presence: Presence::Playing,
            sheet,
            pieces: EnumMap::from_fn(|letter| Piece::at(place(letter))),
            hp: rules.max_hp(&sheet),
            ammunition: sheet.weapon(rules).info(rules).ammunition.map_or(0, |a| a.start),
            cards: 0,
            reactions: 1,
            pivotal_in: 0,
            conditions: Conditions::default(),
            curses: Vec::new(),
            taunted_by: None,
            mind_breaks: Vec::new(),
            exhaustion: 0,
            companion: None,
            tank: Tank { post: Post::Shield, hp: tank_hp, shut_down: false },
            summon: None,
            structures: Vec::new(),
            saved: Saved::default(),
            momentum: 0,
        }
    }

    /// A party with nothing on the board.
    pub(super) fn off_board(rules: Rules, sheet: Sheet, presence: Presence) -> Self {
        Self {
            presence,
            pieces: EnumMap::default(),
            reactions: 0,
            ..Self::with_rules(rules, sheet)
        }
    }

    /// Whether it is in the game.
    pub fn is_playing(&self) -> bool {
        self.presence == Presence::Playing
    }

    /// One of its scores.
    pub(crate) fn score(&self, score: Score) -> i8 {
        self.sheet.scores[score]
    }

    /// Whether the party as a whole has this condition.
    pub fn has(&self, condition: Condition) -> bool {
        match condition {
            Condition::Cursed => !self.curses.is_empty(),
            Condition::Exhausted => self.exhaustion > 0,
            _ => self.conditions.has(condition),
        }
    }

    /// Its present Defence in the first edition. See [`Position::defence`](super::Position::defence).
    pub fn defence(&self) -> i8 {
        self.defence_under(Rules::first())
    }

    pub(super) fn defence_under(&self, rules: Rules) -> i8 {
        let shielded = self.tank.post == Post::Shield && self.tank.hp > 0;
        rules.defence(&self.sheet)
            + rules.house().dodge_bonus * i8::from(self.has(Condition::Dodging))
            + rules.house().tank_shield * i8::from(shielded)
    }

    /// What it adds to a contest whose own modifier is `modifier`, once exhaustion is counted.
    pub(super) fn less_exhaustion(&self, modifier: i8) -> i8 {
        modifier.saturating_sub_unsigned(self.exhaustion)
    }

    /// What it adds to a contest of `score`.
    pub(super) fn contests(&self, score: Score) -> i8 {
        self.less_exhaustion(self.score(score))
    }

    /// Whether it has a reaction to spend.
    pub(crate) fn can_react(&self) -> bool {
        self.reactions > 0 && !self.has(Condition::Stunned)
    }

    /// Its pieces at home. A Simulacrum never counts.
    pub fn home(&self) -> usize {
        self.count(Place::Home)
    }

    /// How many work in its yard: its pieces there, and its companion. They fortify, and guard its
    /// prison.
    pub fn hands_in_yard(&self) -> u8 {
        self.count(Place::Yard) as u8 + u8::from(self.companion.is_some())
    }

    pub(super) fn count(&self, place: Place) -> usize {
        self.pieces.values().filter(|p| p.place == place).count()
    }

    /// Its one structure that is not rails, finished or not.
    pub fn structure(&self) -> Option<&Structure> {
        (self.structures.iter()).find(|structure| structure.site.kind != StructureKind::Rails)
    }
}

/// One curse on a party.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Curse {
    /// The spell that laid it, which says how it ends.
    pub spell: Spell,
    /// The piece that takes its damage.
    pub piece: Letter,
    /// The turns that it has left, if it is timed.
    pub turns: Option<u8>,
}

/// A companion's kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum CompanionKind {
    Catgirl,
    Catboy,
}

/// Someone who lives in the yard for as long as the relationship lasts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Companion {
    /// Its kind.
    pub kind: CompanionKind,
    /// Drops by 1 each night. In the first edition it reaches 0, and the companion leaves.
    pub relationship: u8,
}

/// One of a tank's three spaces.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Post {
    /// +1 Defence for the party, and the tank cannot be shot.
    Shield,
    /// It shoots at the artillery spaces.
    Attack,
    /// It shoots at other tanks.
    AntiTank,
}

/// A party's tank.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tank {
    /// Where it stands.
    pub post: Post,
    /// At 0 it is heavily damaged, and does nothing for the rest of the game.
    pub hp: u8,
    /// Whether it skips its next tank phase.
    pub shut_down: bool,
}

impl Tank {
    /// Whether it takes its next tank phase.
    pub(crate) fn is_ready(self) -> bool {
        self.hp > 0 && !self.shut_down
    }
}

/// What a summoning spell brought.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Summoned {
    /// He stands among the position's creatures.
    PhantomKing,
    /// A fire on that space.
    Bonfire(Space),
    /// Plants on that space.
    Fauna(Space),
    /// The piece [`Letter::S`].
    Simulacrum,
}

impl Summoned {
    /// The spell that brings it.
    pub(crate) fn spell(self) -> Spell {
        match self {
            Self::PhantomKing => Spell::AriseThePhantomKing,
            Self::Bonfire(_) => Spell::Bonfire,
            Self::Fauna(_) => Spell::Fauna,
            Self::Simulacrum => Spell::SummoningSimulacrum,
        }
    }
}

/// A party's live summon.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summon {
    /// What it is.
    pub what: Summoned,
    /// It vanishes when these run out.
    pub turns: u8,
}

/// The cards kept at a deck reset (13.19).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
pub struct Saved {
    /// The spell.
    pub spell: Option<Spell>,
    /// The meta-magic card.
    pub meta: Option<Meta>,
}
