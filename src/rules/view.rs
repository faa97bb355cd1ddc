//! What one seat may see of a game.

use super::{
    Card, Choice, Dice, Forecast, Game, Hindrance, Landing, Orders, Party, Position, Prompt, Rules,
    Seat,
};

/// What one seat may know: the position, its own hand and orders, and its choices.
///
/// Nothing that can be reached from a view depends on another hand, the deck or the dice.
#[derive(Clone, Copy)]
pub struct View<'a> {
    game: &'a Game,
    seat: Seat,
}

impl<'a> View<'a> {
    pub(super) fn new(game: &'a Game, seat: Seat) -> Self {
        Self { game, seat }
    }

    /// Whose view it is.
    pub(crate) fn seat(self) -> Seat {
        self.seat
    }

    /// The public facts.
    pub fn position(self) -> &'a Position {
        &self.game.position
    }

    /// The rules that the game is played under.
    pub(crate) fn rules(self) -> Rules {
        self.game.rules()
    }

    /// This seat's party.
    pub fn party(self) -> &'a Party {
        &self.game.position[self.seat]
    }

    /// This seat's cards, oldest first.
    pub fn hand(self) -> &'a [Card] {
        &self.game.secrets[self.seat].hand
    }

    /// This seat's standing orders.
    pub fn orders(self) -> &'a Orders {
        &self.game.secrets[self.seat].orders
    }

    /// What this seat is being asked, if anything.
    pub fn prompt(self) -> Option<Prompt> {
        self.game.prompts[self.seat]
    }

    /// Every legal choice, each once. There is at least one whenever there is a prompt.
    pub fn choices(self) -> Vec<Choice> {
        let mut choices = Vec::new();
        self.list(&mut choices);
        choices
    }

    /// Puts the [choices](View::choices) in `list`, in place of what it held.
    pub(crate) fn list(self, list: &mut Vec<Choice>) {
        list.clear();
        if let Some(prompt) = self.prompt() {
            self.game.list(self.seat, prompt, list);
        }
    }

    /// What the default policy would answer, if the prompt is one that has a standing order.
    pub fn default_choice(self) -> Option<Choice> {
        self.game.default_answer(self.seat, self.prompt()?)
    }

    /// The odds and damage of a legal choice, if it has either.
    pub fn forecast(self, choice: Choice) -> Option<Forecast> {
        self.position().forecast(self.seat, self.prompt()?, choice)
    }

    /// Where a legal `Move`, `Dash`, `RunInto`, `Teleport`, Precise Movement or Explosive Warp leads.
    pub fn landing(self, choice: Choice) -> Option<Landing> {
        self.position().landing(self.seat, self.prompt()?, choice)
    }

    /// Why a card in the hand cannot be played now, or `None` if it can.
    pub fn hindrance(self, card: Card) -> Option<Hindrance> {
        self.game.hindrance(self.seat, card)
    }

    /// A game that this seat could not tell from the real one. Its other hands, deck and dice
    /// come from `seed` alone, and the other seats have the default orders.
    pub fn imagine(self, seed: u64) -> Game {
        let mut game = self.game.clone();
        game.dice = Dice::seeded(seed);
        game.redeal_hidden_cards(self.seat);
        game
    }
}
