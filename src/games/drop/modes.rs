//! What Drop and its modes are, to the rest of the program.

use std::sync::LazyLock;

use crate::engine::{FullColumn, Game, Mode};
use crate::games::Dimension::{Cols, Opponent, Rows, Types};
use crate::games::lessons::{self, Lesson};
use crate::games::puzzles::{self, Puzzle};
use crate::games::variant::{Deals, GameInfo, Preset, Script, TileTypes};
use crate::games::{Alphabet, Clock, Figure, Hints, Measure, Variant};

static LESSONS: LazyLock<Vec<Lesson>> =
    LazyLock::new(|| lessons::parse("lessons/drop.toml", include_str!("../../../assets/lessons/drop.toml")));

pub static INFO: GameInfo = GameInfo {
    game: Game::Drop,
    about: "Drop letters into columns; three in a line vanish",
    example: "--board '..../A.../AB.C' --tiles EFCA",
    shortest_side: 1,
    square: false,
    types: Some(TileTypes {
        range: 1..=26,
        noun: "letter",
        why_not_fewer: None,
        given: "The first tiles to come, such as EFCA",
    }),
    alphabet: Alphabet::Letters,
    turn: "drop",
    race_unit: "point",
    takes_scrambles: false,
    showcase: Script { board: "CED./DBB./BAA.", tiles: "AFBAC", moves: &["4", "4", "2", "4", "3"] },
    lessons: &LESSONS,
    read_board: |text| Alphabet::Letters.read_settled_board(text),
};

pub static CLASSIC: Variant = Variant {
    info: &INFO,
    mode: Mode::Classic,
    about: None,
    tagline: "Play till it is full",
    pitch: "Drop letters into columns. Three in a line vanish. Last as long as you can.",
    help: include_str!("../../../assets/help/drop-classic.txt"),
    code_letters: &[('D', FullColumn::End), ('E', FullColumn::Refuse)],
    parameters: &[Rows, Cols, Types],
    deals: Deals::Random {
        easy: Preset::board(8, 6).types(7).medals(50, 150, 500),
        normal: Preset::board(7, 5).types(7).medals(40, 80, 330),
        hard: Preset::board(5, 4).types(6).medals(8, 15, 18),
    },
    measure: Measure::HighestScore,
    figures: &[Figure::Score, Figure::Turn],
    clock: Clock::Relaxed,
    hints: Hints::BestMove,
    daily_digit: None,
};

pub static MARATHON: Variant = Variant {
    mode: Mode::Marathon,
    about: Some("In Marathon, rows rise from below"),
    tagline: "Rows rise from below",
    pitch: "Rows rise from below, ever faster. Clear now, or build a chain for far more.",
    help: include_str!("../../../assets/help/drop-marathon.txt"),
    code_letters: &[('M', FullColumn::End), ('N', FullColumn::Refuse)],
    deals: Deals::Random {
        easy: Preset::board(9, 6).types(3).medals(500, 950, 1600),
        normal: Preset::board(8, 6).types(4).medals(330, 650, 1000),
        hard: Preset::board(7, 5).types(5).medals(170, 330, 420),
    },
    daily_digit: Some(0),
    ..CLASSIC
};

pub static VERSUS: Variant = Variant {
    mode: Mode::Versus,
    about: Some("Versus is a match against a bot or a friend"),
    tagline: "Chains send stones",
    pitch: "Chains send stones to the other board. Your own lines cancel theirs. The first to overflow loses.",
    help: include_str!("../../../assets/help/drop-versus.txt"),
    code_letters: &[('V', FullColumn::End)],
    parameters: &[Rows, Cols, Types, Opponent],
    deals: Deals::Standard(Preset::board(8, 6).types(4)),
    measure: Measure::FewestTurns,
    ..CLASSIC
};

static PUZZLE_LIST: LazyLock<Vec<Puzzle>> =
    LazyLock::new(|| puzzles::parse("puzzles/drop.toml", include_str!("../../../assets/puzzles/drop.toml")));

pub static PUZZLES: Variant = Variant {
    mode: Mode::Puzzle,
    tagline: "Clear the whole board",
    pitch: "Clear the whole board with the tiles you are given.",
    help: include_str!("../../../assets/help/drop-puzzle.txt"),
    code_letters: &[('P', FullColumn::Refuse)],
    deals: Deals::Puzzles(&PUZZLE_LIST),
    measure: Measure::FewestTurns,
    ..CLASSIC
};
