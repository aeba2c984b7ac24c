//! Plays a move's events back. The state has changed already; this only catches up with it.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::effects::{BoardPoint, Shockwave};
use super::{CallOut, Effects, Glow, Look, Popup, Sprite};
use crate::engine::{Board, Event, Points, Pos, Tile};
use crate::settings::Speed;

/// How fast an animation plays.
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

/// The events of one move, played one after another.
pub struct Animation {
    /// The board before the event at the front of the queue.
    board: Board,
    queue: VecDeque<Event>,
    /// When the event at the front began.
    began: Instant,
    tempo: Tempo,
    /// The step that the cascade has reached, from 1.
    step: u32,
    tiles_cleared: usize,
    points_earned: Points,
    /// Where the move was made, until it has set something off.
    cause: Option<Pos>,
    /// Whether the asterisks on show are bright.
    glows: bool,
    /// The points of the whole move.
    points_in_all: Points,
    /// The spare moves that the move's finale fires, if it has one.
    finale: Option<u32>,
}

/// A tile on its way to a cell, from a place that can be off the board.
struct Flight {
    tile: Tile,
    from: BoardPoint,
    to: Pos,
    /// The tile is out of sight until it has passed this row.
    roof: Option<u8>,
}

impl Flight {
    /// The flight of the tile that is on `from`, if there is one.
    fn between(from: Pos, to: Pos, board: &Board) -> Option<Self> {
        Some(Self { tile: board[from]?, from: BoardPoint::of(from), to, roof: None })
    }

    /// A flight from `rows` above `to`, or from below if `rows` is negative.
    fn vertical(tile: Tile, to: Pos, rows: f32) -> Self {
        let from = BoardPoint { row: f32::from(to.row) - rows, col: to.col.into() };
        Self { tile, from, to, roof: None }
    }

    fn length(&self) -> f32 {
        (f32::from(self.to.row) - self.from.row).abs() + (f32::from(self.to.col) - self.from.col).abs()
    }
}

/// Returns the tiles that `event` moves. `board` is the board before the event.
fn flights(event: &Event, board: &Board) -> Vec<Flight> {
    match event {
        &Event::Landed { tile, at } => vec![Flight::vertical(tile, at, f32::from(at.row) + 0.6)],
        &Event::Swapped(a, b) => Flight::between(b, a, board).into_iter().chain(Flight::between(a, b, board)).collect(),
        Event::Slid(shifts) | Event::Fell(shifts) => {
            shifts.iter().filter_map(|shift| Flight::between(shift.from, shift.to, board)).collect()
        }
        Event::Refilled(tiles) if board.is_shaped() => shaped_refill(tiles, board),
        Event::Refilled(tiles) => {
            let depth = |col| board.landing(col).map_or(0.0, |lowest_gap| f32::from(lowest_gap.row) + 1.0);
            tiles.iter().map(|&(to, tile)| Flight::vertical(tile, to, depth(to.col))).collect()
        }
        Event::Rose(_) => {
            let mut after = board.clone();
            event.apply(&mut after);
            after.tiles().map(|(to, tile)| Flight::vertical(tile, to, -1.0)).collect()
        }
        _ => Vec::new(),
    }
}

/// On a shaped board, new tiles come out from under the nearest tile above them. Tiles under one roof fall together.
fn shaped_refill(tiles: &[(Pos, Tile)], board: &Board) -> Vec<Flight> {
    let roof_over = |to: Pos| (0..to.row).rfind(|&row| board[Pos::new(row, to.col)].is_some());
    let mut flights = Vec::new();
    for &(to, tile) in tiles {
        let roof = roof_over(to);
        let under_same_roof = tiles.iter().filter(|(other, _)| other.col == to.col && roof_over(*other) == roof);
        let lowest = under_same_roof.map(|(other, _)| other.row).max().unwrap_or(0);
        let rows = lowest + 1 - roof.map_or(0, |row| row + 1);
        flights.push(Flight { roof, ..Flight::vertical(tile, to, rows.into()) });
    }
    flights
}

fn longest(flights: &[Flight]) -> f32 {
    flights.iter().map(Flight::length).fold(0.0, f32::max)
}

