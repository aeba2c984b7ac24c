//! Marathon: rows rise on a countdown that shortens, and chains score steeply.
//!
//! Seeds and records depend on every number here. Other numbers would be another mode.

use super::{DropGame, Ending, settle};
use crate::engine::cascade::{self, Touched};
use crate::engine::{Event, Events, Points, Pos};

pub(super) const PREVIEW: usize = 3;
pub const CLEAR_BONUS: Points = 500;
const RISES_PER_LEVEL: u32 = 3;
const FIRST_COUNTDOWN: u32 = 14;

/// A line's worth in a step of a cascade: 10, 40, 90 and so on.
pub(super) fn multiplier(step: u32) -> Points {
    10 * Points::from(step).pow(2)
}

/// The level, and the drops left until the next row rises. Both follow from the number of drops alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    pub level: u32,
    pub countdown: u32,
}

impl Pace {
    pub(super) fn after(mut drops: u32) -> Self {
        let mut level = 1;
        while drops >= RISES_PER_LEVEL * Self::period_at(level) {
            drops -= RISES_PER_LEVEL * Self::period_at(level);
            level += 1;
        }
        Self { level, countdown: Self::period_at(level) - drops % Self::period_at(level) }
    }

    fn period_at(level: u32) -> u32 {
        (FIRST_COUNTDOWN + 1).saturating_sub(level).max(1)
    }

    /// The drops from one rise to the next.
    pub fn period(self) -> u32 {
        Self::period_at(self.level)
    }

    /// One more type on every second level.
    pub(super) fn added_types(self) -> u8 {
        (self.level / 2).min(26) as u8
    }
}

impl DropGame {
    pub(super) fn lay_opening_rows(&mut self) {
        for _ in 0..self.board.size().rows / 4 {
            self.raise_row(&mut Events::ignored());
        }
        self.score = 0;
    }

    /// What follows a drop: the bonus, the rise and the new level.
    pub(super) fn advance_marathon(&mut self, events: &mut Events) {
        if self.board.is_empty() {
            self.score += CLEAR_BONUS;
            events.emit(|| Event::Announced { news: "Board cleared!".into(), points: CLEAR_BONUS });
        }
        let (before, now) = (Pace::after(self.turns - 1), Pace::after(self.turns));
        if before.countdown > 1 {
            return;
        }
        if self.board.rows().next().is_some_and(|top| top.iter().any(Option::is_some)) {
            self.ending = Some(Ending::Overflow);
            return;
        }
        self.raise_row(events);
        if now.level > before.level {
            events.emit(|| Event::Announced { news: format!("Level {}", now.level), points: 0 });
        }
    }

    /// The new row makes no line, unless there are too few types to avoid one.
    fn raise_row(&mut self, events: &mut Events) {
        let (size, types) = (self.board.size(), self.types());
        self.board.lift();
        let mut row = Vec::new();
        for pos in (0..size.cols).map(|col| Pos::new(size.rows - 1, col)) {
            let quiet = cascade::quiet_tiles(&self.board, pos, types);
            let tile = self.row_dice.pick(&quiet).unwrap_or_else(|| self.row_dice.tile(types));
            self.board[pos] = Some(tile);
            row.push(tile);
        }
        events.emit(|| Event::Rose(row));
        self.score += settle(&mut self.board, Touched::everything(size), self.mode, events).points;
    }
}
