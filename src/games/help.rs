//! The rules of each mode, by example.
//!
//! In a page, `# ` starts a heading and `| ` a row of tiles, in which `_` is a space and `.` an empty cell.
//! Every other line is a paragraph.

use crate::engine::{Game, Mode};

pub const DAILY: &str = include_str!("../../assets/help/daily.txt");

pub enum Part<'a> {
    Heading(&'a str),
    Tiles(&'a str),
    Paragraph(&'a str),
}

pub fn page(game: Game, mode: Mode) -> &'static str {
    match (game, mode) {
        (Game::Drop, Mode::Marathon) => include_str!("../../assets/help/drop-marathon.txt"),
        (Game::Drop, Mode::Puzzle) => include_str!("../../assets/help/drop-puzzle.txt"),
        (Game::Drop, _) => include_str!("../../assets/help/drop-classic.txt"),
        (Game::Swap, Mode::Arcade) => include_str!("../../assets/help/swap-arcade.txt"),
        (Game::Swap, Mode::Puzzle) => include_str!("../../assets/help/swap-puzzle.txt"),
        (Game::Swap, _) => include_str!("../../assets/help/swap-classic.txt"),
        (Game::Slide, Mode::Puzzle) => include_str!("../../assets/help/slide-puzzle.txt"),
        (Game::Slide, _) => include_str!("../../assets/help/slide-classic.txt"),
    }
}

pub fn parts(page: &str) -> impl Iterator<Item = Part<'_>> {
    page.lines().map(|line| match line.split_at_checked(2) {
        Some(("# ", heading)) => Part::Heading(heading),
        Some(("| ", tiles)) => Part::Tiles(tiles),
        _ => Part::Paragraph(line),
    })
}
