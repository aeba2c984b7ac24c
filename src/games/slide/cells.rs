//! The structure of a Slide board as text: its cells, and what stands between them.
//!
//! People mark rows with brackets, slashes, lines, bars, semicolons or commas, and use the same marks between cells.
//! So a mark that stands between every two cells says nothing, and the strongest of the others ends a row.

use unicode_width::UnicodeWidthChar;

use crate::engine::text::quoted;
use crate::engine::{Invalid, invalid};

pub const GAP: u16 = 0;
const GAP_SIGNS: [char; 6] = ['_', 'x', 'X', '-', '.', '*'];
/// Only on the smallest board is every tile one character, so that it needs no separators.
const SMALLEST_BOARD: usize = 9;

/// What can stand between two cells, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Comma,
    Semicolon,
    Bar,
    LineOrSlash,
    Bracket,
}

enum Symbol {
    Blank,
    Separator(Mark),
    Open,
    Close,
    PartOfCell,
}

fn classify(symbol: char) -> Symbol {
    match symbol {
        ',' => Symbol::Separator(Mark::Comma),
        ';' => Symbol::Separator(Mark::Semicolon),
        '|' | '│' | '┃' | '║' => Symbol::Separator(Mark::Bar),
        '/' | '\n' | '\r' => Symbol::Separator(Mark::LineOrSlash),
        '[' | '(' | '{' => Symbol::Open,
        ']' | ')' | '}' => Symbol::Close,
        '"' | '\'' | '`' | '“' | '”' | '‘' | '’' => Symbol::Blank,
        _ if symbol.is_whitespace() || symbol.width() == Some(0) => Symbol::Blank,
        _ => Symbol::PartOfCell,
    }
}

/// A cell as it is written, with the marks between it and the one before.
struct Word {
    text: String,
    marks_before: Vec<Mark>,
}

/// Returns how many more brackets `text` opens than it closes.
pub fn open_brackets(text: &str) -> isize {
    let change = |symbol| match classify(symbol) {
        Symbol::Open => 1,
        Symbol::Close => -1,
        _ => 0,
    };
    text.chars().map(change).sum()
}

fn words(text: &str) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let mut marks = Vec::new();
    let mut is_within_word = false;
    let mut is_within_empty_brackets = false;
    for symbol in text.chars() {
        let class = classify(symbol);
        match class {
            Symbol::Blank => {}
            Symbol::Separator(mark) => marks.push(mark),
            Symbol::Open => marks.push(Mark::Bracket),
            Symbol::Close => {
                if is_within_empty_brackets {
                    // Line mode prints the gap as empty brackets.
                    words.push(Word { text: GAP.to_string(), marks_before: std::mem::take(&mut marks) });
                }
                marks.push(Mark::Bracket);
            }
            Symbol::PartOfCell if is_within_word && let Some(word) = words.last_mut() => word.text.push(symbol),
            Symbol::PartOfCell => words.push(Word { text: symbol.into(), marks_before: std::mem::take(&mut marks) }),
        }
        is_within_word = matches!(class, Symbol::PartOfCell);
        if !matches!(class, Symbol::Blank) {
            is_within_empty_brackets = matches!(class, Symbol::Open);
        }
    }
    words
}

/// Strips the point from whole numbers, which NumPy and spreadsheets print as `1.` or `1.0`. A point in only some of
/// the words is a gap.
fn without_decimal_points(mut words: Vec<Word>) -> Vec<Word> {
    let is_whole = |word: &Word| {
        word.text == GAP.to_string()
            || word
                .text
                .split_once('.')
                .is_some_and(|(whole, fraction)| !whole.is_empty() && fraction.trim_matches('0').is_empty())
    };
    if words.iter().all(is_whole) {
        for word in &mut words {
            word.text.truncate(word.text.find('.').unwrap_or(word.text.len()));
        }
    }
    words
}

fn read_cell(word: &str) -> Result<u16, Invalid> {
    if word.chars().all(|symbol| GAP_SIGNS.contains(&symbol)) {
        return Ok(GAP);
    }
    word.parse().map_err(|_| invalid!("{} is not a tile: use numbers, with 0 for the gap", quoted(word)))
}

/// Reads a word such as `708`, in which each character is a cell.
fn read_packed(word: &str) -> Result<Vec<u16>, Invalid> {
    word.chars().map(|symbol| read_cell(&symbol.to_string())).collect()
}

