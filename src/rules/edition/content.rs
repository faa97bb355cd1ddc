//! The shape of an edition's data. `assets/edition-1` has a file for each field of [`Content`].
//!
//! The first edition's files are frozen, so a field that is added later needs a serde default that
//! leaves that edition's play as it is.

use std::collections::HashMap;

use enum_map::EnumMap;
use serde::Deserialize;

use crate::rules::{
    Class, CreatureKind, DiceSpec, Few, Focus, Format, Language, Meta, Miscast, Part, Perk, School,
    Score, Seat, Sheet, Spell, StructureKind, Targets, Weapon,
};

/// Every number and card text of one edition.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(in crate::rules) struct Content {
    pub book: Book,
    pub house: House,
    pub spells: EnumMap<Spell, SpellInfo>,
    pub meta_magic: EnumMap<Meta, MetaInfo>,
    pub weapons: EnumMap<Weapon, WeaponInfo>,
    pub classes: EnumMap<Class, ClassInfo>,
    pub structures: EnumMap<StructureKind, StructureInfo>,
    pub creatures: EnumMap<CreatureKind, CreatureInfo>,
}

/// How a structure or a creature attacks.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Gun {
    /// Added to its d20.
    pub accuracy: i8,
    /// In spaces.
    pub range: u8,
    /// What a hit deals.
    pub damage: DiceSpec,
    /// Added to the damage to give the number that a stun roll must meet.
    #[serde(default)]
    pub stun: i8,
}

/// The book's numbers.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Book {
    pub prisoner_bonus: i8,
    pub trap_damage: i8,
    pub trap_goal: i8,
    pub fright_goal: i8,
    pub fright_range: u8,
    pub revive_goal: i8,
    pub shell: DiceSpec,
    pub critical: DiceSpec,
    pub spell_goal: i8,
    pub hack_range: u8,
    pub foreign_tongue: i8,
    pub rizz_goal: i8,
    pub rizz_up: i8,
    pub annustar_limit: u8,
    pub legendary_copies: u8,
    pub spell_copies: u8,
    pub meta_magic_copies: u8,
}

/// The numbers of the house rules.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct House {
    pub base_hp: i8,
    pub hp_per_constitution: i8,
    pub score_sum: i8,
    pub positive_score_sum: i8,
    pub cards_dealt: u8,
    pub base_hand: u8,
    pub pivotal_nights: u8,
    pub second_wind: DiceSpec,
    pub ill_omen: i8,
    pub breakthrough: u8,
    pub sixes_before_save: u8,
    pub sixes_goal: i8,
    pub star_goal: i8,
    pub trap_turns: u8,
    pub free_kick: i8,
    pub free_kick_in_strong_wind: i8,
    pub dodge_bonus: i8,
    pub taunt_range: u8,
    pub revive_range: u8,
    pub unconscious_turns: u8,
    pub wake_goal: i8,
    pub fire_turns: u8,
    pub wet_turns: u8,
    pub frog_move: u8,
    pub hampered: i8,
    pub tank_hp: u8,
    pub tank_shield: i8,
    pub fog_range: u8,
    pub relationship_start: u8,
    pub relationship_most: u8,
    pub exhaustion_most: u8,
    pub rizz_per_exhaustion: u8,
    pub miscast: MiscastTable,
    pub breakers: Breakers,
    pub annustar: AnnustarCosts,
    pub calendar: Calendar,
    pub board: SpecialSpaces,
    pub formats: EnumMap<Format, FormatInfo>,
    /// Without it, nobody earns any.
    pub momentum: Option<Momentum>,
    /// Without it, a piece that fails to wake is eliminated.
    pub setback: Option<Setback>,
    #[serde(default)]
    pub drawing: Drawing,
    /// Whether a relationship stops at 1, so that a companion never leaves.
    #[serde(default)]
    pub companion_stays: bool,
    /// Whether the Druid's pivotal moment is unable to wake a piece.
    #[serde(default)]
    pub cleansing_leaves_unconscious: bool,
    /// The points of win rate that a point of each score was measured to be worth. It is not a
    /// rule: the party builder warns with it.
    #[serde(default)]
    pub score_worth: HashMap<Score, f32>,
    #[serde(default)]
    left_out: Vec<Part>,
}

