//! The arrangement that playing, replaying and reviewing share: a board with its panes around it.

use crate::engine::record::Header;
use crate::engine::text::clock;
use crate::engine::{Board, Event, Points, Report, Round, Size, Step};
use crate::games::{code, puzzles, spec};
use crate::tui::animation::{Animation, Tempo};
use crate::tui::board::{self, Art, Dressed, Look, Marks, Painter, Scale, Scene, Viewport};
use crate::tui::canvas::{
    Canvas, beyond, centre, line, padded, take_bottom, take_left, take_right, take_top, width, wrap,
};
use crate::tui::games::{Meter, Playable};
use crate::tui::widgets::meter;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use std::time::{Duration, Instant};

const NARROWEST_SIDE: u16 = 28;
const WIDEST_SIDE: u16 = 42;
const NARROWEST_BOARD: u16 = 34;

/// The parts of the screen. One that is folded away is empty.
pub struct Areas {
    pub left: Rect,
    pub board: Rect,
    pub side: Rect,
    /// One row for the score and turn, when the side is folded away.
    pub strip: Rect,
    pub status: Rect,
    pub footer: Rect,
}

impl Areas {
    /// The side folds away only when the board would not fit beside it even at its smallest.
    pub fn new(mut area: Rect, art: Art, size: Size, ascii: bool) -> Self {
        let (footer, status) = (take_bottom(&mut area, 1), take_bottom(&mut area, 1));
        let room = Rect { width: area.width.saturating_sub(NARROWEST_SIDE), ..area };
        let needed = board::extent(art, size, room.inner(Margin::new(1, 1)), ascii).0 + 2;
        if needed.max(NARROWEST_BOARD) > room.width || area.height < 12 {
            let strip = take_top(&mut area, 1);
            return Self { left: Rect::default(), board: area, side: Rect::default(), strip, status, footer };
        }
        let board_width = (needed + needed / 8).max(48).min(room.width);
        let spare = area.width - board_width;
        let has_left = spare >= 2 * NARROWEST_SIDE;
        let side_width = WIDEST_SIDE.min(if has_left { spare / 2 } else { spare });
        let mut used = if has_left { centre(area, board_width + 2 * side_width, area.height) } else { area };
        let under = |row: Rect| Rect { x: used.x, width: used.width, ..row };
        let (status, footer) = (under(status), under(footer));
        let (left, side) =
            (take_left(&mut used, if has_left { side_width } else { 0 }), take_right(&mut used, side_width));
        Self { left, board: used, side, strip: Rect::default(), status, footer }
    }

    /// Shares the left column out between the board and the side.
    pub fn without_left(self) -> Self {
        let mut all = Rect {
            x: self.board.x - self.left.width,
            width: self.left.width + self.board.width + self.side.width,
            ..self.board
        };
        let side = take_right(&mut all, self.side.width + self.left.width / 2);
        Self { left: Rect::default(), board: all, side, ..self }
    }
}

/// Writes on the status row. A long message grows upwards.
pub fn draw_status(canvas: &mut Canvas, row: Rect, text: &str, style: Style) {
    for (above, text) in (0..).zip(wrap(text, row.width.saturating_sub(1)).iter().take(3).rev()) {
        let row = Rect { y: row.y.saturating_sub(above), ..row };
        canvas.fill(row, Style::new());
        canvas.text(beyond(row, 1), text, style);
    }
}

/// The board's moving parts.
#[derive(Default)]
pub struct Stage {
    pub animation: Option<Animation>,
    pub viewport: Viewport,
}

impl Stage {
    /// Starts to show `events`, which began on `board`.
    pub fn perform(&mut self, board: Board, events: Vec<Event>, tempo: Tempo, waits_at_sets: bool, now: Instant) {
        self.animation = Some(Animation::new(board, events, tempo, waits_at_sets, now));
    }

    pub fn advance(&mut self, now: Instant) {
        self.animation.iter_mut().for_each(|animation| animation.advance(now));
    }

    pub fn is_behind(&self) -> bool {
        self.animation.as_ref().is_some_and(Animation::is_behind)
    }

    pub fn is_moving(&self) -> bool {
        self.animation.as_ref().is_some_and(Animation::is_moving)
    }

    /// The score as far as the picture has come.
    pub fn shown_score(&self, score: Points) -> Points {
        score.saturating_sub(self.animation.as_ref().map_or(0, Animation::points_to_come))
    }

    pub fn scene<G: Playable>(&self, state: &G, marks: Marks, now: Instant) -> Scene {
        let mut scene = Scene::still(G::ART, state.board(), marks);
        if let Some(animation) = &self.animation {
            scene.popups = animation.popups(now);
            if let Some(sprites) = animation.sprites(now) {
                scene.sprites = sprites;
                scene.marks = Marks { focus: scene.marks.focus, ..Marks::default() };
            }
        }
        scene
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
            remark: "",
            is_unfolding: stage.is_behind(),
        }
    }

    fn title(&self) -> String {
        let setup = &self.header.setup;
        let puzzle = setup.puzzle.and_then(|puzzle| puzzles::get(setup.game, puzzle.number));
        self.header.title() + &puzzle.map_or(String::new(), |puzzle| format!(" · {}", puzzle.name))
    }

    fn figures(&self) -> [(&'static str, String); 2] {
        let turns = self.round.state().turns().to_string();
        match spec(self.header.setup.game).timed {
            true => [("Moves", turns), ("Time", clock(self.clock))],
            false => [("Score", self.score.to_string()), ("Turn", turns)],
        }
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
        let par = self.header.setup.puzzle.map(|puzzle| ("Par", puzzle.par.to_string()));
        let figures = (!next.is_empty()).then_some(("Next", next)).into_iter().chain(self.figures()).chain(par);
        let mut row = beyond(row, 1);
        for (name, value) in figures {
            row = beyond(canvas.text(row, name, canvas.theme.muted), 1);
            row = beyond(canvas.text(row, &value, canvas.theme.text.bold()), 2);
        }
        let caption =
            state.meter(self.score).map_or(String::new(), |meter| meter.caption.replace("a row rises", "rise"));
        let fitting = [&*caption, caption.rsplit_once(' ').map_or("", |(start, _)| start)];
        if let Some(caption) =
            fitting.into_iter().find(|caption| width(caption) <= row.width && !caption.ends_with('/'))
        {
            canvas.right(row, caption, canvas.theme.muted);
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
            let inside = canvas.pane(area, name);
            canvas.centred(inside, &value, canvas.theme.text.bold());
            canvas.caption(area, to_beat, if to_beat.ends_with('!') { canvas.theme.good } else { canvas.theme.muted });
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
            canvas.wrapped(inside, spec(self.header.setup.game).pitch(self.header.setup.mode), canvas.theme.muted);
        }
        if scrolled > 0 {
            canvas.caption(area, &format!("▼ {scrolled} more"), canvas.theme.accent);
        }
        scrolled
    }
}
