//! Call-outs and shockwaves. They outlast the animation of their move, so that fast play does not cut them short.

use std::f32::consts::TAU;
use std::time::{Duration, Instant};

use ratatui::layout::Position;
use ratatui::style::{Color, Style};

use super::grid::Grid;
use super::{Art, Pixels};
use crate::engine::{Points, Pos, Rng, Seed, Tile};
use crate::tui::ui::Ui;

const CALL_OUT_TIME: Duration = Duration::from_millis(1400);
/// Nothing may flash more than three times a second.
const BETWEEN_FLASHES: Duration = Duration::from_millis(340);

/// The effects that are playing over one board.
#[derive(Default)]
pub struct Effects {
    pub(super) shockwaves: Vec<Shockwave>,
    call_out: Option<(CallOut, Instant)>,
    last_flash: Option<Instant>,
}

impl Effects {
    /// Returns whether something may flash now, and if so, records the flash.
    pub(super) fn allow_flash(&mut self, now: Instant) -> bool {
        let is_allowed = self.last_flash.is_none_or(|last| now >= last + BETWEEN_FLASHES);
        if is_allowed {
            self.last_flash = Some(now);
        }
        is_allowed
    }

    pub(super) fn show_call_out(&mut self, call_out: CallOut, now: Instant) {
        self.call_out = Some((call_out, now + CALL_OUT_TIME));
    }

    pub fn call_out(&self) -> Option<&CallOut> {
        self.call_out.as_ref().map(|(call_out, _)| call_out)
    }

    pub fn advance(&mut self, now: Instant) {
        self.shockwaves.retain(|shockwave| !shockwave.is_over(now));
        self.call_out.take_if(|(_, until)| now >= *until);
    }

    pub fn is_moving(&self) -> bool {
        !self.shockwaves.is_empty()
    }

    /// Returns when the call-out disappears.
    pub fn next_change(&self) -> Option<Instant> {
        self.call_out.as_ref().map(|&(_, until)| until)
    }
}

const WORDS: [&str; 5] = ["", "NICE", "GREAT", "SUPERB", "UNREAL"];

/// The cheer for a move, which grows with its chain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallOut {
    /// How loud the cheer is, from 0 for a single line to 4.
    pub level: usize,
    /// What happened, such as `chain ×3` or `Level 2`.
    pub news: String,
    /// The points that the move has earned so far.
    pub points: Points,
}

impl CallOut {
    /// The call-out after step `step` of a cascade, which has cleared `tiles` so far.
    pub fn of_cascade(step: u32, tiles: usize, points: Points) -> Self {
        let by_tiles = match tiles {
            0..7 => 0,
            7..12 => 1,
            12..20 => 2,
            20..40 => 3,
            _ => 4,
        };
        let level = (step as usize - 1).max(by_tiles).min(WORDS.len() - 1);
        let news = if step != 1 {
            format!("chain ×{step}")
        } else if level > 0 {
            format!("{tiles} tiles")
        } else {
            String::new()
        };
        Self { level, news, points }
    }

    pub fn word(&self) -> &'static str {
        WORDS[self.level]
    }

    /// The whole call-out in one line, such as `◆◆ GREAT chain ×3 +140 ◆◆`.
    pub fn banner(&self) -> String {
        let gems = "◆".repeat(self.level);
        let points = if self.points > 0 { format!("+{}", self.points) } else { String::new() };
        let parts = [&gems, self.word(), &self.news, &points, &gems];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
    }
}

/// How long the wave takes to reach the furthest tile.
const WAVE_TIME: Duration = Duration::from_millis(340);
/// How long a spark takes to go out.
const SPARK_TIME: Duration = Duration::from_millis(520);
/// From this many tiles on, the wave is drawn as a ring.
const RING_FROM: usize = 5;
const MOST_SPARKS: usize = 240;

/// A place on the board, which can lie between cells.
#[derive(Clone, Copy, Debug)]
pub struct BoardPoint {
    pub row: f32,
    pub col: f32,
}

impl BoardPoint {
    pub fn of(pos: Pos) -> Self {
        Self { row: pos.row.into(), col: pos.col.into() }
    }

    /// The mean position of `cells`.
    pub fn centre_of(cells: &[Pos]) -> Self {
        let mean =
            |part: fn(&Pos) -> u8| cells.iter().map(|pos| f32::from(part(pos))).sum::<f32>() / cells.len() as f32;
        Self { row: mean(|pos| pos.row), col: mean(|pos| pos.col) }
    }

    fn distance(self, pos: Pos) -> f32 {
        (f32::from(pos.row) - self.row).hypot(f32::from(pos.col) - self.col)
    }
}

