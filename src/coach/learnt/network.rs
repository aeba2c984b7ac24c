//! A network with one hidden layer, whose inputs are a few of many features.
//!
//! It only adds, multiplies and compares, always in one order, so every machine gets the same bits.

use super::Features;

pub const UNITS: usize = 32;
/// Weights are stored as 16-bit multiples of this.
const QUANTUM: f32 = 1.0 / 4096.0;

pub type Row = [f32; UNITS];

#[derive(Clone)]
pub struct Network {
    /// What each feature adds to each hidden unit.
    pub rows: Vec<Row>,
}

/// How much of a hidden unit's sum reaches the output. The first is linear; the others count only above zero, half of
/// them for the position and half against it.
pub fn gain(unit: usize, sum: f32) -> f32 {
    match unit {
        0 => 1.0,
        _ if sum <= 0.0 => 0.0,
        _ if unit < UNITS / 2 => 0.5,
        _ => -0.5,
    }
}

impl Network {
    pub fn sums(&self, features: &Features) -> Row {
        let mut sums = [0.0; UNITS];
        for row in features.active().iter().map(|&feature| &self.rows[usize::from(feature)]) {
            for (sum, weight) in sums.iter_mut().zip(row) {
                *sum += weight;
            }
        }
        sums
    }

    pub fn output(&self, features: &Features) -> f32 {
        self.sums(features).into_iter().enumerate().map(|(unit, sum)| gain(unit, sum) * sum).sum()
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let (rows, _) = bytes.as_chunks::<2>().0.as_chunks::<UNITS>();
        Self {
            rows: rows.iter().map(|row| row.map(|weight| QUANTUM * f32::from(i16::from_le_bytes(weight)))).collect(),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.rows.iter().flatten().flat_map(|weight| ((weight / QUANTUM).round() as i16).to_le_bytes()).collect()
    }
}

/// The logistic function, near enough. The standard `exp` differs in its last bit from one system to the next.
pub fn probability(log_odds: f32) -> f32 {
    let mut odds_against = 1.0 - log_odds.clamp(-40.0, 40.0) / 256.0;
    for _ in 0..8 {
        odds_against *= odds_against;
    }
    1.0 / (1.0 + odds_against)
}
