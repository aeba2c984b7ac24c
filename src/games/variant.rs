//! What menus, flags, settings, codes and scores know of a game ([`GameInfo`]) and of each of its modes ([`Variant`]).

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use strum::{Display, VariantArray};

use super::lessons::Lesson;
use super::{Alphabet, Dimension, Measure, Medals, Puzzle};
use crate::engine::text::counted;
use crate::engine::{Board, FullColumn, Game, Invalid, Mode, Opponent, Points, Setup, SetupKind, Size, invalid};

/// A game in one mode, such as Drop Marathon.
#[derive(Clone, Copy)]
pub struct Variant {
    pub info: &'static GameInfo,
    pub mode: Mode,
    /// What sets the mode apart from Classic, for `--help`.
    pub about: Option<&'static str>,
    /// A description of at most 22 columns, for a card on the home screen.
    pub tagline: &'static str,
    /// One line on how to play.
    pub pitch: &'static str,
    /// The rules, as a page in the format of [`super::help`].
    pub help: &'static str,
    /// The first character of a share code, under each rule for a full column. These are fixed for good.
    pub code_letters: &'static [(char, FullColumn)],
    /// The numbers that the player can choose.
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
    /// Random boards, with a preset and medals for each difficulty.
    Random {
        easy: Preset,
        normal: Preset,
        hard: Preset,
    },
    /// Random boards of one standard size, without medals.
    Standard(Preset),
    Puzzles(&'static LazyLock<Vec<Puzzle>>),
    /// Levels, each with a shape and goals of its own, and tiles dealt at random.
    Levels,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub enum Difficulty {
    Easy,
    Normal,
    Hard,
}

/// A standard board of a variant.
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

    /// Sets the marks for the medals. `docs/performance.md` says how they follow from the bots' results.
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
    /// The mode has no hints, for this reason.
    Withheld(&'static str),
}

impl Variant {
    pub fn game(&self) -> Game {
        self.info.game
    }

    /// Returns a title such as `Drop · Marathon`.
    pub fn title(&self) -> String {
        format!("{} · {}", self.game().title(), self.mode.title())
    }

    /// Returns the variant's name in a list of its game's modes.
    pub fn name(&self) -> String {
        if self.has_puzzles() { "Puzzles".into() } else { self.mode.title() }
    }

    /// Returns what a result counts, such as `point`.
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

    /// Whether the variant is played on any board that the player chooses.
    pub fn is_dealt(&self) -> bool {
        matches!(self.deals, Deals::Random { .. } | Deals::Standard(_))
    }

    /// Whether the variant has an Easy, a Normal and a Hard board, each with medals.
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

    /// Returns the variant's puzzles in order. The list is empty unless it is a puzzle mode.
    pub fn puzzles(&self) -> &'static [Puzzle] {
        match self.deals {
            Deals::Puzzles(puzzles) => puzzles,
            _ => &[],
        }
    }

    fn preset_of(&self, difficulty: Difficulty) -> Option<Preset> {
        match (self.deals, difficulty) {
            (Deals::Random { easy, .. }, Difficulty::Easy) => Some(easy),
            (Deals::Random { normal, .. } | Deals::Standard(normal), Difficulty::Normal) => Some(normal),
            (Deals::Random { hard, .. }, Difficulty::Hard) => Some(hard),
            _ => None,
        }
    }

    /// Returns the medals that `setup` can earn. Only a preset board that was dealt at random has them.
    pub fn medals(&self, setup: &Setup) -> Option<Medals> {
        if setup.is_arranged() {
            return None;
        }
        let difficulty = self.difficulty_of(setup)?;
        Some(Medals { measure: self.measure, marks: self.preset_of(difficulty)?.medals? })
    }

    /// Returns the setup of one of this variant's standard boards, on seed 0.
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

    /// Returns the difficulty whose preset matches `setup`, whoever the opponent is. A custom board has none.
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

/// What all the modes of one game have in common.
pub struct GameInfo {
    pub game: Game,
    /// One line for `--help`.
    pub about: &'static str,
    /// The flags of the example in `--help`.
    pub example: &'static str,
    pub shortest_side: u8,
    /// The board is usually square, and chosen by one number.
    pub square: bool,
    /// The kinds of tile, or `None` if every tile is different.
    pub types: Option<TileTypes>,
    pub alphabet: Alphabet,
    /// What a turn is called.
    pub turn: &'static str,
    /// What a race counts.
    pub race_unit: &'static str,
    /// Whether a board alone defines a game, so that one can be pasted.
    pub takes_scrambles: bool,
    pub showcase: Script,
    pub lessons: &'static LazyLock<Vec<Lesson>>,
    pub read_board: fn(&str) -> Result<Board, Invalid>,
}

/// A few moves on a small board, which show what the game is.
pub struct Script {
    pub board: &'static str,
    pub tiles: &'static str,
    /// The moves, in the notation of records.
    pub moves: &'static [&'static str],
}

/// The kinds of tile in a game that deals them at random.
pub struct TileTypes {
    pub range: RangeInclusive<u8>,
    /// What one kind of tile is called.
    pub noun: &'static str,
    /// Why fewer kinds are refused, where that is not obvious.
    pub why_not_fewer: Option<&'static str>,
    /// The help for `--tiles`.
    pub given: &'static str,
}

impl GameInfo {
    /// Describes a result, as in `61 points in 90 drops`.
    pub fn standing(&self, score: Points, turns: u32) -> String {
        format!("{} in {}", counted(score, "point"), counted(turns, self.turn))
    }
}
