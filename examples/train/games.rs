//! The games that the network learns from: every format, number of players and set of rules.

use anyhow::Context;
use enum_map::EnumMap;
use ludicrous_ludo::ai::win_chance::Inputs;
use ludicrous_ludo::ai::{self, Level};
use ludicrous_ludo::rules::{Class, Dice, Format, Game, Prompt, Rules, Score, Seat, Sheet};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;
use strum::VariantArray;

/// The part of all choices that is made at random, so that the network also learns what `normal`
/// never does.
const EXPLORATION: f64 = 0.04;
/// The part of all parties whose scores are not the ready-made ones.
const OWN_PARTIES: f64 = 0.2;

pub struct TrainingGame {
    pub samples: Vec<Sample>,
    pub winner: Seat,
}

/// A position in which someone was asked for their turn.
pub struct Sample {
    pub inputs: EnumMap<Seat, Option<Inputs>>,
    /// Whether a random choice was made between this position and the next.
    pub explored: bool,
}

impl TrainingGame {
    pub fn play(rng: &mut ChaCha8Rng) -> anyhow::Result<Self> {
        let mut game = deal(rng)?;
        // The whole game is seen by one seat, or by a spectator.
        let viewer = game.position().seats().choose(rng).filter(|_| rng.random_bool(0.8));
        let mut samples: Vec<Sample> = Vec::new();
        while let Some((seat, prompt)) = game.waiting().next() {
            if prompt == Prompt::Turn {
                let inputs = EnumMap::from_fn(|seat| {
                    let hand = (viewer == Some(seat)).then(|| game.view(seat).hand());
                    let position = game.position();
                    position[seat].is_playing().then(|| Inputs::new(position, seat, hand))
                });
                samples.push(Sample { inputs, explored: false });
            }
            let explores = rng.random_bool(EXPLORATION);
            if let Some(last) = samples.last_mut() {
                last.explored |= explores;
            }
            let level = if explores { Level::Random } else { Level::Normal };
            let choice = ai::choose(game.view(seat), level, rng.random()).context("no choice")?;
            game.apply(seat, choice)?;
        }
        Ok(Self { samples, winner: game.position().winner().context("no winner")? })
    }
}

/// What people play most comes most often.
fn deal(rng: &mut ChaCha8Rng) -> anyhow::Result<Game> {
    let rules = pick(rng, &[(Rules::newest(), 16), (Rules::starter(), 3), (Rules::first(), 1)])?;
    let format = pick(rng, &[(Format::Quick, 11), (Format::Standard, 8), (Format::Full, 1)])?;
    let players = pick(rng, &[(4, 3), (3, 1), (2, 1)])?;
    let sheets = (0..players).map(|_| party(rules, rng)).collect::<Result<Vec<_>, _>>()?;
    Ok(Game::with_rules(rules, format, &sheets, Dice::seeded(rng.random()))?.0)
}

fn party(rules: Rules, rng: &mut ChaCha8Rng) -> anyhow::Result<Sheet> {
    let mut sheet = rules.ready_made(*Class::VARIANTS.choose(rng).context("no class")?);
    if rng.random_bool(OWN_PARTIES) {
        for _ in 0..12 {
            let [less, more] = Score::VARIANTS.sample_array(rng).context("too few scores")?;
            let mut changed = sheet;
            changed[less] -= 1;
            changed[more] += 1;
            if rules.check(&changed).is_ok() {
                sheet = changed;
            }
        }
    }
    Ok(sheet)
}

fn pick<T: Copy>(rng: &mut ChaCha8Rng, weighted: &[(T, u32)]) -> anyhow::Result<T> {
    Ok(weighted.choose_weighted(rng, |(_, weight)| *weight)?.0)
}
