//! A game in one mode: all that menus, flags, settings, codes and scores need to know of it.

use strum::{Display, VariantArray};

use super::puzzle::{Puzzle, PuzzleSet};
use super::{Dimension, GameInfo, Measure, Medals};
use crate::engine::{Board, FullColumn, Game, Invalid, Mode, Opponent, Points, Setup, SetupKind, Size, invalid};

#[derive(Clone, Copy)]
pub struct Variant {
    pub info: &'static GameInfo,
    pub mode: Mode,
    /// What sets it apart from Classic, for `--help`.
    pub about: Option<&'static str>,
    /// What it is, in at most 22 columns, for a card on the home screen.
    pub tagline: &'static str,
    /// One line on how to play.
    pub pitch: &'static str,
    /// A page in the format of [`super::help`].
    pub help: &'static str,
    /// The first character of its share codes, under each rule for a full column. These are fixed for good.
    pub code_letters: &'static [(char, FullColumn)],
    pub parameters: &'static [Dimension],
    pub deals: Deals,
    pub measure: Measure,
    /// The panes beside the board.
    pub figures: &'static [Figure],
    pub clock: Clock,
    pub hints: Hints,
    /// For a daily game: the digit that tells its seed from the others of the date. It is fixed for good.
    pub daily_digit: Option<u8>,
}

/// Where a variant's boards come from.
#[derive(Clone, Copy)]
pub enum Deals {
    Random {
        easy: Preset,
        normal: Preset,
        hard: Preset,
    },
    /// At random too, but with one standard board and no medals.
    Standard(Preset),
    Puzzles(&'static PuzzleSet),
    /// Each has a shape and goals of its own, and tiles dealt at random.
    Levels,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub enum Difficulty {
    Easy,
    Normal,
    Hard,
}

#[derive(Clone, Copy, Debug)]
pub struct Preset {
    size: Size,
    types: u8,
    target: Option<Points>,
    series_length: Option<u8>,
    medals: Option<[u64; 3]>,
}

impl Preset {
    pub const fn board(rows: u8, cols: u8) -> Self {
        Self { size: Size::new(rows, cols), types: 0, target: None, series_length: None, medals: None }
    }

    pub const fn types(self, types: u8) -> Self {
        Self { types, ..self }
    }

    pub const fn target(self, target: Points) -> Self {
        Self { target: Some(target), ..self }
    }

    pub const fn count(self, boards: u8) -> Self {
        Self { series_length: Some(boards), ..self }
    }

    /// `docs/performance.md` says how these follow from the bots' results.
    pub const fn medals(self, bronze: u64, silver: u64, gold: u64) -> Self {
        Self { medals: Some([bronze, silver, gold]), ..self }
    }
}

/// A number that is on show during play, by the title of its pane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum Figure {
    Score,
    Turn,
    Moves,
    Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    /// Time is recorded, but no result depends on it.
    Relaxed,
    /// The least time is a best of its own, so the tiles must not be studied while the clock stands still.
    Raced,
}

/// The hints that a mode offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hints {
    BestMove,
    /// The player can also choose hints that teach the method which people solve by.
    BestMoveOrMethod,
    /// There are none, for this reason.
    Withheld(&'static str),
}

impl Variant {
    pub fn game(&self) -> Game {
        self.info.game
    }

    /// Such as `Drop · Marathon`.
    pub fn title(&self) -> String {
        format!("{} · {}", self.game().title(), self.mode.title())
    }

    /// Its name among the game's other modes.
    pub fn name(&self) -> String {
        if self.has_puzzles() { "Puzzles".into() } else { self.mode.title() }
    }

    /// What a result counts, such as `point`.
    pub fn unit(&self) -> &'static str {
        if self.measure == Measure::HighestScore { "point" } else { self.info.turn }
    }

    pub fn has(&self, parameter: Dimension) -> bool {
        self.parameters.contains(&parameter)
    }

    pub fn has_puzzles(&self) -> bool {
        matches!(self.deals, Deals::Puzzles(_))
    }

