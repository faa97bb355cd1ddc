//! Everything that a player can decide.

use serde::{Deserialize, Serialize};

use super::{
    Card, CompanionKind, Condition, Direction, Entity, Few, Letter, Meta, PieceId, Plot, Post,
    Saved, Seat, Site, Space, Spell, StructureId,
};

/// One whole decision. A [`View`](super::View) lists those that are legal.
///
/// During [`Prompt::Turn`](super::Prompt::Turn), a choice from a later phase passes the phases
/// before it, and one made in the turning phase first turns its piece to face its target. An
/// action also turns the caster of a kept spell that must follow it as the bonus action (13.19).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Choice {
    /// Pass the remaining optional phases, leave the tank to its standing order, and roll.
    Roll,
    /// Turning phase: turn a piece round.
    Turn(Letter),
    /// Turning phase: drop a piece prone.
    DropProne(Letter),
    /// Free: throw a card away, face down.
    Discard(Card),
    /// Free: use the class's pivotal moment.
    Pivotal(Pivotal),
    /// An action, or the bonus action for a double shot. Also answers a prompt that offers an attack.
    Attack { by: Letter, with: Attack, target: Entity },
    /// Action: let this turn's free roll end in a running punch (20.2).
    RunningPunch,
    /// Action: free a piece from a grapple or a trap.
    Struggle(Letter),
    /// Action: dodge, ready or sneak.
    Stance(Stance),
    /// Action: Intelligence against Neuroticism, and the loser's party is taunted.
    Taunt { by: Letter, target: PieceId },
    /// Action: try to wake a teammate.
    Revive { by: Letter, target: Letter },
    /// Action or bonus action: cast a spell.
    Cast(Cast),
    /// Action: begin or go on with a site. Overtime also spends the bonus action.
    Fortify { site: Site, overtime: bool },
    /// Action: fire your Cannon or Turret. Also answers a successful hack.
    Fire(Entity),
    /// Action: send a piece through your Teleporter. Also answers a successful hack.
    Teleport(Letter),
    /// Action or bonus action: destroy a structure of your own.
    Demolish { target: StructureId, bonus: bool },
    /// Action: try to use an opponent's structure (21.11).
    Hack { by: Letter, target: StructureId },
    /// Bonus action: move your structure along rails. Also answers a successful hack.
    Slide { from: Plot, to: Plot },
    /// Bonus action: rizz up your companion.
    Rizz,
    /// Tank phase: where the tank goes, and what it shoots.
    Tank(TankMove),
    /// Move a piece by the roll, or from the yard to the start. If it ambushes right before another
    /// enemy, a running punch follows.
    Move(Letter),
    /// Move a piece only as far as the space before `target`, and land the running punch.
    RunInto { by: Letter, target: Entity },
    /// Say how to ambush.
    Ambush(Ambush),
    /// Do what the prompt offers: tackle, get free, retake the kick, use the idol, cast the card,
    /// end the old summon.
    Accept,
    /// Turn down what the prompt offers.
    Decline,
    /// Move a creature, perhaps no distance, and then attack with it.
    Command { to: Space, target: Option<Entity> },
    /// Show these cards to a Mind Reader. They are sorted.
    Show(Few<Card>),
    /// Keep these cards through a deck reset.
    Keep(Saved),
    /// Take this night action.
    Night(NightAction),
    /// Move a piece by the roll and all the party's momentum, which is spent.
    Dash(Letter),
}

/// The part of a turn that a choice spends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cost {
    /// Nothing.
    Free,
    /// The action.
    Action,
    /// The action and the bonus action.
    ActionAndBonus,
    /// The bonus action. It passes the action.
    Bonus,
    /// The tank phase. It passes the action and the bonus action.
    Tank,
    /// All that is left before the movement roll.
    Rest,
}

impl Choice {
    /// What it takes when it answers [`Prompt::Turn`](super::Prompt::Turn).
    pub fn cost(self) -> Cost {
        match self {
            Self::Roll => Cost::Rest,
            Self::Tank(_) => Cost::Tank,
            Self::Attack { with: Attack::DoubleShot, .. }
            | Self::Cast(Cast { bonus: true, .. })
            | Self::Demolish { bonus: true, .. }
            | Self::Slide { .. }
            | Self::Rizz => Cost::Bonus,
            Self::Attack { with: Attack::AimedStone, .. }
            | Self::Fortify { overtime: true, .. } => Cost::ActionAndBonus,
            Self::Attack { .. }
            | Self::RunningPunch
            | Self::Struggle(_)
            | Self::Stance(_)
            | Self::Taunt { .. }
            | Self::Revive { .. }
            | Self::Cast(_)
            | Self::Fortify { .. }
            | Self::Fire(_)
            | Self::Teleport(_)
            | Self::Demolish { .. }
            | Self::Hack { .. } => Cost::Action,
            Self::Turn(_)
            | Self::DropProne(_)
            | Self::Discard(_)
            | Self::Pivotal(_)
            | Self::Move(_)
            | Self::Dash(_)
            | Self::RunInto { .. }
            | Self::Ambush(_)
            | Self::Accept
            | Self::Decline
            | Self::Command { .. }
            | Self::Show(_)
            | Self::Keep(_)
            | Self::Night(_) => Cost::Free,
        }
    }
}

