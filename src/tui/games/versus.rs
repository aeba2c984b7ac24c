//! One side of a match on the full screen. It is played as Drop is.

use super::Playable;
use super::drop::{control, lane_marks};
use crate::engine::text::counted;
use crate::engine::{FullColumn, Points, Pos, Rules, Tile};
use crate::games::drop::versus::Match;
use crate::games::drop::{Column, DropGame};
use crate::settings::Settings;
use crate::tui::board::{Art, Marks};
use crate::tui::input::Input;
use crate::tui::widgets::{Meter, Tip};

impl Playable for Match {
    type Cursor = u8;
    const ART: Art = Art { has_tray: true, ..DropGame::ART };

    fn control(&self, chosen: &mut u8, input: Input, _: &Settings) -> Option<Column> {
        control(self.board(), chosen, input)
    }

    fn hover(chosen: &mut u8, pos: Pos) {
        DropGame::hover(chosen, pos);
    }

    fn aim(chosen: &mut u8, column: Column) {
        DropGame::aim(chosen, column);
    }

    fn marks(&self, chosen: Option<&u8>, hint: Option<Column>) -> Marks {
        let side = self.own();
        let marks = lane_marks(self.board(), &side.upcoming, FullColumn::Refuse, chosen, hint);
        Marks {
            tray: (0..self.board().size().cols).map(|col| side.well.overhead(col)).collect(),
            last_lane: side.last_drop.filter(|_| marks.lane.is_none()).map(|column| column.0),
            warning: side.well.danger().filter(|_| chosen.is_some()).or(marks.warning.clone()),
            ..marks
        }
    }

    fn next_tiles(&self) -> &[Tile] {
        &self.own().upcoming
    }

    fn incoming(&self) -> u32 {
        self.own().well.stones_waiting()
    }

    fn meter(&self, _: Points) -> Option<Meter> {
        let well = &self.own().well;
        let caption = match well.waiting {
            [0, 0] => format!("pressure in {}", counted(well.calm_left(), "drop")),
            [0, later] => format!("{later} in 2 drops"),
            [next, 0] => format!("{next} after this drop"),
            [next, later] => format!("{next} now, {later} later"),
        };
        let free_cells = well.board.size().cells() - well.board.tiles().count();
        let meter = Meter::new("Stones", well.stones_waiting().into(), free_cells as u64, caption);
        Some(Meter { is_urgent: well.stones_waiting() > 0, brief: counted(well.stones_waiting(), "stone"), ..meter })
    }

    fn key_tips(chosen: &u8, settings: &Settings) -> Vec<Tip> {
        DropGame::key_tips(chosen, settings)
    }
}
