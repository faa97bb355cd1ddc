//! One simulated game.

use enum_map::EnumMap;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use strum::VariantArray;

use super::autopilot::Autopilots;
use super::player::Player;
use crate::ai::CommonDice;
use crate::rules::{Choice, Class, Dice, Event, Format, Game, Rules, Seat, Sheet};

/// A game that is still going after so many choices is given up as unfinished.
const MOST_DECISIONS: u64 = 1_000_000;

/// What all the games of a run have in common.
#[derive(Clone)]
pub(super) struct Setup {
    pub rules: Rules,
    pub format: Format,
    /// Two to four of them.
    pub players: Vec<Player>,
    /// The party of the first of `players`, unless it has a ready-made one like the others.
    pub first_party: Option<Sheet>,
    pub seed: u64,
}

/// Who sits where in one game, clockwise from Red, and the seed of its dice.
pub(super) struct Lineup {
    /// Indexes into [`Setup::players`].
    players: Vec<usize>,
    pub sheets: Vec<Sheet>,
    dice_seed: u64,
}

impl Setup {
    /// The lineup of the game with this number, from 0.
    ///
    /// Games come in groups of one for each seat. A group shares its deck and dice, and whatever is
    /// being compared moves round one seat at a time, so that luck mostly cancels out. That is the
    /// players if they differ in any way, and otherwise the classes.
    pub fn lineup(&self, number: u32) -> Lineup {
        let count = self.players.len();
        let (group, rotation) = (number as usize / count, number as usize % count);
        let mut rng = self.rng(2 * group as u64);
        let mut classes = Class::VARIANTS.to_vec();
        classes.retain(|class| self.first_party.is_none_or(|sheet| sheet.class != *class));
        classes.shuffle(&mut rng);
        let mut sheets: Vec<_> =
            classes[..count].iter().map(|class| self.rules.ready_made(*class)).collect();
        let mut players: Vec<_> = (0..count).collect();
        players.shuffle(&mut rng);

        let all_alike = self.players.iter().all(|player| *player == self.players[0]);
        if all_alike && self.first_party.is_none() {
            sheets.rotate_right(rotation);
        } else {
            players.rotate_right(rotation);
        }
        if let Some(sheet) = self.first_party
            && let Some(seat) = players.iter().position(|player| *player == 0)
        {
            sheets[seat] = sheet;
        }
        Lineup { players, sheets, dice_seed: rng.random() }
    }

    /// The randomness of one game that is not its dice, such as its `random` players' picks.
    pub fn game_rng(&self, number: u32) -> ChaCha8Rng {
        self.rng(2 * u64::from(number) + 1)
    }

    fn rng(&self, stream: u64) -> ChaCha8Rng {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(stream);
        rng
    }

    /// Deals a game, and gives its opening events. The parties need not be legal ones.
    pub fn start(
        &self,
        lineup: &Lineup,
        rng: ChaCha8Rng,
    ) -> anyhow::Result<(SimulatedGame<'_>, Vec<Event>)> {
        let dice = Dice::seeded(lineup.dice_seed);
        let (mut game, events) = Game::deal(self.rules, self.format, &lineup.sheets, dice)?;
        let (mut seated, mut autopilots) = (EnumMap::default(), Autopilots::default());
        for (seat, &player) in game.position().seats_from(Seat::Red).zip(&lineup.players) {
            seated[seat] = player;
            *game.orders_mut(seat) = self.players[player].level().orders();
            if self.players[player] == Player::Autopilot {
                autopilots.turn_on(seat);
            }
        }
        autopilots.observe(&events);
        let dice = CommonDice::new(lineup.dice_seed);
        let (choices, decisions) = (Vec::new(), 0);
        let run =
            SimulatedGame { setup: self, game, seated, autopilots, dice, rng, choices, decisions };
        Ok((run, events))
    }
}

/// A game among computer players, to be played one choice at a time.
pub(super) struct SimulatedGame<'a> {
    setup: &'a Setup,
    pub game: Game,
    /// Each seat's index in [`Setup::players`].
    pub seated: EnumMap<Seat, usize>,
    pub autopilots: Autopilots,
    dice: CommonDice,
    pub rng: ChaCha8Rng,
    /// The legal choices of the seat that [`SimulatedGame::next_seat`] gave.
    pub choices: Vec<Choice>,
    pub decisions: u64,
}

impl SimulatedGame<'_> {
    /// The seat that must decide, or `None` once the game is over or has been given up.
    pub fn next_seat(&mut self) -> Option<Seat> {
        let (seat, _) = self.game.waiting().next().filter(|_| self.decisions < MOST_DECISIONS)?;
        self.game.view(seat).list(&mut self.choices);
        Some(seat)
    }

    /// Lets the player in `seat`, which [`SimulatedGame::next_seat`] just gave, make its choice.
    pub fn play(&mut self, seat: Seat) -> anyhow::Result<Vec<Event>> {
        let choice = self.choose(seat);
        self.apply(seat, choice)
    }

    /// Like [`SimulatedGame::play`], but the choice is not yet applied.
    pub fn choose(&mut self, seat: Seat) -> Choice {
        let player = self.setup.players[self.seated[seat]];
        let view = self.game.view(seat);
        let routine = self.autopilots.choose(view);
        routine.unwrap_or_else(|| player.pick(view, &self.choices, &mut self.rng))
    }

    /// Applies one of [`SimulatedGame::choices`].
    pub fn apply(&mut self, seat: Seat, choice: Choice) -> anyhow::Result<Vec<Event>> {
        *self.game.dice_mut() = self.dice.for_choice(choice);
        let events = self.game.apply_listed(seat, choice)?;
        self.dice.observe(&events);
        self.autopilots.observe(&events);
        self.decisions += 1;
        Ok(events)
    }

    /// Plays the rest of the game, and gives the winner unless it was given up.
    pub fn finish(&mut self) -> anyhow::Result<Option<Seat>> {
        while let Some(seat) = self.next_seat() {
            self.play(seat)?;
        }
        Ok(self.game.position().winner())
    }
}