impl House {
    /// Whether `part` is in the game.
    pub fn has(&self, part: Part) -> bool {
        !self.left_out.contains(&part)
    }
}

/// Steps that a party earns and keeps, to add to a roll. Each point of damage that it deals to a
/// rival's piece earns one.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Momentum {
    /// The most that a party can hold.
    pub most: u8,
    /// What a party begins with, before its Speed.
    pub start: u8,
    /// What each point of Speed adds to that.
    pub per_speed: i8,
    /// What each party before it in the turn order adds to that.
    pub per_earlier_party: u8,
    /// What a spell on a rival's piece earns, on top of its damage.
    pub per_spell: u8,
    /// What a party earns when one of its own pieces is knocked out, before its Neuroticism.
    pub per_fall: u8,
    /// What each use of a structure earns, before the user's Engineering.
    pub per_use: EnumMap<StructureKind, u8>,
    /// What each seat adds to its start in a game of three, whose seats are not alike.
    pub with_three: EnumMap<Seat, u8>,
}

/// How far back a piece is carried when it fails to wake.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Setback {
    pub spaces: u8,
    /// The spaces that each point of Adaptability takes off.
    pub per_adaptability: i8,
}

/// Which cards go under the deck in place of being drawn.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Drawing {
    /// Spells that the party cannot cast, unless it needs one for a Spark of Intelligence.
    pub passes_uncastable: bool,
    /// Explosive Warp, before this round of a game of two, when it would skip half a lap.
    pub duel_warp_round: u16,
}

/// The special spaces of each seat's quarter of the board, counted from its start.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SpecialSpaces {
    pub traps: Vec<u8>,
    pub artillery: Vec<u8>,
    pub stars: Vec<u8>,
    pub hoop: u8,
}

/// How a game of one format begins and ends.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FormatInfo {
    /// The pieces that begin on the pathway.
    pub pieces_out: u8,
    /// The pieces to bring home.
    pub goal: usize,
    /// The median length of a game between four `normal` players, for the lobby's estimate.
    pub typical_rounds: u16,
    /// The bot ends a game that outlasts this round, and the ranking decides.
    pub round_cap: u16,
}

/// What each face of a miscast's d20 does.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MiscastTable {
    /// Each row's highest face, in rising order.
    pub rows: Vec<(u8, Miscast)>,
    pub frog_turns: u8,
    pub backlash: DiceSpec,
    pub rift: u8,
}

/// The numbers of the Breakers.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Breakers {
    pub ophanim_lead: u8,
    pub interruption_rounds: u8,
    pub shockwave_goal: i8,
    pub curse_turns: u8,
}

/// The Annustar damage that each kind of card adds.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AnnustarCosts {
    pub legendary: u8,
    pub summoning: u8,
    pub other: u8,
    pub meta_magic: u8,
}

/// The length of the calendar's loop, and its special days.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Calendar {
    pub days: u8,
    pub supply: Vec<u8>,
    pub rain: Vec<u8>,
    pub fog: Vec<u8>,
    pub storm: Vec<u8>,
}

/// A spell's attributes.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SpellInfo {
    /// As in the book.
    pub name: String,
    /// Its school.
    pub school: School,
    /// What it may be aimed at.
    pub targets: Targets,
    /// Range bands: the first is free, and each further one costs 1 Magic.
    #[serde(default)]
    pub ranges: Vec<u8>,
    /// The dice of its damage or healing, or none.
    #[serde(default)]
    pub damage: DiceSpec,
    /// The darts, turns, spaces or bonus that its text names, before any Magic, or 0.
    #[serde(default)]
    pub number: u8,
    /// Whether it passes the first piece in its way.
    #[serde(default)]
    pub pierces: bool,
    /// Whether the wind changes its range.
    #[serde(default)]
    pub windblown: bool,
    /// What it does, in at most 100 characters.
    pub text: String,
}

