//! Writes the banks in `assets/puzzles`, the same every time, or checks the ratings of those that are built in.

use std::path::Path;
use tilefall::workshop::{RatingCheck, bank_file, check_ratings, variants};

pub fn write() -> std::io::Result<()> {
    for game in variants::games() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("assets/puzzles/{}.tsv", game.name()));
        std::fs::write(&path, bank_file(game))?;
        println!("{}", path.display());
    }
    Ok(())
}

pub fn check() {
    println!("| Game | Rating | Par alone |\n|---|---|---|");
    for game in variants::games() {
        let RatingCheck { rating, par } = check_ratings(game, 1);
        println!("| {} | {rating:.2} | {par:.2} |", game.title());
    }
}
