//! What a mouse report means, given the reports before it.
//!
//! A report of motion does not prove that a button is down: urxvt goes on naming the last one that was pressed, and
//! JetBrains' terminal reports motion as a release. So only a press starts a drag.

use ratatui::layout::Position;

use crate::engine::Direction;
use crate::tui::input::UserEvent;

// The parts of a report's code.
const BUTTON_BITS: u32 = 3;
const NO_BUTTON: u32 = 3;
const SHIFT_AND_ALT: u32 = 4 | 8;
const CTRL: u32 = 16;
const MOTION: u32 = 32;
const WHEEL_UP: u32 = 64;
const WHEEL_DOWN: u32 = 65;

#[derive(Clone, Copy)]
pub struct MouseReport {
    code: u32,
    at: Position,
}

impl MouseReport {
    /// Takes `x` and `y` as the terminal counts them, from 1.
    pub fn new(code: u32, x: u32, y: u32) -> Option<Self> {
        let col = x.checked_sub(1)?.try_into().ok()?;
        let row = y.checked_sub(1)?.try_into().ok()?;
        Some(Self { code, at: Position::new(col, row) })
    }

    /// Returns the report of a release in this place, as the older encodings send it: without the button.
    pub fn released(self) -> Self {
        Self { code: (self.code & CTRL) | NO_BUTTON, ..self }
    }
}

/// The button that is known to be down.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum HeldButton {
    #[default]
    None,
    Left,
    Other,
}

impl HeldButton {
    /// Follows a report, and returns its meaning.
    pub fn follow(&mut self, report: MouseReport) -> Option<UserEvent> {
        let code = report.code & !(SHIFT_AND_ALT | CTRL);
        if code & MOTION != 0 {
            if code & BUTTON_BITS == NO_BUTTON {
                *self = Self::None;
            }
            return Some(self.moved(report));
        }
        match code {
            0 => {
                *self = Self::Left;
                Some(UserEvent::Press(report.at))
            }
            1 | 2 => {
                *self = Self::Other;
                None
            }
            NO_BUTTON => Some(std::mem::take(self).moved(report)),
            WHEEL_UP => Some(UserEvent::Wheel(Direction::Up)),
            WHEEL_DOWN => Some(UserEvent::Wheel(Direction::Down)),
            _ => None,
        }
    }

    fn moved(self, report: MouseReport) -> UserEvent {
        if self == Self::Left {
            UserEvent::Drag(report.at)
        } else if self == Self::Other || report.code & CTRL != 0 {
            UserEvent::Pass(report.at)
        } else {
            UserEvent::Hover(report.at)
        }
    }
}
