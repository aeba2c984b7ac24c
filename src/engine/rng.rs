//! Randomness that gives the same games on every platform and in every release.
//!
//! Only the raw output of a named generator is used: the ranges and shuffles of `rand` may change between versions.

use super::Tile;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng};
use serde::{Deserialize, Serialize};
use std::hash::{BuildHasher, RandomState};
use std::num::ParseIntError;
use std::sync::Arc;

/// Names one deal. It is stored as a string, since many JSON readers round large integers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Seed(pub u64);

impl Seed {
    /// The mask for seeds that the game picks, so that they fit six characters of a share code.
    const SHORT: u64 = (1 << 30) - 1;

    pub fn fresh() -> Self {
        Self(RandomState::new().hash_one(0) & Self::SHORT)
    }

    /// Returns the seed of the next deal, so that a seeded script stays repeatable past a reset.
    pub fn next(self) -> Self {
        let mut rng = Rng::new(Self(!self.0));
        Self(rng.0.next_u64() & Self::SHORT)
    }
}

impl From<Seed> for String {
    fn from(seed: Seed) -> String {
        seed.0.to_string()
    }
}

impl TryFrom<String> for Seed {
    type Error = ParseIntError;

    fn try_from(text: String) -> Result<Self, ParseIntError> {
        text.parse().map(Self)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    pub fn new(seed: Seed) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed.0))
    }

    /// Splits off an independent stream.
    pub fn fork(&mut self) -> Self {
        Self::new(Seed(self.0.next_u64()))
    }

    /// Returns a uniform number below `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound.max(1) as u64;
        let uneven_tail = bound.wrapping_neg() % bound;
        loop {
            let wide = u128::from(self.0.next_u64()) * u128::from(bound);
            if wide as u64 >= uneven_tail {
                return (wide >> 64) as usize;
            }
        }
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    pub fn tile(&mut self, types: u8) -> Tile {
        Tile::new(self.below(usize::from(types)) as u16 + 1)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// The tiles to come: those given in advance, then random ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileSupply {
    given: Arc<[Tile]>,
    used: usize,
    rng: Rng,
}

impl TileSupply {
    pub fn new(given: Vec<Tile>, rng: Rng) -> Self {
        Self { given: given.into(), used: 0, rng }
    }

    pub fn draw(&mut self, types: u8) -> Tile {
        let Some(&tile) = self.given.get(self.used) else { return self.rng.tile(types) };
        self.used += 1;
        tile
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_are_evenly_distributed() {
        for types in [2, 7, 26] {
            let mut rng = Rng::new(Seed(5));
            let mut counts = vec![0.0; usize::from(types)];
            for _ in 0..2000 * counts.len() {
                counts[usize::from(rng.tile(types).kind()) - 1] += 1.0;
            }
            let chi_squared: f64 = counts.iter().map(|count| (count - 2000.0_f64).powi(2) / 2000.0).sum();
            assert!(chi_squared < 2.0 * f64::from(types) + 8.0, "{types} types: {counts:?}");
        }
    }

    #[test]
    fn the_seed_takes_over_after_the_given_tiles() {
        let mut supply = TileSupply::new(vec![Tile::new(9)], Rng::new(Seed(1)));
        assert_eq!(supply.draw(5), Tile::new(9));
        assert_eq!(supply.draw(5), Rng::new(Seed(1)).tile(5));
    }
}
