//! A picture with two pixels to a cell, drawn with half blocks.
//!
//! Tiles, bursts and large type are painted here, in colours that the theme has already fitted to the terminal.
//! The crate tachyonfx blends whole cells in true colour, so it is not used.

use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

use crate::tui::ui::Ui;

/// A pixel's colour. `None` leaves the background, and [`Color::Reset`] is the colour of text.
pub type Pixel = Option<Color>;

pub struct Pixels {
    area: Rect,
    pixels: Vec<Pixel>,
}

impl Pixels {
    pub fn new(area: Rect) -> Self {
        Self { area, pixels: vec![None; 2 * area.area() as usize] }
    }

    /// Paints a rectangle. `x` is a column of the screen and `y` a height in pixels; what is outside is cut off.
    pub fn fill(&mut self, (x, y): (i32, i32), (cols, height): (i32, i32), pixel: Pixel) {
        let stride = i32::from(self.area.width);
        let rows = 2 * i32::from(self.area.height);
        let x = x - i32::from(self.area.x);
        let y = y - 2 * i32::from(self.area.y);
        let left = x.clamp(0, stride);
        let right = (x + cols.max(0)).clamp(0, stride);
        for row in y.max(0)..(y + height).min(rows) {
            self.pixels[(row * stride + left) as usize..(row * stride + right) as usize].fill(pixel);
        }
    }

    pub fn draw(&self, ui: &mut Ui) {
        let stride = usize::from(self.area.width);
        let ink = |colour: Color| if colour == Color::Reset { Style::new() } else { Style::new().fg(colour) };
        for (y, pair) in (self.area.y..).zip(self.pixels.chunks(2 * stride.max(1))) {
            let (upper_row, lower_row) = pair.split_at(stride);
            for (x, (&upper, &lower)) in (self.area.x..).zip(upper_row.iter().zip(lower_row)) {
                let (symbol, style) = match (upper, lower) {
                    (None, None) => continue,
                    (Some(Color::Reset), Some(Color::Reset)) => (' ', Style::new().reversed()),
                    (Some(upper), Some(lower)) if upper == lower => (' ', Style::new().bg(upper)),
                    (Some(upper), None) => ('▀', ink(upper)),
                    (None, Some(lower)) => ('▄', ink(lower)),
                    // The colour of text can only be a foreground.
                    (Some(upper), Some(Color::Reset)) => ('▄', Style::new().bg(upper)),
                    (Some(upper), Some(lower)) => ('▀', ink(upper).bg(lower)),
                };
                ui.put(Position::new(x, y), symbol, style);
            }
        }
    }
}
