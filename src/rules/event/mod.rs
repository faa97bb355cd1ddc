//! What happens in a game. Each event says enough to be told without the position.

mod details;
mod secrecy;

pub use details::{
    Attempt, Breaker, Cause, Cure, Die, Discard, Means, Miscast, Peril, Test, Travel,
};

use serde::{Deserialize, Serialize};

use super::{
    Ambush, Bearer, Card, Cast, Choice, Class, Companion, Condition, Contest, CreatureId,
    Direction, Ending, Entity, Few, MovementRoll, NightAction, Order, PieceId, Place, Plot, Post,
    Roll, Save, Saved, Seat, Site, Space, Spell, StructureId, Summoned, Throw, Weather, Wind,
};

/// One thing that happened.
///
/// An attempt comes first (`Attacked`, `Cast`, `Tried`), then its dice (`Contest`, `Save`,
/// `Rolled`), then what came of it (`Damaged`, `Gained`, `Moved`). Some are private, so ask
/// [`Event::is_seen_by`] before showing one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Event {
    /// A roll to see who begins.
    Initiative {
        seat: Seat,
        roll: Roll,
    },
    TurnBegan {
        seat: Seat,
        round: u16,
    },
    /// Mind-break took the turn.
    TurnSkipped {
        seat: Seat,
    },
    Turned {
        piece: PieceId,
        facing: Direction,
    },
    PivotalMoment {
        seat: Seat,
        class: Class,
    },
    /// A party spent a reaction.
    Reacted {
        seat: Seat,
        order: Order,
    },
    /// Private: a standing order chose something other than to let things be.
    OrderFired {
        seat: Seat,
        order: Order,
        choice: Choice,
    },
    /// Private: the phases that a choice passed made it illegal, so nothing was spent on it.
    Lapsed {
        seat: Seat,
        choice: Choice,
    },
    Resigned {
        seat: Seat,
    },
    GameOver {
        winner: Seat,
        ending: Ending,
    },

    /// Private.
    Drew {
        seat: Seat,
        card: Card,
    },
    /// Private: the hand was full, so nothing was drawn.
    HandFull {
        seat: Seat,
    },
    /// Private.
    Discarded {
        seat: Seat,
        card: Card,
        why: Discard,
    },
    /// Private to `to`: what its Mind Reader saw.
    Shown {
        by: Seat,
        to: Seat,
        cards: Few<Card>,
    },
    /// The deck ran out, so every hand is discarded but for what is `Kept`.
    DeckReset,
    Kept {
        seat: Seat,
        saved: Saved,
    },

    /// A contest, with the party that rolled the offence and what it was rolled against.
    Contest {
        test: Test,
        seat: Option<Seat>,
        target: Option<Entity>,
        contest: Contest,
    },
    Save {
        who: Bearer,
        peril: Peril,
        save: Save,
    },
    /// A single die that is neither of those.
    Rolled {
        seat: Seat,
        die: Die,
        face: u8,
    },

    MovementRoll {
        seat: Seat,
        roll: MovementRoll,
    },
    /// Nothing could move.
    NoMove {
        seat: Seat,
    },
    /// Only one move was legal, so it is made without asking.
    ForcedMove {
        seat: Seat,
    },
    /// `from` and `to` are the same when a piece was stopped before its first step.
    Moved {
        piece: PieceId,
        from: Place,
        to: Place,
        how: Travel,
    },
    /// A piece is about to be ambushed. It may yet escape, or save on a star.
    Threatened {
        by: PieceId,
        target: PieceId,
    },
    /// `kind` is `None` when the target was unconscious, and is simply eliminated.
    Ambushed {
        by: PieceId,
        target: PieceId,
        kind: Option<Ambush>,
    },

    Attacked {
        by: Entity,
        with: Means,
        target: Entity,
    },
    /// The action that lets the free roll end in a running punch.
    WoundUp {
        seat: Seat,
    },
    /// A piece attempted something that is not an attack.
    Tried {
        by: PieceId,
        what: Attempt,
        target: Option<Entity>,
    },
    /// `amount` is after any doubling or halving of `throw`. `left` is the HP or work points
    /// after it, which is 0 for a party whose piece now falls.
    Damaged {
        target: Entity,
        amount: u8,
        throw: Throw,
        cause: Cause,
        left: u8,
    },
    /// `amount` is what was gained, which may be less than `throw`.
    Healed {
        seat: Seat,
        amount: u8,
        throw: Throw,
        cause: Cure,
        hp: u8,
    },
    Gained {
        who: Bearer,
        condition: Condition,
        turns: Option<u8>,
    },
    Lost {
        who: Bearer,
        condition: Condition,
    },

    TankMoved {
        seat: Seat,
        post: Post,
    },
    /// The tank is shut down, so its phase is skipped.
    TankIdle {
        seat: Seat,
    },
    TankFired {
        seat: Seat,
        target: PieceId,
    },
    TankDuelled {
        seat: Seat,
        target: Seat,
    },
    /// The tank is also shut down.
    TankDamaged {
        seat: Seat,
        amount: u8,
        left: u8,
    },

    /// `magic` is the modifier after range bands and meta-magic.
    Cast {
        seat: Seat,
        cast: Cast,
        magic: i8,
    },
    Countered {
        seat: Seat,
        spell: Spell,
    },
    /// Avoid Ambush had no legal move, or Shield met pure damage.
    Fizzled {
        seat: Seat,
        spell: Spell,
    },
    Miscast {
        piece: PieceId,
        face: u8,
        miscast: Miscast,
    },
    Summoned {
        seat: Seat,
        what: Summoned,
        turns: u8,
    },
    Vanished {
        seat: Seat,
        what: Summoned,
    },
    CreatureCame {
        creature: CreatureId,
        space: Space,
    },
    CreatureMoved {
        creature: CreatureId,
        from: Space,
        to: Space,
    },
    /// A creature was slain, or a wild one's nights ran out.
    CreatureLeft {
        creature: CreatureId,
        slain: bool,
    },

    /// `points` were added, making `total`.
    Fortified {
        site: Site,
        points: u8,
        total: u8,
    },
    Built {
        site: Site,
        hp: u8,
    },
    /// By damage, or by its owner's wish.
    Destroyed {
        site: Site,
        by_owner: bool,
    },
    Slid {
        structure: StructureId,
        to: Plot,
    },
    IdolInvoked {
        seat: Seat,
        bonus: i8,
    },
    /// The Annustar's damage changed to `total`.
    Annustar {
        change: i8,
        total: u8,
    },

    /// The night after `round` began, and the god token passed to `god`.
    NightFell {
        round: u16,
        god: Seat,
    },
    /// A relationship began or changed. At 0 the companion has left.
    Relationship {
        seat: Seat,
        companion: Companion,
        change: i8,
    },
    /// The night's 2d20, and the hoop that two 20s hit.
    Basketball {
        faces: [u8; 2],
        hoop: Option<Space>,
    },
    DayBroke {
        face: u8,
        day: u8,
        weather: Weather,
    },
    Supplied {
        seat: Seat,
        gained: u8,
        total: u8,
    },
    WindSet {
        face: u8,
        wind: Wind,
    },
    Breaker(Breaker),
    SpentNight {
        seat: Seat,
        action: NightAction,
    },
    /// A party's level of exhaustion changed to this.
    Exhaustion {
        seat: Seat,
        level: u8,
    },

    /// What was just done to a rival earned momentum. `gained` leaves out what did not fit.
    GainedMomentum {
        seat: Seat,
        gained: u8,
        total: u8,
    },
    /// All of a party's momentum was `spent` on the move that follows.
    Dashed {
        piece: PieceId,
        spent: u8,
    },
}