/// What is printed on a meta-magic card.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MetaInfo {
    pub name: String,
    pub text: String,
}

/// A weapon's attributes.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WeaponInfo {
    /// Its name.
    pub name: String,
    /// What a hit deals, before Attack is added.
    pub damage: DiceSpec,
    /// In spaces.
    pub range: u8,
    /// Whether it strikes at range 1 without ammunition.
    #[serde(default)]
    pub melee: bool,
    /// What it shoots, if it shoots anything that is carried.
    pub ammunition: Option<Ammunition>,
    /// Added to the damage to give the number that a stun roll must meet.
    #[serde(default)]
    pub stun: i8,
    /// Whether it is too slow for a double shot.
    #[serde(default)]
    pub slow: bool,
    /// Whether its damage is pure, against which Shield fails.
    #[serde(default)]
    pub pure: bool,
}

/// How much a weapon carries.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ammunition {
    /// At the start of the game.
    pub start: u8,
    /// At most.
    pub most: u8,
    /// Gained from each supply.
    pub supply: u8,
}

/// A class's attributes.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ClassInfo {
    /// Its name.
    pub name: String,
    /// How it plays, in at most 100 characters.
    pub text: String,
    /// Added to Dexterity to give Offence.
    pub accuracy: i8,
    /// Added to Dexterity to give Defence.
    pub armour: i8,
    /// The schools that it knows beside Legendary and Reaction.
    pub schools: Vec<School>,
    /// Those of them in which it is proficient.
    #[serde(default)]
    pub proficient: Vec<School>,
    /// How many engineering focuses it may have.
    #[serde(default = "one")]
    pub focuses: usize,
    /// Its weapon.
    pub weapon: Weapon,
    /// Its pivotal moment.
    pub pivotal: PivotalInfo,
    party: ReadyMade,
}

impl ClassInfo {
    /// The ready-made party of `class`, which must be the class that this describes.
    pub fn ready_made(&self, class: Class) -> Sheet {
        let party = &self.party;
        Sheet {
            class,
            scores: EnumMap::from_fn(|score| party.scores.get(&score).copied().unwrap_or(0)),
            perk: party.perk,
            focuses: party.focuses,
            language: party.language,
        }
    }
}

fn one() -> usize {
    1
}

/// How a pivotal moment is described.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PivotalInfo {
    /// Its name.
    pub name: String,
    /// What it does.
    pub text: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct ReadyMade {
    scores: HashMap<Score, i8>,
    perk: Perk,
    focuses: Few<Focus>,
    language: Language,
}

/// A structure's attributes (21.7).
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StructureInfo {
    /// As in the book.
    pub name: String,
    /// The work points that finish it.
    pub work: u8,
    /// Its HP when finished, before any focus.
    pub hp: u8,
    /// The number that an attack on it must meet, before any focus.
    pub armour_class: i8,
    /// How it attacks, if it does.
    pub gun: Option<Gun>,
    /// The Annustar damage of each use.
    #[serde(default)]
    pub annustar: u8,
    /// What it does, in at most 100 characters.
    pub text: String,
}

/// How big a creature is. Pieces are Medium.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Size {
    Medium,
    Large,
    Huge,
}

/// A creature's attributes.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CreatureInfo {
    /// Its name.
    pub name: String,
    /// Its HP when it comes.
    pub hp: u8,
    /// The number that a contest against it must meet.
    pub armour_class: i8,
    /// How it attacks.
    pub gun: Gun,
    /// The most spaces that it moves, either way.
    pub moves: u8,
    /// Its size.
    pub size: Size,
    /// How many times it acts before it leaves.
    pub lasts: u8,
}
