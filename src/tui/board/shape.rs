//! The outline of each kind of tile, so that kinds differ without their colours.

const TOP_LEFT: u8 = 1;
const TOP_RIGHT: u8 = 2;
const BOTTOM_LEFT: u8 = 4;
const BOTTOM_RIGHT: u8 = 8;

/// The corners that are cut off. The first are the easiest to tell apart.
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
        let (from_left, from_right) = ((depth - col).max(0), (depth - (cols - 1 - col)).max(0));
        let cut = |corner: u8, inset: i32| if self.cuts & corner == 0 { 0 } else { inset };
        Insets {
            top: cut(TOP_LEFT, from_left) + cut(TOP_RIGHT, from_right) + i32::from(self.is_dented && col == cols / 2),
            bottom: cut(BOTTOM_LEFT, from_left) + cut(BOTTOM_RIGHT, from_right),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_letter_has_an_outline_of_its_own() {
        for cols in [3, 5, 7, 11] {
            let outline = |kind| (0..cols).map(|col| Shape::of_kind(kind).insets(col, cols)).collect::<Vec<_>>();
            for kind in 1..=26 {
                assert!((1..kind).all(|other| outline(other) != outline(kind)), "kind {kind} at {cols} columns");
            }
        }
    }
}
