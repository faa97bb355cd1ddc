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
//! A [`Scenario`] starts a game from any [`Position`]:
//!
//! ```
//! use ludicrous_ludo::rules::Letter::A;
//! use ludicrous_ludo::rules::Seat::{Red, Yellow};
//! use ludicrous_ludo::rules::{Attack, Choice, Class, Event, Format, Place, Position, Scenario};
//!
//! let parties = [(Red, Class::Soldier.ready_made()), (Yellow, Class::Witch.ready_made())];
//! let mut position = Position::opening(Format::Full, &parties);
//! position[Red.piece(A)].place = Place::Pathway(Red.space(13));
//! position[Yellow.piece(A)].place = Place::Pathway(Red.space(14));
//! let (mut game, _) = Scenario::new(position).start()?;
//!
//! game.dice_mut().script([4]); // The punch lands, for 1 + the Soldier's Attack of 2.
//! let punch = Choice::Attack { by: A, with: Attack::Punch, target: Yellow.piece(A).into() };
//! let events = game.apply(Red, punch)?;
//! assert!(events.iter().any(|event| matches!(event, Event::Damaged { amount: 3, .. })));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A game carries its own [`Rules`]. The examples above play the first edition, and
//! [`Game::with_rules`] plays any other.
//!
//! Numbers such as 13.4 are sections of the rulebook, and `docs/rules.md` has the rules as played.

// The things in a game.
mod board;
mod card;
mod choice;
mod condition;
mod contest;
mod creature;
mod dice;
mod edition;
mod event;
mod few;
mod party;
mod piece;
mod position;
mod prompt;
mod sheet;
mod sky;
mod structure;

// Starting a game, asking questions and applying choices.
mod ask;
mod forecast;
mod game;
mod orders;
mod setup;
mod step;
mod view;

// The rules, by subject.
mod combat;
mod magic;
mod movement;
mod night;
mod structures;
mod turn;

pub use board::{Compass, Direction, Feature, Plot, Seat, Space};
pub use card::{Card, Meta, School, Spell, Targets};
pub use choice::{
    Aim, Ambush, Attack, Cast, Choice, Cost, NightAction, Pivotal, Refusal, Stance, TankMove,
};
pub use condition::{Condition, Conditions};
pub use contest::{Against, Contest, Odds, Roll, Save, Verdict};
pub use creature::{Creature, CreatureId, CreatureKind};
pub use dice::{Dice, DiceSpec, Throw};
pub use edition::{Rules, UnknownEdition};
pub use event::{
    Attempt, Breaker, Cause, Cure, Die, Discard, Event, Means, Miscast, Peril, Test, Travel,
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
pub use sheet::{Class, Focus, IllegalSheet, Language, Perk, Score, Sheet, Weapon};
pub use sky::{Weather, Wind};
pub use structure::{Site, Structure, StructureId, StructureKind};
pub use turn::{Phase, Turn};
pub use view::View;

pub(crate) use board::Cell;
pub(crate) use edition::{Gun, Part, Preset};
