//! A network with one hidden layer, whose inputs are a few of many features.
//!
//! It only adds, multiplies and compares, always in one order, so every machine gets the same bits.

use super::windows::PATTERNS;

pub const UNITS: usize = 32;
/// Weights are stored as 16-bit multiples of this.
const QUANTUM: f32 = 1.0 / 4096.0;

/// One number for each hidden unit.
pub type HiddenLayer = [f32; UNITS];

#[derive(Clone)]
pub struct Network {
    /// What each feature adds to each hidden unit.
    pub rows: Vec<HiddenLayer>,
}

/// Returns how much of a hidden unit's sum reaches the output. The first unit is linear; the others count only above
/// zero, half of them for the position and half against it.
#[inline]
pub fn gain(unit: usize, sum: f32) -> f32 {
    if unit == 0 {
        1.0
    } else if sum <= 0.0 {
        0.0
    } else if unit < UNITS / 2 {
        0.5
    } else {
        -0.5
    }
}

impl Network {
    #[inline]
    pub fn sums(&self, features: &Features) -> HiddenLayer {
        let mut sums = [0.0; UNITS];
        for &feature in features.active() {
            let row = &self.rows[usize::from(feature)];
            // A `zip` does not inline here, and would keep the loop from compiling to vector instructions.
            for unit in 0..UNITS {
                sums[unit] += row[unit];
            }
        }
        sums
    }

    pub fn output(&self, features: &Features) -> f32 {
        let sums = self.sums(features);
        // This is the sum of each unit times its `gain`, without a branch that no processor could predict.
        let mut output = sums[0];
        for &sum in &sums[1..UNITS / 2] {
            output += 0.5 * sum.max(0.0);
        }
        for &sum in &sums[UNITS / 2..] {
            output -= 0.5 * sum.max(0.0);
        }
        output
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let (weights, _) = bytes.as_chunks::<2>();
        let (rows, _) = weights.as_chunks::<UNITS>();
        let decode = |weight| QUANTUM * f32::from(i16::from_le_bytes(weight));
        Self { rows: rows.iter().map(|row| row.map(decode)).collect() }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.rows.iter().flatten().flat_map(|weight| ((weight / QUANTUM).round() as i16).to_le_bytes()).collect()
    }
}

/// Approximates the logistic function. The standard `exp` differs in its last bit from one system to the next.
pub fn probability(log_odds: f32) -> f32 {
    let mut odds_against = 1.0 - log_odds.clamp(-40.0, 40.0) / 256.0;
    for _ in 0..8 {
        odds_against *= odds_against;
    }
    1.0 / (1.0 + odds_against)
}

/// What a network is shown of a position: which of many yes-or-no facts hold. The facts are numbered group by group, in
/// the order in which the groups are opened. Any change to that order or to a group's size calls for new weights.
pub struct Features {
    active: Vec<u16>,
    total: usize,
    patterns: usize,
}

/// A table of facts with `N` coordinates.
#[derive(Clone, Copy)]
pub struct Group<const N: usize> {
    start: usize,
    sides: [usize; N],
}

impl Features {
    #[inline]
    pub fn new() -> Self {
        Self { active: Vec::with_capacity(256), total: 0, patterns: 0 }
    }

    /// Opens a group with these dimensions.
    #[inline]
    pub fn group<const N: usize>(&mut self, sides: [usize; N]) -> Group<N> {
        let start = self.total;
        self.total += sides.iter().product::<usize>();
        Group { start, sides }
    }

    /// Opens a group of the patterns in a window, once for each of `settings`. Pattern groups come before all others.
    #[inline]
    pub fn pattern_group(&mut self, settings: usize) -> Group<2> {
        let group = self.group([settings, PATTERNS]);
        self.patterns = self.total;
        group
    }

    /// Records that a fact holds. A coordinate beyond the table counts as the last one.
    #[inline]
    pub fn add<const N: usize>(&mut self, group: Group<N>, coordinates: [usize; N]) {
        let mut index = 0;
        for (axis, side) in group.sides.into_iter().enumerate() {
            index = index * side + coordinates[axis].min(side - 1);
        }
        self.active.push((group.start + index) as u16);
    }

    /// Opens a group of which exactly one fact holds.
    #[inline]
    pub fn one_of<const N: usize>(&mut self, sides: [usize; N], coordinates: [usize; N]) {
        let group = self.group(sides);
        self.add(group, coordinates);
    }

    /// Returns the numbers of the facts that hold.
    #[inline]
    pub fn active(&self) -> &[u16] {
        &self.active
    }

    /// Returns how many of the facts are patterns.
    pub fn patterns(&self) -> usize {
        self.patterns
    }

    /// Returns how many facts there are, whether or not they hold.
    pub fn total(&self) -> usize {
        self.total
    }
}
