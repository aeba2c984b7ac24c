//! The shock wave and the sparks that travel out from what set a clearing off.

use std::f32::consts::TAU;
use std::time::{Duration, Instant};

use ratatui::layout::Position;
use ratatui::style::{Color, Style};

use super::grid::Grid;
use super::{Art, Pixels};
use crate::engine::{Pos, Rng, Seed, Tile};
use crate::tui::ui::Ui;

/// The wave takes this long to reach the furthest tile, and the last sparks this long to go out.
const WAVE_TIME: Duration = Duration::from_millis(340);
const SPARK_TIME: Duration = Duration::from_millis(520);
/// From this many tiles on, the wave is drawn as a ring.
const RING_FROM: usize = 5;
const MOST_SPARKS: usize = 240;

/// A place on the board, which can lie between cells.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub row: f32,
    pub col: f32,
}

impl Spot {
    pub fn of(pos: Pos) -> Self {
        Self { row: pos.row.into(), col: pos.col.into() }
    }

    pub fn amid(cells: &[Pos]) -> Self {
        let mean =
            |part: fn(&Pos) -> u8| cells.iter().map(|pos| f32::from(part(pos))).sum::<f32>() / cells.len() as f32;
        Self { row: mean(|pos| pos.row), col: mean(|pos| pos.col) }
    }

    fn distance(self, pos: Pos) -> f32 {
        (f32::from(pos.row) - self.row).hypot(f32::from(pos.col) - self.col)
    }
}

pub struct Burst {
    origin: Spot,
    tiles: Vec<(Pos, Tile)>,
    /// The distance that the wave travels, in cells.
    reach: f32,
    began: Instant,
    stretch: f32,
}

impl Burst {
    pub fn new(origin: Spot, tiles: Vec<(Pos, Tile)>, began: Instant, stretch: f32) -> Self {
        let reach = tiles.iter().map(|&(pos, _)| origin.distance(pos)).fold(0.0, f32::max) + 1.0;
        Self { origin, tiles, reach, began, stretch }
    }

    pub fn is_over(&self, now: Instant) -> bool {
        self.age(now) > WAVE_TIME + SPARK_TIME
    }

    /// As it would be at the normal speed.
    fn age(&self, now: Instant) -> Duration {
        now.saturating_duration_since(self.began).div_f32(self.stretch)
    }

    fn radius(&self, now: Instant) -> f32 {
        self.reach * self.age(now).div_duration_f32(WAVE_TIME)
    }

    pub fn is_passing(&self, pos: Pos, now: Instant) -> bool {
        (0.0..1.3).contains(&(self.radius(now) - self.origin.distance(pos)))
    }

    /// Where each spark is, with its tile. Each leaves when the wave reaches that tile.
    fn sparks(&self, now: Instant) -> Vec<(Spot, Tile)> {
        let (mut rng, mut sparks) = (Rng::new(Seed(self.tiles.len() as u64)), Vec::new());
        let mut fraction = || rng.below(1000) as f32 / 1000.0;
        for &(pos, tile) in self.tiles.iter().cycle().take(MOST_SPARKS.min(5 * self.tiles.len())) {
            let (angle, speed, distance) = (TAU * fraction(), 0.6 + fraction(), self.origin.distance(pos));
            let Some(flown) = self.age(now).checked_sub(WAVE_TIME.mul_f32(distance / self.reach)) else { continue };
            let time = flown.div_duration_f32(SPARK_TIME);
            if time < 1.0 {
                let (start, eased) = (Spot::of(pos), time * (2.0 - time));
                let outward = |start: f32, origin: f32| (start - origin) / distance.max(1.0);
                let row = start.row + eased * (speed * angle.sin() + outward(start.row, self.origin.row)) + time * time;
                let col = start.col + eased * (speed * angle.cos() + outward(start.col, self.origin.col));
                sparks.push((Spot { row, col }, tile));
            }
        }
        sparks
    }

    /// For tiles that are drawn in half blocks.
    pub fn paint(&self, pixels: &mut Pixels, grid: &Grid, art: Art, ui: &Ui, now: Instant) {
        let centre = |spot: Spot| {
            let (x, y) = grid.corner(spot.row, spot.col);
            (x + i32::from(grid.scale.cols / 2), y + grid.scale.face() / 2)
        };
        let radius = self.radius(now);
        if self.tiles.len() >= RING_FROM && radius < self.reach {
            let dots = (radius * TAU * f32::from(grid.scale.pitch()) * 1.5) as u16;
            for angle in (0..dots).map(|dot| TAU * f32::from(dot) / f32::from(dots)) {
                let spot =
                    Spot { row: self.origin.row + radius * angle.sin(), col: self.origin.col + radius * angle.cos() };
                pixels.fill(centre(spot), (1, 1), Some(ui.theme.glare.face));
            }
        }
        for (spot, tile) in self.sparks(now) {
            pixels.fill(centre(spot), (1, 1), Some(ui.theme.tile(art.hue(tile, grid.size, ui.theme.colouring)).face));
        }
    }

    /// For tiles that are whole characters: the sparks go only where nothing is written.
    pub fn sprinkle(&self, grid: &Grid, art: Art, ui: &mut Ui, now: Instant) {
        for (spot, tile) in self.sparks(now) {
            let (x, y) = grid.middle(spot.row, spot.col);
            let (at, colour) =
                (Position::new(x as u16, y as u16), ui.theme.tile(art.hue(tile, grid.size, ui.theme.colouring)).face);
            if grid.cells.contains(at) {
                ui.sprinkle(
                    at,
                    '·',
                    if colour == Color::Reset { Style::new() } else { Style::new().fg(colour).bold() },
                );
            }
        }
    }
}
