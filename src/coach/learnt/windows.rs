//! Windows of six cells with the tiles made anonymous: all that counts is which cells are empty, and which are alike.

use crate::engine::{Board, Pos, Size};

const CELLS: usize = 6;
/// The number of ways to divide six cells into empty ones and groups of like tiles.
pub const PATTERNS: usize = 877;
/// The number of codes, 2 × 3 × … × 7: cell `n` is empty, or like one of the first `n + 1` cells.
const CODES: usize = 5040;
const LANES: usize = 16;
/// The cells of the largest board that a network judges.
const MOST_CELLS: usize = 112;

/// The shape of a window: the rows down and the columns across to each cell, the furthest last.
pub struct Window(pub [(u8, u8); CELLS]);

impl Window {
    pub const WIDE: Self = Self([(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2)]);
    pub const TALL: Self = Self([(0, 0), (0, 1), (1, 0), (1, 1), (2, 0), (2, 1)]);
    pub const ROW: Self = Self([(0, 0), (0, 1), (0, 2), (0, 3), (0, 4), (0, 5)]);
    pub const COLUMN: Self = Self([(0, 0), (1, 0), (2, 0), (3, 0), (4, 0), (5, 0)]);
    /// Two rows that meet when the one between them goes.
    pub const PARTED: Self = Self([(0, 0), (0, 1), (0, 2), (2, 0), (2, 1), (2, 2)]);
}

/// A board's kinds, laid out so that the codes of many windows are worked out at once.
pub struct WindowScanner {
    size: Size,
    cells: [u8; 2 * MOST_CELLS],
}

impl WindowScanner {
    pub fn of(board: &Board) -> Self {
        let mut cells = [0; 2 * MOST_CELLS];
        for (index, cell) in board.cells().iter().take(MOST_CELLS).enumerate() {
            cells[index] = cell.map_or(0, |tile| tile.kind() as u8);
        }
        Self { size: board.size(), cells }
    }

    /// Slides a window over the board. Wherever it holds a tile, `visit` gets its top left corner and its pattern.
    #[inline]
    pub fn slide(&self, window: &Window, mut visit: impl FnMut(Pos, usize)) {
        let (down, across) = window.0[CELLS - 1];
        let rows = self.size.rows.saturating_sub(down);
        let cols = self.size.cols.saturating_sub(across);
        let codes = self.codes(window, self.size.index(Pos::new(rows, 0)));
        for row in 0..rows {
            let row_codes = &codes[self.size.index(Pos::new(row, 0))..];
            for (col, &code) in row_codes[..cols.into()].iter().enumerate() {
                if code != 0 {
                    visit(Pos::new(row, col as u8), PATTERN_OF_CODE[usize::from(code)].into());
                }
            }
        }
    }

    /// Returns the codes of the windows whose corners are the first `count` cells.
    fn codes(&self, window: &Window, count: usize) -> [u16; MOST_CELLS] {
        // The loop has no branch and a whole number of lanes, so it compiles to vector instructions.
        let count = count.next_multiple_of(LANES).min(MOST_CELLS);
        let kinds = |cell: usize| {
            let (down, across) = window.0[cell];
            &self.cells[self.size.index(Pos::new(down, across))..][..count]
        };
        let (a, b, c, d, e, f) = (kinds(0), kinds(1), kinds(2), kinds(3), kinds(4), kinds(5));
        let mut codes = [0; MOST_CELLS];
        for corner in 0..count {
            codes[corner] = code([a[corner], b[corner], c[corner], d[corner], e[corner], f[corner]]);
        }
        codes
    }
}

/// Returns the code of a window. Each cell is a digit: 0 if it is empty, and else the number of the first cell like it.
#[inline(always)]
fn code([a, b, c, d, e, f]: [u8; CELLS]) -> u16 {
    let digit = |kind: u8| {
        let unless_like = |other: u8, number: u8| number | u8::from(kind != other).wrapping_neg();
        let first = unless_like(0, 0).min(unless_like(a, 1)).min(unless_like(b, 2)).min(unless_like(c, 3));
        first.min(unless_like(d, 4)).min(unless_like(e, 5)).min(6)
    };
    let low = digit(a) + 2 * digit(b) + 6 * digit(c) + 24 * digit(d);
    u16::from(low) + 120 * u16::from(digit(e) + 6 * digit(f))
}

/// Numbers the codes that can occur: those in which a cell is like only a cell that is the first of its kind.
static PATTERN_OF_CODE: [u16; CODES] = {
    let mut table = [0; CODES];
    let mut patterns = 0;
    let mut code = 0;
    while code < CODES {
        let mut first_like = [0; CELLS];
        let mut rest = code;
        let mut can_occur = true;
        let mut cell = 0;
        while cell < CELLS {
            first_like[cell] = rest % (cell + 2);
            rest /= cell + 2;
            can_occur &= first_like[cell] == 0 || first_like[first_like[cell] - 1] == first_like[cell];
            cell += 1;
        }
        table[code] = patterns;
        patterns += can_occur as u16;
        code += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn every_way_to_fill_a_window_has_one_of_the_patterns_whatever_the_letters() {
        let pattern = |kinds: [u8; CELLS]| PATTERN_OF_CODE[usize::from(code(kinds))];
        let mut seen = BTreeSet::new();
        for number in 0..7_u32.pow(6) {
            let kinds = std::array::from_fn(|cell| (number / 7_u32.pow(cell as u32) % 7) as u8);
            assert_eq!(pattern(kinds), pattern(kinds.map(|kind| kind * 3 % 7)));
            seen.insert(usize::from(pattern(kinds)));
        }
        assert_eq!(seen, (0..PATTERNS).collect());
    }
}
