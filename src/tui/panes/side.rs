//! The board's frame, and the panes beside it. Each pane takes the top of an area, and returns the rest.

use std::time::{Duration, Instant};

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use crate::engine::text::{Precision, counted, stopwatch};
use crate::engine::{GoalProgress, Level, Points, Report, Round, Rules, Size, Status, Tile};
use crate::games::record::Header;
use crate::games::swap::journey::goals;
use crate::games::{Figure, GameState, Measure, Seat, code, log_lines, puzzles, split_times, titles, variant_of};
use crate::progress::Bests;
use crate::tui::board::{Art, Look, Painter, Scale, TileFace};
use crate::tui::boards::Boards;
use crate::tui::games::{art, meter};
use crate::tui::ui::{PADDING, Ui, width};
use crate::tui::widgets::{Meter, draw_goals, draw_large, draw_medals, goals_in_brief};

/// The rows that the splits leave for the medal and the log.
const ROWS_BELOW_SPLITS: u16 = 9;
/// The width of the column that compares a split with the best.
const LEAD_WIDTH: u16 = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FigureSize {
    Small,
    AsRoomAllows,
}

/// What the panes show.
pub struct Panes<'a> {
    pub header: &'a Header,
    pub round: &'a Round<GameState>,
    pub is_assisted: bool,
    pub score: Points,
    pub goals: Vec<GoalProgress>,
    pub clock: Duration,
    pub bests: Option<&'a Bests>,
    /// The last move is still being shown.
    pub is_unfolding: bool,
}

impl<'a> Panes<'a> {
    pub fn new(
        header: &'a Header,
        round: &'a Round<GameState>,
        boards: &Boards,
        clock: Duration,
        now: Instant,
    ) -> Self {
        let view = boards.first();
        Self {
            header,
            round,
            is_assisted: false,
            score: view.shown_score(round.state(), now),
            goals: view.shown_goals(round.state()),
            clock,
            bests: None,
            is_unfolding: boards.is_unfolding(),
        }
    }

    fn state(&self) -> &GameState {
        self.round.state()
    }

    fn art(&self) -> Art {
        art(&self.header.setup)
    }

