//! Writes the puzzle files in `assets/puzzles`. It takes a few minutes, and writes the same files every time.

use std::path::Path;
use tilefall::workshop::{puzzle_file, variants};

pub fn run() -> std::io::Result<()> {
    for game in variants::games() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("assets/puzzles/{}.toml", game.name()));
        std::fs::write(&path, puzzle_file(game))?;
        println!("{}", path.display());
    }
    Ok(())
}
