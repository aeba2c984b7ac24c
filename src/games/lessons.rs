//! Lessons: an idea each, with exercises that need it.

use std::sync::OnceLock;

use serde::Deserialize;

use crate::engine::text::{capitalised, listed};
use crate::engine::{Game, Points, Power, Report, Rules, Status, Tile};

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
}

/// What solves an exercise.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ExerciseAim {
    /// So many in all.
    Points(Points),
    /// One cascade of so many steps.
    Chain(u32),
    Make(Power),
    /// The game is not over after the last move.
    Survive,
    /// These numbers lie where they belong.
    Home(Vec<u16>),
    Solve,
}

impl ExerciseAim {
    /// Whether it is met by a move that has led to `game`.
    pub fn is_met(&self, game: &impl Rules, report: Report, is_last: bool) -> bool {
        match *self {
            Self::Home(ref tiles) => {
                tiles.iter().all(|&tile| game.board().cells()[usize::from(tile) - 1] == Some(Tile::new(tile)))
            }
            Self::Solve => game.status() == Status::Won,
            Self::Points(points) => game.score() >= points,
            Self::Chain(steps) => report.chain >= steps,
            Self::Make(power) => game.board().tiles().any(|(_, tile)| tile.power() == Some(power)),
            Self::Survive => is_last && game.status() == Status::Playing,
        }
    }

    /// As an order, such as `Make a chain of 2`.
    pub fn task(&self) -> String {
        match self {
            Self::Home(tiles) => format!("Put {} in place", listed(tiles.iter().map(u16::to_string).collect())),
            Self::Solve => "Solve the board".into(),
            Self::Points(points) => format!("Score {points} points"),
            Self::Chain(1) => "Make a line".into(),
            Self::Chain(steps) => format!("Make a chain of {steps}"),
            Self::Make(power) => format!("Make a {}", capitalised(power.name())),
            Self::Survive => "Survive the rise".into(),
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    pub board: String,
    /// In Drop: the tiles to come, and the drops until a row rises.
    #[serde(default)]
    pub tiles: String,
    pub rise_in: Option<u32>,
    pub aim: ExerciseAim,
    /// The most that it may take. Without a limit it cannot be missed, and the coach guides every move.
    pub moves: Option<u32>,
    /// What to say after a try that failed, and after one that did not.
    #[serde(default)]
    pub clue: String,
    pub moral: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub name: String,
    pub idea: Option<Idea>,
    pub text: String,
    #[serde(rename = "exercise")]
    pub exercises: Vec<Exercise>,
}

/// A file of lessons, parsed on first use.
pub struct Course {
    text: &'static str,
    parsed: OnceLock<Vec<Lesson>>,
}

impl Course {
    pub const fn new(text: &'static str) -> Self {
        Self { text, parsed: OnceLock::new() }
    }

    pub fn lessons(&self) -> &[Lesson] {
        #[derive(Deserialize)]
        struct File {
            lesson: Vec<Lesson>,
        }
        self.parsed.get_or_init(|| toml::from_str(self.text).map_or(Vec::new(), |file: File| file.lesson))
    }
}

/// A lesson, with its game and its number there, counted from 1.
#[derive(Clone, Copy, Debug)]
pub struct NumberedLesson {
    pub game: Game,
    pub number: u16,
    pub lesson: &'static Lesson,
}
