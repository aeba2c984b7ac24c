//! Builds a puzzle backwards from the solved board, so that it is known to have a solution.

use crate::engine::cascade::{self, Line};
use crate::engine::{Board, Direction, Events, Game, Pos, Rng, Rules, Size, Tile};
use crate::games::slide::SlideGame;

/// How often a line is put back at random before that is given up.
const TRIES: usize = 12;
/// The steps of a move's cascade and the length of a line, each listed as often as it should come.
const CHAINS: [u32; 8] = [1, 1, 1, 1, 2, 2, 2, 3];
const LENGTHS: [u8; 16] = [3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 4, 5];

/// What a puzzle is to be like.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub game: Game,
    pub size: Size,
    pub types: u8,
    pub moves: u32,
}

/// A board, and in Drop the tiles to come.
pub struct Position {
    pub board: Board,
    pub tiles: Vec<Tile>,
}

/// Takes back the recipe's number of moves. A shorter solution may exist.
pub fn build(recipe: Recipe, rng: &mut Rng) -> Option<Position> {
    let mut position = Position { board: Board::empty(recipe.size), tiles: Vec::new() };
    match recipe.game {
        Game::Drop => (0..recipe.moves).try_for_each(|_| take_back_drop(&mut position, recipe.types, rng))?,
        Game::Swap => (0..recipe.moves).try_for_each(|_| take_back_swap(&mut position.board, recipe.types, rng))?,
        Game::Slide => position.board = scramble(recipe.size, recipe.moves, rng)?,
    }
    Some(position)
}

fn take_back_drop(position: &mut Position, types: u8, rng: &mut Rng) -> Option<()> {
    let is_quiet = position.board.tiles().count() > 3 && rng.below(5) < 3;
    let (mut board, at) = first_success(|| {
        let (board, cells): (Board, Vec<Pos>) = if is_quiet {
            (position.board.clone(), position.board.tiles().map(|(pos, _)| pos).collect())
        } else {
            let (board, line) = put_back_cascade(&position.board, types, rng)?;
            (board, line.cells().collect())
        };
        let is_on_top = |pos: &Pos| pos.row == 0 || board[Pos::new(pos.row - 1, pos.col)].is_none();
        let at = rng.pick(&cells.into_iter().filter(is_on_top).collect::<Vec<_>>())?;
        let mut without = board.clone();
        without[at] = None;
        cascade::lines(&without).is_empty().then_some((board, at))
    })?;
    position.tiles.insert(0, board[at].take()?);
    position.board = board;
    Some(())
}

fn take_back_swap(board: &mut Board, types: u8, rng: &mut Rng) -> Option<()> {
    *board = first_success(|| {
        let (mut earlier, mut line) = put_back_cascade(board, types, rng)?;
        if rng.below(2) == 0 {
            // Each of the two tiles of this swap is to make a line.
            (earlier, line) = first_success(|| put_back_line(&earlier, types, 2, rng))?;
        }
        let neighbours = |from: Pos| Direction::ALL.map(|direction| Some((from, board.size().step(from, direction)?)));
        let is_a_swap = |&(from, to): &(Pos, Pos)| earlier[to].is_some() && earlier[to] != earlier[from];
        let swaps: Vec<_> = line.cells().flat_map(neighbours).flatten().filter(is_a_swap).collect();
        let (from, to) = rng.pick(&swaps)?;
        earlier.swap(from, to);
        cascade::lines(&earlier).is_empty().then_some(earlier)
    })?;
    Some(())
}

/// Returns a board on which one line stands, whose cascade leaves `board`.
fn put_back_cascade(board: &Board, types: u8, rng: &mut Rng) -> Option<(Board, Line)> {
    let mut earlier = first_success(|| put_back_line(board, types, 1, rng))?;
    for _ in 1..rng.pick(&CHAINS)? {
        earlier = first_success(|| put_back_line(&earlier.0, types, 1, rng))?;
    }
    Some(earlier)
}

/// Pushes a line in under what lies above it. Just `standing` lines must stand then, so it may have to break one.
fn put_back_line(board: &Board, types: u8, standing: usize, rng: &mut Rng) -> Option<(Board, Line)> {
    let size = board.size();
    let len = rng.pick(&LENGTHS)?;
    let across = rng.below(3) > 0;
    let col = rng.below(size.cols.checked_sub(if across { len - 1 } else { 0 })?.into()) as u8;
    let free_row = board.landing(col)?.row;
    let foot = free_row + rng.below((size.rows - free_row).into()) as u8;
    let line = Line { start: Pos::new(if across { foot } else { foot.checked_sub(len - 1)? }, col), len, across };
    if !line.cells().all(|pos| size.contains(pos)) {
        return None;
    }
    let tile = rng.tile(types);
    let mut earlier = board.clone();
    for col in line.cells().map(|pos| pos.col) {
        if earlier.landing(col)?.row > foot {
            return None;
        }
        for row in 0..foot {
            earlier.swap(Pos::new(row, col), Pos::new(row + 1, col));
        }
        earlier[Pos::new(foot, col)] = Some(tile);
    }
    let lines = cascade::lines(&earlier);
    (lines.len() == standing && lines.contains(&line)).then_some((earlier, line))
}

fn first_success<T>(attempt: impl FnMut() -> Option<T>) -> Option<T> {
    std::iter::repeat_with(attempt).take(TRIES).flatten().next()
}

/// Walks the gap away from the goal at random, never straight back.
fn scramble(size: Size, steps: u32, rng: &mut Rng) -> Option<Board> {
    let mut game = SlideGame::at(Board::from_kinds(size, 1..size.cells() as u16));
    let mut back = None;
    for _ in 0..steps {
        let onward: Vec<_> = game.moves().into_iter().filter(|push| Some(push.direction) != back).collect();
        let push = rng.pick(&onward)?;
        game.play(push, &mut Events::ignored()).ok()?;
        back = Some(push.direction.opposite());
    }
    Some(game.board().clone())
}
