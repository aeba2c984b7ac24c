//! The preview on a game's card. It turns from one board at rest to the next, so that any still of it looks whole.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use crate::engine::{Board, Event, Events, Game, Rules};
use crate::games::showcase;
use crate::tui::board::{Art, Edge, Marks, Scene};
use crate::tui::games::art;
use crate::tui::ui::Ui;

const PAGE_TIME: Duration = Duration::from_millis(600);

pub struct Flipbook {
    art: Art,
    pages: Vec<Board>,
    page: usize,
    /// When the next page is shown. The book rests on its first page.
    pub turns_at: Option<Instant>,
}

impl Flipbook {
    /// Makes a page of each board in a game's script on which a line is complete or a move has ended.
    pub fn of(game: Game) -> Option<Self> {
        let (setup, mut state, moves) = showcase(game)?;
        let mut board = state.board().clone();
        let mut pages = vec![board.clone()];
        for choice in moves {
            let mut events = Events::kept();
            state.play(choice, &mut events).ok()?;
            for event in events.into_vec() {
                if matches!(event, Event::Marked { .. }) {
                    pages.push(board.clone());
                }
                event.apply(&mut board);
            }
            pages.push(board.clone());
        }
        Some(Self { art: Art { edge: Edge::Bare, ..art(&setup) }, pages, page: 0, turns_at: None })
    }

    pub fn play(&mut self, now: Instant) {
        self.turns_at = Some(now + PAGE_TIME);
    }

    pub fn rest(&mut self) {
        self.page = 0;
        self.turns_at = None;
    }

    pub fn tick(&mut self, now: Instant) {
        if self.turns_at.is_some_and(|due| due <= now) {
            self.page = (self.page + 1) % self.pages.len();
            self.turns_at = (self.page > 0).then(|| now + PAGE_TIME);
        }
    }

    pub fn draw(&self, ui: &mut Ui, area: Rect) {
        Scene::still(self.art, &self.pages[self.page], Marks::default()).draw_thumbnail(ui, area);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::variants;

    #[test]
    fn no_page_has_a_tile_in_the_air_or_a_hole() {
        for game in variants::games() {
            let pages = Flipbook::of(game).unwrap().pages;
            assert!(pages.len() > 3, "{game:?}");
            for page in &pages {
                let cols = usize::from(page.size().cols);
                let mut pairs = page.cells().iter().zip(&page.cells()[cols..]);
                let is_whole = match game {
                    Game::Drop => pairs.all(|(above, below)| above.is_none() || below.is_some()),
                    Game::Swap | Game::Slide => page.tiles().count() == pages[0].tiles().count(),
                };
                assert!(is_whole, "{game:?}: {page:?}");
            }
        }
    }
}
