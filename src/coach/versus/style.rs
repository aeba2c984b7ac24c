//! How each opponent looks at a match. A weak one sees less, or cares for the wrong things: none throws dice.

use crate::coach::drop::position::lining_up;
use crate::engine::{Events, Opponent, Piece, Points, Pos, Tile};
use crate::games::drop::versus::Well;

pub const LOST: f32 = -200.0;

/// What each thing is worth to a player, in about one stone sent.
#[derive(Clone, Copy)]
pub struct Taste {
    /// A stone that hangs over the board.
    pub waiting: f32,
    /// For each column, times the square of how full it will be once the stones have fallen.
    pub height: f32,
    /// A column with at most one free cell then, and one that they would push over the top.
    pub tight: f32,
    pub doomed: f32,
    /// Like tiles one above the other, side by side, and corner to corner.
    pub stacked: f32,
    pub beside: f32,
    pub diagonal: f32,
    /// Each letter that would make a line now.
    pub ready: f32,
    /// Each point beyond the first of the best chain that one tile would start, and the same for the next best letter.
    pub threat: f32,
    pub second_threat: f32,
    pub sent: f32,
    /// A clear with the very next tile.
    pub haste: f32,
}

/// Tuned by the cross-entropy method, in matches against itself.
const SOUND: Taste = Taste {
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
const TIDY: Taste =
    Taste { height: -5.0, threat: 0.0, second_threat: 0.0, diagonal: 0.0, sent: 0.0, haste: 20.0, ..SOUND };
const CARELESS: Taste = Taste { height: -1.5, tight: 0.0, doomed: 0.0, beside: 0.1, ready: 0.0, ..TIDY };
const AMBITIOUS: Taste = Taste { height: -5.0, tight: -2.5, threat: 1.5, sent: 2.2, ..SOUND };

#[derive(Clone, Copy)]
pub struct Style {
    pub taste: Taste,
    /// How many of its own tiles on show it plans with, and how many of the other side's.
    pub sight: usize,
    pub watch: usize,
    pub sees_stones: bool,
}

impl Style {
    pub const COACH: Style = Style { taste: SOUND, sight: 3, watch: 3, sees_stones: true };

    pub fn of(opponent: Opponent) -> Self {
        match opponent {
            Opponent::Magpie => Self { taste: CARELESS, sight: 1, watch: 0, sees_stones: false },
            Opponent::Tortoise => Self { taste: TIDY, sight: 1, watch: 0, sees_stones: true },
            Opponent::Beaver => Self { taste: AMBITIOUS, sight: 2, watch: 0, sees_stones: false },
            Opponent::Heron => Self { taste: SOUND, sight: 2, watch: 2, sees_stones: true },
            Opponent::Owl | Opponent::Human => Self::COACH,
        }
    }
}

/// The most points that each letter would earn if it came next, with the cell where it would.
pub fn threats(well: &Well) -> Vec<(Tile, Pos, Points)> {
    let (board, mut threats) = (&well.board, Vec::<(Tile, Pos, Points)>::new());
    for at in (0..board.size().cols).filter_map(|col| board.landing(col)) {
        for tile in lining_up(board, at) {
            let points = Well::land(&mut board.clone(), at, tile, &mut Events::ignored()).points;
            match threats.iter_mut().find(|(other, ..)| *other == tile) {
                Some(known) if known.2 < points => *known = (tile, at, points),
                Some(_) => {}
                None => threats.push((tile, at, points)),
            }
        }
    }
    threats.sort_by_key(|&(.., points)| std::cmp::Reverse(points));
    threats
}

impl Taste {
    pub fn worth(&self, well: &Well) -> f32 {
        if well.has_overflowed {
            return LOST;
        }
        let size = well.board.size();
        let mut worth = self.waiting * well.stones_waiting() as f32;
        for col in 0..size.cols {
            let room = well.room(col);
            let spare = room as f32 - well.overhead(col).total() as f32;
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
        for (weight, &(.., points)) in [self.threat, self.second_threat].into_iter().zip(&threats) {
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