/// A way for one piece to attack.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Attack {
    /// With the class's weapon.
    Weapon,
    /// A second shot, at disadvantage, as the bonus action.
    DoubleShot,
    /// A stone that also takes the bonus action (20.5).
    AimedStone,
    /// A stone at disadvantage (20.5).
    SnatchedStone,
    /// A punch (20.1).
    Punch,
    /// A shove (20.3).
    Shove,
    /// A grapple (20.4).
    Grapple,
}

/// An action that lasts until the party's next turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Stance {
    /// More Defence.
    Dodge,
    /// A second reaction.
    Ready,
    /// Pass Bonfire and Fauna, and draw no tackle or opportunity attack.
    Sneak,
}

impl Stance {
    /// All three.
    pub(crate) const ALL: [Self; 3] = [Self::Dodge, Self::Ready, Self::Sneak];

    /// The condition that it gives the party.
    pub fn condition(self) -> Condition {
        match self {
            Self::Dodge => Condition::Dodging,
            Self::Ready => Condition::Ready,
            Self::Sneak => Condition::Sneaking,
        }
    }
}

/// A use of a class's pivotal moment.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Pivotal {
    /// Archer: advantage on this turn's attacks.
    TrueAim,
    /// Soldier: heal.
    SecondWind,
    /// Thief: a free stance.
    CunningStance(Stance),
    /// Thief: a free struggle.
    CunningStruggle(Letter),
    /// Wizard: draw two cards.
    DeepStudy,
    /// Druid: end a condition of one piece, or of the party.
    Cleansing { piece: Option<Letter>, condition: Condition },
    /// Witch: harder saves this turn.
    IllOmen,
    /// Engineer: work points for a site.
    Breakthrough(Site),
}

/// A spell, with all that is chosen about it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cast {
    /// The card.
    pub spell: Spell,
    /// The casting piece. Where that makes no difference, only the first able one is offered.
    pub by: Letter,
    /// What it is aimed at.
    pub aim: Aim,
    /// The meta-magic card that goes with it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub meta: Option<Meta>,
    /// Whether it takes the bonus action in place of the action.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bonus: bool,
}

/// What a spell is aimed at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Aim {
    /// The caster, or its party.
    Own,
    /// Precise Movement's number.
    Steps(u8),
    /// One target.
    At(Entity),
    /// Mass Hex's targets, or one entry for each Magic Missile dart. Nearest first.
    Several(Few<Entity>),
    /// Vine Whip's direction.
    Toward(Direction),
    /// A free space.
    Space(Space),
}

impl Aim {
    /// The entities that it names. A target of several darts comes once for each.
    pub fn targets(self) -> Few<Entity> {
        match self {
            Self::At(target) => Few::default().with(target),
            Self::Several(targets) => targets,
            _ => Few::default(),
        }
    }
}

/// What a tank does in its phase. It holds its fire only when it has no target.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TankMove {
    /// Guard the party.
    Shield,
    /// Shoot a piece on an artillery space.
    Attack(Option<PieceId>),
    /// Shoot that seat's tank.
    AntiTank(Option<Seat>),
}

impl TankMove {
    /// The space that it puts the tank on.
    pub(crate) fn post(self) -> Post {
        match self {
            Self::Shield => Post::Shield,
            Self::Attack(_) => Post::Attack,
            Self::AntiTank(_) => Post::AntiTank,
        }
    }
}

/// The two ways to ambush.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ambush {
    /// The piece falls unconscious and is pushed back, with no roll.
    Simple,
    /// Intelligence against Adaptability: it goes to prison, or the ambusher stops before it.
    Complex,
}

/// A way to spend the night.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum NightAction {
    /// Lose 1 exhaustion.
    Sleep,
    /// Rizzing Through the Night: try to win such a companion, for 1 exhaustion.
    Rizz(CompanionKind),
    /// Ambushing During the Night: roll a d6 in the hope of an ambush, for 1 exhaustion.
    Ambush,
}

/// Why the engine would not do something. Nothing has changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The seat is empty, or its party resigned.
    #[error("that party is not in the game")]
    NotPlaying,
    /// The game waits for someone else.
    #[error("the game is not waiting for that party")]
    NotAsked,
    /// A spell kept at a deck reset comes first (13.19).
    #[error("{} was kept at the deck reset, and must be cast first", .0.name())]
    MustCast(Spell),
    /// The choice is not among the legal ones.
    #[error("that is not a legal choice now")]
    Illegal,
    /// The order has no such policy.
    #[error("that standing order has no such policy")]
    NoSuchPolicy,
}