    pub fn has_levels(&self) -> bool {
        matches!(self.deals, Deals::Levels)
    }

    /// Whether it is played on any board that the player chooses.
    pub fn is_dealt(&self) -> bool {
        matches!(self.deals, Deals::Random { .. } | Deals::Standard(_))
    }

    /// Whether it has an Easy, a Normal and a Hard board, each with medals.
    pub fn has_difficulties(&self) -> bool {
        matches!(self.deals, Deals::Random { .. })
    }

    /// Whether chance has a part. Then accuracy is worth keeping beside the result, and mistakes worth practising.
    pub fn has_luck(&self) -> bool {
        self.info.types.is_some() && !self.has_puzzles()
    }

    pub fn has_hints(&self) -> bool {
        !matches!(self.hints, Hints::Withheld(_))
    }

    pub fn has_method(&self) -> bool {
        self.hints == Hints::BestMoveOrMethod
    }

    pub fn is_match(&self) -> bool {
        self.has(Dimension::Opponent)
    }

    /// Its puzzles in order, if it has any.
    pub fn puzzles(&self) -> &'static [Puzzle] {
        match self.deals {
            Deals::Puzzles(set) => set.all(),
            _ => &[],
        }
    }

    fn preset_of(&self, level: Difficulty) -> Option<Preset> {
        match (self.deals, level) {
            (Deals::Random { easy, .. }, Difficulty::Easy) => Some(easy),
            (Deals::Random { normal, .. } | Deals::Standard(normal), Difficulty::Normal) => Some(normal),
            (Deals::Random { hard, .. }, Difficulty::Hard) => Some(hard),
            _ => None,
        }
    }

    /// Only a preset board that was dealt at random has them.
    pub fn medals(&self, setup: &Setup) -> Option<Medals> {
        let level = self.difficulty_of(setup).filter(|_| !setup.is_arranged())?;
        Some(Medals { measure: self.measure, marks: self.preset_of(level)?.medals? })
    }

    /// The setup of one of this variant's standard boards, on seed 0.
    pub fn preset(&self, difficulty: Difficulty) -> Option<Setup> {
        let Preset { size, types, target, series_length, .. } = self.preset_of(difficulty)?;
        let mut setup = Setup { target, ..Setup::new(self.game(), self.mode, size, types) };
        if self.is_match() {
            setup.kind = SetupKind::Match(Opponent::LADDER[0]);
        } else if let Some(boards) = series_length {
            setup.kind = SetupKind::Series { boards };
        }
        Some(setup)
    }

    /// The difficulty whose preset `setup` is, against whichever opponent. A custom board has none.
    pub fn difficulty_of(&self, setup: &Setup) -> Option<Difficulty> {
        Difficulty::VARIANTS.iter().copied().find(|&difficulty| {
            self.preset(difficulty).is_some_and(|mut preset| {
                if setup.is_match() {
                    preset.kind = setup.kind.clone();
                }
                preset.score_group() == setup.score_group()
            })
        })
    }

    /// Checks a setup against whichever of `variants` it names, and reads its board if it has one.
    pub(super) fn check(setup: &Setup, variants: &[&Variant]) -> Result<Option<Board>, Invalid> {
        let Some(variant) = variants.iter().find(|variant| variant.mode == setup.mode) else {
            return Err(invalid!("{} has no {} mode", setup.game.title(), setup.mode.title()));
        };
        let info = variant.info;
        for parameter in variant.parameters {
            parameter.check(info, parameter.get(setup).into())?;
        }
        let Some(text) = &setup.board else { return Ok(None) };
        let board = (info.read_board)(text)?;
        if board.size() != setup.size {
            return Err(invalid!("the board is {}, not {}: it sets the size by itself", board.size(), setup.size));
        }
        if info.types.is_some() {
            info.alphabet.check_kind("the board has", board.highest_kind(), setup.types)?;
        }
        Ok(Some(board))
    }
}
