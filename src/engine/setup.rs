//! What a game is before its first move: its name, its mode, its board and its seed.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray, VariantNames};

use super::text::capitalised;
use super::{Invalid, Opponent, PlayerName, Points, Seed, Size, TurnOrder, invalid};

/// The parameters that, with its moves, define a game.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "StoredSetup", into = "StoredSetup")]
pub struct Setup {
    pub game: Game,
    pub mode: Mode,
    pub kind: SetupKind,
    pub size: Size,
    /// The number of different letters or numbers. Slide, where no two tiles are alike, has 0.
    pub types: u8,
    /// The score that wins a game of Swap Classic.
    pub target: Option<Points>,
    pub full_column: FullColumn,
    pub seed: Seed,
    /// The starting position, in the game's notation. Without it, the seed deals one.
    pub board: Option<String>,
    /// The first tiles to come, in the game's notation.
    pub tiles: Option<String>,
}

/// What kind of game a setup is, with the parameters that only that kind has.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum SetupKind {
    /// One player, on a board of their choice.
    Dealt,
    Puzzle(PuzzleRef),
    Level(Box<Level>),
    Match(Opponent),
    Series {
        boards: u8,
    },
}

impl Setup {
    /// All versions up to this one are read.
    pub const NEWEST_RECORD_VERSION: u32 = 5;

    /// Returns the setup of a dealt game on seed 0.
    pub const fn new(game: Game, mode: Mode, size: Size, types: u8) -> Self {
        Self {
            game,
            mode,
            kind: SetupKind::Dealt,
            size,
            types,
            target: None,
            full_column: FullColumn::End,
            seed: Seed(0),
            board: None,
            tiles: None,
        }
    }

    pub fn with_seed(self, seed: Seed) -> Self {
        Self { seed, ..self }
    }

    pub fn with_kind(self, kind: SetupKind) -> Self {
        Self { kind, ..self }
    }

    pub fn puzzle(&self) -> Option<PuzzleRef> {
        if let SetupKind::Puzzle(puzzle) = self.kind { Some(puzzle) } else { None }
    }

    pub fn level(&self) -> Option<&Level> {
        if let SetupKind::Level(level) = &self.kind { Some(level) } else { None }
    }

    pub fn opponent(&self) -> Option<Opponent> {
        if let SetupKind::Match(opponent) = self.kind { Some(opponent) } else { None }
    }

    /// The other person's name, in a match against a friend at another computer.
    pub fn friend(&self) -> Option<PlayerName> {
        self.opponent()?.friend()
    }

    pub fn turn_order(&self) -> TurnOrder {
        self.opponent().map_or(TurnOrder::SOLO, Opponent::turn_order)
    }

    /// The first version of the record format that can hold this game. Releases before it leave such records alone.
    pub fn record_version(&self) -> u32 {
        if self.friend().is_some() { 4 } else { self.mode.record_version() }
    }

    pub fn series_length(&self) -> Option<u8> {
        if let SetupKind::Series { boards } = self.kind { Some(boards) } else { None }
    }

    pub fn is_puzzle(&self) -> bool {
        matches!(self.kind, SetupKind::Puzzle(_))
    }

    pub fn is_match(&self) -> bool {
        matches!(self.kind, SetupKind::Match(_))
    }

    pub fn has_two_players(&self) -> bool {
        self.kind == SetupKind::Match(Opponent::Human)
    }

    /// Whether the player chose the board or the tiles.
    pub fn is_arranged(&self) -> bool {
        !self.is_puzzle() && (self.board.is_some() || self.tiles.is_some())
    }

    /// Returns a setup with the same rules and a new deal. A puzzle has only one deal, so it stays as it is.
    pub fn next_deal(&self) -> Self {
        if self.is_puzzle() {
            return self.clone();
        }
        Self { seed: self.seed.next(), board: None, tiles: None, ..self.clone() }
    }

    /// A key that two games share if their results can be compared.
    pub fn score_group(&self) -> impl Ord + use<> {
        let opponent = self.opponent().map(|opponent| (opponent.number(), opponent.friend()));
        let kind = (self.puzzle(), self.level().map(Level::identity), opponent, self.series_length());
        (self.game, self.mode, self.size, self.types, self.target, kind)
    }

    /// The title that line mode and `scores` print, such as `Drop · Classic · 7×5×7`.
    pub fn title(&self) -> String {
        let game = self.game.title();
        let mode = self.mode.title();
        let mut dealt = format!("{game} · {mode} · {}", self.size);
        if self.types > 0 {
            dealt += &format!("×{}", self.types);
        }
        if let Some(target) = self.target {
            dealt += &format!(" to {target}");
        }
        match &self.kind {
            SetupKind::Dealt => dealt,
            SetupKind::Puzzle(puzzle) => format!("{game} · Puzzle {}", puzzle.number),
            SetupKind::Level(level) => format!("{mode} · {}", level.title()),
            SetupKind::Match(opponent) => format!("{dealt} · {opponent}"),
            SetupKind::Series { boards } => format!("{dealt} · {boards} boards"),
        }
    }
}

