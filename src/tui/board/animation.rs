//! Plays a move's events back. The state has changed already; this only catches up with it.

use super::{Look, Popup, Sprite};
use crate::engine::{Board, Event, Points, Pos, Tile};
use crate::settings::Speed;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

const POPUP_TIME: Duration = Duration::from_millis(900);

#[derive(Clone, Copy, Debug)]
pub struct Tempo {
    /// How long things take, as a multiple of the normal time. At 0 nothing moves.
    pub stretch: f32,
    /// Each set stays on show until a key is pressed.
    pub waits_at_sets: bool,
}

impl Tempo {
    pub fn faster(self, times: f32) -> Self {
        Self { stretch: self.stretch / times, ..self }
    }
}

impl From<Speed> for Tempo {
    fn from(speed: Speed) -> Self {
        let stretch = match speed {
            Speed::Off => 0.0,
            Speed::Fast => 0.5,
            Speed::Normal => 1.0,
            Speed::Slow => 1.8,
        };
        Self { stretch, waits_at_sets: false }
    }
}

pub struct Animation {
    /// The board before the event at the front of the queue.
    board: Board,
    queue: VecDeque<Event>,
    /// When that event began.
    began: Instant,
    tempo: Tempo,
    step: u32,
    popups: Vec<(Popup, Instant)>,
}

/// A tile on its way to a cell, from a place that can be off the board.
struct Flight {
    tile: Tile,
    from: (f32, f32),
    to: Pos,
}

impl Flight {
    fn length(&self) -> f32 {
        (f32::from(self.to.row) - self.from.0).abs() + (f32::from(self.to.col) - self.from.1).abs()
    }
}

fn flights(event: &Event, board: &Board) -> Vec<Flight> {
    let shift = |from: Pos, to: Pos| Some(Flight { tile: board[from]?, from: (from.row.into(), from.col.into()), to });
    let vertical = |tile, to: Pos, rows: f32| Flight { tile, from: (f32::from(to.row) - rows, to.col.into()), to };
    match event {
        &Event::Landed { tile, at } => vec![vertical(tile, at, f32::from(at.row) + 0.6)],
        &Event::Swapped(a, b) => shift(b, a).into_iter().chain(shift(a, b)).collect(),
        Event::Slid(shifts) | Event::Fell(shifts) => {
            shifts.iter().filter_map(|step| shift(step.from, step.to)).collect()
        }
        Event::Refilled(tiles) => {
            let depth = |col| board.landing(col).map_or(0.0, |lowest_gap| f32::from(lowest_gap.row) + 1.0);
            tiles.iter().map(|&(to, tile)| vertical(tile, to, depth(to.col))).collect()
        }
        Event::Rose(_) => {
            let mut after = board.clone();
            event.apply(&mut after);
            after.tiles().map(|(to, tile)| vertical(tile, to, -1.0)).collect()
        }
        _ => Vec::new(),
    }
}

fn longest(flights: &[Flight]) -> f32 {
    flights.iter().map(Flight::length).fold(0.0, f32::max)
}

impl Animation {
    pub fn new(board: Board, events: Vec<Event>, tempo: Tempo, now: Instant) -> Self {
        let mut animation = Self { board, queue: events.into(), began: now, tempo, step: 1, popups: Vec::new() };
        animation.begin();
        animation.advance(now);
        animation
    }

    /// Whether the picture has yet to catch up with the state.
    pub fn is_behind(&self) -> bool {
        !self.queue.is_empty()
    }

    /// Whether a set is on show until a key is pressed.
    pub fn is_waiting(&self) -> bool {
        self.tempo.waits_at_sets && matches!(self.queue.front(), Some(Event::Marked { .. }))
    }

    pub fn is_moving(&self) -> bool {
        (self.is_behind() && !self.is_waiting()) || !self.popups.is_empty()
    }

    /// The points that the state has and the picture has not reached.
    pub fn points_to_come(&self) -> Points {
        self.queue.iter().skip(1).map(Event::points).sum()
    }

    pub fn advance(&mut self, now: Instant) {
        while self.is_behind() && !self.is_waiting() && self.began + self.duration() <= now {
            self.began += self.duration();
            self.finish_event();
        }
        self.popups.retain(|&(_, since)| now < since + POPUP_TIME);
    }

    /// Moves past the next set that would wait for a key, and tells whether there was one.
    pub fn pass_set(&mut self, now: Instant) -> bool {
        let next_set = self.queue.iter().position(|event| matches!(event, Event::Marked { .. }));
        let (true, Some(before)) = (self.tempo.waits_at_sets, next_set) else { return false };
        self.began = now;
        for _ in 0..=before {
            self.finish_event();
        }
        self.advance(now);
        true
    }

