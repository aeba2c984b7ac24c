//! From what a search expects to what really follows.
//!
//! A network learns from quick games, and the full search does better than it foresees.

use serde::{Deserialize, Serialize};

/// Straight pieces through rising points, carried on at both ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve(pub Vec<(f32, f32)>);

impl Curve {
    pub fn at(&self, raw: f32) -> f32 {
        let mut pieces = self.0.array_windows();
        let last = pieces.next_back();
        match pieces.find(|[_, (end, _)]| raw < *end).or(last) {
            Some(&[(x0, y0), (x1, y1)]) => y0 + (raw - x0) * (y1 - y0) / (x1 - x0),
            None => raw,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_joins_its_points_and_goes_on_beyond_them() {
        let curve = Curve(vec![(0.0, 0.0), (10.0, 20.0), (20.0, 25.0)]);
        assert_eq!([-1.0, 5.0, 10.0, 30.0].map(|raw| curve.at(raw)), [-2.0, 10.0, 20.0, 30.0]);
    }
}
