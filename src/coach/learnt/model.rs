//! The trained networks that are built in, and the boards that each has been trained on.

use super::Network;
use crate::engine::{Game, Mode, Size};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use std::sync::OnceLock;

/// The rules that tell one board of a mode from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoardKind {
    pub size: Size,
    pub types: u8,
}

/// A curve for each preset, and then one without a board for all the others.
pub type Calibration = Vec<(Option<BoardKind>, Curve)>;

pub struct Weights {
    pub network: Network,
    pub calibration: Calibration,
}

impl Weights {
    /// Returns the curve for this board, or else the general one.
    pub fn curve(&self, board: BoardKind) -> Option<&Curve> {
        let (_, curve) = self.calibration.iter().find(|(own, _)| own.is_none_or(|own| own == board))?;
        Some(curve)
    }
}

/// The network of one mode, and the boards that it can judge.
pub struct Model {
    pub game: Game,
    pub mode: Mode,
    pub rows: RangeInclusive<u8>,
    pub cols: RangeInclusive<u8>,
    pub types: RangeInclusive<u8>,
    /// The contents of the network's file and of the calibration's.
    stored: (&'static [u8], &'static str),
    weights: OnceLock<Weights>,
}

macro_rules! stored {
    ($name:literal) => {
        (
            include_bytes!(concat!("../../../assets/weights/", $name, ".bin")),
            include_str!(concat!("../../../assets/weights/", $name, ".json")),
        )
    };
}

pub static MODELS: [Model; 5] = [
    Model::new(Game::Drop, Mode::Classic, [4..=10, 3..=8, 4..=12], stored!("drop-classic")),
    Model::new(Game::Drop, Mode::Marathon, [6..=11, 4..=8, 3..=7], stored!("drop-marathon")),
    Model::new(Game::Swap, Mode::Classic, [5..=10, 5..=10, 5..=8], stored!("swap-classic")),
    Model::new(Game::Swap, Mode::Arcade, [5..=10, 5..=10, 5..=8], stored!("swap-arcade")),
    Model::new(Game::Swap, Mode::Journey, [5..=10, 5..=10, 4..=6], stored!("swap-journey")),
];

impl Model {
    const fn new(
        game: Game,
        mode: Mode,
        [rows, cols, types]: [RangeInclusive<u8>; 3],
        stored: (&'static [u8], &'static str),
    ) -> Self {
        Self { game, mode, rows, cols, types, stored, weights: OnceLock::new() }
    }

    /// Returns the model of a mode, if it was trained on such a board.
    pub fn find(game: Game, mode: Mode, BoardKind { size, types }: BoardKind) -> Option<&'static Self> {
        let model = MODELS.iter().find(|model| model.game == game && model.mode == mode)?;
        let knows = model.rows.contains(&size.rows) && model.cols.contains(&size.cols) && model.types.contains(&types);
        knows.then_some(model)
    }

    /// Returns the stem of the model's file names.
    pub fn name(&self) -> String {
        format!("{}-{}", self.game.name(), self.mode.name())
    }

    /// Returns the weights, which are decoded on first use.
    pub fn weights(&self) -> &Weights {
        let (network, calibration) = self.stored;
        self.weights.get_or_init(|| Weights {
            network: Network::from_bytes(network),
            calibration: serde_json::from_str(calibration).unwrap_or_default(),
        })
    }
}

/// Maps what a search expects to what really follows: a network learns from quick games, and the full search does
/// better than it foresees. The curve joins rising points with straight pieces, and extends the first and last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve(pub Vec<(f32, f32)>);

impl Curve {
    pub fn at(&self, raw: f32) -> f32 {
        let mut pieces = self.0.array_windows();
        let last = pieces.next_back();
        let piece = pieces.find(|[_, (end, _)]| raw < *end).or(last);
        let Some(&[(x0, y0), (x1, y1)]) = piece else { return raw };
        y0 + (raw - x0) * (y1 - y0) / (x1 - x0)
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
