//! Journey on the full screen. It is played as Swap is.

use super::playable::Playable;
use super::swap::{Cursor, marks, moves_meter};
use crate::engine::{Board, GoalProgress, Points, Rules, Status, Tile};
use crate::games::swap::journey::{JourneyGame, goals};
use crate::games::swap::{Pair, SwapGame};
use crate::settings::Settings;
use crate::tui::board::{Art, Marks};
use crate::tui::input::Input;
use crate::tui::widgets::{Meter, Tip};

impl Playable for JourneyGame {
    type Cursor = Cursor;

    const ART: Art = SwapGame::ART;

    /// A corner can be a hole.
    fn first_cursor(&self) -> Cursor {
        self.board().tiles().next().map_or_else(Cursor::default, |(pos, _)| Cursor::at(pos))
    }

    fn control(&self, cursor: &mut Cursor, input: Input, _: &Settings) -> Option<Pair> {
        cursor.control(self.board(), input)
    }

    fn holds(cursor: &Cursor) -> bool {
        SwapGame::holds(cursor)
    }

    fn let_go(cursor: &mut Cursor) {
        SwapGame::let_go(cursor);
    }

    fn aim(cursor: &mut Cursor, pair: Pair) {
        SwapGame::aim(cursor, pair);
    }

    fn marks(&self, cursor: Option<&Cursor>, hint: Option<Pair>) -> Marks {
        marks(self.board(), cursor, hint)
    }

    /// The obstacle that the chapters brought last.
    fn introduction(&self) -> Option<&'static str> {
        goals::legend(self.board()).last()
    }

    fn goals(&self, board: &Board, to_go: &[Tile]) -> Vec<GoalProgress> {
        self.standings_at(board, to_go).collect()
    }

    fn meter(&self, _: Points) -> Option<Meter> {
        let meter = moves_meter(self.moves_left(), self.turns());
        Some(Meter { is_urgent: meter.is_urgent && self.status() != Status::Won, ..meter })
    }

    fn key_tips(cursor: &Cursor, settings: &Settings) -> Vec<Tip> {
        SwapGame::key_tips(cursor, settings)
    }
}
