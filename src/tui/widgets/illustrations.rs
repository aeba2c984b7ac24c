//! Words illustrated with tiles: the preview of a board, a page of rules, and a level's goals.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use crate::engine::{Board, Floor, GoalProgress, Size, Tile};
use crate::games::Alphabet;
use crate::games::help::{self, HelpPart};
use crate::games::swap::journey::goals;
use crate::games::swap::journey::layout::read_cell;
use crate::tui::board::{Art, Glow, Look, Marks, Painter, Scale, Scene, TileFace};
use crate::tui::theme::Theme;
use crate::tui::ui::{PADDING, Ui, wrap};

/// A pane that shows a board, with a few words below it.
pub struct Preview<'a> {
    pub title: &'a str,
    pub art: Art,
    pub board: Option<&'a Board>,
    pub is_face_down: bool,
    pub words: &'a str,
}

impl Preview<'_> {
    pub fn draw(&self, ui: &mut Ui, area: Rect) {
        let inside = ui.pane(area, self.title);
        let lines = wrap(self.words, inside.width.saturating_sub(2), ui.theme.text);
        let rows = if self.words.is_empty() { 0 } else { (lines.len() as u16).max(2) };
        let [picture, words] = Layout::vertical([Fill(1), Length(rows)]).areas(inside);
        ui.render(Paragraph::new(lines).centered(), words.inner(PADDING));
        if let Some(board) = self.board
            && picture.height >= 3
        {
            let mut scene = Scene::still(self.art, board, Marks::default());
            if self.is_face_down {
                scene.turn_face_down();
            }
            scene.draw_thumbnail(ui, picture);
        }
    }
}

/// One row of a page of rules.
pub enum HelpRow {
    Text(Line<'static>),
    /// Cells as line mode writes them, separated by spaces. They are drawn as tiles.
    Example(&'static str),
}

/// Wraps a page of rules into rows of at most `cols`.
pub fn help_rows(page: &'static str, cols: u16, theme: &Theme) -> Vec<HelpRow> {
    let text = |text, style| wrap(text, cols, style).into_iter().map(HelpRow::Text).collect();
    let rows_of = |part| match part {
        HelpPart::Heading(heading) => text(heading, theme.accent),
        HelpPart::Tiles(tiles) => vec![HelpRow::Example(tiles)],
        HelpPart::Paragraph(paragraph) => text(paragraph, theme.text),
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

/// Reads a cell as line mode writes it, such as `A`, `2#`, `3~` or `*`.
fn example_cell(word: &str, art: Art) -> (TileFace, Floor) {
    let cell = if art.alphabet == Alphabet::Digits { read_cell(word).ok() } else { None };
    let (tile, floor) = cell.unwrap_or_else(|| (art.alphabet.read_label(word).ok(), Floor::Bare));
    let look = if word == "*" { Look::Marked(Glow::Hot) } else { Look::Plain };
    let face = TileFace::new(art, Size::new(3, 3), tile.unwrap_or(Tile::new(1)));
    (TileFace { look, ..face }, floor)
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
                let (face, floor) = example_cell(word, art);
                painter.cell((place.x.into(), 2 * i32::from(place.y)), Some(face), floor, theme);
            }
        }
    }
    painter.finish(ui);
}

/// Draws what a goal is about at the left of `area`, as the board draws it.
pub fn draw_goal_picture(ui: &mut Ui, area: Rect, art: Art, standing: GoalProgress, scale: Scale) {
    let (tile, floor) = goals::picture(standing);
    let face = tile.map(|tile| TileFace::new(art, Size::new(3, 3), tile));
    let mut painter = Painter::new(area, scale);
    painter.cell((area.x.into(), 2 * i32::from(area.y) + scale.top()), face, floor, ui.theme);
    painter.finish(ui);
}

/// Draws a level's goals, each with its emblem and its count.
pub fn draw_goals(ui: &mut Ui, area: Rect, art: Art, standings: &[GoalProgress]) {
    let theme = ui.theme;
    for (row, standing) in area.rows().zip(standings) {
        draw_goal_picture(ui, row, art, *standing, Scale::square(1, theme.ascii));
        let [_, words] = Layout::horizontal([Length(4), Fill(1)]).areas(row);
        let style = if standing.left == 0 { theme.muted } else { theme.text };
        ui.text(words, &goals::name(standing.goal), style);
        match standing.left {
            0 => ui.right(words, "✓ done", theme.good),
            left => ui.right(words, &left.to_string(), theme.text.bold()),
        };
    }
}
