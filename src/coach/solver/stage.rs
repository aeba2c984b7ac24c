//! The plan of a reduction: a row or a column at a time, a tile at a time, until a small core is left.

use crate::engine::Pos;
use crate::games::slide::OuterLine;

/// What one stage has to achieve. Tiles are named by their home cells.
#[derive(Clone, Copy, Debug)]
pub enum StageAim {
    /// Bring a tile to a cell.
    Place { tile: Pos, at: Pos },
    /// Bring a tile into the window at the end of its line, between these two corners.
    Approach { tile: Pos, at: Pos, window: (Pos, Pos) },
    /// Turn the last two tiles of a line into place. Neither can go home without the other.
    Pair(Pos, Pos),
    /// Bring all the tiles that count home at once.
    Everything,
}

#[derive(Clone, Copy, Debug)]
pub struct ReductionStage {
    pub aim: StageAim,
    /// The stage is skipped if these two tiles are home already.
    pub unless_home: Option<(Pos, Pos)>,
}

impl StageAim {
    /// Returns the tiles whose cells [`StageAim::estimate`] needs.
    pub fn tiles(self) -> [Option<Pos>; 2] {
        match self {
            Self::Place { tile, .. } | Self::Approach { tile, .. } => [Some(tile), None],
            Self::Pair(first, second) => [Some(first), Some(second)],
            Self::Everything => [None, None],
        }
    }

    /// Estimates the moves to go from the cells of the gap and the tiles. Returns 0 exactly when the aim is achieved.
    #[inline]
    pub fn estimate(self, gap: Pos, [first, second]: [Pos; 2]) -> i32 {
        match self {
            Self::Approach { window: (low, high), .. }
                if (low.row..=high.row).contains(&first.row) && (low.col..=high.col).contains(&first.col) =>
            {
                0
            }
            Self::Place { at, .. } | Self::Approach { at, .. } => haul(gap, first, at),
            Self::Pair(first_home, second_home) => haul(gap, first, first_home) + haul(gap, second, second_home),
            Self::Everything => 0,
        }
    }
}

/// Returns the moves that take one tile to `target` on an open board: the gap walks round to its front, and then each
/// step costs three moves where the tile turns and five where it goes straight on.
#[inline]
fn haul(gap: Pos, tile: Pos, target: Pos) -> i32 {
    let offset = |a: u8, b: u8| i32::from(a) - i32::from(b);
    let starting_along = |ahead: i32, aside: i32, gap_ahead: i32, gap_aside: i32| {
        if ahead == 0 {
            return i32::MAX;
        }
        let gap_ahead = gap_ahead * ahead.signum();
        let walk = (gap_ahead - 1).abs() + gap_aside.abs() + 2 * i32::from(gap_aside == 0 && gap_ahead < 0);
        let ahead = ahead.abs() - 1;
        let aside = aside.abs();
        let turns = (2 * ahead + 1).min(2 * aside);
        walk + 1 + 5 * (ahead + aside) - 2 * turns
    };
    if tile == target {
        return 0;
    }
    let down = offset(target.row, tile.row);
    let right = offset(target.col, tile.col);
    let gap_down = offset(gap.row, tile.row);
    let gap_right = offset(gap.col, tile.col);
    starting_along(down, right, gap_down, gap_right).min(starting_along(right, down, gap_right, gap_down))
}

/// Returns the stages that solve a line, in order.
pub fn stages_of(line: OuterLine) -> impl Iterator<Item = ReductionStage> {
    let last = line.length() - 1;
    let first = line.at(last - 1, 0);
    let second = line.at(last, 0);
    let singles = line.cells().take(usize::from(last) - 1).map(|tile| StageAim::Place { tile, at: tile });
    let ending = [
        StageAim::Place { tile: first, at: second },
        StageAim::Approach { tile: second, at: line.at(last, 1), window: (first, line.at(last, 2)) },
        StageAim::Pair(first, second),
    ];
    let singles = singles.map(|aim| ReductionStage { aim, unless_home: None });
    singles.chain(ending.map(|aim| ReductionStage { aim, unless_home: Some((first, second)) }))
}
