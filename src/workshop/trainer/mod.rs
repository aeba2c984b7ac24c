//! Makes the coach's weights from games that it plays against itself. The seeds are fixed, so a run gives the same
//! bytes everywhere.

mod calibration;
mod course;
mod learner;
mod recipes;
mod self_play;
mod slide;

pub use calibration::{Sample, follow, means};
pub use recipes::{calibrate_model, model_names, train_model};

pub use slide::train_estimator;
