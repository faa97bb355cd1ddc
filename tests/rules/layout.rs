//! A builder for positions, and playing on it with scripted dice.
//!
//! ```text
//! let layout = Layout::duel(Class::Archer, Class::Soldier);
//! let mut game = layout.put(Red.piece(A), 1).put(Yellow.piece(A), 2).start();
//! game.play(Red, attack(A, Attack::Punch, Yellow.piece(A)), [3]);
//! assert_eq!(game[Yellow].hp, 11);
//! ```

use std::ops::{Deref, DerefMut, Index};

pub use ludicrous_ludo::rules::Letter::{A, B, C, D};
pub use ludicrous_ludo::rules::Seat::{Blue, Green, Red, Yellow};
pub use ludicrous_ludo::rules::*;
use strum::VariantArray;

/// Every edition, oldest first.
pub fn editions() -> impl Iterator<Item = Rules> {
    (1..).map_while(|number| Rules::of_edition(number).ok())
}

pub fn space(number: u8) -> Space {
    Space::new(number).expect("a space of the pathway")
}

pub fn plot(beside: u8) -> Plot {
    space(beside).plot().expect("a space with a plot beside it")
}

pub fn attack(by: Letter, with: Attack, target: impl Into<Entity>) -> Choice {
    Choice::Attack { by, with, target: target.into() }
}

/// A spell as the action, with no meta-magic.
pub fn cast(spell: Spell, by: Letter, aim: Aim) -> Cast {
    Cast { spell, by, aim, meta: None, bonus: false }
}

/// A party that speaks Common, and has 0 in every score that is not given.
pub fn plain_sheet(class: Class, perk: Perk, scores: &[(Score, i8)], focuses: &[Focus]) -> Sheet {
    let mut sheet = class.ready_made();
    (sheet.perk, sheet.language) = (perk, Language::Common);
    sheet.focuses = focuses.iter().copied().collect();
    Score::VARIANTS.iter().for_each(|score| sheet[*score] = 0);
    scores.iter().for_each(|&(score, value)| sheet[score] = value);
    sheet
}

/// A finished structure, with the HP of sections 21.10 and 21.12.
pub fn finished(site: Site) -> Structure {
    let points = match site.kind {
        StructureKind::Rails => 10,
        StructureKind::WorkBench => 12,
        StructureKind::Cannon | StructureKind::HolyIdol | StructureKind::Turret => 15,
        StructureKind::Teleporter => 20,
        kind => panic!("the book's HP for {kind:?} is not listed here"),
    };
    Structure { site, built: true, points, conditions: Conditions::default() }
}

/// A position being laid out. Unless a test says otherwise every score is 0 (so 12 HP), every
/// piece is in its yard, no perk comes up, no tank gives Defence, hands are empty, every order is
/// *never*, and the first party named has the turn.
pub struct Layout(pub Scenario);

impl Layout {
    /// A position of the first edition.
    pub fn new(parties: &[(Seat, Class)]) -> Self {
        Self::with_rules(Rules::first(), parties)
    }

    /// Nobody starts with momentum.
    pub fn with_rules(rules: Rules, parties: &[(Seat, Class)]) -> Self {
        let sheet = |class: Class| plain_sheet(class, Perk::MagicMind, &[], &[]);
        let parties: Vec<_> = parties.iter().map(|&(seat, class)| (seat, sheet(class))).collect();
        let mut scenario =
            Scenario::new(Position::opening_with_rules(rules, Format::Full, &parties));
        for seat in Seat::ALL {
            scenario.position[seat].tank.post = Post::Attack;
            scenario.position[seat].momentum = 0;
            *scenario.orders_mut(seat) = Orders::all(Policy::Never);
        }
        Self(scenario)
    }

    /// Red against yellow.
    pub fn duel(red: Class, yellow: Class) -> Self {
        Self::new(&[(Red, red), (Yellow, yellow)])
    }

    pub fn with(mut self, change: impl FnOnce(&mut Position)) -> Self {
        change(&mut self.0.position);
        self
    }

    /// Puts a piece on the pathway, facing forward.
    pub fn put(self, piece: PieceId, number: u8) -> Self {
        self.with(|position| position[piece].place = Place::Pathway(space(number)))
    }

    /// Sets a score. Constitution also refills the party to its new maximum.
    pub fn score(self, seat: Seat, score: Score, value: i8) -> Self {
        self.with(|position| {
            position[seat].sheet[score] = value;
            if score == Score::Constitution {
                position[seat].hp = position.rules().max_hp(&position[seat].sheet);
            }
        })
    }

    pub fn hand<T: Into<Card>>(mut self, seat: Seat, cards: impl IntoIterator<Item = T>) -> Self {
        self.0.hand_mut(seat).extend(cards.into_iter().map(Into::into));
        self
    }

    pub fn order(mut self, seat: Seat, order: Order, policy: Policy) -> Self {
        self.0.orders_mut(seat).set(order, policy).expect("a policy that the order has");
        self
    }

    /// Begins the turn, which draws a card.
    pub fn start(self) -> ScriptedGame {
        ScriptedGame(self.0.start().expect("a legal position").0)
    }
}

/// A game whose every die is scripted. Index it as one would a [`Position`].
#[derive(Clone)]
pub struct ScriptedGame(pub Game);

impl ScriptedGame {
    /// Applies a legal choice, which must roll exactly the `dice` given.
    #[track_caller]
    pub fn play(
        &mut self,
        seat: Seat,
        choice: Choice,
        dice: impl IntoIterator<Item = u8>,
    ) -> Vec<Event> {
        self.dice_mut().script(dice);
        let events = match self.apply(seat, choice) {
            Ok(events) => events,
            Err(why) => panic!("{choice:?}: {why}; legal are {:?}", self.view(seat).choices()),
        };
        assert_eq!(self.dice().scripted(), 0, "dice were left over after {events:#?}");
        assert_eq!(self.dice().first_unscripted(), None, "more dice were rolled in {events:#?}");
        events
    }

    /// The number of the space that a piece is on.
    pub fn at(&self, piece: PieceId) -> Option<u8> {
        self[piece].space().map(Space::number)
    }
}

impl Deref for ScriptedGame {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.0
    }
}

impl DerefMut for ScriptedGame {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.0
    }
}

impl<I> Index<I> for ScriptedGame
where
    Position: Index<I>,
{
    type Output = <Position as Index<I>>::Output;

    fn index(&self, index: I) -> &Self::Output {
        &self.position()[index]
    }
}
