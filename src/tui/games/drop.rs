//! Drop on the full screen.

use super::playable::Playable;
use crate::coach::bots::Bot;
use crate::engine::text::counted;
use crate::engine::{Board, Direction, FullColumn, Mode, Points, Pos, Rules, Setup, Tile};
use crate::games::Alphabet;
use crate::games::drop::{Column, DropGame};
use crate::settings::{Action, Settings};
use crate::tui::board::{Art, Edge, Marks};
use crate::tui::input::{Input, Target};
use crate::tui::widgets::{COLUMNS, LEFT_RIGHT, Meter, Tip};

fn overflow_warning(game: &DropGame) -> Option<String> {
    let countdown = counted(game.pace()?.countdown, "drop");
    let full = (0..game.board().size().cols).find(|&col| game.board().landing(col).is_none())?;
    Some(format!("Column {} goes over the top in {countdown}!", Column(full)))
}

pub fn control(board: &Board, chosen: &mut u8, input: Input) -> Option<Column> {
    let last = board.size().cols - 1;
    match input {
        Input::Act(Action::Move(Direction::Left)) => *chosen = chosen.saturating_sub(1),
        Input::Act(Action::Move(Direction::Right)) => *chosen = last.min(*chosen + 1),
        Input::Act(Action::Push(Direction::Left)) => *chosen = 0,
        Input::Act(Action::Push(Direction::Right)) => *chosen = last,
        Input::Act(Action::Move(Direction::Down) | Action::Push(Direction::Down) | Action::Select) => {
            return Some(Column(*chosen));
        }
        Input::Act(Action::Column(col)) | Input::Click(Target::Cell(Pos { col, .. })) => {
            *chosen = if col <= last { col } else { *chosen };
            return Some(Column(col));
        }
        _ => {}
    }
    None
}

pub fn lane_marks(
    board: &Board,
    upcoming: &[Tile],
    rule: FullColumn,
    chosen: Option<&u8>,
    hint: Option<Column>,
) -> Marks {
    let hinted_lane = hint.map(|column| column.0);
    let Some((col, tile)) = chosen.copied().or(hinted_lane).zip(upcoming.first().copied()) else {
        return Marks::default();
    };
    let (landing, in_view) = (board.landing(col), hinted_lane.unwrap_or(col));
    let consequence = if rule == FullColumn::End { ": dropping here ends the game!" } else { "." };
    Marks {
        ghost: landing.map(|pos| (pos, tile)),
        lane: Some((col, tile)),
        hinted_lane,
        focus: Some(board.landing(in_view).unwrap_or(Pos::new(0, in_view))),
        warning: landing.is_none().then(|| format!("Column {} is full{consequence}", Column(col))),
        ..Marks::default()
    }
}

impl Playable for DropGame {
    /// The chosen column.
    type Cursor = u8;
    const ART: Art = Art { alphabet: Alphabet::Letters, edge: Edge::Lanes, has_tray: false, home: None };

    fn control(&self, chosen: &mut u8, input: Input, _: &Settings) -> Option<Column> {
        control(self.board(), chosen, input)
    }

    fn hover(chosen: &mut u8, pos: Pos) {
        *chosen = pos.col;
    }

    fn aim(chosen: &mut u8, column: Column) {
        *chosen = column.0;
    }

    fn marks(&self, chosen: Option<&u8>, hint: Option<Column>) -> Marks {
        let marks = lane_marks(self.board(), self.upcoming(), self.full_column(), chosen, hint);
        let warning =
            if marks.lane.is_some() { marks.warning.clone().or_else(|| overflow_warning(self)) } else { None };
        Marks { rises: self.pace().is_some(), warning, ..marks }
    }

    /// An empty board would show nothing of the game.
    fn sample_board(setup: &Setup) -> Option<Board> {
        let drops = if setup.mode == Mode::Classic { setup.size.cells() as u32 / 2 } else { 0 };
        Bot::Random.play::<Self>(setup, drops).ok().map(|game| game.board().clone())
    }

    fn next_tiles(&self) -> &[Tile] {
        self.upcoming()
    }

    fn meter(&self, _: Points) -> Option<Meter> {
        if let Some(pace) = self.pace() {
            let caption = format!("a row rises in {}", counted(pace.countdown, "drop"));
            let meter = Meter::new(
                format!("Level {} · {}", pace.level, counted(self.types(), "letter")),
                (pace.period() + 1 - pace.countdown).into(),
                pace.period().into(),
                caption,
            );
            return Some(Meter {
                is_urgent: pace.countdown <= 2,
                brief: format!("rise in {}", pace.countdown),
                ..meter
            });
        }
        let (tiles, cells) = (self.board().tiles().count(), self.board().size().cells());
        let meter = Meter::new("Board", tiles as u64, cells as u64, format!("{} free", counted(cells - tiles, "cell")));
        (self.mode() == Mode::Classic).then_some(Meter {
            is_urgent: meter.filled > 0.75,
            brief: format!("{} free", cells - tiles),
            ..meter
        })
    }

    fn key_tips(_: &u8, _: &Settings) -> Vec<Tip> {
        vec![
            Tip::new(LEFT_RIGHT, "column"),
            Tip::new(&[Action::Move(Direction::Down)], "drop"),
            Tip::new(COLUMNS, "drop there"),
        ]
    }
}
