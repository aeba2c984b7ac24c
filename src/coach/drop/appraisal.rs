//! The rule of thumb for a Drop board that no network knows: how healthy it is, in units of one tile fewer.
//!
//! The weights were tuned for survival by the cross-entropy method, on 7×5 boards with eight types.

use super::position::lining_up;
use crate::engine::{Board, Pos, Tile};

/// The extra cost of a tile in a column that is full, falling to none in one that is empty.
const CROWDING: f32 = 0.76;
const FULL_COLUMN: f32 = 0.74;
/// A tile counts this much less for each one above it.
const COVER: f32 = 0.87;
/// For each type that could make a line now, and each that lies on top of a column.
const READY_TYPE: f32 = 0.52;
const TOP_TYPE: f32 = 0.48;
const TYPE_IN_COLUMN: f32 = -0.23;
/// Two in a row with a free cell beside them, or between them.
const OPEN_PAIR: f32 = 0.73;
const SPLIT_PAIR: f32 = 0.16;
/// Steps between neighbouring columns give tiles more places to meet.
const STEP: f32 = 0.11;

/// Rows down and columns aside to a like tile; what the two are worth when buried, and what more on the surface.
/// Like tiles on a diagonal count against a board: they take room and seldom meet.
const LIKE_TILES: [(u8, u8, f32, f32); 6] = [
    (1, 0, 0.70, 0.61),
    (0, 1, 0.35, 0.0),
    (0, 2, 0.14, 0.15),
    (1, 1, 0.21, -0.36),
    (1, 2, -0.23, 0.05),
    (2, 1, -0.41, 0.38),
];

/// A letter's place in a set of them. A blank has none.
fn bit(kind: u16) -> u32 {
    1_u32.checked_shl(kind.into()).unwrap_or(0)
}

/// `countdown` is the number of drops until a row rises, where rows do.
pub fn appraise(board: &Board, countdown: Option<u32>) -> f32 {
    let size = board.size();
    let (mut value, mut ready_types, mut top_types) = (0.0, 0_u32, 0_u32);
    let mut previous_room = None;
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
        landing.into_iter().flat_map(|at| lining_up(board, at)).for_each(|tile| ready_types |= bit(tile.kind()));
        if room < size.rows {
            top_types |= bit(board.kind(Pos::new(room, col)));
        }
        let (mut exposure, mut types) = (1.0, 0_u32);
        for pos in (room..size.rows).map(|row| Pos::new(row, col)) {
            value += company(board, pos, exposure);
            types |= bit(board.kind(pos));
            exposure *= COVER;
        }
        value += TYPE_IN_COLUMN * types.count_ones() as f32;
    }
    value + READY_TYPE * ready_types.count_ones() as f32 + TOP_TYPE * top_types.count_ones() as f32
}

/// What the like tiles near one tile are worth.
fn company(board: &Board, pos: Pos, exposure: f32) -> f32 {
    let holds = |down: u8, col: u8, cell: Option<Tile>| {
        let other = Pos::new(pos.row + down, col);
        board.size().contains(other) && board[other] == cell
    };
    let (own, col) = (board[pos], pos.col);
    let mut value = 0.0;
    for (down, aside, buried, surface) in LIKE_TILES {
        let like =
            u8::from(holds(down, col + aside, own)) + u8::from(aside > 0 && holds(down, col.wrapping_sub(aside), own));
        value += f32::from(like) * (buried + exposure * surface);
    }
    if holds(0, col + 1, own) && (holds(0, col + 2, None) || holds(0, col.wrapping_sub(1), None)) {
        value += OPEN_PAIR;
    } else if holds(0, col + 1, None) && holds(0, col + 2, own) {
        value += SPLIT_PAIR;
    }
    value
}
