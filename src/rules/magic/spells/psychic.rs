//! Section 13.13.

use crate::rules::step::Step;
use crate::rules::{
    Card, Casting, Choice, Condition, Event, Few, Game, Position, Prompt, Seat, Spell,
};

pub fn hypnotize(game: &mut Game, casting: Casting) {
    if game.target_fails_save(casting) {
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
    if game.target_fails_save(casting)
        && let Some(victim) = casting.target().owner()
    {
        game.schedule([Step::Ask(victim, Prompt::Show { to: casting.seat })]);
    }
}

pub fn terrify(game: &mut Game, casting: Casting) {
    if game.target_fails_save(casting) {
        game.push_back_stopping_short(casting.target(), casting.count(game.rules()));
    }
}

impl Position {
    /// The most cards that Mind Reader sees.
    pub(crate) fn cards_shown(&self) -> usize {
        Spell::MindReader.info(self.rules()).number.into()
    }
}

/// Adds to `choices` every different way to show `more` cards of `hand` after those `picked`.
fn add_show_choices(hand: &[Card], more: usize, picked: Few<Card>, choices: &mut Vec<Choice>) {
    if more > 0 {
        for (index, card) in hand.iter().enumerate() {
            add_show_choices(&hand[index + 1..], more - 1, picked.with(*card), choices);
        }
    } else if !choices.contains(&Choice::Show(picked)) {
        choices.push(Choice::Show(picked));
    }
}

impl Game {
    /// Every different set of cards that could be shown from the hand.
    pub(in crate::rules) fn show_choices(&self, seat: Seat, choices: &mut Vec<Choice>) {
        let mut hand = self.secrets[seat].hand.clone();
        hand.sort_unstable();
        add_show_choices(&hand, self.position.cards_shown(), Few::default(), choices);
    }

    pub(in crate::rules) fn show(&mut self, by: Seat, to: Seat, cards: Few<Card>) {
        self.emit(Event::Shown { by, to, cards });
    }

    /// Shows a hand that is too small to leave anything to choose.
    pub(in crate::rules) fn show_all(&mut self, by: Seat, to: Seat) {
        self.show(by, to, self.secrets[by].hand.iter().copied().collect());
    }
}
