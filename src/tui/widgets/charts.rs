//! Figures as pictures: a bar chart and a progress bar.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::style::Color;
use ratatui::text::Span;
use ratatui::widgets::LineGauge;

use crate::tui::board::Pixels;
use crate::tui::input::Target;
use crate::tui::ui::{Ui, width};

/// A bar chart, with a row of marks below it.
pub struct Bars<'a> {
    pub values: &'a [f32],
    /// The scale reaches at least this high.
    pub least_top: f32,
    /// The indices of the values to mark, in order.
    pub marked: &'a [usize],
    /// The index of the value to point at.
    pub current: Option<usize>,
}

impl Bars<'_> {
    /// Draws a bar for each result, with no marks.
    pub fn draw_trend(ui: &mut Ui, area: Rect, results: &[u64], least_top: f32) {
        let values: Vec<f32> = results.iter().map(|&result| result as f32).collect();
        Bars { values: &values, least_top, marked: &[], current: None }.draw(ui, area);
    }

    /// Draws a bar for each rating, on a scale that starts at the round hundred below the lowest.
    pub fn draw_ratings(ui: &mut Ui, area: Rect, ratings: &[u64]) {
        let values: Vec<f32> = ratings.iter().map(|&rating| rating as f32).collect();
        let floor = (ratings.iter().min().map_or(0, |lowest| lowest.saturating_sub(1)) / 100 * 100) as f32;
        Bars { values: &values, least_top: floor + 1.0, marked: &[], current: None }.draw_above(ui, area, floor);
    }

    pub fn draw(&self, ui: &mut Ui, area: Rect) {
        self.draw_above(ui, area, 0.0);
    }

    fn draw_above(&self, ui: &mut Ui, area: Rect, floor: f32) {
        let theme = ui.theme;
        let highest = self.values.iter().copied().fold(self.least_top, f32::max).ceil();
        let axis_width = width(&highest.to_string());
        let [axis, plot] = Layout::horizontal([Length(axis_width), Fill(1)]).spacing(1).areas(area);
        let [area, marks] = Layout::vertical([Fill(1), Length(1)]).areas(plot);
        if area.is_empty() || self.values.is_empty() {
            return;
        }
        ui.right(Rect { y: area.bottom() - 1, ..axis }, &floor.to_string(), theme.muted);
        ui.right(axis, &highest.to_string(), theme.muted);
        ui.fill(marks, '─', theme.border);

        // Few values get wide bars; many share a bar, which shows the highest of them.
        let bars = self.values.len().min(area.width.into());
        let pitch = (area.width / bars as u16).min(4);
        let mut pixels = Pixels::new(area);
        for bar in 0..bars {
            let indices = bar * self.values.len() / bars..(bar + 1) * self.values.len() / bars;
            let value = self.values[indices.clone()].iter().copied().fold(0.0, f32::max);
            let next_mark = self.marked.get(self.marked.partition_point(|&index| index < indices.start));
            let mark = next_mark.copied().filter(|index| indices.contains(index));
            let is_marked = mark.is_some();
            let x = area.x + bar as u16 * pitch;
            let height = ((value - floor) / (highest - floor) * f32::from(2 * area.height)).ceil() as i32;
            let height = if theme.ascii { height + height % 2 } else { height };
            let style = if is_marked { theme.warning } else { theme.accent };
            let colour = style.fg.unwrap_or(Color::Reset);
            let cols = if pitch > 2 { pitch - 1 } else { pitch };
            let top = 2 * i32::from(area.bottom()) - height;
            pixels.fill((x.into(), top), (cols.into(), height), Some(colour));
            ui.hit(Rect { x, width: pitch, ..plot }, Target::Bar(mark.unwrap_or(indices.start)));
            let under_bar = Position::new(x + (cols - 1) / 2, marks.y);
            if self.current.is_some_and(|current| indices.contains(&current)) {
                ui.put(under_bar, '▲', theme.text.bold());
            } else if is_marked {
                ui.put(under_bar, '✗', theme.warning);
            }
        }
        pixels.draw(ui);
    }
}

/// A progress bar after its title, with a caption below.
#[derive(Clone)]
pub struct Meter {
    pub title: String,
    pub caption: String,
    /// The caption where there is room for only a few characters.
    pub brief: String,
    /// How much of the bar is filled, from 0 to 1.
    pub filled: f32,
    pub is_urgent: bool,
}

impl Meter {
    pub const HEIGHT: u16 = 2;

    pub fn new(title: impl Into<String>, done: u64, total: u64, caption: String) -> Self {
        Self {
            title: title.into(),
            brief: caption.clone(),
            caption,
            filled: (done as f32 / total.max(1) as f32).min(1.0),
            is_urgent: false,
        }
    }

    pub fn draw(&self, ui: &mut Ui, area: Rect) {
        let theme = ui.theme;
        let bar_style = if self.is_urgent { theme.warning } else { theme.accent };
        let caption_style = if self.is_urgent { theme.warning } else { theme.text };
        let gauge = LineGauge::default()
            .ratio(self.filled.into())
            .label(Span::styled(&self.title, theme.text.bold()))
            .filled_symbol("■")
            .filled_style(bar_style)
            .unfilled_symbol("·")
            .unfilled_style(theme.border);
        let [bar, caption] = Layout::vertical([Length(1), Fill(1)]).areas(area);
        ui.render(gauge, bar);
        ui.text(caption, &self.caption, caption_style);
    }
}
