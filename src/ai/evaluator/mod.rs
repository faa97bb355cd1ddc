//! What each choice is worth without searching: how many steps along the pathway it gains, compared
//! with doing nothing.

mod actions;
mod building;
mod cards;
mod damage;
mod momentum;
mod moves;
mod spells;

use arrayvec::ArrayVec;
use enum_map::EnumMap;

use super::race::Race;
use crate::rules::{
    Choice, DiceSpec, Forecast, Letter, Party, PieceId, Position, Prompt, Rules, Seat, Space,
    Summon, Summoned, View,
};
pub(super) use cards::card_value;

/// The worth of what is never a good idea, but loses nothing on the board.
pub(super) const POINTLESS: f32 = -1.0;
/// How much the rivals' steps matter, all together, compared with one's own.
const RIVALS_WEIGHT: f32 = 1.0;

/// Estimates the worth of one seat's choices in one position.
pub(super) struct Evaluator<'a> {
    view: View<'a>,
    position: &'a Position,
    rules: Rules,
    me: Seat,
    race: Race,
    /// Every conscious piece on the pathway, with its space.
    standing: ArrayVec<(PieceId, Space), 20>,
    /// What a step gained by each party is worth to this seat. The likelier a rival is to win,
    /// the further below 0 it is.
    step_worth: EnumMap<Seat, f32>,
}

impl<'a> Evaluator<'a> {
    pub fn new(view: View<'a>) -> Self {
        let (position, me) = (view.position(), view.seat());
        let race = Race::new(position);
        let mut odds = race.odds(position);
        odds[me] = 0.0;
        let rivals = odds.values().sum::<f32>().max(f32::MIN_POSITIVE);
        let mut step_worth = odds.map(|_, odds| -RIVALS_WEIGHT * odds / rivals);
        step_worth[me] = 1.0;
        let mut standing = ArrayVec::new();
        for (seat, party) in &position.parties {
            for (letter, piece) in party.pieces.iter().filter(|(_, piece)| piece.is_up()) {
                standing.extend(piece.space().map(|space| (seat.piece(letter), space)));
            }
        }
        Self { view, position, rules: position.rules(), me, race, standing, step_worth }
    }

    /// The worth of a legal choice by itself, whatever it leaves of the turn.
    pub fn worth(&self, prompt: Prompt, choice: Choice) -> f32 {
        match choice {
            Choice::Roll | Choice::Decline => 0.0,
            Choice::Turn(letter) => self.turning(self.mine(letter)),
            Choice::Discard(card) => self.discarding(card),
            Choice::Pivotal(pivotal) => self.pivotal(pivotal),
            Choice::Attack { by, with, target } => self.attack(choice, self.mine(by), with, target),
            Choice::RunningPunch => self.winding_up(),
            Choice::Struggle(letter) => self.struggle(self.mine(letter)),
            Choice::Stance(stance) => self.stance(stance),
            Choice::Taunt { target, .. } => self.taunt(choice, target),
            Choice::Revive { target, .. } => self.chance(choice) * self.waking(self.mine(target)),
            Choice::Cast(cast) => self.cast(cast),
            Choice::Fortify { site, overtime } => self.fortify(site, overtime),
            Choice::Fire(target) => self.hit(choice, target) + self.using_structure(prompt),
            Choice::Teleport(letter) => {
                self.teleport(choice, self.mine(letter)) + self.using_structure(prompt)
            }
            Choice::Hack { target, .. } => self.chance(choice) * self.hacking(target),
            Choice::Tank(tank) => self.tank(prompt, tank),
            Choice::Move(letter) => self.walk(choice, self.mine(letter)) + self.punch_after(choice),
            Choice::Dash(letter) => self.dash(choice, self.mine(letter)),
            Choice::RunInto { by, target } => {
                self.walk(choice, self.mine(by)) + self.hit(choice, target)
            }
            Choice::Ambush(kind) => match prompt {
                Prompt::Ambush { journey, target } => {
                    self.ambush(kind, journey.piece, target, self.chance(choice))
                }
                _ => POINTLESS,
            },
            // Nothing is torn down or moved about, so no plan is ever undone.
            Choice::DropProne(_) | Choice::Demolish { .. } | Choice::Slide { .. } => POINTLESS,
            Choice::Rizz => self.rizz(),
            Choice::Accept if matches!(prompt, Prompt::ReplaceSummon(_)) => self.replacing_summon(),
            // These have standing orders, whose default is the answer.
            Choice::Accept
            | Choice::Command { .. }
            | Choice::Show(_)
            | Choice::Keep(_)
            | Choice::Night(_) => 0.0,
        }
    }

    fn party(&self) -> &'a Party {
        self.view.party()
    }

    fn mine(&self, letter: Letter) -> PieceId {
        self.me.piece(letter)
    }

    /// The running punch that follows a move's ambush, if one does.
    fn punch_after(&self, choice: Choice) -> f32 {
        if !self.position.turn.running_punch {
            return 0.0;
        }
        let target = self.view.landing(choice).and_then(|landing| landing.punch);
        target.map_or(0.0, |target| self.hit(choice, target))
    }

    /// Ending the party's summon for one just cast. A Phantom King or Simulacrum with time left is
    /// kept, and anything else makes way.
    fn replacing_summon(&self) -> f32 {
        match self.party().summon {
            Some(Summon { what: Summoned::PhantomKing | Summoned::Simulacrum, turns: 2.. }) => {
                POINTLESS
            }
            _ => 1.0,
        }
    }

    /// The chance that a choice succeeds.
    fn chance(&self, choice: Choice) -> f32 {
        self.view.forecast(choice).map_or(1.0, |forecast| forecast.odds.success())
    }

    /// What a choice deals or heals.
    fn amount(&self, choice: Choice) -> DiceSpec {
        match self.view.forecast(choice) {
            Some(Forecast { damage: Some(dice), .. }) => dice,
            _ => DiceSpec::flat(1),
        }
    }

    /// The other parties' conscious pieces on the pathway.
    fn rivals(&self) -> impl Iterator<Item = (PieceId, Space)> {
        self.standing.iter().copied().filter(|(piece, _)| piece.seat != self.me)
    }

    /// This party's conscious pieces on the pathway.
    fn team(&self) -> impl Iterator<Item = (PieceId, Space)> {
        self.standing.iter().copied().filter(|(piece, _)| piece.seat == self.me)
    }
}

/// The largest of some worths, or 0 if none is above that.
fn best(worths: impl IntoIterator<Item = f32>) -> f32 {
    worths.into_iter().fold(0.0, f32::max)
}
