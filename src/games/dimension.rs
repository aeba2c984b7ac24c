//! The numbers that a player can choose for a game, and their limits.

use std::ops::RangeInclusive;

use super::GameInfo;
use crate::engine::text::quoted;
use crate::engine::{Invalid, Opponent, Setup, SetupKind, Size, Towards, invalid};

const COUNTS: RangeInclusive<u64> = 2..=100;
const TARGETS: RangeInclusive<u64> = 1..=1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    Rows,
    Cols,
    Types,
    Target,
    /// A rung of the ladder, or one more for a second person.
    Opponent,
    /// The number of boards in a series.
    Count,
    /// The rows and the columns together.
    Side,
}

impl Dimension {
    /// Returns the word for this dimension in messages.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cols => "columns",
            other => other.key(),
        }
    }

    /// Returns the name of this dimension's flag and setting.
    pub fn key(self) -> &'static str {
        match self {
            Self::Rows => "rows",
            Self::Cols => "cols",
            Self::Types => "types",
            Self::Target => "target",
            Self::Opponent => "opponent",
            Self::Count => "count",
            Self::Side => "size",
        }
    }

    pub fn range(self, info: &GameInfo) -> RangeInclusive<u64> {
        match self {
            Self::Rows | Self::Cols | Self::Side => info.shortest_side.into()..=Size::LONGEST_SIDE.into(),
            Self::Types => match &info.types {
                Some(types) => (*types.range.start()).into()..=(*types.range.end()).into(),
                None => 0..=0,
            },
            Self::Target => TARGETS,
            Self::Count => COUNTS,
            Self::Opponent => 1..=Opponent::ALL.len() as u64,
        }
    }

    /// Describes the range, as in `3 to 24`.
    pub fn limits(self, info: &GameInfo) -> String {
        if self == Self::Opponent {
            return format!("1 to {}, or human", Opponent::LADDER.len());
        }
        let range = self.range(info);
        format!("{} to {}", range.start(), range.end())
    }

    pub fn get(self, setup: &Setup) -> u64 {
        match self {
            Self::Rows | Self::Side => setup.size.rows.into(),
            Self::Cols => setup.size.cols.into(),
            Self::Types => setup.types.into(),
            Self::Target => setup.target.unwrap_or(0),
            Self::Count => setup.series_length().map_or(0, u64::from),
            Self::Opponent => setup.opponent().map_or(0, Opponent::number),
        }
    }

    /// Sets this dimension of `setup` to `value`, clamped to its range.
    pub fn set(self, info: &GameInfo, setup: &mut Setup, value: u64) {
        let range = self.range(info);
        let value = value.clamp(*range.start(), *range.end());
        match self {
            Self::Rows => setup.size.rows = value as u8,
            Self::Cols => setup.size.cols = value as u8,
            Self::Types => setup.types = value as u8,
            Self::Target => setup.target = Some(value),
            Self::Count => setup.kind = SetupKind::Series { boards: value as u8 },
            Self::Opponent => {
                if let Some(opponent) = Opponent::numbered(value) {
                    setup.kind = SetupKind::Match(opponent);
                }
            }
            Self::Side => setup.size = Size::new(value as u8, value as u8),
        }
    }

    /// Moves to the next value or the one before. A large target takes longer strides.
    pub fn step(self, info: &GameInfo, setup: &mut Setup, towards: Towards) {
        let stride_from = |value: u64| if self == Self::Target { 10_u64.pow(value.max(1).ilog10()) } else { 1 };
        let value = self.get(setup);
        let stepped = match towards {
            Towards::Next => value + stride_from(value),
            Towards::Previous => value.saturating_sub(stride_from(value.saturating_sub(1))),
        };
        self.set(info, setup, stepped);
    }

    fn expectation(self, info: &GameInfo) -> String {
        format!("{} must be a whole number from {}", self.name(), self.limits(info))
    }

    pub fn check(self, info: &GameInfo, value: i128) -> Result<u64, Invalid> {
        let range = self.range(info);
        if let Ok(value) = u64::try_from(value)
            && range.contains(&value)
        {
            return Ok(value);
        }
        let mut message = format!("{}, not {value}", self.expectation(info));
        let is_too_few = self == Self::Types && value < (*range.start()).into();
        if is_too_few && let Some(why) = info.types.as_ref().and_then(|types| types.why_not_fewer) {
            message += &format!(": {why}");
        }
        Err(Invalid(message))
    }

    pub fn read(self, info: &GameInfo, text: &str) -> Result<u64, Invalid> {
        if self == Self::Opponent {
            let is_meant = |opponent: &Opponent| match opponent {
                Opponent::Human => text.trim().eq_ignore_ascii_case("human"),
                bot => text.trim().parse() == Ok(bot.number()) || text.trim().eq_ignore_ascii_case(&bot.to_string()),
            };
            let opponent = Opponent::ALL.into_iter().find(is_meant).map(Opponent::number);
            return opponent.ok_or_else(|| invalid!("opponent must be {}, not {}", self.limits(info), quoted(text)));
        }
        let value = text.trim().parse().map_err(|_| invalid!("{}, not {}", self.expectation(info), quoted(text)))?;
        self.check(info, value)
    }
}
