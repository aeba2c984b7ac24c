//! The parameters that, with its moves, define a game.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use super::{Game, Level, Mode, Opponent, Points, Seed, Size};

/// What a drop into a full column does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum FullColumn {
    #[default]
    End,
    Refuse,
}

/// Which puzzle of a game this is, counted from 1, and the fewest moves that solve it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PuzzleRef {
    pub number: u16,
    pub par: u32,
}

/// A parameter that a game or mode does not have stays at its zero value, and is not stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    pub game: Game,
    pub mode: Mode,
    pub size: Size,
    #[serde(default, skip_serializing_if = "is_unset")]
    pub types: u8,
    #[serde(default, skip_serializing_if = "is_unset")]
    pub target: Points,
    #[serde(default, skip_serializing_if = "is_unset")]
    pub full_column: FullColumn,
    pub seed: Seed,
    /// The starting position and the first tiles to come, in the game's notation.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub board: Option<String>,
    #[serde(default, skip_serializing_if = "is_unset")]
    pub tiles: Option<String>,
    #[serde(default, skip_serializing_if = "is_unset")]
    pub puzzle: Option<PuzzleRef>,
    #[serde(default, skip_serializing_if = "is_unset")]
    pub level: Option<Box<Level>>,
    #[serde(default, skip_serializing_if = "is_unset")]
    pub opponent: Option<Opponent>,
    /// The boards of a series.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub count: u8,
}

pub(super) fn is_unset<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Setup {
    pub const fn new(game: Game, mode: Mode, size: Size, types: u8, target: Points) -> Self {
        let (full_column, seed) = (FullColumn::End, Seed(0));
        Self {
            game,
            mode,
            size,
            types,
            target,
            full_column,
            seed,
            board: None,
            tiles: None,
            puzzle: None,
            level: None,
            opponent: None,
            count: 0,
        }
    }

    pub fn with_seed(self, seed: Seed) -> Self {
        Self { seed, ..self }
    }

    /// Whether the player chose the board or the tiles.
    pub fn is_arranged(&self) -> bool {
        self.puzzle.is_none() && (self.board.is_some() || self.tiles.is_some())
    }

    pub fn has_two_players(&self) -> bool {
        self.opponent == Some(Opponent::Human)
    }

    /// The same rules with a new deal. A puzzle has only the one.
    pub fn next_deal(&self) -> Self {
        match self.puzzle {
            Some(_) => self.clone(),
            None => Self { seed: self.seed.next(), board: None, tiles: None, ..self.clone() },
        }
    }

    /// Whether the tiles come the same in both, whatever it takes to win or lose.
    pub fn is_same_deal(&self, other: &Self) -> bool {
        self.seed == other.seed
            && *self
                == Self {
                    target: self.target,
                    full_column: self.full_column,
                    opponent: self.opponent,
                    count: self.count,
                    ..other.clone()
                }
    }

    /// What two games have in common if their results can be compared.
    pub fn score_group(&self) -> impl Ord + use<> {
        (
            self.game,
            self.mode,
            self.size,
            self.types,
            self.target,
            self.puzzle,
            self.level.as_deref().map(Level::identity),
            self.opponent,
            self.count,
        )
    }

    /// Such as `Drop · Classic · 7×5×7`.
    pub fn title(&self) -> String {
        let game = self.game.title();
        if let Some(puzzle) = self.puzzle {
            return format!("{game} · Puzzle {}", puzzle.number);
        }
        if let Some(level) = &self.level {
            return format!("{} · {}", self.mode.title(), level.title());
        }
        let types = if self.types > 0 { format!("×{}", self.types) } else { String::new() };
        let target = if self.target > 0 { format!(" to {}", self.target) } else { String::new() };
        let opponent = self.opponent.map_or(String::new(), |opponent| format!(" · {opponent}"));
        let count = if self.count > 0 { format!(" · {} boards", self.count) } else { String::new() };
        format!("{game} · {} · {}{types}{target}{opponent}{count}", self.mode.title(), self.size)
    }
}