/// One of the three games, by the name that records, commands and settings use.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, EnumString, IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Game {
    Drop,
    Swap,
    Slide,
}

impl Game {
    /// The name in commands, settings and file names.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn title(self) -> String {
        capitalised(self.name())
    }
}

/// A way to play a game, by the name that records, commands and settings use. The order means nothing.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Mode {
    Classic,
    Marathon,
    Arcade,
    Puzzle,
    Journey,
    Versus,
    Relay,
    Series,
    Blind,
}

impl Mode {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn title(self) -> String {
        capitalised(self.name())
    }

    /// The first version of the record format that has this mode.
    pub fn record_version(self) -> u32 {
        match self {
            Self::Classic | Self::Marathon | Self::Arcade | Self::Puzzle => 1,
            Self::Journey => 2,
            Self::Versus | Self::Relay | Self::Series | Self::Blind => 3,
        }
    }
}

/// What a drop into a full column does.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, Display, EnumString, VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum FullColumn {
    #[default]
    End,
    Refuse,
}

/// Which puzzle of a game this is, counted from 1, and the fewest moves that solve it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PuzzleRef {
    pub number: u16,
    pub par: u32,
}

/// A setup as the JSON of records has it: flat, and without the parameters that do not apply.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "struct Setup")]
struct StoredSetup {
    game: Game,
    mode: Mode,
    size: Size,
    #[serde(default, skip_serializing_if = "is_default")]
    types: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    target: Points,
    #[serde(default, skip_serializing_if = "is_default")]
    full_column: FullColumn,
    seed: Seed,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tiles: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<PuzzleRef>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<Box<Level>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opponent: Option<Opponent>,
    #[serde(default, skip_serializing_if = "is_default")]
    count: u8,
}

/// Tells serde which fields a record leaves out.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl From<Setup> for StoredSetup {
    fn from(setup: Setup) -> Self {
        Self {
            puzzle: setup.puzzle(),
            level: setup.level().cloned().map(Box::new),
            opponent: setup.opponent(),
            count: setup.series_length().unwrap_or(0),
            game: setup.game,
            mode: setup.mode,
            size: setup.size,
            types: setup.types,
            target: setup.target.unwrap_or(0),
            full_column: setup.full_column,
            seed: setup.seed,
            board: setup.board,
            tiles: setup.tiles,
        }
    }
}

impl TryFrom<StoredSetup> for Setup {
    type Error = Invalid;

    fn try_from(stored: StoredSetup) -> Result<Self, Invalid> {
        let kind = match (stored.mode, stored.puzzle, stored.level, stored.opponent, stored.count) {
            (Mode::Puzzle, Some(puzzle), None, None, 0) if stored.board.is_some() => SetupKind::Puzzle(puzzle),
            (Mode::Puzzle, ..) => return Err(invalid!("a puzzle needs a board and a par")),
            (Mode::Journey, None, Some(level), None, 0) => SetupKind::Level(level),
            (Mode::Journey, ..) => return Err(invalid!("Journey needs a level")),
            (Mode::Versus, None, None, Some(opponent), 0) => SetupKind::Match(opponent),
            (Mode::Versus, ..) => return Err(invalid!("a match needs an opponent")),
            (Mode::Series, None, None, None, boards) => SetupKind::Series { boards },
            (_, None, None, None, 0) => SetupKind::Dealt,
            (mode, ..) => return Err(invalid!("{} has another mode's field", mode.title())),
        };
        Ok(Self {
            game: stored.game,
            mode: stored.mode,
            kind,
            size: stored.size,
            types: stored.types,
            target: (stored.target > 0).then_some(stored.target),
            full_column: stored.full_column,
            seed: stored.seed,
            board: stored.board,
            tiles: stored.tiles,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, EnumString, IntoStaticStr, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Obstacle {
    Frost,
    Crates,
    Locks,
    Cargo,
    Moss,
}

impl Obstacle {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Goal {
    Collect {
        number: u16,
        count: u32,
    },
    /// Clear the board of an obstacle.
    Clear(Obstacle),
}

/// How far one goal has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GoalProgress {
    pub goal: Goal,
    pub left: u32,
    /// What was left at the start. Moss can make `left` grow beyond it.
    pub total: u32,
    /// Whether some of what is left takes two hits: deep frost, or strong crates.
    pub has_doubles: bool,
}

/// A level of Journey, as a record holds it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    /// The number of a built-in level, counted from 1. A player's own level has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<u16>,
    pub name: String,
    pub moves: u32,
    pub goals: Vec<Goal>,
    /// The scores for a second star and for a third.
    pub stars: [Points; 2],
    pub board: String,
}

impl Level {
    /// Returns a title such as `12. Thin ice`.
    pub fn title(&self) -> String {
        match self.number {
            Some(number) => format!("{number}. {}", self.name),
            None => self.name.clone(),
        }
    }

    /// Returns a key that tells this level from others: its number, or else a hash of its contents.
    fn identity(&self) -> (Option<u16>, u64) {
        match self.number {
            Some(number) => (Some(number), 0),
            None => (None, BuildHasherDefault::<DefaultHasher>::default().hash_one(self)),
        }
    }
}
