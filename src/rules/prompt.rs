//! The questions that a game can wait on. Each carries the action that it interrupted.

use serde::{Deserialize, Serialize};

use super::{
    Attack, Cast, Condition, CreatureId, Entity, Letter, Order, PieceId, Place, Seat, StructureId,
};

/// What one seat is asked. A prompt is public: it says nothing of any hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Prompt {
    /// Anything from the turn's present phase on, or Roll.
    Turn,
    /// Which piece to move: `Move`, `Dash` or `RunInto`, or `Decline` if only a dash or a running
    /// punch could use the roll. A forced move is made without asking.
    Move(MovementRoll),
    /// How to ambush `target`: `Ambush`.
    Ambush { journey: Journey, target: PieceId },
    /// How to use a structure that was just hacked: `Fire`, `Teleport`, `Slide` or `Decline`.
    Hacked(StructureId),
    /// Whether `tackler` tries to stop a passing piece: `Accept` or `Decline`.
    Tackle { journey: Journey, tackler: PieceId },
    /// Whether to strike a piece as it starts to move: `Attack` or `Decline`.
    OpportunityAttack { target: PieceId },
    /// Whether `piece` strikes back after a miss: `Attack` or `Decline`.
    Retaliation { piece: PieceId, target: PieceId },
    /// Whether `piece`, tackled in a running punch, punches the tackler: `Attack` or `Decline`.
    CounterPunch { piece: PieceId, target: PieceId },
    /// Whether `piece` undoes a grazing shove or grapple: `Accept` or `Decline`.
    Recover { piece: PieceId, from: Condition },
    /// Which free attack follows a fumbled grapple or a good struggle: `Attack` or `Decline`.
    FollowUp { piece: PieceId, target: Entity, struggled: bool },
    /// Whether to retake a missed free kick: `Accept` or `Decline`.
    Athletic,
    /// Whether `target` casts Avoid Ambush: `Decline`, or `Accept` if the card is held.
    AvoidAmbush { journey: Journey, target: PieceId },
    /// Whether to cast Counterspell: `Decline`, or `Accept` if the card is held.
    Counterspell(Casting),
    /// Whether to cast Shield: `Decline`, or `Accept` if the card is held.
    Shield(Strike),
    /// Whether `piece` casts Revenge: `Decline`, or `Accept` if the card is held.
    Revenge { piece: PieceId, target: Entity },
    /// What the tank does: `Tank`.
    Tank,
    /// Whether the Holy Idol helps this roll: `Accept` or `Decline`.
    HolyIdol(LuckRoll),
    /// What a creature does: `Command`.
    Command(CreatureId),
    /// Which three cards that seat's Mind Reader sees: `Show`.
    Show { to: Seat },
    /// What to keep through a deck reset: `Keep`. Asked of several seats at once.
    Keep,
    /// How to spend the night: `Night`. Asked of several seats at once.
    Night,
    /// Which piece makes the night's ambush with this d6: `Move` or `Decline`.
    NightAmbush { face: u8 },
    /// Whether the party's summon ends to make way for this one (13.2): `Accept`, or `Decline` to
    /// let the new spell fail.
    ReplaceSummon(Casting),
}

impl Prompt {
    /// The standing order that answers it. Without one, only the player can.
    pub fn order(self) -> Option<Order> {
        Some(match self {
            Self::Ambush { journey, .. } if journey.kind == JourneyKind::Night => Order::Night,
            Self::Turn
            | Self::Move(_)
            | Self::Ambush { .. }
            | Self::Hacked(_)
            | Self::ReplaceSummon(_) => return None,
            Self::Tackle { .. } => Order::Tackle,
            Self::OpportunityAttack { .. } => Order::OpportunityAttack,
            Self::Retaliation { .. } => Order::Retaliation,
            Self::CounterPunch { .. } => Order::CounterPunch,
            Self::Recover { .. } => Order::Recover,
            Self::FollowUp { .. } => Order::FollowUp,
            Self::Athletic => Order::Athletic,
            Self::AvoidAmbush { .. } => Order::AvoidAmbush,
            Self::Counterspell(_) => Order::Counterspell,
            Self::Shield(_) => Order::Shield,
            Self::Revenge { .. } => Order::Revenge,
            Self::Tank => Order::Tank,
            Self::HolyIdol(_) => Order::HolyIdol,
            Self::Command(_) => Order::Creatures,
            Self::Show { .. } => Order::MindReader,
            Self::Keep => Order::DeckReset,
            Self::Night | Self::NightAmbush { .. } => Order::Night,
        })
    }
}

/// The result of a movement roll.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct MovementRoll {
    /// The d6.
    pub face: u8,
    /// What Spell of Speed adds.
    pub bonus: u8,
    /// Whether it is the turn's free roll, and not an extra one.
    pub free: bool,
}

/// The reason for a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum JourneyKind {
    /// A movement roll, or Precise Movement.
    Plain,
    /// The free roll of a turn with a running punch. It names the target if the move ends right
    /// before one, and no tackle has spoilt the punch.
    Running(Option<Entity>),
    /// Avoid Ambush, which draws no reaction.
    Escape,
    /// Ambushing During the Night.
    Night,
}

/// A move that is under way. Until it ends, the piece stays where it set off or last paused.
///
/// `from`, `reached` and `to` count steps from the piece's start, where the yard is −1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Journey {
    /// Who moves.
    pub piece: PieceId,
    /// Why it moves.
    pub kind: JourneyKind,
    pub(super) from: i8,
    pub(super) reached: i8,
    pub(super) to: i8,
}

impl Journey {
    /// Where it ends if nothing stops it.
    pub fn destination(self) -> Place {
        self.place(self.to)
    }

    pub(super) fn place(self, progress: i8) -> Place {
        match u8::try_from(progress) {
            Ok(progress @ ..=Seat::DOOR) => Place::Pathway(self.piece.seat.space(progress)),
            Ok(_) => Place::Home,
            Err(_) => Place::Yard,
        }
    }
}

/// A spell that has been declared, and has yet to take effect.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Casting {
    /// Who casts it.
    pub seat: Seat,
    /// What was chosen.
    pub cast: Cast,
    /// The Magic that it is cast with, after its range band and meta-magic.
    pub magic: i8,
    /// Vine Whip's rolled range, or 0.
    pub reach: u8,
}

impl Casting {
    /// The casting piece.
    pub(crate) fn caster(self) -> PieceId {
        self.seat.piece(self.cast.by)
    }
}

/// A weapon attack that has been declared, and has yet to be rolled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Strike {
    /// The attacker.
    pub by: PieceId,
    /// The weapon, a double shot or a stone.
    pub with: Attack,
    /// Its target.
    pub target: Entity,
    /// How far that is.
    pub distance: u8,
    /// Whether it crosses the great divide.
    pub across: bool,
}

/// A roll of Luck, which a Holy Idol can help.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum LuckRoll {
    /// A free kick.
    FreeKick,
    /// Athletic's second free kick.
    RetakenKick,
    /// That piece's save to wake.
    Wake(Letter),
    /// That piece's save against a Breaker's shockwave.
    Shockwave(Letter),
}
