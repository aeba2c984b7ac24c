//! The stars earned in puzzles.

use crate::engine::Game;
use crate::games::{Stars, puzzles};
use crate::store::Summary;

/// The most stars earned in each of a game's puzzles.
pub fn puzzle_stars(history: &[Summary], game: Game) -> Vec<Stars> {
    let mut stars = vec![Stars::default(); puzzles::all(game).len()];
    for result in history.iter().filter(|result| result.setup().game == game) {
        let index = result.setup().puzzle.and_then(|puzzle| usize::from(puzzle.number).checked_sub(1));
        if let (Some(most), Some(earned)) = (index.and_then(|index| stars.get_mut(index)), result.stars()) {
            *most = earned.max(*most);
        }
    }
    stars
}

/// The number of the first puzzle without a star, or of the first of all.
pub fn next_puzzle(stars: &[Stars]) -> u16 {
    stars.iter().position(|&stars| stars == Stars::default()).unwrap_or(0) as u16 + 1
}
