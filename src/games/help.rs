//! The rules of each mode, by example.
//!
//! In a page, `# ` starts a heading and `| ` a row of tiles, in which `_` is a space and `.` an empty cell.
//! Every other line is a paragraph.

pub const DAILY: &str = include_str!("../../assets/help/daily.txt");

pub enum Part<'a> {
    Heading(&'a str),
    Tiles(&'a str),
    Paragraph(&'a str),
}

pub fn parts(page: &str) -> impl Iterator<Item = Part<'_>> {
    page.lines().map(|line| match line.split_at_checked(2) {
        Some(("# ", heading)) => Part::Heading(heading),
        Some(("| ", tiles)) => Part::Tiles(tiles),
        _ => Part::Paragraph(line),
    })
}
