//! Where a review's boards and their words go, so that the tiles are as large as they can be.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;

use super::play_outs::PlayOuts;
use crate::tui::ui::PADDING;

const NARROWEST_WORDS: u16 = 18;
const WIDEST_WORDS: u16 = 44;
/// Boards that have to scroll stand side by side only if each has this many columns.
const NARROWEST_SCROLLING: u16 = 28;
/// The fewest rows that make a board worth showing, and the fewest in which moves can be followed.
const LOWEST_BOARD: u16 = 8;
const LOWEST_IN_MOTION: u16 = 12;

pub struct Arrangement {
    /// Empty if the words need all the room.
    pub boards: Rect,
    /// How many boards stand side by side.
    pub count: u16,
    pub words_area: Rect,
    pub words: Vec<Line<'static>>,
}

impl Arrangement {
    /// Tries the words below the boards and beside them. `words` wraps them to a width, in full or cut to what matters.
    pub fn choose(area: Rect, boards: &PlayOuts, ascii: bool, words: impl Fn(u16, bool) -> Vec<Line<'static>>) -> Self {
        let below = |count, is_full| {
            let words = words(area.inner(PADDING).width, is_full);
            let [boards, rest] = Layout::vertical([Fill(1), Length(words.len() as u16)]).areas(area);
            Self { boards, count, words_area: rest.inner(PADDING), words }
        };
        let beside = |count, is_full| {
            let cols = (3 * area.width / 10).clamp(NARROWEST_WORDS, WIDEST_WORDS);
            let [boards, _, words_area, _] =
                Layout::horizontal([Fill(1), Length(1), Length(cols), Length(PADDING.horizontal)]).areas(area);
            Self { boards, count, words_area, words: words(cols, is_full) }
        };
        let mut best: Option<((u16, u16), Self)> = None;
        for count in 1..=boards.panel_count() {
            for candidate in [below(count, true), beside(count, true), below(count, false), beside(count, false)] {
                if candidate.words.len() <= candidate.words_area.height.into()
                    && let Some(tile_rows) = boards.tile_rows(candidate.boards, count, ascii)
                    && best.as_ref().is_none_or(|&(merit, _)| (count, tile_rows) > merit)
                {
                    best = Some(((count, tile_rows), candidate));
                }
            }
        }
        if let Some((_, best)) = best {
            return best;
        }
        // On a small screen, the words and the moves take turns.
        let cramped = below((area.width / NARROWEST_SCROLLING).clamp(1, boards.panel_count()), false);
        if boards.is_under_way() && cramped.boards.height < LOWEST_IN_MOTION {
            Self { boards: area, words: Vec::new(), ..cramped }
        } else if cramped.boards.height < LOWEST_BOARD {
            Self { boards: Rect::ZERO, words_area: area.inner(PADDING), ..cramped }
        } else {
            cramped
        }
    }
}
