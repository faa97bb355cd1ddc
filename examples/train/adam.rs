//! The Adam optimizer, with weight decay.

use ludicrous_ludo::ai::win_chance::{HIDDEN, Network};

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.998;
/// Keeps an input that is seldom seen from taking full steps on little evidence.
const EPSILON: f32 = 0.01;
const WEIGHT_DECAY: f32 = 0.02;

/// Running means of each weight's gradient, and of its square.
pub struct Adam {
    means: Network,
    squares: Network,
    steps: i32,
}

impl Adam {
    pub fn new() -> Self {
        Self { means: Network::zero(), squares: Network::zero(), steps: 0 }
    }

    /// Moves `network` against the sum of `gradients`.
    pub fn step(&mut self, network: &mut Network, gradients: &[Network], rate: f32) {
        self.steps += 1;
        let mean_bias = 1.0 - MEAN_DECAY.powi(self.steps);
        let square_bias = 1.0 - SQUARE_DECAY.powi(self.steps);
        for (row, weights) in network.rows.iter_mut().enumerate() {
            let (means, squares) = (&mut self.means.rows[row], &mut self.squares.rows[row]);
            for unit in 0..HIDDEN {
                let gradient: f32 = gradients.iter().map(|part| part.rows[row][unit]).sum();
                means[unit] += (1.0 - MEAN_DECAY) * (gradient - means[unit]);
                squares[unit] += (1.0 - SQUARE_DECAY) * (gradient * gradient - squares[unit]);
                let spread = (squares[unit] / square_bias).sqrt() + EPSILON;
                weights[unit] -=
                    rate * (means[unit] / mean_bias / spread + WEIGHT_DECAY * weights[unit]);
            }
        }
    }
}
