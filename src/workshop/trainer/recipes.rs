//! How each of the built-in networks is trained.

use super::calibration::calibrate;
use super::course::{Course, train};
use super::learner::Rates;
use crate::coach::SearchDepth;
use crate::coach::learnt::{MODELS, Model, Network};
use crate::engine::{Game, Mode};
use crate::workshop::evaluate::with_evaluated;

/// The courses, and the games that each curve is fitted to.
fn recipe(model: &Model) -> (Vec<Course>, u64) {
    let quick = |games, patterns, others, lambda| Course {
        games,
        depth: SearchDepth::OneMove,
        rates: Rates { patterns, others },
        lambda,
    };
    match (model.game, model.mode) {
        (Game::Drop, Mode::Classic) => (vec![quick(120_000, 0.006, 0.03, 0.6)], 150),
        (Game::Drop, _) => (vec![quick(120_000, 0.006, 0.018, 0.75)], 60),
        (_, Mode::Classic) => {
            // Only the deeper look finds the swaps that prepare another.
            let first = quick(100_000, 0.002, 0.03, 0.4);
            (vec![first, Course { games: 20_000, depth: SearchDepth::InSight, ..first }], 300)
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

/// The bytes of a model's network. `report` is told the mean score and turns as it goes.
pub fn train_model(name: &str, report: impl FnMut(f32, f32)) -> Option<Vec<u8>> {
    let model = find(name)?;
    let (courses, _) = recipe(model);
    Some(with_evaluated!(model, G => train::<G>(model, &courses, report)).to_bytes())
}

/// The JSON of the curves for a network with these bytes.
pub fn calibrate_model(name: &str, bytes: &[u8]) -> Option<String> {
    let (model, network) = (find(name)?, Network::from_bytes(bytes));
    let (_, games) = recipe(model);
    let curves = with_evaluated!(model, G => calibrate::<G>(model, &network, games));
    serde_json::to_string(&curves).ok()
}
