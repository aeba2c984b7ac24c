//! How each opponent looks at a match. A weak one sees less, or cares for the wrong things: none plays at random.

use crate::coach::drop::position::{landings, lining_up};
use crate::engine::{Board, Events, Opponent, Piece, Points, Pos, Tile};
use crate::games::drop::versus::Well;

pub const LOST: f32 = -200.0;

/// What each thing is worth to a player. The unit is about one stone sent.
#[derive(Clone, Copy)]
pub struct StyleWeights {
    /// A stone that hangs over the board.
    pub waiting: f32,
    /// For each column, times the square of how full it will be once the stones have fallen.
    pub height: f32,
    /// A column with at most one free cell once the stones have fallen.
    pub tight: f32,
    /// A column that the stones would push over the top.
    pub doomed: f32,
    /// Two like tiles, one above the other.
    pub stacked: f32,
    /// Two like tiles side by side.
    pub beside: f32,
    /// Two like tiles corner to corner.
    pub diagonal: f32,
    /// Each letter that would make a line now.
    pub ready: f32,
    /// Each point beyond the first of the best chain that one tile would start.
    pub threat: f32,
    /// Each point beyond the first of the next best letter's chain.
    pub second_threat: f32,
    /// A stone sent to the other side.
    pub sent: f32,
    /// A clear with the very next tile.
    pub haste: f32,
}

/// The coach's weights, tuned by the cross-entropy method in matches against itself.
const SOUND: StyleWeights = StyleWeights {
    waiting: -1.2,
    height: -4.0,
    tight: -1.5,
    doomed: -6.5,
    stacked: 0.83,
    beside: 0.8,
    diagonal: 0.33,
    ready: 0.6,
    threat: 1.0,
    second_threat: 0.1,
    sent: 1.0,
    haste: 0.0,
};
const TIDY: StyleWeights =
    StyleWeights { height: -5.0, threat: 0.0, second_threat: 0.0, diagonal: 0.0, sent: 0.0, haste: 20.0, ..SOUND };
const CARELESS: StyleWeights = StyleWeights { height: -1.5, tight: 0.0, doomed: 0.0, beside: 0.1, ready: 0.0, ..TIDY };
const AMBITIOUS: StyleWeights = StyleWeights { height: -5.0, tight: -2.5, threat: 1.5, sent: 2.2, ..SOUND };

/// What a player of Versus values, and how much it sees.
#[derive(Clone, Copy)]
pub struct PlayStyle {
    pub weights: StyleWeights,
    /// How many of its own tiles on show it plans with.
    pub own_tiles: usize,
    /// How many of the other side's tiles on show it takes into account.
    pub other_tiles: usize,
    pub sees_stones: bool,
}

impl PlayStyle {
    pub const COACH: PlayStyle = PlayStyle { weights: SOUND, own_tiles: 3, other_tiles: 3, sees_stones: true };
    /// The coach in a hurry, for play-outs.
    pub const QUICK: PlayStyle = PlayStyle { own_tiles: 1, other_tiles: 0, ..Self::COACH };

    pub fn of(opponent: Opponent) -> Self {
        match opponent {
            Opponent::Magpie => Self { weights: CARELESS, own_tiles: 1, other_tiles: 0, sees_stones: false },
            Opponent::Tortoise => Self { weights: TIDY, own_tiles: 1, other_tiles: 0, sees_stones: true },
            Opponent::Beaver => Self { weights: AMBITIOUS, own_tiles: 2, other_tiles: 0, sees_stones: false },
            Opponent::Heron => Self { weights: SOUND, own_tiles: 2, other_tiles: 2, sees_stones: true },
            Opponent::Owl | Opponent::Human | Opponent::Friend { .. } => Self::COACH,
        }
    }
}

/// Returns the most points that each letter would earn if it came next, the highest first.
pub fn threats(well: &Well) -> Vec<(Tile, Points)> {
    let board = &well.board;
    let mut threats: Vec<(Tile, Points)> = Vec::new();
    // One spare board serves every trial, once there is a need for it.
    let mut spare: Option<Board> = None;
    for at in landings(board) {
        for tile in lining_up(board, at) {
            let trial = spare.get_or_insert_with(|| board.clone());
            trial.cells_mut().copy_from_slice(board.cells());
            let points = Well::land(trial, at, tile, &mut Events::ignored()).points;
            match threats.iter_mut().find(|(other, _)| *other == tile) {
                Some((_, most)) => *most = points.max(*most),
                None => threats.push((tile, points)),
            }
        }
    }
    threats.sort_by_key(|&(_, points)| std::cmp::Reverse(points));
    threats
}

impl StyleWeights {
    pub fn worth(&self, well: &Well) -> f32 {
        if well.has_overflowed {
            return LOST;
        }
        let size = well.board.size();
        let mut worth = self.waiting * well.stones_waiting() as f32;
        for col in 0..size.cols {
            let room = well.room(col);
            let overhead = if well.stones_waiting() > 0 { well.overhead(col).total() } else { 0 };
            let spare = room as f32 - overhead as f32;
            let fullness = (1.0 - spare / f32::from(size.rows)).min(1.5);
            worth += self.height * fullness * fullness;
            if spare < 0.0 {
                worth += self.doomed;
            } else if spare <= 1.0 {
                worth += self.tight;
            }
            worth += (room as u8..size.rows).map(|row| self.of_tile(well, Pos::new(row, col))).sum::<f32>();
        }
        let threats = threats(well);
        for (weight, &(_, points)) in [self.threat, self.second_threat].into_iter().zip(&threats) {
            worth += weight * (points - 1) as f32;
        }
        worth + self.ready * threats.len() as f32
    }

    fn of_tile(&self, well: &Well, pos: Pos) -> f32 {
        let board = &well.board;
        if board[pos] == Some(Tile::of_piece(Piece::Stone)) {
            return 0.0;
        }
        let like = |down: u8, col: u8| {
            let other = Pos::new(pos.row + down, col);
            f32::from(board.size().contains(other) && board[other] == board[pos])
        };
        self.stacked * like(1, pos.col)
            + self.beside * like(0, pos.col + 1)
            + self.diagonal * (like(1, pos.col + 1) + like(1, pos.col.wrapping_sub(1)))
    }
}
