//! Holds the bank to what the generator promises, by searches that are not the generator's.

use std::collections::{HashMap, VecDeque};

use super::*;
use crate::engine::Status;
use crate::games::variants;

fn bank(game: Game) -> Vec<&'static Puzzle> {
    let dailies = daily::dates_of(game).map(|date| puzzles::of(&daily::setup(date)).unwrap());
    puzzles::rated(game).map(|(_, puzzle)| puzzle).chain(dailies).collect()
}

fn position(game: Game, board: &str, tiles: Option<&str>) -> GameState {
    let puzzle = Puzzle { name: None, board: board.into(), par: 1, tiles: tiles.map(String::from), appraisal: None };
    start_of(game, &puzzle).unwrap()
}

fn successors(state: &GameState) -> Vec<GameState> {
    let moves = if state.status() == Status::Playing { state.moves() } else { Vec::new() };
    moves.into_iter().map(|choice| state.after(choice).unwrap().0).collect()
}

fn can_win(state: &GameState, moves: u32) -> bool {
    state.status() == Status::Won || (moves > 0 && successors(state).iter().any(|next| can_win(next, moves - 1)))
}

#[test]
fn a_sample_of_drop_and_swap_has_its_par_and_few_first_moves_and_defeats_greed() {
    let mut rng = Rng::new(Seed(33));
    for game in [Game::Drop, Game::Swap] {
        let bank = bank(game);
        for puzzle in (0..100).map(|_| rng.pick(&bank).unwrap()) {
            let mut state = start_of(game, puzzle).unwrap();
            let first_moves = successors(&state).iter().filter(|next| can_win(next, puzzle.par - 1)).count();
            assert!((1..=MOST_FIRST_MOVES).contains(&first_moves) && !can_win(&state, puzzle.par - 1), "{puzzle:?}");
            while let Some(richest) = successors(&state).into_iter().max_by_key(Rules::score) {
                state = richest;
            }
            assert!(puzzle.par < STRICT_PAR || state.status() == Status::Over, "{puzzle:?}");
        }
    }
}

/// Returns the cells after each move of Slide, in which 0 is the gap.
fn slides(cells: &[u16], size: Size) -> Vec<Vec<u16>> {
    let gap = cells.iter().position(|&tile| tile == 0).unwrap();
    let swapped = |other: Pos| {
        let mut next = cells.to_vec();
        next.swap(gap, size.index(other));
        next
    };
    size.positions().filter(|&other| other.distance(size.pos(gap)) == 1).map(swapped).collect()
}

fn distances_from_the_goal(size: Size, farthest: u32) -> HashMap<Vec<u16>, u32> {
    let goal: Vec<u16> = (1..size.cells() as u16).chain([0]).collect();
    let mut distances = HashMap::from([(goal.clone(), 0)]);
    let mut queue = VecDeque::from([(goal, 0)]);
    while let Some((cells, distance)) = queue.pop_front().filter(|&(_, distance)| distance < farthest) {
        for next in slides(&cells, size) {
            if !distances.contains_key(&next) {
                distances.insert(next.clone(), distance + 1);
                queue.push_back((next, distance + 1));
            }
        }
    }
    distances
}

#[test]
fn every_slide_is_short_and_has_its_par_and_few_first_moves() {
    let mut tables = HashMap::new();
    for puzzle in bank(Game::Slide) {
        let board = start_of(Game::Slide, puzzle).unwrap().board().clone();
        let size = board.size();
        let distances = tables.entry((size.rows, size.cols)).or_insert_with(|| distances_from_the_goal(size, 14));
        let cells: Vec<u16> = size.positions().map(|pos| board.kind(pos)).collect();
        let first_moves =
            slides(&cells, size).into_iter().filter(|next| distances.get(next) == Some(&(puzzle.par - 1)));
        assert!(first_moves.count() <= MOST_FIRST_MOVES && distances[&cells] == puzzle.par, "{puzzle:?}");
    }
}

#[test]
fn a_mirror_image_a_relabelling_and_a_larger_board_are_repeats() {
    let drop = |board, tiles| quality::essence(&position(Game::Drop, board, Some(tiles)));
    assert_eq!(drop("..../B.../AAB.", "AB"), drop("...../...../...A./.ACC.", "CA"));
    assert_ne!(drop("..../B.../AAB.", "AB"), drop("..../B.../AAB.", "BA"));
    let slide = |board| quality::essence(&position(Game::Slide, board, None));
    assert_eq!(slide("1 2 3/4 0 6/7 5 8"), slide("1 2 3 4/5 6 0 7/9 10 11 8"));
    assert_ne!(slide("1 2 3/4 0 6/7 5 8"), slide("1 2 3/4 5 6/0 7 8"));
}

#[test]
fn no_puzzle_repeats_another() {
    for game in variants::games() {
        let essence = |puzzle| quality::essence(&start_of(game, puzzle).unwrap());
        let mut known: HashSet<_> = puzzles::classics(game).iter().map(essence).collect();
        assert!(bank(game).into_iter().all(|puzzle| known.insert(essence(puzzle))));
    }
}

#[test]
fn the_generator_still_makes_the_puzzles_of_the_bank() {
    for game in variants::games() {
        let bank = bank(game);
        let made: Vec<Puzzle> = (0..).filter_map(|serial| make(game, serial)).take(3).collect();
        assert!(made.iter().all(|puzzle| bank.contains(&puzzle)), "{made:?}");
    }
}

#[test]
fn the_ratings_foretell_the_failures_of_another_kind_of_solver() {
    let checks: Vec<_> = variants::games().map(|game| check_ratings(game, 10)).collect();
    assert!(checks.iter().all(|check| check.rating >= 0.7));
    // A tenth of one game's puzzles is too few to tell rating from par. `workshop ratings` takes them all.
    assert!(checks.iter().map(|check| check.rating - check.par).sum::<f64>() > 0.1);
}
