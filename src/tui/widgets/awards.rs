//! What the player has won: the medals of one board, the trophies of all of them, and confetti.

use std::time::{Duration, Instant};

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Offset, Position, Rect};
use ratatui::style::Style;
use strum::VariantArray;

use super::{Plaque, PlaqueGrid};
use crate::engine::text::counted;
use crate::engine::{Opponent, Rng, Seed, Setup};
use crate::games::{Difficulty, Medal, Medals, Stars, Variant, variants};
use crate::progress::{Overview, total_stars};
use crate::tui::ui::{PADDING, Ui, width};

/// Draws the three medals side by side, with what each takes. The medals up to `earned` are lit and ticked.
pub fn draw_medals(ui: &mut Ui, area: Rect, medals: Medals, earned: Option<Medal>) {
    let grid = PlaqueGrid::new(area, (3, 1), (15, 5));
    for (col, &medal) in (0..).zip(Medal::VARIANTS) {
        let mark = medals.mark(medal).to_string();
        let cell = grid.cell(col, 0);
        if Some(medal) <= earned {
            Plaque { paint: ui.theme.medal(medal), lines: &[&format!("✓{medal}"), &mark], is_chosen: false }
                .draw(ui, cell);
        } else {
            draw_unearned(ui, cell, [&medal.to_string(), &mark]);
        }
    }
}

/// Draws the empty place of an award, with its words where a plaque has them. Any face at all would pass for a prize.
fn draw_unearned(ui: &mut Ui, cell: Rect, lines: [&str; 2]) {
    let face_rows = cell.height - u16::from(cell.height > 1);
    let mut rows = cell.rows().skip(face_rows.saturating_sub(2).div_ceil(2).into());
    for (line, row) in lines.into_iter().take(face_rows.into()).zip(&mut rows) {
        ui.centred(row, line, ui.theme.muted);
    }
    if let Some(edge) = rows.last() {
        ui.fill(edge, '·', ui.theme.muted);
    }
}

/// Draws the best result on a board. A board without one has only a dot, so that what has been won stands out.
fn draw_best(ui: &mut Ui, cell: Rect, setup: &Setup, overview: &Overview) {
    let Some(best) = overview.best(setup) else {
        ui.centred(cell, "·", ui.theme.muted);
        return;
    };
    let with_unit = counted(best.figure(), best.unit());
    let figure = if width(&with_unit) <= cell.width { with_unit } else { best.figure().to_string() };
    if let Some(medal) = best.medal() {
        Plaque { paint: ui.theme.medal(medal), lines: &[&figure, &medal.to_string()], is_chosen: false }.draw(ui, cell);
    } else {
        // A grey plaque would pass for silver.
        let lines = [(figure.as_str(), ui.theme.text), ("no medal", ui.theme.muted)];
        for (row, (line, style)) in cell.rows().take(cell.height.saturating_sub(1).max(1).into()).zip(lines) {
            ui.centred(row, line, style);
        }
    }
}

/// Draws how far the player has come in a mode: the stars earned, or the opponents beaten.
fn draw_progress(ui: &mut Ui, cell: Rect, variant: &Variant, hue: usize, overview: &Overview) {
    let name = if variant.has_puzzles() { format!("{} puzzles", variant.game().title()) } else { variant.name() };
    let (earned, most) = if variant.is_match() {
        (overview.ladder.height() as u32, Opponent::LADDER.len())
    } else if variant.has_levels() {
        (total_stars(&overview.levels), usize::from(Stars::MOST.0) * overview.levels.len())
    } else {
        overview.stars(variant.game())
    };
    let count =
        if variant.is_match() { format!("{earned} of {most} beaten") } else { format!("★ {earned} of {most}") };
    if earned > 0 {
        Plaque { paint: ui.theme.tile(hue), lines: &[&name, &count], is_chosen: false }.draw(ui, cell);
    } else {
        draw_unearned(ui, cell, [&name, &count]);
    }
}

