//! How a level's board is written: a word for each cell.
//!
//! A layout is a shaped board on which an empty cell, or a locked tile of kind 0, is yet to be dealt.

use crate::engine::text::{counted, quoted};
use crate::engine::{Board, Floor, Invalid, Piece, Size, Tile, invalid};
use crate::games::Alphabet;
use std::ops::RangeInclusive;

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
