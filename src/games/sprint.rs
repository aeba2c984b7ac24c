//! Sprint, a mode that exists only in tests: five turns of Swap against the clock.
//!
//! It is added as a real mode would be, so every test that walks the list of variants proves that this is all it takes.

use super::swap::{self, Pair, SwapGame};
use super::variant::{Deals, Preset};
use super::{Clock, Dimension, Figure, Measure, Variant};
use crate::engine::{Board, Events, FullColumn, Invalid, Mode, Points, Refusal, Report, Rules, Setup, Status};

const TURNS: u32 = 5;
const BOARD: Preset = Preset::board(6, 6).types(5).medals(5, 10, 20);

pub static SPRINT: Variant = Variant {
    mode: Mode::Sprint,
    about: Some("Sprint is five turns against the clock"),
    tagline: "Five quick turns",
    pitch: "Five turns, as fast as you can.",
    help: "# Five turns\nScore all you can.",
    code_letters: &[('Z', FullColumn::End)],
    parameters: &[Dimension::Rows, Dimension::Cols, Dimension::Types],
    deals: Deals::Random { easy: BOARD.types(4), normal: BOARD, hard: BOARD.types(6) },
    measure: Measure::HighestScore,
    figures: &[Figure::Score, Figure::Time],
    clock: Clock::Raced,
    ..swap::CLASSIC
};

#[derive(Clone, Debug, PartialEq)]
pub struct Sprint(pub SwapGame);

impl Rules for Sprint {
    type Move = Pair;

    fn deal(setup: &Setup, events: &mut Events) -> Result<Self, Invalid> {
        Variant::check(setup, &[&SPRINT])?;
        SwapGame::deal(&Setup { mode: Mode::Classic, target: 1_000_000, ..setup.clone() }, events).map(Self)
    }

    fn play(&mut self, pair: Pair, events: &mut Events) -> Result<Report, Refusal> {
        self.0.play(pair, events)
    }

    fn moves(&self) -> Vec<Pair> {
        self.0.moves()
    }

    fn board(&self) -> &Board {
        self.0.board()
    }

    fn score(&self) -> Points {
        self.0.score()
    }

    fn turns(&self) -> u32 {
        self.0.turns()
    }

    fn status(&self) -> Status {
        if self.turns() < TURNS { Status::Playing } else { Status::Over }
    }

    fn verdict(&self) -> String {
        "The sprint is over.".into()
    }

    fn describe(&self, pair: Pair) -> String {
        self.0.describe(pair)
    }

    fn log(number: usize, pair: Pair, report: Report) -> Vec<String> {
        SwapGame::log(number, pair, report)
    }
}
