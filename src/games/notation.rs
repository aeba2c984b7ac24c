//! How tiles and boards are written.

use crate::engine::text::{counted, quoted};
use crate::engine::{Board, Invalid, Power, Setup, Size, Tile, cascade, invalid};
use crate::files::unfenced;
use strum::VariantArray;

/// The most bytes in a board's text. The longest real board, a 24×24 Slide, takes about 2,300.
pub const LONGEST_BOARD: usize = 16 * 1024;
const MOST_TILES: usize = 100_000;

/// The symbols in which a game writes its tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alphabet {
    Letters,
    Digits,
    /// Any number, so cells need a separator.
    Numbers,
}

impl Alphabet {
    /// Returns a tile's letter or number. A prism has none.
    pub fn name(self, tile: Tile) -> String {
        let kind = tile.kind();
        if kind == 0 {
            String::new()
        } else if self == Self::Letters {
            char::from(b'@' + kind as u8).to_string()
        } else {
            kind.to_string()
        }
    }

    /// Returns a tile's name, followed by the sign of its power.
    pub fn label(self, tile: Tile) -> String {
        self.name(tile).chars().chain(tile.power().map(Power::sign)).collect()
    }

    pub fn kind(self, symbol: char) -> Option<u16> {
        match (self, symbol.to_ascii_uppercase()) {
            (Self::Letters, letter @ 'A'..='Z') => Some(letter as u16 - u16::from(b'@')),
            (Self::Digits | Self::Numbers, digit @ '1'..='9') => Some(digit as u16 - u16::from(b'0')),
            _ => None,
        }
    }

    fn read_kind(self, symbol: char) -> Result<u16, Invalid> {
        let tiles = if self == Self::Letters { "letters A to Z" } else { "numbers 1 to 9" };
        self.kind(symbol).ok_or_else(|| invalid!("{} is not a tile: use the {tiles}", quoted(&symbol.to_string())))
    }

    /// Checks that a game with `types` types has this kind. `subject` starts the error message.
    pub(super) fn check_kind(self, subject: &str, kind: u16, types: u8) -> Result<(), Invalid> {
        if kind <= types.into() {
            return Ok(());
        }
        let tile = self.name(Tile::new(kind));
        let types = counted(types, "type");
        Err(invalid!("{subject} {tile}, but the game has only {types}: use {kind} types or more"))
    }

    /// Reads the tiles that a setup lists in advance.
    pub(super) fn read_tiles(self, setup: &Setup) -> Result<Vec<Tile>, Invalid> {
        let text = setup.tiles.as_deref().unwrap_or_default();
        if text.len() > MOST_TILES {
            return Err(invalid!("too many tiles: give at most {MOST_TILES}"));
        }
        let mut tiles = Vec::new();
        for symbol in symbols(text) {
            let kind = self.read_kind(symbol)?;
            self.check_kind("the tiles include", kind, setup.types)?;
            tiles.push(Tile::new(kind));
        }
        Ok(tiles)
    }

    /// Reads a board of one character a cell, on which nothing floats and no line stands.
    pub(super) fn read_settled_board(self, text: &str) -> Result<Board, Invalid> {
        let read_cell = |symbol| if symbol == '.' { Ok(0) } else { self.read_kind(symbol) };
        let rows = split_rows(text)?.into_iter().map(|row| symbols(&row).map(read_cell).collect());
        let board = assemble(rows.collect::<Result<_, _>>()?)?;
        if let Some(pos) = board.floating_tile() {
            let row = pos.row + 1;
            let col = pos.col + 1;
            return Err(invalid!("the tile at row {row}, column {col} is floating: fill the cell below it"));
        }
        if let Some(line) = cascade::lines(&board).first() {
            let len = line.len;
            let row = line.start.row + 1;
            let col = line.start.col + 1;
            return Err(invalid!("a line of {len} is standing at row {row}, column {col}: change one of its tiles"));
        }
        Ok(board)
    }

    /// Reads a tile as [`Alphabet::label`] writes it.
    pub fn read_label(self, label: &str) -> Result<Tile, Invalid> {
        let power = Power::VARIANTS.iter().copied().find(|power| label.ends_with(power.sign()));
        let name = power.and_then(|power| label.strip_suffix(power.sign())).unwrap_or(label);
        if power == Some(Power::Prism) && name.is_empty() {
            return Ok(Tile::new(1).with_power(Power::Prism));
        }
        let symbol = name.parse::<char>().map_err(|_| invalid!("{} is not a tile", quoted(label)))?;
        let tile = Tile::new(self.read_kind(symbol)?);
        Ok(power.map_or(tile, |power| tile.with_power(power)))
    }

    /// Reads a full board of labels with spaces between them.
    pub(super) fn read_labelled_board(self, text: &str) -> Result<Board, Invalid> {
        let read_row = |row: String| row.split_whitespace().map(|label| self.read_label(label)).collect();
        let rows = split_rows(text)?.into_iter().map(read_row);
        let rows: Vec<Vec<Tile>> = rows.collect::<Result<_, _>>()?;
        let mut board = assemble(rows.iter().map(|row| vec![0; row.len()]).collect())?;
        for (cell, tile) in board.cells_mut().iter_mut().zip(rows.concat()) {
            *cell = Some(tile);
        }
        Ok(board)
    }

    pub fn write_board(self, board: &Board) -> String {
        let gap = if self == Self::Numbers { "0" } else { "." };
        let separator = if self == Self::Numbers { " " } else { "" };
        let write_cell = |cell: &Option<Tile>| cell.map_or(gap.to_owned(), |tile| self.name(tile));
        let rows = board.rows().map(|row| row.iter().map(write_cell).collect::<Vec<_>>().join(separator));
        rows.collect::<Vec<_>>().join("/")
    }
}

fn symbols(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&c| !c.is_whitespace() && c != ',' && c != '`')
}

pub(super) fn check_length(text: &str) -> Result<(), Invalid> {
    if text.len() > LONGEST_BOARD {
        return Err(invalid!("the board is too long: a board has at most 24 rows and 24 columns"));
    }
    Ok(())
}

fn split_rows(text: &str) -> Result<Vec<String>, Invalid> {
    check_length(text)?;
    let text = unfenced(text.trim_start_matches('\u{feff}'));
    let lines = text.split(['\n', '\r']).filter(|line| !line.starts_with('#'));
    Ok(lines.flat_map(|line| line.split('/')).filter(|row| !row.trim().is_empty()).map(String::from).collect())
}

/// Makes a board of rows of kinds, unless they are ragged or too many.
pub(super) fn assemble(rows: Vec<Vec<u16>>) -> Result<Board, Invalid> {
    let cols = rows.first().map_or(0, Vec::len);
    if cols == 0 {
        return Err(invalid!("the board is empty: give its rows with '/' between them"));
    }
    if let Some((index, row)) = rows.iter().enumerate().find(|(_, row)| row.len() != cols) {
        let cells = counted(row.len(), "cell");
        return Err(invalid!("the board is ragged: row {} has {cells}, but row 1 has {cols}", index + 1));
    }
    if rows.len().max(cols) > Size::LONGEST_SIDE.into() {
        return Err(invalid!("the board is {}×{cols}: a board has at most 24 rows and 24 columns", rows.len()));
    }
    Ok(Board::from_kinds(Size::new(rows.len() as u8, cols as u8), rows.into_iter().flatten()))
}