/// Returns the mark that ends a row: the strongest that stands between some cells but not all.
fn row_mark(words: &[Word]) -> Option<Mark> {
    let boundaries = || words.iter().skip(1).map(|word| &word.marks_before);
    let is_only_between_some =
        |mark: &Mark| boundaries().any(|marks| marks.contains(mark)) && !boundaries().all(|marks| marks.contains(mark));
    [Mark::Bracket, Mark::LineOrSlash, Mark::Bar, Mark::Semicolon, Mark::Comma].into_iter().find(is_only_between_some)
}

/// Returns whether a line only draws part of a box or a table, as `+--+--+` and `|:-:|:-:|` do, or is a spreadsheet's
/// empty row, `,,`.
pub fn is_border(line: &str) -> bool {
    // Anything shorter could be a gap on a line of its own.
    const SHORTEST: usize = 4;
    let strokes: Vec<char> = line.chars().filter(|symbol| !symbol.is_whitespace()).collect();
    let is_stroke = |symbol: &char| matches!(symbol, '+' | '-' | '=' | '_' | '|' | ':' | '─'..='╿');
    let is_empty_row = strokes.len() > 1 && strokes.iter().all(|symbol| matches!(symbol, ',' | ';'));
    is_empty_row || (strokes.len() >= SHORTEST && strokes.iter().all(is_stroke))
}

/// Returns the offset of the one cell that a table leaves empty: between two separators, as in `7,,8`, or failing that
/// at the edge of a row, as in `7,8,`. A table with several such places does not say which is the gap.
fn empty_cell(text: &str) -> Option<usize> {
    let separates_cells = |symbol: char| {
        symbol == '\t' || matches!(classify(symbol), Symbol::Separator(Mark::Comma | Mark::Semicolon | Mark::Bar))
    };
    let starts_row = |symbol| matches!(classify(symbol), Symbol::Separator(Mark::LineOrSlash) | Symbol::Open);
    let ends_row = |symbol| matches!(classify(symbol), Symbol::Separator(Mark::LineOrSlash) | Symbol::Close);
    let symbols =
        text.char_indices().filter(|&(_, symbol)| symbol == '\t' || !matches!(classify(symbol), Symbol::Blank));
    let mut inner = Vec::new();
    let mut outer = Vec::new();
    let mut before = '\n';
    for (offset, symbol) in symbols.chain([(text.len(), '\n')]) {
        if separates_cells(symbol) && symbol == before {
            inner.push(offset);
        } else if (starts_row(before) && separates_cells(symbol)) || (separates_cells(before) && ends_row(symbol)) {
            outer.push(offset);
        }
        before = symbol;
    }
    match (&inner[..], &outer[..]) {
        (&[offset], _) | ([], &[offset]) => Some(offset),
        _ => None,
    }
}

/// Reads the rows of a whole board. If no cell is written as the gap, an empty one stands for it.
pub fn read_rows_with_gap(text: &str) -> Result<Vec<Vec<u16>>, Invalid> {
    let rows = read_rows(text)?;
    match empty_cell(text) {
        Some(offset) if !rows.concat().contains(&GAP) => {
            read_rows(&format!("{}{GAP}{}", &text[..offset], &text[offset..]))
        }
        _ => Ok(rows),
    }
}

/// Reads the rows of a board. A list that marks no rows is one row.
pub fn read_rows(text: &str) -> Result<Vec<Vec<u16>>, Invalid> {
    let words = without_decimal_points(words(text));
    let characters: usize = words.iter().map(|word| word.text.chars().count()).sum();
    let is_packed = |word: &Word| word.text.chars().count() >= 3;
    if characters == SMALLEST_BOARD
        && words.iter().all(is_packed)
        && let Ok(rows) = words.iter().map(|word| read_packed(&word.text)).collect::<Result<Vec<_>, _>>()
        && rows.concat().contains(&GAP)
    {
        return Ok(rows);
    }
    let mark = row_mark(&words);
    let mut rows: Vec<Vec<u16>> = Vec::new();
    for word in &words {
        let cell = read_cell(&word.text)?;
        let starts_row = mark.is_some_and(|mark| word.marks_before.contains(&mark));
        match rows.last_mut() {
            Some(row) if !starts_row => row.push(cell),
            _ => rows.push(vec![cell]),
        }
    }
    // A stray comma is likelier than rows of different lengths that only commas mark.
    if mark == Some(Mark::Comma) && rows.iter().any(|row| row.len() != rows[0].len()) {
        return Ok(vec![rows.concat()]);
    }
    Ok(rows)
}
