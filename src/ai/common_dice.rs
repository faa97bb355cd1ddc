//! Common random numbers: two games that are being compared get the same dice at the same moments.

use crate::rules::{Choice, Dice, Event};

/// Fresh dice for each choice of a game, seeded by when it is made and of what kind it is.
///
/// With one stream of dice, one more attack would shift every later roll, and two games that differ
/// in one choice would soon share no luck at all.
pub(crate) struct CommonDice {
    seed: u64,
    turn: usize,
    /// How many Rolls, moves and other choices this turn has had.
    made: [usize; 3],
}

impl CommonDice {
    pub fn new(seed: u64) -> Self {
        Self { seed, turn: 0, made: [0; 3] }
    }

    /// The dice to apply `choice` with.
    pub fn for_choice(&mut self, choice: Choice) -> Dice {
        let kind = match choice {
            Choice::Roll => 0,
            Choice::Move(_) | Choice::Dash(_) | Choice::RunInto { .. } => 1,
            _ => 2,
        };
        self.made[kind] += 1;
        Dice::seeded(self.seed ^ (self.turn << 16 | kind << 8 | self.made[kind]) as u64)
    }

    /// Counts the turns that begin among the events of the last choice.
    pub fn observe(&mut self, events: &[Event]) {
        for _ in events.iter().filter(|event| matches!(event, Event::TurnBegan { .. })) {
            self.turn += 1;
            self.made = [0; 3];
        }
    }

    /// How many turns have begun.
    pub fn turns(&self) -> usize {
        self.turn
    }
}
