//! A pane that shows a board and says a word about it.

use crate::engine::Board;
use crate::tui::board::{Art, Marks, Scene};
use crate::tui::ui::{PADDING, Ui, wrap};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::widgets::Paragraph;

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
