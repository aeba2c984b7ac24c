//! The board's frame, and the panes beside it. Each takes the top of an area, and gives the rest.

use std::time::{Duration, Instant};

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use super::next::draw_next;
use crate::engine::text::{Precision, stopwatch};
use crate::engine::{GoalProgress, Points, Rules, Status};
use crate::games::record::Playthrough;
use crate::games::{Figure, GameState, Measure, Seat, code, puzzles, titles, variant_of};
use crate::progress::Bests;
use crate::tui::board::{Art, Look};
use crate::tui::boards::Boards;
use crate::tui::games::{art, meter};
use crate::tui::ui::{PADDING, Ui, split, split_top, width};
use crate::tui::widgets::{Meter, draw_goals, draw_large, goals_in_brief};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FigureSize {
    Small,
    AsRoomAllows,
}

/// What the panes show.
pub struct Panes<'a> {
    pub played: &'a Playthrough,
    pub score: Points,
    pub goals: Vec<GoalProgress>,
    pub clock: Duration,
    pub bests: Option<&'a Bests>,
    /// The last move is still being shown.
    pub is_unfolding: bool,
}

impl<'a> Panes<'a> {
    pub fn new(played: &'a Playthrough, boards: &Boards, clock: Duration, now: Instant) -> Self {
        let view = boards.first();
        Self {
            played,
            score: view.shown_score(played.round.state(), now),
            goals: view.shown_goals(played.round.state()),
            clock,
            bests: None,
            is_unfolding: boards.is_unfolding(),
        }
    }

    fn state(&self) -> &GameState {
        self.played.round.state()
    }

    fn art(&self) -> Art {
        art(self.played.setup())
    }

