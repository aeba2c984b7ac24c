//! Makes the bank of rated and daily puzzles. Read [`bank_file`] first.
//!
//! `backwards` builds positions, `quality` says which are puzzles, and `rating` rates them. `check` tests the ratings.

mod backwards;
mod check;
mod quality;
mod rating;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use crate::coach::for_each_number;
use crate::engine::{Board, Events, Game, Pos, Rng, Rules, Seed, Size};
use crate::games::puzzles::{self, Appraisal, Puzzle, Theme, daily};
use crate::games::{GameState, info};
use backwards::{Position, Recipe};
use quality::{MOST_FIRST_MOVES, STRICT_PAR};

pub use check::{RatingCheck, check_ratings};

/// How many positions are built for one recipe and theme. Some pairs of the two have no puzzle.
const BUILDS: usize = 400;
const BATCH: u64 = 64;
const MOST_SOLUTIONS: usize = 4;
/// More tiles than this make a puzzle long to read, rather than hard.
const MOST_TILES: usize = 24;
/// A Slide in which every tile just heads for its place gets no better by being longer.
const LONGEST_PROCESSION: u32 = 8;

/// Returns the text of a game's bank. It is the same on every run, on any number of cores.
pub fn bank_file(game: Game) -> String {
    let mut rated = distinct_puzzles(game, puzzles::RATED + daily::PER_GAME);
    Rng::new(Seed(game as u64)).shuffle(&mut rated);
    let is_substantial = |puzzle: &mut Puzzle| puzzle.par >= if game == Game::Slide { 7 } else { STRICT_PAR };
    let dailies = rated.extract_if(.., is_substantial).take(daily::PER_GAME).collect();
    rated.extend(in_calendar_order(game, dailies));
    rated.iter().map(|puzzle| puzzle.bank_line() + "\n").collect()
}

fn distinct_puzzles(game: Game, count: usize) -> Vec<Puzzle> {
    let classics = puzzles::classics(game).iter().filter_map(|puzzle| start_of(game, puzzle));
    let mut known: HashSet<_> = classics.map(|start| quality::essence(&start)).collect();
    let batches = (0..).flat_map(|batch| for_each_number(BATCH, move |nth| make(game, batch * BATCH + nth)));
    let is_new = |puzzle: &Puzzle| start_of(game, puzzle).is_some_and(|start| known.insert(quality::essence(&start)));
    batches.flatten().filter(is_new).take(count).collect()
}

/// Gives the easiest seventh of the puzzles to the game's Mondays, and so on up to its Sundays.
fn in_calendar_order(game: Game, mut puzzles: Vec<Puzzle>) -> Vec<Puzzle> {
    puzzles.sort_by_key(Puzzle::rating);
    let mut rng = Rng::new(Seed(game as u64));
    let mut by_weekday: Vec<_> = puzzles.chunks(daily::PER_GAME / 7).map(<[_]>::to_vec).collect();
    for puzzles in &mut by_weekday {
        rng.shuffle(puzzles);
    }
    daily::dates_of(game).filter_map(|date| by_weekday[date.weekday().to_monday_zero_offset() as usize].pop()).collect()
}

/// Makes the puzzle with this serial number, unless its recipe and its theme do not go together.
fn make(game: Game, serial: u64) -> Option<Puzzle> {
    let mut rng = Rng::new(Seed(serial * 3 + game as u64));
    let recipe = recipe(game, &mut rng)?;
    let theme = rng.pick(Theme::of_game(game))?;
    if theme == Theme::Procession && recipe.moves > LONGEST_PROCESSION {
        return None;
    }
    (0..BUILDS).find_map(|_| appraise(recipe, &backwards::build(recipe, &mut rng)?, theme))
}

fn recipe(game: Game, rng: &mut Rng) -> Option<Recipe> {
    let (moves, size) = match game {
        Game::Drop => (rng.pick(&[2, 3, 3, 3, 4, 4, 4, 5, 5, 6])?, rng.pick(&[Size::new(6, 4), Size::new(6, 5)])?),
        Game::Swap => (rng.pick(&[2, 3, 3, 3, 4, 4, 4, 5, 5, 6])?, rng.pick(&[Size::new(6, 5), Size::new(5, 6)])?),
        Game::Slide => (4 + rng.below(11) as u32, rng.pick(&[Size::new(3, 3), Size::new(3, 4), Size::new(4, 4)])?),
    };
    Some(Recipe { game, size, types: 3 + rng.below(2) as u8, moves })
}

/// Returns the position as a puzzle, if it is a good one whose every solution has the same idea, of this `theme`.
fn appraise(Recipe { game, moves: par, .. }: Recipe, position: &Position, theme: Theme) -> Option<Puzzle> {
    let alphabet = info(game).alphabet;
    let board = if game == Game::Swap { trimmed(&position.board) } else { position.board.clone() };
    let tiles = (game == Game::Drop).then(|| position.tiles.iter().map(|&tile| alphabet.name(tile)).collect());
    let puzzle = Puzzle { name: None, board: alphabet.write_board(&board), par, tiles, appraisal: None };
    let start = start_of(game, &puzzle).filter(|start| start.moves().len() > 1)?;
    let is_strict = par >= STRICT_PAR;
    // A crowded Swap is slow to read, which the ratings do not count.
    let most_tiles = if game == Game::Swap { MOST_TILES.min(3 * par as usize + 9) } else { MOST_TILES };
    if !(4..=most_tiles).contains(&board.tiles().count()) || (is_strict && quality::yields_to_greed(&start)) {
        return None;
    }
    let solutions = quality::solutions(&start, par, MOST_SOLUTIONS);
    let first_moves = solutions.chunk_by(|a, b| a.first() == b.first()).count();
    if solutions.len() > MOST_SOLUTIONS || first_moves > MOST_FIRST_MOVES || first_moves == start.moves().len() {
        return None;
    }
    let idea = Theme::of_solution(&start, solutions.first()?).filter(|(found, _)| *found == theme)?;
    let has_one_idea = solutions.iter().all(|solution| Theme::of_solution(&start, solution).as_ref() == Some(&idea));
    if !has_one_idea || quality::proven_par(&start) != Some(par) {
        return None;
    }
    let solution = solutions[0].iter().map(ToString::to_string).collect::<Vec<_>>().join(";");
    Some(Puzzle { appraisal: Some(Appraisal { rating: rating::rate(&start, &solutions), theme, solution }), ..puzzle })
}

/// Cuts away the empty rows and outer columns, which play no part in Swap.
fn trimmed(board: &Board) -> Board {
    let cells = || board.tiles().map(|(pos, _)| pos);
    let top = cells().map(|pos| pos.row).min().unwrap_or(0).min(board.size().rows - 3);
    let left = cells().map(|pos| pos.col).min().unwrap_or(0).min(board.size().cols - 3);
    let right = cells().map(|pos| pos.col).max().unwrap_or(0).max(left + 2);
    let size = Size::new(board.size().rows - top, right + 1 - left);
    Board::from_kinds(size, size.positions().map(|pos| board.kind(Pos::new(pos.row + top, pos.col + left))))
}

fn start_of(game: Game, puzzle: &Puzzle) -> Option<GameState> {
    GameState::deal(&puzzle.setup(info(game), 0).ok()?, &mut Events::ignored()).ok()
}