/// The wave and the sparks that travel out from whatever set a clearing off.
pub struct Shockwave {
    origin: BoardPoint,
    tiles: Vec<(Pos, Tile)>,
    /// The distance that the wave travels, in cells.
    reach: f32,
    began: Instant,
    /// How long the shockwave takes, as a multiple of the normal time.
    stretch: f32,
}

impl Shockwave {
    pub fn new(origin: BoardPoint, tiles: Vec<(Pos, Tile)>, began: Instant, stretch: f32) -> Self {
        let reach = tiles.iter().map(|&(pos, _)| origin.distance(pos)).fold(0.0, f32::max) + 1.0;
        Self { origin, tiles, reach, began, stretch }
    }

    pub fn is_over(&self, now: Instant) -> bool {
        self.age(now) > WAVE_TIME + SPARK_TIME
    }

    /// The time since the shockwave began, scaled to the normal speed.
    fn age(&self, now: Instant) -> Duration {
        now.saturating_duration_since(self.began).div_f32(self.stretch)
    }

    fn radius(&self, now: Instant) -> f32 {
        self.reach * self.age(now).div_duration_f32(WAVE_TIME)
    }

    /// Whether the front of the wave is on `pos`.
    pub fn is_passing(&self, pos: Pos, now: Instant) -> bool {
        (0.0..1.3).contains(&(self.radius(now) - self.origin.distance(pos)))
    }

    /// Returns where each spark is, and the tile that it came from. A spark leaves when the wave reaches its tile.
    fn sparks(&self, now: Instant) -> Vec<(BoardPoint, Tile)> {
        let mut rng = Rng::new(Seed(self.tiles.len() as u64));
        let mut fraction = || rng.below(1000) as f32 / 1000.0;
        let count = MOST_SPARKS.min(5 * self.tiles.len());
        let mut sparks = Vec::new();
        for &(pos, tile) in self.tiles.iter().cycle().take(count) {
            let angle = TAU * fraction();
            let speed = 0.6 + fraction();
            let distance = self.origin.distance(pos);
            let delay = WAVE_TIME.mul_f32(distance / self.reach);
            let Some(flown) = self.age(now).checked_sub(delay) else { continue };
            let time = flown.div_duration_f32(SPARK_TIME);
            if time < 1.0 {
                let start = BoardPoint::of(pos);
                let eased = time * (2.0 - time);
                let outward = |start: f32, origin: f32| (start - origin) / distance.max(1.0);
                let row = start.row + eased * (speed * angle.sin() + outward(start.row, self.origin.row)) + time * time;
                let col = start.col + eased * (speed * angle.cos() + outward(start.col, self.origin.col));
                sparks.push((BoardPoint { row, col }, tile));
            }
        }
        sparks
    }

    /// Draws the ring and the sparks as pixels, for tiles that are drawn in half blocks.
    pub fn paint(&self, pixels: &mut Pixels, grid: &Grid, art: Art, ui: &Ui, now: Instant) {
        let centre = |point: BoardPoint| {
            let (x, y) = grid.corner(point.row, point.col);
            (x + i32::from(grid.scale.cols / 2), y + grid.scale.face() / 2)
        };
        let radius = self.radius(now);
        if self.tiles.len() >= RING_FROM && radius < self.reach {
            let dots = (radius * TAU * f32::from(grid.scale.pitch()) * 1.5) as u16;
            for angle in (0..dots).map(|dot| TAU * f32::from(dot) / f32::from(dots)) {
                let row = self.origin.row + radius * angle.sin();
                let col = self.origin.col + radius * angle.cos();
                pixels.fill(centre(BoardPoint { row, col }), (1, 1), Some(ui.theme.glare.face));
            }
        }
        for (spark, tile) in self.sparks(now) {
            let hue = art.hue(tile, grid.size, ui.theme.colouring);
            pixels.fill(centre(spark), (1, 1), Some(ui.theme.tile(hue).face));
        }
    }

    /// Draws the sparks as dots, for tiles that are whole characters. They go only where nothing is written.
    pub fn sprinkle(&self, grid: &Grid, art: Art, ui: &mut Ui, now: Instant) {
        for (spark, tile) in self.sparks(now) {
            let (x, y) = grid.label_position(spark.row, spark.col);
            let at = Position::new(x as u16, y as u16);
            let hue = art.hue(tile, grid.size, ui.theme.colouring);
            let colour = ui.theme.tile(hue).face;
            let style = if colour == Color::Reset { Style::new() } else { Style::new().fg(colour).bold() };
            if grid.cells.contains(at) {
                ui.sprinkle(at, '·', style);
            }
        }
    }
}
