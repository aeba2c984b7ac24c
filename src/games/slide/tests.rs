//! The rules of Slide, and the many ways in which its boards are written.

use proptest::prelude::*;

use super::position::{count_misplaced, shuffled};
use super::*;
use crate::engine::{Board, Direction, Pos, Rng, Rules, Seed, Size, Status, Tile};
use crate::games::testing::{play, seeded};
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
    let mut rng = Rng::new(Seed(0));
    let mut counts = [[0; 9]; 9];
    for _ in 0..18_000 {
        let board = shuffled(Size::new(3, 3), &mut rng);
        for pos in board.size().positions() {
            counts[board.size().index(pos)][usize::from(board.kind(pos))] += 1;
        }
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

/// What comes before a board, between its cells, between its rows and after it.
const FORMS: [[&str; 4]; 20] = [
    ["", " ", "/", ""],
    ["", ",", " / ", ""],
    ["", " ", "\n", "\n"],
    ["  ", "\t", "\r\n  ", ""],
    ["", ";", "\n", ""],
    ["", " ", ", ", ""],
    ["[", " ", "; ", "]"],
    ["[[", ",", "],[", "]]"],
    ["[\n  [", ", ", "],\n  [", "]\n]"],
    ["[\n [\n  ", ",\n  ", "\n ],\n [\n  ", "\n ]\n]"],
    ["((", ", ", "), (", "))"],
    ["{{", ", ", "},\n {", "}}"],
    ["| ", " | ", " |\n| ", " |"],
    ["[", "] [", "]\n[", "]"],
    ["+--+--+\n|", "|", "|\n+--+--+\n|", "|\n+--+--+"],
    ["┌──┬──┐\n│", "│", "│\n├──┼──┤\n│", "│\n└──┴──┘"],
    ["Scramble: ", " ", "/", ""],
    ["```text\n", " ", "\n", "\n```"],
    ["`", " ", "/", "`"],
    ["\"", " ", "/", "\"\t57"],
];

fn print(board: &Board, [before, cells, rows, after]: [&str; 4], gap: &str) -> String {
    let cell = |cell: &Option<Tile>| cell.map_or(gap.into(), |tile| tile.kind().to_string());
    let lines: Vec<String> = board.rows().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(cells)).collect();
    format!("{before}{}{after}", lines.join(rows))
}

fn split(text: &str) -> Vec<Result<Board, String>> {
    let mut splitter = Splitter::default();
    let mut boards: Vec<_> = text.lines().flat_map(|line| splitter.push(line)).collect();
    boards.extend(splitter.finish());
    boards
        .iter()
        .map(|board| read_board(&board.text).map_err(|cause| format!("{}: {cause}", board.first_line)))
        .collect()
}

/// Returns the goal with the gap walked up and left, so that its first rows look like a smaller board.
fn deceptive(size: Size, ups: u8, lefts: u8) -> Board {
    let mut game = SlideGame::at(Board::from_kinds(size, 1..size.cells() as u16));
    for (direction, count) in [(Direction::Down, ups), (Direction::Right, lefts)] {
        for _ in 0..count {
            if let Some((next, _)) = game.after(direction.into()) {
                game = next;
            }
        }
    }
    game.board().clone()
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn every_shape_in_every_form_reads_back(seed in any::<u64>()) {
        let mut rng = Rng::new(Seed(seed));
        for size in (3..=24).flat_map(|rows| (3..=24).map(move |cols| Size::new(rows, cols))) {
            let is_shuffled = rng.below(2) == 0;
            let board = if is_shuffled { shuffled(size, &mut rng) } else { deceptive(size, rng.below(30) as u8, 1) };
            let gap = rng.pick(&["0", "_", "x", "-", ".", "*", "__"]).unwrap();
            for form in FORMS {
                let text = print(&board, form, gap);
                prop_assert_eq!(read_board(&text), Ok(board.clone()), "{}", text);
            }
            let text = print(&board, rng.pick(&FORMS).unwrap(), gap);
            let between = rng.pick(&["\n", "\n\n", "\n# next\n"]).unwrap();
            prop_assert_eq!(split(&[&*text; 2].join(between)), vec![Ok(board); 2], "{}", text);
        }
    }
}

#[test]
fn the_smallest_board_has_forms_of_its_own() {
    let forms = [
        "123456708",
        "123/456/7.8",
        "(1, 2, 3, 4, 5, 6, 7, 0, 8)",
        "3x3:1,2,3,4,5,6,7,0,8",
        "3\n1 2 3\n4 5 6\n7 0 8",
        "3 3\n1 2 3\n4 5 6\n7 0 8 # the gap",
        "3\n1 2 3 4 5 6 7 0 8",
        "[1] [2] [3]\n[4] [5] [6]\n[7] [ ] [8]",
        "1 2 3 4 5 6 7 0 8\t1",
        "1 2 3 4 5 6 7 0\t8",
        "1, 2 3 4 5 6 7 0 8",
        "123\n456\n708",
        "\u{feff} 1 2 3\r\n4 5 6\r\n7\t0 8\r\n",
    ];
    let board = read_board("1 2 3/4 5 6/7 0 8").unwrap();
    for text in forms {
        assert_eq!(read_board(text), Ok(board.clone()), "{text}");
        assert_eq!(split(&[text; 2].join("\n\n")), vec![Ok(board.clone()); 2], "{text}");
    }
    // A Fifteen game ID gives the width first.
    assert_eq!(read_board("4x3:1,2,3,4,5,6,7,8,9,10,0,11").unwrap().size(), Size::new(3, 4));
}

