//! The features that describe a level to its network: the board as in Arcade, and where the goals lie on it.

use strum::EnumCount;

use super::evaluate::{Need, rows_under, walls};
use crate::coach::learnt::Features;
use crate::coach::swap::features::{add_special_tiles, add_swaps, patterns, specials};
use crate::engine::cascade::would_line_up;
use crate::engine::{Board, Direction, Floor, Pos, Power, Rules};
use crate::games::swap::journey::JourneyGame;

/// Returns the features of a level. `work` is the moves that the `needs` take, by the rule of thumb.
pub fn features(game: &JourneyGame, needs: &[(Pos, Need)], work: f32) -> Features {
    let board = game.board();
    let mut features = patterns(game.board());
    let types = usize::from(game.types()).saturating_sub(4);
    let stage = (2.0 * work).sqrt() as usize;
    features.one_of([3, 40], [types, (2.0 * work) as usize]);
    features.one_of([3, 10], [types, stage]);
    let gaps =
        board.cells().iter().zip(board.floors()).filter(|&(cell, &floor)| cell.is_none() && floor != Floor::Hole);
    features.one_of([12, 4], [gaps.count().div_ceil(3), stage / 2]);
    add_swaps(&mut features, board, stage);
    add_special_tiles(&mut features, board, stage);

    let census = board.census();
    let collecting = features.group([3, 10, 6]);
    for (number, left) in game.to_collect().filter(|&(_, left)| left > 0) {
        features.add(collecting, [types, left.isqrt() as usize, usize::from(census[usize::from(number)]) / 3]);
    }
    add_needs(&mut features, board, needs, stage);
    features
}

/// Whether one swap would make a line through a cell.
fn is_in_reach(board: &Board, pos: Pos) -> bool {
    let mut beside = Direction::ALL.into_iter().filter_map(|direction| board.size().step(pos, direction));
    beside.any(|from| would_line_up(board, pos, board.kind(from), Some(from)))
}

fn add_needs(features: &mut Features, board: &Board, needs: &[(Pos, Need)], stage: usize) {
    let cells = features.group([Need::COUNT, 4, 3, 4]);
    let cargo = features.group([9, 3, 2]);
    let ready = features.group([Need::COUNT, 4]);
    let below_cargo = features.group([3, 4]);
    let log_needs = needs.len().max(1).ilog2() as usize;
    for &(pos, need) in needs {
        let height = usize::from(board.size().rows - 1 - pos.row);
        if need == Need::Cargo {
            let from_the_side = pos.col.min(board.size().cols - 1 - pos.col);
            features.add(cargo, [rows_under(board, pos).count(), from_the_side.into(), log_needs]);
            for under in rows_under(board, pos).filter(|&under| is_in_reach(board, under)) {
                features.add(below_cargo, [walls(board, under), log_needs]);
            }
        } else {
            features.add(cells, [need as usize, walls(board, pos), height, log_needs]);
            if needs.len() <= 8 && is_in_reach(board, pos) {
                features.add(ready, [need as usize, log_needs]);
            }
        }
    }
    let hits = features.group([2, 6, 4]);
    for (at, power) in specials(board) {
        let is_hit = |&&(pos, _): &&(Pos, Need)| match power {
            Power::Blast => pos.row.abs_diff(at.row) <= 1 && pos.col.abs_diff(at.col) <= 1,
            _ => pos.row == at.row || pos.col == at.col,
        };
        if power != Power::Prism {
            features.add(hits, [power as usize, needs.iter().filter(is_hit).count(), stage / 2]);
        }
    }
}
