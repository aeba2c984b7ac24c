//! What Swap and its modes are, to the rest of the program.

use std::sync::LazyLock;

use crate::engine::{FullColumn, Game, Mode};
use crate::games::Dimension::{Cols, Rows, Target, Types};
use crate::games::lessons::{self, Lesson};
use crate::games::puzzles::{self, Puzzle};
use crate::games::variant::{Deals, GameInfo, Preset, Script, TileTypes};
use crate::games::{Alphabet, Clock, Figure, Hints, Measure, Variant};

static LESSONS: LazyLock<Vec<Lesson>> =
    LazyLock::new(|| lessons::parse("lessons/swap.toml", include_str!("../../../assets/lessons/swap.toml")));

pub static INFO: GameInfo = GameInfo {
    game: Game::Swap,
    about: "Swap neighbouring numbers to match three",
    example: "--board 113/321/232 --tiles 221",
    shortest_side: 3,
    square: false,
    types: Some(TileTypes {
        range: 3..=9,
        noun: "number",
        why_not_fewer: Some("with two types the cascades on a large board never end"),
        given: "The first new tiles, such as 221",
    }),
    alphabet: Alphabet::Digits,
    turn: "turn",
    race_unit: "point",
    takes_scrambles: false,
    showcase: Script { board: "3452/2613/1145", tiles: "614125", moves: &["3,2 d", "2,2 r"] },
    lessons: &LESSONS,
    read_board: |text| Alphabet::Digits.read_settled_board(text),
};

pub static CLASSIC: Variant = Variant {
    info: &INFO,
    mode: Mode::Classic,
    about: None,
    tagline: "Race to the target",
    pitch: "Swap neighbours to line up three. Reach the target in as few turns as you can.",
    help: include_str!("../../../assets/help/swap-classic.txt"),
    code_letters: &[('W', FullColumn::End)],
    parameters: &[Rows, Cols, Types, Target],
    deals: Deals::Random {
        easy: Preset::board(6, 6).types(5).target(10).medals(4, 3, 2),
        normal: Preset::board(8, 8).types(6).target(10).medals(5, 3, 2),
        hard: Preset::board(7, 7).types(7).target(30).medals(18, 12, 7),
    },
    measure: Measure::FewestTurns,
    figures: &[Figure::Score, Figure::Turn],
    clock: Clock::Relaxed,
    hints: Hints::BestMove,
    daily_digit: None,
};

pub static ARCADE: Variant = Variant {
    mode: Mode::Arcade,
    about: Some("Arcade is thirty moves with special tiles"),
    tagline: "30 moves, big blasts",
    pitch: "Thirty moves for the highest score. Long lines leave special tiles: combine them.",
    help: include_str!("../../../assets/help/swap-arcade.txt"),
    code_letters: &[('A', FullColumn::End)],
    parameters: &[Rows, Cols, Types],
    deals: Deals::Random {
        easy: Preset::board(8, 8).types(5).medals(7000, 11_700, 15_000),
        normal: Preset::board(8, 8).types(6).medals(2700, 4300, 7000),
        hard: Preset::board(8, 8).types(7).medals(1400, 2000, 3700),
    },
    measure: Measure::HighestScore,
    daily_digit: Some(1),
    ..CLASSIC
};

pub static JOURNEY: Variant = Variant {
    mode: Mode::Journey,
    tagline: "Sixty levels to pass",
    pitch: "Swap neighbours to line up three. Meet the goals before the moves run out.",
    help: include_str!("../../../assets/help/swap-journey.txt"),
    code_letters: &[('J', FullColumn::End)],
    parameters: &[],
    deals: Deals::Levels,
    daily_digit: None,
    ..ARCADE
};

static PUZZLE_LIST: LazyLock<Vec<Puzzle>> =
    LazyLock::new(|| puzzles::parse("puzzles/swap.toml", include_str!("../../../assets/puzzles/swap.toml")));

pub static PUZZLES: Variant = Variant {
    mode: Mode::Puzzle,
    tagline: "Clear it, no refills",
    pitch: "Clear the whole board. Every swap must make a line, and nothing refills.",
    help: include_str!("../../../assets/help/swap-puzzle.txt"),
    code_letters: &[('Q', FullColumn::End)],
    parameters: &[Rows, Cols, Types],
    deals: Deals::Puzzles(&PUZZLE_LIST),
    ..CLASSIC
};
