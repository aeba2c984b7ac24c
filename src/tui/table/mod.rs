//! The arrangement that playing, replaying and reviewing share: a board with its panes around it.

mod areas;
mod stage;

pub use areas::Areas;
pub use stage::Stage;

use crate::engine::record::Header;
use crate::engine::text::clock;
use crate::engine::{Points, Report, Round, Step};
use crate::games::{Figure, code, puzzles, variant_of};
use crate::tui::board::{Dressed, Look, Painter, Scale, Scene, Viewport};
use crate::tui::canvas::{Canvas, beyond, centre, line, padded, take_left, take_top, width, wrap};
use crate::tui::games::Playable;
use crate::tui::widgets::{Meter, meter};
use ratatui::layout::Rect;
use ratatui::style::Style;
use std::time::Duration;

/// Writes on the status row. A long message grows upwards.
pub fn draw_status(canvas: &mut Canvas, row: Rect, text: &str, style: Style) {
    for (above, text) in (0..).zip(wrap(text, row.width.saturating_sub(1)).iter().take(3).rev()) {
        let row = Rect { y: row.y.saturating_sub(above), ..row };
        canvas.fill(row, Style::new());
        canvas.text(beyond(row, 1), text, style);
    }
}

/// What the panes show.
pub struct Table<'a, G: Playable> {
    pub header: &'a Header,
    pub round: &'a Round<G>,
    pub score: Points,
    pub clock: Duration,
    /// The captions under the two figures: the results to beat.
    pub to_beat: [String; 2],
    /// The score has passed the best.
    pub is_ahead: bool,
    pub remark: &'a str,
    /// The last move is still being shown, and the log must not give its outcome away.
    pub is_unfolding: bool,
}

impl<'a, G: Playable> Table<'a, G> {
    pub fn new(header: &'a Header, round: &'a Round<G>, stage: &Stage, clock: Duration) -> Self {
        Self {
            header,
            round,
            score: stage.shown_score(round.state().score()),
            clock,
            to_beat: Default::default(),
            is_ahead: false,
            remark: "",
            is_unfolding: stage.is_behind(),
        }
    }

    fn title(&self) -> String {
        let setup = &self.header.setup;
        let puzzle = setup.puzzle.and_then(|puzzle| puzzles::get(setup.game, puzzle.number));
        self.header.title() + &puzzle.map_or(String::new(), |puzzle| format!(" · {}", puzzle.name))
    }

    fn figures(&self) -> Vec<(String, String)> {
        let value = |figure| match figure {
            Figure::Score => self.score.to_string(),
            Figure::Turn | Figure::Moves => self.round.state().turns().to_string(),
            Figure::Time => clock(self.clock),
        };
        variant_of(&self.header.setup).figures.iter().map(|&figure| (figure.to_string(), value(figure))).collect()
    }

    pub fn draw_board(&self, canvas: &mut Canvas, area: Rect, scene: &Scene, viewport: &mut Viewport) {
        let inside = canvas.pane(area, &self.title());
        let mut edge = padded(line(area, area.height.saturating_sub(1)));
        for text in code::write(&self.header.setup).iter().map(String::as_str).chain([self.remark]) {
            if !text.is_empty() && width(text) + 2 <= edge.width {
                edge = beyond(canvas.text(edge, &format!(" {text} "), canvas.theme.muted), 1);
            }
        }
        scene.draw(canvas, inside, viewport);
    }

    /// The figures in one row, for a screen without side panes.
    pub fn draw_strip(&self, canvas: &mut Canvas, row: Rect) {
        let state = self.round.state();
        let next: String = state.next_tiles().iter().map(|&tile| G::ART.alphabet.name(tile)).collect();
        let par = self.header.setup.puzzle.map(|puzzle| ("Par".to_owned(), puzzle.par.to_string()));
        let figures =
            (!next.is_empty()).then_some(("Next".to_owned(), next)).into_iter().chain(self.figures()).chain(par);
        let mut row = beyond(row, 1);
        for (name, value) in figures {
            row = beyond(canvas.text(row, &name, canvas.theme.muted), 1);
            row = beyond(canvas.text(row, &value, canvas.theme.text.bold()), 2);
        }
        if let Some(meter) = state.meter(self.score).filter(|meter| width(&meter.brief) <= row.width) {
            canvas.right(row, &meter.brief, if meter.is_urgent { canvas.theme.warning } else { canvas.theme.muted });
        }
    }

