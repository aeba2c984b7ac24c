use std::collections::HashMap;
use std::time::Duration;

use super::*;
use crate::coach::{JobHandle, Limit};
use crate::engine::{Board, Direction, Events, Game, Mode, Rules, Seed, Setup, Size, Status};
use crate::games::slide::{SlideGame, read_board};
use crate::games::{opening_board, standard};

fn shuffled(size: Size, seed: u64) -> Board {
    opening_board(&Setup { size, seed: Seed(seed), ..standard(Game::Slide, Mode::Classic) }).unwrap()
}

fn solved_within(board: &Board, tables: Option<&Tables>, time: Duration) -> Solution {
    let solution = solve(board, tables, Limit::new(time, &JobHandle::default()));
    assert_replays(board, &solution.moves);
    solution
}

fn assert_replays(board: &Board, moves: &[Direction]) {
    let mut game = SlideGame::at(board.clone());
    for &direction in moves {
        game.play(direction.into(), &mut Events::ignored()).unwrap();
    }
    assert_eq!(game.status(), Status::Won, "{}", board.size());
}

#[test]
fn three_by_three_agrees_with_breadth_first_search() {
    let goal = Board::from_kinds(Size::new(3, 3), 1..9);
    let mut distances = HashMap::from([(goal.clone(), 0)]);
    let mut order = vec![goal];
    let mut next = 0;
    while let Some(board) = order.get(next).cloned() {
        let game = SlideGame::at(board.clone());
        let distance = distances[&board];
        for (neighbour, _) in game.moves().into_iter().filter_map(|push| game.after(push)) {
            distances.entry(neighbour.board().clone()).or_insert_with(|| {
                order.push(neighbour.board().clone());
                distance + 1
            });
        }
        next += 1;
    }
    assert_eq!((order.len(), distances[order.last().unwrap()]), (181_440, 31));
    for board in order.iter().step_by(37).chain(&order[181_400..]) {
        let solution = solved_within(board, None, Duration::ZERO);
        assert_eq!((solution.moves.len(), solution.optimal), (distances[board], true));
    }
}

#[test]
fn every_size_and_shape_has_a_solution_with_no_time_at_all() {
    for size in (3..=24).flat_map(|rows| (3..=24).map(move |cols| Size::new(rows, cols))) {
        let solution = solved_within(&shuffled(size, 1), None, Duration::ZERO);
        assert!(!solution.optimal || size.cells() <= 12, "{size}");
    }
}

#[test]
fn wider_beams_give_valid_and_shorter_solutions_of_every_shape() {
    let mut wide_moves = 0;
    let mut quick_moves = 0;
    for (rows, cols) in [(4, 4), (5, 5), (3, 8), (9, 3), (4, 7), (6, 6), (10, 10), (3, 24), (24, 5)] {
        let board = shuffled(Size::new(rows, cols), 2);
        let wide = reduce::wide_pass(&board, 40, Limit::new(Limit::LONGEST, &JobHandle::default())).unwrap();
        assert_replays(&board, &wide);
        wide_moves += wide.len();
        quick_moves += reduce::quick_pass(&board).len();
    }
    assert!(wide_moves < quick_moves, "{wide_moves} against {quick_moves}");
}

#[test]
fn the_network_leads_a_narrow_beam_to_within_a_few_moves_of_the_optimum() {
    let board = read_board("0 15 14 13/12 11 10 9/8 7 6 5/4 3 2 1").unwrap();
    let moves = reduce::wide_pass(&board, 100, Limit::new(Limit::LONGEST, &JobHandle::default())).unwrap();
    assert_replays(&board, &moves);
    assert!((78..=82).contains(&moves.len()), "{}", moves.len());
}

#[test]
fn a_cancelled_search_still_answers() {
    let board = shuffled(Size::new(5, 5), 3);
    let job = JobHandle::default();
    let solution = std::thread::scope(|scope| {
        let search = scope.spawn(|| solve(&board, None, Limit::new(Limit::LONGEST, &job)));
        job.cancel();
        search.join().unwrap()
    });
    assert_replays(&board, &solution.moves);
    assert!(!solution.optimal);
}

#[test]
fn a_nearly_solved_board_is_proven_at_any_size() {
    let mut game = SlideGame::at(Board::from_kinds(Size::new(24, 24), 1..576));
    crate::games::testing::play(&mut game, "R5;D7;L2");
    let solution = solved_within(game.board(), None, Duration::ZERO);
    assert_eq!((solution.moves.len(), solution.optimal), (14, true));
}

/// This is all one test, since building the tables takes seconds.
#[test]
fn the_tables_are_built_cached_checked_and_exact() {
    let folder = tempfile::tempdir().unwrap();
    let cache = || TableCache::new(Some(folder.path().into()));
    std::fs::write(folder.path().join("slide-4x4-v1.tables"), "damaged, and so built again").unwrap();
    let first = cache();
    assert!(first.get().is_none() && first.wait().is_some());
    let second = cache();
    let tables = second.get().expect("they are on disk now");

    for board in (0..25).map(|seed| shuffled(TABLE_SIZE, seed)) {
        // Manhattan search is a second opinion only where it can finish: on the later part of a solution.
        let moves = solved_within(&board, Some(tables), Limit::LONGEST).moves;
        let mut game = SlideGame::at(board);
        for &direction in &moves[..moves.len().saturating_sub(36)] {
            game.play(direction.into(), &mut Events::ignored()).unwrap();
        }
        let exact = solve_by_manhattan(game.board(), Limit::new(Limit::LONGEST, &JobHandle::default()));
        assert_eq!(exact.at_least, moves.len().min(36));
        assert_eq!(solved_within(game.board(), Some(tables), Limit::LONGEST).moves.len(), exact.at_least);
    }
    let turned_round = read_board("0 15 14 13/12 11 10 9/8 7 6 5/4 3 2 1").unwrap();
    assert!(!solved_within(&turned_round, Some(tables), Duration::ZERO).optimal);

    let path = std::fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
    let mut damaged = std::fs::read(&path).unwrap();
    damaged[1_000_000] ^= 1;
    std::fs::write(&path, damaged).unwrap();
    assert_eq!(cache::load(&path).err().map(|error| error.kind()), Some(std::io::ErrorKind::InvalidData));
}