    pub fn skip(&mut self) {
        self.queue.clear();
    }

    fn finish_event(&mut self) {
        if let Some(event) = self.queue.pop_front() {
            event.apply(&mut self.board);
        }
        self.begin();
    }

    fn begin(&mut self) {
        let size = self.board.size();
        let (text, row, col) = match self.queue.front() {
            Some(Event::Marked { cells, points, step }) => {
                self.step = *step;
                let chain = if *step > 1 { format!(" chain ×{step}") } else { String::new() };
                let col = cells.iter().map(|pos| f32::from(pos.col)).sum::<f32>() / cells.len() as f32;
                // Above the asterisks, or below them where there is no room above.
                let row = match (cells.first(), cells.last()) {
                    (Some(top), Some(bottom)) if top.row == 0 => f32::from(bottom.row) + 1.6,
                    (top, _) => top.map_or(0.0, |top| f32::from(top.row) - 0.75),
                };
                (format!("+{points}{chain}"), row, col)
            }
            Some(Event::Announced { news, points }) => {
                let points = if *points > 0 { format!(" +{points}") } else { String::new() };
                (format!("{news}{points}"), f32::from(size.rows) / 3.0, f32::from(size.cols - 1) / 2.0)
            }
            _ => return,
        };
        if self.tempo.stretch > 0.0 {
            self.popups.drain(..self.popups.len().saturating_sub(2));
            self.popups.push((Popup { text, row, col }, self.began));
        }
    }

    fn duration(&self) -> Duration {
        let Some(event) = self.queue.front() else { return Duration::ZERO };
        let millis = match event {
            Event::Landed { .. } | Event::Fell(_) | Event::Refilled(_) => {
                95.0 * longest(&flights(event, &self.board)).sqrt()
            }
            Event::Swapped(..) => 130.0,
            Event::Slid(_) => 90.0,
            Event::Marked { .. } => 480.0,
            Event::Cleared { .. } => 130.0,
            Event::Rose(_) => 240.0,
            Event::Redealt { .. } => 500.0,
            Event::Announced { .. } => 0.0,
        };
        // A long cascade gathers pace.
        let haste = 0.86_f32.powi(self.step.min(100) as i32 - 1).max(0.02);
        Duration::from_secs_f32(millis / 1000.0 * self.tempo.stretch * haste)
    }

    /// The tiles as they are at this moment, unless the picture has caught up.
    pub fn sprites(&self, now: Instant) -> Option<Vec<Sprite>> {
        let event = self.queue.front()?;
        let elapsed = now.saturating_duration_since(self.began).as_secs_f32();
        let time = (elapsed / self.duration().as_secs_f32().max(f32::EPSILON)).min(1.0);
        let flights = flights(event, &self.board);
        let mut resting = self.board.clone();
        if !flights.is_empty() {
            event.apply(&mut resting);
            flights.iter().for_each(|flight| resting[flight.to] = None);
        }
        let look = |pos: Pos| match event {
            Event::Marked { cells, .. } if cells.binary_search(&pos).is_ok() => Look::Marked,
            Event::Cleared { cells, .. } if cells.binary_search(&pos).is_ok() => Look::Vanishing(time),
            _ => Look::Plain,
        };
        let mut sprites: Vec<Sprite> =
            resting.tiles().map(|(pos, tile)| Sprite { look: look(pos), ..Sprite::at(pos, tile) }).collect();
        let falls = matches!(event, Event::Landed { .. } | Event::Fell(_) | Event::Refilled(_));
        let furthest = longest(&flights);
        sprites.extend(flights.iter().map(|flight| {
            // Everything falls with the same acceleration, so a short fall ends sooner.
            let part = if falls { (furthest * time * time / flight.length()).min(1.0) } else { time * (2.0 - time) };
            let between = |from: f32, to: u8| from + (f32::from(to) - from) * part;
            Sprite {
                tile: flight.tile,
                row: between(flight.from.0, flight.to.row),
                col: between(flight.from.1, flight.to.col),
                look: Look::Plain,
            }
        }));
        Some(sprites)
    }

    pub fn popups(&self, now: Instant) -> Vec<Popup> {
        let risen = |since: Instant| 0.6 * now.saturating_duration_since(since).div_duration_f32(POPUP_TIME);
        self.popups.iter().map(|(popup, since)| Popup { row: popup.row - risen(*since), ..popup.clone() }).collect()
    }
}
