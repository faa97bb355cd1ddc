//! Trains the network that gives each party's chance of winning, and writes its weights.
//!
//! ```sh
//! cargo run --release --example train
//! ```
//!
//! The method is TD(λ) on games among `normal` players. The same seed gives the same weights on any
//! number of cores.

mod adam;
mod games;

use std::path::PathBuf;

use clap::Parser;
use enum_map::EnumMap;
use ludicrous_ludo::ai::win_chance::{Chances, Network, Row, add_scaled, softmax};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use adam::Adam;
use games::TrainingGame;

/// How far a position's target looks past the next position's estimate, toward the result.
const LAMBDA: f32 = 0.85;
/// A step of the optimizer learns from `TASKS` times `GAMES_PER_TASK` games.
const TASKS: u64 = 4;
const GAMES_PER_TASK: u64 = 8;
/// The learning rate, which falls evenly from this to zero.
const FIRST_RATE: f32 = 0.004;

#[derive(Parser)]
struct Options {
    /// How many games to learn from
    #[arg(long, default_value_t = 300_000)]
    games: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Where to write the weights
    #[arg(long, default_value = "assets/win-chance.bin")]
    output: PathBuf,
}

fn main() -> anyhow::Result<()> {
    let options = Options::parse();
    let mut rng = ChaCha8Rng::seed_from_u64(options.seed);
    let mut network = Network::zero();
    network.rows.iter_mut().flatten().for_each(|weight| *weight = rng.random_range(-0.05..0.05));

    let (mut adam, steps) = (Adam::new(), options.games / (TASKS * GAMES_PER_TASK));
    for step in 0..steps {
        let task = |task: u64| {
            let mut rng = ChaCha8Rng::seed_from_u64(options.seed);
            rng.set_stream(1 + step * TASKS + task);
            let mut gradient = Network::zero();
            for _ in 0..GAMES_PER_TASK {
                add_gradient(&mut gradient, &network, &TrainingGame::play(&mut rng)?);
            }
            anyhow::Ok(gradient)
        };
        let gradients: Vec<_> = (0..TASKS).into_par_iter().map(task).collect::<Result<_, _>>()?;
        adam.step(&mut network, &gradients, FIRST_RATE * (1.0 - step as f32 / steps as f32));
        if (step + 1) % 500 == 0 {
            eprintln!("{} of {} games", (step + 1) * TASKS * GAMES_PER_TASK, options.games);
        }
    }
    Ok(std::fs::write(&options.output, network.to_bytes())?)
}

/// Adds the gradient of the log loss over one game, working back from its end.
fn add_gradient(gradient: &mut Network, network: &Network, game: &TrainingGame) {
    let mut target: Chances = EnumMap::from_fn(|seat| f32::from(seat == game.winner));
    for sample in game.samples.iter().rev() {
        let passes = EnumMap::from_fn(|seat| {
            sample.inputs[seat].as_ref().map(|inputs| (inputs, network.hidden(inputs)))
        });
        let strengths = passes.map(|_, pass| pass.map(|(i, hidden)| network.strength(i, &hidden)));
        let estimate = softmax(strengths);
        if sample.explored {
            // What followed a random choice says nothing of what the position was worth.
            target = estimate;
            continue;
        }
        for (seat, pass) in passes {
            let Some((inputs, hidden)) = pass else { continue };
            let error = estimate[seat] - target[seat];
            add_scaled(&mut gradient.rows[Network::OUTPUT], &hidden, error);
            let output = &network.rows[Network::OUTPUT];
            let back: Row =
                std::array::from_fn(|unit| output[unit] * f32::from(hidden[unit] > 0.0));
            for &(input, value) in &inputs.active {
                add_scaled(&mut gradient.rows[usize::from(input)], &back, error * value);
            }
        }
        target = EnumMap::from_fn(|seat| LAMBDA * target[seat] + (1.0 - LAMBDA) * estimate[seat]);
    }
}