    fn figures(&self) -> &'static [Figure] {
        variant_of(&self.header.setup).figures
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
        best.measure() == Measure::HighestScore && self.score > best.score && !self.is_assisted
    }

    /// The caption under a figure, which names the best to beat.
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
        let header = self.header;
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
                [_, edge] = Layout::horizontal([Length(used.width + 1), Fill(1)]).areas(edge);
            }
        }
    }

    /// Draws the figures in one row, for a screen without side panes.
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
        if self.goals.is_empty() {
            for &figure in self.figures() {
                add(&figure.to_string(), self.value(figure));
            }
        }
        if let Some(puzzle) = self.header.setup.puzzle() {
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

    /// Draws a level's goals, with the scores for its stars.
    pub fn draw_goals(&self, ui: &mut Ui, side: Rect) -> Rect {
        let Some(Level { stars: [second, third], .. }) = self.header.setup.level() else { return side };
        let marks = if self.is_assisted {
            "★ at most: assisted".into()
        } else {
            format!("★★ {second} · ★★★ {third}")
        };
        draw_goals_pane(ui, side, self.art(), &self.goals, &marks)
    }

    pub fn draw_figures(&self, ui: &mut Ui, side: Rect, size: FigureSize) -> Rect {
        let is_large = size == FigureSize::AsRoomAllows && side.width >= 34 && side.height >= 24 && !ui.theme.ascii;
        let rows = if !is_large {
            3
        } else if side.height >= 42 && side.width >= 50 {
            8
        } else {
            5
        };
        let [row, rest] = Layout::vertical([Length(rows), Fill(1)]).areas(side);
        let share = |figure| if figure == Figure::Time || (is_large && figure == Figure::Score) { 3 } else { 2 };
        let areas = Layout::horizontal(self.figures().iter().map(|&figure| Fill(share(figure)))).split(row);
        for (&figure, &area) in self.figures().iter().zip(areas.iter()) {
            let inside = ui.pane(area, &figure.to_string());
            draw_large(ui, inside, &self.value(figure), ui.theme.text.bold());
            let style = if self.is_ahead() { ui.theme.good } else { ui.theme.muted };
            ui.caption(area, &self.to_beat(figure).unwrap_or_default(), style);
        }
        rest
    }

    /// The game's own meter, or for a puzzle the moves against par.
    pub fn meter(&self, boards: &Boards) -> Option<Meter> {
        let Some(puzzle) = self.header.setup.puzzle() else { return boards.meter(self.state(), self.score) };
        let turns = self.state().turns();
        let meter = Meter::new("Par", turns.into(), puzzle.par.into(), format!("{turns} of {}", puzzle.par));
        Some(Meter { is_urgent: turns > puzzle.par, ..meter })
    }

    pub fn draw_next_medal(&self, ui: &mut Ui, side: Rect) -> Rect {
        let setup = &self.header.setup;
        let theme = ui.theme;
        let variant = variant_of(setup);
        let Some(medals) = variant.medals(setup) else { return side };
        if side.height < 7 {
            return side;
        }
        let is_scored = medals.measure == Measure::HighestScore;
        let figure = if is_scored { self.score } else { self.round.state().turns().into() };
        let earned = medals.earned(figure).filter(|_| is_scored && !self.is_assisted);
        let line = if self.is_assisted {
            Line::styled("None in an assisted game", theme.muted)
        } else if let Some(medal) = medals.in_reach(figure) {
            Line::from(vec![
                Span::styled(format!(" {medal} "), theme.medal(medal).label),
                Span::raw(if is_scored { " at " } else { " within " }),
                Span::raw(counted(medals.mark(medal), variant.unit())),
            ])
        } else if is_scored {
            Line::styled("Gold is yours!", theme.good)
        } else {
            Line::styled("Out of reach this time", theme.muted)
        };
        let shelf_rows = if side.height >= 16 { 3 } else { 0 };
        let [pane, rest] = Layout::vertical([Length(shelf_rows + 3), Fill(1)]).areas(side);
        let inside = ui.pane(pane, "Medal").inner(PADDING);
        let [shelf, row] = Layout::vertical([Length(shelf_rows), Fill(1)]).areas(inside);
        ui.render(line.centered(), row);
        if shelf_rows > 0 {
            draw_medals(ui, shelf, medals, earned);
        } else if let Some(medal) = earned {
            ui.caption(pane, &format!("✓ {medal}"), theme.good);
        }
        rest
    }

    /// Draws the split times. A split that is still to come shows the time to beat.
    pub fn draw_splits(&self, ui: &mut Ui, side: Rect, best: &[Duration]) -> Rect {
        let round = self.round;
        let theme = ui.theme;
        let splits = round.state().splits();
        let times = split_times(round);
        let room = side.height.saturating_sub(ROWS_BELOW_SPLITS + 2).min(side.height / 3);
        let rows = splits.len().min(room.into());
        if rows < 2 || self.header.setup.is_puzzle() {
            return side;
        }
        let [pane, rest] = Layout::vertical([Length(rows as u16 + 2), Fill(1)]).areas(side);
        let inside = ui.pane(pane, "Splits").inner(PADDING);
        let precision = if inside.width >= 28 { Precision::Millis } else { Precision::Tenths };
        let first = (times.len() + 1).saturating_sub(rows).min(splits.len() - rows);
        let lead_width = if best.is_empty() { 0 } else { LEAD_WIDTH };
        for (row, nth) in inside.rows().zip(first..) {
            let [left, right] = Layout::horizontal([Fill(1), Length(lead_width)]).areas(row);
            let style = if nth == times.len() {
                theme.accent
            } else if nth < times.len() {
                theme.text
            } else {
                theme.muted
            };
            ui.text(left, &splits[nth].name, style);
            let to_beat = best.get(nth).copied();
            let (time, style) = match times.get(nth) {
                Some(&time) => (time, theme.text),
                None if let Some(time) = to_beat => (time, theme.muted),
                None => continue,
            };
            ui.right(left, &stopwatch(time, precision), style);
            // The split in play shows its loss as soon as there is one.
            let elapsed = if nth < times.len() {
                time
            } else if nth == times.len() && self.clock > time {
                self.clock
            } else {
                continue;
            };
            if let Some(to_beat) = to_beat {
                let lead = elapsed.as_secs_f64() - to_beat.as_secs_f64();
                let decimals = if lead.abs() < 100.0 { 2 } else { 0 };
                let style = if lead > 0.0 { theme.warning } else { theme.good };
                ui.right(right, &format!("{lead:+.decimals$}"), style);
            }
        }
        rest
    }

    /// The report of the move at `index`, without its outcome while that move is still being shown.
    fn report(&self, index: usize) -> Report {
        let steps = self.round.steps();
        let is_secret = self.is_unfolding && index + 1 == steps.len();
        if is_secret { Report { points: 0, chain: 0, ..steps[index].report } } else { steps[index].report }
    }

    fn log_lines(&self, index: usize) -> Vec<String> {
        log_lines(self.state(), index + 1, self.round.steps()[index].choice, self.report(index))
    }

    /// How many moves the pane shows when it is scrolled to the very top.
    fn moves_on_first_page(&self, rows: usize) -> usize {
        let mut used = 0;
        let fits = |&index: &usize| {
            used += self.log_lines(index).len();
            used <= rows
        };
        (0..self.round.steps().len()).take_while(fits).count().max(1)
    }

    /// Draws the latest moves, or those `scrolled` moves earlier. Returns how far the log really is scrolled.
    pub fn draw_log(&self, ui: &mut Ui, area: Rect, scrolled: usize) -> usize {
        if area.height < 3 {
            return scrolled;
        }
        let theme = ui.theme;
        let inside = ui.pane(area, "Log").inner(PADDING);
        let moves = self.round.steps().len();
        let rows = usize::from(inside.height);
        if moves == 0 {
            // In a level, the obstacle that the chapters brought last needs more explaining than the mode.
            let pitch = variant_of(&self.header.setup).pitch;
            ui.paragraph(inside, goals::legend(self.state().board()).last().unwrap_or(pitch), theme.muted);
        }
        let scrolled = scrolled.min(moves.saturating_sub(self.moves_on_first_page(rows)));
        let mut newest_first = Vec::new();
        for index in (0..moves - scrolled).rev().take(rows) {
            for text in self.log_lines(index).into_iter().rev() {
                let is_latest = scrolled == 0 && newest_first.is_empty();
                let style = if self.report(index).points > 0 {
                    theme.good
                } else if is_latest {
                    theme.text
                } else {
                    theme.muted
                };
                newest_first.push((text, style));
            }
        }
        newest_first.truncate(rows);
        for (row, (text, style)) in inside.rows().zip(newest_first.iter().rev()) {
            ui.text(row, text.trim_end(), *style);
        }
        if scrolled > 0 {
            ui.caption(area, &format!("▼ {scrolled} more"), theme.accent);
        }
        scrolled
    }
}

