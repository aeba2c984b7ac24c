//! Trains one of the coach's networks from nothing, fits its curves, and writes both to `assets/weights/`.
//!
//! `cargo run --release --example train -- NAME [curves]`, where `curves` keeps the network as it is.

use std::fs;
use std::path::Path;
use tilefall::workshop::{calibrate_model, model_names, train_estimator, train_model};

fn main() {
    let name = std::env::args().nth(1).filter(|name| name == "slide" || model_names().contains(name));
    let name = name.unwrap_or_else(|| panic!("NAME is slide, or one of {}", model_names().join(", ")));
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/weights").join(&name).with_extension("bin");
    if name == "slide" {
        return fs::write(&path, train_estimator(|error| println!("off by {error:.2} moves"))).unwrap();
    }
    if std::env::args().nth(2).is_none() {
        let bytes = train_model(&name, |score, turns| println!("{score:.0} points in {turns:.1} turns")).unwrap();
        fs::write(&path, bytes).unwrap();
    }
    let curves = calibrate_model(&name, &fs::read(&path).unwrap()).unwrap();
    fs::write(path.with_extension("json"), curves + "\n").unwrap();
}
