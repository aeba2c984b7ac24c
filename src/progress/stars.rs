//! The stars earned in puzzles and levels.

use crate::engine::{Game, Setup};
use crate::games::swap::journey::levels;
use crate::games::{Stars, puzzles};
use crate::store::Summary;

/// The most stars earned in each of `count` things that a setup names by a number from 1.
fn most_stars(history: &[Summary], count: usize, number: impl Fn(&Setup) -> Option<u16>) -> Vec<Stars> {
    let mut stars = vec![Stars::default(); count];
    for result in history {
        let index = number(result.setup()).and_then(|number| usize::from(number).checked_sub(1));
        if let Some(most) = index.and_then(|index| stars.get_mut(index))
            && let Some(earned) = result.stars()
        {
            *most = earned.max(*most);
        }
    }
    stars
}

pub fn puzzle_stars(history: &[Summary], game: Game) -> Vec<Stars> {
    most_stars(history, puzzles::all(game).len(), |setup| Some(setup.puzzle().filter(|_| setup.game == game)?.number))
}

pub fn level_stars(history: &[Summary]) -> Vec<Stars> {
    most_stars(history, levels::COUNT.into(), |setup| setup.level()?.number)
}

/// The number of the first without a star, or of the first of all.
pub fn first_without_stars(stars: &[Stars]) -> u16 {
    stars.iter().position(|&stars| stars == Stars::default()).unwrap_or(0) as u16 + 1
}

pub fn total_stars(stars: &[Stars]) -> u32 {
    stars.iter().map(|stars| u32::from(stars.0)).sum()
}
