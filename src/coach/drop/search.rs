//! The look-ahead in Drop: every way to place the tiles on show, and then every tile that could follow.

use super::judge::Judge;
use super::position::{Position, landings};
use crate::engine::{Pos, Tile};
use crate::games::drop::Column;

/// How far the look-ahead goes.
#[derive(Clone, Copy)]
pub struct Reach {
    /// The placings of one tile on show that are followed up.
    pub known_width: usize,
    /// The tiles beyond those on show, and the placings of one that are followed up.
    pub unknown_tiles: u8,
    pub unknown_width: usize,
}

/// Where some drops lead.
#[derive(Clone)]
pub struct Branch {
    /// Where the tiles on show go, up to the end of the game.
    pub columns: Vec<Column>,
    pub position: Position,
    pub worth: f32,
}

fn keep_best(branches: &mut Vec<Branch>, count: usize) {
    branches.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    branches.truncate(count);
}

pub struct Search<'a> {
    pub judge: Judge<'a>,
    pub reach: Reach,
}

impl Search<'_> {
    /// The best that can be made of `tiles`, if the first lands at `at`.
    pub fn best_branch(&self, from: &Position, at: Pos, tiles: &[Tile]) -> Option<Branch> {
        let position = from.after(at, *tiles.first()?);
        let mut branches = vec![Branch { columns: vec![Column(at.col)], worth: self.judge.worth(&position), position }];
        for &tile in &tiles[1..] {
            let mut next = Vec::new();
            for branch in branches {
                next.extend(self.extend(branch, tile));
            }
            branches = next;
        }
        keep_best(&mut branches, usize::MAX);
        branches.dedup_by(|a, b| a.position.board == b.position.board);
        if self.reach.unknown_tiles > 0 {
            branches.truncate(self.reach.unknown_width);
            for branch in &mut branches {
                branch.worth = self.expect(&branch.position, self.reach.unknown_tiles);
            }
            keep_best(&mut branches, 1);
        }
        branches.into_iter().next()
    }

    /// The best placings of one more tile on show.
    fn extend(&self, branch: Branch, tile: Tile) -> Vec<Branch> {
        if branch.position.is_lost {
            return vec![branch];
        }
        let place = |at: Pos| {
            let position = branch.position.after(at, tile);
            let columns = [&branch.columns[..], &[Column(at.col)]].concat();
            Branch { columns, worth: self.judge.worth(&position), position }
        };
        let mut placings = landings(&branch.position.board).map(place).collect();
        keep_best(&mut placings, self.reach.known_width);
        placings
    }

    /// The mean worth of a position after so many more tiles, each placed as well as it can be.
    fn expect(&self, from: &Position, tiles: u8) -> f32 {
        if from.is_lost {
            return self.judge.worth(from);
        }
        let mut total = 0.0;
        for tile in (1..=from.types().into()).map(Tile::new) {
            let place = |at| {
                let position = from.after(at, tile);
                (self.judge.worth(&position), position)
            };
            let mut placings: Vec<(f32, Position)> = landings(&from.board).map(place).collect();
            placings.sort_by(|a, b| b.0.total_cmp(&a.0));
            let followed = placings.iter().take(self.reach.unknown_width);
            let worths = followed.map(|(worth, next)| if tiles > 1 { self.expect(next, tiles - 1) } else { *worth });
            total += worths.fold(f32::MIN, f32::max);
        }
        total / f32::from(from.types())
    }
}
