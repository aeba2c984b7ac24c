//! What Slide and its modes are, to the rest of the program.

use std::sync::LazyLock;

use super::read_board;
use crate::engine::{FullColumn, Game, Mode};
use crate::games::Dimension::{Cols, Count, Rows};
use crate::games::lessons::{self, Lesson};
use crate::games::puzzles::{self, Puzzle};
use crate::games::variant::{Deals, GameInfo, Preset, Script};
use crate::games::{Alphabet, Clock, Figure, Hints, Measure, Variant};

static LESSONS: LazyLock<Vec<Lesson>> =
    LazyLock::new(|| lessons::parse("lessons/slide.toml", include_str!("../../../assets/lessons/slide.toml")));

pub static INFO: GameInfo = GameInfo {
    game: Game::Slide,
    about: "Slide the numbers into order",
    example: "--board '1 2 3/4 5 6/7 0 8'",
    shortest_side: 3,
    square: true,
    types: None,
    alphabet: Alphabet::Numbers,
    turn: "move",
    race_unit: "tile",
    takes_scrambles: true,
    showcase: Script { board: "0 1 3/4 2 6/7 5 8", tiles: "", moves: &["L", "U", "U", "L"] },
    lessons: &LESSONS,
    read_board,
};

pub static CLASSIC: Variant = Variant {
    info: &INFO,
    mode: Mode::Classic,
    about: None,
    tagline: "Put numbers in order",
    pitch: "Slide the tiles into order, with the gap last. Every shuffle can be solved.",
    help: include_str!("../../../assets/help/slide-classic.txt"),
    code_letters: &[('S', FullColumn::End)],
    parameters: &[Rows, Cols],
    deals: Deals::Random {
        easy: Preset::board(3, 3).medals(88, 55, 38),
        normal: Preset::board(4, 4).medals(210, 130, 90),
        hard: Preset::board(5, 5).medals(440, 280, 195),
    },
    measure: Measure::FewestTurns,
    figures: &[Figure::Moves, Figure::Time],
    clock: Clock::Raced,
    hints: Hints::BestMoveOrMethod,
    daily_digit: Some(2),
};

pub static RELAY: Variant = Variant {
    mode: Mode::Relay,
    about: Some("Relay is every square from the size down to 3x3"),
    tagline: "Ever smaller squares",
    pitch: "Solve every square from this one down to 3×3, on one clock.",
    help: include_str!("../../../assets/help/slide-relay.txt"),
    code_letters: &[('Y', FullColumn::End)],
    parameters: &[],
    deals: Deals::Standard(Preset::board(5, 5)),
    daily_digit: None,
    ..CLASSIC
};

pub static SERIES: Variant = Variant {
    mode: Mode::Series,
    about: Some("Series is several boards of one size"),
    tagline: "One after another",
    pitch: "Solve several boards of one size, on one clock.",
    help: include_str!("../../../assets/help/slide-series.txt"),
    code_letters: &[('T', FullColumn::End)],
    parameters: &[Rows, Cols, Count],
    deals: Deals::Standard(Preset::board(4, 4).count(5)),
    ..RELAY
};

pub static BLIND: Variant = Variant {
    mode: Mode::Blind,
    about: Some("In Blind the tiles hide at the first move"),
    tagline: "Solve it from memory",
    pitch: "Study the board: the tiles hide at your first move. Say when you think that it is solved.",
    help: include_str!("../../../assets/help/slide-blind.txt"),
    code_letters: &[('B', FullColumn::End)],
    deals: Deals::Standard(Preset::board(3, 3)),
    hints: Hints::Withheld("Blind has no hints: they would give the position away."),
    daily_digit: None,
    ..CLASSIC
};

static PUZZLE_LIST: LazyLock<Vec<Puzzle>> =
    LazyLock::new(|| puzzles::parse("puzzles/slide.toml", include_str!("../../../assets/puzzles/slide.toml")));

pub static PUZZLES: Variant = Variant {
    mode: Mode::Puzzle,
    tagline: "Find the shortest way",
    pitch: "Put the tiles in order in par: the fewest moves that can do it.",
    help: include_str!("../../../assets/help/slide-puzzle.txt"),
    code_letters: &[('R', FullColumn::End)],
    deals: Deals::Puzzles(&PUZZLE_LIST),
    daily_digit: None,
    ..CLASSIC
};
