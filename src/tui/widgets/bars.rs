//! A bar chart, with a row of marks below it.

use crate::tui::board::Pixels;
use crate::tui::input::Target;
use crate::tui::ui::{Ui, width};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::style::Color;

pub struct Bars<'a> {
    pub values: &'a [f32],
    /// The scale reaches at least this high.
    pub least_top: f32,
    /// The indices of the bars to mark, in order, and of the one to point at.
    pub marked: &'a [usize],
    pub current: Option<usize>,
}

impl Bars<'_> {
    /// A bar for each of some results, with no marks.
    pub fn draw_trend(ui: &mut Ui, area: Rect, results: &[u64], least_top: f32) {
        let values: Vec<f32> = results.iter().map(|&result| result as f32).collect();
        Bars { values: &values, least_top, marked: &[], current: None }.draw(ui, area);
    }

    pub fn draw(&self, ui: &mut Ui, area: Rect) {
        let theme = ui.theme;
        let highest = self.values.iter().copied().fold(self.least_top, f32::max).ceil();
        let axis_width = width(&highest.to_string());
        let [axis, plot] = Layout::horizontal([Length(axis_width), Fill(1)]).spacing(1).areas(area);
        let [area, marks] = Layout::vertical([Fill(1), Length(1)]).areas(plot);
        if area.is_empty() || self.values.is_empty() {
            return;
        }
        ui.right(Rect { y: area.bottom() - 1, ..axis }, "0", theme.muted);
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
            let height = (value / highest * f32::from(2 * area.height)).ceil() as i32;
            let height = if theme.ascii { height + height % 2 } else { height };
            let colour = if is_marked { theme.warning } else { theme.accent }.fg.unwrap_or(Color::Reset);
            let cols = if pitch > 2 { pitch - 1 } else { pitch };
            pixels.fill((x.into(), 2 * i32::from(area.bottom()) - height), (cols.into(), height), Some(colour));
            ui.hit(Rect { x, width: pitch, ..plot }, Target::Bar(mark.unwrap_or(indices.start)));
            if self.current.is_some_and(|current| indices.contains(&current)) {
                ui.put(Position::new(x + (cols - 1) / 2, marks.y), '▲', theme.text.bold());
            } else if is_marked {
                ui.put(Position::new(x + (cols - 1) / 2, marks.y), '✗', theme.warning);
            }
        }
        pixels.draw(ui);
    }
}
