use crate::engine::{Board, Direction, Pos, Rng, Rules, Seed, Size, Status};
use crate::games::slide::position::{count_misplaced, shuffled};
use crate::games::slide::*;
use crate::games::testing::play;
use crate::games::{GameState, log_lines};

/// The textbook test, by inversions, as a second opinion.
fn has_even_inversions(board: &Board) -> bool {
    let kinds: Vec<u16> = board.tiles().map(|(_, tile)| tile.kind()).collect();
    let inversions: usize =
        (0..kinds.len()).map(|at| kinds[at..].iter().filter(|&&later| later < kinds[at]).count()).sum();
    let rows_below_gap = usize::from(board.size().rows - 1 - gap(board).row);
    (inversions + if board.size().cols.is_multiple_of(2) { rows_below_gap } else { 0 }).is_multiple_of(2)
}

#[test]
fn every_shuffle_is_solvable_and_not_the_goal() {
    let mut rng = Rng::new(Seed(0));
    for size in (3..=24).flat_map(|rows| (3..=24).map(move |cols| Size::new(rows, cols))) {
        let board = shuffled(size, &mut rng);
        assert!(has_even_inversions(&board) && count_misplaced(&board) > 0, "{size}");
    }
}

#[test]
fn every_tile_is_as_likely_on_every_cell() {
    let (mut rng, mut counts) = (Rng::new(Seed(0)), [[0; 9]; 9]);
    for _ in 0..18_000 {
        let board = shuffled(Size::new(3, 3), &mut rng);
        board.size().positions().for_each(|pos| counts[board.size().index(pos)][usize::from(board.kind(pos))] += 1);
    }
    assert!(counts.iter().flatten().all(|count| (1850..2150).contains(count)), "{counts:?}");
}

#[test]
fn a_push_counts_and_logs_each_tile() {
    let mut game = SlideGame::at(read_board("1 2 3/4 5 6/0 7 8").unwrap());
    assert_eq!(game.after(Direction::Right.into()), None);
    let push = game.push_from(Pos::new(2, 2)).unwrap();
    assert_eq!(
        log_lines(&GameState::Slide(game.clone()), 1, push.into(), game.after(push).unwrap().1),
        ["[3][1] - LEFT", "[3][2] - LEFT"]
    );
    play(&mut game, "L2");
    assert_eq!((game.status(), &*game.verdict()), (Status::Won, "Solved in 2 moves!"));
}

#[test]
fn runs_of_moves_are_counted() {
    let moves: Vec<Direction> =
        read_pushes("ULD2RU3").unwrap().iter().flat_map(|push| vec![push.direction; push.tiles.into()]).collect();
    assert_eq!((moves.len(), &*write_moves(&moves)), (8, "ULD2RU3"));
}
