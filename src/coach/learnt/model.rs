//! The trained networks that are built in, and the boards that each has been trained on.

use super::{Curve, Network};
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
    pub fn curve(&self, board: BoardKind) -> Option<&Curve> {
        let (_, curve) = self.calibration.iter().find(|(own, _)| own.is_none_or(|own| own == board))?;
        Some(curve)
    }
}

pub struct Model {
    pub game: Game,
    pub mode: Mode,
    pub rows: RangeInclusive<u8>,
    pub cols: RangeInclusive<u8>,
    pub types: RangeInclusive<u8>,
    /// The contents of its two files.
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

    pub fn find(game: Game, mode: Mode, BoardKind { size, types }: BoardKind) -> Option<&'static Self> {
        let model = MODELS.iter().find(|model| (model.game, model.mode) == (game, mode))?;
        let knows = model.rows.contains(&size.rows) && model.cols.contains(&size.cols) && model.types.contains(&types);
        knows.then_some(model)
    }

    /// The stem of its files.
    pub fn name(&self) -> String {
        format!("{}-{}", self.game.name(), self.mode.name())
    }

    /// They are decoded on first use.
    pub fn weights(&self) -> &Weights {
        let (network, calibration) = self.stored;
        self.weights.get_or_init(|| Weights {
            network: Network::from_bytes(network),
            calibration: serde_json::from_str(calibration).unwrap_or_default(),
        })
    }
}
