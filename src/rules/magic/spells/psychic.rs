//! Section 13.13.

use crate::rules::step::Step;
use crate::rules::{Card, Casting, Choice, Condition, Event, Few, Game, Position, Prompt, Seat};

pub fn hypnotize(game: &mut Game, casting: Casting) {
    if game.overcomes(casting) {
        game.gain(casting.target(), Condition::Hypnotized, None);
    }
}

/// The save waits for the start of the victim's next turn.
pub fn mind_break(game: &mut Game, casting: Casting) {
    if let Some(victim) = casting.target().owner() {
        let goal = game.position.save_goal(casting);
        game.position[victim].mind_breaks.push(goal);
    }
}

pub fn mind_reader(game: &mut Game, casting: Casting) {
    if game.overcomes(casting)
        && let Some(victim) = casting.target().owner()
    {
        game.then([Step::Ask(victim, Prompt::Show { to: casting.seat })]);
    }
}

pub fn terrify(game: &mut Game, casting: Casting) {
    if game.overcomes(casting) {
        game.drive_back(casting.target(), casting.count());
    }
}

impl Position {
    /// The most cards that Mind Reader sees.
    pub(in crate::rules) const CARDS_SHOWN: usize = 3;
}

impl Game {
    /// Every different set of three cards from the hand.
    pub(in crate::rules) fn list_showings(&self, seat: Seat, choices: &mut Vec<Choice>) {
        let mut hand = self.secrets[seat].hand.clone();
        hand.sort_unstable();
        for (i, &first) in hand.iter().enumerate() {
            for (j, &second) in hand.iter().enumerate().skip(i + 1) {
                for &third in &hand[j + 1..] {
                    let choice = Choice::Show([first, second, third].into_iter().collect());
                    if !choices.contains(&choice) {
                        choices.push(choice);
                    }
                }
            }
        }
    }

    pub(in crate::rules) fn show(&mut self, by: Seat, to: Seat, cards: Few<Card>) {
        self.emit(Event::Shown { by, to, cards });
    }

    /// A hand of three or fewer leaves nothing to choose.
    pub(in crate::rules) fn show_all(&mut self, by: Seat, to: Seat) {
        self.show(by, to, self.secrets[by].hand.iter().copied().collect());
    }
}
