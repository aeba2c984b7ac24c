//! What is still to come after a swap of which only the tiles in sight have been played out.

use super::features::features;
use super::swapping::{Judge, Swapping};
use crate::coach::Objective;
use crate::engine::{Board, Direction, Points, Power, Rules};
use crate::games::swap::SwapGame;

/// What a good classic turn earns, to the rule of thumb.
const POINTS_PER_TURN: f32 = 6.0;
/// What two special tiles side by side are worth beyond their own.
const NEARNESS: f32 = 400.0;
/// With fewer moves left than this, special tiles are worth less and less.
const MOVES_TO_SPEND: f32 = 5.0;

/// The points that a classic game lacks.
pub fn missing(game: &SwapGame) -> Option<Points> {
    Some(game.target()?.saturating_sub(game.score()))
}

impl Swapping for SwapGame {
    fn allows_quiet_swaps(&self) -> bool {
        self.target().is_some()
    }

    /// Its points, or in Classic the turn that it takes.
    fn gain(&self, after: &Self) -> f32 {
        if self.target().is_some() { -1.0 } else { (after.score() - self.score()) as f32 }
    }

    fn to_come(&self, judge: Judge) -> f32 {
        match (judge, missing(self)) {
            (_, Some(0)) => 0.0,
            (Judge::Learnt(network), Some(_)) => Objective::Turns.of_output(network.output(&features(self))).min(0.0),
            (Judge::Learnt(network), None) => Objective::Points.of_output(network.output(&features(self))),
            (Judge::RuleOfThumb, Some(missing)) => -0.5 - missing as f32 / POINTS_PER_TURN,
            // Special tiles are worth nothing once time is up.
            (Judge::RuleOfThumb, None) => {
                arsenal(self.board()) * (self.moves_left().unwrap_or(0) as f32 / MOVES_TO_SPEND).min(1.0)
            }
        }
    }
}

/// The points that the special tiles on a board promise. They are worth most side by side.
pub fn arsenal(board: &Board) -> f32 {
    let specials: Vec<_> = board.tiles().filter_map(|(pos, tile)| Some((pos, tile.power()?))).take(12).collect();
    let mut worth = 0.0;
    for (nth, &(pos, power)) in specials.iter().enumerate() {
        let nearest = specials[..nth].iter().map(|(other, _)| other.distance(pos)).min();
        worth += nearest.map_or(0.0, |distance| NEARNESS / f32::from(distance));
        worth += match power {
            Power::Blast => 220.0,
            Power::Cross => 340.0,
            Power::Prism => 450.0,
        };
    }
    worth
}

/// The fewest steps that would line three like tiles up. On a board with no line in reach, this shows the way.
pub fn scatter(board: &Board) -> f32 {
    if board.size().cells() > 36 {
        return 0.0;
    }
    let size = board.size();
    let windows = size.positions().flat_map(|start| {
        [Direction::Right, Direction::Down].into_iter().filter_map(move |way| {
            let second = size.step(start, way)?;
            Some([start, second, size.step(second, way)?])
        })
    });
    let windows: Vec<_> = windows.collect();
    let tiles: Vec<_> = board.tiles().collect();
    let mut fewest = u8::MAX;
    for (first, &(a, tile)) in tiles.iter().enumerate() {
        let like: Vec<_> = tiles[first + 1..].iter().filter(|other| other.1 == tile).map(|other| other.0).collect();
        for (second, &b) in like.iter().enumerate() {
            for &c in &like[second + 1..] {
                let mut by_column = [a, b, c];
                by_column.sort_by_key(|pos| pos.col);
                for window in &windows {
                    let order = if window[0].row == window[1].row { by_column } else { [a, b, c] };
                    fewest = fewest.min(order.iter().zip(window).map(|(pos, &cell)| pos.distance(cell)).sum());
                }
            }
        }
    }
    fewest.into()
}
