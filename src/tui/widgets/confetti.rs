//! A short shower for a win.

use crate::engine::{Rng, Seed};
use crate::tui::ui::Ui;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use std::time::{Duration, Instant};

const LASTS: Duration = Duration::from_millis(1600);

pub struct Confetti {
    pub since: Instant,
}

impl Confetti {
    pub fn is_over(&self, now: Instant) -> bool {
        now >= self.since + LASTS
    }

    /// Each piece is thrown up from the bottom middle, and falls back.
    pub fn draw(&self, ui: &mut Ui, area: Rect, now: Instant) {
        let time = now.saturating_duration_since(self.since).div_duration_f32(LASTS);
        let mut rng = Rng::new(Seed(0));
        let mut fraction = || rng.below(1000) as f32 / 1000.0;
        for piece in 0..(area.area() as usize / 14).min(300) {
            let (drift, thrust, delay) = (fraction() - 0.5, 0.35 + 0.65 * fraction(), 0.3 * fraction());
            let flight = (time - delay) / (0.7 * thrust.sqrt());
            if (0.0..1.0).contains(&flight) {
                let x = (0.5 + drift * flight.sqrt()) * f32::from(area.width);
                let y = (1.0 - 4.0 * thrust * flight * (1.0 - flight)) * f32::from(area.height.saturating_sub(1));
                let paint = ui.theme.tile(piece % 8);
                let style = if paint.label.bg.is_some() { Style::new().fg(paint.face) } else { Style::new() };
                ui.sprinkle(
                    Position::new(area.x + x as u16, area.y + y as u16),
                    ['★', '●', '◆', '■'][piece % 4],
                    style,
                );
            }
        }
    }
}
