//! A level's layout: how it is written, a word for each cell, and how tiles are dealt onto it.
//!
//! A layout is a shaped board on which an empty cell, or a locked tile of kind 0, is yet to be dealt.

use std::ops::RangeInclusive;

use crate::engine::text::{counted, quoted};
use crate::engine::{Board, Floor, Invalid, Piece, Pos, Rng, Size, Tile, cascade, invalid};
use crate::games::Alphabet;
use crate::games::swap::deal::has_move;

const SIDES: RangeInclusive<usize> = 3..=12;
const CELL_SYNTAX: &str = "use . 1-9 2# 2+ @ X XX % $ or _. A lock | can follow . or a plain number, and then frost ~ or = \
anything but a hole";
const TO_BE_DEALT: &str = ".";

pub type LayoutCell = (Option<Tile>, Floor);

/// What is wrong with a board, and on which of its lines, counted from 0.
pub struct LayoutError {
    pub line: usize,
    pub cause: Invalid,
}

pub fn read_cell(word: &str) -> Result<LayoutCell, Invalid> {
    let unknown = || invalid!("{} is not a cell: {CELL_SYNTAX}", quoted(word));
    let floors = [Floor::Hole, Floor::Frost, Floor::DeepFrost];
    let marked = floors.into_iter().find_map(|floor| Some((word.strip_suffix(floor.sign()?)?, floor)));
    let (rest, floor) = marked.unwrap_or((word, Floor::Bare));
    if floor == Floor::Hole && !rest.is_empty() {
        return Err(unknown());
    }
    if let Some(piece) = Piece::OF_LEVELS.into_iter().find(|piece| rest.eq_ignore_ascii_case(piece.sign())) {
        return Ok((Some(Tile::of_piece(piece)), floor));
    }
    let tile = match rest.strip_suffix(Tile::LOCK_SIGN) {
        Some("" | TO_BE_DEALT) => Some(Tile::locked(0)),
        Some(number) => {
            let tile = Alphabet::Digits.read_label(number).ok().filter(|tile| tile.is_plain());
            Some(Tile::locked(tile.ok_or_else(unknown)?.kind()))
        }
        None if rest.is_empty() || rest == TO_BE_DEALT => None,
        None => Some(Alphabet::Digits.read_label(rest).map_err(|_| unknown())?),
    };
    Ok((tile, floor))
}

pub fn write_cell((tile, floor): LayoutCell) -> String {
    let mut word = match tile {
        None if floor == Floor::Hole => String::new(),
        None => TO_BE_DEALT.into(),
        Some(tile) if let Some(piece) = tile.piece() => piece.sign().into(),
        Some(tile) if tile == Tile::locked(0) => TO_BE_DEALT.into(),
        Some(tile) => Alphabet::Digits.label(tile),
    };
    if tile.is_some_and(Tile::is_locked) {
        word.push(Tile::LOCK_SIGN);
    }
    word.extend(floor.sign());
    word
}

/// Returns each row with the index of its line. A new line or `/` separates rows.
pub fn rows(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let rows = text.lines().enumerate().flat_map(|(line, text)| text.split('/').map(move |row| (line, row)));
    rows.filter(|(_, row)| !row.trim().is_empty())
}

pub fn read(text: &str) -> Result<Board, LayoutError> {
    let limits = |what: &str, count: usize| {
        format!("{}: a board has {} to {}", counted(count, what), SIDES.start(), SIDES.end())
    };
    let mut cells = Vec::new();
    let mut cols = None;
    let count = rows(text).count();
    if !SIDES.contains(&count) {
        return Err(LayoutError { line: 0, cause: invalid!("the board has {}", limits("row", count)) });
    }
    for (line, row) in rows(text) {
        let on_this_line = |cause| LayoutError { line, cause };
        let words = row.split_whitespace().count();
        let first = *cols.get_or_insert(words);
        if words == 1 {
            return Err(on_this_line(invalid!("put spaces between the cells of a row")));
        }
        if !SIDES.contains(&first) {
            return Err(on_this_line(invalid!("this row has {}", limits("cell", first))));
        }
        if first != words {
            return Err(on_this_line(invalid!("this row has {}, but the first has {first}", counted(words, "cell"))));
        }
        for word in row.split_whitespace() {
            cells.push(read_cell(word).map_err(on_this_line)?);
        }
    }
    Ok(Board::shaped(Size::new(count as u8, (cells.len() / count) as u8), cells))
}

/// Writes a layout on one line.
pub fn write(layout: &Board) -> String {
    let words: Vec<String> =
        layout.size().positions().map(|pos| write_cell((layout[pos], layout.floor(pos)))).collect();
    let rows: Vec<String> = words.chunks(layout.size().cols.into()).map(|row| row.join(" ")).collect();
    rows.join("/")
}

/// How often to deal or shuffle before giving up on a board with a move and no line.
const TRIES: usize = 200;

fn is_playable(board: &Board) -> bool {
    cascade::lines(board).is_empty() && has_move(board)
}

/// Returns the cells that are part of the board and hold nothing.
pub fn gaps(board: &Board) -> impl Iterator<Item = Pos> {
    board.size().positions().filter(|&pos| board[pos].is_none() && board.floor(pos) != Floor::Hole)
}

/// Deals the cells that a layout leaves open. Returns `None` if no try has a move and no line.
pub fn fill(layout: &Board, types: u8, rng: &mut Rng) -> Option<Board> {
    let locks = layout.tiles().filter(|&(_, tile)| tile == Tile::locked(0)).map(|(pos, _)| pos);
    let open: Vec<Pos> = locks.chain(gaps(layout)).collect();
    let deal = |_| {
        let mut board = layout.clone();
        for &pos in &open {
            let tile = rng.pick(&cascade::quiet_tiles(&board, pos, types))?;
            board[pos] = Some(if layout[pos].is_some() { Tile::locked(tile.kind()) } else { tile });
        }
        is_playable(&board).then_some(board)
    };
    (0..TRIES).find_map(deal)
}

/// Rearranges the plain tiles so that there is a move, or deals new ones if that fails or the board has gaps.
pub fn reshuffled(board: &Board, types: u8, rng: &mut Rng) -> Option<Board> {
    let (places, mut tiles): (Vec<Pos>, Vec<Tile>) = board.tiles().filter(|(_, tile)| tile.is_plain()).unzip();
    let mut shuffled = board.clone();
    if gaps(board).next().is_none() {
        for _ in 0..TRIES {
            rng.shuffle(&mut tiles);
            for (&pos, &tile) in places.iter().zip(&tiles) {
                shuffled[pos] = Some(tile);
            }
            if is_playable(&shuffled) {
                return Some(shuffled);
            }
        }
    }
    for pos in places {
        shuffled[pos] = None;
    }
    fill(&shuffled, types, rng)
}
