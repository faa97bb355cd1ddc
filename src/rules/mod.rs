//! The game itself: no I/O, no clock and no people.
//!
//! A [`Game`] says who must decide. That seat's [`View`] lists the legal [`Choice`]s, and applying
//! one gives [`Event`]s, or a [`Refusal`] that changed nothing.
//!
//! ```
//! use ludicrous_ludo::rules::{Choice, Class, Dice, Format, Game, Letter, Seat};
//!
//! let mut dice = Dice::seeded(1);
//! dice.script([18, 3, 4]); // Red wins the roll to begin, and then rolls a 4.
//! let parties = [Class::Archer.ready_made(), Class::Witch.ready_made()];
//! let (mut game, _) = Game::new(Format::Quick, &parties, dice)?;
//!
//! game.apply(Seat::Red, Choice::Roll)?;
//! let moves = game.view(Seat::Red).choices();
//! assert_eq!(moves, [Choice::Move(Letter::A), Choice::Move(Letter::B)]);
//!
//! game.apply(Seat::Red, moves[0])?;
//! let piece = game.position()[Seat::Red.piece(Letter::A)];
//! assert_eq!(piece.space(), Some(Seat::Red.space(5)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Scenario`] starts a game from any [`Position`].

// The nouns.
mod board;
mod card;
mod choice;
mod condition;
mod content;
mod contest;
mod creature;
mod dice;
mod event;
mod few;
mod party;
mod piece;
mod position;
mod prompt;
mod sheet;
mod sky;
mod structure;

// The machine.
mod ask;
mod forecast;
mod game;
mod orders;
mod setup;
mod step;
mod view;

// The chapters.
mod combat;
mod magic;
mod movement;
mod night;
mod structures;
mod turn;

pub use board::{Cell, Compass, Direction, Feature, OffBoard, Plot, Seat, Space};
pub use card::{Card, Meta, School, Spell, SpellInfo, Targets};
pub use choice::{
    Aim, Ambush, Attack, Cast, Choice, Cost, NightAction, Pivotal, Refusal, Stance, TankMove,
};
pub use condition::{Condition, Conditions};
pub use content::Gun;
pub use contest::{Against, Contest, Odds, Roll, Save, Verdict};
pub use creature::{Creature, CreatureId, CreatureInfo, CreatureKind, Size};
pub use dice::{Dice, DiceSpec, Throw};
pub use event::{
    Attempt, Audience, Breaker, Cause, Cure, Die, Discard, Event, Means, Miscast, Peril, Test,
    Travel,
};
pub use few::Few;
pub use forecast::{Forecast, Landing};
pub use game::Game;
pub use magic::Hindrance;
pub use orders::{Order, Orders, Policy};
pub use party::{
    Companion, CompanionKind, Curse, Party, Post, Presence, Saved, Summon, Summoned, Tank,
};
pub use piece::{Bearer, Entity, Letter, Piece, PieceId, Place};
pub use position::{Ending, Format, Grapple, Position};
pub use prompt::{Casting, Journey, JourneyKind, LuckRoll, MovementRoll, Prompt, Strike};
pub use setup::{Scenario, SetupError};
pub use sheet::{
    Ammunition, Class, ClassInfo, Focus, IllegalSheet, Language, Perk, PivotalInfo, Score, Sheet,
    Weapon, WeaponInfo,
};
pub use sky::{Weather, Wind};
pub use structure::{Site, Structure, StructureId, StructureInfo, StructureKind};
pub use turn::{Phase, Turn};
pub use view::View;

use card::MetaInfo;
pub(crate) use content::{BOOK, HOUSE};
