//! A game's record, and playing it again to learn what each player could see at each choice.

use serde::{Deserialize, Serialize};

use crate::rules::{Choice, Dice, Event, Game, Orders, Position, Presence, Seat};

/// One thing that was done to a game. Steps are secret, and are stored.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    /// The first step of every game.
    Dealt(Box<Dice>),
    /// A choice that the seat's player made.
    Chose(Seat, Choice),
    /// A choice that a computer made.
    Computed(Seat, Choice),
    /// The last choice was taken back.
    Undone,
    Orders(Seat, Orders),
    /// Someone else took the seat, so its earlier choices are not theirs.
    HandedOver(Seat),
    Resigned(Seat),
    /// The game was ended as it stood.
    Called,
}

/// A game, with its state around each change.
pub struct Replay {
    pub start: Game,
    pub changes: Vec<Change>,
}

pub struct Change {
    pub before: Game,
    /// There is none for a resignation, or for an end as things stood.
    pub choice: Option<(Seat, Choice)>,
    /// Whether whoever had the seat at the end made the choice themselves.
    pub is_own: bool,
    pub events: Vec<Event>,
    pub after: Game,
}

impl Replay {
    /// Returns `None` unless `steps` lead from the deal to `end`. They do not if the game began before
    /// steps were recorded, or if a correction of the rules has since changed what one of them does.
    pub fn new(steps: &[Step], end: &Position) -> Option<Self> {
        let [Step::Dealt(dice), steps @ ..] = steps else { return None };
        let start = deal(end, Dice::clone(dice))?;
        let mut game = start.clone();
        let mut changes: Vec<Change> = Vec::new();
        for step in steps {
            let before = game.clone();
            let (events, choice) = match *step {
                Step::Chose(seat, choice) | Step::Computed(seat, choice) => {
                    (game.apply(seat, choice).ok()?, Some((seat, choice)))
                }
                Step::Resigned(seat) => (game.resign(seat).ok()?, None),
                Step::Called => (game.call().ok()?, None),
                Step::Undone => {
                    game = changes.pop()?.before;
                    for seat in Seat::ALL {
                        *game.orders_mut(seat) = *before.view(seat).orders();
                    }
                    continue;
                }
                Step::Orders(seat, orders) => {
                    *game.orders_mut(seat) = orders;
                    continue;
                }
                Step::HandedOver(seat) => {
                    for change in &mut changes {
                        change.is_own &= change.choice.is_some_and(|(by, _)| by != seat);
                    }
                    continue;
                }
                Step::Dealt(_) => return None,
            };
            let is_own = matches!(step, Step::Chose(..));
            changes.push(Change { before, choice, is_own, events, after: game.clone() });
        }
        (game.position() == end).then_some(Self { start, changes })
    }

    /// The game after the last change.
    pub fn game(&self) -> &Game {
        self.changes.last().map_or(&self.start, |change| &change.after)
    }
}

/// A new game with the rules, format and parties of `position`.
pub(super) fn deal(position: &Position, dice: Dice) -> Option<Game> {
    let parties = Seat::ALL.into_iter().map(|seat| &position[seat]);
    let sheets: Vec<_> = parties
        .filter(|party| party.presence != Presence::Empty)
        .map(|party| party.sheet)
        .collect();
    Some(Game::deal(position.rules(), position.format, &sheets, dice).ok()?.0)
}
