//! Trains one of the coach's networks from nothing, fits its curves, and writes both to `assets/weights/`.
//!
//! `cargo run --release --example workshop -- train NAME [curves]`, where `curves` keeps the network as it is.

use std::fs;
use std::path::Path;
use tilefall::workshop::{calibrate_model, model_names, train_estimator, train_model};

pub fn run(name: &str, only_curves: bool) {
    let models = model_names();
    let is_known = name == "slide" || models.iter().any(|model| model == name);
    assert!(is_known, "NAME is slide, or one of {}", models.join(", "));
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/weights").join(name).with_extension("bin");
    if name == "slide" {
        return fs::write(&path, train_estimator(|error| println!("off by {error:.2} moves"))).unwrap();
    }
    if !only_curves {
        let bytes = train_model(name, |score, turns| println!("{score:.0} points in {turns:.1} turns")).unwrap();
        fs::write(&path, bytes).unwrap();
    }
    let curves = calibrate_model(name, &fs::read(&path).unwrap()).unwrap();
    fs::write(path.with_extension("json"), curves + "\n").unwrap();
}
