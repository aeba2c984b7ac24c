//! A page of rules, with its examples drawn as tiles.

use crate::engine::{Floor, Size, Tile};
use crate::games::Alphabet;
use crate::games::help::{self, Part};
use crate::games::swap::journey::layout::read_cell;
use crate::tui::board::{Art, Glow, Look, Painter, Scale, TileFace};
use crate::tui::theme::Theme;
use crate::tui::ui::{Ui, wrap};
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

pub enum HelpRow {
    Text(Line<'static>),
    /// Tiles, separated by spaces.
    Example(&'static str),
}

pub fn help_rows(page: &'static str, cols: u16, theme: &Theme) -> Vec<HelpRow> {
    let text = |text, style| wrap(text, cols, style).into_iter().map(HelpRow::Text).collect();
    let rows_of = |part| match part {
        Part::Heading(heading) => text(heading, theme.accent),
        Part::Tiles(tiles) => vec![HelpRow::Example(tiles)],
        Part::Paragraph(paragraph) => text(paragraph, theme.text),
    };
    help::parts(page).flat_map(rows_of).collect()
}

pub fn draw_help_rows(ui: &mut Ui, area: Rect, art: Art, rows: &[HelpRow]) {
    let indent = Margin::new(if area.width >= 50 { 2 } else { 0 }, 0);
    for (place, row) in area.rows().zip(rows) {
        match row {
            HelpRow::Text(line) => ui.render(line, place),
            HelpRow::Example(tiles) => draw_example(ui, place.inner(indent), art, tiles),
        }
    }
}

/// A cell as line mode writes it, such as `A`, `2#`, `3~` or `*`.
fn cell_of(word: &str, art: Art) -> (TileFace, Floor) {
    let letter = || (art.alphabet.read_label(word).ok(), Floor::Bare);
    let (tile, floor) =
        if art.alphabet == Alphabet::Digits { read_cell(word).unwrap_or_else(|_| letter()) } else { letter() };
    let look = if word == "*" { Look::Marked(Glow::Hot) } else { Look::Plain };
    (TileFace { look, ..TileFace::new(art, Size::new(3, 3), tile.unwrap_or(Tile::new(1))) }, floor)
}

fn draw_example(ui: &mut Ui, row: Rect, art: Art, tiles: &str) {
    let theme = ui.theme;
    let scale = Scale { gap: u16::from(row.width >= 46), ..Scale::square(1, theme.ascii) };
    let mut painter = Painter::new(row, scale);
    for (nth, word) in (0..).zip(tiles.split_whitespace()) {
        let place = Rect { x: row.x + nth * scale.pitch(), width: scale.cols, ..row };
        match word {
            "_" => {}
            "." | "→" | "↓" => _ = ui.centred(place.intersection(row), &word.replace('.', "·"), theme.muted),
            _ => {
                let (face, floor) = cell_of(word, art);
                painter.cell((place.x.into(), 2 * i32::from(place.y)), Some(face), floor, theme);
            }
        }
    }
    painter.finish(ui);
}
