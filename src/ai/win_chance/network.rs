//! A neural network with one hidden layer, which gives each party a strength. The parties' chances
//! of winning are the softmax of their strengths.

use std::sync::LazyLock;

use super::inputs::{INPUTS, Inputs};

/// The size of the hidden layer.
pub const HIDDEN: usize = 48;

/// A value for each unit of the hidden layer.
pub type Row = [f32; HIDDEN];

pub(super) static TRAINED: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("../../../assets/win-chance.bin")));

/// The weights.
#[derive(Clone)]
pub struct Network {
    /// A row for each input, and last the row of the output.
    pub rows: Vec<Row>,
}

impl Network {
    /// The number of the output's row.
    pub const OUTPUT: usize = INPUTS;

    /// A network in which every weight is zero.
    pub fn zero() -> Self {
        Self { rows: vec![[0.0; HIDDEN]; INPUTS + 1] }
    }

    fn from_bytes(bytes: &[u8]) -> Self {
        let weights: Vec<_> = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        Self { rows: weights.as_chunks().0.to_vec() }
    }

    /// The form in which the weights are embedded.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.rows.iter().flatten().flat_map(|weight| weight.to_le_bytes()).collect()
    }

    /// The hidden layer's values, after ReLU.
    pub fn hidden(&self, inputs: &Inputs) -> Row {
        let mut hidden = [0.0; HIDDEN];
        for &(input, value) in &inputs.active {
            add_scaled(&mut hidden, &self.rows[usize::from(input)], value);
        }
        hidden.map(|sum| sum.max(0.0))
    }

    /// A party's strength, from its inputs and the hidden layer that they gave.
    pub fn strength(&self, inputs: &Inputs, hidden: &Row) -> f32 {
        let output = hidden.iter().zip(&self.rows[Self::OUTPUT]);
        inputs.race + output.map(|(value, weight)| value * weight).sum::<f32>()
    }
}

/// Adds `factor` times `row` to `sum`.
pub fn add_scaled(sum: &mut Row, row: &Row, factor: f32) {
    for (sum, value) in sum.iter_mut().zip(row) {
        *sum += factor * value;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_embedded_weights_are_for_these_inputs() {
        assert_eq!(TRAINED.rows.len(), INPUTS + 1, "run examples/train");
        assert!(TRAINED.rows.iter().flatten().all(|weight| weight.is_finite()));
    }
}
