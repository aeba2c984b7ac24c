//! The Drop coach: a short look-ahead over the tiles on show and then over every tile that could follow.

use super::appraisal::{appraise, lining_up};
use super::weighed::{Rated, Weighed};
use crate::engine::cascade::{Chain, would_line_up};
use crate::engine::{Board, Direction, Events, Mode, Pos, Rules, Tile};
use crate::games::drop::{self, CLEAR_BONUS, Column, DropGame, land};
use crate::games::{Alphabet, Spec};

const LOST: f32 = -10_000.0;
/// What a point is worth, in the units of [`appraise`].
const CLASSIC_POINT: f32 = 0.02;
const MARATHON_POINT: f32 = 0.1;
/// The share of a chain that counts while it is only set up.
const THREAT: f32 = 0.9;
/// On a wide board only this many columns are followed up.
const WIDEST: usize = 6;

/// All that the search knows: what is on the screen.
struct Outlook {
    mode: Mode,
    types: u8,
    /// The drops until the next row rises.
    countdown: Option<u32>,
}

impl Outlook {
    fn of(game: &DropGame) -> Self {
        Self { mode: game.mode(), types: game.types(), countdown: game.pace().map(|pace| pace.countdown) }
    }

    fn after(&self, board: &Board, at: Pos, tile: Tile) -> (Board, Chain) {
        let mut board = board.clone();
        let chain = land(&mut board, at, tile, self.mode, &mut Events::ignored());
        (board, chain)
    }

    /// In Classic, staying alive is what scores. In Marathon the points themselves count.
    fn reward(&self, board: &Board, chain: Chain) -> f32 {
        match self.mode {
            Mode::Marathon => MARATHON_POINT * (chain.points + if board.is_empty() { CLEAR_BONUS } else { 0 }) as f32,
            _ => CLASSIC_POINT * chain.points as f32,
        }
    }

    /// The longest chain that one more tile could start.
    fn best_threat(&self, board: &Board) -> Chain {
        let threats =
            landings(board).flat_map(|at| lining_up(board, at).map(move |tile| self.after(board, at, tile).1));
        threats.max_by_key(|chain| chain.points).unwrap_or_default()
    }

    /// The value of a board when `known` tiles come next, and then `unknown` more.
    fn value(&self, board: &Board, known: &[Tile], unknown: u8) -> f32 {
        match known.split_first() {
            Some((&tile, rest)) => self.best_drop(board, tile, rest, unknown),
            None if unknown > 0 => {
                let tiles = (1..=self.types.into()).map(Tile::new);
                tiles.map(|tile| self.best_drop(board, tile, &[], unknown - 1)).sum::<f32>() / f32::from(self.types)
            }
            None if self.mode == Mode::Marathon => {
                appraise(board, self.countdown) + THREAT * MARATHON_POINT * self.best_threat(board).points as f32
            }
            None => appraise(board, self.countdown),
        }
    }

    fn best_drop(&self, board: &Board, tile: Tile, known: &[Tile], unknown: u8) -> f32 {
        let mut outcomes: Vec<_> = landings(board).map(|at| self.after(board, at, tile)).collect();
        if outcomes.len() > WIDEST {
            outcomes.sort_by_cached_key(|(board, chain)| {
                (-100.0 * (self.reward(board, *chain) + appraise(board, self.countdown))) as i32
            });
            outcomes.truncate(WIDEST);
        }
        let values =
            outcomes.iter().map(|(board, chain)| self.reward(board, *chain) + self.value(board, known, unknown));
        values.fold(LOST, f32::max)
    }
}

fn landings(board: &Board) -> impl Iterator<Item = Pos> {
    (0..board.size().cols).filter_map(|col| board.landing(col))
}

fn like_neighbours(board: &Board, at: Pos, tile: Tile) -> usize {
    let neighbours = Direction::ALL.into_iter().filter_map(|direction| board.size().step(at, direction));
    neighbours.filter(|&pos| board[pos] == Some(tile)).count()
}

impl Weighed for DropGame {
    const SPEC: &'static Spec = &drop::SPEC;

    fn rate(&self, also: Option<Column>) -> Vec<Rated<Column>> {
        let (outlook, board) = (Outlook::of(self), self.board());
        let Some((&tile, known)) = self.upcoming().split_first() else { return Vec::new() };
        let cells = board.size().cells();
        let crowded = 2 * board.tiles().count() > cells;
        // The look-ahead is as deep as the board's size allows, and deepest when it matters most.
        let unknown = match self.mode() {
            Mode::Marathon => 0,
            _ if cells * usize::from(outlook.types) > 4000 => 0,
            _ if crowded && cells * usize::from(outlook.types) <= 500 => 2,
            _ => 1,
        };
        let rate = |at: Pos| {
            let (next, chain) = outlook.after(board, at, tile);
            Rated { choice: Column(at.col), value: outlook.reward(&next, chain) + outlook.value(&next, known, unknown) }
        };
        let into_full_column = also.filter(|column| board.landing(column.0).is_none());
        landings(board).map(rate).chain(into_full_column.map(|choice| Rated { choice, value: 2.0 * LOST })).collect()
    }

    fn rate_greedily(&self) -> Vec<Rated<Column>> {
        let (outlook, board) = (Outlook::of(self), self.board());
        let Some(&tile) = self.upcoming().first() else { return Vec::new() };
        let rate = |at: Pos| {
            let points = outlook.after(board, at, tile).1.points as f32;
            let below =
                |depth: u8| (at.row + depth < board.size().rows).then(|| board[Pos::new(at.row + depth, at.col)]);
            let stacking = match (below(1), below(2)) {
                (Some(top), _) if top == Some(tile) => 8.0,
                (Some(top), Some(under)) if top == under => -8.0,
                _ => 0.0,
            };
            let value = 100.0 * points + stacking + like_neighbours(board, at, tile) as f32 + f32::from(at.row);
            Rated { choice: Column(at.col), value }
        };
        landings(board).map(rate).collect()
    }

    fn explain(&self, column: Column) -> String {
        let (outlook, board) = (Outlook::of(self), self.board());
        let (Some(at), Some(&tile)) = (board.landing(column.0), self.upcoming().first()) else {
            return "ends the game".into();
        };
        let (next, chain) = outlook.after(board, at, tile);
        let threat = outlook.best_threat(&next);
        let name = Alphabet::Letters.name(tile);
        let threatens = landings(&next).any(|at| would_line_up(&next, at, tile.kind(), None));
        match chain.steps {
            1 => format!("makes a line for +{}", chain.points),
            2.. => format!("starts a chain of {} for +{}", chain.steps, chain.points),
            0 if threat.steps >= 2 && threat.points > outlook.best_threat(board).points => {
                format!("sets up a chain of {}", threat.steps)
            }
            0 if threatens => format!("sets up a line of {name}"),
            0 if like_neighbours(board, at, tile) > 0 => format!("keeps the {name} tiles together"),
            0 if threat.steps >= 2 => format!("keeps a chain of {} open", threat.steps),
            0 if threat.steps == 1 => "keeps a line open".into(),
            0 if landings(board).all(|other| other.row <= at.row) => "keeps the stacks low".into(),
            0 => "leaves room for the next tiles".into(),
        }
    }

    fn is_puzzle(&self) -> bool {
        self.mode() == Mode::Puzzle
    }
}
