//! Makes the coach's weights from games that it plays against itself. The seeds are fixed, so a run gives the same
//! bytes everywhere.
//!
//! Read [`train_model`] first.

mod calibration;
mod slide;
mod training;

use calibration::calibrate;
use training::{LearningRates, TrainingPhase, train};

use crate::coach::SearchDepth;
use crate::coach::learnt::{MODELS, Model, Network};
use crate::engine::{Game, Mode};
use crate::workshop::bots::with_evaluated;

pub use calibration::{Sample, follow, means};
pub use slide::train_estimator;

/// Returns how a built-in network is trained: its phases, and the number of games that each curve is fitted to.
fn recipe(model: &Model) -> (Vec<TrainingPhase>, u64) {
    let quick = |games, patterns, others, lambda| TrainingPhase {
        games,
        depth: SearchDepth::OneMove,
        rates: LearningRates { patterns, others },
        lambda,
    };
    match (model.game, model.mode) {
        (Game::Drop, Mode::Classic) => (vec![quick(120_000, 0.006, 0.03, 0.6)], 150),
        (Game::Drop, _) => (vec![quick(120_000, 0.006, 0.018, 0.75)], 60),
        (_, Mode::Classic) => {
            // Only the deeper look finds the swaps that prepare another.
            let first = quick(100_000, 0.002, 0.03, 0.4);
            (vec![first, TrainingPhase { games: 20_000, depth: SearchDepth::InSight, ..first }], 300)
        }
        (_, Mode::Journey) => (vec![quick(100_000, 0.002, 0.04, 0.5)], 400),
        _ => (vec![quick(160_000, 0.002, 0.08, 0.5)], 60),
    }
}

fn find(name: &str) -> Option<&'static Model> {
    MODELS.iter().find(|model| model.name() == name)
}

pub fn model_names() -> Vec<String> {
    MODELS.iter().map(Model::name).collect()
}

/// Trains a model's network, and returns its bytes. `report` is told the mean score and turns as it goes.
pub fn train_model(name: &str, report: impl FnMut(f32, f32)) -> Option<Vec<u8>> {
    let model = find(name)?;
    let (phases, _) = recipe(model);
    Some(with_evaluated!(model, G => train::<G>(model, &phases, report)).to_bytes())
}

/// Fits the curves for the network with these bytes, and returns them as JSON.
pub fn calibrate_model(name: &str, bytes: &[u8]) -> Option<String> {
    let model = find(name)?;
    let network = Network::from_bytes(bytes);
    let (_, games) = recipe(model);
    let curves = with_evaluated!(model, G => calibrate::<G>(model, &network, games));
    serde_json::to_string(&curves).ok()
}
