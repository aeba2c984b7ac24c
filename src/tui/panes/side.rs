//! The board's frame, and the panes beside it. Each pane takes the top of an area, and returns the rest.

use std::time::{Duration, Instant};

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::{Line, Span, Text};

use super::goal::{draw_goals_in_brief, draw_headline};
use crate::engine::text::{Precision, counted, stopwatch};
use crate::engine::{GoalProgress, Level, Points, Report, Round, Rules, Size, Status, Tile};
use crate::games::record::Header;
use crate::games::swap::journey::goals;
use crate::games::{Figure, GameState, Measure, Seat, code, log_lines, puzzles, titles, variant_of};
use crate::progress::Bests;
use crate::session::Aim;
use crate::tui::board::{Art, Look, Painter, Scale, TileFace};
use crate::tui::boards::Boards;
use crate::tui::games::{art, meter};
use crate::tui::ui::{PADDING, Ui, width, wrap};
use crate::tui::widgets::{Meter, draw_goals};

/// The rows of the log, with its frame.
pub const LOWEST_LOG: u16 = 3;
const TALLEST_LOG: u16 = 10;

/// Text without a frame lines up with the titles of the panes.
const UNDER_TITLES: Margin = Margin::new(2, 0);

/// What the panes show.
pub struct Panes<'a> {
    pub header: &'a Header,
    pub round: &'a Round<GameState>,
    pub is_assisted: bool,
    pub score: Points,
    pub goals: Vec<GoalProgress>,
    pub aim: Option<Aim>,
    /// The moves that a level has left, which run down as its finale fires them.
    pub level_meter: Option<Meter>,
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
            aim: None,
            score: view.shown_score(round.state(), now),
            goals: view.shown_goals(round.state()),
            level_meter: view.shown_level_meter(round.state(), now),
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
        if let Some(name) = puzzles::of(&header.setup).and_then(|puzzle| puzzle.name.as_ref()) {
            title += &format!(" · {name}");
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
        let row = draw_goals_in_brief(ui, row, self.art(), &self.goals);
        let mut line = Line::raw(" ");
        let mut add = |name: &str, value: String| {
            line.push_span(Span::styled(format!("{name} "), theme.muted));
            line.push_span(Span::styled(value + "  ", theme.text.bold()));
        };
        let names = |tiles: &[Tile]| tiles.iter().map(|&tile| self.art().alphabet.name(tile)).collect();
        if let Some((in_hand, later)) = self.state().next_tiles(Seat::First).split_first() {
            add("Now", names(&[*in_hand]));
            if !later.is_empty() {
                add("then", names(later));
            }
        }
        if let Some(left) = self.aim.as_ref().and_then(|aim| aim.moves_left) {
            add(if left < 0 { "Over par" } else { "Left" }, left.abs().to_string());
        }
        if self.goals.is_empty() {
            for &figure in self.figures() {
                add(&figure.to_string(), self.value(figure));
            }
        }
        let spare = usize::from(row.width).saturating_sub(line.width() + 1);
        ui.render(line, row);
        if let Some(meter) = self.meter()
            && usize::from(width(&meter.brief)) <= spare
        {
            ui.right(row.inner(PADDING), &meter.brief, if meter.is_urgent { theme.warning } else { theme.muted });
        }
    }

    pub fn draw_next(&self, ui: &mut Ui, side: Rect, look: Look) -> Rect {
        draw_next(ui, side, self.art(), self.state().board().size(), self.state().next_tiles(Seat::First), look)
    }

    /// Draws a level's goals, with the scores for its stars.
    pub fn draw_goals(&self, ui: &mut Ui, side: Rect) -> Rect {
        let Some(Level { stars: [second, third], .. }) = self.header.setup.level() else { return side };
        let marks = if self.is_assisted {
            "★ at most: assisted".into()
        } else {
            format!("★★ {second} · ★★★ {third}")
        };
        draw_headline(ui, side, self.art(), &self.goals, &marks)
    }

    pub fn draw_figures(&self, ui: &mut Ui, side: Rect) -> Rect {
        let [row, rest] = Layout::vertical([Length(3), Fill(1)]).areas(side);
        let share = |figure| if figure == Figure::Turn || figure == Figure::Moves { 2 } else { 3 };
        let areas = Layout::horizontal(self.figures().iter().map(|&figure| Fill(share(figure)))).split(row);
        for (&figure, &area) in self.figures().iter().zip(areas.iter()) {
            let inside = ui.pane(area, &figure.to_string());
            ui.centred(inside, &self.value(figure), ui.theme.text.bold());
            let style = if self.is_ahead() { ui.theme.good } else { ui.theme.muted };
            ui.caption(area, &self.to_beat(figure).unwrap_or_default(), style);
        }
        rest
    }

    pub fn meter(&self) -> Option<Meter> {
        self.level_meter.clone().or_else(|| meter(self.state(), self.score))
    }

    /// Draws one line on the medal within reach.
    pub fn draw_next_medal(&self, ui: &mut Ui, side: Rect) -> Rect {
        let setup = &self.header.setup;
        let theme = ui.theme;
        let variant = variant_of(setup);
        let Some(medals) = variant.medals(setup) else { return side };
        let is_scored = medals.measure == Measure::HighestScore;
        let figure = if is_scored { self.score } else { self.round.state().turns().into() };
        let (words, style) = match medals.in_reach(figure).filter(|_| !self.is_assisted) {
            Some(medal) => {
                let link = if is_scored { "at" } else { "within" };
                (format!("{medal} {link} {}", counted(medals.mark(medal), variant.unit())), theme.text)
            }
            None if is_scored && !self.is_assisted => ("Gold is yours!".into(), theme.good),
            None if self.is_assisted => ("No medal after help".into(), theme.muted),
            None => ("No medal this time".into(), theme.muted),
        };
        let [row, rest] = Layout::vertical([Length(1), Fill(1)]).areas(side);
        ui.text(row.inner(UNDER_TITLES), &words, style);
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

    /// Fills the empty log with as many rules of this board's obstacles as fit, the newest first, or else with the
    /// mode's pitch.
    fn draw_introduction(&self, ui: &mut Ui, area: Rect) {
        let mut rules: Vec<&str> = goals::legend(self.state().board()).collect();
        let mut pitch = variant_of(&self.header.setup).pitch;
        if self.aim.is_some() {
            // The first sentence is the goal, which has a pane of its own.
            pitch = pitch.split_once(". ").map_or("", |(_, rule)| rule);
        }
        let mut lines = wrap(rules.pop().unwrap_or(pitch), area.width, ui.theme.muted);
        for rule in rules.into_iter().rev() {
            let more = wrap(rule, area.width, ui.theme.muted);
            if lines.len() + more.len() <= area.height.into() {
                lines.extend(more);
            }
        }
        ui.render(Text::from(lines), area);
    }

    /// Draws the latest moves, or those `scrolled` moves earlier. It cannot be scrolled beyond the first.
    pub fn draw_log(&self, ui: &mut Ui, side: Rect, scrolled: &mut usize) -> Rect {
        if side.height < LOWEST_LOG {
            return side;
        }
        let [area, rest] = Layout::vertical([Length(TALLEST_LOG), Fill(1)]).areas(side);
        let theme = ui.theme;
        let inside = ui.pane(area, "Log").inner(PADDING);
        let moves = self.round.steps().len();
        let rows = usize::from(inside.height);
        if moves == 0 {
            self.draw_introduction(ui, inside);
        }
        *scrolled = moves.saturating_sub(self.moves_on_first_page(rows)).min(*scrolled);
        let scrolled = *scrolled;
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
        rest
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
    let [rows, rest] = Layout::vertical([Length(Meter::HEIGHT), Fill(1)]).areas(side);
    meter.draw(ui, rows.inner(UNDER_TITLES));
    rest
}

/// Draws the tile in hand and those to come at the top of `side`, if there are any, and returns the rest.
pub fn draw_next(ui: &mut Ui, side: Rect, art: Art, size: Size, tiles: &[Tile], look: Look) -> Rect {
    let theme = ui.theme;
    if tiles.is_empty() || side.is_empty() {
        return side;
    }
    let count = tiles.len().min(usize::from(side.width)) as u16;
    let tight = Scale { gap: 0, ..Scale::square(1, theme.ascii) };
    // The tile in hand stands apart from the others.
    let apart = u16::from(count > 1) * 2;
    let cols = |scale: &Scale| count * scale.pitch() - scale.gap + apart;
    let tallest = if side.height >= 20 { 2 } else { 1 };
    let mut scales = (1..=tallest).rev().map(|rows| Scale::square(rows, theme.ascii)).chain([tight]);
    let scale = scales.find(|scale| cols(scale) + 2 <= side.width).unwrap_or(Scale { cols: 2, ..tight });
    // The pane keeps its height as the tiles of a puzzle become fewer and larger.
    let [pane, rest] =
        Layout::vertical([Length(Scale::square(tallest, theme.ascii).height(1) + 2), Fill(1)]).areas(side);
    let place = ui.pane(pane, "Next").centered(Length(cols(&scale)), Length(scale.height(1)));
    let mut painter = Painter::new(place, scale);
    for (nth, &tile) in (0..count).zip(tiles) {
        let x = place.x + nth * scale.pitch() + if nth > 0 { apart } else { 0 };
        let face = TileFace { look, ..TileFace::new(art, size, tile) };
        painter.tile((x.into(), 2 * i32::from(place.y) + scale.top()), &face, theme);
    }
    painter.finish(ui);
    let edge = Rect { y: pane.bottom() - 1, height: 1, ..place }.intersection(pane);
    let [in_hand, later] = Layout::horizontal([Length(scale.cols.max(3)), Fill(1)]).areas(edge);
    let [_, later] = Layout::horizontal([Length(scale.gap + apart), Fill(1)]).areas(later);
    ui.centred(in_hand, if scale.cols < 5 { "now" } else { " now " }, theme.accent);
    if later.width >= 4 {
        ui.centred(later, if later.width < 6 { "then" } else { " then " }, theme.muted);
    }
    rest
}
