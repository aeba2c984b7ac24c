//! The built-in lessons, by game and number. Each teaches one idea, with exercises that need it.
//!
//! `assets/lessons/GAME.toml` has a `[[lesson]]` table for each [`Lesson`], and a `[[lesson.exercise]]` for each
//! [`Exercise`]. A test checks that one with a limit cannot be done in fewer moves, and seldom by chance.

use serde::Deserialize;

use super::{info, variants};
use crate::engine::text::{capitalised, listed};
use crate::engine::{Game, Invalid, Points, Power, Report, Rules, Status, Tile, invalid};

/// Something that a lesson teaches, and that a move can miss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Idea {
    Line,
    Pair,
    Chain,
    Stairs,
    SetUp,
    OpenTrigger,
    Patience,
    Low,
    Blast,
    Cross,
    Prism,
    Combination,
    Goal,
    RowStart,
    LastTwo,
    Column,
    LastSix,
    WholeBoard,
}

/// What solves an exercise. A file writes it as `{ chain = 2 }`, `{ make = "blast" }` or `"survive"`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ExerciseAim {
    /// Score this many points in all.
    Points(Points),
    /// Make one cascade of this many steps.
    Chain(u32),
    Make(Power),
    /// Leave no tile of this number.
    Remove(u16),
    /// Still be in the game after the last move.
    Survive,
    /// Put these numbers where they belong.
    Home(Vec<u16>),
    Solve,
}

impl ExerciseAim {
    /// Returns whether the aim is met by the move that led to `game`.
    pub fn is_met(&self, game: &impl Rules, report: Report, is_last: bool) -> bool {
        match *self {
            Self::Home(ref tiles) => {
                tiles.iter().all(|&tile| game.board().cells()[usize::from(tile) - 1] == Some(Tile::new(tile)))
            }
            Self::Solve => game.status() == Status::Won,
            Self::Points(points) => game.score() >= points,
            Self::Chain(steps) => report.chain >= steps,
            Self::Make(power) => game.board().tiles().any(|(_, tile)| tile.power() == Some(power)),
            Self::Remove(number) => game.board().tiles().all(|(_, tile)| tile.kind() != number),
            Self::Survive => is_last && game.status() == Status::Playing,
        }
    }

    /// Words the aim as an order, such as `Make a chain of 2`.
    pub fn task(&self) -> String {
        match self {
            Self::Home(tiles) => format!("Put {} in place", listed(tiles.iter().map(u16::to_string).collect())),
            Self::Solve => "Solve the board".into(),
            Self::Points(points) => format!("Score {points} points"),
            Self::Chain(1) => "Make a line".into(),
            Self::Chain(steps) => format!("Make a chain of {steps}"),
            Self::Make(power) => format!("Make a {}", capitalised(power.name())),
            Self::Remove(number) => format!("Clear every {number}"),
            Self::Survive => "Survive the rise".into(),
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    /// Drop has the rules of Marathon here. Swap has spaces between its tiles, which can be special: `2#`, `2+`, `@`.
    /// In Slide the gap and the missing tiles are shuffled over the `?` cells.
    pub board: String,
    /// The tiles to come, in Drop.
    #[serde(default)]
    pub tiles: String,
    /// The drops until a row rises, in Drop.
    pub rise_in: Option<u32>,
    pub aim: ExerciseAim,
    /// The most moves allowed. Without a limit the exercise cannot be failed, and the coach guides every move.
    pub moves: Option<u32>,
    /// What to say after a try that failed, or as a hint, without its full stop.
    #[serde(default)]
    pub clue: String,
    /// What to say after a try that succeeded.
    pub moral: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub name: String,
    /// A review finds the lesson by this.
    pub idea: Option<Idea>,
    pub text: String,
    #[serde(rename = "exercise")]
    pub exercises: Vec<Exercise>,
}

/// Parses a built-in file of lessons.
///
/// Panics if the file is malformed, which is a bug: the tests read every one.
pub(super) fn parse(file_name: &str, text: &str) -> Vec<Lesson> {
    #[derive(Deserialize)]
    struct LessonFile {
        lesson: Vec<Lesson>,
    }
    let file: LessonFile = toml::from_str(text).unwrap_or_else(|error| panic!("{file_name}: {error}"));
    file.lesson
}

/// A lesson, with its game and its number there, counted from 1.
#[derive(Clone, Copy, Debug)]
pub struct NumberedLesson {
    pub game: Game,
    pub number: u16,
    pub lesson: &'static Lesson,
}

pub fn of_game(game: Game) -> impl Iterator<Item = NumberedLesson> {
    (1..).zip(info(game).lessons.iter()).map(move |(number, lesson)| NumberedLesson { game, number, lesson })
}

pub fn all() -> impl Iterator<Item = NumberedLesson> {
    variants::games().flat_map(of_game)
}

pub fn get(game: Game, number: u16) -> Result<NumberedLesson, Invalid> {
    let missing = || invalid!("{} has no lesson {number}: choose from 1 to {}", game.title(), of_game(game).count());
    of_game(game).find(|lesson| lesson.number == number).ok_or_else(missing)
}

/// Returns the lesson of `game` that teaches `idea`.
pub fn teaching(game: Game, idea: Idea) -> Option<NumberedLesson> {
    of_game(game).find(|numbered| numbered.lesson.idea == Some(idea))
}