#[test]
fn the_top_of_a_board_is_never_taken_for_a_smaller_one() {
    let tall = "1 2 3\n4 5 6\n7 0 8\n9 10 11";
    let rows: Vec<String> = (1..3).map(|row| (9 * row..9 * row + 9).map(|n| format!("{n} ")).collect()).collect();
    let wide = format!("1 2 3 4 5 6 7 0 8\n{}", rows.join("\n"));
    for text in [tall, &wide, "1 2 3\n4 5 6\n7 0 8\n9 10"] {
        assert_eq!(split(text), [read_board(text).map_err(|cause| format!("1: {cause}"))]);
    }
}

#[test]
fn a_refusal_names_the_true_cause() {
    let cases = [
        ("[[1,2,3,4],[5,6],[7,0,8]]", "ragged: row 2 has 2 cells"),
        ("1 2/3 4 5/6 7 0 8", "ragged"),
        ("5 1 2 3 4 5 6 7 0 8", "one too many for a 3×3 board"),
        ("4x4#123", "a random seed of Fifteen"),
        ("4\n1 2 3\n4 5 6\n7 0 8", "gives the size as 4"),
        ("1 2 3 4 5 6 7 8", "leave out the gap"),
        ("1 2 3\n4 five 6\n7 0 8", "'five' is not a tile"),
        ("1 2 3/4 5 6/7 -1 8", "'-1' is not a tile"),
        ("1 2 3/4 _ 6/7 0 8", "0 is repeated"),
        ("1 2 3\n4 5 6\n7   8", "no cell is the gap"),
        ("1,2,3,,\n4,5,6,,\n7,,8,,", "no cell is the gap"),
        ("D2 R U L", "is a run of moves"),
        ("1 2 3/8 0 4/7 6 5", "the only goal here is the numbers in order, row by row, and no spiral"),
    ];
    for (text, cause) in cases {
        assert!(read_board(text).unwrap_err().0.contains(cause), "{text}: {:?}", read_board(text));
        assert!(matches!(&split(text)[..], [Err(said)] if said.contains(cause)), "{text}: {:?}", split(text));
    }
    let instances = split("1 1 2 3 4 5 6 7 0 8\n2 1 2 3 4 5 6 0 7 8\nnonsense\n123456708");
    assert_eq!(instances.iter().map(Result::is_ok).collect::<Vec<_>>(), [false, false, false, true]);
}

#[test]
fn a_board_for_the_other_goal_is_pointed_to_it() {
    let text = "1 0 2 3/4 5 6 7/8 9 10 11/12 13 14 15";
    assert!(GapGoal::GapLast.read(text).unwrap_err().0.contains("--goal gap-first"));
    assert_eq!(GapGoal::GapFirst.read(text), read_board("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15"));
    let spiral = GapGoal::GapLast.read("1 2 3/8 0 4/7 6 5").unwrap_err().0;
    assert!(spiral.contains("with the gap last or first, and no spiral") && !spiral.contains("--goal"), "{spiral}");
}

#[test]
fn whole_numbers_may_have_a_decimal_point() {
    let board = read_board("123/456/7.8").unwrap();
    for text in ["[[1. 2. 3.]\n [4. 5. 6.]\n [7. 0. 8.]]", "1.0,2.0,3.0\n4.0,5.0,6.0\n7.0,0.0,8.0"] {
        assert_eq!(read_board(text).unwrap(), board);
        assert!(matches!(&split(text)[..], [Ok(_)]), "{text}");
    }
    assert!(read_board("1.5 2.0 3.0/4.0 5.0 6.0/7.0 0.0 8.0").unwrap_err().0.contains("'1.5' is not a tile"));
}

#[test]
fn an_empty_cell_is_the_gap_wherever_it_is() {
    let forms = [
        ["", ",", "\n", ""],
        ["", ";", "\r\n", "\r\n"],
        ["", "\t", "\n", "\n"],
        ["", ",", "/", ""],
        ["", ",", "\n", "\n,,\n,,"],
        ["| ", " | ", " |\n| ", " |"],
        ["|  |  |  |\n|:-:|:-:|:-:|\n|", "|", "|\n|", "|"],
        ["+--+--+\n| ", " | ", " |\n+--+--+\n| ", " |\n+--+--+"],
    ];
    for size in [Size::new(3, 3), Size::new(4, 3), Size::new(3, 4)] {
        for Pos { row, col } in size.positions() {
            let board = deceptive(size, row, col);
            for form in forms {
                let text = print(&board, form, "");
                assert_eq!(read_board(&text), Ok(board.clone()), "{text}");
                assert_eq!(split(&[&*text; 2].join("\n")), vec![Ok(board.clone()); 2], "{text}");
            }
        }
    }
    for text in ["1,2,3,4,5,6,7,,8", "1.0,2.0,3.0\n4.0,5.0,6.0\n7.0,,8.0", "|1|2|3|\n|-|-|-|\n|4|5|6|\n|7||8|"] {
        assert_eq!(split(text), [Ok(read_board("123456708").unwrap())], "{text}");
    }
}

#[test]
fn a_size_before_a_flat_list_gives_the_rows_first() {
    let text = "3 4\n1 2 3 4 5 6 7 8 9 10 0 11";
    assert_eq!(split(&[text; 2].join("\n")), vec![Ok(read_board("1 2 3 4/5 6 7 8/9 10 0 11").unwrap()); 2]);
}
