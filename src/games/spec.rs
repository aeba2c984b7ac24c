//! The facts about each game that menus, flags and settings share: ranges, presets and how results compare.

use super::{Alphabet, drop, slide, swap};
use crate::engine::text::{counted, quoted};
use crate::engine::{Board, Game, Invalid, Mode, Points, Setup, Size, invalid};
use std::ops::RangeInclusive;

pub const PRESET_NAMES: [&str; 3] = ["Easy", "Normal", "Hard"];

/// What makes one result better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    HighestScore,
    FewestTurns,
}

/// Rows, columns, types and target.
pub type Preset = (u8, u8, u8, Points);

pub struct ModeSpec {
    pub mode: Mode,
    /// One line on how to play.
    pub pitch: &'static str,
    pub measure: Measure,
    /// Easy, normal and hard. Normal is the default.
    pub presets: [Preset; 3],
}

pub struct Spec {
    pub game: Game,
    pub shortest_side: u8,
    /// The board is usually square, and chosen by one number.
    pub square: bool,
    pub types: Option<RangeInclusive<u8>>,
    /// Why fewer types are refused, where that is not obvious.
    pub why_not_fewer_types: &'static str,
    /// The dealt modes, Classic first. The last is the daily one.
    pub modes: &'static [ModeSpec],
    pub puzzle_pitch: &'static str,
    pub alphabet: Alphabet,
    /// What a turn is called.
    pub turn: &'static str,
    pub timed: bool,
    pub read_board: fn(&str) -> Result<Board, Invalid>,
}

pub fn spec(game: Game) -> &'static Spec {
    match game {
        Game::Drop => &drop::SPEC,
        Game::Swap => &swap::SPEC,
        Game::Slide => &slide::SPEC,
    }
}

/// The built-in default of a mode.
pub fn standard(game: Game, mode: Mode) -> Setup {
    spec(game).preset(mode, 1)
}

impl Spec {
    fn mode(&self, mode: Mode) -> Option<&'static ModeSpec> {
        self.modes.iter().find(|spec| spec.mode == mode)
    }

    pub fn pitch(&self, mode: Mode) -> &'static str {
        self.mode(mode).map_or(self.puzzle_pitch, |spec| spec.pitch)
    }

    pub fn measure(&self, mode: Mode) -> Measure {
        self.mode(mode).map_or(Measure::FewestTurns, |spec| spec.measure)
    }

    /// The preset at `level` of [`PRESET_NAMES`]. A mode that the game lacks gives Classic.
    pub fn preset(&self, mode: Mode, level: usize) -> Setup {
        let spec = self.mode(mode).unwrap_or(&self.modes[0]);
        let (rows, cols, types, target) = spec.presets[level];
        Setup::new(self.game, spec.mode, Size::new(rows, cols), types, target)
    }

    /// Such as `61 points in 90 drops`.
    pub fn standing(&self, score: Points, turns: u32) -> String {
        format!("{} in {}", counted(score, "point"), counted(turns, self.turn))
    }

    /// Checks the parameters of a setup, and reads its board if it has one.
    pub(super) fn check(&self, setup: &Setup) -> Result<Option<Board>, Invalid> {
        let is_puzzle = setup.mode == Mode::Puzzle;
        if !is_puzzle && self.mode(setup.mode).is_none() {
            return Err(invalid!("{} has no {} mode", self.game.title(), setup.mode.title()));
        }
        if is_puzzle != setup.puzzle.is_some() || (is_puzzle && setup.board.is_none()) {
            return Err(invalid!("a puzzle needs a board and a par, and no other mode has a par"));
        }
        for dimension in Dimension::of(setup.game, setup.mode) {
            dimension.check(self.game, dimension.get(setup).into())?;
        }
        let Some(text) = &setup.board else { return Ok(None) };
        let board = (self.read_board)(text)?;
        if board.size() != setup.size {
            return Err(invalid!("the board is {}, not {}: it sets the size by itself", board.size(), setup.size));
        }
        if self.types.is_some() {
            self.alphabet.check_kind("the board has", board.highest_kind(), setup.types)?;
        }
        Ok(Some(board))
    }
}

/// A number that a player can choose for a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    Rows,
    Cols,
    Types,
    Target,
    /// The rows and the columns together.
    Side,
}

impl Dimension {
    /// Those that a mode has, but for the side.
    pub fn of(game: Game, mode: Mode) -> impl Iterator<Item = Dimension> {
        let spec = spec(game);
        let has_target = spec.mode(mode).is_some_and(|mode| mode.presets[0].3 > 0);
        [
            Some(Self::Rows),
            Some(Self::Cols),
            spec.types.as_ref().map(|_| Self::Types),
            has_target.then_some(Self::Target),
        ]
        .into_iter()
        .flatten()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Rows => "rows",
            Self::Cols => "columns",
            Self::Types => "types",
            Self::Target => "target",
            Self::Side => "size",
        }
    }

    pub fn range(self, game: Game) -> RangeInclusive<u64> {
        let spec = spec(game);
        match (self, &spec.types) {
            (Self::Rows | Self::Cols | Self::Side, _) => spec.shortest_side.into()..=Size::LONGEST_SIDE.into(),
            (Self::Types, Some(types)) => (*types.start()).into()..=(*types.end()).into(),
            (Self::Types, None) => 0..=0,
            (Self::Target, _) => 1..=1_000_000,
        }
    }

    pub fn get(self, setup: &Setup) -> u64 {
        match self {
            Self::Rows | Self::Side => setup.size.rows.into(),
            Self::Cols => setup.size.cols.into(),
            Self::Types => setup.types.into(),
            Self::Target => setup.target,
        }
    }

    /// Sets the nearest value in range.
    pub fn set(self, setup: &mut Setup, value: u64) {
        let range = self.range(setup.game);
        let value = value.clamp(*range.start(), *range.end());
        match self {
            Self::Rows => setup.size.rows = value as u8,
            Self::Cols => setup.size.cols = value as u8,
            Self::Types => setup.types = value as u8,
            Self::Target => setup.target = value,
            Self::Side => setup.size = Size::new(value as u8, value as u8),
        }
    }

    /// Moves to the next value or the one before. A large target takes longer strides.
    pub fn step(self, setup: &mut Setup, up: bool) {
        let value = self.get(setup);
        let stride = if self == Self::Target { 10_u64.pow((value - u64::from(!up)).max(1).ilog10()) } else { 1 };
        self.set(setup, if up { value + stride } else { value.saturating_sub(stride) });
    }

    fn expectation(self, game: Game) -> String {
        let range = self.range(game);
        format!("{} must be a whole number from {} to {}", self.name(), range.start(), range.end())
    }

    pub fn check(self, game: Game, value: i128) -> Result<u64, Invalid> {
        let range = self.range(game);
        let too_few_types = self == Self::Types && value < (*range.start()).into();
        let why = if too_few_types { spec(game).why_not_fewer_types } else { "" };
        let in_range = u64::try_from(value).ok().filter(|value| range.contains(value));
        in_range.ok_or_else(|| invalid!("{}, not {value}{why}", self.expectation(game)))
    }

    pub fn read(self, game: Game, text: &str) -> Result<u64, Invalid> {
        let value = text.trim().parse().map_err(|_| invalid!("{}, not {}", self.expectation(game), quoted(text)))?;
        self.check(game, value)
    }
}