    pub fn draw_next(&self, canvas: &mut Canvas, side: &mut Rect, hidden: bool) {
        let (state, theme) = (self.round.state(), canvas.theme);
        let tiles = state.next_tiles();
        if tiles.is_empty() {
            return;
        }
        let count = tiles.len().min(usize::from(side.width)) as u16;
        let tallest = if side.height >= 40 { 3 } else { 1 + u16::from(side.height >= 20) };
        let small = Scale::square(1, theme.ascii);
        let scales =
            (1..=tallest).rev().map(|rows| Scale::square(rows, theme.ascii)).chain([Scale { gap: 0, ..small }]);
        let scale = scales.into_iter().find(|scale| count * scale.pitch() + 2 <= side.width).unwrap_or(Scale {
            cols: 2,
            gap: 0,
            ..small
        });
        let inside = canvas.pane(take_top(side, scale.height(1) + 2), "Next");
        let place = centre(inside, count * scale.pitch() - scale.gap, inside.height);
        let mut painter = Painter::new(place, scale);
        for (nth, &tile) in (0..count).zip(tiles) {
            let look = if hidden { Look::Hidden } else { Look::Plain };
            let corner =
                (i32::from(place.x) + i32::from(nth) * i32::from(scale.pitch()), 2 * i32::from(place.y) + scale.top());
            painter.tile(corner, &Dressed { look, ..Dressed::new(G::ART, state.board().size(), tile, theme) }, theme);
        }
        painter.finish(canvas);
    }

    pub fn draw_figures(&self, canvas: &mut Canvas, side: &mut Rect) {
        let mut row = take_top(side, 3);
        let halves = [take_left(&mut row, side.width / 2), row];
        for ((area, (name, value)), to_beat) in halves.into_iter().zip(self.figures()).zip(&self.to_beat) {
            let inside = canvas.pane(area, &name);
            canvas.centred(inside, &value, canvas.theme.text.bold());
            canvas.caption(area, to_beat, if self.is_ahead { canvas.theme.good } else { canvas.theme.muted });
        }
    }

    pub fn draw_meter(&self, canvas: &mut Canvas, side: &mut Rect) {
        let (state, setup) = (self.round.state(), &self.header.setup);
        let against_par = setup.puzzle.map(|puzzle| Meter {
            is_urgent: state.turns() > puzzle.par,
            ..Meter::new("Par", state.turns().into(), puzzle.par.into(), format!("{} of {}", state.turns(), puzzle.par))
        });
        if let Some(shown) = against_par.or_else(|| state.meter(self.score)) {
            meter(canvas, take_top(side, 3), &shown);
        }
    }

    /// The latest moves, or those `scrolled` moves earlier. It returns how far it really is scrolled.
    pub fn draw_log(&self, canvas: &mut Canvas, area: Rect, scrolled: usize) -> usize {
        if area.height < 3 {
            return scrolled;
        }
        let inside = padded(canvas.pane(area, "Log"));
        let (steps, rows) = (self.round.steps(), usize::from(inside.height));
        let lines_of = |(index, step): (usize, &Step<G::Move>)| {
            let is_secret = self.is_unfolding && index + 1 == steps.len();
            let report = if is_secret { Report { points: 0, chain: 0, ..step.report } } else { step.report };
            G::log(index + 1, step.choice, report)
                .into_iter()
                .map(move |text| (text, report.points > 0))
                .collect::<Vec<_>>()
        };
        // At the very top, as many moves are shown as fill the pane.
        let line_counts = steps.iter().enumerate().map(|step| lines_of(step).len());
        let first_page = line_counts
            .scan(0, |sum, count| Some(*sum + count).inspect(|&total| *sum = total))
            .take_while(|&sum| sum <= rows)
            .count();
        let scrolled = scrolled.min(steps.len().saturating_sub(first_page.max(1)));
        let newest_first =
            steps.iter().enumerate().rev().skip(scrolled).flat_map(|step| lines_of(step).into_iter().rev());
        let lines: Vec<(String, bool)> = newest_first.take(rows).collect();
        for (row, (text, scored)) in (0..).zip(lines.iter().rev()) {
            let is_latest = scrolled == 0 && usize::from(row) + 1 == lines.len();
            let style = if *scored {
                canvas.theme.good
            } else if is_latest {
                canvas.theme.text
            } else {
                canvas.theme.muted
            };
            canvas.text(line(inside, row), text.trim_end(), style);
        }
        if steps.is_empty() {
            canvas.wrapped(inside, variant_of(&self.header.setup).pitch, canvas.theme.muted);
        }
        if scrolled > 0 {
            canvas.caption(area, &format!("▼ {scrolled} more"), canvas.theme.accent);
        }
        scrolled
    }
}