    fn figures(&self) -> &'static [Figure] {
        variant_of(&self.played.header.setup).figures
    }

    fn value(&self, figure: Figure) -> String {
        match figure {
            Figure::Score => self.score.to_string(),
            Figure::Turn | Figure::Moves => self.state().turns().to_string(),
            Figure::Time if self.state().status() == Status::Playing => stopwatch(self.clock, Precision::Tenths),
            Figure::Time => stopwatch(self.clock, Precision::Millis),
        }
    }

    /// Whether the score has passed the best.
    fn is_ahead(&self) -> bool {
        let Some(Bests { best: Some(best), .. }) = self.bests else { return false };
        best.measure() == Measure::HighestScore && self.score > best.score && !self.played.is_assisted()
    }

    fn to_beat(&self, figure: Figure) -> Option<String> {
        let Bests { best, least_time } = self.bests?;
        let best = best.as_ref()?;
        match (figure, best.measure()) {
            (Figure::Score, Measure::HighestScore) if self.is_ahead() => Some("new best!".into()),
            (Figure::Score, Measure::HighestScore) | (Figure::Turn | Figure::Moves, Measure::FewestTurns) => {
                Some(format!("best {}", best.figure()))
            }
            (Figure::Time, _) => least_time.map(|time| format!("best {}", stopwatch(time, Precision::Millis))),
            _ => None,
        }
    }

    /// Draws the frame of the board, with the share code and `remark` in its lower edge.
    pub fn draw_frame(&self, ui: &mut Ui, area: Rect, remark: &str) {
        let header = &self.played.header;
        let mut title = titles::game(header);
        if let Some(puzzle) = puzzles::of(&header.setup) {
            title += &format!(" · {}", puzzle.name);
        }
        if width(&title) + 4 > area.width && header.daily.is_none() && variant_of(&header.setup).is_dealt() {
            title = titles::by_difficulty(&header.setup);
        }
        if width(&title) + 4 > area.width
            && let Some((_game, rest)) = title.split_once(" · ")
        {
            title = rest.into();
        }
        ui.pane(area, &title);
        let mut edge = area.inner(PADDING).rows().next_back().unwrap_or_default();
        // Where both do not fit, the remark matters more.
        let code = code::write(&header.setup)
            .filter(|code| remark.is_empty() || width(code) + width(remark) + 5 <= edge.width);
        for text in [&code.unwrap_or_default(), remark] {
            if !text.is_empty() && width(text) + 2 <= edge.width {
                let used = ui.text(edge, &format!(" {text} "), ui.theme.muted);
                (_, edge) = split(edge, used.width + 1);
            }
        }
    }

    /// The figures in one row, for a screen without side panes.
    pub fn draw_strip(&self, ui: &mut Ui, row: Rect) {
        let theme = ui.theme;
        let mut line = Line::raw(" ");
        let mut add = |name: &str, value: String| {
            line.push_span(Span::styled(format!("{name} "), theme.muted));
            line.push_span(Span::styled(value + "  ", theme.text.bold()));
        };
        for (seat, label) in [(Seat::First, "Next"), (Seat::Second, "vs")] {
            let tiles = self.state().next_tiles(seat);
            if !tiles.is_empty() && (seat == Seat::First || self.state().as_match().is_some()) {
                add(label, tiles.iter().map(|&tile| self.art().alphabet.name(tile)).collect());
            }
        }
        for (sign, left) in goals_in_brief(&self.goals) {
            add(&sign, left.to_string());
        }
        for &figure in self.figures().iter().filter(|_| self.goals.is_empty()) {
            add(&figure.to_string(), self.value(figure));
        }
        if let Some(puzzle) = self.played.header.setup.puzzle() {
            add("Par", puzzle.par.to_string());
        }
        let spare = usize::from(row.width).saturating_sub(line.width());
        ui.render(line, row);
        if let Some(meter) = meter(self.state(), Seat::First, self.score)
            && usize::from(width(&meter.brief)) <= spare
        {
            ui.right(row, &meter.brief, if meter.is_urgent { theme.warning } else { theme.muted });
        }
    }

    /// Draws the tiles to come. In a match each side has half the width.
    pub fn draw_next(&self, ui: &mut Ui, side: Rect, look: Look) -> Rect {
        let state = self.state();
        let mut draw = |area, seat| draw_next(ui, area, self.art(), state.board().size(), state.next_tiles(seat), look);
        if state.as_match().is_none() {
            return draw(side, Seat::First);
        }
        let [first, _, second] =
            Layout::horizontal([Length(side.width / 2), Fill(1), Length(side.width / 2)]).areas(side);
        draw(second, Seat::Second);
        Rect { width: side.width, ..draw(first, Seat::First) }
    }

    pub fn draw_goals(&self, ui: &mut Ui, side: Rect) -> Rect {
        let Some(level) = self.played.header.setup.level() else { return side };
        let (pane, rest) = split_top(side, self.goals.len() as u16 + 2);
        let inside = ui.pane(pane, "Goals").inner(PADDING);
        draw_goals(ui, inside, self.art(), &self.goals);
        let [second, third] = level.stars;
        let marks = if self.played.is_assisted() {
            "★ at most: assisted".into()
        } else {
            format!("★★ {second} · ★★★ {third}")
        };
        ui.caption(pane, &marks, ui.theme.muted);
        rest
    }

    pub fn draw_figures(&self, ui: &mut Ui, side: Rect, size: FigureSize) -> Rect {
        let is_large = size == FigureSize::AsRoomAllows && side.width >= 34 && side.height >= 24 && !ui.theme.ascii;
        let rows = match side.height {
            _ if !is_large => 3,
            42.. if side.width >= 50 => 8,
            _ => 5,
        };
        let (mut row, rest) = split_top(side, rows);
        let share = |figure| if figure == Figure::Time || (is_large && figure == Figure::Score) { 3 } else { 2 };
        let mut shares: u16 = self.figures().iter().copied().map(share).sum();
        for &figure in self.figures() {
            let area;
            (area, row) = split(row, (row.width * share(figure) + shares / 2) / shares);
            shares -= share(figure);
            let inside = ui.pane(area, &figure.to_string());
            draw_large(ui, inside, &self.value(figure), ui.theme.text.bold());
            let style = if self.is_ahead() { ui.theme.good } else { ui.theme.muted };
            ui.caption(area, &self.to_beat(figure).unwrap_or_default(), style);
        }
        rest
    }

    /// The game's own meter, or for a puzzle the moves against par.
    pub fn meter(&self, boards: &Boards) -> Option<Meter> {
        let Some(puzzle) = self.played.header.setup.puzzle() else { return boards.meter(self.state(), self.score) };
        let turns = self.state().turns();
        let meter = Meter::new("Par", turns.into(), puzzle.par.into(), format!("{turns} of {}", puzzle.par));
        Some(Meter { is_urgent: turns > puzzle.par, ..meter })
    }
}

/// Draws a meter at the top of `side`, if there is one, and returns the rest.
pub fn draw_meter(ui: &mut Ui, side: Rect, meter: Option<Meter>) -> Rect {
    let Some(meter) = meter else { return side };
    let [pane, rest] = Layout::vertical([Length(Meter::HEIGHT), Fill(1)]).areas(side);
    meter.draw(ui, pane);
    rest
}