/// Draws the goals at the top of `side`, if there are any, and returns the rest.
pub fn draw_goals_pane(ui: &mut Ui, side: Rect, art: Art, goals: &[GoalProgress], caption: &str) -> Rect {
    if goals.is_empty() {
        return side;
    }
    let [pane, rest] = Layout::vertical([Length(goals.len() as u16 + 2), Fill(1)]).areas(side);
    let inside = ui.pane(pane, "Goals").inner(PADDING);
    draw_goals(ui, inside, art, goals);
    ui.caption(pane, caption, ui.theme.muted);
    rest
}

/// Draws a meter at the top of `side`, if there is one, and returns the rest.
pub fn draw_meter(ui: &mut Ui, side: Rect, meter: Option<Meter>) -> Rect {
    let Some(meter) = meter else { return side };
    let [pane, rest] = Layout::vertical([Length(Meter::HEIGHT), Fill(1)]).areas(side);
    meter.draw(ui, pane);
    rest
}

/// Draws the tiles to come at the top of `side`, if there are any, and returns the rest.
pub fn draw_next(ui: &mut Ui, side: Rect, art: Art, size: Size, tiles: &[Tile], look: Look) -> Rect {
    let theme = ui.theme;
    if tiles.is_empty() {
        return side;
    }
    let count = tiles.len().min(usize::from(side.width)) as u16;
    let tallest = match side.height {
        40.. => 3,
        20.. => 2,
        _ => 1,
    };
    let tight = Scale { gap: 0, ..Scale::square(1, theme.ascii) };
    let mut scales = (1..=tallest).rev().map(|rows| Scale::square(rows, theme.ascii)).chain([tight]);
    let scale = scales.find(|scale| count * scale.pitch() + 2 <= side.width).unwrap_or(Scale { cols: 2, ..tight });
    let [pane, rest] = Layout::vertical([Length(scale.height(1) + 2), Fill(1)]).areas(side);
    let place = ui.pane(pane, "Next").centered_horizontally(Length(count * scale.pitch() - scale.gap));
    let mut painter = Painter::new(place, scale);
    for (nth, &tile) in (0..count).zip(tiles) {
        let corner = (i32::from(place.x + nth * scale.pitch()), 2 * i32::from(place.y) + scale.top());
        let face = TileFace { look, ..TileFace::new(art, size, tile) };
        painter.tile(corner, &face, theme);
    }
    painter.finish(ui);
    rest
}
