//! Luck: for each roll and draw, the chance of winning after what came, less the mean over what could
//! have come.

use enum_map::EnumMap;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::replay::{Change, Replay, deal};
use crate::ai::win_chance::{self, Chances};
use crate::ai::{self, Level};
use crate::rules::{Dice, Game, Prompt, Seat};

/// How many outcomes a mean is taken over, or the next multiple of the sides of the first die.
const SAMPLES: u32 = 60;

/// Each seat's luck over the whole game, in points. The deal counts too.
pub(super) fn luck(replay: &Replay) -> EnumMap<Seat, f32> {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let other_deal = |_| deal(replay.start.position(), Dice::seeded(rng.random()));
    let expected = mean((0..SAMPLES).filter_map(other_deal));
    let mut luck = points(chances(&replay.start, &mut rng), expected);
    for change in &replay.changes {
        luck_of(change, &mut rng).into_iter().for_each(|(seat, points)| luck[seat] += points);
    }
    luck
}

pub(super) fn luck_of(change: &Change, rng: &mut ChaCha8Rng) -> EnumMap<Seat, f32> {
    let Change { before, after, .. } = change;
    let is_random = before.dice() != after.dice() || before.deck() != after.deck();
    let Some((seat, choice)) = change.choice.filter(|_| is_random) else {
        return EnumMap::default();
    };
    let outcome = |seed: u64, first_face: Option<u8>| {
        let mut game = before.with_other_luck(seed);
        game.dice_mut().script(first_face);
        game.apply_listed(seat, choice).ok().map(|_| game)
    };
    // The first die matters most, so each of its faces gets the same number of samples.
    let sides = outcome(0, None).and_then(|game| game.dice().first_unscripted());
    let samples = SAMPLES.next_multiple_of(sides.map_or(1, u32::from));
    let face = |sample: u32| sides.map(|sides| (sample % u32::from(sides)) as u8 + 1);
    let expected = mean((0..samples).filter_map(|sample| outcome(rng.random(), face(sample))));
    points(chances(after, rng), expected)
}

fn points(came: Chances, expected: Chances) -> EnumMap<Seat, f32> {
    came.map(|seat, came| 100.0 * (came - expected[seat]))
}

/// Each seat's chance of winning in `game`, whatever the dice and the deck hold next.
fn chances(game: &Game, rng: &mut ChaCha8Rng) -> Chances {
    match interruption(game) {
        None => mean([game.clone()].into_iter()),
        Some(_) => mean((0..SAMPLES).map(|_| game.with_other_luck(rng.random()))),
    }
}

/// Each seat's mean chance of winning over `games`, with its own hand counted. The
/// network judges only turns, so any other question is first answered as `normal` would.
fn mean(games: impl Iterator<Item = Game>) -> Chances {
    let (mut sums, mut count) = (Chances::default(), 0_u16);
    for mut game in games {
        while let Some(seat) = interruption(&game)
            && let Some(choice) = ai::choose(game.view(seat), Level::Normal, 0)
            && game.apply_listed(seat, choice).is_ok()
        {}
        win_chance::each_own(&game).into_iter().for_each(|(seat, chance)| sums[seat] += chance);
        count += 1;
    }
    sums.map(|_, sum| sum / f32::from(count.max(1)))
}

/// A seat that is being asked something other than its turn.
fn interruption(game: &Game) -> Option<Seat> {
    game.waiting().find(|(_, prompt)| *prompt != Prompt::Turn).map(|(seat, _)| seat)
}