/// Draws the best result on every preset board, and below them the progress in the other modes.
/// Returns the area of each plaque, with its mode and difficulty. Puzzles and levels have no difficulty.
pub fn draw_trophies(
    ui: &mut Ui,
    area: Rect,
    overview: &Overview,
) -> Vec<(Rect, &'static Variant, Option<Difficulty>)> {
    let mut places = Vec::new();
    let dealt: Vec<&Variant> = variants::ALL.iter().copied().filter(|variant| variant.has_difficulties()).collect();
    let starred: Vec<&Variant> =
        variants::ALL.iter().copied().filter(|variant| !variant.is_dealt() || variant.is_match()).collect();
    let [_, body] = Layout::vertical([Length(1), Fill(1)]).areas(area.inner(PADDING));
    let is_wide = body.width >= 44;
    let name_cols = if is_wide { 16 } else { 9 };
    let [names, tiles] = Layout::horizontal([Length(name_cols), Fill(1)]).areas(body);
    let grid = PlaqueGrid::new(tiles, (Difficulty::VARIANTS.len() as u16, dealt.len() as u16 + 1), (24, 3));
    let draw_name = |ui: &mut Ui, row: u16, name: &str| {
        let cell = grid.cell(0, row);
        let place = Rect { y: cell.y + cell.height.saturating_sub(2) / 2, height: cell.height.min(1), ..names };
        ui.text(place, name, ui.theme.text.bold());
    };
    for (col, level) in (0..).zip(Difficulty::VARIANTS) {
        ui.centred(grid.cell(col, 0) + Offset::new(0, -1), &level.to_string(), ui.theme.muted);
    }
    for (row, variant) in (0..).zip(&dealt) {
        let is_default = variant.mode == variants::default_of(variant.game()).mode;
        let short_name = if is_default { variant.game().title() } else { variant.name() };
        let name = if is_wide { variant.title() } else { short_name };
        draw_name(ui, row, &name);
        for (col, &level) in (0..).zip(Difficulty::VARIANTS) {
            if let Some(setup) = variant.preset(level) {
                draw_best(ui, grid.cell(col, row), &setup, overview);
                places.push((grid.cell(col, row), *variant, Some(level)));
            }
        }
    }
    let last_row = Rect { x: body.x, width: body.width, ..grid.cell(0, dealt.len() as u16) };
    let shelf = PlaqueGrid::new(last_row, (starred.len() as u16, 1), (24, 3));
    // A plaque needs the room for "Slide puzzles", and its count below.
    if shelf.cell(0, 0).width < 13 || last_row.height < 3 {
        return places;
    }
    for (col, variant) in (0..).zip(starred) {
        let cell = shelf.cell(col, 0);
        draw_progress(ui, cell, variant, col.into(), overview);
        places.push((cell, variant, None));
    }
    places
}

const CONFETTI_TIME: Duration = Duration::from_millis(1600);

/// A short shower for a win.
pub struct Confetti {
    pub since: Instant,
}

impl Confetti {
    pub fn is_over(&self, now: Instant) -> bool {
        now >= self.since + CONFETTI_TIME
    }

    /// Draws the pieces. Each is thrown up from the bottom middle, and falls back.
    pub fn draw(&self, ui: &mut Ui, area: Rect, now: Instant) {
        let time = now.saturating_duration_since(self.since).div_duration_f32(CONFETTI_TIME);
        let mut rng = Rng::new(Seed(0));
        let mut fraction = || rng.below(1000) as f32 / 1000.0;
        let count = (area.area() as usize / 14).min(300);
        for piece in 0..count {
            let drift = fraction() - 0.5;
            let thrust = 0.35 + 0.65 * fraction();
            let delay = 0.3 * fraction();
            let flight = (time - delay) / (0.7 * thrust.sqrt());
            if (0.0..1.0).contains(&flight) {
                let x = (0.5 + drift * flight.sqrt()) * f32::from(area.width);
                let y = (1.0 - 4.0 * thrust * flight * (1.0 - flight)) * f32::from(area.height.saturating_sub(1));
                let paint = ui.theme.tile(piece % 8);
                let style = if paint.label.bg.is_some() { Style::new().fg(paint.face) } else { Style::new() };
                let symbol = ['★', '●', '◆', '■'][piece % 4];
                ui.sprinkle(Position::new(area.x + x as u16, area.y + y as u16), symbol, style);
            }
        }
    }
}