impl Animation {
    pub fn new(board: Board, events: Vec<Event>, tempo: Tempo, effects: &mut Effects, now: Instant) -> Self {
        let points_in_all = events.iter().map(Event::points).sum();
        let finale = events.iter().find_map(|event| match event {
            Event::Finale { spare, .. } => Some(*spare),
            _ => None,
        });
        let mut animation = Self {
            points_in_all,
            finale,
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
        animation.start_effects(effects);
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
        let counted = if let Some(&Event::Finale { spare, .. }) = self.queue.front() {
            on_show * Points::from(spare - self.spare_moves_to_fire(now)) / Points::from(spare.max(1))
        } else if self.is_waiting() {
            on_show
        } else {
            (on_show as f32 * self.progress(now)).ceil() as Points
        };
        self.queue.iter().map(Event::points).sum::<Points>().saturating_sub(counted)
    }

    /// The spare moves of a level that the picture has yet to turn into special tiles. They fire one by one.
    pub fn spare_moves_to_fire(&self, now: Instant) -> u32 {
        match self.queue.front() {
            Some(&Event::Finale { spare, .. }) => (spare as f32 * (1.0 - self.progress(now))).ceil() as u32,
            _ => self.finale.filter(|_| !self.is_in_finale()).unwrap_or(0),
        }
    }

    fn is_in_finale(&self) -> bool {
        self.finale.is_some() && !self.queue.iter().skip(1).any(|event| matches!(event, Event::Finale { .. }))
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
        let mut board = self.board.clone();
        let mut tiles = Vec::new();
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
        let was_behind = self.is_behind();
        while self.is_moving() && self.began + self.duration() <= now {
            self.began += self.duration();
            self.finish_event(effects);
        }
        if was_behind {
            self.count_finale(effects, now);
        }
    }

    /// Jumps to the end, so that the call-out that stays on show is that of the whole move.
    pub fn skip(mut self, effects: &mut Effects) {
        let shockwaves = effects.shockwaves.len();
        while self.is_behind() {
            self.finish_event(effects);
            self.count_finale(effects, self.began);
        }
        effects.shockwaves.truncate(shockwaves);
    }

    /// In a move with a finale, the call-out counts up with the score, and ends on the figure of the log.
    fn count_finale(&self, effects: &mut Effects, now: Instant) {
        if self.finale.is_none() || self.tempo.stretch == 0.0 || self.tiles_cleared == 0 {
            return;
        }
        let points = self.points_in_all - self.points_to_come(now);
        let call_out = if self.is_in_finale() {
            CallOut { level: 3, news: "finale".into(), points }
        } else {
            CallOut::of_cascade(self.step, self.tiles_cleared, points)
        };
        effects.show_call_out(call_out, now);
    }

    /// Moves past the next set that would wait for a key, and returns whether there was one.
    pub fn pass_set(&mut self, effects: &mut Effects, now: Instant) -> bool {
        if !self.tempo.waits_at_sets {
            return false;
        }
        let is_set = |event: &Event| matches!(event, Event::Marked { .. });
        let Some(next_set) = self.queue.iter().position(is_set) else { return false };
        self.began = now;
        for _ in 0..=next_set {
            self.finish_event(effects);
        }
        self.advance(effects, now);
        true
    }

    fn finish_event(&mut self, effects: &mut Effects) {
        if let Some(event) = self.queue.pop_front() {
            event.apply(&mut self.board);
        }
        self.start_effects(effects);
    }

    /// Starts the effects of the event that has come to the front.
    fn start_effects(&mut self, effects: &mut Effects) {
        let has_motion = self.tempo.stretch > 0.0;
        match self.queue.front() {
            Some(&(Event::Landed { at, .. } | Event::Swapped(_, at))) => self.cause = Some(at),
            Some(Event::Marked { cells, points, step }) => {
                self.step = *step;
                self.tiles_cleared += cells.len();
                self.points_earned += points;
                self.glows = !has_motion || effects.allow_flash(self.began);
                let cause = self.cause.take().filter(|at| cells.contains(at));
                let origin = cause.map_or(BoardPoint::centre_of(cells), BoardPoint::of);
                if has_motion && self.glows {
                    let tiles = cells.iter().filter_map(|&pos| Some((pos, self.board[pos]?))).collect();
                    effects.shockwaves.push(Shockwave::new(origin, tiles, self.began, self.tempo.stretch));
                }
                if has_motion {
                    let call_out = CallOut::of_cascade(self.step, self.tiles_cleared, self.points_earned);
                    effects.show_call_out(call_out, self.began);
                }
            }
            Some(Event::Announced { news, points }) if has_motion => {
                let level = if *points > 0 { 3 } else { 0 };
                effects.show_call_out(CallOut { level, news: news.clone(), points: *points }, self.began);
            }
            _ => {}
        }
    }

    /// How long the event at the front takes.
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
            Event::Finale { spare, .. } => (120.0 * *spare as f32).min(1800.0),
            Event::Turned(_) => 420.0,
            Event::Redealt { .. } => 500.0,
            Event::Announced { .. } | Event::Replaced(_) => 0.0,
        };
        // A long cascade gathers pace.
        let haste = 0.86_f32.powi(self.step.min(100) as i32 - 1).max(0.02);
        Duration::from_secs_f32(millis / 1000.0 * self.tempo.stretch * haste)
    }

    /// While spare moves fire: the special tiles that they have made so far.
    fn fired_so_far(&self, now: Instant) -> &[(Pos, Tile)] {
        let (Some(Event::Finale { spare, .. }), Some(Event::Turned(tiles))) = (self.queue.front(), self.queue.get(1))
        else {
            return &[];
        };
        &tiles[..tiles.len().min((spare - self.spare_moves_to_fire(now)) as usize)]
    }

    /// The tiles as they are at this moment, unless the picture has caught up.
    pub fn sprites(&self, effects: &Effects, now: Instant) -> Option<Vec<Sprite>> {
        let event = self.queue.front()?;
        let time = self.progress(now);
        let glow = |pos| {
            if !self.glows {
                Glow::Off
            } else if effects.shockwaves.last().is_some_and(|shockwave| shockwave.is_passing(pos, now)) {
                Glow::Hot
            } else {
                Glow::Warm
            }
        };
        let flights = flights(event, &self.board);
        let mut resting = self.board.clone();
        if !flights.is_empty() || matches!(event, Event::Turned(_)) {
            event.apply(&mut resting);
            for flight in &flights {
                resting[flight.to] = None;
            }
        }
        let fired = self.fired_so_far(now);
        for &(pos, tile) in fired {
            resting[pos] = Some(tile);
        }
        let look = |pos: Pos| match event {
            Event::Finale { .. } if fired.iter().any(|&(turned, _)| turned == pos) => Look::Noted,
            Event::Marked { cells, .. } if cells.binary_search(&pos).is_ok() => Look::Marked(glow(pos)),
            Event::Cleared { cells, .. } if cells.binary_search(&pos).is_ok() => Look::Vanishing(time),
            Event::Turned(tiles) if tiles.iter().any(|&(turned, _)| turned == pos) => Look::Noted,
            _ => Look::Plain,
        };
        let mut sprites: Vec<Sprite> =
            resting.tiles().map(|(pos, tile)| Sprite { look: look(pos), ..Sprite::at(pos, tile) }).collect();
        let falls = matches!(event, Event::Landed { .. } | Event::Fell(_) | Event::Refilled(_));
        let furthest = longest(&flights);
        for flight in &flights {
            // Everything falls with the same acceleration, so a short fall ends sooner.
            let part = if falls { (furthest * time * time / flight.length()).min(1.0) } else { time * (2.0 - time) };
            let between = |from: f32, to: u8| from + (f32::from(to) - from) * part;
            let row = between(flight.from.row, flight.to.row);
            let col = between(flight.from.col, flight.to.col);
            let is_in_sight = flight.roof.is_none_or(|roof| row > f32::from(roof) + 0.7);
            if is_in_sight {
                sprites.push(Sprite { tile: flight.tile, row, col, look: Look::Plain });
            }
        }
        Some(sprites)
    }

    /// Returns the points of the marked set on show, placed above it.
    pub fn popup(&self) -> Option<Popup> {
        let Some(Event::Marked { cells, points, .. }) = self.queue.front() else { return None };
        Some(Popup {
            text: format!("+{points}"),
            row: cells.first()?.row.max(1),
            col: BoardPoint::centre_of(cells).col,
        })
    }
}
