//! Arcade: long lines leave special tiles, which set each other off and combine.
//!
//! Seeds and records depend on every number here. Other numbers would be another mode.

use crate::engine::cascade::{Cells, Clearing, Line};
use crate::engine::{Board, Points, Pos, Power, Tile};

pub const MOVES: u32 = 30;
const LINE_POINTS: Points = 10;
const EXPLOSION_POINTS: Points = 20;
/// Two special tiles swapped together multiply the points of their explosion.
const COMBO_MULTIPLIER: Points = 3;
/// Later steps leave no special tiles: on a large board with few types they would feed the cascade for ever.
const LAST_FORGING_STEP: u32 = 8;

/// Returns whether two tiles go off just by being swapped: two special tiles, or a prism and any tile but a piece.
#[inline]
pub fn go_off_together(a: Tile, b: Tile) -> bool {
    let are_both_special = a.power().is_some() && b.power().is_some();
    let has_prism = a.power() == Some(Power::Prism) || b.power() == Some(Power::Prism);
    (are_both_special || has_prism) && a.piece().is_none() && b.piece().is_none()
}

/// Decides one step of the cascade that follows the swap of `from` and `to`.
pub fn judge(board: &Board, lines: &[Line], step: u32, (from, to): (Pos, Pos)) -> Option<Clearing> {
    let mut explosion = Explosion::new(board);
    let mut multiplier = 1;
    if step == 1
        && let Some(moved) = board[to]
        && let Some(other) = board[from]
        && go_off_together(moved, other)
    {
        explosion.combine((to, moved), (from, other));
        if moved.power().is_some() && other.power().is_some() {
            multiplier = COMBO_MULTIPLIER;
        }
    } else if lines.is_empty() {
        return None;
    }
    let lined: Cells = lines.iter().flat_map(|line| line.cells()).collect();
    explosion.take(lined.iter());
    explosion.spread();

    let exploded_tiles = (explosion.cells.iter().count() - lined.iter().count()) as Points;
    let line_points: Points = lines.iter().map(|line| LINE_POINTS * Points::from(line.len - 2).pow(2)).sum();
    let swapped = if step == 1 { &[to, from][..] } else { &[] };
    Some(Clearing {
        cells: explosion.cells,
        points: line_points * Points::from(step) + EXPLOSION_POINTS * exploded_tiles * multiplier,
        forged: if step <= LAST_FORGING_STEP { forge(board, lines, swapped) } else { Vec::new() },
    })
}

/// Sets off every special tile on the board at once.
pub fn set_off_all(board: &Board) -> Clearing {
    let mut explosion = Explosion::new(board);
    explosion.take_where(|pos| board[pos].and_then(Tile::power).is_some());
    explosion.spread();
    Clearing {
        points: EXPLOSION_POINTS * explosion.cells.iter().count() as Points,
        cells: explosion.cells,
        forged: Vec::new(),
    }
}

/// Returns the special tiles that these lines leave: at most one for each line or pair of crossing lines.
fn forge(board: &Board, lines: &[Line], swapped: &[Pos]) -> Vec<(Pos, Tile)> {
    let crossing = |a: Line, b: Line| a.cells().find(|&pos| a != b && b.cells().any(|other| other == pos));
    let mut longest_first = lines.to_vec();
    longest_first.sort_by_key(|line| std::cmp::Reverse(line.len));
    let mut forged: Vec<(Pos, Tile)> = Vec::new();
    let mut spent: Vec<Line> = Vec::new();
    for line in longest_first {
        if spent.iter().any(|&other| crossing(line, other).is_some()) {
            continue;
        }
        let middle = line.cells().nth(usize::from(line.len / 2)).unwrap_or(line.start);
        let home = line.cells().find(|pos| swapped.contains(pos)).unwrap_or(middle);
        let corner = lines.iter().find_map(|&other| crossing(line, other));
        let (pos, power) = if line.len >= 5 {
            (home, Power::Prism)
        } else if let Some(corner) = corner {
            (corner, Power::Cross)
        } else if line.len == 4 {
            (home, Power::Blast)
        } else {
            continue;
        };
        spent.push(line);
        forged.push((pos, Tile::new(board.kind(pos)).with_power(power)));
    }
    forged
}

/// The cells that go in one step, as special tiles set each other off.
struct Explosion<'a> {
    board: &'a Board,
    cells: Cells,
    /// Special tiles that are caught and have yet to go off.
    lit: Vec<(Pos, Power)>,
}

impl<'a> Explosion<'a> {
    fn new(board: &'a Board) -> Self {
        Self { board, cells: Cells::default(), lit: Vec::new() }
    }

    /// Adds the tiles on these cells, and lights the special ones among them.
    fn take(&mut self, positions: impl Iterator<Item = Pos>) {
        for pos in positions {
            if let Some(tile) = self.board[pos]
                && self.cells.insert(pos)
            {
                self.lit.extend(tile.power().map(|power| (pos, power)));
            }
        }
    }

    fn take_where(&mut self, is_hit: impl Fn(Pos) -> bool) {
        self.take(self.board.size().positions().filter(|&pos| is_hit(pos)));
    }

    fn take_square(&mut self, centre: Pos, reach: u8) {
        self.take_where(|pos| pos.row.abs_diff(centre.row) <= reach && pos.col.abs_diff(centre.col) <= reach);
    }

    fn take_cross(&mut self, centre: Pos, reach: u8) {
        self.take_where(|pos| pos.row.abs_diff(centre.row) <= reach || pos.col.abs_diff(centre.col) <= reach);
    }

    fn take_kind(&mut self, kind: u16) {
        let board = self.board;
        self.take_where(|pos| board.kind(pos) == kind);
    }

    /// Sets off the lit tiles, and those that they light in turn.
    fn spread(&mut self) {
        while let Some((pos, power)) = self.lit.pop() {
            match power {
                Power::Blast => self.take_square(pos, 1),
                Power::Cross => self.take_cross(pos, 0),
                Power::Prism => {
                    let census = self.board.census();
                    let commonest = (1..=9).rev().max_by_key(|&kind| census[usize::from(kind)]);
                    self.take_kind(commonest.unwrap_or(1));
                }
            }
        }
    }

    /// Applies the joint effect of two swapped tiles, which replaces their own.
    fn combine(&mut self, (centre, moved): (Pos, Tile), (beside, other): (Pos, Tile)) {
        self.cells.insert(centre);
        self.cells.insert(beside);
        let partner = if moved.power() == Some(Power::Prism) { other } else { moved };
        match (moved.power(), other.power()) {
            (Some(Power::Prism), Some(Power::Prism)) => self.take_where(|_| true),
            (Some(Power::Prism), power) | (power, Some(Power::Prism)) => {
                // A prism passes its partner's power on to every tile of that kind.
                if let Some(power) = power {
                    let same_kind = self.board.tiles().filter(|(_, tile)| tile.kind() == partner.kind());
                    self.lit.extend(same_kind.map(|(pos, _)| (pos, power)));
                }
                self.take_kind(partner.kind());
            }
            (Some(Power::Blast), Some(Power::Blast)) => self.take_square(centre, 2),
            (Some(Power::Cross), Some(Power::Cross)) => {
                self.take_cross(centre, 0);
                self.take_where(|pos| pos.row.abs_diff(centre.row) == pos.col.abs_diff(centre.col));
            }
            _ => self.take_cross(centre, 1),
        }
    }
}
