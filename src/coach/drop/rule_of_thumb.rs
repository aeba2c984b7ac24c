//! The value of a position of Drop on a board that no network knows.

use super::position::{DropPosition, lining_up};
use crate::engine::{Board, Mode, Pos, Size, Tile};

/// The share of a chain that counts while it is only set up.
const THREAT: f32 = 0.9;
const LOST_CELLS: f32 = -2000.0;
/// What a point of Marathon is worth, in cells.
pub const MARATHON_POINT: f32 = 0.1;

/// Returns the rule of thumb's value of a position, in free cells.
pub fn health(position: &DropPosition) -> f32 {
    if position.is_lost {
        return LOST_CELLS;
    }
    let cells = position.board.size().cells() as f32 + appraise(&position.board, position.countdown());
    if position.mode != Mode::Marathon {
        return cells;
    }
    let threat = position.triggers().map(|trigger| trigger.chain.points).max().unwrap_or(0);
    cells + THREAT * MARATHON_POINT * threat as f32
}

// The weights of `appraise`. They were tuned for survival by the cross-entropy method, on 7×5 boards with eight types.

/// The extra cost of a tile in a column that is full, falling to none in one that is empty.
const CROWDING: f32 = 0.76;
const FULL_COLUMN: f32 = 0.74;
/// A tile counts this much less for each one above it.
const COVER: f32 = 0.87;
/// The bonus for each type that could make a line now.
const READY_TYPE: f32 = 0.52;
/// The bonus for each type that lies on top of a column.
const TOP_TYPE: f32 = 0.48;
const TYPE_IN_COLUMN: f32 = -0.23;
/// The bonus for two like tiles in a row with a free cell beside them.
const OPEN_PAIR: f32 = 0.73;
/// The bonus for two like tiles in a row with a free cell between them.
const SPLIT_PAIR: f32 = 0.16;
/// Steps between neighbouring columns give tiles more places to meet.
const STEP: f32 = 0.11;

/// Rows down and columns aside to a like tile; what the two are worth when buried, and what more on the surface.
/// Like tiles on a diagonal count against a board: they take room and seldom meet.
const LIKE_TILES: [(usize, usize, f32, f32); 6] = [
    (1, 0, 0.70, 0.61),
    (0, 1, 0.35, 0.0),
    (0, 2, 0.14, 0.15),
    (1, 1, 0.21, -0.36),
    (1, 2, -0.23, 0.05),
    (2, 1, -0.41, 0.38),
];

/// Returns a letter's bit in a set of letters, or 0 for a blank.
fn bit(kind: u16) -> u32 {
    1_u32.checked_shl(kind.into()).unwrap_or(0)
}

/// The rule of thumb for a board that no network knows. Returns how healthy it is, in units of one tile fewer.
/// `countdown` is the number of drops until a row rises, if rows rise.
fn appraise(board: &Board, countdown: Option<u32>) -> f32 {
    let size = board.size();
    let mut value = 0.0;
    let mut ready_types = 0_u32;
    let mut top_types = 0_u32;
    let mut previous_room = None;
    let kinds = FramedKinds::of(board);
    for col in 0..size.cols {
        let landing = board.landing(col);
        let room = landing.map_or(0, |at| at.row + 1);
        let height = f32::from(size.rows - room);
        value -= height * (1.0 + CROWDING * height / f32::from(size.rows));
        value -= match (room, countdown) {
            (0, Some(..=4)) => 300.0,
            (0, Some(_)) => 10.0,
            (1, Some(_)) => 5.0,
            (0, None) => FULL_COLUMN,
            _ => 0.0,
        };
        value += previous_room.replace(room).map_or(0.0, |previous: u8| STEP * f32::from(previous.abs_diff(room)));
        if let Some(at) = landing {
            for tile in lining_up(board, at) {
                ready_types |= bit(tile.kind());
            }
        }
        if room < size.rows {
            top_types |= bit(board.kind(Pos::new(room, col)));
        }
        let mut exposure = 1.0;
        let mut types = 0_u32;
        for pos in (room..size.rows).map(|row| Pos::new(row, col)) {
            value += like_tiles_worth(&kinds, pos, exposure);
            types |= bit(board.kind(pos));
            exposure *= COVER;
        }
        value += TYPE_IN_COLUMN * types.count_ones() as f32;
    }
    value + READY_TYPE * ready_types.count_ones() as f32 + TOP_TYPE * top_types.count_ones() as f32
}

/// How far [`like_tiles_worth`] looks from a tile.
const FRAME: usize = 2;
const FRAMED_SIDE: usize = Size::LONGEST_SIDE as usize + 2 * FRAME;

/// The kinds of a board within a frame that is like no cell, so that neighbours are read without a test for the edge.
struct FramedKinds([[u16; FRAMED_SIDE]; FRAMED_SIDE]);

impl FramedKinds {
    fn of(board: &Board) -> Self {
        let mut kinds = [[u16::MAX; FRAMED_SIDE]; FRAMED_SIDE];
        for (row, cells) in board.rows().enumerate() {
            let framed = &mut kinds[row][FRAME..][..cells.len()];
            for (col, cell) in cells.iter().enumerate() {
                framed[col] = cell.map_or(0, Tile::kind);
            }
        }
        Self(kinds)
    }
}

/// Returns what the like tiles near the tile at `pos` are worth.
fn like_tiles_worth(kinds: &FramedKinds, pos: Pos, exposure: f32) -> f32 {
    let rows = &kinds.0[usize::from(pos.row)..][..=FRAME];
    let col = usize::from(pos.col) + FRAME;
    let own = rows[0][col];
    let mut value = 0.0;
    for (down, aside, buried, surface) in LIKE_TILES {
        let like = u8::from(rows[down][col + aside] == own) + u8::from(aside > 0 && rows[down][col - aside] == own);
        value += f32::from(like) * (buried + exposure * surface);
    }
    let [left, right, further] = [rows[0][col - 1], rows[0][col + 1], rows[0][col + 2]];
    if (further == 0 || left == 0) && right == own {
        value += OPEN_PAIR;
    } else if right == 0 && further == own {
        value += SPLIT_PAIR;
    }
    value
}
