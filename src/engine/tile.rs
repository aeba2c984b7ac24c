//! What a cell can hold.

use serde::Deserialize;
use std::num::NonZeroU16;
use strum::{IntoStaticStr, VariantArray};

/// What makes a tile special, the weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray, Deserialize)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Power {
    Blast,
    Cross,
    Prism,
}

impl Power {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Returns the power's mark, for where there is no colour.
    pub fn sign(self) -> char {
        match self {
            Self::Blast => '#',
            Self::Cross => '+',
            Self::Prism => '@',
        }
    }

    pub fn effect(self) -> &'static str {
        match self {
            Self::Blast => "clears the tiles around it",
            Self::Cross => "clears its row and column",
            Self::Prism => "clears the number it is swapped with",
        }
    }
}

/// Something that takes a cell and makes no line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Piece {
    Crate,
    StrongCrate,
    Moss,
    Cargo,
    /// A stone that an opponent has sent.
    Stone,
    /// A tile that the player may not see.
    FaceDown,
}

impl Piece {
    pub const OF_LEVELS: [Piece; 4] = [Self::Crate, Self::StrongCrate, Self::Moss, Self::Cargo];

    /// Returns the piece's mark in a level's file, and on every screen.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Crate => "X",
            Self::StrongCrate => "XX",
            Self::Moss => "%",
            Self::Cargo => "$",
            Self::Stone => "#",
            Self::FaceDown => "?",
        }
    }
}

/// A letter, a number, a special tile or a piece, packed so that boards copy and compare quickly.
///
/// From the lowest bit up: ten bits for the kind, two for the power, one for the lock and three for the piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile(NonZeroU16);

impl Tile {
    const KIND_BITS: u16 = 10;
    const KIND_MASK: u16 = (1 << Self::KIND_BITS) - 1;

    const LOCK: u16 = 1 << 12;
    const PIECE_SHIFT: u16 = 13;
    pub const LOCK_SIGN: char = '|';

    /// Returns the plain tile of a kind, counted from 1.
    #[inline]
    pub fn new(kind: u16) -> Self {
        Self(NonZeroU16::new(kind).unwrap_or(NonZeroU16::MIN))
    }

    /// Returns the letter or number, from 1. A prism and a piece have kind 0, which matches nothing.
    #[inline]
    pub fn kind(self) -> u16 {
        self.0.get() & Self::KIND_MASK
    }

    #[inline]
    pub fn power(self) -> Option<Power> {
        match self.0.get() >> Self::KIND_BITS & 3 {
            0 => None,
            1 => Some(Power::Blast),
            2 => Some(Power::Cross),
            _ => Some(Power::Prism),
        }
    }

    #[inline]
    pub fn of_piece(piece: Piece) -> Self {
        Self::new((piece as u16 + 1) << Self::PIECE_SHIFT)
    }

    #[inline]
    pub fn piece(self) -> Option<Piece> {
        let number = usize::from(self.0.get() >> Self::PIECE_SHIFT);
        Piece::VARIANTS.get(number.checked_sub(1)?).copied()
    }

    /// Returns a locked tile of a kind. Kind 0 stands for one that is yet to be dealt.
    pub fn locked(kind: u16) -> Self {
        Self::new(kind | Self::LOCK)
    }

    #[inline]
    pub fn is_locked(self) -> bool {
        self.0.get() & Self::LOCK != 0
    }

    /// Returns whether the tile neither falls nor swaps.
    #[inline]
    pub fn is_fixed(self) -> bool {
        self.0.get() >= Self::LOCK && self.piece() != Some(Piece::Cargo)
    }

    /// Returns whether the tile is a number or a letter, and nothing more.
    #[inline]
    pub fn is_plain(self) -> bool {
        self.0.get() <= Self::KIND_MASK
    }

    pub fn with_power(self, power: Power) -> Self {
        match power {
            Power::Blast => Self::new(self.kind() | 1 << Self::KIND_BITS),
            Power::Cross => Self::new(self.kind() | 2 << Self::KIND_BITS),
            Power::Prism => Self::new(3 << Self::KIND_BITS),
        }
    }
}
