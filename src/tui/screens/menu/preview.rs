//! A pane that shows a board and says a word about it.

use crate::engine::{Board, Seed, Setup};
use crate::games::with_rules;
use crate::tui::board::{Marks, Scene};
use crate::tui::canvas::{Canvas, padded, take_bottom, take_top, wrap};
use crate::tui::games::{Playable, art};
use ratatui::layout::Rect;

const SEED: Seed = Seed(7);

/// A board of this setup as it might look in play.
pub fn sample_board(setup: &Setup) -> Option<Board> {
    with_rules!(setup, G => G::sample_board(&setup.clone().with_seed(SEED)))
}

pub fn preview(canvas: &mut Canvas, area: Rect, title: &str, setup: &Setup, board: Option<&Board>, words: &str) {
    let mut inside = canvas.pane(area, title);
    let lines = wrap(words, inside.width.saturating_sub(2));
    let mut below = padded(take_bottom(&mut inside, if words.is_empty() { 0 } else { (lines.len() as u16).max(2) }));
    for line in lines {
        canvas.centred(take_top(&mut below, 1), &line, canvas.theme.text);
    }
    if let Some(board) = board.filter(|_| inside.height >= 3) {
        Scene::still(art(setup), board, Marks::default()).draw_thumbnail(canvas, inside);
    }
}
