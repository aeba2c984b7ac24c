//! What one tile looks like: its label, its colour and its outline.

use super::{Art, Look};
use crate::engine::{Floor, Piece, Power, Size, Tile};
use crate::settings::Colouring;
use crate::tui::theme::{Paint, Theme};

/// All that decides how a tile is drawn.
pub struct TileFace {
    pub label: String,
    /// Which of the theme's colours the tile has.
    pub hue: usize,
    pub shape: Shape,
    pub power: Option<Power>,
    pub look: Look,
    pub is_home: bool,
    pub piece: Option<Piece>,
    pub is_locked: bool,
    /// What the tile lies on. The signs of frost take room at its sides.
    pub floor: Floor,
    /// The tile can lie on others like it.
    pub stacks: bool,
}

impl TileFace {
    pub fn new(art: Art, size: Size, tile: Tile) -> Self {
        // Tiles that each have a home are all different, so they need no kinds of outline.
        let has_outline = art.home.is_none() && tile.is_plain();
        let shape = if has_outline { Shape::of_kind(tile.kind()) } else { Shape::SQUARE };
        let label = tile.piece().map_or_else(|| art.alphabet.name(tile), |piece| piece.sign().into());
        Self {
            shape,
            power: tile.power(),
            piece: tile.piece(),
            is_locked: tile.is_locked(),
            ..Self::plain(label, art.hue(tile, size, Colouring::default()))
        }
    }

    pub fn plain(label: String, hue: usize) -> Self {
        Self {
            label,
            hue,
            shape: Shape::SQUARE,
            power: None,
            look: Look::Plain,
            is_home: false,
            piece: None,
            is_locked: false,
            floor: Floor::Bare,
            stacks: false,
        }
    }

    /// The label, with a power's effect around it: a ring for a blast, and arms for a cross.
    pub(super) fn text(&self) -> String {
        match self.power {
            None => self.label.clone(),
            Some(Power::Blast) => format!("({})", self.label),
            Some(Power::Cross) => format!("+{}+", self.label),
            Some(Power::Prism) => "@".into(),
        }
    }

    /// The label to draw in pixels. A prism has none, so it gets its sign.
    pub(super) fn large_label(&self) -> &str {
        if self.label.is_empty() { "@" } else { &self.label }
    }

    pub(super) fn paint(&self, theme: &Theme) -> Paint {
        if let Some(piece) = self.piece {
            theme.piece(piece)
        } else if self.power == Some(Power::Prism) {
            theme.glare
        } else if self.label.is_empty() && self.is_locked {
            theme.dull
        } else {
            theme.tile(self.hue)
        }
    }
}

const TOP_LEFT: u8 = 1;
const TOP_RIGHT: u8 = 2;
const BOTTOM_LEFT: u8 = 4;
const BOTTOM_RIGHT: u8 = 8;

/// The corners that are cut off each kind of tile. The first are the easiest to tell apart.
const CUTS: [u8; 13] = [
    0,
    TOP_LEFT | TOP_RIGHT | BOTTOM_LEFT | BOTTOM_RIGHT,
    TOP_LEFT | BOTTOM_RIGHT,
    BOTTOM_LEFT | BOTTOM_RIGHT,
    TOP_LEFT | TOP_RIGHT,
    TOP_RIGHT | BOTTOM_LEFT,
    TOP_RIGHT | BOTTOM_RIGHT,
    TOP_LEFT | BOTTOM_LEFT,
    TOP_LEFT,
    BOTTOM_RIGHT,
    TOP_RIGHT,
    BOTTOM_LEFT,
    TOP_LEFT | TOP_RIGHT | BOTTOM_LEFT,
];

/// The outline of a kind of tile, so that kinds differ without their colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    cuts: u8,
    /// A dent in the middle of the top, for the kinds beyond the cuts.
    is_dented: bool,
}

/// The pixels missing at the ends of one column of a tile.
#[derive(Debug, PartialEq, Eq)]
pub struct Insets {
    pub top: i32,
    pub bottom: i32,
}

impl Shape {
    pub const SQUARE: Self = Self { cuts: 0, is_dented: false };

    pub fn of_kind(kind: u16) -> Self {
        let nth = usize::from(kind.saturating_sub(1));
        Self { cuts: CUTS[nth % CUTS.len()], is_dented: nth >= CUTS.len() }
    }

    pub fn insets(self, col: i32, cols: i32) -> Insets {
        let depth = (cols + 1) / 4;
        let from_left = (depth - col).max(0);
        let from_right = (depth - (cols - 1 - col)).max(0);
        let dent = i32::from(self.is_dented && col == cols / 2);
        let cut = |corner: u8, inset: i32| if self.cuts & corner == 0 { 0 } else { inset };
        Insets {
            top: cut(TOP_LEFT, from_left) + cut(TOP_RIGHT, from_right) + dent,
            bottom: cut(BOTTOM_LEFT, from_left) + cut(BOTTOM_RIGHT, from_right),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_letter_has_an_outline_of_its_own() {
        for cols in [9, 11, 15] {
            let outline = |kind| (0..cols).map(|col| Shape::of_kind(kind).insets(col, cols)).collect::<Vec<_>>();
            for kind in 1..=26 {
                assert!((1..kind).all(|other| outline(other) != outline(kind)), "kind {kind} at {cols} columns");
            }
        }
    }
}
