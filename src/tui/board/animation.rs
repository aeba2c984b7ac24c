//! Plays a move's events back. The state has changed already; this only catches up with it.

use super::burst::{Burst, Spot};
use super::{CallOut, Effects, Glow, Look, Popup, Sprite};
use crate::engine::{Board, Event, Points, Pos, Tile};
use crate::settings::Speed;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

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
    /// How far the cascade has come.
    step: u32,
    tiles_cleared: usize,
    points_earned: Points,
    /// Where the move was made, until it has set something off.
    cause: Option<Pos>,
    /// Whether the asterisks on show are bright.
    glows: bool,
}

/// A tile on its way to a cell, from a place that can be off the board.
struct Flight {
    tile: Tile,
    from: (f32, f32),
    to: Pos,
    /// It is out of sight until it has passed this row.
    hidden_to: Option<u8>,
}

impl Flight {
    fn length(&self) -> f32 {
        (f32::from(self.to.row) - self.from.0).abs() + (f32::from(self.to.col) - self.from.1).abs()
    }
}

fn flights(event: &Event, board: &Board) -> Vec<Flight> {
    let shift = |from: Pos, to: Pos| {
        Some(Flight { tile: board[from]?, from: (from.row.into(), from.col.into()), to, hidden_to: None })
    };
    let vertical = |tile, to: Pos, rows: f32| Flight {
        tile,
        from: (f32::from(to.row) - rows, to.col.into()),
        to,
        hidden_to: None,
    };
    match event {
        &Event::Landed { tile, at } => vec![vertical(tile, at, f32::from(at.row) + 0.6)],
        &Event::Swapped(a, b) => shift(b, a).into_iter().chain(shift(a, b)).collect(),
        Event::Slid(shifts) | Event::Fell(shifts) => {
            shifts.iter().filter_map(|step| shift(step.from, step.to)).collect()
        }
        Event::Refilled(tiles) if board.is_shaped() => {
            let roof = |to: Pos| (0..to.row).rfind(|&row| board[Pos::new(row, to.col)].is_some());
            let flight = |&(to, tile): &(Pos, Tile)| {
                let fellows = tiles.iter().filter(|(other, _)| other.col == to.col && roof(*other) == roof(to));
                let lowest = fellows.map(|(other, _)| other.row).max().unwrap_or(0);
                let rows = lowest + 1 - roof(to).map_or(0, |row| row + 1);
                Flight { hidden_to: roof(to), ..vertical(tile, to, rows.into()) }
            };
            tiles.iter().map(flight).collect()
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
    pub fn new(board: Board, events: Vec<Event>, tempo: Tempo, effects: &mut Effects, now: Instant) -> Self {
        let mut animation = Self {
            board,
            queue: events.into(),
            began: now,
            tempo,
            step: 1,
            tiles_cleared: 0,
            points_earned: 0,
            cause: None,
            glows: false,
        };
        animation.begin(effects);
        animation.advance(effects, now);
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
        self.is_behind() && !self.is_waiting()
    }

    /// The points that the state has and the picture has not reached. They are counted up as each line shows.
    pub fn points_to_come(&self, now: Instant) -> Points {
        let on_show = self.queue.front().map_or(0, Event::points);
        let counted = if self.is_waiting() { on_show } else { (on_show as f32 * self.progress(now)).ceil() as Points };
        self.queue.iter().map(Event::points).sum::<Points>().saturating_sub(counted)
    }

    /// Whether a tile is yet to land, or a line yet to go.
    pub fn is_mid_cascade(&self) -> bool {
        self.queue.iter().any(|event| !matches!(event, Event::Refilled(_) | Event::Announced { .. }))
    }

    /// The board as far as the picture has come.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The tiles that the state has lost and the picture has not.
    pub fn tiles_to_go(&self) -> Vec<Tile> {
        let (mut board, mut tiles) = (self.board.clone(), Vec::new());
        for event in &self.queue {
            if let Event::Cleared { cells, .. } = event {
                tiles.extend(cells.iter().filter_map(|&pos| board[pos]));
            }
            event.apply(&mut board);
        }
        tiles
    }

    /// How far the event at the front has come, from 0 to 1.
    fn progress(&self, now: Instant) -> f32 {
        let elapsed = now.saturating_duration_since(self.began).as_secs_f32();
        (elapsed / self.duration().as_secs_f32().max(f32::EPSILON)).min(1.0)
    }

    pub fn advance(&mut self, effects: &mut Effects, now: Instant) {
        while self.is_behind() && !self.is_waiting() && self.began + self.duration() <= now {
            self.began += self.duration();
            self.finish_event(effects);
        }
    }

    /// Moves past the next set that would wait for a key, and tells whether there was one.
    pub fn pass_set(&mut self, effects: &mut Effects, now: Instant) -> bool {
        let next_set = self.queue.iter().position(|event| matches!(event, Event::Marked { .. }));
        let (true, Some(before)) = (self.tempo.waits_at_sets, next_set) else { return false };
        self.began = now;
        for _ in 0..=before {
            self.finish_event(effects);
        }
        self.advance(effects, now);
        true
    }

    fn finish_event(&mut self, effects: &mut Effects) {
        if let Some(event) = self.queue.pop_front() {
            event.apply(&mut self.board);
        }
        self.begin(effects);
    }

    /// Starts the effects of the event that has come to the front.
    fn begin(&mut self, effects: &mut Effects) {
        let has_motion = self.tempo.stretch > 0.0;
        match self.queue.front() {
            Some(&(Event::Landed { at, .. } | Event::Swapped(_, at))) => self.cause = Some(at),
            Some(Event::Marked { cells, points, step }) => {
                self.step = *step;
                self.tiles_cleared += cells.len();
                self.points_earned += points;
                self.glows = !has_motion || effects.allow_flash(self.began);
                let origin = self.cause.take().filter(|at| cells.contains(at)).map_or(Spot::amid(cells), Spot::of);
                if has_motion && self.glows {
                    let tiles = cells.iter().filter_map(|&pos| Some((pos, self.board[pos]?))).collect();
                    effects.bursts.push(Burst::new(origin, tiles, self.began, self.tempo.stretch));
                }
                if has_motion {
                    effects.call(CallOut::of_cascade(self.step, self.tiles_cleared, self.points_earned), self.began);
                }
            }
            Some(Event::Announced { news, points }) if has_motion => {
                let level = if *points > 0 { 3 } else { 0 };
                effects.call(CallOut { level, news: news.clone(), points: *points }, self.began);
            }
            _ => {}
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
            Event::Turned(_) => 420.0,
            Event::Redealt { .. } => 500.0,
            Event::Announced { .. } | Event::Replaced(_) => 0.0,
        };
        // A long cascade gathers pace.
        let haste = 0.86_f32.powi(self.step.min(100) as i32 - 1).max(0.02);
        Duration::from_secs_f32(millis / 1000.0 * self.tempo.stretch * haste)
    }

    /// The tiles as they are at this moment, unless the picture has caught up.
    pub fn sprites(&self, effects: &Effects, now: Instant) -> Option<Vec<Sprite>> {
        let event = self.queue.front()?;
        let time = self.progress(now);
        let glow = |pos| match effects.bursts.last() {
            _ if !self.glows => Glow::Off,
            Some(burst) if burst.is_passing(pos, now) => Glow::Hot,
            _ => Glow::Warm,
        };
        let flights = flights(event, &self.board);
        let mut resting = self.board.clone();
        if !flights.is_empty() || matches!(event, Event::Turned(_)) {
            event.apply(&mut resting);
            flights.iter().for_each(|flight| resting[flight.to] = None);
        }
        let look = |pos: Pos| match event {
            Event::Marked { cells, .. } if cells.binary_search(&pos).is_ok() => Look::Marked(glow(pos)),
            Event::Cleared { cells, .. } if cells.binary_search(&pos).is_ok() => Look::Vanishing(time),
            Event::Turned(tiles) if tiles.iter().any(|&(turned, _)| turned == pos) => Look::Noted,
            _ => Look::Plain,
        };
        let mut sprites: Vec<Sprite> =
            resting.tiles().map(|(pos, tile)| Sprite { look: look(pos), ..Sprite::at(pos, tile) }).collect();
        let falls = matches!(event, Event::Landed { .. } | Event::Fell(_) | Event::Refilled(_));
        let furthest = longest(&flights);
        sprites.extend(flights.iter().filter_map(|flight| {
            // Everything falls with the same acceleration, so a short fall ends sooner.
            let part = if falls { (furthest * time * time / flight.length()).min(1.0) } else { time * (2.0 - time) };
            let between = |from: f32, to: u8| from + (f32::from(to) - from) * part;
            let (row, col) = (between(flight.from.0, flight.to.row), between(flight.from.1, flight.to.col));
            let is_in_sight = flight.hidden_to.is_none_or(|roof| row > f32::from(roof) + 0.7);
            is_in_sight.then_some(Sprite { tile: flight.tile, row, col, look: Look::Plain })
        }));
        Some(sprites)
    }

    /// The points of the asterisks on show, above them.
    pub fn popup(&self) -> Option<Popup> {
        let Some(Event::Marked { cells, points, .. }) = self.queue.front() else { return None };
        Some(Popup { text: format!("+{points}"), row: cells.first()?.row.max(1), col: Spot::amid(cells).col })
    }
}
