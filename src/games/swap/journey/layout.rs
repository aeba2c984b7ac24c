//! How a level's board is written: a word for each cell.
//!
//! A layout is a shaped board on which an empty cell, or a locked tile of kind 0, is yet to be dealt.

use crate::engine::text::{counted, quoted};
use crate::engine::{Board, Floor, Invalid, Piece, Size, Tile, invalid};
use crate::games::Alphabet;
use std::ops::RangeInclusive;

const SIDES: RangeInclusive<usize> = 3..=12;
const CELLS: &str = "use . 1-9 2# 2+ @ X XX % $ or _. A lock | can follow . or a plain number, and then frost ~ or = \
anything but a hole";
const DEALT: &str = ".";

pub type Cell = (Option<Tile>, Floor);

/// What is wrong with a board, and on which of its lines, counted from 0.
pub struct Flaw {
    pub line: usize,
    pub cause: Invalid,
}

pub fn read_cell(word: &str) -> Result<Cell, Invalid> {
    let unknown = || invalid!("{} is not a cell: {CELLS}", quoted(word));
    let floors = [Floor::Hole, Floor::Frost, Floor::DeepFrost];
    let marked = floors.into_iter().find_map(|floor| Some((word.strip_suffix(floor.sign()?)?, floor)));
    let (rest, floor) = marked.unwrap_or((word, Floor::Bare));
    let piece = Piece::OF_LEVELS.iter().find(|piece| rest.eq_ignore_ascii_case(piece.sign()));
    let tile = match rest.strip_suffix(Tile::LOCK_SIGN) {
        _ if floor == Floor::Hole && !rest.is_empty() => return Err(unknown()),
        _ if let Some(&piece) = piece => Some(Tile::of_piece(piece)),
        Some("" | DEALT) => Some(Tile::locked(0)),
        Some(number) => {
            let tile = Alphabet::Digits.read_label(number).ok().filter(|tile| tile.is_plain());
            Some(Tile::locked(tile.ok_or_else(unknown)?.kind()))
        }
        None if rest.is_empty() || rest == DEALT => None,
        None => Some(Alphabet::Digits.read_label(rest).map_err(|_| unknown())?),
    };
    Ok((tile, floor))
}

pub fn write_cell((tile, floor): Cell) -> String {
    let mut word = match tile {
        None if floor == Floor::Hole => String::new(),
        None => DEALT.into(),
        Some(tile) if let Some(piece) = tile.piece() => piece.sign().into(),
        Some(tile) if tile == Tile::locked(0) => DEALT.into(),
        Some(tile) => Alphabet::Digits.label(tile),
    };
    word.extend(tile.filter(|tile| tile.is_locked()).map(|_| Tile::LOCK_SIGN));
    word.extend(floor.sign());
    word
}

/// Each row with the line that it is on. A new line or `/` separates them.
pub fn rows(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let rows = text.lines().enumerate().flat_map(|(line, text)| text.split('/').map(move |row| (line, row)));
    rows.filter(|(_, row)| !row.trim().is_empty())
}

pub fn read(text: &str) -> Result<Board, Flaw> {
    let limits = |what: &str, count: usize| {
        format!("{}: a board has {} to {}", counted(count, what), SIDES.start(), SIDES.end())
    };
    let (mut cells, mut cols) = (Vec::new(), None);
    let count = rows(text).count();
    if !SIDES.contains(&count) {
        return Err(Flaw { line: 0, cause: invalid!("the board has {}", limits("row", count)) });
    }
    for (line, row) in rows(text) {
        let flaw = |cause| Flaw { line, cause };
        let words = row.split_whitespace().count();
        match *cols.get_or_insert(words) {
            _ if words == 1 => return Err(flaw(invalid!("put spaces between the cells of a row"))),
            first if !SIDES.contains(&first) => return Err(flaw(invalid!("this row has {}", limits("cell", first)))),
            first if first != words => {
                return Err(flaw(invalid!("this row has {}, but the first has {first}", counted(words, "cell"))));
            }
            _ => {}
        }
        for word in row.split_whitespace() {
            cells.push(read_cell(word).map_err(flaw)?);
        }
    }
    Ok(Board::shaped(Size::new(count as u8, (cells.len() / count) as u8), cells))
}

/// On one line.
pub fn write(layout: &Board) -> String {
    let words: Vec<String> =
        layout.size().positions().map(|pos| write_cell((layout[pos], layout.floor(pos)))).collect();
    Vec::from_iter(words.chunks(layout.size().cols.into()).map(|row| row.join(" "))).join("/")
}
