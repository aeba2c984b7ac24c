//! A bar chart, with a row of marks below it.

use crate::tui::board::Pixels;
use crate::tui::canvas::{Canvas, line, take_bottom, take_left, width};
use ratatui::layout::Rect;
use ratatui::style::Color;

pub struct Chart<'a> {
    pub values: &'a [u64],
    /// The indices of the bars to mark, in order, and of the one to point at.
    pub marked: &'a [usize],
    pub current: Option<usize>,
}

impl Chart<'_> {
    pub fn draw(&self, canvas: &mut Canvas, mut area: Rect) {
        let theme = canvas.theme;
        let highest = self.values.iter().copied().max().unwrap_or(0).max(1);
        let mut marks = take_bottom(&mut area, 1);
        let axis_width = width(&highest.to_string()) + 1;
        let axis = Rect { width: axis_width - 1, ..take_left(&mut area, axis_width) };
        take_left(&mut marks, axis_width);
        if area.is_empty() || self.values.is_empty() {
            return;
        }
        canvas.right(line(axis, axis.height - 1), "0", theme.muted);
        canvas.right(axis, &highest.to_string(), theme.muted);
        marks.positions().for_each(|at| canvas.put(at.x, at.y, '─', theme.border));

        // Few values get wide bars; many share a bar, which shows the highest of them.
        let bars = self.values.len().min(area.width.into());
        let pitch = (area.width / bars as u16).min(4);
        let mut pixels = Pixels::new(area);
        for bar in 0..bars {
            let indices = bar * self.values.len() / bars..(bar + 1) * self.values.len() / bars;
            let value = self.values[indices.clone()].iter().copied().max().unwrap_or(0);
            let is_marked = self
                .marked
                .get(self.marked.partition_point(|&index| index < indices.start))
                .is_some_and(|index| indices.contains(index));
            let x = area.x + bar as u16 * pitch;
            let height = (value as f64 / highest as f64 * f64::from(2 * area.height)).ceil() as i32;
            let height = if theme.ascii { height + height % 2 } else { height };
            let colour = if is_marked { theme.warning } else { theme.accent }.fg.unwrap_or(Color::Reset);
            let cols = if pitch > 2 { pitch - 1 } else { pitch };
            pixels.fill((x.into(), 2 * i32::from(area.bottom()) - height), (cols.into(), height), Some(colour));
            if self.current.is_some_and(|current| indices.contains(&current)) {
                canvas.put(x + (cols - 1) / 2, marks.y, '▲', theme.text.bold());
            } else if is_marked {
                canvas.put(x + (cols - 1) / 2, marks.y, '✗', theme.warning);
            }
        }
        pixels.draw(canvas);
    }
}
