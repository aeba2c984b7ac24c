//! Random cases of a lesson's exercise.

use super::notation::read_arrangement;
use super::position::is_solvable;
use super::rules::SlideGame;
use crate::engine::{Report, Rng, Seed};
use crate::games::lessons::Exercise;

/// Far more than any exercise needs.
const MOST_SHUFFLES: usize = 1000;

impl SlideGame {
    /// The exercise's board, with the gap and the tiles that it leaves out shuffled over its `?` cells.
    pub fn of_exercise(exercise: &Exercise, seed: Seed) -> Option<Self> {
        let given: Vec<&str> = exercise.board.split(['/', ' ']).collect();
        let mut missing: Vec<String> = (0..given.len()).map(|tile| tile.to_string()).collect();
        missing.retain(|tile| !given.contains(&&**tile));
        let mut rng = Rng::new(seed);
        (0..MOST_SHUFFLES).find_map(|_| {
            rng.shuffle(&mut missing);
            let text = missing.iter().fold(exercise.board.clone(), |text, tile| text.replacen('?', tile, 1));
            let game = Self::at(read_arrangement(&text).ok().filter(is_solvable)?);
            (!exercise.aim.is_met(&game, Report::default(), false)).then_some(game)
        })
    }
}
