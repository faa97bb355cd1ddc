//! The state of a game, and the ways to change it. Each rule lives with its chapter.

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use super::step::Step;
use super::{
    Card, Choice, Dice, Ending, Event, NightAction, Orders, Position, Prompt, Refusal, Rules,
    Saved, Seat, View,
};

/// A whole game, secrets included. Show people its [`Position`] or a [`View`], never this.
///
/// Between calls it is either over or waiting for at least one seat.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    pub(super) position: Position,
    pub(super) secrets: EnumMap<Seat, Secrets>,
    /// The top card is last.
    pub(super) deck: Vec<Card>,
    pub(super) discards: Vec<Card>,
    pub(super) dice: Dice,
    /// What is left to do once every prompt is answered. The next step is last.
    pub(super) steps: Vec<Step>,
    pub(super) prompts: EnumMap<Seat, Option<Prompt>>,
    /// What has happened during the present call.
    #[serde(skip)]
    pub(super) events: Vec<Event>,
}

/// What only one seat knows.
#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize, Deserialize)]
pub(super) struct Secrets {
    /// Oldest first.
    pub hand: Vec<Card>,
    pub orders: Orders,
    /// Answers to the questions that are put to everyone at once, held until all are in.
    pub night: Option<NightAction>,
    pub keep: Saved,
}

impl Game {
    /// The public view.
    pub fn position(&self) -> &Position {
        &self.position
    }

    pub(super) fn rules(&self) -> Rules {
        self.position.rules
    }

    /// What `seat` may know, and the choices that it has.
    pub fn view(&self, seat: Seat) -> View<'_> {
        View::new(self, seat)
    }

    /// The seats that must decide, each with its question. There are none once the game is over.
    pub fn waiting(&self) -> impl Iterator<Item = (Seat, Prompt)> + use<> {
        (self.prompts.into_iter()).filter_map(|(seat, prompt)| Some((seat, prompt?)))
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.position.ending.is_some()
    }

    /// Makes a choice, and plays on until someone must decide again.
    pub fn apply(&mut self, seat: Seat, choice: Choice) -> Result<Vec<Event>, Refusal> {
        let prompt = self.asked(seat)?;
        if !self.is_legal(seat, prompt, choice) {
            return Err(match self.required_spell(seat) {
                Some(spell) if prompt == Prompt::Turn => Refusal::MustCast(spell),
                _ => Refusal::Illegal,
            });
        }
        Ok(self.play(seat, prompt, choice))
    }

    /// A faster [`Game::apply`]: `pick` gets the legal choices and returns the
    /// index of one, so they are listed once and never checked. `list` is scratch space.
    #[doc(hidden)] // The benchmark measures it, from outside the crate.
    pub fn apply_picked(
        &mut self,
        seat: Seat,
        list: &mut Vec<Choice>,
        pick: impl FnOnce(View<'_>, &[Choice]) -> usize,
    ) -> Result<Vec<Event>, Refusal> {
        let prompt = self.asked(seat)?;
        self.view(seat).list(list);
        let choice = list.get(pick(self.view(seat), list));
        Ok(self.play(seat, prompt, *choice.ok_or(Refusal::Illegal)?))
    }

    /// Like [`Game::apply`], for a choice that was just taken from this seat's list.
    pub(crate) fn apply_listed(
        &mut self,
        seat: Seat,
        choice: Choice,
    ) -> Result<Vec<Event>, Refusal> {
        let prompt = self.asked(seat)?;
        Ok(self.play(seat, prompt, choice))
    }

    /// Takes a party off the board, whoever's turn it is.
    pub fn resign(&mut self, seat: Seat) -> Result<Vec<Event>, Refusal> {
        self.playing(seat)?;
        self.withdraw(seat);
        Ok(self.run())
    }

    /// Ends the game at once, as it stands. The [ranking](Position::ranking) decides.
    pub fn call(&mut self) -> Result<Vec<Event>, Refusal> {
        if self.is_over() {
            return Err(Refusal::GameOver);
        }
        self.finish(Ending::Called);
        Ok(self.run())
    }

    /// A seat's standing orders, to change. A question that is already open stays open.
    pub fn orders_mut(&mut self, seat: Seat) -> &mut Orders {
        &mut self.secrets[seat].orders
    }

    /// The dice. They differ from an earlier copy's exactly if something was rolled or shuffled.
    pub fn dice(&self) -> &Dice {
        &self.dice
    }

    /// The dice, to [script](Dice::script).
    pub fn dice_mut(&mut self) -> &mut Dice {
        &mut self.dice
    }

    /// The cards still to be drawn, the next one last. This is secret.
    pub fn deck(&self) -> &[Card] {
        &self.deck
    }

    /// The spent cards, among them those of spells that are still live. This is secret.
    pub fn discards(&self) -> &[Card] {
        &self.discards
    }

    /// The same game with other dice and its deck in another order: what else could have come.
    pub(crate) fn with_other_luck(&self, seed: u64) -> Self {
        let mut game = Self { dice: Dice::seeded(seed), ..self.clone() };
        game.dice.shuffle(&mut game.deck);
        game
    }

    fn playing(&self, seat: Seat) -> Result<(), Refusal> {
        if self.is_over() {
            Err(Refusal::GameOver)
        } else if self.position[seat].is_playing() {
            Ok(())
        } else {
            Err(Refusal::NotPlaying)
        }
    }

    fn asked(&self, seat: Seat) -> Result<Prompt, Refusal> {
        self.playing(seat)?;
        self.prompts[seat].ok_or(Refusal::NotAsked)
    }

    fn play(&mut self, seat: Seat, prompt: Prompt, choice: Choice) -> Vec<Event> {
        self.prompts[seat] = None;
        self.answer(seat, prompt, choice);
        self.run()
    }

    pub(super) fn emit(&mut self, event: Event) {
        self.events.push(event);
    }
}
